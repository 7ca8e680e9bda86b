"""From scored pairs to a hierarchy with no cycle and no link that other links imply."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from onto_induce.analysis.arrays import Floats, Ints
from onto_induce.analysis.taxonomy.pairs import Pairs
from onto_induce.hierarchy import reachable, unimplied

# How likely a parent must be to be direct. A link raises the expected F1 from about half the F1 that is reached.
_FIRST_PARENT = 0.18
_CATCH_ALL_PARENT = 0.4
_REMOTE_PARENT, _SURE_ANCESTOR = 0.05, 0.6  # together, as a last resort
_FURTHER_PARENT = 0.65  # the same, plus half its probability of being an ancestor
_CATCH_ALL = 0.15  # of all terms: a link to a term above so many says little
_BRANCH = 2.0  # expected children of a term that is worth placing under any ancestor


@dataclass(frozen=True, eq=False)
class Scores:
    """For each pair, the probability that the parent is an ancestor of the child, and that it is a direct one."""

    pairs: Pairs
    ancestor: Floats
    direct: Floats

    def select(self, which: NDArray) -> Self:
        return type(self)(self.pairs.select(which), self.ancestor[which], self.direct[which])


def decode(scores: Scores, threshold: float, last_resort: float | None = None) -> Ints:
    """The indexes of the pairs to keep. Each is an ancestor with a probability of `threshold` or more.

    With `last_resort`, a term that is left without a parent takes a sure ancestor that may not be direct or, if it
    has a child to carry along, one of only that probability.
    """
    pairs, direct = scores.pairs, scores.direct
    below = np.bincount(pairs.parent, scores.ancestor, pairs.size)
    least = np.where(below > max(_CATCH_ALL * pairs.size, 50), _CATCH_ALL_PARENT, _FIRST_PARENT)[pairs.parent]
    children = np.bincount(pairs.parent, direct * (scores.ancestor >= threshold), pairs.size)[pairs.child]
    upward = scores.ancestor > pairs.reverse(pairs.matrix(scores.ancestor))
    wanted = sure = (scores.ancestor >= threshold) & ((direct >= least) | (children >= _BRANCH))
    if last_resort is not None:
        remote = (scores.ancestor >= _SURE_ANCESTOR) & (direct >= _REMOTE_PARENT) & (least == _FIRST_PARENT)
        wanted = sure | remote | (scores.ancestor >= last_resort) & (children >= 1)
    kept = np.flatnonzero(wanted & upward)
    further = sure & (direct >= least) & (direct + scores.ancestor / 2 >= _FURTHER_PARENT)
    return arrange(pairs, kept[np.argsort(-(direct * scores.ancestor + sure)[kept], kind="stable")], further)


def arrange(pairs: Pairs, order: Ints, further: NDArray[np.bool_]) -> Ints:
    """Take pairs in this order, but none that closes a cycle, and a child's later ones only if marked `further`."""
    columns = order, pairs.child[order], pairs.parent[order], further[order]
    above: dict[int, dict[int, int]] = defaultdict(dict)
    for n, child, parent, welcome in zip(*(column.tolist() for column in columns), strict=True):
        if (welcome or not above[child]) and child not in reachable(above, parent):
            above[child][parent] = n
    return np.array(
        sorted(above[child][parent] for child in list(above) for parent in unimplied(above, child)), np.int64
    )
