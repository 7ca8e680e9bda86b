"""The whole files that a site offers, and their description in VoID and DCAT."""

import logging
from collections.abc import Iterator
from typing import NamedTuple

from onto_induce import files
from onto_induce.errors import InputError
from onto_induce.formats import annotations, owl, syntaxes
from onto_induce.formats.namespaces import DCTERMS, OI, PREFIXES, SKOS, TYPE, XSD
from onto_induce.formats.nodes import Node, Properties, Text
from onto_induce.web.site.release import Release

VOID, DCAT = "http://rdfs.org/ns/void#", "http://www.w3.org/ns/dcat#"
TURTLE = "downloads/thesaurus.ttl"
_RELATIVE = "https://site.invalid/"  # stands for an unknown address while the file is written

logger = logging.getLogger(__name__)


class Download(NamedTuple):
    path: str
    title: str
    media_type: str
    data: bytes


def downloads(release: Release) -> Iterator[Download]:
    yield Download(TURTLE, "SKOS in Turtle", "text/turtle", release.write(release.nodes, "turtle"))
    yield Download(
        "downloads/thesaurus.jsonld", "SKOS in JSON-LD", "application/ld+json", release.write(release.nodes, "jsonld")
    )
    try:
        yield Download(
            "downloads/thesaurus.rdf", "SKOS in RDF/XML", "application/rdf+xml", release.write(release.nodes, "rdfxml")
        )
    except InputError as error:
        logger.warning("The site has no SKOS download in RDF/XML. %s", error)
    classes = syntaxes.write(owl.nodes(release.thesaurus, release.extra), "rdfxml", owl.prefixes(release.thesaurus))
    yield Download("downloads/ontology.owl", "OWL classes in RDF/XML, for Protégé", "application/rdf+xml", classes)
    vocabulary = (files.resource("vocab") / "onto-induce.ttl").read_bytes()
    yield Download("downloads/onto-induce.ttl", "The vocabulary of confidence and evidence", "text/turtle", vocabulary)


def _integer(number: int, datatype: str = "integer") -> Text:
    return Text(str(number), "", XSD + datatype)


def _distribution(download: Download, address: str, licence: Properties) -> Node:
    return address + download.path + "#distribution", [
        (TYPE, DCAT + "Distribution"),
        (DCTERMS + "title", Text(download.title, "en")),
        (DCAT + "downloadURL", address + download.path),
        (DCAT + "accessURL", address + "downloads.html"),
        (DCAT + "mediaType", "https://www.iana.org/assignments/media-types/" + download.media_type),
        (DCAT + "byteSize", _integer(len(download.data), "nonNegativeInteger")),
        *licence,
    ]


def void(release: Release, offered: list[Download], address: str) -> Download:
    """Where the site's `address` is unknown, the links in the file are relative."""
    thesaurus, site = release.thesaurus, address or _RELATIVE
    licence: Properties = [(DCTERMS + "license", thesaurus.license)] if thesaurus.license else []
    distributions = [_distribution(d, site, licence) for d in offered if "onto-induce" not in d.path]
    texts = [
        (DCTERMS + "description", annotations.in_main_language(thesaurus.description, thesaurus)),
        (DCAT + "version", Text(thesaurus.version)),
    ]
    predicates = {predicate for _, predicate, _ in release.statements}
    dataset: Properties = [
        (TYPE, VOID + "Dataset"),
        (TYPE, DCAT + "Dataset"),
        *annotations.heading(thesaurus),
        *((predicate, text) for predicate, text in texts if text.value),
        *licence,
        (DCAT + "landingPage", site),
        (VOID + "rootResource", thesaurus.iri),
        (VOID + "uriSpace", Text(release.layout.base)),
        (VOID + "exampleResource", min(thesaurus.concepts)),
        (VOID + "triples", _integer(len(release.statements))),
        (VOID + "entities", _integer(len(thesaurus.concepts))),
        *(
            (VOID + "vocabulary", v.rstrip("#"))
            for v in (SKOS, DCTERMS, OI)
            if any(p.startswith(v) for p in predicates)
        ),
        *((VOID + "dataDump", site + d.path) for d in offered if d.path.startswith("downloads/thesaurus.")),
        *((DCAT + "distribution", iri) for iri, _ in distributions),
    ]
    prefixes = {"void": VOID, "dcat": DCAT, "dcterms": DCTERMS, "xsd": PREFIXES["xsd"]}
    turtle = syntaxes.write([(site + "void.ttl#dataset", dataset), *distributions], "turtle", prefixes)
    return Download(
        "void.ttl", "A description in VoID and DCAT", "text/turtle", turtle.replace(f"<{_RELATIVE}".encode(), b"<./")
    )
