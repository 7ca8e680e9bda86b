"""Nodes as Turtle, RDF/XML, N-Triples or JSON-LD, with evidence nested under its statement where the syntax allows."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache
from itertools import count

import pyoxigraph as ox

from onto_induce.errors import InputError
from onto_induce.formats.namespaces import OWL, RDF, TYPE, XSD
from onto_induce.formats.nodes import Node, Properties, Text, checked_iri, checked_lang, clean, quoted

_LOCAL_NAME = re.compile(r"[A-Za-z0-9_][A-Za-z0-9_-]*")
_BARE = {
    XSD + "integer": re.compile(r"-?[0-9]+").fullmatch,
    XSD + "decimal": re.compile(r"-?[0-9]+\.[0-9]+").fullmatch,
    XSD + "boolean": re.compile("true|false").fullmatch,
}
_SAME_LINE = {OWL + "annotatedProperty", OWL + "annotatedTarget"}
_XML_NAME = re.compile(r"(?<![A-Za-z_])[A-Za-z_][A-Za-z0-9_.-]*$")


def write(nodes: Iterable[Node], syntax: str, prefixes: Mapping[str, str]) -> bytes:
    if syntax == "turtle":
        return "".join(_turtle(nodes, prefixes)).encode()
    if syntax == "rdfxml":
        return _rdfxml(nodes, prefixes).encode()
    lines = "".join(_ntriples(nodes)).encode()
    if syntax == "ntriples":
        return lines
    return (ox.serialize(ox.parse(lines, ox.RdfFormat.N_TRIPLES), format=ox.RdfFormat.JSON_LD) or b"") + b"\n"


def as_triples(nodes: Iterable[Node]) -> Iterator[ox.Triple]:
    return (quad.triple for quad in ox.parse(write(nodes, "ntriples", {}), ox.RdfFormat.N_TRIPLES))


def _namer(prefixes: Mapping[str, str]) -> Callable[[str], str]:
    @cache
    def name(iri: str) -> str:
        if iri.startswith("_:"):
            return iri
        checked_iri(iri)
        for prefix, namespace in prefixes.items():
            if iri.startswith(namespace) and _LOCAL_NAME.fullmatch(iri, len(namespace)):
                return f"{prefix}:{iri[len(namespace) :]}"
        return f"<{iri}>"

    return name


def _literal(text: Text, name: Callable[[str], str]) -> str:
    value, lang, datatype = text
    if lang:
        return f"{quoted(value)}@{checked_lang(lang)}"
    return f"{quoted(value)}^^{name(datatype)}" if datatype else quoted(value)


def _turtle(nodes: Iterable[Node], prefixes: Mapping[str, str]) -> Iterator[str]:
    """One statement a line, so that a changed statement is a changed line."""
    name = _namer(prefixes)

    def body(properties: Properties, separator: str) -> str:
        parts = []
        for predicate, value in properties:
            if isinstance(value, str):
                term = name(value)
            elif isinstance(value, list):
                term = f"[ {body(value, ' ; ')} ]"
            elif value.datatype in _BARE and _BARE[value.datatype](value.value):
                term = value.value
            else:
                term = _literal(value, name)
            before = "" if not parts else " ; " if predicate in _SAME_LINE else separator
            parts.append(f"{before}{'a' if predicate == TYPE else name(predicate)} {term}")
        return "".join(parts)

    yield from (f"@prefix {prefix}: <{checked_iri(namespace)}> .\n" for prefix, namespace in prefixes.items())
    was_short = False
    for subject, properties in nodes:
        gap, was_short = "" if was_short and len(properties) == 1 else "\n", len(properties) == 1
        yield gap + (name(subject) if subject else "[]") + " " + body(properties, " ;\n    ") + " .\n"


def _ntriples(nodes: Iterable[Node]) -> Iterator[str]:
    name, numbers = _namer({}), count(1)

    def lines(subject: str, properties: Properties) -> str:
        own, nested = [], []
        for predicate, value in properties:
            if isinstance(value, list):
                term = f"_:b{next(numbers)}"
                nested.append(lines(term, value))
            else:
                term = name(value) if isinstance(value, str) else _literal(value, name)
            own.append(f"{subject} {name(predicate)} {term} .\n")
        return "".join(own + nested)

    return (lines(name(subject) if subject else f"_:b{next(numbers)}", properties) for subject, properties in nodes)


def _escaped(text: str) -> str:
    return clean(text).replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;").replace("\r", "&#13;")


def _rdfxml(nodes: Iterable[Node], prefixes: Mapping[str, str]) -> str:
    # owlready2 takes a file that does not bind `owl` for OWL/XML.
    bound = {namespace: prefix for prefix, namespace in {**prefixes, "rdf": RDF, "owl": OWL}.items() if prefix}

    @cache
    def tag(iri: str) -> str:
        if not (local := _XML_NAME.search(checked_iri(iri))):
            raise InputError(f"RDF/XML cannot hold the property <{iri}>. End its IRI with a name, not a number.")
        return f"{bound.setdefault(iri[: local.start()], f'ns{len(bound)}')}:{local[0]}"

    @cache
    def reference(iri: str, role: str) -> str:
        return f' rdf:nodeID="{iri[2:]}"' if iri.startswith("_:") else f' rdf:{role}="{_escaped(checked_iri(iri))}"'

    def element(subject: str, properties: Properties, indent: str) -> str:
        predicate, first = properties[0]
        typed = predicate == TYPE and isinstance(first, str) and first.startswith(OWL)
        kind, inner = tag(str(first)) if typed else "rdf:Description", indent + "  "
        parts = [f"{indent}<{kind}{reference(subject, 'about') if subject else ''}>\n"]
        for predicate, value in properties[typed:]:
            name = tag(predicate)
            if isinstance(value, str):
                parts.append(f"{inner}<{name}{reference(value, 'resource')}/>\n")
            elif isinstance(value, list):
                parts.append(f"{inner}<{name}>\n{element('', value, inner + '  ')}{inner}</{name}>\n")
            else:
                text, lang, datatype = value
                mark = f' xml:lang="{checked_lang(lang)}"' if lang else datatype and reference(datatype, "datatype")
                parts.append(f"{inner}<{name}{mark}>{_escaped(text)}</{name}>\n")
        return "".join(parts) + f"{indent}</{kind}>\n"

    elements = [element(subject, properties, "  ") for subject, properties in nodes]
    bindings = "".join(f'\n    xmlns:{prefix}="{_escaped(namespace)}"' for namespace, prefix in bound.items())
    return "".join([f'<?xml version="1.0" encoding="UTF-8"?>\n<rdf:RDF{bindings}>\n', *elements, "</rdf:RDF>\n"])
