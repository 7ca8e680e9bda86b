"""Left and right collocates (Bindi et al. 1994, section 3), with Smadja's histograms and fixed phrases."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from onto_induce.analysis.collocations import SPAN, peaks, spread
from onto_induce.analysis.contexts import Contexts
from onto_induce.analysis.contexts.bags import is_content, spellings
from onto_induce.text.language import Kind
from onto_induce.wording import one_of

ORDERS = ("strength", "mi", "frequency", "dispersion")
PLACES = (*range(-SPAN, 0), *range(1, SPAN + 1))
_FIXED = 0.75  # the share of uses that must agree on a word for it to be part of a phrase, as in Smadja's Xtract


@dataclass(frozen=True, slots=True)
class Collocate:
    word: str
    side: str  # left or right
    frequency: int  # on that side, within the sentence
    mutual_information: float  # bits
    dispersion: float  # 0 if it is always in one place on that side, 1 if it is in each alike
    histogram: tuple[int, ...]  # its counts at PLACES
    spread: float  # Smadja's variance of the histogram
    peaks: tuple[int, ...]  # the places that pass his tests
    phrase: str  # the fixed phrase that it makes with the term, if it makes one


@dataclass(frozen=True, slots=True)
class Collocates:
    term: str
    total: int  # occurrences of the term
    collocates: tuple[Collocate, ...]  # the left ones first


class Neighbours(NamedTuple):
    """The lemmas around some contexts."""

    around: NDArray[np.int32]  # for each context and place; 0 past the sentence's edge
    lemmas: NDArray[np.int32]
    words: list[str]
    histogram: NDArray[np.int64]  # for each of `lemmas` and place


def neighbours(contexts: Contexts, function_words: bool = False) -> Neighbours:
    index, tokens = contexts.index, np.column_stack([contexts.beside(place) for place in PLACES])
    wanted = index.vocabulary.kind[tokens] > Kind.WORD if function_words else is_content(index, tokens)
    around, (row, _, words) = index.vocabulary.lemma[tokens], spellings(index, tokens[wanted])
    counts = np.bincount(row * len(PLACES) + np.nonzero(wanted)[1], minlength=len(words) * len(PLACES))
    return Neighbours(around, np.unique(around[wanted]), words, counts.reshape(-1, len(PLACES)))


def mutual_information(contexts: Contexts, lemmas: NDArray[np.int32], together: NDArray) -> NDArray[np.float64]:
    """Church and Hanks's: log2 of f(x,y) N / (f(x) f(y))."""
    index = contexts.index
    return np.log2(np.maximum(together, 0.5) * index.size / (max(1, len(contexts)) * index.lemma_counts[lemmas]))


def strength(together: NDArray, information: NDArray, places: int) -> NDArray[np.float64]:
    """Mutual information favours the rarest words, so it is scaled by the count, after allowing for the window."""
    return np.sqrt(together) * (information - np.log2(places))


def dispersion(counts: NDArray) -> NDArray[np.float64]:
    """1 - V / sqrt(n - 1), where V is the coefficient of variation of a row's n counts."""
    variation = counts.std(axis=-1) / np.maximum(counts.mean(axis=-1), 1e-9)
    return np.clip(1 - variation / np.sqrt(counts.shape[-1] - 1), 0, 1)


def _fixed_phrase(contexts: Contexts, around: NDArray[np.int32], lemma: int, counts: NDArray, places: range) -> str:
    """The words that most uses of a collocate at its usual place have in common, if they reach the term."""
    usual = places[int(counts.argmax())]
    rows = np.flatnonzero(around[:, usual] == lemma)
    if len(rows) < max(3, _FIXED * counts.sum()):
        return ""
    reach, same, vocabulary = [], np.ones(len(rows), bool), contexts.index.vocabulary
    for side in (range(SPAN - 1, -1, -1), range(SPAN, 2 * SPAN)):
        length = 0
        for step, place in enumerate(side, 1):
            agreeing = same & (around[rows, place] == np.bincount(around[rows, place]).argmax())
            kind = vocabulary.kind[contexts.select(rows[agreeing][:1]).beside(PLACES[place])]
            if agreeing.mean() < _FIXED or kind[0] == Kind.BREAK:
                break
            same, length = agreeing, step if kind[0] == Kind.WORD or place == usual else length
        reach.append(length)
    if not SPAN - reach[0] <= usual < SPAN + reach[1]:
        return ""
    examples = contexts.select(rows[same][:20])
    written = contexts.index.texts(examples.first - reach[0], examples.stop + reach[1])
    return max(sorted(set(written), reverse=True), key=written.count)


def collocates(
    term: str, contexts: Contexts, top: int = 15, least: int = 3, by: str = "strength", function_words: bool = False
) -> Collocates:
    """The best `top` on each side, of those that are there at least `least` times."""
    one_of(by, ORDERS, "sort order")
    around, lemmas, words, histogram = neighbours(contexts, function_words)
    variance, standing_out, found = spread(histogram), peaks(histogram), []
    for side, places in (("left", range(SPAN)), ("right", range(SPAN, 2 * SPAN))):
        counts = histogram[:, places]
        together, scattered = counts.sum(axis=1), dispersion(counts)
        information = mutual_information(contexts, lemmas, together)
        key = (strength(together, information, SPAN), information, together, -scattered)[ORDERS.index(by)]
        order = np.lexsort((-together, -key))
        for n in order[together[order] >= least][:top].tolist():
            sharp = tuple(PLACES[place] for place in places if standing_out[n, place])
            measures = int(together[n]), float(information[n]), round(float(scattered[n]), 6)
            phrase = _fixed_phrase(contexts, around, lemmas[n], counts[n], places)
            found.append(
                Collocate(words[n], side, *measures, tuple(histogram[n].tolist()), float(variance[n]), sharp, phrase)
            )
    return Collocates(term, len(contexts), tuple(found))
