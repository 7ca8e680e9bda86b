"""Where terms occur in an index, whatever their case, inflection, spelling or hyphens."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import pairwise
from typing import TYPE_CHECKING, Self

import numpy as np
import polars as pl
from numpy.typing import NDArray

from onto_induce.text.hashing import BASE, Hashes, Sieve, hash_strings, locate
from onto_induce.text.index import Index, runs, stable_order
from onto_induce.text.vocabulary import term_identities

if TYPE_CHECKING:
    from scipy.sparse import csr_array

_LONGEST_PHRASE = 300  # characters
_LONGEST_ACRONYM = 5
_CHUNK = 1 << 20


@dataclass(frozen=True, slots=True)
class Mentions:
    """Occurrences of `terms` numbered terms, in the order of the text and the longer first."""

    term: NDArray[np.int32]
    first: NDArray[np.int64]  # positions in the index
    stop: NDArray[np.int64]
    terms: int

    def __len__(self) -> int:
        return len(self.term)

    def select(self, which: NDArray | slice) -> Self:
        if not isinstance(which, slice) and which.dtype == bool:
            which = np.flatnonzero(which)  # once, where a mask would be read for each column
        return type(self)(self.term[which], self.first[which], self.stop[which], self.terms)

    def rows_between(self, first: int, stop: int) -> slice:
        """The rows of those that start in this range of positions."""
        return slice(*self.first.searchsorted([first, stop]).tolist())

    def between(self, first: int, stop: int) -> Self:
        return self.select(self.rows_between(first, stop))

    def counts(self) -> NDArray[np.int64]:
        return reduce(np.add, (np.bincount(chunk.term, minlength=self.terms) for chunk in self.chunks()))

    def are_outermost(self) -> NDArray[np.bool_]:
        """False for those that lie inside a longer one, such as "cancer" in "lung cancer"."""
        reach, outer = np.maximum.accumulate(self.stop), np.ones(len(self), bool)
        outer[1:] = reach[1:] > reach[:-1]
        repeats = np.flatnonzero((self.first[1:] == self.first[:-1]) & (self.stop[1:] == self.stop[:-1])) + 1
        outer[repeats] = outer[np.maximum.accumulate((repeats - 1) * (np.diff(repeats, prepend=-1) > 1))]
        return outer

    def outermost(self) -> Self:
        return self.select(self.are_outermost())

    def chunks(self) -> Iterator[Self]:
        """Consecutive parts, which bound the scratch memory of a pass over all the mentions. There is always one."""
        return (self.select(slice(start, start + _CHUNK)) for start in range(0, len(self) or 1, _CHUNK))

    def by_term(self) -> list[NDArray[np.int64]]:
        """For each term, the indexes of its mentions."""
        return runs(stable_order(self.term), np.append(0, np.cumsum(self.counts())))

    def matrix(self, units: NDArray[np.integer], size: int) -> "csr_array":
        """Counts by unit and term. `units` has each mention's, say `index.sentence_at(mentions.first)`."""
        from scipy.sparse import csr_array

        return csr_array((np.ones(len(self), np.float32), (units, self.term)), shape=(size, self.terms))


def combined(spans: Iterable[tuple[NDArray[np.int64], NDArray[np.int64]]], terms: int) -> Mentions:
    """The mentions of terms, given where those of each in turn start and stop. They are sorted as single numbers."""
    room = _LONGEST_PHRASE * 2  # more than any mention's tokens
    packed = (((first + 1) * room - (stop - first)) * terms + term for term, (first, stop) in enumerate(spans))
    keys = np.concatenate([np.zeros(0, np.int64), *packed])
    keys.sort()
    term = (keys % max(1, terms)).astype(np.int32)
    keys //= max(1, terms)
    first = keys // room
    return Mentions(term, first, first + room - keys % room, terms)


def find(index: Index, terms: Sequence[str | Sequence[str]], *, acronyms: bool = True) -> Mentions:
    """Every mention of each term, nested ones too. A term is a phrase, or a list of its synonyms.

    With `acronyms`, a short phrase in capitals matches only capitals, so that "ALL" does not find "all".
    One in mixed case needs its own capitals: "chILD" does not find "Child", nor "CHILD" beside a word in lower case.
    """
    named = [(n, phrase) for n, term in enumerate(terms) for phrase in ([term] if isinstance(term, str) else term)]
    named = [(n, phrase) for n, phrase in named if 0 < len(phrase.strip()) <= _LONGEST_PHRASE]
    strings = term_identities([phrase for _, phrase in named], index.language)
    owner = np.array([n for n, _ in named], np.int32)
    acronym = np.array([phrase.isupper() and len(phrase) <= _LONGEST_ACRONYM for _, phrase in named], bool) & acronyms
    needed = np.array([_capitals(phrase) if acronyms and _is_acronym(phrase) else 0 for _, phrase in named], np.int64)
    mixed = np.array([not phrase.removesuffix("s").isupper() for _, phrase in named], bool) & (needed > 0)
    case = {"acronym": acronym, "needed": needed, "mixed": mixed}
    table = pl.DataFrame({"hash": hash_strings(strings).value, "term": owner} | case)
    table = table.group_by("hash", "term", maintain_order=True).agg(pl.col(*case).bitwise_and())

    beginnings, hashes = Sieve(_beginnings(strings)), table["hash"].to_numpy()
    term, capitals_only = table["term"].to_numpy(), table["acronym"].to_numpy()
    capitals = index.vocabulary.matching(r"^\P{Ll}*s?$")
    found = [(term[:0], np.zeros(0, np.int64), np.zeros(0, np.int16))]
    for block in index.blocks():
        row, first, stop = _scan(index, *block, hashes, beginnings)
        right = ~capitals_only[row] | capitals[index.tokens[first]]
        right &= _has_capitals(index, first, table["needed"].to_numpy()[row])
        other = np.flatnonzero(table["mixed"].to_numpy()[row] & capitals[index.tokens[first]])  # "CDC" for "cDC"
        right[other] &= capitals[index.tokens[first[other] - 1]] & capitals[index.tokens[stop[other]]]
        found.append((term[row[right]], first[right], (stop - first)[right].astype(np.int16)))
    term, first, length = (np.concatenate(column) for column in zip(*found, strict=True))
    return Mentions(term, first, first + length, len(terms))


def _is_acronym(phrase: str) -> bool:
    """Whether it is short and has two capitals, one of them inside a word: "IgA" and "NSAIDs", but not "X-Ray"."""
    if len(phrase.removesuffix("s")) > _LONGEST_ACRONYM or sum(map(str.isupper, phrase)) < 2:
        return False
    return any(before.isalnum() and letter.isupper() for before, letter in pairwise(phrase))


def _capitals(word: str, beyond: bool = False) -> int:
    """A bit for each of the first letters that is a capital. The places past the last letter count as `beyond`."""
    flags = [letter.isupper() for letter in word if letter.isalpha()] + [beyond] * _LONGEST_ACRONYM
    return sum(flag << place for place, flag in enumerate(flags[:_LONGEST_ACRONYM]))


def _has_capitals(index: Index, first: NDArray[np.int64], needed: NDArray[np.int64]) -> NDArray[np.bool_]:
    """Whether each mention's first word has the capitals that it needs, as far as it goes: "Ig G" will do for "IgG"."""
    strict, missing = np.flatnonzero(needed), needed.copy()
    types, which = np.unique(index.tokens[first[strict]], return_inverse=True)
    present = [_capitals(word, beyond=True) for word in index.vocabulary.types.gather(types)]
    missing[strict] &= ~np.array(present, np.int64)[which]
    return missing == 0


def _beginnings(strings: Sequence[str]) -> Hashes:
    """The hash of every prefix of every string."""
    lengths = np.array([len(string) for string in strings], np.int64)
    characters = np.frombuffer("".join(strings).encode("utf-32-le"), np.uint32)
    at, hashes = np.cumsum(lengths) - lengths, np.zeros(len(strings), np.uint64)
    ends, found = at + lengths, [hashes[:0]]
    while (going := at < ends).any():
        at, ends = at[going], ends[going]
        hashes = hashes[going] * BASE + characters[at]
        found.append(hashes)
        at = at + 1
    return np.concatenate(found)


def _scan(index: Index, first: int, stop: int, table: Hashes, beginnings: Sieve) -> tuple[NDArray, NDArray, NDArray]:
    """Grow a phrase from each position for as long as it may still become a term."""
    value, shift = index.vocabulary.hashed
    apostrophe = index.vocabulary.among(["'"])
    may_start = beginnings.passes(value)
    may_start[0] = False
    starts = np.flatnonzero(may_start.take(index.tokens[first:stop])) + first
    ends, hashes = starts + 1, value[index.tokens[starts]]
    grown = [(hashes, starts, ends)]
    while len(starts):
        skipped = apostrophe[index.tokens[ends]]
        following = index.tokens[ends + skipped]
        hashes = hashes * shift[following] + value[following]
        going = np.flatnonzero(beginnings.passes(hashes) & (following != 0))
        starts, ends, hashes = starts[going], (ends + skipped)[going] + 1, hashes[going]
        grown.append((hashes, starts, ends))
    hashes, starts, ends = (np.concatenate(column) for column in zip(*reversed(grown), strict=True))
    at, row = locate(table, hashes)
    order = np.argsort(starts[at], kind="stable")
    return row[order], starts[at[order]], ends[at[order]]
