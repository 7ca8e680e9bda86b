"""The names that the text gives, and what it claims of each pair of them."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from onto_induce.analysis.phrases import Phrase
from onto_induce.model import Support
from onto_induce.text.index import Index
from onto_induce.text.language import Language
from onto_induce.text.vocabulary import term_identities, term_keys

_QUOTES = 2
_LONGEST_ACRONYM = 12


class Name(NamedTuple):
    """What the spellings of a name share. The acronym "CAT" and the word "cat" are two names."""

    identity: str
    in_capitals: bool


class Statement(NamedTuple):
    """One place where the text gives `other` as a name for `main`."""

    document: str
    main: Phrase
    other: Phrase
    method: str
    confidence: float
    explicit: bool  # by a word such as "called", or by an acronym's letters


@dataclass(frozen=True, slots=True)
class Claim:
    """All the statements about one pair of names, the surest first."""

    main: Name
    other: Name
    statements: tuple[Statement, ...]

    @property
    def confidence(self) -> float:
        return self.statements[0].confidence

    @property
    def documents(self) -> set[str]:
        return {statement.document for statement in self.statements}

    @property
    def explicit(self) -> bool:
        return any(statement.explicit for statement in self.statements)

    def support(self, index: Index) -> Support:
        quotes = (
            index.evidence(s.method, min(s.main.first, s.other.first), max(s.main.stop, s.other.stop))
            for s in self.statements[:_QUOTES]
        )
        return Support(round(self.confidence, 3), tuple(quotes))


def in_capitals(text: str) -> bool:
    if " " in text or text.islower():
        return False
    letters = re.sub(r"\W|(?<=[A-Z])s$", "", text)
    capitals = sum(map(str.isupper, letters))
    return capitals >= 2 and len(letters) <= _LONGEST_ACRONYM and 2 * capitals >= len(letters) - 2


class Names:
    """Gives each text its name, and remembers a text and the lemmas of each name."""

    def __init__(self, texts: Iterable[str], language: Language) -> None:
        self._head_first = language.head_first
        distinct = list(dict.fromkeys(texts))
        keys = term_keys(distinct, language)
        same = term_identities(distinct, language)
        self.of = {text: Name(identity, in_capitals(text)) for text, identity in zip(distinct, same, strict=True)}
        self.text = {self.of[text]: text for text in reversed(distinct)}
        self.key = {self.of[text]: key for text, key in zip(reversed(distinct), reversed(keys), strict=True)}

    def words(self, name: Name) -> list[str]:
        return self.key[name].split()

    def is_kind_of(self, words: list[str], genus: list[str]) -> bool:
        """Whether the words are those of the genus with more modifiers."""
        return len(words) > len(genus) and (words[: len(genus)] if self._head_first else words[-len(genus) :]) == genus


def gather(statements: Sequence[Statement], names: Names, ordered: bool) -> list[Claim]:
    """A claim for each pair of names, the surest first. Unless `ordered`, it does not matter which is the main one."""
    pairs = defaultdict(list)
    for statement in sorted(statements, key=lambda statement: -statement.confidence):
        pair = names.of[statement.main.text], names.of[statement.other.text]
        if pair[0].identity != pair[1].identity:
            pairs[pair[::-1] if not ordered and pair[::-1] in pairs else pair].append(statement)
    return [Claim(*pair, tuple(found)) for pair, found in pairs.items()]
