"""Finds out what a source holds, and reads it."""

import os
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

import pyoxigraph as ox

from onto_induce import files
from onto_induce.errors import InputError
from onto_induce.files import PathLike
from onto_induce.formats import lmf, obo, rdf, rdf_reader, skos, table, tbx, wordnet
from onto_induce.formats.building import file_iri, in_bulk
from onto_induce.formats.graph import Graph
from onto_induce.formats.nodes import statements
from onto_induce.formats.sniffing import sniff
from onto_induce.model import Thesaurus

if TYPE_CHECKING:
    import rdflib

Source: TypeAlias = "PathLike | rdflib.Graph | Thesaurus"
_READERS: dict[str, Callable[[bytes, PathLike], Thesaurus]] = {
    "obo": obo.read,
    "tbx": tbx.read,
    "lmf": lmf.read,
    "table": table.read,
}


@dataclass(frozen=True)
class RdfSource:
    """RDF that has not been read yet. Its `prefixes` fill as soon as its `triples` start."""

    name: str
    triples: Iterator[ox.Triple]
    prefixes: dict[str, str]

    def thesaurus(self, graph: Graph | None = None) -> Thesaurus:
        """Give the `graph` if the triples have already gone into one."""
        with in_bulk():
            thesaurus = rdf_reader.read(graph or Graph(statements(self.triples)), file_iri(self.name))
        return thesaurus if thesaurus.iri != file_iri(self.name) else _with_concepts(thesaurus, self.name)


def load(source: Source, *, context: PathLike | None = None, dialect: str | None = None) -> Thesaurus:
    """Read an ontology: a file, a workspace, an rdflib graph, a WordNet or SNOMED CT folder, or the name `wordnet`.

    `context` is a local copy of a JSON-LD file's remote context, and `dialect` chooses SNOMED CT's preferred terms.
    """
    opened = open_source(source, context=context, dialect=dialect)
    return opened.thesaurus() if isinstance(opened, RdfSource) else opened


def load_triples(source: Source, *, context: PathLike | None = None) -> Iterator[ox.Triple]:
    """The source's own triples if it is RDF, and otherwise those of its SKOS form."""
    opened = open_source(source, context=context)
    return opened.triples if isinstance(opened, RdfSource) else skos.triples(opened)


def open_source(
    source: Source, *, context: PathLike | None = None, dialect: str | None = None
) -> Thesaurus | RdfSource:
    if isinstance(source, Thesaurus):
        return source
    if (path := source_path(source)) is None:
        return RdfSource("graph", rdf.read_triples(source), {})
    with in_bulk():
        if path.is_dir() or files.suffix(path) == ".zip":
            return _with_concepts(_release(path, dialect), path)
        data = files.read_bytes(path)
        if (kind := sniff(data, path)) in _READERS:
            return _with_concepts(_READERS[kind](data, path), path)
    prefixes: dict[str, str] = {}
    return RdfSource(str(path), rdf.parse(data, kind, path, context=context, prefixes=prefixes), prefixes)


def source_path(source: Source) -> Path | None:
    """The file or folder that a name stands for, or None for a source in memory."""
    if not isinstance(source, str | os.PathLike):
        return None
    path = Path(source)
    if (path / "thesaurus.ttl").is_file():
        return path / "thesaurus.ttl"
    if str(source).lower() == "wordnet" and not path.is_file() and not wordnet.database_in(path):
        return wordnet.installed()
    if str(source).startswith(("http:/", "https:/")):
        raise InputError(f"{source}: ontologies are not fetched from the network. Download it and give the file.")
    return path


def _release(path: Path, dialect: str | None) -> Thesaurus:
    if database := wordnet.database_in(path):
        return wordnet.read_database(database)
    from onto_induce.formats import rf2, snomed

    if path.is_dir() and not rf2.is_release(path):
        raise InputError(f"{path}: is not a workspace, a WordNet database or a SNOMED CT release. Name a file in it.")
    return snomed.read(path, dialect)


def _with_concepts(thesaurus: Thesaurus, name: PathLike) -> Thesaurus:
    if not thesaurus.concepts:
        raise InputError(f"{name}: holds no concepts, classes or terms. Check that it is the right file.")
    return thesaurus
