"""What a taxonomy is made from: numbered terms, their names, and the text that mentions them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import starmap
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from onto_induce.analysis.arrays import Floats, Ints
from onto_induce.analysis.definitions import Definitions
from onto_induce.analysis.taxonomy.cognates import in_english
from onto_induce.analysis.taxonomy.regimes import EXTRACTED, LISTED, Regime
from onto_induce.labels import unqualified
from onto_induce.model import Thesaurus
from onto_induce.progress import Progress, silent
from onto_induce.text.encoder import DEFAULT, Encoder
from onto_induce.text.general import GeneralModel, general_model, zipf
from onto_induce.text.index import Index
from onto_induce.text.language import Language
from onto_induce.text.mentions import Mentions
from onto_induce.text.vocabulary import term_keys

_EVERYDAY = 4.3  # Zipf
_SHORTEST_PART = 4  # letters
_LONGEST_LINK = 2  # letters that join the parts of a compound
_LONGEST_NAME = 16  # words that are looked at


class Name(NamedTuple):
    term: int
    words: tuple[str, ...]  # lemmas
    preferred: bool


def _parts(word: str, heads: set[str], general: GeneralModel) -> tuple[str, ...]:
    """A compound of a known word and the head of another term, as those words: "arbeits", "zeit"."""
    for cut in range(_SHORTEST_PART, len(word) - _SHORTEST_PART + 1):
        stems = (word[: max(cut - link, _SHORTEST_PART)] for link in range(_LONGEST_LINK + 1))
        if word[cut:] in heads and any(stem in general for stem in stems):
            return word[:cut], *_parts(word[cut:], heads, general)
    return (word,)


@dataclass(frozen=True, eq=False)
class Domain:
    """Each term has its labels, the preferred one first. With no corpus, the index is empty."""

    labels: Sequence[Sequence[str]]
    index: Index
    mentions: Mentions
    definitions: Definitions = field(default_factory=Definitions.none)
    encoder: Encoder | None = None
    reference: Thesaurus | None = None
    extracted: bool = False  # the terms come from the corpus, so many have no parent among the others
    thorough: bool = False
    progress: Progress = silent

    @property
    def size(self) -> int:
        return len(self.labels)

    @property
    def square(self) -> tuple[int, int]:
        return self.size, self.size

    @property
    def regime(self) -> Regime:
        return EXTRACTED if self.extracted else LISTED

    @property
    def language(self) -> Language:
        return self.index.language

    @cached_property
    def names(self) -> list[Name]:
        """Every label as lemmas, without a qualifier in brackets. German and Dutch compounds are split."""
        given = [(term, n, label) for term, labels in enumerate(self.labels) for n, label in enumerate(labels)]
        keys = term_keys([unqualified(label) for _, _, label in given], self.language)
        named = zip(given, keys, strict=True)
        names = [Name(term, tuple(key.split()[:_LONGEST_NAME]) or ("",), not n) for (term, n, _), key in named]
        if not self.language.compounds:
            return names
        heads, general = {name.words[-1] for name in names}, general_model(self.language.code)
        return [name._replace(words=name.words[:-1] + _parts(name.words[-1], heads, general)) for name in names]

    @cached_property
    def words(self) -> list[tuple[str, ...]]:
        """The lemmas of each term's preferred label."""
        return [name.words for name in self.names if name.preferred]

    @cached_property
    def _spellings(self) -> dict[str, list[int]]:
        found: dict[str, list[int]] = {}
        for name in self.names:
            found.setdefault("".join(name.words), []).append(name.term)
        return {spelling: sorted(set(terms)) for spelling, terms in found.items() if spelling}

    def named(self, phrases: Sequence[str]) -> list[list[int]]:
        """The terms that each phrase is a name of."""
        keys = term_keys([unqualified(phrase) for phrase in phrases], self.language)
        return [self._spellings.get(key.replace(" ", ""), []) for key in keys]

    @property
    def knows_encoder(self) -> bool:
        """Whether the encoder is the one that the space was fitted for, perhaps from a folder."""
        return self.encoder is not None and self.encoder.name.endswith(DEFAULT.rpartition("/")[2])

    def embed(self, phrases: Sequence[str]) -> Floats:
        assert self.encoder
        respell = self.knows_encoder and self.language.code != "en"
        return self.encoder.encode(in_english(phrases, self.language) if respell else phrases, self.progress)

    @cached_property
    def vectors(self) -> Floats:
        """Of each term's first label that is not an acronym."""
        spelled_out = (min(labels, key=lambda label: label.rstrip("s").isupper()) for labels in self.labels)
        return self.embed(list(spelled_out))

    @cached_property
    def is_outermost(self) -> NDArray[np.bool_]:
        """For each mention, whether no longer one holds it. A copy of those that are would take much memory."""
        return self.mentions.are_outermost()

    def outermost(self, first: int, stop: int) -> Mentions:
        """Those that start in this range of positions."""
        rows = self.mentions.rows_between(first, stop)
        return self.mentions.select(rows).select(self.is_outermost[rows])

    def outermost_blocks(self) -> Iterator[Mentions]:
        return starmap(self.outermost, self.index.blocks())

    @cached_property
    def outermost_counts(self) -> Ints:
        return sum((part.counts() for part in self.outermost_blocks()), np.zeros(self.size, np.int64))

    @cached_property
    def everyday(self) -> NDArray[np.bool_]:
        """Whether each term is one word that is common in the general language."""
        single = [words[0] if len(words) == 1 else "" for words in self.words]
        return zipf(general_model(self.language.code), single) >= _EVERYDAY

    @cached_property
    def frequency(self) -> Floats:
        return self.mentions.counts().astype(np.float32)
