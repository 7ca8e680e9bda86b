"""The published termhood measures. Each scores the candidates alone; those that it rejects get minus infinity."""

from collections.abc import Callable
from functools import partial

import numpy as np
from numpy.typing import ArrayLike, NDArray

from onto_induce.analysis.collocations import COMMON_ZIPF, GRADED, collocation_tree, z_scores
from onto_induce.analysis.terms.candidates import LONGEST
from onto_induce.analysis.terms.features import Table
from onto_induce.analysis.terms.words import Neighbour
from onto_induce.text.general import UNSEEN
from onto_induce.text.language import Kind

Scores = NDArray[np.float64]
GENERAL_SIZE = 100_000_000  # the general model holds rates, which we read as counts in a corpus of this size
_NUCLEATES = 20


def smoothed_weirdness(special: ArrayLike, special_size: int, general: ArrayLike, general_size: int) -> Scores:
    """Gillam's ratio of relative frequencies, with one added to the general count."""
    return np.multiply(special, general_size, dtype=float) / ((1 + np.asarray(general)) * special_size)


def frequency_ratio(special: NDArray, special_size: int, general: NDArray, general_size: int) -> Scores:
    """The ratio of relative frequencies, in bits."""
    return np.log2(special * general_size / (general * special_size))


def log_likelihood(special: NDArray, special_size: int, general: NDArray, general_size: int) -> Scores:
    rate = (special + general) / (special_size + general_size)
    return 2 * (special * np.log(special / (rate * special_size)) + general * np.log(general / (rate * general_size)))


def rank_difference(special: NDArray, special_size: int, general: NDArray, general_size: int) -> Scores:
    """Kit and Liu's difference of ranks, each as a share of the vocabulary. The rarest word ranks lowest."""
    ours, theirs = (
        np.searchsorted(np.sort(counts), counts, side="right") / len(counts) for counts in (special, general)
    )
    return ours - theirs


def termostat(special: NDArray, special_size: int, general: NDArray, general_size: int) -> Scores:
    """Drouin's test value: the normal approximation to the binomial, with both corpora pooled."""
    rate = (special + general) / (special_size + general_size)
    return (special - special_size * rate) / np.sqrt(special_size * rate * (1 - rate))


def c_value(words: NDArray, frequency: NDArray, nested_total: NDArray, nested_in: NDArray) -> Scores:
    """Frantzi's C-value. A single word counts as 1.1 words, since its logarithm would be nought."""
    return np.log2(np.maximum(words, 1.1)) * (frequency - nested_total / np.maximum(nested_in, 1))


def _general_count(zipf: NDArray) -> Scores:
    return 10 ** zipf.astype(float) * GENERAL_SIZE / 1e9


def _lemma_counts(table: Table) -> tuple[NDArray, int, NDArray, int]:
    general = _general_count(table.lemmas["zipf"])
    return np.maximum(table.index.lemma_counts, 1).astype(float), table.index.size + 1, general, GENERAL_SIZE


def _has_gradable_modifier(table: Table) -> NDArray[np.bool_]:
    gradable = np.append(table.usage.left[:, Neighbour.DEGREE] >= GRADED * table.frequency, False)
    return (gradable[table.word_rows] & (np.arange(LONGEST) != table.head[:, None])).any(axis=1)


def _compared(measure: Callable[..., Scores], table: Table, noun_phrase: NDArray[np.bool_]) -> Scores:
    """Aguilar and Acosta: noun phrases with no gradable adjective, and no word that is commoner outside the corpus."""
    lemma = table.index.vocabulary.lemma[table.tokens]
    general_word = ((table.lemmas["weirdness"][lemma] <= 0) & table.words).any(axis=1)
    # The general model has no phrases: one is taken to be ten times rarer than its rarest word, for each other word.
    rarest = np.where(table.words, table.lemmas["zipf"][lemma], 9).min(axis=1, initial=9)
    general = _general_count(np.maximum(UNSEEN, rarest - (table.words.sum(axis=1) - 1)))
    scores = measure(table.frequency.astype(float), table.index.size + 1, general, GENERAL_SIZE)
    return np.where(noun_phrase & ~general_word & ~_has_gradable_modifier(table), scores, -np.inf)


def nucleates(table: Table, z_score: float | None = None) -> NDArray[np.int64]:
    """The content lemmas whose frequency and weirdness both lie `z_score` deviations above the mean.

    By default that is 1, lowered as far as 0 if it leaves fewer than twenty.
    """
    vocabulary, counts = table.index.vocabulary, _lemma_counts(table)
    content = np.unique(vocabulary.lemma[vocabulary.kind == Kind.WORD])
    lower = np.minimum(z_scores(counts[0][content]), z_scores(smoothed_weirdness(*counts)[content]))
    if z_score is None:
        z_score = float(np.clip(np.sort(lower)[-_NUCLEATES:].min(initial=1), 0, 1))
    return content[lower >= z_score]


def gillam(table: Table, noun_phrase: NDArray[np.bool_], z_score: float | None = None) -> Scores:
    """The nucleates and their collocation trees, each phrase as weird as its nucleate in proportion to its count."""
    index, chosen = table.index, nucleates(table, z_score)
    weirdness, scores = smoothed_weirdness(*_lemma_counts(table)), np.full(len(table), -np.inf)
    positions = np.flatnonzero(np.isin(index.vocabulary.lemma, chosen)[index.tokens])
    found = []
    for lemma in chosen:
        own = positions[index.vocabulary.lemma[index.tokens[positions]] == lemma]
        for node in collocation_tree(index, own, table.lemmas["zipf"] > COMMON_ZIPF):
            text = index.text(node.first[0], node.first[0] + node.length)
            found.append((text, weirdness[lemma] * len(node.first) / len(own)))
    for row, (_, score) in zip(table.rows([text for text, _ in found]), found, strict=True):
        if row >= 0:
            scores[row] = max(scores[row], score)
    return scores


def _nested(table: Table, noun_phrase: NDArray[np.bool_]) -> Scores:
    """C-value over the noun phrases. A phrase's parts are reached by dropping words from its two ends."""
    prefix, suffix = np.append(table.prefix_rows, -1), np.append(table.suffix_rows, -1)
    longer = np.flatnonzero(noun_phrase)
    total, kinds, shortened = np.zeros(len(table)), np.zeros(len(table)), longer
    for dropped in range(LONGEST):
        part = shortened if dropped else suffix[shortened]
        while (has := part >= 0).any():
            total += np.bincount(part[has], table.frequency[longer[has]], len(table))
            kinds += np.bincount(part[has], minlength=len(table))
            part = suffix[part]
        shortened = prefix[shortened]
    return np.where(noun_phrase, c_value(table.words.sum(axis=1), table.frequency, total, kinds), -np.inf)


MEASURES: dict[str, Callable[[Table, NDArray[np.bool_]], Scores]] = {
    "weirdness": gillam,
    "log-likelihood": partial(_compared, log_likelihood),
    "rank-difference": partial(_compared, rank_difference),
    "frequency-ratio": partial(_compared, frequency_ratio),
    "termostat": partial(_compared, termostat),
    "c-value": _nested,
}
