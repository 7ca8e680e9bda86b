"""Finds the genus of an analytical definition: the kind of thing that the term is said to be."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from onto_induce.analysis.tagging import Tag, word_class
from onto_induce.analysis.tagging.grammar import grammar
from onto_induce.text.vocabulary import Vocabulary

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
_CLASSES = ("empty", "before_noun", "naming", "part", "causal")
_EMPTY, _BEFORE_NOUN, _NAMING, _PART, _CAUSAL = (1 << bit for bit in range(len(_CLASSES)))


def head_classes(vocabulary: Vocabulary) -> NDArray[np.uint8]:
    """For each type, a bit for each list of special heads that holds it."""
    return np.packbits([word_class(vocabulary, name) for name in _CLASSES], axis=0, bitorder="little")[0]


class GenusFinder:
    """Works on the tags of a passage and the `head_classes` of its tokens."""

    def __init__(self, string: bytes, classes: bytes, head_first: bool) -> None:
        self._string, self._classes, self._head_first = string, classes, head_first
        self._match = grammar(_HEAD_FIRST if head_first else _HEAD_LAST).match

    def find(self, first: int, stop: int, through_empty_head: bool = False) -> Genus:
        """The genus of the definition that runs from `first` to `stop`."""
        if not (match := self._match(self._string, first, stop)):
            return NONE
        (first, end), head = match.span("genus"), match.start("head")
        if self._head_first and self._classes[head] & _BEFORE_NOUN and end > head + 1:
            first = head = head + 1
        while self._string[head + 1] == Tag.MORE and head + 1 < end - 1:
            head += 1
        link = match if match["of"] and self._classes[head] & _EMPTY else None
        if self._classes[head] & _NAMING:  # "a term for X"
            link = grammar(_NAMES).match(self._string, end, stop)
        if link and (inner := self.find(link.end(), stop, True)) != NONE:
            return inner
        is_a = not (match["of"] and self._classes[head] & (_PART | _CAUSAL))
        return Genus(first, end, head, through_empty_head, is_a)
