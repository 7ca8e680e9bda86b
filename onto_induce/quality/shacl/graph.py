"""Triples indexed by predicate, on which a property path is a relation worked out once for all nodes."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from functools import reduce
from typing import Any

from pyoxigraph import NamedNode

from onto_induce.formats import namespaces
from onto_induce.hierarchy import reachable

Term = Any
Relation = dict[Term, set[Term]]
Path = NamedNode | tuple[Any, ...]
"""A predicate, or an operator ("inverse", "alternative", "sequence", "oneOrMore") followed by paths."""


class Names:
    """The terms of a namespace, as attributes or by key."""

    def __init__(self, base: str) -> None:
        self.base = base

    def __getitem__(self, name: str) -> NamedNode:
        return NamedNode(self.base + name)

    def __getattr__(self, name: str) -> NamedNode:
        setattr(self, name, term := self[name])
        return term


CHECK = Names("https://w3id.org/onto-induce/shapes#")
DCTERMS = Names(namespaces.DCTERMS)
OI = Names(namespaces.OI)
OWL = Names(namespaces.OWL)
RDF = Names(namespaces.RDF)
RDFS = Names(namespaces.RDFS)
SH = Names("http://www.w3.org/ns/shacl#")
SKOS = Names(namespaces.SKOS)
XSD = Names(namespaces.XSD)


class Graph:
    """Holds the triples whose predicate is in `keep`, or all of them."""

    def __init__(self, triples: Iterable[Any], keep: Collection[NamedNode] | None = None) -> None:
        self._pairs: dict[NamedNode, list[Term]] = defaultdict(list)  # subject, object, subject, object...
        self._relations: dict[Path, Relation] = {}
        self._instances: dict[Term, set[Term]] = {}
        pairs = self._pairs
        pairs.update((predicate, []) for predicate in keep or ())
        find = pairs.__getitem__ if keep is None else pairs.get
        for triple in triples:
            if (column := find(triple[1])) is not None:
                column += triple[0], triple[2]

    def predicates(self) -> list[NamedNode]:
        return [predicate for predicate, column in self._pairs.items() if column]

    def subjects(self, predicate: NamedNode) -> list[Term]:
        return self._pairs[predicate][::2]

    def objects(self, predicate: NamedNode) -> list[Term]:
        return self._pairs[predicate][1::2]

    def values(self, node: Term, path: Path) -> set[Term]:
        return self.relation(path).get(node) or set()

    def value(self, node: Term, path: Path) -> Term:
        return min(self.values(node, path), key=str, default=None)

    def items(self, head: Term) -> Iterator[Term]:
        """The members of an RDF list."""
        while head is not None and head != RDF.nil:
            yield self.value(head, RDF.first)
            head = self.value(head, RDF.rest)

    def instances(self, kind: Term) -> set[Term]:
        """The nodes typed with a class or one of its subclasses."""
        if kind not in self._instances:
            kinds = {kind} | reachable(self.relation(("inverse", RDFS.subClassOf)), kind)
            self._instances[kind] = set().union(*(self.values(each, ("inverse", RDF.type)) for each in kinds))
        return self._instances[kind]

    def relation(self, path: Path) -> Relation:
        """Each node's values along a path. Nodes with none are left out."""
        if path not in self._relations:
            self._relations[path] = self._follow(path)
        return self._relations[path]

    def add(self, predicate: NamedNode, pairs: Iterable[tuple[Term, Term]]) -> None:
        known = self.relation(predicate)
        if new := [term for pair in pairs if pair[1] not in known.get(pair[0], ()) for term in pair]:
            self._pairs[predicate] += new
            self._relations.clear()
            self._instances.clear()

    def _follow(self, path: Path) -> Relation:
        match path:
            case NamedNode():
                return _group(zip(self.subjects(path), self.objects(path), strict=True))
            case ("inverse", NamedNode() as predicate):
                return _group(zip(self.objects(predicate), self.subjects(predicate), strict=True))
            case ("alternative", *paths):
                return reduce(_unite, map(self.relation, paths))
            case ("sequence", *paths):
                return reduce(_compose, map(self.relation, paths))
        raise NotImplementedError(f"The path {path} cannot be listed set-wise.")


def _group(pairs: Iterable[tuple[Term, Term]]) -> Relation:
    groups = defaultdict(set)
    for key, value in pairs:
        groups[key].add(value)
    groups.default_factory = None
    return groups


def _unite(one: Relation, other: Relation) -> Relation:
    if not one or not other:
        return one or other
    return one | other | {node: one[node] | other[node] for node in one.keys() & other.keys()}


def _compose(first: Relation, then: Relation) -> Relation:
    ends = ((node, set().union(*(then.get(step, ()) for step in steps))) for node, steps in first.items())
    return {node: values for node, values in ends if values}
