"""The shapes of a definitional context, as patterns over tags. They propose generously, and a model judges."""

from collections.abc import Iterator
from enum import IntEnum
from typing import Literal, NamedTuple

from onto_induce.analysis.tagging import Tag
from onto_induce.analysis.tagging.grammar import ending_at, grammar

Pattern = Literal["primary", "secondary", "naming", "apposition", "functional", "glossary"]


class Shape(IntEnum):
    COPULA = 0  # X is a Y
    MEANS = 1  # X refers to Y
    DESCRIBES = 2  # X consists of Y
    VERB = 3  # X carries Y
    PASSIVE = 4  # X is made from Y
    DEFINES = 5  # we define X as Y
    INTRODUCES = 6  # se entiende por X Y
    IS_CALLED = 7  # Y is called X
    CALLED = 8  # Y called X
    APPOSITION = 9  # X, a Y
    PARAPHRASE = 10  # X, that is, Y
    BRACKETS = 11  # X (a Y)
    RELATIVE = 12  # X, which is Y
    COLON = 13  # ... X: a Y
    ENTRY = 14  # X: a Y, or X on a line of its own and then a Y
    TITLE = 15  # a Y, in a document that is named X

    @property
    def pattern(self) -> Pattern:
        return _PATTERNS[self]


_PATTERNS: dict[Shape, Pattern] = {
    **dict.fromkeys([Shape.COPULA, Shape.MEANS], "primary"),
    **dict.fromkeys([Shape.DESCRIBES, Shape.VERB, Shape.PASSIVE], "functional"),
    **dict.fromkeys([Shape.DEFINES, Shape.INTRODUCES], "secondary"),
    **dict.fromkeys([Shape.IS_CALLED, Shape.CALLED], "naming"),
    **dict.fromkeys([Shape.APPOSITION, Shape.PARAPHRASE, Shape.BRACKETS, Shape.RELATIVE, Shape.COLON], "apposition"),
    **dict.fromkeys([Shape.ENTRY, Shape.TITLE], "glossary"),
}


class Found(NamedTuple):
    """Positions of a term, of the cue and of the defining words."""

    shape: int
    term_first: int
    term_stop: int
    cue: int
    first: int
    stop: int


_SUBJECT = r"""
    (?: [BREAK COMMA SEMICOLON COLON DASH RELATIVE AND BUT CLOSE STOP] | NOUN (?= [INDEFINITE THE_TERM] ) ) (?=
    (?P<lead> [PREPOSITION CONNECTOR AS] )?? [INDEFINITE DEFINITE THE_TERM DETERMINER]{0,2}+ QUOTE?
    (?P<term> WORDS (?: [OF CONNECTOR PREPOSITION AND TO] ARTICLE? WORDS ){0,2} ) QUOTE?
    BRACKETS{0,2}+ (?: OR ARTICLE? QUOTE? WORDS? QUOTE? BRACKETS{0,2}+ ){0,3}
    (?: COMMA (?: (?: BRACKETS | [^BREAK COMMA] ){1,24}+ COMMA ){1,3}? BRACKETS? | (?<! [^CLOSE] ) COMMA
      | DASH [^BREAK DASH]{1,24}+ DASH | COMMA (?= [OR ALSO_CALLED] ) [^BREAK COMMA COPULA]{1,12}+ )??
    [ADVERB ALSO AUXILIARY]{0,2}+
    (?P<cue> [COPULA WAS MEANS DESCRIBES DEFINES VERB] ) (?P<defined> ADVERB? THAT_IS )? [COLON ALSO]?
    (?P<body> [^BREAK SEMICOLON]{2,}+ ) )"""
_PASSIVE = r"[ADVERB ALSO NEGATION]*+ (?: [PARTICIPLE LINK] [^NOUN ADJECTIVE] | [TO PREPOSITION CONNECTOR] )"
_NAMING_VERB = r"[ADVERB ALSO]*+ [CALLED ALSO_CALLED OTHER_NAME STANDS_FOR]"
_SECONDARY = r"""
    (?P<cue> [DEFINES INTRODUCES] ) [INDEFINITE DEFINITE THE_TERM]? QUOTE?
    (?P<term> TERM ) QUOTE? BRACKETS? COMMA? (?P<link> [AS TO COLON] | CONNECTOR (?= ARTICLE ) )? (?P<body> ANY++ )"""
_NAMING = r"(?P<cue> [CALLED ALSO_CALLED] ) ARTICLE? QUOTE? (?P<term> TERM )"
_NAME_FIRST = r"""
    BREAK (?P<cue> CALLED ) QUOTE? (?P<term> COMPOUND (?: OF COMPOUND )? ) QUOTE? CONNECTOR (?P<body> ANY++ )"""
_VERB_LAST = r"AUXILIARY ALSO? (?P<cue> AS ) QUOTE? (?P<term> TERM ) QUOTE? MEANS"  # wird als X bezeichnet
_AFTER_TERM = r"""
    (?P<cue> [COMMA OPEN DASH COLON] ) (?<= [^BREAK] . )
    (?= (?: (?P<paraphrase> [THAT_IS OR] COMMA? ) | (?P<relative> RELATIVE [COPULA MEANS DESCRIBES]? | WHEN ) )?
    (?P<body> (?P<article> ARTICLE )? (?: BRACKETS | [^BREAK SEMICOLON CLOSE] ){2,}+ ) )"""
_TERM_BEFORE = r"(?P<term> {term} ) QUOTE? BRACKETS? \Z"
_NOUN_PHRASE_BEFORE = (
    r"(?P<body> DETERMINERS TERM (?: [PREPOSITION TO] DETERMINERS TERM )? ) BRACKETS? [COMMA OPEN DASH]? \Z"
)
_VERB_BEFORE = r"(?: [COPULA WAS PAST AUXILIARY] [ADVERB ALSO AUXILIARY]* ) \Z"
_HEADWORD = r"""
    BREAK (?= (?: DASH | SYMBOL | [NUMBER NOUN] [STOP CLOSE] )? QUOTE*+
    (?P<term> [NOUN ADJECTIVE PARTICIPLE GERUND VERB NUMBER]
    [NOUN ADJECTIVE PARTICIPLE GERUND VERB NUMBER NUMERAL OF CONNECTOR PREPOSITION AND DEFINITE TO]{0,6}+ ) QUOTE*+
    BRACKETS? (?P<cue> COLON BREAK? | DASH++ | BREAK ) )"""
_ENTRY = r"""
    (?: (?: BRACKETS | NUMBER [STOP CLOSE] | SYMBOL [^BREAK SYMBOL]{1,8} SYMBOL ) STOP? BREAK? ){0,4}+
    (?P<body> [INDEFINITE DEFINITE NOUN ADJECTIVE PARTICIPLE GERUND NUMERAL ADVERB] ANY++ )"""
_CLAUSE = r"""
    (?: BRACKETS | [^BREAK RELATIVE WHEN TO SUBORDINATOR BUT SEMICOLON COMMA AND OR PRONOUN PERSON] )*? VERB
    | (?: BRACKETS | [^BREAK RELATIVE WHEN TO SUBORDINATOR BUT SEMICOLON STOP PRONOUN] )*?
      (?: [AUXILIARY COPULA WAS PAST MEANS DESCRIBES] | PRONOUN VERB )
    | ANY{1,8}? (?: COLON | STOP DASH )"""
_ASIDE_ENDS = r"""
    COMMA [ADVERB ALSO]* [VERB AUXILIARY COPULA WAS PAST MEANS DESCRIBES BUT]
    | COMMA AND [DEFINITE INDEFINITE PRONOUN PERSON ANAPHOR COPULA AUXILIARY] | DASH"""
_BY_VERB: dict[int, Shape] = {
    Tag.COPULA: Shape.COPULA,
    Tag.WAS: Shape.COPULA,
    Tag.MEANS: Shape.MEANS,
    Tag.DESCRIBES: Shape.DESCRIBES,
    Tag.DEFINES: Shape.DESCRIBES,
    Tag.VERB: Shape.VERB,
}
_ARTICLES = (Tag.INDEFINITE, Tag.DEFINITE)
_SHORTEST_GLOSS = 3  # tokens


class Matcher:
    """Finds candidates in the tags of one passage."""

    def __init__(self, string: bytes, head_first: bool) -> None:
        self.string, self.head_first = string, head_first

    def candidates(self) -> Iterator[Found]:
        for find in (self._predications, self._secondary, self._namings, self._appositions, self._headwords):
            yield from find()

    def _predications(self) -> Iterator[Found]:
        passive, naming = grammar(_PASSIVE).match, grammar(_NAMING_VERB).match
        for match in grammar(_SUBJECT).finditer(self.string):
            cue, body = match.start("cue"), match.span("body")
            shape = Shape.MEANS if match["defined"] else _BY_VERB[self.string[cue]]
            if shape == Shape.DESCRIBES and Tag.THE_TERM in self.string[match.start() : match.start("term")]:
                shape = Shape.MEANS
            if (match["lead"] and shape != Shape.MEANS) or naming(self.string, body[0]):
                continue
            if shape == Shape.COPULA and passive(self.string, body[0]):
                shape = Shape.PASSIVE
            yield Found(shape, *match.span("term"), cue, *body)

    def _secondary(self) -> Iterator[Found]:
        for match in grammar(_SECONDARY, self.head_first).finditer(self.string):
            if match["cue"][0] == Tag.INTRODUCES:
                yield Found(Shape.INTRODUCES, *match.span("term"), match.start(), *match.span("body"))
            elif match["link"]:
                yield Found(Shape.DEFINES, *match.span("term"), match.start(), *match.span("body"))
        for match in grammar(_NAME_FIRST, self.head_first).finditer(self.string):
            yield Found(Shape.INTRODUCES, *match.span("term"), match.start("cue"), *match.span("body"))

    def _namings(self) -> Iterator[Found]:
        for match in grammar(_VERB_LAST, self.head_first).finditer(self.string):
            end = match.start()
            yield Found(Shape.IS_CALLED, *match.span("term"), match.start("cue"), self._clause_start(end), end)
        verb_before, phrase_before = grammar(_VERB_BEFORE), grammar(_NOUN_PHRASE_BEFORE, self.head_first)
        for match in grammar(_NAMING, self.head_first).finditer(self.string):
            cue, term = match.start(), match.span("term")
            opening = self._clause_start(cue)
            if verb := ending_at(verb_before, self.string, cue):
                yield Found(Shape.IS_CALLED, *term, cue, opening, verb.start())
            elif self.string[cue] == Tag.ALSO_CALLED:
                continue
            elif named := ending_at(phrase_before, self.string, cue):
                yield Found(Shape.CALLED, *term, cue, *named.span("body"))
            elif self.string[cue - 1] != Tag.BREAK:
                yield Found(Shape.IS_CALLED, *term, cue, opening, cue)

    def _clause_start(self, at: int) -> int:
        opening = self.string.rfind(Tag.BREAK, 0, at)
        marks = (bytes([Tag.SEMICOLON]), bytes([Tag.STOP, Tag.DASH]))  # the second ends a run-in heading
        return max(opening + 1, *(self.string.rfind(mark, opening, at) + len(mark) for mark in marks))

    def _appositions(self) -> Iterator[Found]:
        term = "TERM" if self.head_first else "COMPOUND"
        term_before = grammar(_TERM_BEFORE.replace("{term}", term), self.head_first)
        aside_ends = grammar(_ASIDE_ENDS).search
        for match in grammar(_AFTER_TERM).finditer(self.string):
            mark, body = match["cue"][0], match.span("body")
            if match["relative"]:
                shape = Shape.RELATIVE
            elif match["paraphrase"]:
                shape = Shape.PARAPHRASE
            elif mark == Tag.COMMA:
                shape = Shape.APPOSITION
                if not match["article"]:
                    continue
            else:
                shape = Shape.BRACKETS if mark == Tag.OPEN else Shape.COLON
            if mark != Tag.OPEN and (end := aside_ends(self.string, *body)):
                body = body[0], end.start()
            if body[1] - body[0] >= _SHORTEST_GLOSS and (left := ending_at(term_before, self.string, match.start())):
                yield Found(shape, *left.span("term"), match.start(), *body)

    def _headwords(self) -> Iterator[Found]:
        for match in grammar(_HEADWORD).finditer(self.string):
            entry = self.entry(match.end("cue"), len(self.string))
            if entry and (match["cue"][0] == Tag.COLON or self._is_prose(*entry)):
                yield Found(Shape.ENTRY, *match.span("term"), match.start("cue"), *entry)

    def _is_prose(self, first: int, stop: int) -> bool:
        """Unlike a second heading or the next item of a list."""
        return self.string[first] in _ARTICLES or self.string[stop - 1] == Tag.STOP

    def entry(self, first: int, stop: int) -> tuple[int, int] | None:
        """The defining words of a glossary entry that starts at `first`, past any labels. They have no main verb."""
        match = grammar(_ENTRY).match(self.string, first, stop)
        return match.span("body") if match and not grammar(_CLAUSE).match(self.string, *match.span("body")) else None
