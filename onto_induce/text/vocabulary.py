"""The word types of a corpus. Everything that can be known of a word alone is worked out here, once."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, partial
from itertools import chain

import numpy as np
import polars as pl
from numpy.typing import NDArray

from onto_induce.text.hashing import Hashed, hash_strings
from onto_induce.text.language import Kind, Language, get_language
from onto_induce.text.lemmas import lemmatise, lemmatiser, respell
from onto_induce.text.memo import Known
from onto_induce.text.tokens import split


@dataclass(frozen=True, eq=False)
class Vocabulary:
    """Word types as written, in sorted order, and their lemmas. Type 0 and lemma 0 are the sentence break."""

    language: Language
    types: pl.Series
    lemmas: pl.Series  # distinct and sorted
    lemma: NDArray[np.int32]  # for each type, an index into `lemmas`

    @cached_property
    def words(self) -> list[str]:
        return self.types.to_list()

    @cached_property
    def lemma_words(self) -> list[str]:
        return self.lemmas.to_list()

    @cached_property
    def lower(self) -> pl.Series:
        """Each type in lower case, with a straight apostrophe."""
        return self.types.str.to_lowercase().str.replace_all("’", "'", literal=True)

    @cached_property
    def length(self) -> NDArray[np.int32]:
        return self.types.str.len_chars().to_numpy().astype(np.int32)

    @cached_property
    def kind(self) -> NDArray[np.uint8]:
        """The `Kind` of each type."""
        classes = {word: int(kind) for word, kind in self.language.function_words.items()}
        kind = self.lower.replace_strict(classes, default=int(Kind.WORD), return_dtype=pl.UInt8).to_numpy().copy()
        letterless = (kind == Kind.WORD) & ~self.matching(r"\p{L}")
        kind[letterless] = np.where(self.matching(r"\p{N}"), Kind.NUMBER, Kind.PUNCTUATION)[letterless]
        kind[0] = Kind.BREAK
        return kind

    @cached_property
    def inflected(self) -> NDArray[np.bool_]:
        """Whether each type ends otherwise than its lemma. A possessive does not count."""
        ends = self.lower.str.strip_suffix(self.language.possessive), self.lemmas.gather(self.lemma)
        word, lemma = (end.str.replace(r"^.+[-‐‑ ]", "") for end in ends)
        differs = (word != lemma).to_numpy().copy()
        differs[differs] = respell(word.filter(differs), self.language) != lemma.filter(differs)
        return differs

    @cached_property
    def hashed(self) -> Hashed:
        """The hash of each type's lemma."""
        value, shift = hash_strings(identities(self.lemmas, self.language).to_list())
        return Hashed(value[self.lemma], shift[self.lemma])

    @cached_property
    def _matches(self) -> Callable[[str], pl.Series]:
        return cache(self.types.str.contains)

    def matching(self, pattern: str) -> NDArray[np.bool_]:
        """For each type, whether a regular expression matches in it."""
        return self._matches(pattern).to_numpy()

    def among(self, words: Sequence[str] | frozenset[str]) -> NDArray[np.bool_]:
        """For each type, whether its lower case is one of `words`."""
        return self.lower.is_in(list(words)).to_numpy() if words else np.zeros(len(self.types), bool)


def build_vocabulary(types: pl.Series, lemma_of_each: pl.Series, language: Language) -> Vocabulary:
    lemmatiser(language.code).learn(types.to_list(), lemma_of_each.to_list())  # they may come from stored shards
    lemma = lemma_of_each.rank("dense").to_numpy().astype(np.int32) - 1
    return Vocabulary(language, types, lemma_of_each.unique().sort(), lemma)


def identities(keys: pl.Series, language: Language) -> pl.Series:
    """Keys without the gaps between words: phrases are one term when these are equal.

    Function words and numbers keep a mark, so that "a trophy" is not "atrophy", nor "1 2" "12".
    """
    part = pl.element()
    marked = pl.when(part.is_in([*language.function_words, ""])).then(part + "\x1f").otherwise(part)
    return keys.str.replace_all("([0-9]+)", "\x1e${1}").str.split(" ").list.eval(marked).list.join("")


def _keys(phrases: Sequence[str], language: Language) -> list[str]:
    tokens = split(phrases, language).list.filter(~pl.element().is_in(["'", "’"])).to_list()
    lemma = lemmatise(chain.from_iterable(tokens), language).__getitem__
    return [" ".join(map(lemma, some)) for some in tokens]


def _identities(phrases: Sequence[str], language: Language) -> list[str]:
    return identities(pl.Series(term_keys(phrases, language), dtype=pl.String), language).to_list()


@cache
def _known(work: Callable[..., list[str]], code: str) -> Known:
    return Known(partial(work, language=get_language(code)))


def term_keys(phrases: Sequence[str], language: Language) -> list[str]:
    """The lemmas of each phrase, joined by spaces: "Wilms' Tumours" gives "wilm tumor".

    Pass many phrases at once: a call with a new phrase costs about as much as a thousand phrases.
    """
    return _known(_keys, language.code)(phrases)


def term_identities(phrases: Sequence[str], language: Language) -> list[str]:
    """For each phrase, a string that its inflections, spellings and hyphenations share."""
    return _known(_identities, language.code)(phrases)
