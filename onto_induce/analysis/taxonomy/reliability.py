"""How far a kind of evidence can be trusted for each parent, judged by all the children that it gives the parent."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from onto_induce.analysis.arrays import Columns, Floats
from onto_induce.analysis.taxonomy.pairs import Pairs
from onto_induce.analysis.taxonomy.source import Source


class Confirmation(Source):
    """Whether the text puts terms under their head. A lung cancer "is a cancer", but a crayfish "is a shellfish".

    `classed` marks the terms that the text puts under anything.
    """

    def __init__(self, headed: csr_array, stated: csr_array, classed: NDArray[np.bool_]) -> None:
        self.headed, tried, confirmed = headed, headed.T @ classed, headed.multiply(stated).sum(axis=0)
        usual = (confirmed.sum() + 0.5) / (tried.sum() + 3)
        self.rates = {
            "rate": np.log((confirmed + 0.3) / (tried + 1.5) / 0.2),
            "lift": np.log((confirmed / usual + 2) / (tried + 2)),
        }

    def features(self, pairs: Pairs) -> Columns:
        headed = pairs.of(self.headed)
        return {name: headed * rates[pairs.parent] for name, rates in self.rates.items()}


class Coherence(Source):
    """For each kind of link, how near a parent is in meaning to the children that those links give it."""

    def __init__(self, links: Mapping[str, csr_array], vectors: Floats) -> None:
        self.links = links
        self.cosines = {
            name: np.vecdot(own.T @ vectors, vectors) / (own.sum(axis=0) + 1) for name, own in links.items()
        }

    def features(self, pairs: Pairs) -> Columns:
        return {name: 3 * pairs.of(own) * self.cosines[name][pairs.parent] for name, own in self.links.items()}
