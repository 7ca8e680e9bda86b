"""Classes such as "skin disorder": a wide head with a common modifier. A member is under one, and fits the other."""

import numpy as np
from scipy.sparse import csr_array

from onto_induce.analysis.arrays import Columns
from onto_induce.analysis.taxonomy.labels import Labels
from onto_induce.analysis.taxonomy.pairs import Pairs, cells
from onto_induce.analysis.taxonomy.source import Source, of_both
from onto_induce.analysis.taxonomy.structure import Structure
from onto_induce.analysis.taxonomy.subjects import Subjects, widest
from onto_induce.text.general import general_model, zipf

_WIDE = 0.15  # of all terms


class Facets(Source):
    def __init__(self, labels: Labels, subjects: Subjects, structure: Structure) -> None:
        lexicon, self.subjects = labels.lexicon, subjects
        self.above = structure.ancestor.maximum(structure.closed)
        self.share = self.above.mean(axis=0)
        bare = np.flatnonzero(~lexicon.modified)
        bare, term_of_word = bare[np.argsort(self.share[bare], kind="stable")], np.full(len(lexicon.words), -1)
        term_of_word[lexicon.head[bare]] = bare  # the widest of several
        self.head = np.where(lexicon.modified, term_of_word[lexicon.head], -1)
        commonness = zipf(general_model(labels.domain.language.code), lexicon.words)[lexicon.modifiers].min(axis=1)
        common = np.clip((commonness - 2) / 1.5, 0, 1) * ~labels.properties["capital"]
        self.degree = np.minimum(self.share[self.head] / _WIDE, 1) * (self.head >= 0) * common

    def long_shots(self) -> list[csr_array]:
        facets = widest(self.degree)
        return [self.subjects.suited(widest(self.share), 8), self.subjects.suited(facets[self.degree[facets] > 0.3], 4)]

    def features(self, pairs: Pairs) -> Columns:
        fit, degree, head = self.subjects.fit(pairs).clip(-1, 4), self.degree[pairs.parent], self.head[pairs.parent]
        under_head = np.sqrt(cells(self.above, pairs.child, np.maximum(head, 0))) * (head >= 0)
        return {
            "under_head": under_head,
            "fit": degree * fit,
            "fit_under_head": under_head * fit,
            "member": degree * under_head * fit,
            "fit_lag": degree * (pairs.highest(fit * (degree > 0.3)) - fit).clip(0),
            "both": degree * self.degree[pairs.child],
            **of_both("degree", self.degree, pairs),
        }
