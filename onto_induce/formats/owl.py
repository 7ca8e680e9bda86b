"""OWL and RDFS: concepts are classes."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from urllib.parse import quote

import pyoxigraph as ox

from onto_induce.formats import annotations, syntaxes
from onto_induce.formats.annotations import LOOSE_BROADER, Claim, described
from onto_induce.formats.declarations import BUILT_IN, CLASS, declared
from onto_induce.formats.namespaces import DCTERMS, OI, OWL, PREFIXES, RDFS, SKOS, TYPE
from onto_induce.formats.nodes import TRUE, Node, Properties, Statement, Text, grouped
from onto_induce.model import Concept, Label, Thesaurus

SUBCLASS = RDFS + "subClassOf"
_LABELS = {"pref": RDFS + "label", "alt": SKOS + "altLabel", "hidden": SKOS + "hiddenLabel"}
NOTES = {RDFS + "label", RDFS + "comment", RDFS + "seeAlso", RDFS + "isDefinedBy"}


def triples(thesaurus: Thesaurus) -> Iterator[ox.Triple]:
    return syntaxes.as_triples(nodes(thesaurus))


def namespace(thesaurus: Thesaurus) -> str:
    """Where the classes live: `https://example.org/pumps-owl/` for concepts in `https://example.org/pumps/`."""
    concepts = annotations.namespace(thesaurus)
    is_bare_host = re.fullmatch(r"[^/]*(//[^/]*/?)?.", concepts) and "//" in concepts
    return concepts[:-1].rstrip("/") + ("/owl" if is_bare_host else "-owl") + concepts[-1]


def class_iris(thesaurus: Thesaurus) -> dict[str, str]:
    """The class of each concept. They differ so that both files can be loaded together without punning."""
    old, new = annotations.namespace(thesaurus), namespace(thesaurus)
    return {iri: new + (iri[len(old) :] if iri.startswith(old) else quote(iri, safe="")) for iri in thesaurus.concepts}


def prefixes(thesaurus: Thesaurus, keep_iris: bool = False) -> dict[str, str]:
    concepts = annotations.namespace(thesaurus)
    return ({"": concepts} if keep_iris else {"": namespace(thesaurus), "concept": concepts}) | PREFIXES


def nodes(thesaurus: Thesaurus, extra: Sequence[Statement] = (), keep_iris: bool = False) -> list[Node]:
    """The whole file. With `keep_iris`, each class takes its concept's IRI."""
    iri = thesaurus.iri if keep_iris else namespace(thesaurus)[:-1]
    classes = {} if keep_iris else class_iris(thesaurus)
    found = _described(thesaurus, iri, CLASS, lambda name: classes.get(name, name))
    return declared(found, list(_on_classes(extra, classes | {thesaurus.iri: iri})), {})


def rdfs_nodes(thesaurus: Thesaurus, extra: Sequence[Statement] = ()) -> list[Node]:
    """RDFS classes under the concepts' own IRIs."""
    return [*_described(thesaurus, thesaurus.iri, RDFS + "Class", str), *grouped(extra).items()]


def _described(thesaurus: Thesaurus, ontology: str, kind: str, as_class: Callable[[str], str]) -> list[Node]:
    about: Properties = [(TYPE, OWL + "Ontology"), *annotations.metadata(thesaurus), (OI + "scheme", thesaurus.iri)]
    found = [(ontology, about + [(OI + "collection", collection.iri) for collection in thesaurus.collections])]
    for iri, concept in sorted(thesaurus.concepts.items()):
        found += described(as_class(iri), [kind], _claims(concept, as_class), concept.support)
    above = {link.target for concept in thesaurus.concepts.values() for link in concept.broader if link.is_a}
    for iri in sorted(above.union(*thesaurus.outside_links) - thesaurus.concepts.keys()):
        found.append((iri, [(TYPE, kind), (OI + "external", TRUE)]))
    found += [(child, [(SUBCLASS, as_class(parent))]) for child, parent in thesaurus.outside_links]
    for collection in thesaurus.collections:
        members = [(OI + "member", as_class(member), None) for member in collection.members]
        if claims := [*_label_claims(collection.labels), *members]:
            found += described(collection.iri, [], claims, None)
    return found


def _label_claims(labels: Iterable[Label]) -> list[Claim]:
    return [(_LABELS[label.kind], Text(label.text, label.lang), label.support) for label in labels]


def _claims(concept: Concept, as_class: Callable[[str], str]) -> Iterator[Claim]:
    yield from _label_claims(concept.labels)
    yield from annotations.common_claims(concept)
    for link in concept.broader:
        yield SUBCLASS if link.is_a else LOOSE_BROADER, as_class(link.target), link.support
    yield from ((RDFS + "seeAlso", as_class(link.target), link.support) for link in concept.related)
    yield from ((DCTERMS + "isReplacedBy", as_class(successor), None) for successor in concept.replaced_by)
    if as_class(concept.iri) != concept.iri:
        yield OI + "concept", concept.iri, None


def _on_classes(extra: Sequence[Statement], classes: dict[str, str]) -> Iterator[Statement]:
    """What the user says of a concept is said of its class. A note also stays on the concept, as it was written."""
    for statement in extra:
        subject, predicate, value = statement
        moved = classes.get(subject, subject), predicate, classes.get(value, value) if isinstance(value, str) else value
        yield moved
        if moved != statement and (predicate in NOTES or not predicate.startswith(BUILT_IN)):
            yield statement
