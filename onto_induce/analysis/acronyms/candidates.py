"""The places where a short form may be spelled out, and each way of cutting the long form there."""

from collections.abc import Iterator
from enum import IntEnum
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from onto_induce.analysis.phrases import Positions, Spans
from onto_induce.analysis.tagging import Tag, Tagged
from onto_induce.analysis.tagging.grammar import grammar, skip
from onto_induce.analysis.tagging.tags import among
from onto_induce.text.index import Index, ranges
from onto_induce.text.language import Kind

_LONGEST_SHORT_FORM = 22  # characters
_LONGEST_LONG_FORM = 22  # tokens
_BRACKETED = r"""
    OPEN (?= (?: [ALSO_CALLED OR CALLED THAT_IS DEFINITE QUOTE] )*+
    (?P<short> (?: [^BREAK OPEN CLOSE COMMA SEMICOLON COLON QUOTE] | OPEN [^BREAK OPEN CLOSE]{1,3} CLOSE ){1,8}+ )
    [QUOTE CLOSE COMMA SEMICOLON COLON BREAK] )"""
_SEPARATORS = (Tag.COMMA, Tag.COLON, Tag.SEMICOLON, Tag.DASH, Tag.OR, Tag.QUOTE, Tag.THAT_IS, Tag.MORE)
_CUES = (Tag.ALSO_CALLED, Tag.CALLED, Tag.STANDS_FOR, Tag.MEANS)


class Layout(IntEnum):
    SHORT_IN_BRACKETS = 0  # long form (LF)
    SHORT_AFTER = 1  # long form, or LF
    LONG_IN_BRACKETS = 2  # LF (long form)
    LONG_AFTER = 3  # LF: long form


class Candidates(NamedTuple):
    """Rows that share a site are rival long forms for one occurrence of a short form."""

    site: Positions
    layout: Positions
    short_first: Positions
    short_stop: Positions
    long_first: Positions
    long_stop: Positions


class Shapes:
    """What the spelling of each word type says about its being a short form."""

    def __init__(self, index: Index, tagged: Tagged) -> None:
        vocabulary = index.vocabulary
        small = vocabulary.length <= _LONGEST_SHORT_FORM
        lettered = small & vocabulary.matching(r"\p{L}")
        self.capitals = vocabulary.types.str.count_matches(r"\p{Lu}").to_numpy().astype(np.int32)
        self.letters = vocabulary.types.str.count_matches(r"[\p{L}\p{N}]").to_numpy().astype(np.int32)
        self.sure = small & (self.capitals >= 2) & (3 * self.capitals >= self.letters)
        self.binds = vocabulary.among(["-", ",", "'", ")", "]"])
        self.dotted = vocabulary.matching(r"^\p{L}\.\p{L}")
        rare = (vocabulary.length <= 6) & ((tagged.types.zipf < 4) | (vocabulary.length <= 2))
        self.possible = lettered & (vocabulary.matching(r".\p{Lu}|\p{N}|^\p{Lu}.{0,3}$|^.$|\.") | rare)
        self.initial = _codes(vocabulary.lower.str.normalize("NFD").str.head(1).to_list())
        self.final = _codes(
            vocabulary.types.str.extract(r"(\p{Lu})\P{Lu}*$").str.to_lowercase().fill_null("").to_list()
        )


def _codes(characters: list[str]) -> NDArray[np.int32]:
    return np.array([ord(text[0]) if text else 0 for text in characters], np.int32)


def _ends(index: Index, positions: Positions) -> NDArray[np.int32]:
    return index.starts[positions] + index.vocabulary.length[index.tokens[positions]]


def _bracketed(index: Index, tagged: Tagged, shapes: Shapes, first: int, stop: int) -> tuple[Positions, ...]:
    matches = grammar(_BRACKETED).finditer(tagged.string, first, stop)
    opening, firsts, stops = np.array([(m.start(), *m.span("short")) for m in matches], np.int64).reshape(-1, 3).T
    inside = Spans(firsts, stops)
    tokens = index.tokens[inside.positions]
    is_word = (index.vocabulary.kind[tokens] >= Kind.WORD) & (tagged.tags[inside.positions] != Tag.MORE)
    plain = inside.total(is_word & ~shapes.possible[tokens])
    allowed = np.minimum(inside.total(shapes.sure[tokens]), 1)  # one plain word, beside a sure short form
    fits = _ends(index, stops - 1) - index.starts[firsts] <= _LONGEST_SHORT_FORM
    keep = fits & (inside.total(shapes.possible[tokens]) > 0) & (plain <= allowed)
    return firsts[keep], stops[keep], skip(tagged.tags, opening[keep] - 1, -1, Tag.QUOTE, Tag.COMMA)


def _unbracketed(index: Index, tagged: Tagged, shapes: Shapes, first: int, stop: int) -> tuple[Positions, Positions]:
    """Words in capitals, each with whatever is written solid with it: "R&D", "UN/ECE", "A.I.D."."""
    tokens = index.tokens[first:stop]
    all_capitals = shapes.capitals[tokens] == index.vocabulary.length[tokens]
    joined = all_capitals & (np.roll(tagged.tags[first:stop], -1) == Tag.MORE)
    firsts = np.flatnonzero(shapes.sure[tokens] | (joined & (tokens > 0))) + first
    firsts = firsts[tagged.tags[firsts - 1] != Tag.MORE]
    stops = firsts + 1
    for _ in range(2):
        stops += 2 * ((tagged.tags[stops] == Tag.MORE) & (_ends(index, stops - 1) == index.starts[stops]))
    stops = np.minimum(stops, stop - 1)
    return firsts, stops + (shapes.dotted[index.tokens[firsts]] & (tagged.tags[stops] == Tag.STOP))


def _before_brackets(index: Index, tagged: Tagged, shapes: Shapes, first: int, stop: int) -> Positions:
    """Short words with few capitals whose first letter opens the bracket that follows: "rh (recombinant human)"."""
    at = np.flatnonzero(tagged.tags[first:stop] == Tag.OPEN) + first - 1
    word, following = index.tokens[at], index.tokens[at + 2]
    small = shapes.possible[word] & ~shapes.sure[word] & (shapes.letters[word] > 1) & (tagged.tags[at] == Tag.NOUN)
    return at[small & (shapes.initial[word] == shapes.initial[following])]


def _sites(index: Index, tagged: Tagged, shapes: Shapes, first: int, stop: int) -> Iterator[tuple[Positions, ...]]:
    """For each layout in turn: the short forms, and the long form's token that is nearest to each."""
    tags, tokens = tagged.tags, index.tokens
    yield _bracketed(index, tagged, shapes, first, stop)

    firsts, stops = _unbracketed(index, tagged, shapes, first, stop)
    last = skip(tags, firsts - 1, -1, *_SEPARATORS, *_CUES)
    keep = (shapes.final[tokens[firsts]] == shapes.initial[tokens[last]]) | among(tags[last + 1], Tag.ALSO_CALLED)
    yield firsts[keep], stops[keep], last[keep]

    following = skip(tags, stops, 1, Tag.QUOTE)
    bracket = tags[following] == Tag.OPEN
    opening = skip(tags, following + bracket, 1, *_SEPARATORS, *_CUES, Tag.DEFINITE)
    small = _before_brackets(index, tagged, shapes, first, stop)
    yield (
        np.append(firsts[bracket], small),
        np.append(stops[bracket], small + 1),
        np.append(opening[bracket], small + 2),
    )

    keep = shapes.initial[tokens[firsts]] == shapes.initial[tokens[opening]]
    keep = ~bracket & (keep | among(tags[following], Tag.STANDS_FOR))
    yield firsts[keep], stops[keep], opening[keep]


def glued(index: Index, at: Positions) -> NDArray[np.bool_]:
    """Whether no space parts each token from the next."""
    return (_ends(index, at) == index.starts[at + 1]) & (index.tokens[at] > 0)


def _may_open(index: Index, shapes: Shapes, at: Positions, short: Positions) -> NDArray[np.bool_]:
    """A long form starts with a word, and not inside a name that is written solid: "4,4'-diamino..."."""
    tokens, kind = index.tokens, index.vocabulary.kind[index.tokens[at]]
    same_initial = shapes.initial[tokens[at]] == shapes.initial[tokens[short]]
    solid = glued(index, at - 1) & shapes.binds[tokens[at - 1]] & glued(index, np.maximum(at - 2, 0))
    return ((kind == Kind.WORD) | (kind == Kind.NUMBER) | ((kind > Kind.WORD) & same_initial)) & ~solid


def _may_close(index: Index, tagged: Tagged, at: Positions) -> NDArray[np.bool_]:
    kind = index.vocabulary.kind[index.tokens[at]]
    return (
        (kind == Kind.WORD)
        | (kind == Kind.NUMBER)
        | ((tagged.tags[at] == Tag.CLOSE) & (tagged.tags[at + 1] == Tag.CLOSE))
    )


def _reach(index: Index, tagged: Tagged, layout: Positions, nearest: Positions, letters: Positions) -> Positions:
    """How many tokens each site's long form may have."""
    forward, sentence = layout >= Layout.LONG_IN_BRACKETS, index.sentence_at(nearest)
    room = np.where(forward, index.sentences[sentence + 1] - 1 - nearest, nearest + 1 - index.sentences[sentence])
    reach = np.minimum(2 * letters + np.where(layout == Layout.SHORT_IN_BRACKETS, 7, 4), _LONGEST_LONG_FORM)
    marked = np.where(
        layout == Layout.SHORT_IN_BRACKETS,
        among(tagged.tags[nearest], Tag.BREAK, Tag.DASH),
        index.vocabulary.kind[index.tokens[nearest]] < Kind.NUMBER,
    )
    return np.where(marked, 0, np.minimum(room, reach))


def find_candidates(index: Index, tagged: Tagged, shapes: Shapes, first: int, stop: int) -> Candidates:
    found = list(_sites(index, tagged, shapes, first, stop))
    layout = np.repeat(np.arange(len(Layout)), [len(sites[0]) for sites in found])
    firsts, stops, nearest = (np.concatenate(column) for column in zip(*found, strict=True))
    letters = _letters(index, shapes, firsts, stops)
    reach = _reach(index, tagged, layout, nearest, letters)
    site, extra = np.repeat(np.arange(len(reach)), reach), ranges(np.zeros_like(reach), reach)
    forward, near = layout[site] >= Layout.LONG_IN_BRACKETS, nearest[site]
    long_first, long_stop = np.where(forward, near, near - extra), np.where(forward, near + extra, near) + 1
    keep = np.where(
        forward, _may_close(index, tagged, long_stop - 1), _may_open(index, shapes, long_first, firsts[site])
    )
    site, long_first, long_stop = site[keep], long_first[keep], long_stop[keep]
    keep = _letters(index, shapes, long_first, long_stop) > letters[site] + 1
    site = site[keep]
    return Candidates(site, layout[site], firsts[site], stops[site], long_first[keep], long_stop[keep])


def _letters(index: Index, shapes: Shapes, firsts: Positions, stops: Positions) -> Positions:
    spans = Spans(firsts, stops)
    return spans.total(shapes.letters[index.tokens[spans.positions]]).astype(np.int64)
