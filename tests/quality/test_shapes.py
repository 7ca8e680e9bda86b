"""Each shape has data that breaks it, and the set-wise engine gives the results that pySHACL gives."""

from functools import cache

import pyoxigraph as ox
import pyshacl
import pytest
import rdflib
from hypothesis import given, settings
from hypothesis import strategies as st
from rdflib.namespace import SH

from onto_induce import files, hierarchy
from onto_induce.quality.shacl import graph, setwise
from onto_induce.quality.shacl.ancestry import Ancestry
from onto_induce.quality.validation import shipped_shapes, validate

PREFIXES = """
@prefix : <https://example.org/> . @prefix skos: <http://www.w3.org/2004/02/skos/core#> .
@prefix xl: <http://www.w3.org/2008/05/skos-xl#> . @prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> . @prefix oi: <https://w3id.org/onto-induce#> .
@prefix xsd: <http://www.w3.org/2001/XMLSchema#> . @prefix sh: <http://www.w3.org/ns/shacl#> .
"""
CLEAN = """
:scheme a skos:ConceptScheme ; skos:hasTopConcept :machine .
:machine a skos:Concept ; skos:prefLabel "machine"@en ; skos:inScheme :scheme .
:pump a skos:Concept ; skos:prefLabel "pump"@en, "bomba"@es ; skos:broader :machine .
:gear a skos:Concept ; skos:prefLabel "gear pump"@en ; skos:broader :pump .
:fan a skos:Concept ; skos:prefLabel "fan"@en ; skos:broader :machine ; skos:related :pump .
:link a owl:Axiom ; owl:annotatedSource :gear ; owl:annotatedProperty skos:broader ; owl:annotatedTarget :pump ;
    oi:confidence 0.9 ; oi:status "induced" ; oi:evidence :quote .
:quote oi:method "pattern" ; oi:offset 3 .
"""
BREAKS = [
    ("S9", ":scheme a skos:Concept ; skos:prefLabel 'all'@en ; skos:related :fan ."),
    ("S9", ":fan skos:inScheme :pump ."),
    ("S12", ":pump skos:altLabel :quote ."),
    ("S13", ":pump skos:altLabel 'pump'@en ."),
    ("S13", ":pump skos:hiddenLabel 'bomba'@es ."),
    ("S13", ":pump xl:prefLabel [ xl:literalForm 'Pumpe'@de ] ; xl:altLabel [ xl:literalForm 'Pumpe'@de ] ."),
    ("S13-hidden", ":pump skos:altLabel 'pumps'@en ; xl:hiddenLabel [ xl:literalForm 'pumps'@en ] ."),
    ("S14", ":pump skos:prefLabel 'pumps'@EN ."),
    ("S14", ":pump xl:prefLabel [ xl:literalForm 'pumps'@en ] ."),
    ("S14-untagged", ":scheme skos:prefLabel 'one', 'two' ."),
    ("S27", ":gear skos:related :machine ."),
    ("S27", ":machine skos:related :gear ."),
    ("S27", ":gear skos:broadMatch :other . :other skos:relatedMatch :gear ."),
    ("S37", ":fan a skos:Collection ."),
    ("S37", ":scheme skos:member :fan ."),
    ("S46", ":pump skos:exactMatch :other ; skos:broadMatch :other ."),
    ("S46", ":other skos:exactMatch :pump, :third . :pump skos:narrowMatch :third ."),
    ("cycle", ":x skos:broader :x ."),
    ("cycle", ":gear skos:narrower :machine ."),
    ("link_to_text", ":pump skos:broader 'device'@en ."),
    ("orphan", ":valve a skos:Concept ; skos:prefLabel 'valve'@en ."),
    ("redundant_link", ":machine skos:narrower :gear ."),
    ("shared_prefLabel", ":fan skos:prefLabel 'bomba'@es ."),
    ("no_prefLabel", ":valve a skos:Concept ; skos:broader :machine ."),
    ("no_language", ":pump skos:altLabel 'pumps' ."),
    ("empty_label", ":pump skos:altLabel ' '@en ."),
    ("untyped_concept", ":valve skos:prefLabel 'valve'@en ; skos:broader :machine ."),
    (
        "untyped_concept",
        ":valve skos:prefLabel 'valve'@en ; skos:inScheme :scheme . :scheme skos:hasTopConcept :valve .",
    ),
    ("undefined_link", ":pump skos:broader :device ."),
    ("undefined_link", ":pump skos:narrower :jet ."),
    ("undefined_link-superclass", ":A a owl:Class ; rdfs:subClassOf :B, owl:Thing, [ a owl:Restriction ] ."),
    ("undefined_link-subclass", ":B a owl:Class . :A rdfs:subClassOf :B ."),
    ("subclass_cycle", ":A a owl:Class ; rdfs:subClassOf :B . :B a owl:Class ; rdfs:subClassOf :A ."),
    ("confidence", ":link oi:confidence 0.5 ."),
    ("confidence", ":pump oi:confidence 1.01 ."),
    ("confidence", ":pump oi:confidence -0.001 ."),
    ("confidence", ":pump oi:confidence '0.5' ."),
    ("confidence", ":pump oi:evidence :quote ."),
    ("status", ":pump oi:confidence 1 ; oi:status 'guessed' ."),
    ("evidence", ":link oi:evidence :unsourced ."),
    ("evidence-offset", ":quote oi:offset -1 ."),
    ("axiom", ":link owl:annotatedTarget :machine ."),
]
SIDE_EFFECTS = {"cycle": {"redundant_link", "S27", "untyped_concept", "no_prefLabel"}}


def triples(turtle):
    return [quad.triple for quad in ox.parse(PREFIXES + turtle, ox.RdfFormat.TURTLE)]


@cache
def shapes_graph():
    shapes = rdflib.Graph()
    for path in files.resource("shapes").glob("*.ttl"):
        shapes.parse(path)
    return shapes


def by_pyshacl(turtle, advanced=True):
    data = rdflib.Graph().parse(data=PREFIXES + turtle, format="turtle")
    _, report, _ = pyshacl.validate(data, shacl_graph=shapes_graph(), advanced=advanced)
    fields = (SH.sourceShape, SH.sourceConstraintComponent, SH.focusNode, SH.value, SH.resultSeverity)
    results = report.objects(None, SH.result)
    return {tuple(str(report.value(result, field, default="")) for field in fields) for result in results}


def by_us(turtle):
    shapes = shipped_shapes()
    results = setwise.run(shapes, graph.Graph(triples(turtle), setwise.mentioned(shapes)))
    rows = ((result.shape, result.component, result.focus, result.value, result.severity) for result in results)
    return {tuple("" if term is None else term.value for term in row) for row in rows}


def test_clean_data_has_no_finding():
    assert validate(triples(CLEAN)).findings == ()
    assert by_pyshacl(CLEAN) == set()


@pytest.mark.parametrize(("shape", "defect"), BREAKS)
def test_a_defect_breaks_its_shape_and_no_other_check(shape, defect):
    report = validate(triples(CLEAN + defect))
    check = shape.partition("-")[0]
    assert graph.CHECK[shape] in {result.shape for result in report.results}
    assert set(report.counts()) - SIDE_EFFECTS.get(check, set()) == {check}
    is_warning = shipped_shapes().value(graph.CHECK[shape], graph.SH.severity) == graph.SH.Warning
    assert report.conforms == is_warning


def test_every_shape_has_a_defect_that_breaks_it():
    assert set(shipped_shapes().subjects(graph.SH.message)) == {graph.CHECK[shape] for shape, _ in BREAKS}


def test_pyshacl_agrees_on_all_the_defects_at_once():
    turtle = CLEAN + "\n".join(defect for _, defect in BREAKS if "@EN" not in defect)
    assert by_us(turtle) == by_pyshacl(turtle)


def test_an_engine_without_rules_finds_the_defects_that_are_stated_plainly():
    defects = ":pump skos:altLabel 'pump'@en ; skos:prefLabel 'x'@en ; skos:related :machine ; skos:broader :gear ."
    found = {shape.rpartition("#")[2] for shape, *_ in by_pyshacl(CLEAN + defects, advanced=False)}
    assert {"S13", "S14", "S27", "cycle"} <= found


def statements(predicates, objects):
    parts = [[":a", ":b", ":c", ":d", ":e"], predicates.split(), objects]
    return st.tuples(*map(st.sampled_from, parts)).map(lambda triple: " ".join(triple) + " .")


NODES = [":a", ":b", ":c", ":d", ":e"]
STATEMENTS = st.one_of(
    statements("skos:broader skos:narrower skos:related rdfs:subClassOf", NODES),
    statements("skos:exactMatch skos:broadMatch skos:narrowMatch skos:relatedMatch skos:broaderTransitive", NODES),
    statements("skos:inScheme skos:hasTopConcept skos:member xl:prefLabel xl:altLabel oi:evidence", NODES),
    statements("a rdfs:subClassOf", ["skos:Concept", "skos:ConceptScheme", "skos:Collection", "owl:Class", ":a"]),
    statements("skos:prefLabel skos:altLabel skos:hiddenLabel xl:literalForm", ["'x'@en", "'y'@en", "'x'", "''", ":a"]),
    statements("oi:confidence oi:offset oi:status owl:deprecated", ["0.5", "2", "-1", "true", "'induced'", ":a"]),
)


@settings(max_examples=40)
@given(st.lists(STATEMENTS, min_size=8, max_size=30))
def test_pyshacl_agrees_on_any_graph(lines):
    assert by_us("\n".join(lines)) == by_pyshacl("\n".join(lines))


@settings(max_examples=200)
@given(st.dictionaries(st.integers(0, 11), st.lists(st.integers(0, 11), max_size=3), min_size=4))
def test_ancestry_is_reachability(above):
    ancestry = Ancestry(above)
    for node in range(12):
        assert {top for top in range(12) if ancestry.is_above(top, node)} == hierarchy.reachable(above, node)


def test_a_shape_that_the_engine_does_not_know_is_not_passed_over():
    shapes = graph.Graph(triples(":s sh:targetClass skos:Concept ; sh:closed true ."))
    with pytest.raises(NotImplementedError, match="closed"):
        setwise.run(shapes, graph.Graph(triples(CLEAN)))


def test_a_hierarchy_of_5000_levels():
    chain = "".join(f":c{n} a skos:Concept ; skos:prefLabel 'c{n}'@en ; skos:narrower :c{n + 1} ." for n in range(5000))
    chain += ":c5000 a skos:Concept ; skos:prefLabel 'last'@en ."
    assert validate(triples(chain)).findings == ()
    assert validate(triples(chain + ":c0 skos:related :c5000 ; skos:narrower :c4000 .")).counts() == {
        "S27": 1,
        "redundant_link": 1,
    }
    assert validate(triples(chain + ":c0 skos:broader :c5000 .")).counts()["cycle"] == 5001
