"""Smadja's (1993) collocations by position, and the trees that Gillam, Tariq and Ahmad grow from them."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from onto_induce.text.index import Index
from onto_induce.text.language import Kind

SPAN = 5
COMMON_ZIPF = 4.6  # about the 2,000 commonest words, which Gillam keeps out of collocations
GRADED = 0.02  # an adjective that follows "very" and its like this often is not relational
_LEAST_SPREAD = 10  # Smadja's thresholds
_LEAST_Z = 1
_LONGEST = 7  # words

Positions = NDArray[np.int64]


@dataclass(frozen=True, slots=True)
class Collocation:
    """A node of a collocation tree: a phrase and its occurrences."""

    first: Positions
    length: int
    parent: "Collocation | None" = None


def histograms(index: Index, first: Positions, stop: Positions) -> tuple[NDArray[np.int32], NDArray[np.int64]]:
    """The content lemmas near some occurrences, and their counts at places -5 to -1 and 1 to 5 of the sentence."""
    steps, sides = np.arange(SPAN), []
    for positions in (first[:, None] - 1 - steps, stop[:, None] + steps):
        tokens = index.tokens.take(positions, mode="clip")
        sides.append(tokens * np.logical_and.accumulate(tokens != 0, axis=1))
    tokens = np.hstack([sides[0][:, ::-1], sides[1]])
    content = index.vocabulary.kind[tokens] == Kind.WORD
    lemmas, row = np.unique(index.vocabulary.lemma[tokens[content]], return_inverse=True)
    counts = np.bincount(row * 2 * SPAN + np.nonzero(content)[1], minlength=len(lemmas) * 2 * SPAN)
    return lemmas, counts.reshape(-1, 2 * SPAN)


def spread(histogram: NDArray) -> NDArray[np.float64]:
    """The u-score: the variance of each row's ten counts."""
    return histogram.var(axis=-1)


def z_scores(values: NDArray) -> NDArray[np.float64]:
    return (values - values.mean()) / (values.std() or 1) if len(values) else np.zeros(0)


def peaks(histogram: NDArray) -> NDArray[np.bool_]:
    """The places where a collocate that is both frequent and unevenly spread stands out."""
    found, rows = np.zeros(histogram.shape, bool), np.flatnonzero(z_scores(histogram.sum(axis=1)) > _LEAST_Z)
    variance = spread(frequent := histogram[rows])
    least = frequent.mean(axis=1) + _LEAST_Z * np.sqrt(variance)
    found[rows] = (variance > _LEAST_SPREAD)[:, None] & (frequent >= least[:, None])
    return found


def collocation_tree(index: Index, occurrences: Positions, excluded: NDArray[np.bool_]) -> Iterator[Collocation]:
    """A word, and the phrases that grow from it a neighbour at a time. `excluded` lemmas extend nothing."""
    todo = [Collocation(occurrences, 1)]
    while todo:
        yield (node := todo.pop())
        sides = index.vocabulary.lemma[index.tokens.take(np.add.outer([-1, node.length], node.first), mode="clip")]
        # A peak stands a standard deviation above the mean, so it needs so many uses at the least.
        if node.length == _LONGEST or (~excluded[sides]).sum(axis=1).max() ** 2 <= _LEAST_SPREAD:
            continue
        lemmas, histogram = histograms(index, node.first, node.first + node.length)
        found = peaks(histogram) & ~excluded[lemmas, None]
        for place, beside in enumerate(sides, SPAN - 1):
            for lemma in lemmas[found[:, place]]:
                todo.append(Collocation(node.first[beside == lemma] - (place < SPAN), node.length + 1, node))
