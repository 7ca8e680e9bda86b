"""`extra.ttl`: the user's own triples. It is only ever added to, unless the user removed a triple in an editor."""

import hashlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path

import pyoxigraph as ox

from onto_induce import files
from onto_induce.formats import rdf
from onto_induce.formats.namespaces import PREFIXES, XSD
from onto_induce.formats.nodes import Statement, Text, statements
from onto_induce.workspace import guard
from onto_induce.workspace.settings import PLACEHOLDER_IRI

Units = Mapping[str, list[Statement]]
"""Statements that stand or fall together, as they share blank nodes, by a name that ignores those nodes' labels."""


def renamed(found: Iterable[Statement], rename: Callable[[str], str]) -> list[Statement]:
    return [(rename(s), rename(p), rename(o) if isinstance(o, str) else o) for s, p, o in found]


def rebase(old: str, new: str) -> Callable[[str], str]:
    return lambda iri: new + iri[len(old) :] if iri.startswith(old) else iri


def _node(name: str) -> ox.NamedNode | ox.BlankNode:
    return ox.BlankNode(name[2:]) if name.startswith("_:") else ox.NamedNode(name)


def _literal(text: Text) -> ox.Literal:
    if text.lang:
        return ox.Literal(text.value, language=text.lang)
    return ox.Literal(text.value, datatype=ox.NamedNode(text.datatype or XSD + "string"))


def triples(found: Iterable[Statement]) -> list[ox.Triple]:
    return [ox.Triple(_node(s), ox.NamedNode(p), _node(o) if isinstance(o, str) else _literal(o)) for s, p, o in found]


def parse(lines: Iterable[str]) -> list[Statement]:
    return list(statements(ox.parse("\n".join(lines), ox.RdfFormat.N_TRIPLES)))


def read(path: Path, base: str) -> list[Statement]:
    """What was said of concepts under the placeholder IRI follows them to the real one."""
    found = list(statements(rdf.read_triples(path))) if path.exists() else []
    return found if base.startswith(PLACEHOLDER_IRI) else renamed(found, rebase(PLACEHOLDER_IRI, base))


def _blanks(statement: Statement) -> list[str]:
    return [node for node in (statement[0], statement[2]) if isinstance(node, str) and node.startswith("_:")]


def _connected(found: list[Statement]) -> Iterator[list[Statement]]:
    touching: dict[str, list[Statement]] = {}
    for statement in found:
        for blank in _blanks(statement):
            touching.setdefault(blank, []).append(statement)
    for first in found:
        if all(blank in touching for blank in _blanks(first)):
            unit = [first]
            for statement in unit:
                unit += [other for blank in _blanks(statement) for other in touching.pop(blank, ())]
            yield list(dict.fromkeys(unit))


def _canonical(unit: list[Statement]) -> tuple[str, list[Statement]]:
    graph = ox.Dataset(ox.Quad(triple.subject, triple.predicate, triple.object) for triple in triples(unit))
    graph.canonicalize(ox.CanonicalizationAlgorithm.RDFC_1_0)
    quads = sorted(graph, key=str)
    name = hashlib.sha256("\n".join(map(str, quads)).encode()).hexdigest()[:12]
    return name, renamed(statements(quads), rebase("_:", f"_:u{name}"))


def units(found: Iterable[Statement]) -> Units:
    return dict(map(_canonical, _connected(list(found))))


def _turtle(found: Units, base: str) -> str:
    ordered = sorted(found.values(), key=lambda unit: str(unit[0]))
    return rdf.serialize(triples(s for unit in ordered for s in unit), "turtle", {"": base, **PREFIXES}).decode()


def update(path: Path, base: str, added: Units, removed: Iterable[str]) -> tuple[int, int]:
    """Add and remove triples, and count them. A file that has to be rewritten is first copied."""
    now, old = units(read(path, base)), files.read_text(path) if path.exists() else ""
    new = {name: unit for name, unit in added.items() if name not in now}
    gone = {name: now[name] for name in removed if name in now}
    if gone:
        guard.keep_copy(path)
        text = _turtle({name: unit for name, unit in {**now, **new}.items() if name not in gone}, base)
    else:
        text = f"{old}\n{_turtle(new, base)}".lstrip("\n")
    if new or gone:
        files.write_bytes(path, text.encode())
    return sum(map(len, new.values())), sum(map(len, gone.values()))
