"""Every candidate definitional context of a stretch of the corpus, as columns."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from onto_induce.analysis.definitions.genus import NONE, GenusFinder, head_classes
from onto_induce.analysis.definitions.patterns import Found, Matcher, Shape
from onto_induce.analysis.passages import match_passages
from onto_induce.analysis.phrases import Positions, stretches
from onto_induce.analysis.tagging import Tag
from onto_induce.text.index import Index

_WITHOUT_GENUS = frozenset({Shape.VERB, Shape.PASSIVE, Shape.DESCRIBES})
_LONGEST_TITLE = 6  # words


class Candidates(NamedTuple):
    """The fields of `Found` and then those of `Genus`."""

    shape: Positions
    term_first: Positions
    term_stop: Positions
    cue: Positions
    first: Positions
    stop: Positions
    genus_first: Positions
    genus_stop: Positions
    head: Positions
    through_empty_head: Positions
    is_a: Positions


def _rows(string: bytes, classes: bytes, head_first: bool) -> Iterator[tuple[int, ...]]:
    """The candidates of a passage. One that opens with "A ..." may define a title, which is in no position."""
    matcher, genera = Matcher(string, head_first), GenusFinder(string, classes, head_first)
    every = list(matcher.candidates())
    if (entry := matcher.entry(1, len(string))) and string[entry[0]] in (Tag.INDEFINITE, Tag.DEFINITE):
        every.append(Found(Shape.TITLE, 1, 1, 0, *entry))
    for found in every:
        if found.first < found.stop:
            yield found + (NONE if found.shape in _WITHOUT_GENUS else genera.find(found.first, found.stop))


def _under_title(index: Index, positions: Positions) -> NDArray[np.bool_]:
    """Whether each position opens a document that has a short title."""
    titles = (index.documents[number].title or "" for number in index.document_at(positions).tolist())
    is_short = np.array([0 < len(title.split()) <= _LONGEST_TITLE for title in titles], bool)
    return is_short & (index.starts[positions] < 10)


def find_candidates(index: Index) -> Iterator[Candidates]:
    match, classes = partial(_rows, head_first=index.language.head_first), head_classes(index.vocabulary)
    for first, stop in stretches(index):
        rows, origins = match_passages(index, first, stop, "definitions", match, len(Candidates._fields), classes)
        found = Candidates(*rows.T)
        rows[:, 1 : len(Found._fields)] += origins[:, None]
        for column in found.genus_first, found.genus_stop, found.head:
            column += origins * (column > 0)
        kept = found.shape != Shape.TITLE
        kept[~kept] = _under_title(index, found.term_first[~kept])
        if kept.any():
            yield Candidates(*np.ascontiguousarray(rows[kept].T))
