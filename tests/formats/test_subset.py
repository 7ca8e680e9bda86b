from pathlib import Path

import pytest
import rdflib
from hypothesis import given
from hypothesis import strategies as st
from rdflib.namespace import OWL, RDF, SKOS

from onto_induce import Document, InputError, formats, hierarchy
from onto_induce.api.subset import subset
from onto_induce.model import Label, Link, Support
from onto_induce.quality.subset import restrict
from tests.formats.samples import BASE, PUMPS, concept, edges, thesaurus

DATA = Path(__file__).parent / "data"
TREE = thesaurus(
    concept("thing"),
    concept("machine", "thing"),
    concept("pump", "machine", notations=("P1",)),
    concept("gear-pump", "pump", "gear-drive"),
    concept("gear-drive", "machine"),
    concept("indium", "thing", labels=(Label("indium", "en"), Label("In", "en", "alt"), Label("water", "nl"))),
)


def names(part):
    return {concept.name() for concept in part.concepts.values()}


@pytest.mark.parametrize("root", ["pump", "PUMP", "P1", BASE + "pump"])
def test_by_root(root):
    assert edges(subset(TREE, root=root)) == {("gear pump", "pump")}


def test_by_depth():
    assert names(subset(TREE, depth=1)) == {"thing", "machine", "indium"}
    assert names(subset(TREE, root="machine", depth=1)) == {"machine", "pump", "gear drive"}
    assert names(subset(TREE, root=["machine", "indium"], depth=0)) == {"machine", "indium"}


def test_by_terms_with_bridges_or_ancestors(caplog):
    assert edges(subset(TREE, terms=["Gear Pump", "thing", "valve"])) == {("gear pump", "thing")}
    assert "'valve'" in caplog.text
    assert edges(subset(TREE, terms=["gear pump", "pump"], root="machine")) == {
        ("gear pump", "pump"),
        ("pump", "machine"),
    }
    assert names(subset(TREE, terms=["pump"], ancestors=True)) == {"pump", "machine", "thing"}


def test_by_what_a_corpus_attests():
    corpus = Document("a", "Gear pumps move water in machines. These machines are loud.", "en")
    assert edges(subset(TREE, corpus=corpus)) == {("gear pump", "pump"), ("pump", "machine")}
    assert names(subset(TREE, corpus=corpus, min_frequency=2)) == {"machine"}


def test_a_bridge_is_as_sure_as_its_steps_together():
    chain = thesaurus(
        concept("a"),
        concept("b", broader=(Link(BASE + "a", Support(0.5), is_a=False),)),
        concept("c", broader=(Link(BASE + "b", Support(0.8)),)),
    )
    [bridge] = subset(chain, terms=["a", "c"]).concepts[BASE + "c"].broader
    assert (bridge.target, bridge.support.confidence, bridge.is_a) == (BASE + "a", 0.4, False)


def test_nothing_points_to_a_dropped_concept():
    text = formats.dump(subset(PUMPS, terms=["impeller", "cog pump"])).decode()
    assert ":gear-pump" not in text and ":pump " not in text and ":machine" not in text


NODES = st.integers(0, 7)


@given(st.sets(st.tuples(NODES, NODES), max_size=14), st.sets(NODES))
def test_ancestry_among_kept_concepts_is_unchanged(links, kept):
    whole = thesaurus(*(concept(f"c{n}", *(f"c{up}" for down, up in links if down == n)) for n in range(8)))
    iris = {f"{BASE}c{n}" for n in kept}
    before, after = hierarchy.parents(whole), hierarchy.parents(restrict(whole, iris))
    assert set(after) == iris
    for iri in iris:
        assert hierarchy.reachable(after, iri) - {iri} == (hierarchy.reachable(before, iri) & iris) - {iri}


def test_a_hierarchy_of_5000_levels():
    chain = thesaurus(concept("c0"), *(concept(f"c{level + 1}", f"c{level}") for level in range(4999)))
    assert edges(subset(chain, root="c0", terms=["c4999"])) == {("c4999", "c0")}
    assert len(subset(chain, terms=[f"c{level}" for level in range(0, 5000, 2)]).concepts) == 2500


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({}, "Say what to keep"),
        ({"root": "valve"}, "No concept is called 'valve'"),
        ({"root": "pump"}, r"(?s)2 concepts are called 'pump'.*pw-2  pump: a machine that moves"),
        ({"terms": ["valve"]}, "No concept meets"),
    ],
)
def test_what_cannot_be_cut_is_explained(options, message):
    with pytest.raises(InputError, match=message):
        subset(DATA / "pumps-lmf.xml", **options)


def test_the_command_keeps_the_model_the_iris_and_the_notes(cli, tmp_path):
    assert cli("subset", DATA / "pumps-xl.ttl", "--root", "pump", "-o", tmp_path / "a.ttl").status == 0
    concepts = rdflib.Graph().parse(tmp_path / "a.ttl")
    assert list(concepts.subjects(SKOS.scopeNote)) == list(concepts.subjects(RDF.type, SKOS.Concept)) != []
    assert cli("subset", DATA / "protege.owl", "--root", "Pump", "-o", tmp_path / "b.ttl").status == 0
    classes = rdflib.Graph().parse(tmp_path / "b.ttl").subjects(RDF.type, OWL.Class)
    assert {iri.fragment for iri in classes} == {"Pump", "GearPump"}
