"""Walks over a hierarchy, given as each node's parents. None recurses, and all tolerate cycles."""

from collections.abc import Hashable, Iterable, Mapping
from typing import TypeVar

from onto_induce.model import Thesaurus

Node = TypeVar("Node", bound=Hashable)


def parents(thesaurus: Thesaurus) -> dict[str, list[str]]:
    """The IRIs above each concept."""
    return {iri: [link.target for link in concept.broader] for iri, concept in thesaurus.concepts.items()}


def inverse(above: Mapping[Node, Iterable[Node]]) -> dict[Node, list[Node]]:
    """The children of each node that has some."""
    below: dict[Node, list[Node]] = {}
    for child, targets in above.items():
        for parent in targets:
            below.setdefault(parent, []).append(child)
    return below


def reachable(edges: Mapping[Node, Iterable[Node]], start: Node) -> set[Node]:
    """Ancestors or descendants, as the edges point. `start` is among them only if it lies on a cycle."""
    seen: set[Node] = set()
    todo = list(edges.get(start, ()))
    while todo:
        if (node := todo.pop()) not in seen:
            seen.add(node)
            todo += edges.get(node, ())
    return seen


def roots(thesaurus: Thesaurus) -> list[str]:
    """The live concepts with no parent inside the scheme."""
    concepts = thesaurus.concepts
    return [
        iri
        for iri, concept in concepts.items()
        if not concept.deprecated and not any(link.target in concepts for link in concept.broader)
    ]
