"""The places where a short form may be spelled out, and each way of cutting the long form there."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from onto_induce.analysis.phrases import Positions, Spans, grammar, skip
from onto_induce.analysis.tagging import Tag, Tagged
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


@dataclass(frozen=True, slots=True)
class Candidates:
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
        self.dotted = vocabulary.matching(r"^\p{L}\.\p{L}")
        rare = (vocabulary.length <= 6) & ((tagged.types.zipf < 3.7) | (vocabulary.length <= 2))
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
    plain = inside.total(~shapes.possible[tokens] & (index.vocabulary.kind[tokens] >= Kind.WORD))
    fits = _ends(index, stops - 1) - index.starts[firsts] <= _LONGEST_SHORT_FORM
    keep = fits & (inside.total(shapes.possible[tokens]) > 0) & (plain <= (inside.total(shapes.sure[tokens]) > 0))
    return firsts[keep], stops[keep], skip(tagged.tags, opening[keep] - 1, -1, Tag.QUOTE, Tag.COMMA)


def _unbracketed(index: Index, tagged: Tagged, shapes: Shapes, first: int, stop: int) -> tuple[Positions, Positions]:
    """Words in capitals, each with whatever is written solid with it: "R&D", "UN/ECE", "A.I.D."."""
    tokens = index.tokens[first:stop]
    joined = (shapes.capitals[tokens] == index.vocabulary.length[tokens]) & (
        np.roll(tagged.tags[first:stop], -1) == Tag.MORE
    )
    firsts = np.flatnonzero(shapes.sure[tokens] | (joined & (tokens > 0))) + first
    firsts = firsts[tagged.tags[firsts - 1] != Tag.MORE]
    stops = firsts + 1
    for _ in range(2):
        stops += 2 * ((tagged.tags[stops] == Tag.MORE) & (_ends(index, stops - 1) == index.starts[stops]))
    stops = np.minimum(stops, stop - 1)
    return firsts, stops + (shapes.dotted[index.tokens[firsts]] & (tagged.tags[stops] == Tag.STOP))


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
    yield firsts[bracket], stops[bracket], opening[bracket]

    keep = shapes.initial[tokens[firsts]] == shapes.initial[tokens[opening]]
    keep = ~bracket & (keep | among(tags[following], Tag.STANDS_FOR))
    yield firsts[keep], stops[keep], opening[keep]


def find_candidates(index: Index, tagged: Tagged, shapes: Shapes, first: int, stop: int) -> Candidates:
    found = list(_sites(index, tagged, shapes, first, stop))
    layout = np.repeat(np.arange(len(Layout)), [len(sites[0]) for sites in found])
    firsts, stops, nearest = (np.concatenate(column) for column in zip(*found, strict=True))
    short, sentence = Spans(firsts, stops), index.sentence_at(firsts)
    letters = short.total(shapes.letters[index.tokens[short.positions]]).astype(np.int64)
    forward = layout >= Layout.LONG_IN_BRACKETS
    room = np.where(forward, index.sentences[sentence + 1] - 1 - nearest, nearest + 1 - index.sentences[sentence])
    reach = np.where(layout == Layout.SHORT_IN_BRACKETS, 2 * letters + 6, 2 * letters + 4)
    reach = np.clip(np.minimum(room, reach), 0, _LONGEST_LONG_FORM)
    reach[index.vocabulary.kind[index.tokens[nearest]] < np.where(forward, Kind.NUMBER, Kind.PUNCTUATION)] = 0
    reach[(layout == Layout.SHORT_AFTER) & (tagged.tags[nearest] <= Tag.SYMBOL)] = 0

    site, extra = np.repeat(np.arange(len(reach)), reach), ranges(np.zeros_like(reach), reach)
    far = nearest[site] + np.where(forward[site], extra, -extra)
    kind = index.vocabulary.kind[index.tokens[far]]
    same_initial = shapes.initial[index.tokens[far]] == shapes.initial[index.tokens[firsts[site]]]
    keep = (kind == Kind.WORD) | (kind == Kind.NUMBER) | ((kind > Kind.WORD) & same_initial & ~forward[site])
    keep |= forward[site] & (tagged.tags[far] == Tag.CLOSE) & (tagged.tags[far + forward[site]] == Tag.CLOSE)
    site, far = site[keep], far[keep]
    near = nearest[site]
    return Candidates(site, layout[site], firsts[site], stops[site], np.minimum(near, far), np.maximum(near, far) + 1)
