"""What the labels alone say: heads, shared words and word parts, and how general a word is."""

from collections import Counter
from functools import cached_property
from itertools import chain

import numpy as np
from scipy.sparse import csr_array

from onto_induce.analysis.arrays import Columns, Floats, Ints
from onto_induce.analysis.matrices import sparse
from onto_induce.analysis.taxonomy.domain import Domain
from onto_induce.analysis.taxonomy.heads import label_relations
from onto_induce.analysis.taxonomy.lexicon import Lexicon
from onto_induce.analysis.taxonomy.pairs import Pairs, off_diagonal, present, strongest
from onto_induce.analysis.taxonomy.source import Reasons, Source, of_both
from onto_induce.model import Evidence
from onto_induce.text.general import general_model, zipf

_LETTERS = 10  # compared at each end of a word
_ALIKE = 6  # neighbours on each side in alphabetical order
_METHODS = {
    "head": "head word",
    "synonym_head": "head word of a synonym",
    "same_head": "same head and more modifiers",
    "compound": "last part of a compound",
}


def _letters(words: list[str]) -> np.ndarray:
    return np.array(words, f"U{_LETTERS}").view(np.uint32).reshape(len(words), _LETTERS)


def _shared(letters: np.ndarray, one: Ints, other: Ints) -> Floats:
    """How many letters two words have in common before they part."""
    shared, rows = np.zeros(len(one), np.float32), np.arange(len(one))
    for column in letters.T:
        own = column[one[rows]]
        rows = rows[(own == column[other[rows]]) & (own != 0)]
        shared[rows] += 1
    return shared


class Labels(Source):
    def __init__(self, domain: Domain, lexicon: Lexicon) -> None:
        self.domain, self.lexicon, self.relations = domain, lexicon, label_relations(domain)
        self.heads = [lexicon.words[head] for head in lexicon.head]
        self.beginnings, self.endings = _letters(self.heads), _letters([head[::-1] for head in self.heads])
        self.headed = present(sum(self.relations[name] for name in ("head", "synonym_head", "same_head")))
        self.inside = present(self.headed + self.relations["compound"] + self.relations["modifier"])
        self.properties = self._properties()

    def _properties(self) -> Columns:
        words, labels = self.domain.words, [labels[0] for labels in self.domain.labels]
        general, heads = general_model(self.domain.language.code), Counter(self.heads)
        lengths = np.array([len(label) for label in words])
        return {
            "words": np.log(lengths),
            "letters": np.log([len(label) for label in labels]),
            "rarest_word": np.minimum.reduceat(zipf(general, chain.from_iterable(words)), lengths.cumsum() - lengths),
            "head_zipf": zipf(general, self.heads),
            "head_uses": np.log([heads[head] for head in self.heads]),
            "heads_terms": np.log1p(self.headed.sum(axis=0)),
            "ends_compounds": np.log1p(self.relations["compound"].sum(axis=0)),
            "modifies_terms": np.log1p(self.relations["modifier"].sum(axis=0)),
            "has_head": np.log1p(self.headed.sum(axis=1)),
            "is_compound": self.relations["compound"].sum(axis=1) > 0,
            "modified": self.lexicon.modified,
            "capital": np.array([label[:1].isupper() for label in labels]) & (not self.domain.language.capital_nouns),
            "coordinated": np.array([any(word in self.domain.language.function_words for word in w) for w in words]),
        }

    def proposals(self) -> list[csr_array]:
        return [strongest(found, 8) for found in self.relations.values()]

    @cached_property
    def likeness(self) -> dict[str, csr_array]:
        """Terms whose heads end alike, such as "-itis" and "-ology"; and terms with a modifier in common."""
        lexicon, words = self.lexicon, self.domain.words
        backwards = [(head[::-1], label[::-1]) for head, label in zip(self.heads, words, strict=True)]
        one, other = self._neighbours(np.array(sorted(range(len(words)), key=backwards.__getitem__)))
        ending = sparse(one, other, np.clip(_shared(self.endings, one, other) - 2, 0, 4) / 4, self.domain.square)
        one, other = self._neighbours(np.argsort(lexicon.modifiers[:, 0], kind="stable"))
        same = lexicon.modifiers[one, 0] == lexicon.modifiers[other, 0]
        return {"ending": off_diagonal(ending), "modifier": sparse(one[same], other[same], 1, self.domain.square)}

    @staticmethod
    def _neighbours(order: Ints) -> tuple[Ints, Ints]:
        one = np.concatenate([order[:-step] for step in range(1, _ALIKE + 1)])
        other = np.concatenate([order[step:] for step in range(1, _ALIKE + 1)])
        return np.append(one, other), np.append(other, one)

    def features(self, pairs: Pairs) -> Columns:
        child, parent, head = pairs.child, pairs.parent, self.lexicon.head
        found = {name: pairs.of(relation) for name, relation in self.relations.items()}
        length = pairs.of(self.headed) * (1 + self.properties["letters"][parent])
        longest = pairs.highest(length)
        same_head = head[child] == head[parent]
        found |= {
            "longest_head": (length > 0) & (length >= longest),
            "extracted": np.full(len(pairs), self.domain.extracted),
            "reversed": pairs.reverse(self.inside),
            "one_head": same_head,
            "rival": same_head & self.lexicon.modified[parent] & (length == 0),
            "same_ending": _shared(self.endings, child, parent) * ~same_head,
            "same_beginning": _shared(self.beginnings, child, parent) * ~same_head,
            **self.lexicon.coverage("has", pairs, self.lexicon.bags),
        }
        for name, values in self.properties.items():
            found |= of_both(name, values, pairs)
        return found

    def reasons(self, pairs: Pairs) -> Reasons:
        held = np.array([pairs.of(self.relations[name]) for name in _METHODS])
        methods = list(_METHODS.values())
        return ((n, Evidence(methods[held[:, n].argmax()])) for n in np.flatnonzero(held.any(axis=0)).tolist())
