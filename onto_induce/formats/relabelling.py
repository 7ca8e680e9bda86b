"""New labels for the concepts of someone's file. All that the file says is kept."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

import pyoxigraph as ox

from onto_induce.formats import annotations, skos, syntaxes
from onto_induce.formats.declarations import declared
from onto_induce.formats.graph import Graph
from onto_induce.formats.namespaces import SKOS, SKOSXL, TYPE
from onto_induce.formats.nodes import Node, Text
from onto_induce.model import Concept, Label, Thesaurus


def with_labels(thesaurus: Thesaurus, labels: Mapping[str, Label]) -> Thesaurus:
    concepts = {
        iri: replace(concept, labels=(*concept.labels, labels[iri])) if iri in labels else concept
        for iri, concept in thesaurus.concepts.items()
    }
    languages = dict.fromkeys([*thesaurus.languages, *(label.lang for label in labels.values())])
    return replace(thesaurus, concepts=concepts, languages=tuple(languages))


def _declarations(nodes: Sequence[Node], graph: Graph) -> list[Node]:
    """What OWL tools need to read the confidence and evidence, unless the file has it."""
    needed = declared([nodes[0], *nodes], (), {})[1 : -len(nodes)]
    return [node for node in needed if not graph.values(node[0], TYPE) and not node[0].startswith(SKOS)]


def label_triples(graph: Graph, labels: Mapping[str, Label]) -> Iterator[ox.Triple]:
    """The triples to add: each preferred label with its support, and as a resource too if the file is SKOS-XL."""
    nodes = [
        node
        for iri, label in labels.items()
        for node in annotations.described(
            iri, (), [(SKOS + "prefLabel", Text(label.text, label.lang), label.support)], None
        )
    ]
    nodes += _declarations(nodes, graph) if nodes else []
    with_xl = {iri: Concept(iri, (label,)) for iri, label in labels.items() if graph.values(iri, SKOSXL + "prefLabel")}
    for subject, properties in skos.missing_nodes(Thesaurus("", with_xl), graph, xl=True):
        nodes.append((subject, [pair for pair in properties if pair[0] != SKOS + "prefLabel"]))
    written = syntaxes.write(nodes, "ntriples", {})
    return (quad.triple for quad in ox.parse(written, ox.RdfFormat.N_TRIPLES, rename_blank_nodes=True))
