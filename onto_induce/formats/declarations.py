"""Declares each term that a file uses, as OWL 2 DL demands. An `owl:imports` would need the network instead."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from onto_induce.formats.namespaces import OWL, RDF, RDFS, TYPE, XSD
from onto_induce.formats.nodes import Node, Properties, Statement, Text, grouped

CLASS, OBJECT, DATA, ANNOTATION = (
    OWL + name for name in ("Class", "ObjectProperty", "DatatypeProperty", "AnnotationProperty")
)
BUILT_IN = (RDF, RDFS, OWL, XSD)
_DATATYPE = RDFS + "Datatype"
_ORDER = [CLASS, _DATATYPE, OBJECT, DATA, ANNOTATION]
_BETWEEN_CLASSES = {RDFS + "subClassOf", OWL + "equivalentClass", OWL + "disjointWith", OWL + "complementOf"}
_FILLERS = {OWL + "someValuesFrom", OWL + "allValuesFrom", OWL + "onClass", OWL + "onDataRange", RDFS + "range"}
_CLASS_LISTS = {OWL + "unionOf", OWL + "intersectionOf", OWL + "disjointUnionOf"}
_BETWEEN_PROPERTIES = {RDFS + "subPropertyOf", OWL + "equivalentProperty", OWL + "inverseOf"}
_TRAITS = ("Transitive", "Symmetric", "Asymmetric", "Reflexive", "Irreflexive", "Functional", "InverseFunctional")
_PROPERTY_TRAITS = {f"{OWL}{trait}Property" for trait in _TRAITS}


def declared(nodes: Sequence[Node], extra: Sequence[Statement], known: Mapping[str, str]) -> list[Node]:
    """The ontology's own node, the declarations, the other nodes, and last the user's statements.

    `known` gives the properties that are not annotations.
    """
    theirs = list(grouped(extra).items())
    used: dict[str, None] = {}
    classes: dict[str, None] = {}
    for _, properties in [*nodes, *theirs]:
        _collect(properties, used, classes)
    kinds = dict.fromkeys(used, ANNOTATION) | _property_kinds(extra, known)
    kinds |= {iri: known[iri] for iri in kinds if iri in known}
    own_types = [p for _, p, v in extra if isinstance(v, Text) and v.datatype and not v.datatype.startswith(BUILT_IN)]
    kinds |= dict.fromkeys(own_types, ANNOTATION)  # OWL 2 DL allows such literals in annotations only
    needed = {*kinds.items(), *((iri, CLASS) for iri in [*classes, *_classes(extra)])}
    needed |= {(value.datatype, _DATATYPE) for *_, value in extra if isinstance(value, Text) and value.datatype}
    typed = {(subject, value) for subject, predicate, value in extra if predicate == TYPE}
    settled = {subject for subject, kind in typed if kind in _ORDER}
    settled.update(subject for subject, properties in nodes if properties[0] == (TYPE, CLASS))
    missing = [(iri, kind) for iri, kind in needed if iri not in settled and not iri.startswith((*BUILT_IN, "_:"))]
    missing.sort(key=lambda pair: (_ORDER.index(pair[1]), pair[0]))
    declarations: list[Node] = [(iri, [(TYPE, kind)]) for iri, kind in missing]
    return [nodes[0], *declarations, *nodes[1:], *theirs]


def _collect(properties: Properties, used: dict[str, None], classes: dict[str, None]) -> None:
    for predicate, value in properties:
        used[predicate] = None
        if isinstance(value, list):
            _collect(value, used, classes)
        elif predicate == TYPE and isinstance(value, str):
            classes[value] = None


def _classes(extra: Sequence[Statement]) -> Iterator[str]:
    """What the user's axioms treat as classes."""
    cells = {(subject, predicate): value for subject, predicate, value in extra}
    for subject, predicate, value in extra:
        if not isinstance(value, str):
            continue
        if predicate in _BETWEEN_CLASSES:
            yield from (subject, value)
        elif predicate in _FILLERS or predicate == RDFS + "domain":
            yield value
        elif predicate in _CLASS_LISTS or (
            predicate == OWL + "members" and cells.get((subject, TYPE)) == OWL + "AllDisjointClasses"
        ):
            yield from _items(value, cells)


def _items(cell: str, cells: Mapping[tuple[str, str], str | Text]) -> Iterable[str]:
    items: dict[str, str] = {}
    while cell not in items and isinstance(item := cells.get((cell, RDF + "first")), str):
        items[cell], cell = item, str(cells.get((cell, RDF + "rest")))
    return items.values()


def _property_kinds(extra: Sequence[Statement], known: Mapping[str, str]) -> dict[str, str]:
    """The properties that the user's axioms use logically: on data where their values are literals."""
    on_data = set()
    for subject, predicate, value in extra:
        if isinstance(value, Text):
            on_data.add(subject if predicate == OWL + "hasValue" else predicate)
        elif predicate in _FILLERS and value.startswith((XSD, RDF, RDFS)):
            on_data.add(subject)
    kinds = {subject: str(value) for subject, predicate, value in extra if predicate == TYPE and value in _ORDER[2:]}
    for subject, predicate, value in extra:
        if predicate == OWL + "onProperty":
            kinds.setdefault(str(value), DATA if on_data & {subject, value} else OBJECT)
        elif predicate in (RDFS + "domain", RDFS + "range") or (predicate == TYPE and value in _PROPERTY_TRAITS):
            kinds.setdefault(subject, DATA if subject in on_data else OBJECT)
    for subject, predicate, value in extra:
        if predicate in _BETWEEN_PROPERTIES and isinstance(value, str):
            default = OBJECT if predicate != RDFS + "subPropertyOf" else ANNOTATION
            kind = known.get(value) or kinds.get(value) or kinds.get(subject) or default
            kinds = {subject: kind, value: kind} | kinds
    return kinds
