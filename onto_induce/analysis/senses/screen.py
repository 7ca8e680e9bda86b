"""The topics of a corpus: a cheap screen for the terms that may have two senses, and a second opinion on a split."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, vstack
from scipy.special import expit, logit

from onto_induce.analysis.arrays import Floats, distinct, unit
from onto_induce.analysis.contexts import Contexts
from onto_induce.analysis.contexts.bags import is_content
from onto_induce.analysis.matrices import counts_between, unit_rows
from onto_induce.analysis.senses.induction import Division, ranked
from onto_induce.text.hashing import Hashes, hash_runs, hash_strings, mixed
from onto_induce.text.index import Index, ranges

_STRETCH = 300  # tokens
_OPENING = 20  # those that give a stretch its lot
_DIMENSIONS = 48
_MOST_STRETCHES = 6000  # that topics are learnt from
_AT_ONCE = 5000  # stretches
_MOST_LEMMAS = 8000
_SAMPLE = 48  # stretches of a term
_FEWEST_STRETCHES = 3  # under each topic
_LEAST_GAP = 0.12
_FARTHEST = 0.5  # the cosine between two topics above which no test could end in a split
_ONE_TOPIC = 0.6
_SET_PHRASE = 0.8


class Topics(NamedTuple):
    """The corpus in stretches of a few paragraphs, each with a unit vector from latent semantic analysis."""

    stretch: NDArray[np.int64]  # of each sentence
    vectors: NDArray[np.float32]
    lots: Hashes  # by which stretches are sampled

    def stretches(self, contexts: Contexts) -> NDArray[np.int64]:
        return self.stretch[contexts.index.sentence_at(contexts.first)]

    def of(self, contexts: Contexts) -> NDArray[np.float32]:
        return self.vectors[self.stretches(contexts)]


def _stretches(index: Index) -> NDArray[np.int64]:
    """Each document is cut into equal parts."""
    opening, closing = (
        index.sentences[index.sentence_document.searchsorted(index.sentence_document, side)]
        for side in ("left", "right")
    )
    part = (index.sentences[:-1] - opening) * np.ceil((closing - opening) / _STRETCH) // (closing - opening)
    return np.cumsum((np.diff(part, prepend=-1) != 0) | (np.diff(opening, prepend=-1) != 0)) - 1


def _sample(lots: Hashes, most: int) -> NDArray[np.int64]:
    """The rows with the lowest lots, which hardly change when others are added."""
    return np.sort(np.argsort(lots, kind="stable")[:most])


def _weighted_counts(index: Index, bounds: NDArray[np.int64]) -> tuple[csr_array, NDArray[np.int64]]:
    """A row for each stretch, and the lemma of each column."""
    vocabulary = index.vocabulary
    content = is_content(index, np.arange(len(vocabulary.types), dtype=np.int32))
    counts = np.bincount(vocabulary.lemma, index.type_counts * content)
    common = np.argsort(-counts, kind="stable")[: max(1, min(_MOST_LEMMAS, np.count_nonzero(counts > 1)))]
    column = np.full(len(counts), -1, np.int32)
    column[common] = np.arange(len(common))
    of_type = np.where(content, column[vocabulary.lemma], -1).astype(np.int32)

    def part(edges: NDArray[np.int64]) -> csr_array:
        return counts_between(of_type.take(index.tokens[edges[0] : edges[-1]]), edges - edges[0], len(common))

    table = vstack([part(bounds[a : a + _AT_ONCE + 1]) for a in range(0, len(bounds) - 1, _AT_ONCE)], format="csr")
    spread = np.bincount(table.indices, minlength=len(common))
    table.data = np.sqrt(table.data) * np.log((table.shape[0] + 1) / (spread + 0.5))[table.indices]
    return unit_rows(table), common


def find_topics(index: Index) -> Topics:
    """Chance comes from hashes of the words, so that a few more documents leave the topics much as they were."""
    stretch = _stretches(index)
    bounds = index.sentences[stretch.searchsorted(np.arange(stretch[-1] + 2))]
    table, lemmas = _weighted_counts(index, bounds)
    opening = np.minimum(np.diff(bounds), _OPENING)
    lots = mixed(
        hash_runs(mixed(index.vocabulary.hashed.value[index.tokens[ranges(bounds[:-1], opening)]]), opening).value
    )
    sample = table[_sample(lots, _MOST_STRETCHES)]
    dimensions = int(np.clip(table.shape[0] // 8, 4, _DIMENSIONS))
    hashes = mixed(mixed(hash_strings(index.vocabulary.lemmas.gather(lemmas).to_list()).value))
    basis = (hashes[:, None] >> np.arange(dimensions, dtype=np.uint64) & 1).astype(np.float32) - 0.5
    for _ in range(3):
        basis = np.linalg.qr(sample.T @ (sample @ basis))[0]
    return Topics(stretch, unit(table @ basis), lots)


def _halves(vectors: Floats, there: NDArray[np.bool_]) -> Floats:
    """Two-means clustering of each term's vectors, started along the direction in which they differ most.

    Gives for each term and half which vectors are in it. The vectors that are not `there` are nought.
    """
    centred = (vectors - vectors.mean(axis=1, keepdims=True, where=there[..., None])) * there[..., None]
    products = centred @ centred.mT
    lean = products[np.arange(len(products)), np.vecdot(products, products).argmax(axis=1)]
    for _ in range(5):
        halves = np.stack([there & (lean > 0), there & (lean <= 0)], axis=1).astype(np.float32)
        centres = unit(halves @ vectors)
        lean = np.vecdot(vectors, (centres[:, 0] - centres[:, 1])[:, None])
    return halves


def promise(topics: Topics, terms: Sequence[Contexts], zipf: Floats) -> NDArray[np.float64]:
    """Above 0 for each term that is used under two topics with little in common. Common words have more senses."""
    sampled = np.full((len(terms), _SAMPLE), -1)
    for row, contexts in zip(sampled, terms, strict=True):
        stretches = distinct(topics.stretches(contexts))
        row[: len(stretches)] = stretches[_sample(topics.lots[stretches], _SAMPLE)]
    vectors = topics.vectors[sampled] * (sampled >= 0)[..., None]
    halves = _halves(vectors, sampled >= 0)
    sums, sizes = halves @ vectors, np.maximum(halves.sum(axis=2, dtype=np.float64), 2)
    within = (np.vecdot(sums, sums) - sizes) / (sizes * (sizes - 1))
    gap = within.min(axis=1) - np.vecdot(sums[:, 0], sums[:, 1]) / sizes.prod(axis=1)
    cosine, fewest = np.vecdot(unit(sums[:, 0]), unit(sums[:, 1])), sizes.min(axis=1)
    apart = (fewest >= _FEWEST_STRETCHES) & (gap >= _LEAST_GAP) & (cosine <= _FARTHEST)
    return apart * (gap + 0.5 * (1 - cosine) + 0.15 * np.minimum(zipf, 4) + 0.05 * np.log(fewest))


def _is_set_phrase(contexts: Contexts) -> bool:
    """Whether nearly all have the same three words on one side, as the rows of a template have."""
    for side in 1, -1:
        words = np.column_stack([contexts.beside(side * step) for step in (1, 2, 3)])
        _, counts = np.unique(words[words[:, -1] > 0], axis=0, return_counts=True)
        if counts.max(initial=0) >= _SET_PHRASE * len(contexts):
            return True
    return False


def confirmed(topics: Topics, contexts: Contexts, division: Division, zipf: float) -> Division:
    """The division with only those senses that have a topic of their own, and a probability that allows for the screen.

    The screen picks the very terms whose contexts fall apart, so the fitted model alone would be too sure of them.
    """
    vectors, stretches, labels = topics.of(contexts), topics.stretches(contexts), division.labels
    centres = unit(np.eye(division.count)[labels].T @ vectors)
    cosines, kept = centres @ centres.T, [0]
    for sense in range(1, division.count):
        widespread = len(np.unique(stretches[labels == sense])) >= _FEWEST_STRETCHES
        widespread &= not _is_set_phrase(contexts.select(labels == sense))
        kept += [sense] if widespread and cosines[sense, kept].max() <= (_ONE_TOPIC, 0.3)[len(kept) > 1] else []
    if len(kept) == 1:
        return ranked(0 * labels, division.membership, 0.0, division.method)
    odds = (
        logit(np.clip(division.ambiguity, 1e-3, 0.995)) + 14 * (0.2 - cosines[0, kept[1:]].min()) + min(0, zipf - 3.5)
    )
    return ranked(cosines[:, kept].argmax(axis=1)[labels], division.membership, float(expit(odds)), division.method)
