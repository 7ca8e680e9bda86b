"""Walks over a hierarchy, given as each node's parents. None recurses, and none hangs on a cycle."""

from collections.abc import Collection, Hashable, Iterable, Mapping
from typing import TypeVar

from onto_induce.model import Concept, Thesaurus

Node = TypeVar("Node", bound=Hashable)


def live(thesaurus: Thesaurus) -> dict[str, Concept]:
    """The concepts that are not deprecated."""
    return {iri: concept for iri, concept in thesaurus.concepts.items() if not concept.deprecated}


def parents(thesaurus: Thesaurus) -> dict[str, list[str]]:
    """The IRIs above each concept."""
    return {iri: [link.target for link in concept.broader] for iri, concept in thesaurus.concepts.items()}


def children(thesaurus: Thesaurus) -> dict[str, list[str]]:
    """The IRIs below each concept that has some."""
    return inverse(parents(thesaurus))


def inverse(above: Mapping[Node, Iterable[Node]]) -> dict[Node, list[Node]]:
    """The children of each node that has some."""
    below: dict[Node, list[Node]] = {}
    for child, targets in above.items():
        for parent in targets:
            below.setdefault(parent, []).append(child)
    return below


def closure(edges: Mapping[Node, Iterable[Node]], starts: Iterable[Node]) -> set[Node]:
    """These nodes, and all that the edges lead to from them."""
    seen: set[Node] = set()
    todo = list(starts)
    while todo:
        if (node := todo.pop()) not in seen:
            seen.add(node)
            todo += edges.get(node, ())
    return seen


def reachable(edges: Mapping[Node, Iterable[Node]], start: Node) -> set[Node]:
    """Ancestors or descendants, as the edges point. `start` is among them only if it lies on a cycle."""
    return closure(edges, edges.get(start, ()))


def in_line(above: Mapping[Node, Iterable[Node]], one: Node, other: Node) -> bool:
    """Whether two nodes are the same or one is above the other. SKOS forbids a related link between such concepts."""
    return one == other or one in reachable(above, other) or other in reachable(above, one)


def unimplied(above: Mapping[Node, Collection[Node]], child: Node) -> list[Node]:
    """The parents that no longer path reaches: one node's share of the transitive reduction."""
    own = above.get(child, ())
    implied = closure(above, (higher for parent in own for higher in above.get(parent, ()))) if len(own) > 1 else set()
    return [parent for parent in own if parent not in implied]


def roots(thesaurus: Thesaurus) -> list[str]:
    """The live concepts with no parent inside the scheme."""
    concepts = thesaurus.concepts
    return [
        iri
        for iri, concept in concepts.items()
        if not concept.deprecated and not any(link.target in concepts for link in concept.broader)
    ]
