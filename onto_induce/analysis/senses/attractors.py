"""Nazar's senses (2010, section 7.3): regions of a term's graph whose nodes share their contexts."""

import numpy as np
from numpy.typing import NDArray

from onto_induce.analysis.cooccurrence import TermGraph

_OVERLAP = 0.4  # of the smaller set of contexts
_EVERYWHERE = 0.7  # a node in this share of the contexts belongs to no one sense


def attractors(graph: TermGraph) -> NDArray[np.float64]:
    """Each context's score for each attractor: the information of the attractor's nodes that it holds."""
    present = graph.contexts.toarray() > 0
    members = np.eye(len(graph.nodes), dtype=bool)[present.mean(axis=0) < _EVERYWHERE]
    reach = (members.astype(np.float32) @ present.T > 0).astype(np.float32)
    while len(members) > 1:
        shared = reach @ reach.T
        sizes = np.diag(shared)
        overlap = np.triu(shared / np.minimum.outer(sizes, sizes) >= _OVERLAP, 1)
        if not overlap.any():
            break
        dice = overlap * shared / np.add.outer(sizes, sizes)
        one, other = np.unravel_index(dice.argmax(), dice.shape)
        members[one] |= members[other]
        reach[one] = np.maximum(reach[one], reach[other])
        members, reach = np.delete(members, other, axis=0), np.delete(reach, other, axis=0)
    return (present * graph.information) @ members.T
