"""A term's co-occurrence graph as plain values, with a sense for each node."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from onto_induce.analysis.cooccurrence import TermGraph

if TYPE_CHECKING:
    import networkx

_OWN = 0.6  # the share of a node's contexts that one sense must have


@dataclass(frozen=True, slots=True)
class Node:
    word: str
    frequency: int  # contexts of the term that hold it
    information: float  # bits
    sense: str  # empty if it belongs to no one sense
    neighbours: tuple[str, ...]  # the three that share most contexts with it


@dataclass(frozen=True, slots=True)
class Arc:
    one: str
    other: str
    frequency: int  # contexts that hold both


@dataclass(frozen=True, slots=True)
class Graph:
    """Every node has a primary arc to the term. `arcs` are the secondary ones."""

    term: str
    contexts: int
    senses: tuple[str, ...]
    nodes: tuple[Node, ...]
    arcs: tuple[Arc, ...]

    def to_networkx(self) -> "networkx.Graph":
        """`weight` is the share of the contexts that an arc has, and `log_weight` is Nazar's formula 8."""
        import networkx

        graph = networkx.Graph(name=self.term)
        graph.add_node(self.term, label=self.term, frequency=self.contexts, sense="")
        for node in self.nodes:
            graph.add_node(
                node.word, label=node.word, frequency=node.frequency, information=node.information, sense=node.sense
            )
        for arc in [*(Arc(self.term, node.word, node.frequency) for node in self.nodes), *self.arcs]:
            share = arc.frequency / self.contexts
            graph.add_edge(arc.one, arc.other, frequency=arc.frequency, weight=share, log_weight=math.log(share))
        return graph


def coloured(
    term: str, graph: TermGraph, labels: NDArray[np.int64], names: Sequence[str] = (), least: int = 2
) -> Graph:
    """`labels` numbers each context's sense, or is -1. A sense with no name takes that of its commonest node."""
    by_sense = graph.contexts.T @ np.eye(labels.max(initial=0) + 2)[labels]
    best = by_sense[:, :-1].argmax(axis=1)
    sense = np.where(by_sense[:, :-1].max(axis=1) >= _OWN * graph.frequency, best, -1).tolist()
    named = {sense[n]: graph.nodes[n] for n in np.argsort(graph.frequency, kind="stable") if sense[n] >= 0}
    named = {number: names[number] if names else name for number, name in named.items()}
    together = (graph.contexts.T @ graph.contexts).toarray().astype(int) * (1 - np.eye(len(sense), dtype=int))
    nodes = []
    for n, word in enumerate(graph.nodes):
        nearest = tuple(graph.nodes[m] for m in np.argsort(-together[n], kind="stable")[:3] if together[n, m] >= least)
        nodes.append(Node(word, int(graph.frequency[n]), float(graph.information[n]), named.get(sense[n], ""), nearest))
    arcs = (
        Arc(graph.nodes[a], graph.nodes[b], int(together[a, b])) for a, b in np.argwhere(np.triu(together) >= least)
    )
    senses = sorted(named, key=lambda number: (-np.count_nonzero(labels == number), number))
    return Graph(term, len(labels), tuple(named[number] for number in senses), tuple(nodes), tuple(arcs))
