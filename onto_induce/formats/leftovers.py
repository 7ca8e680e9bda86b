"""The statements of an RDF file that the model has no place for: scope notes, creators, OWL restrictions.

Notes on a concept or on the scheme are carried into RDF output. The rest is counted, so that the loss can be told.
"""

from collections import Counter
from collections.abc import Collection, Iterator
from typing import NamedTuple

from onto_induce.formats import annotations as oi
from onto_induce.formats.declarations import BUILT_IN
from onto_induce.formats.graph import Graph
from onto_induce.formats.namespaces import DCTERMS, OI, OWL, PREFIXES, RDFS, SKOS, SKOSXL, TYPE
from onto_induce.formats.nodes import Statement, Text
from onto_induce.formats.owl import NOTES, SUBCLASS
from onto_induce.formats.rdf_reader import READ
from onto_induce.model import Thesaurus

_KNOWN_TYPES = (SKOS, SKOSXL, *BUILT_IN)


class Leftovers(NamedTuple):
    notes: list[Statement]
    others: Counter[str]  # by property


def described(counts: Counter[str]) -> dict[str, int]:
    def short(iri: str) -> str:
        return next((f"{p}:{iri[len(space) :]}" for p, space in PREFIXES.items() if iri.startswith(space)), f"<{iri}>")

    return {f"{short(predicate)} statements": number for predicate, number in counts.most_common()}


def find(graph: Graph, whole: Thesaurus, kept: Collection[str]) -> Leftovers:
    """`whole` was read from `graph`. Nothing about its concepts that are not `kept` is left over."""
    names = {iri: name for iri in graph.nodes for name in graph.iris(iri, OI + "concept", OI + "scheme")[:1]}
    groups = {collection.iri for collection in whole.collections}
    dropped = whole.concepts.keys() - kept
    outside = set(whole.outside_links)
    notes: dict[Statement, None] = {}
    others = Counter[str]()
    for subject, pairs in graph.nodes.items():
        name = whole.iri if (TYPE, OWL + "Ontology") in pairs else names.get(subject, subject)
        if subject.startswith("_:") or name in dropped:
            continue
        is_held = name in kept or name in groups or name == whole.iri
        held = _values(whole, name) if is_held else set()
        for predicate, value in pairs:
            target = names.get(value, value) if isinstance(value, str) else value
            if target in dropped or _is_structure(predicate, value) or (name, target) in outside:
                continue
            if is_held and (predicate in READ or _is_taken(predicate, target, held)):
                continue
            if is_held and (predicate in NOTES or not predicate.startswith(BUILT_IN)):
                notes |= dict.fromkeys([(name, predicate, target), *_inside(graph, value)])
            else:
                others[predicate] += 1
    for axiom in graph.typed([oi.AXIOM]):
        if not graph.values(axiom, oi.CONFIDENCE) and dropped.isdisjoint(graph.iris(axiom, oi.SOURCE, oi.TARGET)):
            others[oi.AXIOM] += 1
    return Leftovers(list(notes), others)


def _is_structure(predicate: str, value: str | Text) -> bool:
    """What each format says in its own way."""
    if predicate == TYPE:
        return isinstance(value, str) and value.startswith(_KNOWN_TYPES)
    is_ours = predicate.startswith(OI) and predicate != OI + "topicSignature"
    return is_ours or predicate in (SKOSXL + "literalForm", SKOS + "memberList")


def _values(thesaurus: Thesaurus, iri: str) -> set[str]:
    """What the model took from properties that it reads only sometimes."""
    if concept := thesaurus.concepts.get(iri):
        return {*(d.text for d in concept.definitions), *(link.target for link in concept.broader + concept.related)}
    facts = (thesaurus.title, thesaurus.description, thesaurus.license, thesaurus.version, *thesaurus.languages)
    return {*facts, thesaurus.created, thesaurus.created + oi.MIDNIGHT}


def _is_taken(predicate: str, value: str | Text, held: set[str]) -> bool:
    is_optional = predicate.startswith((RDFS, DCTERMS)) or predicate == OWL + "versionInfo"
    is_held = (value.value if isinstance(value, Text) else value) in held
    return (is_optional and is_held) or (predicate, value) == (SUBCLASS, OWL + "Thing")


def _inside(graph: Graph, value: str | Text) -> Iterator[Statement]:
    """The statements that hang from a blank node."""
    todo, seen = [value], set()
    for node in todo:
        if isinstance(node, str) and node.startswith("_:") and node not in seen:
            seen.add(node)
            for predicate, inner in graph.nodes.get(node, ()):
                yield node, predicate, inner
                todo.append(inner)
