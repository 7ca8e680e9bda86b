"""Noun phrases, and a small grammar for patterns over the tags of `analysis.tagging`."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from onto_induce.analysis.tagging import Tag
from onto_induce.analysis.tagging.tags import among
from onto_induce.text.index import Index, ranges

Positions = NDArray[np.int64]
Columns = dict[str, NDArray]  # features by name
LONGEST_TERM = 14  # tokens

_RULES = {
    "WORD": "[NOUN ADJECTIVE PARTICIPLE GERUND]",
    "ARTICLE": "[INDEFINITE DEFINITE]",
    "DETERMINERS": "(?: [INDEFINITE DEFINITE DETERMINER ANAPHOR NUMERAL ADVERB ALSO] OF? )*+",
    "ANY": "[^BREAK]",
    "BRACKETS": "OPEN (?: [^BREAK OPEN CLOSE] | OPEN [^BREAK OPEN CLOSE]*+ CLOSE ){0,60}+ CLOSE++",
    "WORDS": "[NOUN ADJECTIVE PARTICIPLE GERUND NUMBER NUMERAL]{1,7}",
}
_HEAD_LAST = {
    "COMPOUND": "[NOUN ADJECTIVE PARTICIPLE GERUND NUMBER]{0,5} [NOUN GERUND ADJECTIVE] NUMBER?",
    "TERM": "COMPOUND (?: OF DEFINITE? COMPOUND )?",
}
_HEAD_FIRST = {
    "COMPOUND": "WORD [NOUN ADJECTIVE PARTICIPLE NUMBER]{0,4}",
    "TERM": "COMPOUND (?: [OF CONNECTOR] DEFINITE? COMPOUND ){0,2}",
}


class Phrase(NamedTuple):
    """Text as it was written, and its positions in the index."""

    text: str
    first: int
    stop: int


def phrases(index: Index, firsts: Positions, stops: Positions) -> list[Phrase]:
    """The phrase in each range. An empty range gives an empty text."""
    texts = index.texts(firsts, np.maximum(stops, firsts + 1))
    return [Phrase(text * (a < b), a, b) for text, a, b in zip(texts, firsts.tolist(), stops.tolist(), strict=True)]


def document_ids(index: Index, positions: Positions) -> list[str]:
    return [index.documents[number].id for number in index.document_at(positions).tolist()]


def skip(tags: NDArray[np.uint8], at: Positions, step: int | Positions, *skipped: Tag) -> Positions:
    """The first position from each of `at`, in the direction of `step`, that has none of the tags. It is near."""
    for _ in range(8):
        at = at + step * among(tags[at], *skipped)
    return at


def _expand(source: str, rules: dict[str, str]) -> str:
    def replace(match: re.Match[str]) -> str:
        if match["rule"] in rules:
            return f"(?:{_expand(rules[match['rule']], rules)})"
        codes = "".join(f"\\x{Tag[name]:02x}" for name in (match["rule"] or match["tags"]).split())
        return f"[^{codes}]" if match["not"] else f"(?:[{codes}]\\x{Tag.MORE:02x}*+)"

    return re.sub(r"\[(?P<not>\^?)(?P<tags>[A-Z_\s]+)\]|\b(?P<rule>[A-Z_]{2,})\b", replace, source)


@cache
def grammar(source: str, head_first: bool = False) -> re.Pattern[bytes]:
    """Compile a verbose regular expression over `Tagged.string`, in which offsets are positions of the index.

    A tag's name matches a token or a whole cue, `[NOUN VERB]` any of several, and `[^NOUN VERB]` one other token.
    The rules above, such as TERM, may be named too.
    """
    rules = _RULES | (_HEAD_FIRST if head_first else _HEAD_LAST)
    return re.compile(_expand(source, rules).encode(), re.VERBOSE | re.DOTALL)


def ending_at(
    pattern: re.Pattern[bytes], string: bytes, stop: int, reach: int = LONGEST_TERM
) -> re.Match[bytes] | None:
    r"""The longest match that ends at `stop`, of a pattern that ends with `\Z`."""
    return pattern.search(string, max(stop - reach, string.rfind(Tag.BREAK, 0, stop) + 1), stop)


class Spans:
    """Ranges of positions, some of them empty, over which values are summed."""

    def __init__(self, firsts: Positions, stops: Positions) -> None:
        self.lengths = np.maximum(stops - firsts, 0)
        self.positions = ranges(firsts, self.lengths)
        self.owner = np.repeat(np.arange(len(firsts)), self.lengths)

    def total(self, values: NDArray) -> NDArray[np.float32]:
        """For each range, the sum of `values`, which follow `positions`."""
        return np.bincount(self.owner, values, len(self.lengths)).astype(np.float32)

    def mean(self, values: NDArray) -> NDArray[np.float32]:
        return (self.total(values) / np.maximum(self.lengths, 1)).astype(np.float32)

    def tag_counts(self, tags: NDArray[np.uint8]) -> NDArray[np.int16]:
        """Counts by tag and range."""
        size = len(self.lengths)
        cells = tags[self.positions].astype(np.int64) * size + self.owner
        return np.bincount(cells, minlength=len(Tag) * size).reshape(len(Tag), size).astype(np.int16)


def best_of_each(groups: NDArray[np.integer], scores: NDArray[np.floating]) -> Positions:
    """The row with the highest score in each group, the first if several tie, in the order of the groups."""
    order = np.lexsort((-scores, groups))
    return order[np.diff(groups[order], prepend=-1) != 0]


def stretches(index: Index, size: int = 1 << 19) -> Iterator[tuple[int, int]]:
    """Ranges of about `size` positions that hold whole documents, which bounds the memory that candidates take."""
    openings = index.sentences[np.flatnonzero(np.diff(index.sentence_document, prepend=-1, append=-1))]
    cuts = np.minimum(np.searchsorted(openings, np.arange(0, len(index.tokens) + size, size)), len(openings) - 1)
    bounds = np.unique(openings[cuts]).tolist() if len(openings) else []
    return pairwise(bounds)
