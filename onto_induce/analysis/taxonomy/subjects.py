"""What a term is about, against what a parent is about: texts on gout tell of joints, as "joint disorder" does."""

import numpy as np
from scipy.sparse import csr_array

from onto_induce.analysis.arrays import Columns, Floats, Ints, unit
from onto_induce.analysis.taxonomy.embeddings import Embeddings
from onto_induce.analysis.taxonomy.pairs import Pairs, only
from onto_induce.analysis.taxonomy.source import Source
from onto_induce.analysis.taxonomy.vectors import centred, nearest_among, products

_MOST_CLASSES = 400


def widest(sizes: Floats) -> Ints:
    """The terms that are worth trying as a class for every other."""
    return np.sort(np.argsort(-sizes, kind="stable")[: min(30 + len(sizes) // 15, _MOST_CLASSES)])


class Subjects(Source):
    """`said` is the meaning of the words around each term.

    A fit counts standard deviations above that of the mean term, so it means the same for every parent.
    """

    def __init__(self, embeddings: Embeddings, said: Floats | float = 0.0) -> None:
        labels, self.pull = embeddings.vectors, embeddings.chance.sum(axis=0)
        self.vectors = centred(labels + said)
        self.offsets = self.vectors - self.vectors.mean(axis=0)
        modifiers = np.where(embeddings.modified[:, None], embeddings.modifiers, labels)
        spread = self.offsets.T @ self.offsets / len(labels)
        self.keys, self.modifier_keys = (
            keys / np.sqrt(np.maximum(np.vecdot(keys @ spread, keys), 1e-6))[:, None]
            for keys in (unit(labels + modifiers), modifiers)
        )

    def suited(self, classes: Ints, count: int) -> csr_array:
        """For each term, the classes that it fits best, and clearly better than most terms do."""
        found = nearest_among(self.offsets, classes, self.keys[classes], count)
        return only(found, found.data > 1)

    def fit(self, pairs: Pairs) -> Floats:
        return products(self.offsets, pairs.child, self.keys, pairs.parent)

    def proposals(self) -> list[csr_array]:
        return [self.suited(widest(self.pull), 5)]

    @property
    def profiles(self) -> dict[str, Floats]:
        return {"subject": self.vectors}

    def features(self, pairs: Pairs) -> Columns:
        fit = self.fit(pairs)
        return {
            "fit": fit,
            "high_fit": np.maximum(fit - 1, 0),
            "fit_lag": pairs.highest(fit) - fit,
            "modifier_fit": products(self.offsets, pairs.child, self.modifier_keys, pairs.parent),
        }
