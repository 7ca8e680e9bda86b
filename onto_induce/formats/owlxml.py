"""OWL/XML as triples, through owlready2's parser. Imports are not followed."""

import io
import re
from typing import Any

import pyoxigraph as ox

from onto_induce.errors import InputError
from onto_induce.files import PathLike
from onto_induce.formats import xmlfile
from onto_induce.formats.building import file_iri
from onto_induce.formats.namespaces import OWL, RDF

_AS_IS = "as-is:"  # owlready2 trims IRIs and turns numbers into floats, but not behind this prefix


def triples(data: bytes, name: PathLike) -> list[ox.Triple]:
    from owlready2 import OwlReadyOntologyParsingError, owlxml_2_ntriples

    found: list[ox.Triple] = []

    def on_resource(subject: str, predicate: str, value: str) -> None:
        found.append(ox.Triple(_resource(subject), ox.NamedNode(predicate), _resource(value)))

    def on_literal(subject: str, predicate: str, value: object, mark: str) -> None:
        found.append(ox.Triple(_resource(subject), ox.NamedNode(predicate), _literal(str(value), mark)))

    root = xmlfile.parse(data, name)
    try:
        owlxml_2_ntriples.parse(io.BytesIO(_normalised(root, file_iri(name))), on_resource, on_literal)
    except (OwlReadyOntologyParsingError, ValueError) as error:
        cause = error.__cause__ or error
        raise InputError(f"{name}: is not OWL/XML that can be read ({cause!r}). Save it as RDF/XML.") from error
    return found


def _resource(name: str) -> ox.NamedNode | ox.BlankNode:
    return ox.BlankNode("n" + name[2:].encode().hex()) if name.startswith("_:") else ox.NamedNode(name)


def _literal(text: str, mark: str) -> ox.Literal:
    if mark.startswith("@"):
        return ox.Literal(text, language=mark[1:])
    datatype = mark.removeprefix(_AS_IS)
    return ox.Literal(text, datatype=None if datatype in ("", RDF + "PlainLiteral") else ox.NamedNode(datatype))


def _normalised(root: Any, fallback_iri: str) -> bytes:
    """With absolute IRIs, and with anonymous individuals that keep their identity, which evidence needs."""
    from lxml import etree

    root.set("ontologyIRI", root.get("ontologyIRI") or fallback_iri)
    base = root.base or root.get("ontologyIRI")

    def absolute(iri: str) -> str:
        """The OWL API shortens an IRI by cutting the base off, which is not how URLs are resolved."""
        return iri if re.match(r"[A-Za-z][\w+.-]*:", iri) else (base.partition("#")[0] if "#" in iri else base) + iri

    for element in root.iter(f"{{{OWL}}}*"):
        kind = xmlfile.local_name(element)
        if kind == "AnonymousIndividual":
            element.tag, element.text = f"{{{OWL}}}IRI", f"_:individual{element.get('nodeID')}"
        elif kind == "IRI":
            element.text = absolute(xmlfile.text_of(element))
        elif kind == "Literal":
            element.set("datatypeIRI", _AS_IS + element.get("datatypeIRI", ""))
        elif kind != "Prefix" and "IRI" in element.attrib:
            element.set("abbreviatedIRI", _AS_IS + absolute(element.attrib.pop("IRI")))
    root.insert(0, etree.Element(f"{{{OWL}}}Prefix", name=_AS_IS[:-1], IRI=""))
    return bytes(etree.tostring(root, encoding="utf-8"))
