"""What a taxonomy is made from: numbered terms, their names, and the text that mentions them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from onto_induce.analysis.taxonomy.pairs import Floats
from onto_induce.model import Thesaurus
from onto_induce.text.encoder import Encoder
from onto_induce.text.index import Index
from onto_induce.text.language import Language
from onto_induce.text.mentions import Mentions
from onto_induce.text.vocabulary import term_keys

if TYPE_CHECKING:
    from onto_induce.analysis.definitions import DefinitionalContext

_QUALIFIER = re.compile(r"\s+\([^()]*\)$")
_LONGEST_NAME = 16  # words that are looked at


class Name(NamedTuple):
    term: int
    words: tuple[str, ...]  # lemmas
    preferred: bool


@dataclass(frozen=True, eq=False)
class Domain:
    """Each term has its labels, the preferred one first. With no corpus, the index is empty."""

    labels: Sequence[Sequence[str]]
    index: Index
    mentions: Mentions
    definitions: Sequence["DefinitionalContext"] = ()
    encoder: Encoder | None = None
    reference: Thesaurus | None = None

    @property
    def size(self) -> int:
        return len(self.labels)

    @property
    def square(self) -> tuple[int, int]:
        return self.size, self.size

    @property
    def language(self) -> Language:
        return self.index.language

    @cached_property
    def names(self) -> list[Name]:
        """Every label as lemmas, without a qualifier in brackets."""
        given = [(term, n, label) for term, labels in enumerate(self.labels) for n, label in enumerate(labels)]
        keys = term_keys([_QUALIFIER.sub("", label) for _, _, label in given], self.language)
        named = zip(given, keys, strict=True)
        return [Name(term, tuple(key.split()[:_LONGEST_NAME]) or ("",), not n) for (term, n, _), key in named]

    @cached_property
    def words(self) -> list[tuple[str, ...]]:
        """The lemmas of each term's preferred label."""
        return [name.words for name in self.names if name.preferred]

    @cached_property
    def outermost(self) -> Mentions:
        return self.mentions.outermost()

    @cached_property
    def frequency(self) -> Floats:
        return self.mentions.counts().astype(np.float32)
