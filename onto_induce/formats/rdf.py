"""Triples in and out of Turtle, RDF/XML, N-Triples and JSON-LD. Nothing here uses the network."""

import logging
import os
import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby
from operator import itemgetter
from typing import TYPE_CHECKING, Any, TypeGuard

import pyoxigraph as ox

from onto_induce import files
from onto_induce.errors import InputError
from onto_induce.files import PathLike
from onto_induce.formats import jsonld, owlxml, syntaxes, xmlfile
from onto_induce.formats.building import file_iri
from onto_induce.formats.namespaces import PREFIXES
from onto_induce.formats.nodes import NOT_IN_XML, statements
from onto_induce.formats.sniffing import sniff

if TYPE_CHECKING:
    import rdflib

logger = logging.getLogger(__name__)

SYNTAXES = {
    "turtle": ox.RdfFormat.TURTLE,
    "rdfxml": ox.RdfFormat.RDF_XML,
    "ntriples": ox.RdfFormat.N_TRIPLES,
    "jsonld": ox.RdfFormat.JSON_LD,
}
SUFFIXES = {".ttl": "turtle", ".nt": "ntriples", ".jsonld": "jsonld", ".json": "jsonld"}
SUFFIXES |= dict.fromkeys([".rdf", ".owl", ".xml", ".rdfs"], "rdfxml")
_PARSED = SYNTAXES | {"trig": ox.RdfFormat.TRIG, "nquads": ox.RdfFormat.N_QUADS}
_DEEP_TRIPLE_TERMS = re.compile(rb"\)>>(?:(?:\s|#.*+)*+\)>>){64}")
READABLE = frozenset({*_PARSED, "owlxml"})


def is_graph(value: object) -> "TypeGuard[rdflib.Graph]":
    """Told without importing rdflib, which is slow."""
    return hasattr(value, "namespace_manager")


def read_triples(source: "PathLike | rdflib.Graph", *, context: PathLike | None = None) -> Iterator[ox.Triple]:
    """The triples of a file or an rdflib graph. `context` is a local copy of a JSON-LD file's remote context."""
    if not isinstance(source, str | os.PathLike):
        return parse(_graph_lines(source), "ntriples", "graph")
    data = files.read_bytes(source)
    if (syntax := sniff(data, source)) not in READABLE:
        raise InputError(f"{source}: is not RDF. Convert it to Turtle first, with `onto-induce convert`.")
    return parse(data, syntax, source, context=context)


def parse(
    data: bytes, syntax: str, name: PathLike, *, context: PathLike | None = None, prefixes: dict[str, str] | None = None
) -> Iterator[ox.Triple]:
    """The triples of all graphs in `data`. By the first one, `prefixes` holds those that the file starts with."""
    if syntax == "owlxml":
        yield from owlxml.triples(data, name)
        return
    data = xmlfile.plain(data, name) if syntax == "rdfxml" else _utf8(data, name)
    data = jsonld.self_contained(data, name, context) if syntax == "jsonld" else data
    if _DEEP_TRIPLE_TERMS.search(data):  # they would overflow the parser's stack
        raise InputError(f"{name}: nests triple terms more than 64 deep. Save it with less nesting.")
    try:
        parser = ox.parse(data, _PARSED[syntax], base_iri=file_iri(name))
        if first := next(parser, None):
            if prefixes is not None:
                prefixes |= parser.prefixes
            yield first.triple
        for quad in parser:
            yield quad.triple
    except SyntaxError as error:
        where = f", line {error.lineno}" if error.lineno else ""
        reason = re.sub(r"^Parser error [^:]*: ", "", error.msg)[:300]
        raise InputError(f"{name}{where}: is not valid {_PARSED[syntax].name} ({reason}). Repair it there.") from error


def _utf8(data: bytes, name: PathLike) -> bytes:
    return data if data.isascii() and b"\0" not in data[:4] else files.decode(data, name).encode()


def _graph_lines(graph: "rdflib.Graph") -> bytes:
    """Sorted, since rdflib's order changes with the hash seed."""
    try:
        return b"\n".join(sorted(graph.serialize(format="nt", encoding="utf-8").split(b"\n")))
    except Exception as error:  # rdflib raises a bare Exception for a bad IRI
        raise InputError(f"The graph is not valid RDF ({error}). Give a file name or an rdflib.Graph.") from error


def serialize(triples: Iterable[ox.Triple], syntax: str = "turtle", prefixes: Mapping[str, str] = PREFIXES) -> bytes:
    """The triples in the order given. Blank nodes are numbered, so that the same triples give the same bytes."""
    if syntax == "rdfxml":  # pyoxigraph writes ill-formed XML for control characters and for some classes
        by_subject = groupby(statements(map(_fit_for_xml, triples)), itemgetter(0))
        return syntaxes.write(((s, [(p, value) for _, p, value in run]) for s, run in by_subject), syntax, prefixes)
    bound = {} if syntax == "jsonld" else dict(prefixes)  # the OWL API cannot open JSON-LD that has a context
    return ox.serialize(_numbered(triples), format=SYNTAXES[syntax], prefixes=bound) or b""


def _numbered(triples: Iterable[ox.Triple]) -> Iterator[ox.Triple]:
    blanks: dict[ox.BlankNode, ox.BlankNode] = {}
    renamed = (ox.BlankNode, ox.Triple)

    def rename(term: Any) -> Any:
        if type(term) is ox.BlankNode:
            return blanks.get(term) or blanks.setdefault(term, ox.BlankNode(f"b{len(blanks) + 1}"))
        return ox.Triple(*map(rename, term)) if type(term) is ox.Triple else term

    for triple in triples:
        subject, value = triple.subject, triple.object
        if type(subject) in renamed or type(value) in renamed:
            yield ox.Triple(rename(subject), triple.predicate, rename(value))
        else:
            yield triple


def _fit_for_xml(triple: ox.Triple) -> ox.Triple:
    value = triple.object
    if type(value) is ox.Triple or (type(value) is ox.Literal and value.direction):
        raise InputError("RDF 1.2 triple terms and text directions are not written as RDF/XML. Write Turtle instead.")
    if type(value) is ox.Literal and (found := NOT_IN_XML.search(value.value)):
        logger.warning("RDF/XML cannot hold the character %r on %s, so it became a space.", found[0], triple.subject)
    return triple
