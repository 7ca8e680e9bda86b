"""Definitional contexts as columns, which the later stages read, and one by one, as users get them."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from onto_induce.analysis.arrays import Floats
from onto_induce.analysis.definitions.candidates import Candidates
from onto_induce.analysis.definitions.patterns import Pattern, Shape
from onto_induce.analysis.phrases import Phrase, Positions, document_ids, phrases
from onto_induce.analysis.tagging import Tag, tag
from onto_induce.analysis.tagging.grammar import skip
from onto_induce.text.hashing import BASE, locate
from onto_induce.text.index import Index
from onto_induce.text.mentions import Mentions

_LOOSE = (Tag.STOP, Tag.COMMA, Tag.COLON, Tag.DASH, Tag.OPEN)  # at the end of a definition


@dataclass(frozen=True, slots=True)
class DefinitionalContext:
    document: str
    term: Phrase  # a document's title has no positions: its `first` and `stop` are equal
    definition: Phrase
    genus: Phrase | None  # none in a functional definition, or after a part-whole or causal head
    genus_head: int  # the position of its head word, or -1
    differentia: Phrase | None
    pattern: Pattern
    confidence: float


class Definitions(NamedTuple):
    """A row for each `DefinitionalContext`. The range of a part that it lacks is empty."""

    term: NDArray[np.object_]  # texts
    pattern: NDArray[np.object_]
    confidence: Floats
    term_first: Positions
    term_stop: Positions
    first: Positions
    stop: Positions
    genus_first: Positions
    genus_stop: Positions
    head: Positions
    differentia_first: Positions

    @classmethod
    def none(cls) -> Self:
        return cls(*(np.zeros(0, kind) for kind in (object, object, np.float32, *[np.int64] * 8)))

    @property
    def has_genus(self) -> NDArray[np.bool_]:
        return self.genus_first < self.genus_stop

    def select(self, rows: NDArray) -> Self:
        return type(self)(*(column[rows] for column in self))

    def of(self, mentions: Mentions) -> tuple[Positions, Positions]:
        """The mentions that are the whole term of a definition, and the rows of those definitions."""
        spans = (self.term_first, self.term_stop), (mentions.first, mentions.stop)
        return locate(*(first.astype(np.uint64) * BASE + stop.astype(np.uint64) for first, stop in spans))


def tabulated(index: Index, found: Candidates, confidence: Floats) -> Definitions:
    tags = tag(index).tags
    stop = np.maximum(skip(tags, found.stop - 1, -1, *_LOOSE), found.first) + 1
    rest = np.where(found.is_a, skip(tags, found.genus_stop, 1, *_LOOSE[:-1], Tag.QUOTE), stop)
    genus_first, genus_stop = (np.where(found.is_a, edge, stop) for edge in (found.genus_first, found.genus_stop))
    terms, titled = np.empty(len(stop), object), found.term_first >= found.term_stop
    terms[~titled] = index.texts(found.term_first[~titled], found.term_stop[~titled])
    terms[titled] = [index.documents[n].title or "" for n in index.document_at(found.first[titled]).tolist()]
    patterns = np.array([shape.pattern for shape in Shape], object)[found.shape]
    head = np.where(found.is_a, found.head, -1)
    positions = found.term_first, found.term_stop, found.first, stop, genus_first, genus_stop, head
    return Definitions(terms, patterns, confidence, *positions, np.minimum(rest, stop))


def contexts(index: Index, found: Definitions) -> Iterator[DefinitionalContext]:
    return map(
        DefinitionalContext,
        document_ids(index, found.first),
        map(Phrase, found.term, found.term_first.tolist(), found.term_stop.tolist()),
        phrases(index, found.first, found.stop),
        (genus if genus.text else None for genus in phrases(index, found.genus_first, found.genus_stop)),
        found.head.tolist(),
        (rest if rest.text else None for rest in phrases(index, found.differentia_first, found.stop)),
        found.pattern,
        found.confidence.tolist(),
    )
