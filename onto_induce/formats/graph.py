"""Reads a thesaurus out of RDF statements, whether they use SKOS, SKOS-XL, OWL or RDFS."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from math import isfinite
from typing import get_args

from onto_induce.formats import annotations as oi
from onto_induce.formats.building import assemble
from onto_induce.formats.declarations import BUILT_IN
from onto_induce.formats.namespaces import DC, DCTERMS, OBO, OBO_IN_OWL, OI, OWL, RDF, RDFS, SKOS, SKOSXL, TYPE
from onto_induce.formats.nodes import Statement, Text
from onto_induce.model import (
    Collection,
    Concept,
    Definition,
    Evidence,
    Label,
    LabelKind,
    Link,
    Match,
    MatchKind,
    Support,
    Thesaurus,
)

Pairs = list[tuple[str, str | Text]]
_LABELS: dict[str, LabelKind] = {
    **{f"{namespace}{kind}Label": kind for namespace in (SKOS, SKOSXL) for kind in get_args(LabelKind)},
    **{f"{OBO_IN_OWL}has{scope}Synonym": "alt" for scope in ("Exact", "Related", "Broad", "Narrow")},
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


class Graph:
    """Statements by subject, in the order of the file."""

    def __init__(self, statements: Iterable[Statement]) -> None:
        self.nodes: dict[str, Pairs] = {}
        self.members: dict[str | Text, dict[str, None]] = {}
        for subject, predicate, value in statements:
            self.nodes.setdefault(subject, []).append((predicate, value))
            if predicate == TYPE:
                self.members.setdefault(value, {})[subject] = None

    def typed(self, kinds: Iterable[str]) -> list[str]:
        return list({iri: None for kind in sorted(kinds) for iri in self.members.get(kind, ())})

    def values(self, subject: str, *predicates: str) -> list[str | Text]:
        """The values of the first predicate, then those of the next."""
        pairs = self.nodes.get(subject, ())
        return [value for wanted in predicates for predicate, value in pairs if predicate == wanted]

    def iris(self, subject: str, *predicates: str) -> list[str]:
        return [value for value in self.values(subject, *predicates) if isinstance(value, str)]

    def texts(self, subject: str, *predicates: str) -> list[Text]:
        return [value for value in self.values(subject, *predicates) if isinstance(value, Text)]

    def items(self, cell: str) -> Iterator[str]:
        """The resources in an RDF list."""
        seen = set()
        while cell not in seen and cell in self.nodes:
            seen.add(cell)
            yield from self.iris(cell, RDF + "first")
            cell = next(iter(self.iris(cell, RDF + "rest")), cell)


def read(statements: Iterable[Statement], fallback_iri: str) -> Thesaurus:
    """Its SKOS concepts or, if it has none, its classes."""
    graph = Graph(statements)
    ontologies = graph.typed([OWL + "Ontology"])
    own_scheme = [iri for ontology in ontologies for iri in graph.iris(ontology, OI + "scheme")]
    subjects = [] if own_scheme else _skos_concepts(graph)
    is_skos = bool(subjects) or (not own_scheme and bool(graph.typed(_SCHEMES)) and not _classes(graph))
    subjects = subjects if is_skos else _classes(graph)
    names = {iri: concept for iri in subjects if not is_skos for concept in graph.iris(iri, OI + "concept")[:1]}
    names |= {iri: f"{fallback_iri}#{iri[2:]}" for iri in subjects if iri.startswith("_:")}
    reader = _Reader(graph, is_skos, names, _supports(graph), _stated_from_above(graph), frozenset(subjects))
    heads = [head for head in (_schemes(graph) if is_skos else []) + ontologies if not head.startswith("_:")]
    iri = next(iter(own_scheme + heads), fallback_iri)
    thesaurus = assemble(iri, map(reader.concept, subjects))
    return _with_metadata(thesaurus, graph, heads[:1] + ontologies, tuple(reader.collections(ontologies)))


def _skos_concepts(graph: Graph) -> list[str]:
    """Those typed as such, and those that only their properties show to be concepts."""
    kinds = {SKOS + "Concept"}
    kinds |= {iri for iri in graph.typed(_CLASSES) if SKOS + "Concept" in graph.iris(iri, _SUBCLASS)}
    typed = dict.fromkeys(graph.typed(kinds))
    others = {*graph.typed(_SCHEMES | _COLLECTIONS | _CLASSES | {SKOSXL + "Label", OWL + "Ontology"})}
    signs = {_BROADER, _NARROWER, SKOS + "related", SKOS + "topConceptOf"}
    if not typed and not graph.typed(_CLASSES):
        signs |= {SKOS + "prefLabel", SKOSXL + "prefLabel"}
    untyped = (iri for iri in graph.nodes if iri not in typed and iri not in others)
    return [*typed, *(iri for iri in untyped if any(predicate in signs for predicate, _ in graph.nodes[iri]))]


def _classes(graph: Graph) -> list[str]:
    found = graph.typed(_CLASSES)
    found += [iri for iri, pairs in graph.nodes.items() if any(predicate == _SUBCLASS for predicate, _ in pairs)]
    named = (iri for iri in dict.fromkeys(found) if not iri.startswith(("_:", SKOS, *BUILT_IN)))
    return [iri for iri in named if not graph.values(iri, OI + "external")]


def _schemes(graph: Graph) -> list[str]:
    """The one with the most said about it first, which is mostly its top concepts."""
    return sorted(graph.typed(_SCHEMES), key=lambda iri: (-len(graph.nodes[iri]), iri))


def _stated_from_above(graph: Graph) -> dict[str, list[str]]:
    above: dict[str, list[str]] = {}
    for parent, pairs in graph.nodes.items():
        for predicate, child in pairs:
            if predicate == _NARROWER and isinstance(child, str):
                above.setdefault(child, []).append(parent)
    return above


def _number(value: object) -> float | None:
    try:
        return number if isinstance(value, Text) and isfinite(number := float(value.value)) else None
    except ValueError:
        return None


def _integer(value: object) -> int | None:
    return None if value is None or (number := _number(value)) is None else int(number)


def _text(value: object) -> Text:
    return value if isinstance(value, Text) else Text(value if isinstance(value, str) else "")


def _evidence(pairs: Pairs) -> Evidence:
    get = dict(pairs).get
    quote, method, document = _text(get(oi.QUOTE)), _text(get(oi.METHOD)), _text(get(oi.DOCUMENT))
    return Evidence(method.value, quote.value, document.value, _integer(get(oi.OFFSET)), quote.lang)


def _support(graph: Graph, subject: str, last: Mapping[str, str | Text]) -> Support | None:
    if oi.CONFIDENCE not in last or (confidence := _number(last[oi.CONFIDENCE])) is None:
        return None
    evidence = tuple(_evidence(graph.nodes.get(node, [])) for node in graph.iris(subject, oi.EVIDENCE))
    return Support(confidence, evidence, "curated" if _text(last.get(oi.STATUS)).value == "curated" else "induced")


def _supports(graph: Graph) -> dict[tuple[object, ...], Support | None]:
    """By the statement that each annotates."""
    axioms = ((axiom, dict(graph.nodes[axiom])) for axiom in graph.typed([oi.AXIOM]))
    return {
        (last.get(oi.SOURCE), last.get(oi.PROPERTY), last.get(oi.TARGET)): _support(graph, axiom, last)
        for axiom, last in axioms
        if oi.CONFIDENCE in last
    }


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
            support=_support(self.graph, subject, last),
            notations=tuple(text.value for text in self.graph.texts(subject, SKOS + "notation")),
            frequency=_integer(last.get(OI + "frequency")),
            deprecated=_text(last.get(OWL + "deprecated")).value.lower() in ("true", "1"),
            replaced_by=tuple(self._name(iri) for p, iri in resources if p in _SUCCESSORS),
        )

    def collections(self, ontologies: list[str]) -> Iterator[Collection]:
        listed = [iri for ontology in ontologies for iri in self.graph.iris(ontology, OI + "collection")]
        for iri in filter(self._is_named, dict.fromkeys(self.graph.typed(_COLLECTIONS) + listed)):
            members = self.graph.iris(iri, SKOS + "member", OI + "member")
            members += [item for cell in self.graph.iris(iri, SKOS + "memberList") for item in self.graph.items(cell)]
            named = dict.fromkeys(map(self._name, filter(self._is_named, members)))
            yield Collection(iri, self._labels(iri), tuple(named))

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


def _with_metadata(thesaurus: Thesaurus, graph: Graph, heads: list[str], groups: tuple[Collection, ...]) -> Thesaurus:
    def texts(*predicates: str) -> list[Text]:
        return next((found for head in heads if (found := graph.texts(head, *predicates))), [])

    def text(*predicates: str) -> str:
        found = texts(*predicates)
        return min(found, key=lambda text: text.lang not in languages[:1]).value if found else ""

    stated = [text.value for text in texts(DCTERMS + "language")] if texts(OI + "generator") else []
    titled = [text.lang for text in texts(DCTERMS + "title")]
    languages = tuple(
        stated or [t.value for t in texts(DCTERMS + "language") if len(t.value) == 2] or thesaurus.languages
    )
    if len(titled) == 1 and stated:  # an editor may have sorted the list
        languages = tuple(sorted(languages, key=lambda lang: lang not in titled))
    settings = (setting.value.partition("=") for setting in texts(OI + "setting"))
    return Thesaurus(
        iri=thesaurus.iri,
        concepts=thesaurus.concepts,
        title=text(DCTERMS + "title", DC + "title", SKOS + "prefLabel", _LABEL),
        description=text(DCTERMS + "description", DC + "description", SKOS + "definition", _COMMENT),
        languages=languages,
        collections=groups,
        created=text(DCTERMS + "created").removesuffix(oi.MIDNIGHT),
        license=next((iri for head in heads for iri in graph.iris(head, DCTERMS + "license") if iri[:2] != "_:"), ""),
        version=text(OWL + "versionInfo"),
        generator=text(OI + "generator"),
        settings=tuple((name, value) for name, _, value in settings),
    )
