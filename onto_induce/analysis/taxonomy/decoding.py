"""From scored pairs to a hierarchy with no cycle and no link that other links imply."""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np

from onto_induce.analysis.taxonomy.pairs import Floats, Numbers, Pairs
from onto_induce.hierarchy import reachable

_FURTHER_PARENT = 0.3  # how likely a second parent must be to be direct


@dataclass(frozen=True, eq=False)
class Scores:
    """For each pair, the probability that the parent is an ancestor of the child, and that it is a direct one."""

    pairs: Pairs
    ancestor: Floats
    direct: Floats


def decode(scores: Scores, threshold: float) -> Numbers:
    """The indexes of the pairs to keep. Each is an ancestor with a probability of `threshold` or more."""
    sure = np.flatnonzero(scores.ancestor >= threshold)
    order = sure[np.argsort(-scores.direct[sure], kind="stable")]
    columns = (order, scores.pairs.child[order], scores.pairs.parent[order], scores.direct[order])
    above: dict[int, dict[int, int]] = defaultdict(dict)
    for n, child, parent, direct in zip(*(column.tolist() for column in columns), strict=True):
        if (not above[child] or direct >= _FURTHER_PARENT) and child not in reachable(above, parent):
            above[child][parent] = n
    return np.array(sorted(n for child in list(above) for n in _unimplied(above, child)), np.int64)


def _unimplied(above: dict[int, dict[int, int]], child: int) -> list[int]:
    parents = above[child]
    implied = set().union(*(reachable(above, parent) for parent in parents)) if len(parents) > 1 else set()
    return [n for parent, n in parents.items() if parent not in implied]
