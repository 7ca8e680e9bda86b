"""Checks RDF against `shapes/`, against a user's own shapes, and with a reasoner."""

import os
from collections.abc import Iterable
from functools import cache
from typing import TYPE_CHECKING, Union

import pyoxigraph as ox

from onto_induce import files, formats
from onto_induce.errors import InputError
from onto_induce.files import PathLike
from onto_induce.formats import rdf
from onto_induce.formats.building import in_bulk
from onto_induce.formats.nodes import Node, terms
from onto_induce.model import Thesaurus
from onto_induce.quality.findings import NAMING, Report, summarize
from onto_induce.quality.shacl import setwise
from onto_induce.quality.shacl.graph import CHECK, OWL, RDFS, SKOS, Graph

if TYPE_CHECKING:
    import rdflib

Data = Union[PathLike, Thesaurus, "rdflib.Graph", Iterable[ox.Triple]]


@cache
def shipped_shapes() -> Graph:
    return Graph(triple for path in files.resource("shapes").glob("*.ttl") for triple in rdf.read_triples(path))


def validate(
    data: Data,
    *,
    shapes: "Iterable[PathLike | rdflib.Graph]" = (),
    reason: bool = False,
    context: PathLike | None = None,
) -> Report:
    """Findings of the shipped shapes, of `shapes` and, with `reason`, of HermiT."""
    own = [(shape, list(rdf.read_triples(shape))) for shape in shapes]
    triples = _triples(data, context)
    stated = list(triples) if own or reason else None
    with in_bulk():
        graph = Graph(triples if stated is None else stated, _predicates())
        results = setwise.run(shipped_shapes(), graph)
    if own and stated is not None:
        from onto_induce.quality.shacl import general

        names = ", ".join(_name(shape) for shape, _ in own)
        results += general.run([triple for _, read in own for triple in read], stated, names)
    if reason and stated is not None:
        from onto_induce.quality import reasoning

        results += reasoning.reason(stated)
    size = _size(graph)
    if not (size or results or own or graph.instances(SKOS.ConceptScheme)):
        raise InputError(f"{_name(data)}: holds no SKOS concept and no class, so there is nothing to validate.")
    return summarize(results, shipped_shapes(), graph, size)


@in_bulk()
def validate_nodes(nodes: Iterable[Node]) -> Report:
    """What `validate` says of the file that these nodes were written to, without parsing it."""
    graph = Graph(terms(nodes, _predicates()))
    return summarize(setwise.run(shipped_shapes(), graph), shipped_shapes(), graph, _size(graph))


def _predicates() -> set[ox.NamedNode]:
    """The only ones that can change a report of the shipped shapes."""
    return setwise.mentioned(shipped_shapes()) | NAMING


def _triples(data: Data, context: PathLike | None) -> Iterable[ox.Triple]:
    if isinstance(data, Thesaurus | str | os.PathLike) or rdf.is_graph(data):
        return formats.load_triples(data, context=context)
    return data  # type: ignore[return-value]


def _name(source: object) -> str:
    return os.fspath(source) if isinstance(source, str | os.PathLike) else "the graph"


def _size(graph: Graph) -> int:
    concepts = graph.instances(SKOS.Concept) | graph.instances(CHECK.UntypedConcept)
    classes = graph.instances(OWL.Class) | graph.instances(RDFS.Class)
    return len(concepts) or sum(isinstance(node, ox.NamedNode) for node in classes)
