"""Triples in and out of Turtle, RDF/XML, N-Triples and JSON-LD. Nothing here uses the network."""

from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING

import pyoxigraph as ox

from onto_induce import files
from onto_induce.errors import InputError
from onto_induce.files import PathLike
from onto_induce.formats.namespaces import OWL, PREFIXES

if TYPE_CHECKING:
    import rdflib

SYNTAXES = {
    "turtle": ox.RdfFormat.TURTLE,
    "rdfxml": ox.RdfFormat.RDF_XML,
    "ntriples": ox.RdfFormat.N_TRIPLES,
    "jsonld": ox.RdfFormat.JSON_LD,
}
SUFFIXES = {
    ".ttl": "turtle",
    ".rdf": "rdfxml",
    ".owl": "rdfxml",
    ".xml": "rdfxml",
    ".nt": "ntriples",
    ".jsonld": "jsonld",
    ".json": "jsonld",
}


def read_triples(source: "PathLike | rdflib.Graph", *, context: PathLike | None = None) -> Iterator[ox.Triple]:
    """The triples of a file or an rdflib graph. `context` is a local copy of a JSON-LD file's remote context."""
    if not isinstance(source, str | Path):
        data, syntax = source.serialize(format="nt", encoding="utf-8"), "ntriples"
    else:
        data, syntax = files.read_bytes(source), SUFFIXES.get(files.suffix(source), "turtle")
    try:
        for quad in ox.parse(data, SYNTAXES[syntax]):
            yield quad.triple
    except SyntaxError as error:
        raise InputError(f"{source}, line {error.lineno}: {error.msg}. Repair it there.") from error


def serialize(triples: Iterable[ox.Triple], syntax: str = "turtle", prefixes: Mapping[str, str] = PREFIXES) -> bytes:
    return ox.serialize(triples, format=SYNTAXES[syntax], prefixes={**prefixes, "owl": OWL}) or b""
