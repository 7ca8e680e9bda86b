"""From scored pairs to a hierarchy with no cycle and no link that other links imply."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from onto_induce.analysis.taxonomy.pairs import Floats, Numbers, Pairs
from onto_induce.hierarchy import reachable

# How likely a parent must be to be direct. A link raises the expected F1 from about half the F1 that is reached.
_FIRST_PARENT = 0.1
_FURTHER_PARENT = 0.22
_CATCH_ALL_PARENT = 0.3
_CATCH_ALL = 0.25  # of all terms: a link to a term above so many says little
_BRANCH = 2.0  # expected children of a term that is worth placing under any ancestor


@dataclass(frozen=True, eq=False)
class Scores:
    """For each pair, the probability that the parent is an ancestor of the child, and that it is a direct one."""

    pairs: Pairs
    ancestor: Floats
    direct: Floats

    def select(self, which: NDArray) -> Self:
        return type(self)(self.pairs.select(which), self.ancestor[which], self.direct[which])


def decode(scores: Scores, threshold: float) -> Numbers:
    """The indexes of the pairs to keep. Each is an ancestor with a probability of `threshold` or more."""
    pairs, direct = scores.pairs, scores.direct
    below = np.bincount(pairs.parent, scores.ancestor, pairs.size)
    least = np.where(below > max(_CATCH_ALL * pairs.size, 50), _CATCH_ALL_PARENT, _FIRST_PARENT)[pairs.parent]
    is_branch = np.bincount(pairs.parent, direct * (scores.ancestor >= threshold), pairs.size) >= _BRANCH
    sure = np.flatnonzero((scores.ancestor >= threshold) & ((direct >= least) | is_branch[pairs.child]))
    return arrange(pairs, sure[np.argsort(-direct[sure], kind="stable")], direct >= np.maximum(least, _FURTHER_PARENT))


def arrange(pairs: Pairs, order: Numbers, further: NDArray[np.bool_]) -> Numbers:
    """Take pairs in this order, but none that closes a cycle, and a child's later ones only if marked `further`."""
    columns = order, pairs.child[order], pairs.parent[order], further[order]
    above: dict[int, dict[int, int]] = defaultdict(dict)
    for n, child, parent, welcome in zip(*(column.tolist() for column in columns), strict=True):
        if (welcome or not above[child]) and child not in reachable(above, parent):
            above[child][parent] = n
    return np.array(sorted(n for child in list(above) for n in _unimplied(above, child)), np.int64)


def _unimplied(above: dict[int, dict[int, int]], child: int) -> list[int]:
    parents = above[child]
    implied = set().union(*(reachable(above, parent) for parent in parents)) if len(parents) > 1 else set()
    return [n for parent, n in parents.items() if parent not in implied]
