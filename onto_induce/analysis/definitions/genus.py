"""Finds the genus of an analytical definition: the kind of thing that the term is said to be."""

from typing import NamedTuple

from onto_induce.analysis.tagging import Tag, Tagged, word_class
from onto_induce.analysis.tagging.grammar import grammar
from onto_induce.text.index import Index

_HEAD_LAST = r"""
    QUOTE? DETERMINERS QUOTE? DETERMINERS (?P<genus> (?: NOUN [COMMA AND OR] (?= [ADJECTIVE PARTICIPLE] NOUN ) )?
    (?: [ADJECTIVE PARTICIPLE GERUND LINK NUMBER NUMERAL ADVERB VERB] QUOTE? BRACKETS?
        (?: COMMA? [AND OR BUT] | COMMA )? QUOTE?
      | NOUN QUOTE? (?: BRACKETS (?= NOUN ) )? (?! [LINK ADVERB VERB NUMERAL] ) ){0,9}
    (?P<head> NOUN ) ) QUOTE? (?P<of> OF )?"""
_NAMES = r"LINK? (?: [PREPOSITION CONNECTOR OF THAT_IS] | [TO RELATIVE] ADVERB? [VERB MEANS DESCRIBES] | GERUND TO? )"
_HEAD_FIRST = r"""
    DETERMINERS QUOTE? (?P<genus> (?P<head> WORD ) [NOUN ADJECTIVE]{0,3}+ ) QUOTE? (?P<of> OF )?"""


class Genus(NamedTuple):
    first: int
    stop: int
    head: int
    through_empty_head: bool = False  # "a type of X"
    is_a: bool = True  # not so in "a part of X" and "a cause of X"


NONE = Genus(0, 0, 0, is_a=False)


class GenusFinder:
    def __init__(self, index: Index, tagged: Tagged) -> None:
        vocabulary = index.vocabulary
        self._tokens, self._string, self._head_first = index.tokens, tagged.string, index.language.head_first
        self._match = grammar(_HEAD_FIRST if self._head_first else _HEAD_LAST).match
        self._empty, self._before_noun = word_class(vocabulary, "empty"), word_class(vocabulary, "before_noun")
        self._naming = word_class(vocabulary, "naming")
        self._other_relation = word_class(vocabulary, "part") | word_class(vocabulary, "causal")

    def find(self, first: int, stop: int, through_empty_head: bool = False) -> Genus:
        """The genus of the definition that runs from `first` to `stop`."""
        if not (match := self._match(self._string, first, stop)):
            return NONE
        (first, end), head = match.span("genus"), match.start("head")
        if self._head_first and self._before_noun[self._tokens[head]] and end > head + 1:
            first = head = head + 1
        while self._string[head + 1] == Tag.MORE and head + 1 < end - 1:
            head += 1
        link = match if match["of"] and self._empty[self._tokens[head]] else None
        if self._naming[self._tokens[head]]:  # "a term for X"
            link = grammar(_NAMES).match(self._string, end, stop)
        if link and (inner := self.find(link.end(), stop, True)) != NONE:
            return inner
        is_a = not (match["of"] and self._other_relation[self._tokens[head]])
        return Genus(first, end, head, through_empty_head, is_a)
