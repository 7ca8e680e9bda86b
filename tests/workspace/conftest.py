"""A small draft about pumps, and a workspace that holds it."""

import pytest

from onto_induce.model import (
    Collection,
    Concept,
    Definition,
    Draft,
    Evidence,
    Label,
    Link,
    Match,
    Suggestion,
    Support,
    TermKey,
    Thesaurus,
)
from onto_induce.web.outputs import export
from onto_induce.workspace import Workspace

TREE = {
    "machine": None,
    "pump": "machine",
    "centrifugal pump": "pump",
    "displacement pump": "pump",
    "gear pump": "displacement pump",
    "compressor": "machine",
    "part": None,
    "impeller": "part",
    "rotor": "part",
    "valve": None,
}


def _sure(confidence, quote="pumps such as gear pumps"):
    return Support(confidence, (Evidence("pattern", quote, "manual.txt", 12, "en"),))


def _draft(tree=TREE, *, synonyms=None, prefix="urn:draft:"):
    """A concept for each term of `tree`, the first the most frequent. `term/sense` is one sense of a term."""
    synonyms = {"displacement pump": ["PD pump"]} if synonyms is None else synonyms
    iris = {term: f"{prefix}{number}" for number, term in enumerate(tree)}
    related = {"centrifugal pump": "impeller", "impeller": "centrifugal pump"}
    concepts, keys = {}, {}
    for number, (term, parent) in enumerate(tree.items()):
        lemma, _, sense = term.partition("/")
        others = synonyms.get(term, [])
        name = Label(f"{lemma} ({sense})" if sense else lemma, "en")
        keys[iris[term]] = (TermKey("en", lemma, sense), *(TermKey("en", other.lower()) for other in others))
        concepts[iris[term]] = Concept(
            iris[term],
            labels=(name, *(Label(other, "en", "alt", _sure(0.9)) for other in others)),
            definitions=(Definition("A machine that moves a fluid.", "en", _sure(0.8)),) * (term == "pump"),
            broader=(Link(iris[parent], _sure(0.9 - number / 100)),) if parent in iris else (),
            related=(Link(iris[related[term]], _sure(0.7)),) if related.get(term) in iris else (),
            matches=(Match("closeMatch", "https://other.example/pump", _sure(0.7)),) * (term == "pump"),
            support=_sure(0.95),
            frequency=100 - number,
        )
    suggestions = [Suggestion("concept", f"{prefix}seal", "seal", _sure(0.3), "en")] * ("seal" not in tree)
    if {"valve", "part", "pump"} <= iris.keys():
        suggestions.append(Suggestion("broader", iris["valve"], iris["part"], _sure(0.4, "parts such as valves")))
        suggestions.append(Suggestion("label", iris["pump"], "pumping unit", _sure(0.2), "en"))
    members = tuple(iris[term] for term in ("impeller", "rotor") if term in iris)
    groups = (Collection(f"{prefix}group", (Label("rotation", "en"),), members),) if members else ()
    thesaurus = Thesaurus(f"{prefix}scheme", concepts, languages=("en",), collections=groups)
    return Draft(thesaurus, keys, tuple(suggestions))


@pytest.fixture(scope="session")
def tree():
    return TREE


@pytest.fixture(scope="session")
def draft():
    return _draft


@pytest.fixture
def workspace(tmp_path):
    """A workspace with the draft stored. Its concepts have IRIs such as `urn:p:pump`."""
    made = Workspace.prepare(tmp_path / "out", base_iri="urn:p:", date="2026-01-15")
    made.store_draft(_draft())
    return made


@pytest.fixture
def exported(tmp_path):
    made = Workspace.prepare(tmp_path / "out", base_iri="https://pumps.example/id/", date="2026-01-15", title="Pumps")
    made.store_draft(_draft())
    export(made)
    return made
