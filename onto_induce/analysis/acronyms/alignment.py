"""Finds the letters of short forms in their long forms, for many pairs at once."""

from dataclasses import dataclass
from enum import IntEnum
from typing import Self

import numpy as np
import polars as pl
from numpy.typing import NDArray

from onto_induce.analysis.phrases import Positions, Spans
from onto_induce.text.index import Index, ranges
from onto_induce.text.language import Kind


class Place(IntEnum):
    """Where a letter stands in its token."""

    INSIDE = 0
    PART = 1  # opens a later part: after a hyphen, or at a change of case or to digits
    WORD = 2
    FUNCTION_WORD = 3


# An alignment is one integer: its score, and below that a 4-bit count of each of these.
COUNTS = ("words", "parts", "function_words", "runs", "same_word", "strays", "at_start", "in_last_word")
_SCORE, _GROUP = 4 * len(COUNTS), 4 * len(COUNTS) + 9
_MOST_LETTERS = 15


def _gain(score: int, count: str) -> int:
    return (score << _SCORE) + (1 << 4 * COUNTS.index(count))


_BY_PLACE = np.array([_gain(2, "strays"), _gain(11, "parts"), _gain(12, "words"), _gain(7, "function_words")])


@dataclass(frozen=True, slots=True)
class Letters:
    """The letters and digits of several texts, one text after another, in lower case and without accents."""

    code: NDArray[np.uint32]
    place: NDArray[np.uint8]
    capital: NDArray[np.bool_]
    lengths: Positions

    @property
    def firsts(self) -> Positions:
        return np.cumsum(self.lengths) - self.lengths

    def take(self, rows: NDArray[np.integer]) -> Self:
        at = ranges(self.firsts[rows], self.lengths[rows])
        return type(self)(self.code.take(at), self.place.take(at), self.capital.take(at), self.lengths[rows])

    def of(self, index: Index, spans: Spans) -> Self:
        """Given the letters of each word type, those of each span."""
        tokens = self.take(index.tokens[spans.positions])
        return type(self)(tokens.code, tokens.place, tokens.capital, spans.total(tokens.lengths).astype(np.int64))

    def total(self, values: NDArray) -> Positions:
        return np.add.reduceat(np.append(values, False), self.firsts, dtype=np.int64) * (self.lengths > 0)

    def alphabet(self, chosen: NDArray[np.bool_]) -> NDArray[np.uint64]:
        """For each text, the set of its chosen letters as bits."""
        bits = np.append(chosen.astype(np.uint64) << (self.code & 63), np.uint64(0))
        return np.bitwise_or.reduceat(bits, self.firsts) * (self.lengths > 0)


def type_letters(index: Index) -> Letters:
    """The letters of each word type. The plural ending of "CPUs" is not one of them."""
    plain = index.vocabulary.types.str.normalize("NFD").str.replace_all(r"\p{M}", "").str.head(40)
    plain = plain.str.replace(r"(\p{Lu}{2})['’]?s$", "${1}").str.replace(r"['’]s$", "")
    marked = plain.str.replace_all(r"(\p{Ll})(\p{Lu}|\p{N})", "${1}-${2}")
    marked = marked.str.replace_all(r"(\p{N})(\p{L})", "${1}-${2}")
    marked = marked.str.replace_all(r"[^\p{L}\p{N}]+", "-")
    widths = marked.str.len_chars().to_numpy().astype(np.int64)
    written, lower = _code_points(marked), _code_points(marked.str.to_lowercase())
    letter, opens = written != ord("-"), (np.cumsum(widths) - widths)[widths > 0]
    place = np.where(np.roll(letter, 1), Place.INSIDE, Place.PART).astype(np.uint8)
    place[opens] = np.where(index.vocabulary.kind > Kind.WORD, Place.FUNCTION_WORD, Place.WORD)[widths > 0]
    lengths = np.bincount(np.repeat(np.arange(len(widths)), widths)[letter], minlength=len(widths))
    return Letters(lower[letter], place[letter], (written != lower)[letter], lengths)


def _code_points(texts: pl.Series) -> NDArray[np.uint32]:
    return np.frombuffer("".join(texts.to_list()).encode("utf-32-le"), np.uint32)


def _running_best(values: Positions, groups: Positions) -> Positions:
    """The greatest value so far within each group. `groups` rise, in the bits above any value."""
    return np.maximum.accumulate(values + groups) - groups


def align(short: Letters, long: Letters) -> dict[str, Positions]:
    """The score and counts of the best alignment of each pair: letters keep their order, and any may go unmatched.

    Every long form must have a letter. This is dynamic programming, one letter of the short forms at a time. For each
    letter of the long forms, `here` is the best alignment whose latest letter matched there, and `best` the best one
    that ends there or earlier.
    """
    order = np.argsort(-short.lengths, kind="stable")  # so that the pairs still at work are always the first
    short, long = short.take(order), long.take(order)
    row, opens = np.repeat(np.arange(len(order)), long.lengths), np.zeros(len(long.code), bool)
    opens[long.firsts] = True
    part, word = np.cumsum(long.place != Place.INSIDE), np.cumsum(long.place >= Place.WORD)
    # Only the letters that the short form may have are looked at, and the first.
    kept = np.flatnonzero(opens | (short.alphabet(short.code > 0).take(row) >> (long.code & 63) & 1).astype(bool))
    in_last_word = (word[kept] == word[long.firsts + long.lengths - 1][row[kept]]) * _gain(1, "in_last_word")
    code, place, row, opens, part = long.code[kept], long.place[kept], row[kept], opens[kept], part[kept]
    in_part = np.diff(part, prepend=-1) == 0
    follows, ends = in_part & (np.diff(kept, prepend=-1) == 1), row.searchsorted(np.arange(len(order)), side="right")
    pairs, parts = row << _GROUP, part << _GROUP
    best, here, result = np.zeros(len(row), np.int64), np.zeros(len(row), np.int64), np.zeros(len(order), np.int64)
    for letter in range(min(_MOST_LETTERS, short.lengths.max(initial=0))):
        active = int((short.lengths > letter).sum())
        size = ends[active - 1]
        at = np.flatnonzero(code[:size] == short.code[short.firsts[:active] + letter].take(row[:size]))
        # A match follows any earlier one, or earns more inside a word whose letters have begun to match.
        fresh = np.where(opens[at], _gain(3, "at_start") * (letter == 0), best[at - 1]) + _BY_PLACE[place[at]]
        in_word, previous = _running_best(here[:size], parts[:size])[at - 1] * in_part[at], here[at - 1] * follows[at]
        continued = np.maximum(
            (previous > 0) * (previous + _gain(8, "runs")), (in_word > 0) * (in_word + _gain(6, "same_word"))
        )
        here = np.zeros(size, np.int64)
        here[at] = np.maximum(fresh, continued) + in_last_word[at]
        best = np.maximum(best[:size], _running_best(here, pairs[:size]))
        result[order[:active]] = best[ends[:active] - 1]
    return {"score": result >> _SCORE} | {name: (result >> 4 * n) & 15 for n, name in enumerate(COUNTS)}
