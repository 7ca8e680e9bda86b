"""Véronis's HyperLex (2004): each sense is a hub of the term's graph, with the nodes that hang from it."""

import numpy as np
from numpy.typing import NDArray

from onto_induce.analysis.cooccurrence import TermGraph

_FARTHEST = 0.9  # a longer edge is no edge
_HUB_NEIGHBOURS = 4  # Véronis asks for 6, in samples of thousands of contexts
_HUB_DISTANCE = 0.8


def _distances(graph: TermGraph) -> NDArray[np.float64]:
    """1 - max(p(A|B), p(B|A)), or infinity where two nodes have no edge."""
    together = (graph.contexts.T @ graph.contexts).toarray().astype(float)
    distance = 1 - together / np.minimum.outer(graph.frequency, graph.frequency)
    return np.where((distance < _FARTHEST) & ~np.eye(len(distance), dtype=bool), distance + 1e-3, np.inf)


def _root_hubs(distance: NDArray[np.float64], frequency: NDArray[np.int64]) -> list[int]:
    """The commonest free node that has close neighbours is a hub, and it takes its neighbours with it."""
    order, free, found = np.argsort(-frequency, kind="stable"), np.ones(len(distance), bool), []
    for node in order.tolist():
        near = order[free[order] & np.isfinite(distance[node, order])]
        if (
            free[node]
            and len(near) >= _HUB_NEIGHBOURS
            and distance[node, near[:_HUB_NEIGHBOURS]].mean() < _HUB_DISTANCE
        ):
            found.append(node)
            free[[node, *near]] = False
    return found


def hubs(graph: TermGraph) -> NDArray[np.float64]:
    """Each context's score for each hub: 1 / (1 + distance) for each node under the hub in a minimum spanning tree."""
    from scipy.sparse.csgraph import dijkstra, minimum_spanning_tree

    distance = _distances(graph)
    if not (roots := _root_hubs(distance, graph.frequency)):
        return np.zeros((graph.contexts.shape[0], 0))
    edges = np.pad(np.where(np.isfinite(distance), distance, 0), (0, 1))
    edges[roots, -1] = 1e-6  # the last node is the term, tied to every hub
    tree = minimum_spanning_tree(edges).toarray()[:-1, :-1]
    return graph.contexts @ (1 / (1 + dijkstra(tree, directed=False, indices=roots))).T
