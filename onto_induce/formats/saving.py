"""Writes a thesaurus in the format that is asked for."""

from collections.abc import Iterable

import pyoxigraph as ox

from onto_induce import files
from onto_induce.files import PathLike
from onto_induce.formats import owl, rdf, skos, syntaxes
from onto_induce.formats.nodes import statements
from onto_induce.model import Thesaurus


def dump(thesaurus: Thesaurus, to: str = "skos", syntax: str | None = None, extra: Iterable[ox.Triple] = ()) -> bytes:
    """A thesaurus as `skos` (Turtle by default) or `owl` (RDF/XML by default), with the user's `extra` triples."""
    theirs = list(statements(extra))
    if to == "owl":
        return syntaxes.write(owl.nodes(thesaurus, theirs), syntax or "rdfxml", owl.prefixes(thesaurus))
    return syntaxes.write(skos.nodes(thesaurus, theirs), syntax or "turtle", skos.prefixes(thesaurus))


def save(thesaurus: Thesaurus, path: PathLike, to: str | None = None) -> None:
    ending = files.suffix(path)
    data = dump(thesaurus, to or ("owl" if ending == ".owl" else "skos"), rdf.SUFFIXES.get(ending))
    with files.replacing(path) as file:
        file.write(data)
