"""Ranges of positions in an index: as text, and as spans over which values are summed."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from onto_induce.analysis.tagging import Tag
from onto_induce.text.hashing import Hashes, hash_runs
from onto_induce.text.index import Index, ranges

Positions = NDArray[np.int64]


class Phrase(NamedTuple):
    """Text as it was written, and its positions in the index."""

    text: str
    first: int
    stop: int


def phrases(index: Index, firsts: Positions, stops: Positions) -> list[Phrase]:
    """The phrase in each range. An empty range gives an empty text."""
    texts, filled = np.full(len(firsts), "", object), firsts < stops
    texts[filled] = index.texts(firsts[filled], stops[filled])
    return list(map(Phrase, texts.tolist(), firsts.tolist(), stops.tolist()))


def document_ids(index: Index, positions: Positions) -> list[str]:
    return [index.documents[number].id for number in index.document_at(positions).tolist()]


class Spans:
    """Ranges of positions, some of them empty, over which values are summed."""

    def __init__(self, firsts: Positions, stops: Positions) -> None:
        self.lengths = np.maximum(stops - firsts, 0)
        self.positions = ranges(firsts, self.lengths)
        self.owner = np.repeat(np.arange(len(firsts)), self.lengths)

    def total(self, values: NDArray) -> NDArray[np.float32]:
        """For each range, the sum of `values`, which follow `positions`."""
        return np.bincount(self.owner, values, len(self.lengths)).astype(np.float32)

    def mean(self, values: NDArray) -> NDArray[np.float32]:
        return (self.total(values) / np.maximum(self.lengths, 1)).astype(np.float32)

    def tag_counts(self, tags: NDArray[np.uint8]) -> NDArray[np.int16]:
        """Counts by tag and range."""
        size = len(self.lengths)
        cells = tags[self.positions].astype(np.int64) * size + self.owner
        return np.bincount(cells, minlength=len(Tag) * size).reshape(len(Tag), size).astype(np.int16)

    def lemma_hashes(self, index: Index) -> Hashes:
        """Equal for the ranges that have the same lemmas."""
        return hash_runs(index.vocabulary.lemma[index.tokens[self.positions]], self.lengths).value


def stretches(index: Index, size: int = 1 << 19) -> Iterator[tuple[int, int]]:
    """Ranges of about `size` positions that hold whole documents, which bounds the memory that candidates take."""
    openings = index.sentences[np.flatnonzero(np.diff(index.sentence_document, prepend=-1, append=-1))]
    cuts = np.minimum(np.searchsorted(openings, np.arange(0, len(index.tokens) + size, size)), len(openings) - 1)
    bounds = np.unique(openings[cuts]).tolist() if len(openings) else []
    return pairwise(bounds)
