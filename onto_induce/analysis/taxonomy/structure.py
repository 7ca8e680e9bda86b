"""Evidence from a first guess at the whole hierarchy: the parents of like terms, and paths through other terms."""

from collections.abc import Mapping

import numpy as np
from scipy.sparse import csr_array

from onto_induce.analysis.arrays import Columns, Floats, unit
from onto_induce.analysis.matrices import with_values
from onto_induce.analysis.taxonomy.decoding import Scores
from onto_induce.analysis.taxonomy.pairs import Pairs, off_diagonal, shares, strongest
from onto_induce.analysis.taxonomy.source import Reasons, Source, of_both
from onto_induce.analysis.taxonomy.vectors import nearest_among, products
from onto_induce.model import Evidence

_KEPT = 14  # candidates of each term


class Structure(Source):
    """`rooted` says that one term may lie above all others, as in a curator's list but not among extracted terms."""

    def __init__(
        self, guess: Scores, likeness: Mapping[str, csr_array], vectors: Mapping[str, Floats], rooted: bool
    ) -> None:
        pairs, self.vectors, self.rooted = guess.pairs, vectors, rooted
        self.direct, self.ancestor = pairs.matrix(guess.direct), pairs.matrix(guess.ancestor)
        self.near = strongest(pairs.matrix(guess.direct, 0.02), 6)
        self.above = strongest(pairs.matrix(guess.ancestor, 0.05), 10)
        self.two_steps = off_diagonal(self.near @ self.above)
        self.closed = strongest(self.above.maximum(with_values(self.two_steps, np.minimum(self.two_steps.data, 1))), 12)
        self.votes = {}
        for name, alike in likeness.items():
            weights = shares(alike, 0.2)
            self.votes[f"{name}_direct"] = off_diagonal(weights @ self.near)
            self.votes[f"{name}_ancestor"] = off_diagonal(weights @ self.closed)
        self.vote = sum(found for name, found in self.votes.items() if name.endswith("direct"))
        self.sure = self.near.power(2)
        self.centres = {name: self.sure.T @ found for name, found in vectors.items()}
        self.children = self.near.sum(axis=0)

    def proposals(self) -> list[csr_array]:
        counts = (self.direct, _KEPT), (self.above, 6), (self.two_steps, 4), (self.vote, 8)
        return [strongest(scores, count) for scores, count in counts]

    def long_shots(self) -> list[csr_array]:
        large = np.flatnonzero(self.children > 1.5)
        centres = np.hstack(
            [unit(found[large]) for found in self.centres.values()] or [np.zeros((len(large), 1), np.float32)]
        )
        own = np.hstack(list(self.vectors.values()) or [np.zeros((len(self.children), 1), np.float32)])
        return [nearest_among(own, large, centres, 8)]

    def _prototype(self, name: str, pairs: Pairs) -> Floats:
        """The cosine of a term with the parent's other children."""
        vectors, centres, own = self.vectors[name], self.centres[name], pairs.of(self.sure)
        product = products(vectors, pairs.child, centres, pairs.parent)
        length = np.vecdot(centres, centres)[pairs.parent] - 2 * own * product + own**2
        return (product - own) / (np.sqrt(np.maximum(length, 0)) + 0.1)

    def features(self, pairs: Pairs) -> Columns:
        direct, ancestor = pairs.of(self.direct), pairs.of(self.ancestor)
        found = {name: np.sqrt(pairs.of(votes)) for name, votes in self.votes.items()}
        found |= {f"{name}_prototype": self._prototype(name, pairs) for name in self.vectors}
        found["vote"] = np.sqrt(pairs.of(self.vote))
        found["direct"] = np.log(direct + 1e-3)
        found |= {
            f"{name}_lag": pairs.highest(values) - values
            for name, values in found.items()
            if name in ("vote", "direct") or name.endswith("prototype")
        }
        below, share = strongest(self.near.T.tocsr(), 30), (self.closed.sum(axis=0) + 0.1) / pairs.size
        widest = (pairs.parent == share.argmax()) & self.rooted
        return found | {
            "ancestor": np.log(ancestor + 1e-3) - np.log(1.001 - ancestor),
            "rank": np.log1p(pairs.rank(direct)),
            "reversed": np.sqrt(pairs.reverse(self.ancestor)),
            "two_steps": np.sqrt(pairs.of(self.two_steps)),
            "two_steps_reversed": np.sqrt(pairs.reverse(self.two_steps)),
            "same_parents": np.sqrt(self._shared(self.near, self.near, pairs)),
            "same_ancestors": np.sqrt(self._shared(self.closed, self.closed, pairs)),
            "under_ancestors": np.sqrt(self._shared(self.closed, self.near, pairs)),
            "same_children": np.sqrt(pairs.of(below @ self.near)),
            "above_children": pairs.of(shares(below, 0.5) @ self.above),
            "other_children": np.log(np.maximum(self.children[pairs.parent] - pairs.of(self.near), 0) + 0.1),
            "other_sure": np.log(np.maximum(self.sure.sum(axis=0)[pairs.parent] - pairs.of(self.sure), 0) + 0.02),
            "child_children": np.log(self.children[pairs.child] + 0.1),
            "widest": widest,
            "widest_share": widest * share.max(),
            **of_both("descendants", np.log(share), pairs),
            **of_both("placed", self.near.max(axis=1).toarray(), pairs),
            **of_both("ancestors", np.log1p(self.closed.sum(axis=1)), pairs),
        }

    def reasons(self, pairs: Pairs) -> Reasons:
        signs = {"like the parent's other children": self.vote, "through another term": 3 * self.two_steps}
        for method, found in signs.items():
            yield from ((n, Evidence(method)) for n in np.flatnonzero(pairs.of(found) > 0.5).tolist())

    @staticmethod
    def _shared(one: csr_array, other: csr_array, pairs: Pairs) -> Floats:
        return one[pairs.child].multiply(other[pairs.parent]).sum(axis=1)
