"""Every candidate definitional context of a stretch of the corpus, as columns."""

from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

import numpy as np

from onto_induce.analysis.definitions.genus import NONE, GenusFinder
from onto_induce.analysis.definitions.patterns import Found, Matcher, Shape
from onto_induce.analysis.phrases import Positions, stretches
from onto_induce.analysis.tagging import Tag, Tagged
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


def _titled(index: Index, matcher: Matcher, first: int, stop: int) -> Iterator[Found]:
    """Documents with a short title that open with "A ...". The term is in no position of the index."""
    a, b = index.sentence_at(np.array([first, stop - 1])).tolist()
    documents, firsts = np.unique(index.sentence_document[a : b + 1], return_index=True)
    for document, opening in zip(documents.tolist(), index.sentences[firsts + a].tolist(), strict=True):
        title = index.documents[document].title
        entry = title and len(title.split()) <= _LONGEST_TITLE and matcher.entry(opening, stop)
        if entry and matcher.string[entry[0]] in (Tag.INDEFINITE, Tag.DEFINITE) and index.starts[opening] < 10:
            yield Found(Shape.TITLE, opening, opening, opening - 1, *entry)


def find_candidates(index: Index, tagged: Tagged) -> Iterator[Candidates]:
    matcher, genera = Matcher(tagged.string, index.language.head_first), GenusFinder(index, tagged)
    for first, stop in stretches(index):
        rows = [
            found + (NONE if found.shape in _WITHOUT_GENUS else genera.find(found.first, found.stop))
            for found in chain(matcher.candidates(first, stop), _titled(index, matcher, first, stop))
            if found.first < found.stop
        ]
        if rows:
            yield Candidates(*np.fromiter(chain.from_iterable(rows), np.int64).reshape(len(rows), -1).T)
