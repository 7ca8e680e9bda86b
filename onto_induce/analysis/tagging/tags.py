"""The classes of token that patterns are written in."""

from enum import IntEnum, auto

import numpy as np
from numpy.typing import NDArray

Tags = NDArray[np.uint8]


class Tag(IntEnum):
    """A language's `definitions.toml` lists cues for a tag under its name. Those from INDEFINITE on need cues."""

    BREAK = 0
    MORE = auto()  # continues the token before it: the rest of a cue, a possessive apostrophe, the slash of "I/O"
    COMMA = auto()
    OPEN = auto()
    CLOSE = auto()
    COLON = auto()
    SEMICOLON = auto()
    DASH = auto()
    QUOTE = auto()
    STOP = auto()
    QUESTION = auto()
    SYMBOL = auto()

    NOUN = auto()
    ADJECTIVE = auto()
    GERUND = auto()
    VERB = auto()
    NUMBER = auto()
    NUMERAL = auto()
    DETERMINER = auto()
    PREPOSITION = auto()
    CONNECTOR = auto()  # a preposition that may stand inside a term
    AND = auto()
    SUBORDINATOR = auto()
    AUXILIARY = auto()

    INDEFINITE = auto()
    DEFINITE = auto()
    ANAPHOR = auto()
    PRONOUN = auto()
    PERSON = auto()
    OF = auto()
    TO = auto()
    AS = auto()
    OR = auto()
    BUT = auto()
    RELATIVE = auto()
    WHEN = auto()
    NEGATION = auto()
    ADVERB = auto()
    ALSO = auto()
    PARTICIPLE = auto()
    LINK = auto()
    EXAMPLE = auto()
    COPULA = auto()
    WAS = auto()
    PAST = auto()
    MEANS = auto()
    DESCRIBES = auto()
    DEFINES = auto()
    INTRODUCES = auto()
    CALLED = auto()
    ALSO_CALLED = auto()
    OTHER_NAME = auto()
    STANDS_FOR = auto()
    THAT_IS = auto()
    THE_TERM = auto()


WORDS = (Tag.NOUN, Tag.ADJECTIVE, Tag.PARTICIPLE, Tag.GERUND)
DETERMINERS = (Tag.INDEFINITE, Tag.DEFINITE, Tag.ANAPHOR, Tag.DETERMINER)
PREPOSITIONS = (Tag.PREPOSITION, Tag.CONNECTOR, Tag.OF, Tag.TO, Tag.AS)
FINITE = (Tag.VERB, Tag.AUXILIARY, Tag.COPULA, Tag.WAS, Tag.PAST, Tag.MEANS, Tag.DESCRIBES)
ENDS = (Tag.BREAK, Tag.STOP, Tag.QUESTION, Tag.SEMICOLON)


def among(tags: Tags, *wanted: Tag) -> NDArray[np.bool_]:
    """Comparing bytes is so quick that twenty comparisons beat one look-up in a table."""
    found = np.zeros(tags.shape, bool)
    for tag in wanted:
        found |= tags == int(tag)
    return found
