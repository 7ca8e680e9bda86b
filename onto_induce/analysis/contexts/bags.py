"""Contexts as sparse rows of the words and set phrases around the term."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from onto_induce.analysis.contexts.occurrences import Contexts
from onto_induce.analysis.cooccurrence import windows
from onto_induce.analysis.matrices import unit_rows
from onto_induce.text.general import general_model, zipf
from onto_induce.text.index import Index, ranges
from onto_induce.text.language import Kind

_PHRASES = ((-1,), (1,), (-2, -1), (1, 2), (-1, 1), (-2,), (2,))  # the places around the term that a phrase fills


class Bag(NamedTuple):
    """A row for each context and a column for each key. Keys are lemmas, and `words` spells them for readers."""

    matrix: csr_array
    keys: list[str]
    words: list[str]

    def presence(self) -> csr_array:
        return (self.matrix > 0).astype(np.float32)


def spellings(index: Index, tokens: NDArray[np.int32]) -> tuple[NDArray[np.int64], list[str], list[str]]:
    """Which distinct lemma each token has; those lemmas; and the commonest spelling of each among the tokens."""
    vocabulary = index.vocabulary
    types, counts = np.unique(tokens, return_counts=True)
    small = vocabulary.types.gather(types).str.contains(r"^\P{Lu}+$").to_numpy()
    types = types[np.lexsort((-types, -counts * np.where(small, 4, 1)))]  # headings give common words capitals
    lemmas, commonest = np.unique(vocabulary.lemma[types], return_index=True)
    which = np.searchsorted(lemmas, vocabulary.lemma[tokens])
    return which, vocabulary.lemmas.gather(lemmas).to_list(), vocabulary.types.gather(types[commonest]).to_list()


def is_content(index: Index, tokens: NDArray[np.int32]) -> NDArray[np.bool_]:
    return (index.vocabulary.kind[tokens] == Kind.WORD) & (index.vocabulary.length[tokens] > 1)


def rarity(index: Index, words: Sequence[str]) -> NDArray[np.float32]:
    """What a word says of its topic, by the general language: from 0.2 for the commonest to 4."""
    return np.clip(6.5 - zipf(general_model(index.language.code), words), 0.2, 4)


def word_bag(contexts: Contexts, window: int, decay: float = 0.0) -> Bag:
    """Unit rows of content words, weighted by rarity and by distance to the power `-decay`; never the term's own."""
    index, vocabulary = contexts.index, contexts.index.vocabulary
    owner, positions = windows(index, contexts.mentions, window)
    tokens, lengths = index.tokens[positions], contexts.stop - contexts.first
    width = len(vocabulary.lemmas)
    own = np.repeat(np.arange(len(contexts)), lengths) * width
    own += vocabulary.lemma[index.tokens[ranges(contexts.first, lengths)]]
    cell = owner * width + vocabulary.lemma[tokens]
    distance = np.maximum(contexts.first[owner] - positions, positions - contexts.stop[owner] + 1)
    kept = np.flatnonzero(is_content(index, tokens) & ~np.isin(cell, own))
    kept = kept[np.argsort(distance[kept], kind="stable")]
    kept = kept[np.unique(cell[kept], return_index=True)[1]]  # each word of a context once, where it is nearest
    column, keys, words = spellings(index, tokens[kept])
    values = rarity(index, words)[column] * distance[kept].astype(np.float32) ** -decay
    return Bag(unit_rows(csr_array((values, (owner[kept], column)), shape=(len(contexts), len(keys)))), keys, words)


def phrase_bag(contexts: Contexts) -> Bag:
    """Unit rows of patterns, in which `_` is the term and `*` any word: "the _ of", "_ * loans", and "_=banks"."""
    lower = contexts.index.vocabulary.lower
    beside = {step: [word or "¶" for word in lower.gather(contexts.beside(step))] for step in (-2, -1, 1, 2)}
    columns = [[f"_={form.lower()}" for form in contexts.forms]]
    for places in _PHRASES:
        steps = range(min(0, *places), max(0, *places) + 1)
        slots = [beside[step] if step in places else ["*" if step else "_"] * len(contexts) for step in steps]
        columns.append([" ".join(words) for words in zip(*slots, strict=True)])
    return bag_of(list(zip(*columns, strict=True)))


def bag_of(rows: Sequence[Sequence[str]]) -> Bag:
    """Unit rows in which each key counts alike."""
    keys = sorted({key for row in rows for key in row})
    column = {key: number for number, key in enumerate(keys)}
    owners = np.repeat(np.arange(len(rows)), [len(row) for row in rows])
    cells = owners, np.array([column[key] for row in rows for key in row], np.int64)
    return Bag(unit_rows(csr_array((np.ones(len(owners)), cells), shape=(len(rows), len(keys)))), keys, keys)
