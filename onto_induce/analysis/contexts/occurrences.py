"""A term's occurrences in an index, and the passages around them."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from onto_induce.analysis.cooccurrence import windows
from onto_induce.model import Evidence
from onto_induce.text.index import Index
from onto_induce.text.mentions import Mentions


class Passage(NamedTuple):
    """An occurrence with the text on each side, spaces included."""

    left: str
    term: str
    right: str

    @property
    def text(self) -> str:
        return "".join(self)


@dataclass(frozen=True, eq=False)
class Contexts:
    """Occurrences as ranges of positions."""

    index: Index
    first: NDArray[np.int64]
    stop: NDArray[np.int64]

    def __len__(self) -> int:
        return len(self.first)

    def select(self, which: NDArray) -> Self:
        return type(self)(self.index, self.first[which], self.stop[which])

    @property
    def mentions(self) -> Mentions:
        return Mentions(np.zeros(len(self), np.int32), self.first, self.stop, 1)

    @cached_property
    def documents(self) -> NDArray[np.int32]:
        return self.index.document_at(self.first)

    @cached_property
    def forms(self) -> list[str]:
        """Each occurrence as it is written."""
        return self.index.texts(self.first, self.stop)

    def places(self) -> list[str]:
        """`document:offset`, which names an occurrence in a listing."""
        places = zip(self.documents.tolist(), self.index.starts[self.first].tolist(), strict=True)
        return [f"{self.index.documents[document].id}:{start}" for document, start in places]

    def beside(self, step: int) -> NDArray[np.int32]:
        """The token so many places after each occurrence, or before it if negative; 0 past the sentence's edge."""
        steps = np.arange(abs(step))
        positions = self.stop[:, None] + steps if step > 0 else self.first[:, None] - 1 - steps
        tokens = self.index.tokens.take(positions, mode="clip")
        return tokens[:, -1] * tokens.all(axis=1)

    def passages(self, words: int) -> list[Passage]:
        """Each occurrence with up to so many words of its document on each side, on one line."""
        index, (owner, positions) = self.index, windows(self.index, self.mentions, words)
        opening, last = self.first.copy(), self.stop - 1
        np.minimum.at(opening, owner, positions)
        np.maximum.at(last, owner, positions)
        starts = index.starts[np.column_stack([opening, self.first, self.stop - 1, last])]
        starts[:, 2:] += index.vocabulary.length[index.tokens[np.column_stack([self.stop - 1, last])]]
        texts = (index.documents[document].text for document in self.documents.tolist())
        return [_passage(text, *cuts) for text, cuts in zip(texts, starts.tolist(), strict=True)]

    def evidence(self, method: str, row: int) -> Evidence:
        return self.index.evidence(method, int(self.first[row]), int(self.stop[row]))

    def sample(self, size: int) -> NDArray[np.int64]:
        """The rows of at most `size` occurrences, from as many documents as can be, and no two in the same words."""
        _, shuffled = np.unique(self._fingerprints(), return_index=True)
        order = np.argsort(self.documents[shuffled], kind="stable")
        documents, turn = self.documents[shuffled[order]], np.empty(len(order), np.int64)
        turn[order] = np.arange(len(order)) - documents.searchsorted(documents)
        return np.sort(shuffled[np.argsort(turn, kind="stable")[:size]])

    def _fingerprints(self) -> NDArray[np.uint64]:
        """A hash of each sentence's words, so that a sample hardly changes when documents are added."""
        index, sentence = self.index, self.index.sentence_at(self.first)
        positions = self.first[:, None] + np.arange(-12, 13)
        inside = (positions >= index.sentences[sentence, None]) & (positions < index.sentences[sentence + 1, None])
        hashes = index.vocabulary.hashed.value[index.tokens.take(positions, mode="clip")] * inside
        return (hashes * np.cumprod(np.full(25, 0xD1342543DE82EF95, np.uint64))).sum(axis=1)


def contexts_of(index: Index, mentions: Mentions) -> list[Contexts]:
    """The contexts of each numbered term."""
    return [Contexts(index, mentions.first[rows], mentions.stop[rows]) for rows in mentions.by_term()]


def evenly(count: int, most: int) -> NDArray[np.int64]:
    """At most `most` of the numbers below `count`, evenly spaced."""
    return np.linspace(0, count - 1, min(count, most)).astype(np.int64)


def _passage(text: str, opening: int, start: int, end: int, closing: int) -> Passage:
    parts = text[opening:start], text[start:end], text[end:closing]
    if (whole := text[opening:closing]).isprintable() and "  " not in whole:
        return Passage._make(parts)
    return Passage._make([" ".join(f"|{part}|".split())[1:-1] for part in parts])
