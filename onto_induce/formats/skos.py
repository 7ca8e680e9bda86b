"""SKOS and SKOS-XL: concepts are individuals."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from hashlib import sha256

import pyoxigraph as ox

from onto_induce import hierarchy
from onto_induce.formats import annotations, syntaxes
from onto_induce.formats.annotations import LOOSE_BROADER, Claim, described
from onto_induce.formats.declarations import CLASS, DATA, OBJECT, declared
from onto_induce.formats.graph import Graph
from onto_induce.formats.namespaces import DCTERMS, OI, OWL, PREFIXES, SKOS, SKOSXL, TYPE
from onto_induce.formats.nodes import TRUE, Node, Properties, Statement, Text
from onto_induce.model import Concept, Label, Thesaurus

_INDIVIDUAL = OWL + "NamedIndividual"
_OBJECT_PROPERTIES = """broader narrower related broaderTransitive narrowerTransitive semanticRelation inScheme
    topConceptOf hasTopConcept member memberList mappingRelation exactMatch closeMatch broadMatch narrowMatch
    relatedMatch"""
_KINDS = {
    **{SKOS + name: OBJECT for name in _OBJECT_PROPERTIES.split()},
    **{SKOSXL + name: OBJECT for name in ("prefLabel", "altLabel", "hiddenLabel", "labelRelation")},
    SKOS + "notation": DATA,
    SKOSXL + "literalForm": DATA,
}


def triples(thesaurus: Thesaurus) -> Iterator[ox.Triple]:
    return syntaxes.as_triples(nodes(thesaurus))


def prefixes(thesaurus: Thesaurus, xl: bool = False) -> dict[str, str]:
    return {"": annotations.namespace(thesaurus), **PREFIXES, **({"skosxl": SKOSXL} if xl else {})}


def nodes(thesaurus: Thesaurus, extra: Sequence[Statement] = (), xl: bool = False) -> list[Node]:
    """The whole file. With `xl`, each label is also a resource."""
    tops = set(hierarchy.roots(thesaurus))
    narrower = hierarchy.children(thesaurus)
    found = [_ontology(thesaurus), _scheme(thesaurus, tops)]
    for iri, concept in sorted(thesaurus.concepts.items()):
        claims = [*_label_claims(concept.labels), *_claims(concept, narrower), (SKOS + "inScheme", thesaurus.iri, None)]
        if iri in tops:
            claims.append((SKOS + "topConceptOf", thesaurus.iri, None))
        resources = {_label_iri(iri, label): label for label in concept.labels} if xl else {}
        claims += [(f"{SKOSXL}{label.kind}Label", name, None) for name, label in resources.items()]
        found += described(iri, [_INDIVIDUAL, SKOS + "Concept"], claims, concept.support)
        found += [_label_node(name, label) for name, label in resources.items()]
    for child, parent in thesaurus.outside_links:
        found.append((child, [(OI + "external", TRUE), (SKOS + "broader", parent)]))
    for collection in thesaurus.collections:
        claims = [*_label_claims(collection.labels), (SKOS + "inScheme", thesaurus.iri, None)]
        claims += [(SKOS + "member", member, None) for member in collection.members]
        found += described(collection.iri, [_INDIVIDUAL, SKOS + "Collection"], claims, None)
    return declared(found, extra, _KINDS)


def missing_nodes(thesaurus: Thesaurus, graph: Graph, xl: bool) -> list[Node]:
    """What someone's SKOS file lacks for every tool to read it: types, plain labels and, with `xl`, XL labels."""
    found: list[Node] = []
    for iri, concept in thesaurus.concepts.items():
        if not (stated := set(graph.nodes.get(iri, ()))):
            continue
        needed = [claim[:2] for claim in [(TYPE, SKOS + "Concept", None), *_label_claims(concept.labels)]]
        resources = {_label_iri(iri, label): label for label in concept.labels if xl and not _is_xl(graph, iri, label)}
        needed += [(f"{SKOSXL}{label.kind}Label", name) for name, label in resources.items()]
        found.append((iri, [pair for pair in needed if pair not in stated]))
        found += [_label_node(name, label) for name, label in resources.items()]
    if xl and any(kind == SKOSXL + "Label" for _, properties in found for _, kind in properties):
        kinds = {SKOSXL + "Label": CLASS} | {iri: kind for iri, kind in _KINDS.items() if iri.startswith(SKOSXL)}
        found += [(iri, [(TYPE, kind)]) for iri, kind in kinds.items() if iri not in graph.nodes]
    return [node for node in found if node[1]]


def _is_xl(graph: Graph, concept: str, label: Label) -> bool:
    resources = graph.iris(concept, f"{SKOSXL}{label.kind}Label")
    return any(Text(label.text, label.lang) in graph.texts(iri, SKOSXL + "literalForm") for iri in resources)


def _ontology(thesaurus: Thesaurus) -> Node:
    namespace = annotations.namespace(thesaurus)
    iri = namespace[:-1] if namespace[:-1] != thesaurus.iri else namespace
    return iri, [(TYPE, OWL + "Ontology"), *annotations.heading(thesaurus)]


def _scheme(thesaurus: Thesaurus, tops: Iterable[str]) -> Node:
    properties: Properties = [(TYPE, _INDIVIDUAL), (TYPE, SKOS + "ConceptScheme")]
    if thesaurus.title:
        properties.append((SKOS + "prefLabel", annotations.in_main_language(thesaurus.title, thesaurus)))
    properties += annotations.metadata(thesaurus)
    return thesaurus.iri, properties + [(SKOS + "hasTopConcept", top) for top in sorted(tops)]


def _label_claims(labels: Iterable[Label]) -> list[Claim]:
    return [(f"{SKOS}{label.kind}Label", Text(label.text, label.lang), label.support) for label in labels]


def _claims(concept: Concept, narrower: Mapping[str, list[str]]) -> Iterator[Claim]:
    yield from annotations.common_claims(concept)
    yield from ((SKOS + "broader", link.target, link.support) for link in concept.broader)
    yield from ((LOOSE_BROADER, link.target, None) for link in concept.broader if not link.is_a)
    yield from ((SKOS + "narrower", child, None) for child in sorted(narrower.get(concept.iri, ())))
    yield from ((SKOS + "related", link.target, link.support) for link in concept.related)
    yield from ((DCTERMS + "isReplacedBy", successor, None) for successor in concept.replaced_by)


def _label_iri(concept: str, label: Label) -> str:
    digest = sha256(ascii((label.kind, label.lang, label.text)).encode()).hexdigest()
    return f"{concept}-label-{digest[:10]}"


def _label_node(iri: str, label: Label) -> Node:
    form = Text(label.text, label.lang)
    return iri, [(TYPE, _INDIVIDUAL), (TYPE, SKOSXL + "Label"), (SKOSXL + "literalForm", form)]
