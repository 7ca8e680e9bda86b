"""From one format to another, keeping as much as the other can hold."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from itertools import chain, count, islice
from typing import NamedTuple

import pyoxigraph as ox

from onto_induce.formats import leftovers, rdf, rdf_reader, saving, skos, syntaxes
from onto_induce.formats.building import in_bulk
from onto_induce.formats.graph import Graph
from onto_induce.formats.loading import RdfSource
from onto_induce.formats.namespaces import OI, PREFIXES, SKOSXL
from onto_induce.formats.nodes import Statement, statements
from onto_induce.formats.saving import RDF_FORMATS, Target
from onto_induce.model import Concept, Thesaurus


class Original(NamedTuple):
    """A thesaurus and, if it was read from RDF, all the statements of that file."""

    thesaurus: Thesaurus
    graph: Graph | None = None

    @property
    def holds_classes(self) -> bool:
        return self.graph is not None and rdf_reader.holds_classes(self.graph)


class Output(NamedTuple):
    data: bytes
    lost: dict[str, int]
    concepts: int | None = None
    triples: int | None = None  # where they were copied one by one


def original(source: Thesaurus | RdfSource) -> Original:
    if isinstance(source, Thesaurus):
        return Original(source)
    with in_bulk():
        graph = Graph(statements(source.triples))
    return Original(source.thesaurus(graph), graph)


def convert(source: Thesaurus | RdfSource, where: Target, only_syntax: bool) -> Output:
    """RDF that stays SKOS or stays OWL keeps every triple. All else goes through the model."""
    if isinstance(source, Thesaurus) or where.format not in RDF_FORMATS:
        return remodelled(original(source), where)
    if only_syntax:
        return _copied(source, source.triples, where.syntax)
    triples = list(source.triples)
    thesaurus, graph = read = original(replace(source, triples=iter(triples)))
    if graph is None or where.format not in (("owl",) if read.holds_classes else ("skos", "skos-xl")):
        return remodelled(read, where)
    missing = [] if read.holds_classes else skos.missing_nodes(thesaurus, graph, where.format == "skos-xl")
    return _copied(source, chain(triples, syntaxes.as_triples(missing)), where.syntax)


def _copied(source: RdfSource, triples: Iterable[ox.Triple], syntax: str) -> Output:
    numbers = count()
    stream = (triple for triple, _ in zip(triples, numbers, strict=False))
    first = list(islice(stream, 1))  # the file's prefixes are known from here on
    prefixes = source.prefixes or PREFIXES | {"skosxl": SKOSXL}
    return Output(rdf.serialize(chain(first, stream), syntax, prefixes), {}, triples=next(numbers))


def remodelled(source: Original, where: Target, part: Thesaurus | None = None) -> Output:
    """The whole thesaurus, or a `part` of it, with the notes that its RDF file had besides."""
    thesaurus = part or source.thesaurus
    lost = saving.losses(thesaurus, where.format)
    if empty := sum(not label.text for concept in thesaurus.concepts.values() for label in concept.labels):
        thesaurus = replace(thesaurus, concepts={iri: _labelled(c) for iri, c in thesaurus.concepts.items()})
        lost["empty terms"] = empty
    notes: list[Statement] = []
    if source.graph:
        with in_bulk():
            notes, others = leftovers.find(source.graph, source.thesaurus, thesaurus.concepts.keys())
        if where.format not in RDF_FORMATS:
            others += Counter(predicate for subject, predicate, _ in notes if not subject.startswith("_:"))
        lost |= leftovers.described(others)
    data = saving.render(thesaurus, where, notes, keep_iris=not _has_own_classes(source))
    return Output(data, lost, concepts=len(thesaurus.concepts))


def _labelled(concept: Concept) -> Concept:
    return replace(concept, labels=tuple(label for label in concept.labels if label.text))


def _has_own_classes(source: Original) -> bool:
    """Our thesauri give their classes the IRIs of their `ontology.owl`. Other people's concepts keep theirs."""
    if source.graph and source.holds_classes:
        return any(predicate == OI + "concept" for pairs in source.graph.nodes.values() for predicate, _ in pairs)
    return bool(source.thesaurus.generator)
