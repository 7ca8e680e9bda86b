"""Reads a thesaurus out of RDF statements, whether they use SKOS, SKOS-XL, OWL or RDFS."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import get_args

from onto_induce.formats import annotations as oi
from onto_induce.formats.building import assemble
from onto_induce.formats.declarations import BUILT_IN
from onto_induce.formats.graph import Graph, as_integer, as_text, statement_supports, support_of
from onto_induce.formats.namespaces import DCTERMS, OBO, OBO_IN_OWL, OI, OWL, RDF, RDFS, SKOS, SKOSXL
from onto_induce.formats.nodes import Text
from onto_induce.formats.rdf_metadata import with_metadata
from onto_induce.model import (
    Collection,
    Concept,
    Definition,
    Label,
    LabelKind,
    Link,
    Match,
    MatchKind,
    Support,
    Thesaurus,
)

_LABELS: dict[str, LabelKind] = {
    **{f"{namespace}{kind}Label": kind for namespace in (SKOS, SKOSXL) for kind in get_args(LabelKind)},
    **{f"{OBO_IN_OWL}has{scope}Synonym": "hidden" for scope in ("Related", "Broad", "Narrow")},
    OBO_IN_OWL + "hasExactSynonym": "alt",
    OBO + "IAO_0000118": "alt",
}
_DEFINITIONS = (SKOS + "definition", OBO + "IAO_0000115")
_MATCHES: dict[str, MatchKind] = {SKOS + kind: kind for kind in get_args(MatchKind)}
_SUCCESSORS = (DCTERMS + "isReplacedBy", OBO + "IAO_0100001")
_SUBCLASS, _BROADER, _NARROWER = RDFS + "subClassOf", SKOS + "broader", SKOS + "narrower"
_LABEL, _COMMENT = RDFS + "label", RDFS + "comment"
_SCHEMES = {SKOS + "ConceptScheme"}
_COLLECTIONS = {SKOS + "Collection", SKOS + "OrderedCollection"}
_CLASSES = {OWL + "Class", RDFS + "Class"}
READ = frozenset(
    {*_LABELS, *_DEFINITIONS, *_MATCHES, *_SUCCESSORS, _BROADER, _NARROWER, _LABEL, OWL + "deprecated"}
    | {SKOS + name for name in ("related", "notation", "inScheme", "topConceptOf", "hasTopConcept", "member")}
)
"""The properties whose statements the model always takes over."""


def holds_classes(graph: Graph) -> bool:
    """Whether the concepts are OWL or RDFS classes. A file with both classes and SKOS concepts is SKOS."""
    is_ours = any(graph.values(ontology, OI + "scheme") for ontology in graph.typed([OWL + "Ontology"]))
    return is_ours or (not graph.typed([SKOS + "Concept"]) and not _skos_concepts(graph) and bool(_classes(graph)))


def read(graph: Graph, fallback_iri: str) -> Thesaurus:
    ontologies = graph.typed([OWL + "Ontology"])
    own_scheme = [iri for ontology in ontologies for iri in graph.iris(ontology, OI + "scheme")]
    is_skos = not holds_classes(graph)
    subjects = _skos_concepts(graph) if is_skos else _classes(graph)
    names = {iri: concept for iri in subjects if not is_skos for concept in graph.iris(iri, OI + "concept")[:1]}
    names |= {iri: f"{fallback_iri}#{iri[2:]}" for iri in subjects if iri.startswith("_:")}
    reader = _Reader(graph, is_skos, names, statement_supports(graph), _stated_from_above(graph), frozenset(subjects))
    heads = [head for head in (_schemes(graph, subjects) if is_skos else []) + ontologies if not head.startswith("_:")]
    iri = next(iter(own_scheme + heads), fallback_iri)
    thesaurus = replace(
        assemble(iri, map(reader.concept, subjects)),
        outside_links=tuple(reader.outside_links()),
        collections=tuple(reader.collections(ontologies)),
    )
    return with_metadata(thesaurus, graph, heads[:1] + ontologies)


def _skos_concepts(graph: Graph) -> list[str]:
    """Those typed as such, and those that only their properties show to be concepts."""
    kinds = {SKOS + "Concept"}
    kinds |= {iri for iri in graph.typed(_CLASSES) if SKOS + "Concept" in graph.iris(iri, _SUBCLASS)}
    typed = dict.fromkeys(graph.typed(kinds))
    others = {*graph.typed(_SCHEMES | _COLLECTIONS | _CLASSES | {SKOSXL + "Label", OWL + "Ontology"})}
    signs = {_BROADER, _NARROWER, SKOS + "related", SKOS + "topConceptOf"}
    if not typed and not graph.typed(_CLASSES):
        signs |= {SKOS + "inScheme", SKOS + "prefLabel", SKOSXL + "prefLabel"}
    untyped = (iri for iri in graph.nodes if iri not in typed and iri not in others)
    shown = (iri for iri in untyped if any(predicate in signs for predicate, _ in graph.nodes[iri]))
    return [*typed, *(iri for iri in shown if not graph.values(iri, OI + "external"))]


def _classes(graph: Graph) -> list[str]:
    found = graph.typed(_CLASSES)
    if not graph.typed([OWL + "Class"]):  # in OWL, a class that is not declared belongs to an imported ontology
        found += [iri for iri, pairs in graph.nodes.items() if any(predicate == _SUBCLASS for predicate, _ in pairs)]
    named = (iri for iri in dict.fromkeys(found) if not iri.startswith(("_:", SKOS, *BUILT_IN)))
    return [iri for iri in named if not graph.values(iri, OI + "external")]


def _schemes(graph: Graph, subjects: list[str]) -> list[str]:
    """The only scheme, or the one that holds most of the concepts. No one of several peers stands for the file."""
    if len(typed := graph.typed(_SCHEMES)) == 1:
        return typed
    sizes = Counter(scheme for iri in subjects for scheme in graph.iris(iri, SKOS + "inScheme"))
    return sorted((iri for iri in sizes if 2 * sizes[iri] > len(subjects)), key=lambda iri: (-sizes[iri], iri))


def _stated_from_above(graph: Graph) -> dict[str, list[str]]:
    above: dict[str, list[str]] = {}
    for parent, pairs in graph.nodes.items():
        for predicate, child in pairs:
            if predicate == _NARROWER and isinstance(child, str):
                above.setdefault(child, []).append(parent)
    return above


@dataclass(frozen=True)
class _Reader:
    graph: Graph
    is_skos: bool
    names: Mapping[str, str]  # the concept's IRI, where the subject has another
    supports: Mapping[tuple[object, ...], Support | None]
    from_above: Mapping[str, list[str]]
    subjects: frozenset[str]

    def concept(self, subject: str) -> Concept:
        pairs = self.graph.nodes[subject]
        last = dict(pairs)
        resources = [(p, value) for p, value in pairs if isinstance(value, str) and self._is_named(value)]
        return Concept(
            iri=self._name(subject),
            labels=self._labels(subject),
            definitions=tuple(self._definitions(subject, last)),
            broader=self._broader(subject, resources),
            related=tuple(self._link(subject, p, iri) for p, iri in resources if self._is_related(p, iri)),
            matches=tuple(
                Match(_MATCHES[p], iri, self.supports.get((subject, p, iri))) for p, iri in resources if p in _MATCHES
            ),
            support=support_of(self.graph, subject, last),
            notations=tuple(text.value for text in self.graph.texts(subject, SKOS + "notation")),
            frequency=as_integer(last.get(OI + "frequency")),
            deprecated=as_text(last.get(OWL + "deprecated")).value.lower() in ("true", "1"),
            replaced_by=tuple(self._name(iri) for p, iri in resources if p in _SUCCESSORS),
        )

    def collections(self, ontologies: list[str]) -> Iterator[Collection]:
        listed = [iri for ontology in ontologies for iri in self.graph.iris(ontology, OI + "collection")]
        for iri in filter(self._is_named, dict.fromkeys(self.graph.typed(_COLLECTIONS) + listed)):
            members = self.graph.iris(iri, SKOS + "member", OI + "member")
            members += [item for cell in self.graph.iris(iri, SKOS + "memberList") for item in self.graph.items(cell)]
            named = dict.fromkeys(map(self._name, filter(self._is_named, members)))
            yield Collection(iri, self._labels(iri), tuple(named))

    def outside_links(self) -> list[tuple[str, str]]:
        """The links whose child the file does not define."""
        up = _BROADER if self.is_skos else _SUBCLASS
        children = [iri for iri in self.graph.nodes.keys() - self.subjects if self._is_named(iri)]
        pairs = {(child, parent) for child in children for parent in self.graph.iris(child, up)}
        narrower = self.from_above.keys() - self.subjects
        pairs |= {(child, parent) for child in narrower for parent in self.from_above[child]}
        named = (pair for pair in pairs if all(self._is_named(end) and not end.startswith(BUILT_IN) for end in pair))
        return sorted((child, self._name(parent)) for child, parent in named)

    def _name(self, iri: str) -> str:
        return self.names.get(iri, iri)

    def _is_named(self, iri: str) -> bool:
        return not iri.startswith("_:") or iri in self.names

    def _is_related(self, predicate: str, target: str) -> bool:
        if predicate == RDFS + "seeAlso" and not self.is_skos:
            return target in self.subjects or bool(self.names)
        return predicate == SKOS + "related"

    def _link(self, subject: str, predicate: str, target: str, is_a: bool = True) -> Link:
        return Link(self._name(target), self.supports.get((subject, predicate, target)), is_a)

    def _labels(self, subject: str) -> tuple[Label, ...]:
        """`rdfs:label` is the preferred label in a language that has no other."""
        pairs = self.graph.nodes.get(subject, [])
        found = [
            (predicate, form)
            for predicate, value in pairs
            if predicate in _LABELS or predicate == _LABEL
            for form in ([value] if isinstance(value, Text) else self.graph.texts(value, SKOSXL + "literalForm"))
        ]
        preferred = {form.lang for predicate, form in found if _LABELS.get(predicate) == "pref"}
        labels = []
        for predicate, form in found:
            if predicate != _LABEL or not (preferred if self.is_skos else form.lang in preferred):
                support = self.supports.get((subject, predicate, form))
                labels.append(Label(form.value, form.lang, _LABELS.get(predicate, "pref"), support))
            elif not self.is_skos and all(form != other for p, other in found if p != _LABEL):
                labels.append(Label(form.value, form.lang, "alt"))
        return tuple(labels)

    def _definitions(self, subject: str, last: Mapping[str, object]) -> Iterator[Definition]:
        """Many ontologies define a class in its comment."""
        predicates = [p for p in _DEFINITIONS if p in last] or ([] if self.is_skos or self.names else [_COMMENT])
        for predicate in predicates:
            for value in self.graph.values(subject, predicate):
                for text in [value] if isinstance(value, Text) else self.graph.texts(value, RDF + "value"):
                    yield Definition(text.value, text.lang, self.supports.get((subject, predicate, text)))

    def _broader(self, subject: str, resources: list[tuple[str, str]]) -> tuple[Link, ...]:
        if self.is_skos:
            loose = {iri for predicate, iri in resources if predicate == oi.LOOSE_BROADER}
            above = [iri for predicate, iri in resources if predicate == _BROADER] + self.from_above.get(subject, [])
            return tuple(self._link(subject, _BROADER, iri, iri not in loose) for iri in dict.fromkeys(above))
        stated = [(p, iri) for p, iri in resources if p in (_SUBCLASS, oi.LOOSE_BROADER, _BROADER)]
        stated += [(_SUBCLASS, genus) for genus in self._genera(subject)]
        return tuple(self._link(subject, p, iri, p == _SUBCLASS) for p, iri in stated if not iri.startswith(BUILT_IN))

    def _genera(self, subject: str) -> Iterator[str]:
        """The named classes in `A and (r some B)`, when that defines the subject or lies above it."""
        for expression in self.graph.iris(subject, OWL + "equivalentClass", _SUBCLASS):
            for cell in self.graph.iris(expression, OWL + "intersectionOf") if expression.startswith("_:") else ():
                yield from filter(self._is_named, self.graph.items(cell))
