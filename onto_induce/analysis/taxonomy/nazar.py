"""Nazar's taxonomy from first- and second-order co-occurrence (2010, section 7.1)."""

import numpy as np
from scipy.sparse import csr_array

from onto_induce.analysis.arrays import Columns, Floats
from onto_induce.analysis.matrices import row_numbers, sparse, with_values
from onto_induce.analysis.taxonomy.domain import Domain
from onto_induce.analysis.taxonomy.pairs import Pairs, divided, off_diagonal, present, strongest
from onto_induce.analysis.taxonomy.source import Source, of_both

_FIRST_ORDER = 30
_SECOND_ORDER = 10
_OVERLAP_BONUS = 25
_CONTEXTS = 100


def first_order(domain: Domain, together: csr_array, rates: Floats) -> csr_array:
    """Stage 1: the informative terms in each term's contexts, by their frequency times their length."""
    contexts = np.minimum(domain.frequency, _CONTEXTS)[row_numbers(together)]
    length = np.array([len(words) for words in domain.words])[together.indices]
    informative = together.data > rates[together.indices]
    return strongest(with_values(together, together.data * contexts * length * informative), _FIRST_ORDER)


def dispersion(lists: csr_array) -> csr_array:
    """The number of a term's own list and its candidates' lists that hold each term."""
    held = present(lists)
    return off_diagonal(held @ held + held)


def second_order(lists: csr_array, recurrence: csr_array, overlap: csr_array) -> csr_array:
    """Stage 2: formulas 12 and 13, for the candidates that two lists or more hold."""
    spread = divided(with_values(recurrence, recurrence.data * (recurrence.data >= 2)), np.diff(lists.indptr) + 1)
    weighted = lists.multiply(spread).tocsr().log1p()
    return strongest((weighted + _OVERLAP_BONUS * overlap.multiply(present(weighted))).tocsr(), _SECOND_ORDER)


def generality(candidates: csr_array) -> Floats:
    """Formula 14, two levels deep: the terms that have a term as a candidate, and those that have them."""
    held = present(candidates)
    below = held.sum(axis=0)
    return below + below @ held


def chains(candidates: csr_array, general: Floats) -> csr_array:
    """Stage 3: link each term to its most general candidate, and to its other candidates that lie under that one."""
    child, parent = row_numbers(candidates), candidates.indices
    upward = sparse(child, parent, general[parent] * (general[parent] > general[child]), candidates.shape)
    dominant = strongest(upward, 1)
    pairs = Pairs(child, parent.astype(np.int64), len(general))
    top = np.zeros(len(general), np.int64)
    top[row_numbers(dominant)] = dominant.indices
    under = Pairs(pairs.parent, top[child], pairs.size).of(upward) > 0
    return pairs.matrix(pairs.of(candidates) * (pairs.of(upward) > 0) * (under | (parent == top[child])))


class Nazar(Source):
    def __init__(self, domain: Domain, together: csr_array, rates: Floats, overlap: csr_array) -> None:
        lists = first_order(domain, together, rates)
        recurrence = dispersion(lists)
        self.spread = divided(recurrence, np.diff(lists.indptr) + 2)
        self.candidates = second_order(lists, recurrence, overlap)
        self.general = generality(self.candidates)
        self.links = chains(self.candidates, self.general)

    def proposals(self) -> list[csr_array]:
        return [strongest(self.links, 3)]

    def features(self, pairs: Pairs) -> Columns:
        return {
            "dispersion": pairs.of(self.spread),
            "score": np.log1p(pairs.of(self.candidates)),
            "link": pairs.of(self.links) > 0,
            **of_both("generality", np.log1p(self.general) / np.log1p(self.general.max() + 1), pairs),
        }
