"""Reads an export that an RDF editor has saved: what it says of the concepts, and the user's own triples."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterator
from dataclasses import replace
from typing import NamedTuple, get_args
from urllib.parse import unquote

from onto_induce.formats import annotations, owl, rdf_reader, skos
from onto_induce.formats.graph import Graph
from onto_induce.formats.namespaces import DCTERMS, OI, OWL, RDFS, SKOS, TYPE
from onto_induce.formats.nodes import Statement, Text
from onto_induce.model import Concept, Label, MatchKind, Thesaurus
from onto_induce.workspace import extra
from onto_induce.workspace.ids import local_name
from onto_induce.workspace.revisions import Fact, Revision

_BROADER, _NARROWER, _RELATED, _LABEL = SKOS + "broader", SKOS + "narrower", SKOS + "related", RDFS + "label"
_INVERSES = {_BROADER: _NARROWER, _NARROWER: _BROADER, _RELATED: _RELATED}
_TEXTS = {SKOS + name for name in ("prefLabel", "altLabel", "hiddenLabel", "definition")} | {OWL + "deprecated"}
_MATCHES = {SKOS + kind for kind in get_args(MatchKind)}
_MEMBERSHIP = {SKOS + name for name in ("inScheme", "topConceptOf", "hasTopConcept")}
_TYPES = {OWL + name for name in ("NamedIndividual", "Class", "Thing", "Ontology")}
_TYPES |= {SKOS + name for name in ("Concept", "ConceptScheme", "Collection")}
_AXIOM_PARTS = {TYPE, annotations.SOURCE, annotations.PROPERTY, annotations.TARGET}
_HEADING = {
    DCTERMS + "title": "title",
    SKOS + "prefLabel": "title",
    DCTERMS + "description": "description",
    DCTERMS + "license": "license",
    OWL + "versionInfo": "version",
    DCTERMS + "created": "",
    DCTERMS + "language": "",
}


class Edited(NamedTuple):
    """All under the concepts' IRIs, also where the file has classes."""

    thesaurus: Thesaurus
    settings: dict[str, str]  # the title, description, licence or version, where changed
    own: extra.Units


def _on_concepts(found: list[Statement], head: Thesaurus, known: Collection[str], is_owl: bool) -> list[Statement]:
    """Classes become their concepts, and so do the names that Protégé makes from the ontology's IRI and a #."""
    base, classes = annotations.namespace(head), owl.namespace(head)
    ontology = (classes if is_owl else base)[:-1]

    def concept(iri: str) -> str:
        if is_owl and iri.startswith(classes):
            return foreign if (foreign := unquote(iri[len(classes) :])) in known else base + iri[len(classes) :]
        moved = extra.rebase(ontology + "#", base)(iri)
        return head.iri if iri == ontology else iri if moved in known else moved

    if is_owl:  # a note on a class is repeated on its concept
        copies = {*known, head.iri}
        found = [(s, p, o) for s, p, o in found if p == OI + "scheme" or (s not in copies and o not in copies)]
    return list(dict.fromkeys(extra.renamed(found, concept)))


def _without_echoes(found: list[Statement], old: Collection[Fact]) -> list[Statement]:
    """We state each link from both ends, and whoever removed one end meant to remove the link."""
    stated, used = set(found), Counter(predicate for _, predicate, _ in found)
    links = {(_BROADER, f.subject, f.value) for f in old if f.kind == "broader"}
    links |= {(_NARROWER, parent, child) for _, child, parent in links}
    links |= {(_RELATED, *pair) for f in old if f.kind == "related" for pair in (f[1:3], f[2:0:-1])}
    return [
        (s, p, o)
        for s, p, o in found
        if (p, s, o) not in links or (o, _INVERSES[p], s) in stated or not used[_INVERSES[p]]
    ]


def _name_from(iri: str) -> str:
    """`GearPump` and `gear_pump` give "gear pump". Protégé adds no label unless it is asked to."""
    words = re.sub(r"(?<=[a-z])(?=[A-Z])|[_-]+", " ", local_name(iri)).split()
    return " ".join(word.lower() if word.istitle() and len(words) > 1 else word for word in words)


def _concepts(read: Thesaurus, known: Collection[str], theirs: Collection[object]) -> Iterator[Concept]:
    """The known concepts and the new ones, but not the classes that the user's own axioms merely mention."""
    base, lang = annotations.namespace(read), read.main_language
    for iri, concept in read.concepts.items():
        named = any(label.kind == "pref" for label in concept.labels)
        if iri in known or (iri not in theirs and named):
            yield concept
        elif iri not in theirs and iri.startswith(base):
            yield replace(concept, labels=(Label(_name_from(iri), lang), *concept.labels))


def _is_modelled(thesaurus: Thesaurus, old: Revision, is_owl: bool) -> Callable[[Statement], bool]:
    """Whether the thesaurus carries a statement, or derives it."""
    known = old.subjects("concept")
    concepts = {*thesaurus.concepts, *known}
    groups = old.subjects("collection")
    links = {*_INVERSES, DCTERMS + "isReplacedBy", *((owl.SUBCLASS, RDFS + "seeAlso") if is_owl else ())}
    ours = {*concepts, *groups, thesaurus.iri}
    main = thesaurus.main_language
    matched = {match.target for concept in thesaurus.concepts.values() for match in concept.matches}
    outside = {*matched, *(f.value for f in old.facts if f.kind == "match"), *(n for s in old.extra for n in s)}

    def is_modelled(statement: Statement) -> bool:
        subject, predicate, value = statement
        if predicate.startswith(OI) or (predicate == TYPE and subject.startswith((OI, SKOS, DCTERMS, OWL, RDFS))):
            return True
        if subject not in ours:  # the OWL API declares whatever is mentioned
            return (predicate, value) == (TYPE, OWL + "NamedIndividual") and subject in outside
        if (predicate == TYPE and value in _TYPES) or (predicate in _MEMBERSHIP and value in ours):
            return True
        if subject == thesaurus.iri:
            return predicate in _HEADING and (isinstance(value, str) or value.lang in ("", main))
        if subject in groups:
            return predicate in (SKOS + "member", _LABEL, *_TEXTS)
        if isinstance(value, Text):
            labels = thesaurus.concepts.get(subject, Concept(subject)).labels
            names = predicate == _LABEL and (is_owl or subject not in known)
            return predicate in _TEXTS or (names and any(label.text == value.value for label in labels))
        return predicate in _MATCHES or (predicate in links and (value in concepts or value == OWL + "Thing"))

    return is_modelled


def _own(found: list[Statement], is_modelled: Callable[[Statement], bool]) -> Iterator[Statement]:
    """What is left over. A note on one of our statements moves to its concept: an owl:Axiom would assert the
    statement for ever, even after its rejection."""
    parts: dict[str, dict[str, str | Text]] = {}
    for subject, predicate, value in found:
        if predicate in _AXIOM_PARTS and predicate != TYPE:
            parts.setdefault(subject, {})[predicate] = value
    about = {
        node: (str(part.get(annotations.SOURCE)), str(part.get(annotations.PROPERTY)), part.get(annotations.TARGET, ""))
        for node, part in parts.items()
    }
    annotated = {subject for subject, predicate, _ in found if predicate == annotations.CONFIDENCE}
    ours = {node: statement for node, statement in about.items() if node in annotated or is_modelled(statement)}
    for subject, predicate, value in found:
        if subject not in ours and not is_modelled((subject, predicate, value)):
            yield subject, predicate, value
        elif subject in ours and predicate not in _AXIOM_PARTS and not predicate.startswith(OI):
            concept, relation, target = ours[subject]
            shown = target.value if isinstance(target, Text) else local_name(target)
            note, lang = (value.value, value.lang) if isinstance(value, Text) else (value, "")
            yield concept, SKOS + "editorialNote", Text(f"On {local_name(relation)} “{shown}”: {note}", lang)


def _declarations(theirs: list[Statement], head: Thesaurus) -> set[Statement]:
    """The declarations that an export adds for the user's triples."""
    nodes = skos.nodes(Thesaurus(head.iri, {}), theirs)
    added = {(subject, TYPE, pairs[0][1]) for subject, pairs in nodes if len(pairs) == 1 and pairs[0][0] == TYPE}
    return added - set(theirs)  # type: ignore[return-value]


def _settings(found: list[Statement], thesaurus: Thesaurus, old: Revision) -> dict[str, str]:
    """The title stands in several places. Any of them that differs is the new one."""
    changed: dict[str, str] = {}
    for subject, predicate, value in found:
        if subject == thesaurus.iri and (name := _HEADING.get(predicate)):
            text = value if isinstance(value, str) else value.value
            changed |= {} if Fact("scheme", name, text) in old.facts else {name: text}
    return changed


def read(found: list[Statement], head: Thesaurus, old: Revision) -> Edited:
    """`head` is the file as `formats` reads it, and `old` is what it said when it was exported."""
    is_owl = any(predicate == OI + "scheme" for _, predicate, _ in found)
    known = old.subjects("concept") | {iri for iri, concept in head.concepts.items() if concept.deprecated}
    found = _on_concepts(found, head, known, is_owl)
    found = found if is_owl else _without_echoes(found, old.facts)
    theirs = set(old.extra)
    marks = [(iri, OI + "concept", iri) for iri in known] if is_owl else []  # so that comments stay comments
    mentioned = {subject for subject, _, _ in found}
    plain = [s for s in found if s not in theirs and s[1] not in (OWL + "intersectionOf", OI + "concept")]
    read = rdf_reader.read(Graph([*plain, *(mark for mark in marks if mark[0] in mentioned)]), head.iri)
    concepts = _concepts(read, known, {node for statement in theirs for node in statement})
    thesaurus = replace(read, concepts={concept.iri: concept for concept in concepts})
    is_modelled = _is_modelled(thesaurus, old, is_owl)
    declared = _declarations(list(old.extra), head)
    own = _own([s for s in found if s not in declared], lambda s: s not in theirs and is_modelled(s))
    heading = [s for s in found if s[0] == head.iri and s not in theirs and is_modelled(s)]
    return Edited(thesaurus, _settings(heading, thesaurus, old), extra.units(own))
