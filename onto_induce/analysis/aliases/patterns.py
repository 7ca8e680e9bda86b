"""The ways in which a text gives a second name, as patterns over tags."""

import re
from collections.abc import Iterator
from enum import IntEnum
from typing import NamedTuple

from onto_induce.analysis.tagging import Tag
from onto_induce.analysis.tagging.grammar import ending_at, grammar
from onto_induce.analysis.tagging.tags import WORDS


class Shape(IntEnum):
    ALSO_CALLED = 0  # X, also called Y
    CALLED = 1  # X (known as Y)
    OR = 2  # X, or Y,
    BRACKETS = 3  # X (Y)
    OTHER_NAME = 4  # another name for X is Y
    ANAPHORIC = 5  # X is a disease. It is also called Y


class Found(NamedTuple):
    """Rows with the same alias are rival cuts of the term before it."""

    shape: int
    cue: int
    term_first: int
    term_stop: int
    first: int
    stop: int
    rank: int  # the alias's place in its list


_CUE = r"""
    (?P<stated> [ALSO_CALLED OTHER_NAME] )
    | [OPEN COMMA DASH] (?: RELATIVE COPULA | COPULA )? ADVERB? (?P<called> CALLED )
    | [OPEN COMMA DASH] (?P<or> [OR THAT_IS] COMMA? ) | (?P<bracket> OPEN ) (?= QUOTE? TERM QUOTE? CLOSE )"""
_WORDS = "(?: WORD? ADJECTIVE AND )? [NOUN ADJECTIVE PARTICIPLE GERUND NUMBER VERB]{1,6}"
_ENDS_ITEM = "(?= QUOTE? [COMMA OR OPEN CLOSE STOP BREAK SEMICOLON DASH] )"
_ITEM = r"""
    ADVERB?? [INDEFINITE DEFINITE AS]{0,2} QUOTE? (?P<alias> {whole} | TERM ) COMMA?? QUOTE? BRACKETS?
    (?P<next> COMMA? QUOTE? [OR AND] | COMMA (?= [^BREAK COPULA CLOSE RELATIVE]{1,24}? [OR AND CLOSE] ) )?"""
_FREE_ITEM = _ITEM.replace("{whole}", f"{_WORDS} {_ENDS_ITEM}")
_ENCLOSED_ITEM = _ITEM.replace("{whole}", f"{_WORDS} (?: [OF PREPOSITION CONNECTOR] DEFINITE? {_WORDS} )? {_ENDS_ITEM}")
_TERM_BEFORE = r"""
    (?P<term> TERM ) QUOTE? BRACKETS? (?P<enclosed> [COMMA OPEN DASH] )? QUOTE?
    (?: RELATIVE? [COPULA WAS AUXILIARY]{1,2} | COMMA AND COPULA )? [ADVERB ALSO]{0,2} INDEFINITE? \Z"""
_NAME_FOR = r"ARTICLE? QUOTE? (?P<term> TERM ) QUOTE? (?: COPULA | VERB COLON? | COLON )"
_SUBJECT = r"(?: DASH | ARTICLE )? (?P<term> WORDS (?: [OF PREPOSITION CONNECTOR AND] DEFINITE? WORDS ){0,2} )"
_DEFINED_BEFORE = rf"""
    {_SUBJECT} BRACKETS? [COPULA MEANS DESCRIBES] ANY*+ BREAK
    (?: PRONOUN | ANAPHOR NOUN ) [COPULA AUXILIARY]{{1,2}} \Z"""
_OR_IN_SUBJECT = r"ARTICLE? TERM COMMA OR TERM COMMA [COPULA MEANS DESCRIBES]"  # as plain as "also called"
_LONGEST_LIST = 6


class Matcher:
    """Finds candidates in the tags of one passage."""

    def __init__(self, string: bytes, head_first: bool) -> None:
        self.string, self.head_first = string, head_first
        self._term_before = grammar(_TERM_BEFORE, head_first)

    def candidates(self) -> Iterator[Found]:
        for cue in grammar(_CUE, self.head_first).finditer(self.string, 1):
            shape, start = self._shape(cue), cue.start()
            named = shape == Shape.OTHER_NAME and grammar(_NAME_FOR, self.head_first).match(self.string, cue.end())
            if shape == Shape.ALSO_CALLED and (term := self._antecedent(start)):
                shape, cuts, enclosed = Shape.ANAPHORIC, [term.start("term")], False
            elif term := named or ending_at(self._term_before, self.string, start, reach=20):
                cuts, enclosed = self._cuts(term), not named and bool(term["enclosed"] or not cue["stated"])
            else:
                continue
            if shape == Shape.OR and grammar(_OR_IN_SUBJECT, self.head_first).match(
                self.string, self._sentence_start(start), start + 12
            ):
                shape, enclosed = Shape.ALSO_CALLED, False
            for rank, alias in enumerate(self._list(term.end() if named else cue.end(), shape, enclosed)):
                yield from (Found(shape, start, cut, term.end("term"), *alias, rank) for cut in cuts)

    def _sentence_start(self, at: int) -> int:
        return self.string.rfind(Tag.BREAK, 0, max(at, 0)) + 1

    def _antecedent(self, cue: int) -> re.Match[bytes] | None:
        """The subject of the sentence before, if that says what it is and this one opens with "It is"."""
        return grammar(_DEFINED_BEFORE).match(self.string, self._sentence_start(self._sentence_start(cue) - 1), cue)

    def _shape(self, cue: re.Match[bytes]) -> Shape:
        if cue["stated"]:
            return Shape.ALSO_CALLED if cue["stated"][0] == Tag.ALSO_CALLED else Shape.OTHER_NAME
        return Shape.CALLED if cue["called"] else Shape.OR if cue["or"] else Shape.BRACKETS

    def _cuts(self, term: re.Match[bytes]) -> list[int]:
        """Where the term may start: "causes high blood pressure" is one run of nouns to a tagger."""
        string = self.string
        starts = (at for at in range(*term.span("term")) if string[at] in (*WORDS, Tag.NUMBER))
        cuts = [at for at in starts if string[at - 1] != Tag.MORE or at == term.start("term")]
        subject = grammar(_SUBJECT).fullmatch(string, self._sentence_start(term.start()), term.end("term"))
        return [subject.start("term"), *cuts] if subject and subject.start("term") < term.start("term") else cuts

    def _list(self, at: int, shape: Shape, enclosed: bool) -> Iterator[tuple[int, int]]:
        item = grammar(_ENCLOSED_ITEM if enclosed and shape != Shape.OR else _FREE_ITEM, self.head_first)
        for _ in range(1 if shape in (Shape.OR, Shape.BRACKETS) else _LONGEST_LIST):
            if not (match := item.match(self.string, at)):
                return
            if shape != Shape.OR or self.string[match.end("alias")] <= Tag.SYMBOL:
                yield match.span("alias")
            if not match["next"]:
                return
            at = match.end()
