"""A corpus in one language as integer arrays, with offsets back into its text."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property, wraps
from itertools import pairwise
from typing import TypeVar
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from onto_induce.model import Document, Evidence
from onto_induce.text.language import Kind, Language
from onto_induce.text.memo import Memo
from onto_induce.text.vocabulary import Vocabulary

Result = TypeVar("Result")
BLOCK = 1 << 21  # tokens that an analysis handles at a time, which bounds its scratch memory
_LONGEST_QUOTE = 300  # characters, unless the passage itself is longer


@dataclass(frozen=True, eq=False)
class Index:
    """A position is an index into `tokens`.

    A break token (type 0) comes first and closes every sentence, so each word has two neighbours
    and no phrase crosses a sentence.
    """

    documents: tuple[Document, ...]
    vocabulary: Vocabulary
    tokens: NDArray[np.int32]  # word types
    starts: NDArray[np.int32]  # where each token starts in its document's text
    sentences: NDArray[np.int64]  # the position at which each sentence starts, and then the end of the last
    sentence_document: NDArray[np.int32]
    opens_paragraph: NDArray[np.bool_]  # for each sentence
    memo: Memo | None = None  # what analyses found in the same passages in an earlier run

    @property
    def language(self) -> Language:
        return self.vocabulary.language

    @cached_property
    def type_counts(self) -> NDArray[np.int64]:
        size = len(self.vocabulary.types)
        return sum((np.bincount(self.tokens[a:b], minlength=size) for a, b in self.blocks()), np.zeros(size, np.int64))

    @cached_property
    def lemma_counts(self) -> NDArray[np.int64]:
        return np.bincount(self.vocabulary.lemma, self.type_counts).astype(np.int64)

    @cached_property
    def size(self) -> int:
        """Words and numbers."""
        return int(self.type_counts[self.vocabulary.kind >= Kind.NUMBER].sum())

    def blocks(self, times: int = 1) -> Iterator[tuple[int, int]]:
        """Ranges of positions that hold whole sentences and cover them all, each of about so many `times` a `BLOCK`."""
        cuts = np.searchsorted(self.sentences, np.arange(0, len(self.tokens), times * BLOCK))
        bounds = np.unique(np.append(self.sentences[cuts], self.sentences[-1])).tolist()
        return pairwise(bounds)

    def sentence_at(self, positions: NDArray[np.integer]) -> NDArray[np.int64]:
        return np.searchsorted(self.sentences, positions, side="right") - 1

    def document_at(self, positions: NDArray[np.integer]) -> NDArray[np.int32]:
        return self.sentence_document[self.sentence_at(positions)]

    def sentence_range(self, position: int) -> tuple[int, int]:
        """The positions of the sentence around `position`, without its break."""
        sentence = bisect_right(sentences := self.sentences.data, int(position))
        return sentences[sentence - 1], sentences[sentence] - 1

    def span(self, first: int, stop: int) -> tuple[Document, int, int]:
        """The document and the character offsets of the tokens from `first` up to `stop`."""
        document = self.documents[self.sentence_document.item(bisect_right(self.sentences.data, int(first)) - 1)]
        end = self.starts.item(stop - 1) + self.vocabulary.length.item(self.tokens.item(stop - 1))
        return document, self.starts.item(first), end

    def text(self, first: int, stop: int) -> str:
        """The tokens from `first` up to `stop` as they were written, on one line."""
        document, start, end = self.span(first, stop)
        return _one_line(document.text[start:end])

    def texts(self, first: NDArray[np.integer], stop: NDArray[np.integer]) -> list[str]:
        """`text` for many ranges at once."""
        ends = self.starts[stop - 1] + self.vocabulary.length[self.tokens[stop - 1]]
        spans = zip(self.document_at(first).tolist(), self.starts[first].tolist(), ends.tolist(), strict=True)
        return [_one_line(self.documents[document].text[start:end]) for document, start, end in spans]

    def evidence(self, method: str, first: int, stop: int) -> Evidence:
        """A quote of the sentence around these tokens, cut to whole words near them if it is long."""
        opening, closing = self.sentence_range(first)
        closing, starts = max(closing, stop), self.starts.data
        if starts[closing] - starts[opening] > _LONGEST_QUOTE:
            margin, within = max(0, _LONGEST_QUOTE - (starts[stop] - starts[first])) // 2, (opening, closing + 1)
            opening = bisect_left(starts, starts[first] - margin, *within)
            closing = max(stop, bisect_right(starts, starts[stop] + margin, *within) - 1)
        document, start, end = self.span(opening, closing)
        return Evidence(method, _one_line(document.text[start:end]), document.id, start, self.language.code)


def once_per_index(work: Callable[[Index], Result]) -> Callable[[Index], Result]:
    """Keeps each result for as long as its index lives."""
    results: WeakKeyDictionary[Index, Result] = WeakKeyDictionary()

    @wraps(work)
    def once(index: Index) -> Result:
        if index not in results:
            results[index] = work(index)
        return results[index]

    return once


def _one_line(text: str) -> str:
    return text.strip() if text.isprintable() and "  " not in text else " ".join(text.split())


def stable_order(keys: NDArray[np.integer]) -> NDArray[np.int64]:
    """A stable `argsort` of keys that fit in 32 bits with a sign. Sorting plain values is several times quicker."""
    if len(keys) and keys.min() >= 0 and keys.max() < 1 << 16:
        return np.argsort(keys.astype(np.uint16), kind="stable")  # a radix sort
    packed = keys.astype(np.int64) << 32
    packed |= np.arange(len(keys), dtype=np.uint32)
    packed.sort()
    packed &= 0xFFFFFFFF
    return packed


def runs(values: NDArray, bounds: NDArray[np.integer]) -> list[NDArray]:
    """The values between each two bounds: `np.split` without its cost for each part."""
    return [values[first:stop] for first, stop in pairwise(bounds.tolist())]


def ranges(firsts: NDArray[np.integer], lengths: NDArray[np.integer]) -> NDArray[np.int64]:
    """The positions in each of the given ranges, one range after another."""
    lengths = lengths.astype(np.int64)
    positions = np.repeat(firsts - (np.cumsum(lengths) - lengths), lengths)
    positions += np.arange(len(positions))
    return positions
