"""Every phrase that has the shape of a term, counted in blocks whose counts merge."""

from collections.abc import Iterable, Iterator
from enum import IntEnum
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from onto_induce.text.hashing import Hashes, locate
from onto_induce.text.index import Index
from onto_induce.text.language import Kind
from onto_induce.text.vocabulary import Vocabulary

LONGEST = 7  # tokens
MOST_CANDIDATES = 100_000  # the least frequency rises until no more are left
_MOST_COUNTED = 20_000_000  # past this many distinct phrases, those seen once so far are forgotten
_ECHO = 10  # tokens; a run of this length that comes `_ECHO_COPIES` times is a template, and counts once
_ECHO_COPIES = 3


class Part(IntEnum):
    """What a token can be in a term."""

    NOTHING = 0
    WORD = 1
    DESIGNATOR = 2  # the ends of "vitamin A", "trisomy 21" and "type II"
    CONNECTOR = 3
    ARTICLE = 4
    APOSTROPHE = 5


_FOLLOWS = {
    Part.WORD: (Part.WORD, Part.DESIGNATOR, Part.CONNECTOR, Part.APOSTROPHE),
    Part.DESIGNATOR: (Part.WORD,),
    Part.CONNECTOR: (Part.WORD, Part.ARTICLE),
    Part.ARTICLE: (Part.WORD,),
    Part.APOSTROPHE: (Part.WORD,),
}
_MAY_FOLLOW = np.array([[after in _FOLLOWS.get(before, ()) for after in Part] for before in Part])


class Occurrences(NamedTuple):
    """Phrases in one block. `first` counts from `origin`, the break before the block."""

    origin: int
    tokens: NDArray[np.int32]
    hashes: Hashes
    first: NDArray[np.int32]
    length: NDArray[np.int8]


def parts(vocabulary: Vocabulary) -> NDArray[np.uint8]:
    """The `Part` of each word type."""
    language = vocabulary.language
    part = np.zeros(len(vocabulary.types), np.uint8)
    part[(vocabulary.kind == Kind.WORD) & (vocabulary.length <= 60)] = Part.WORD
    part[vocabulary.among(language.connectors)] = Part.CONNECTOR
    part[vocabulary.among(language.inner_articles)] = Part.ARTICLE
    part[vocabulary.matching(r"^(?:[0-9]{1,4}|[AEIOUY])$")] = Part.DESIGNATOR
    if language.possessive:
        part[vocabulary.among(["'"])] = Part.APOSTROPHE
    return part


def _grow(
    vocabulary: Vocabulary, part_of: NDArray[np.uint8], tokens: NDArray[np.int32]
) -> Iterator[tuple[NDArray, ...]]:
    """The hashes and starts of the phrases of each length in turn."""
    value, shift = vocabulary.hashed
    skipped = part_of == Part.APOSTROPHE
    value, shift = np.where(skipped, np.uint64(0), value), np.where(skipped, np.uint64(1), shift)
    part = part_of.take(tokens)
    goes_on = np.append(_MAY_FOLLOW.ravel().take(part[:-1] * len(Part) + part[1:]), False)
    may_end = (part == Part.WORD) | (part == Part.DESIGNATOR)
    at = np.flatnonzero(part == Part.WORD)
    hashes = value.take(tokens.take(at))
    for length in range(1, LONGEST + 1):
        whole = np.flatnonzero(may_end.take(at))
        yield hashes.take(whole), (at.take(whole) - (length - 1)).astype(np.int32)
        going = np.flatnonzero(goes_on.take(at))
        at = at.take(going) + 1
        following = tokens.take(at)
        hashes = hashes.take(going) * shift.take(following) + value.take(following)


def _echoes(tokens: NDArray[np.int32]) -> NDArray[np.bool_]:
    """The tokens in the later copies of templated passages."""
    hashes = np.zeros(max(0, len(tokens) - _ECHO + 1), np.uint64)
    for offset in range(_ECHO):
        hashes *= np.uint64(1_000_003)
        hashes += tokens[offset : offset + len(hashes)].view(np.uint32)
    ordered = np.sort(hashes)
    repeated = np.unique(ordered[_ECHO_COPIES - 1 :][ordered[_ECHO_COPIES - 1 :] == ordered[: 1 - _ECHO_COPIES]])
    at, which = locate(repeated, hashes)
    original = np.zeros(len(repeated), np.int64)
    original[which[::-1]] = at[::-1]
    later = at[at != original[which]]
    covered = np.zeros(len(tokens), bool)
    for offset in range(_ECHO):
        covered[later + offset] = True
    return covered


def occurrences(index: Index) -> Iterator[Occurrences]:
    """The phrases of each block. One that lies wholly inside a repeated template is left out."""
    part = parts(index.vocabulary)
    for first, stop in index.blocks():
        tokens = index.tokens[first - 1 : stop]
        fresh = np.cumsum(~_echoes(tokens), dtype=np.int32)
        found = []
        for length, (hashes, at) in enumerate(_grow(index.vocabulary, part, tokens), 1):
            new = np.flatnonzero(fresh.take(at + (length - 1)) > fresh.take(at - 1))
            found.append((hashes.take(new), at.take(new), np.full(len(new), length, np.int8)))
        yield Occurrences(first - 1, tokens, *(np.concatenate(column) for column in zip(*found, strict=True)))


def count(blocks: Iterable[Occurrences], most: int = MOST_CANDIDATES) -> Hashes:
    """The sorted hashes of the `most` commonest phrases or so: all phrases of one frequency stay or go together."""
    hashes, counts = np.zeros(0, np.uint64), np.zeros(0, np.int32)
    for block in blocks:
        more, more_counts = np.unique(block.hashes, return_counts=True)
        hashes, counts = np.concatenate([hashes, more]), np.concatenate([counts, more_counts], dtype=np.int32)
        order = np.argsort(hashes, kind="stable")
        hashes = hashes[order]
        opens = np.flatnonzero(np.concatenate([[True], hashes[1:] != hashes[:-1]])[: len(hashes)])
        hashes, counts = hashes[opens], np.add.reduceat(counts[order], opens)
        if len(hashes) > _MOST_COUNTED:
            hashes, counts = hashes[counts > 1], counts[counts > 1]
    at_least = np.cumsum(np.bincount(counts)[::-1])[::-1]
    return hashes[counts >= np.argmax(np.append(at_least, 0) <= most)]
