"""Nodes as Turtle, RDF/XML, N-Triples or JSON-LD, with evidence nested under its statement where the syntax allows."""

import json
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache, lru_cache
from itertools import count
from typing import Any

import pyoxigraph as ox

from onto_induce.errors import InputError
from onto_induce.formats.namespaces import OWL, RDF, TYPE, XSD
from onto_induce.formats.nodes import Node, Properties, Text, Value, checked_iri, checked_lang, clean, quoted

_json = json.JSONEncoder(ensure_ascii=False, check_circular=False).encode
_LOCAL_NAME = re.compile(r"[A-Za-z0-9_][A-Za-z0-9_-]*")
_BARE = {
    XSD + "integer": re.compile(r"-?[0-9]+").fullmatch,
    XSD + "decimal": re.compile(r"-?[0-9]+\.[0-9]+").fullmatch,
    XSD + "boolean": re.compile("true|false").fullmatch,
}
_SAME_LINE = {OWL + "annotatedProperty", OWL + "annotatedTarget"}
_XML_NAME = re.compile(r"(?<![^\W\d])(?<!%)(?<!%[0-9A-F])[^\W\d][\w.-]*$")
_LONGEST_NAME = 500
_RECENT = 1 << 12  # statements that a writer remembers: most have the property and value of an earlier one
_RESERVED = {RDF + name for name in ("RDF", "Description", "ID", "about", "parseType", "resource", "nodeID", "li")}


def write(nodes: Iterable[Node], syntax: str, prefixes: Mapping[str, str]) -> bytes:
    if syntax == "turtle":
        return "".join(_turtle(nodes, prefixes)).encode()
    if syntax == "rdfxml":
        return _rdfxml(nodes, prefixes).encode()
    return "".join(_ntriples(nodes) if syntax == "ntriples" else _jsonld(nodes)).encode()


def as_triples(nodes: Iterable[Node]) -> Iterator[ox.Triple]:
    return (quad.triple for quad in ox.parse(write(nodes, "ntriples", {}), ox.RdfFormat.N_TRIPLES))


@lru_cache(maxsize=8)  # a site writes thousands of small files with the same prefixes
def _namer(prefixes: tuple[tuple[str, str], ...]) -> Callable[[str], str]:
    for _, namespace in prefixes:
        checked_iri(namespace)

    @lru_cache(maxsize=1 << 15)
    def name(iri: str) -> str:
        if iri.startswith("_:"):
            return iri
        checked_iri(iri)
        for prefix, namespace in prefixes:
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
    name = _namer(tuple(prefixes.items()))

    @cache
    def opening(predicate: str, separator: str) -> str:
        return f"{' ; ' if predicate in _SAME_LINE else separator}{'a' if predicate == TYPE else name(predicate)} "

    @lru_cache(maxsize=_RECENT)
    def statement(predicate: str, value: str | Text, separator: str) -> str:
        if isinstance(value, str):
            return opening(predicate, separator) + name(value)
        is_bare = value.datatype in _BARE and _BARE[value.datatype](value.value)
        return opening(predicate, separator) + (value.value if is_bare else _literal(value, name))

    def body(properties: Properties, separator: str) -> str:
        parts = [
            f"{opening(predicate, separator)}[ {body(value, ' ; ')} ]"
            if isinstance(value, list)
            else statement(predicate, value, separator)
            for predicate, value in properties
        ]
        return "".join(parts).lstrip(" ;\n")

    yield from (f"@prefix {prefix}: <{namespace}> .\n" for prefix, namespace in prefixes.items())
    was_short = False
    for subject, properties in nodes:
        gap, was_short = "" if was_short and len(properties) == 1 else "\n", len(properties) == 1
        yield gap + (name(subject) if subject else "[]") + " " + body(properties, " ;\n    ") + " .\n"


def _ntriples(nodes: Iterable[Node]) -> Iterator[str]:
    name, numbers = _namer(()), count(1)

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


def _jsonld(nodes: Iterable[Node]) -> Iterator[str]:
    """An array with one node a line and full IRIs. The OWL API cannot open an object with a `@context`."""
    namer = _namer(())

    def name(iri: str) -> str:
        return namer(iri) and iri

    def term(value: Value) -> object:
        if isinstance(value, str):
            return {"@id": name(value)}
        if isinstance(value, list):
            return record("", value)
        text, lang, datatype = value
        mark = {"@language": checked_lang(lang)} if lang else {"@type": name(datatype)} if datatype else {}
        return {"@value": clean(text), **mark}

    def record(subject: str, properties: Properties) -> dict[str, Any]:
        found: dict[str, Any] = {"@id": name(subject)} if subject else {}
        for predicate, value in properties:
            if predicate == TYPE and isinstance(value, str):
                found.setdefault("@type", []).append(name(value))
            else:
                found.setdefault(name(predicate), []).append(term(value))
        return found

    yield from ("[\n", ",\n".join(_json(record(*node)) for node in nodes), "\n]\n")


def _escaped(text: str) -> str:
    return clean(text).replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;").replace("\r", "&#13;")


def _rdfxml(nodes: Iterable[Node], prefixes: Mapping[str, str]) -> str:
    bound = {RDF: "rdf", OWL: "owl"}  # owlready2 takes a file that does not bind `owl` for OWL/XML
    liked = {iri: prefix for prefix, iri in prefixes.items() if not re.fullmatch(r"|rdf|owl|ns\d+|(?i:xml).*", prefix)}

    @cache
    def tag(iri: str) -> str:
        if not (local := _XML_NAME.search(checked_iri(iri), len(iri) - _LONGEST_NAME)) or iri in _RESERVED:
            raise InputError(f"RDF/XML cannot hold a property with the IRI <{iri}>. Rename it, or write Turtle.")
        namespace = iri[: local.start()]
        return f"{bound.setdefault(namespace, liked.get(namespace, f'ns{len(bound)}'))}:{local[0]}"

    @cache
    def reference(iri: str, role: str) -> str:
        return f' rdf:nodeID="{iri[2:]}"' if iri.startswith("_:") else f' rdf:{role}="{_escaped(checked_iri(iri))}"'

    @cache
    def class_tag(iri: str) -> str:
        return tag(iri) if iri.startswith(OWL) and iri[len(OWL) :].isalpha() else ""

    @lru_cache(maxsize=_RECENT)
    def statement(predicate: str, value: str | Text, indent: str) -> str:
        name = tag(predicate)
        if isinstance(value, str):
            return f"{indent}<{name}{reference(value, 'resource')}/>\n"
        text, lang, datatype = value
        mark = f' xml:lang="{checked_lang(lang)}"' if lang else datatype and reference(datatype, "datatype")
        return f"{indent}<{name}{mark}>{_escaped(text)}</{name}>\n"

    def nested(predicate: str, properties: Properties, indent: str) -> str:
        name = tag(predicate)
        return f"{indent}<{name}>\n{element('', properties, indent + '  ')}{indent}</{name}>\n"

    def element(subject: str, properties: Properties, indent: str) -> str:
        predicate, first = properties[0]
        typed = class_tag(first) if predicate == TYPE and isinstance(first, str) else ""
        kind, about, inner = typed or "rdf:Description", subject and reference(subject, "about"), indent + "  "
        parts = [
            nested(predicate, value, inner) if isinstance(value, list) else statement(predicate, value, inner)
            for predicate, value in (properties[1:] if typed else properties)
        ]
        return f"{indent}<{kind}{about}>\n{''.join(parts)}{indent}</{kind}>\n"

    elements = [element(subject, properties, "  ") for subject, properties in nodes]
    bindings = "".join(f'\n    xmlns:{prefix}="{_escaped(namespace)}"' for namespace, prefix in bound.items())
    return "".join([f'<?xml version="1.0" encoding="UTF-8"?>\n<rdf:RDF{bindings}>\n', *elements, "</rdf:RDF>\n"])
