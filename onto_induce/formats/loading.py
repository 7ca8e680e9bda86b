"""Finds out what a source holds, and reads it."""

from onto_induce.formats import graph, rdf
from onto_induce.formats.nodes import statements
from onto_induce.model import Thesaurus


def load(source) -> Thesaurus:  # type: ignore[no-untyped-def]
    return graph.read(statements(rdf.read_triples(source)), "https://example.org/thesaurus")
