"""Runs a user's own shapes through pySHACL, on the triples as the file states them."""

import logging
import warnings
from collections.abc import Iterable, Iterator
from typing import Any

import pyoxigraph as ox
import pyshacl
import rdflib
from pyshacl.errors import ReportableRuntimeError
from rdflib.plugins.sparql.parser import parseQuery
from rdflib.plugins.sparql.parserutils import CompValue

from onto_induce.errors import InputError
from onto_induce.quality.shacl.graph import SH, XSD, Graph, Term
from onto_induce.quality.shacl.results import Result, path_of
from onto_induce.quality.shacl.setwise import mentioned

_QUERIES = (SH.select, SH.ask, SH.construct)
# A Store keeps these, but turns xsd:int and the other derived types into their base type.
_STORED_TYPES = {XSD[name] for name in ("string", "boolean", "integer", "decimal", "double", "date", "dateTime")}
_QUIET = logging.Logger("pyshacl", logging.CRITICAL)


def run(shapes: list[ox.Triple], data: list[ox.Triple], name: str) -> list[Result]:
    """`name` is the shapes file's, for messages."""
    index = Graph(shapes)
    if not any(predicate.value.startswith(SH.base) for predicate in index.predicates()):
        raise InputError(f"{name}: holds no SHACL shapes. Give the shapes file to --shapes, and the data as FILE.")
    for query in (query for predicate in _QUERIES for query in index.objects(predicate)):
        _check_query(query.value, name)
    try:
        with warnings.catch_warnings(action="ignore"):
            _, report, _ = pyshacl.validate(
                _data_graph(index, data), shacl_graph=_rdflib_graph(shapes), advanced=True, inplace=True, logger=_QUIET
            )
        if isinstance(report, ReportableRuntimeError):
            raise report
    except Exception as error:  # pySHACL lets the errors of its parsers through, whatever their class
        cause = str(getattr(error, "message", error)).strip().partition("\n")[0]
        raise InputError(f"{name}: the shapes cannot be run ({cause}). Check them against SHACL.") from error
    return list(_results(Graph(tuple(map(_from_rdflib, triple)) for triple in report)))


def _check_query(query: str, name: str) -> None:
    try:
        todo = [parseQuery(query)]
    except Exception as error:
        raise InputError(f"{name}: a shape's query is not SPARQL ({error}). Repair it.") from error
    while todo:
        part = todo.pop()
        if isinstance(part, CompValue) and part.name in ("ServiceGraphPattern", "DatasetClause"):
            raise InputError(f"{name}: a shape's query has SERVICE or FROM, but validation reads only the file given.")
        if isinstance(part, Iterable) and not isinstance(part, str):
            todo.extend(part.values() if isinstance(part, dict) else part)


def _data_graph(shapes: Graph, data: list[ox.Triple]) -> Any:
    """Oxigraph runs SPARQL some twenty times as fast as rdflib, and Core shapes need only the triples they name."""
    terms = mentioned(shapes)
    if any(shapes.objects(predicate) for predicate in _QUERIES):
        if {term for term in terms if term.value.startswith(XSD.base)} <= _STORED_TYPES:
            store = ox.Store()
            store.bulk_extend(ox.Quad(*triple) for triple in data)
            return store
    elif not shapes.objects(SH.closed):
        return _rdflib_graph(triple for triple in data if triple.predicate in terms)
    return _rdflib_graph(data)


def _rdflib_graph(triples: Iterable[ox.Triple]) -> rdflib.Graph:
    graph = rdflib.Graph()
    graph.addN((_to_rdflib(s), _to_rdflib(p), _to_rdflib(o), graph) for s, p, o in triples)
    return graph


def _to_rdflib(term: Term) -> Term:
    if isinstance(term, ox.Literal):
        datatype = None if term.language or term.datatype == XSD.string else term.datatype.value
        return rdflib.Literal(term.value, term.language, datatype, normalize=False)
    return rdflib.URIRef(term.value) if isinstance(term, ox.NamedNode) else rdflib.BNode(getattr(term, "value", None))


def _from_rdflib(term: Term) -> Term:
    if isinstance(term, rdflib.Literal):
        datatype = ox.NamedNode(str(term.datatype)) if term.datatype else None
        return ox.Literal(str(term), language=term.language, datatype=datatype)
    return ox.NamedNode(str(term)) if isinstance(term, rdflib.URIRef) else ox.BlankNode(str(term))


def _results(report: Graph) -> Iterator[Result]:
    fields = ("sourceShape", "sourceConstraintComponent", "focusNode", "value", "resultPath", "resultSeverity")
    for node in report.objects(SH.result):
        shape, component, focus, value, path, severity = (report.value(node, SH[field]) for field in fields)
        message = min(report.values(node, SH.resultMessage), key=_english_first, default=None)
        yield Result(shape, component, focus, value, path and path_of(report, path), severity, message)


def _english_first(message: Term) -> tuple[bool, str]:
    return not (message.language or "en").startswith("en"), message.value
