"""The content words of the labels, so that a parent can be looked for word by word."""

from dataclasses import dataclass, field
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from onto_induce.analysis.arrays import Floats, Ints
from onto_induce.analysis.matrices import sparse
from onto_induce.analysis.taxonomy.domain import Domain
from onto_induce.analysis.taxonomy.heads import head_word
from onto_induce.analysis.taxonomy.pairs import Pairs, cells, present

_MODIFIERS = 3


@dataclass(frozen=True, eq=False)
class Lexicon:
    words: list[str]
    head: Ints  # of each term
    modifiers: Ints  # of each term, filled up with its last modifier, or with its head if it has none
    bags: csr_array  # terms by words, from all their names
    of_type: NDArray[np.int32]  # the word that each type of the index is, or -1
    _asked: WeakKeyDictionary = field(default_factory=WeakKeyDictionary)  # every source asks about the same pairs

    @property
    def modified(self) -> NDArray[np.bool_]:
        return self.modifiers[:, 0] != self.head

    def coverage(self, name: str, pairs: Pairs, scores: csr_array) -> dict[str, Floats]:
        """What scores of terms by words give a child for its parent's head, its worst modifier and its worst word."""
        child, word, places = self._cells(pairs)
        head, *modifiers = cells(scores, child, word).take(places)
        worst = np.minimum.reduce(modifiers)
        modified = self.modified.take(pairs.parent)
        return {f"{name}_head": head, f"{name}_modifier": worst * modified, f"{name}_whole": np.minimum(head, worst)}

    def _cells(self, pairs: Pairs) -> tuple[NDArray, ...]:
        """The distinct cells of a child and a word of its parent, and which of them the head and each modifier is."""
        if pairs not in self._asked:
            words = np.vstack([self.head, self.modifiers.T]).take(pairs.parent, axis=1)
            distinct, places = np.unique(pairs.child << 32 | words, return_inverse=True)
            self._asked[pairs] = (distinct >> 32).astype(np.int32), distinct.astype(np.int32), places
        return self._asked[pairs]


def build_lexicon(domain: Domain) -> Lexicon:
    language = domain.language
    heads = [head_word(words, language) for words in domain.words]
    used = [
        (name.term, word)
        for name in domain.names
        for word in name.words
        if word == heads[name.term] or (word not in language.function_words and any(map(str.isalnum, word)))
    ]
    words = sorted({word for _, word in used})
    number = {word: n for n, word in enumerate(words)}

    def modifiers(label: tuple[str, ...], head: str) -> list[int]:
        found = [number[word] for word in label if word != head and word in number] or [number[head]]
        return (found + found[-1:] * _MODIFIERS)[:_MODIFIERS]

    vocabulary = domain.index.vocabulary
    return Lexicon(
        words,
        np.array([number[head] for head in heads]),
        np.array(list(map(modifiers, domain.words, heads))),
        present(sparse([term for term, _ in used], [number[word] for _, word in used], 1, (domain.size, len(words)))),
        np.array([number.get(lemma, -1) for lemma in vocabulary.lemma_words], np.int32)[vocabulary.lemma],
    )
