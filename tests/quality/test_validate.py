"""The `validate` command and function."""

import json
import shutil

import pytest
import rdflib
from rdflib.namespace import SH

from onto_induce import Concept, InputError, Label, Thesaurus
from onto_induce.api.validate import validate
from onto_induce.formats import rdf, skos, syntaxes
from onto_induce.formats.nodes import statements
from onto_induce.model import Evidence, Link, Support
from onto_induce.quality.validation import validate_nodes

PREFIXES = """
@prefix : <https://example.org/> . @prefix skos: <http://www.w3.org/2004/02/skos/core#> .
@prefix owl: <http://www.w3.org/2002/07/owl#> . @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix xsd: <http://www.w3.org/2001/XMLSchema#> . @prefix sh: <http://www.w3.org/ns/shacl#> .
@prefix oi: <https://w3id.org/onto-induce#> .
"""
PUMPS = """
:c1 a skos:Concept ; skos:prefLabel "pump"@en ; skos:definition "It moves fluid."@en ; skos:notation "1"^^xsd:int .
:c2 a skos:Concept ; skos:prefLabel "gear pump"@en ; skos:broader :c1 .
"""
needs_java = pytest.mark.skipif(not shutil.which("java"), reason="needs Java: apt install default-jre-headless")


@pytest.fixture
def write(tmp_path):
    def call(turtle, name="data.ttl"):
        (tmp_path / name).write_text(PREFIXES + turtle, encoding="utf-8")
        return tmp_path / name

    return call


def test_nodes_get_the_report_of_the_file_that_they_are_written_to(write, tmp_path):
    one, two = "https://example.org/c1", "https://example.org/c2"
    unsure = Support(1.5, (Evidence("pattern", "a\x01 quote", "document", -3, "en-GB"),))
    concepts = [
        Concept(one, (Label("pump\x01", "en-GB", "pref", unsure),), related=(Link(two, unsure),)),
        Concept(two, (Label("gear pump", "en"),), broader=(Link(one, Support(0.5)),), support=unsure),
    ]
    thesaurus = Thesaurus("https://example.org/scheme", {concept.iri: concept for concept in concepts})
    extra = rdf.read_triples(write(':c1 skos:prefLabel "other"@en-gb ; skos:note [ skos:notation 7 ] .'))
    nodes = skos.nodes(thesaurus, list(statements(extra)))
    (path := tmp_path / "thesaurus.ttl").write_bytes(syntaxes.write(nodes, "turtle", skos.prefixes(thesaurus)))
    report = validate_nodes(nodes)
    assert len(report.findings) >= 3
    assert report == validate(path)


def test_a_violation_names_concepts_by_label_and_exits_with_1(cli, write):
    status, out, _ = cli("validate", write(PUMPS + ":c1 skos:related :c2 . :c2 skos:related :c1 ."))
    assert status == 1
    assert "Violation S27, 1 link." in out
    assert "gear pump <https://example.org/c2>: pump" in out


def test_warnings_fail_only_when_strict(cli, write):
    path = write(PUMPS + ":c2 skos:altLabel 'gears' .")
    assert cli("validate", path).status == 0
    assert cli("validate", path, "--strict").status == 1
    assert json.loads(cli("validate", path, "--format", "jsonl").out)["values"] == ['"gears"']


def test_long_lists_are_cut_unless_all_are_asked_for(cli, write):
    path = write("".join(f":c{n} a skos:Concept ; skos:prefLabel 'lone {n}'@en ." for n in range(25)))
    assert "and 15 more" in cli("validate", path).out
    assert cli("validate", path, "--all").out.count("lone") == 25


def test_a_label_cannot_control_the_terminal(cli, write):
    assert "\x1b" not in cli("validate", write(":c a skos:Concept ; skos:prefLabel '\\u001b[2J' .")).out


def test_a_bad_annotation_is_named_by_its_statement():
    labels = {iri: (Label(iri[-1], "en"),) for iri in ("urn:x:a", "urn:x:b")}
    link = Link("urn:x:b", Support(1.5, (Evidence("pattern", "a quote", offset=-1),)))
    concepts = [Concept("urn:x:a", labels["urn:x:a"], broader=(link,)), Concept("urn:x:b", labels["urn:x:b"])]
    report = validate(Thesaurus("urn:x:scheme", {concept.iri: concept for concept in concepts}))
    assert [(finding.name, finding.values) for finding in report.findings] == [
        ("a broader b", ("1.5",)),
        ("evidence for a broader b", ("-1",)),
    ]


def test_an_rdflib_graph_and_a_workspace_are_read(write, tmp_path):
    path = write(PUMPS + ":c1 skos:altLabel 'pump'@en .", "thesaurus.ttl")
    assert validate(rdflib.Graph().parse(path)).counts() == validate(tmp_path).counts() == {"S13": 1}


@pytest.mark.parametrize("ending", ["ttl", "rdf", "nt", "jsonld"])
def test_the_shacl_report_is_standard_and_repeatable(cli, write, tmp_path, ending):
    path, target = write(PUMPS + ":c1 skos:related :c2 . [] oi:confidence 2 ."), tmp_path / f"report.{ending}"
    cli("validate", path, "--report", target)
    first, report = target.read_bytes(), rdflib.Graph().parse(target)
    assert [value.value for value in report.objects(None, SH.conforms)] == [False]
    result = report.value(None, SH.focusNode, rdflib.URIRef("https://example.org/c2"))
    assert report.value(result, SH.sourceConstraintComponent) == SH.DisjointConstraintComponent
    assert report.value(report.value(result, SH.resultPath), SH.oneOrMorePath)
    cli("validate", path, "--report", target)
    assert target.read_bytes() == first


def test_the_report_never_replaces_the_data(cli, write):
    path = write(PUMPS)
    assert cli("validate", path, "--report", path).status == 2
    assert "gear pump" in path.read_text()


CORE = ":Defined sh:targetClass skos:Concept ; sh:property [ sh:path skos:definition ; sh:minCount 1 ] ."
SPARQL = """:Short sh:targetClass skos:Concept ; sh:severity sh:Warning ; sh:sparql [ sh:message "Too long" ; sh:select
    "SELECT $this ?value { $this <http://www.w3.org/2004/02/skos/core#prefLabel> ?value FILTER(STRLEN(?value) > 5) }"
] ."""
TYPED = ":Typed sh:targetClass skos:Concept ; sh:property [ sh:path skos:notation ; sh:datatype xsd:int ] ."


def test_own_shapes_add_findings(write):
    report = validate(write(PUMPS), shapes=[write(CORE, "core.ttl"), write(SPARQL, "sparql.ttl")])
    assert [(finding.check, finding.severity, finding.name) for finding in report.findings] == [
        ("definition MinCount", "violation", "gear pump"),
        ("Short", "warning", "gear pump"),
    ]
    assert len(list(rdflib.Graph().parse(data=report.shacl()).objects(None, SH.result))) == 2


def test_own_shapes_see_the_datatypes_that_the_file_has(write):
    assert validate(write(PUMPS), shapes=write(TYPED + SPARQL, "shapes.ttl")).counts() == {"Short": 1}


def test_closed_shapes_see_every_triple(write):
    closed = ":Closed sh:targetNode :c1 ; sh:closed true ."
    assert validate(write(PUMPS), shapes=write(closed, "shapes.ttl")).counts() == {"Closed": 4}


@pytest.mark.parametrize(
    ("shapes", "cause"),
    [
        (PUMPS, "no SHACL shapes"),
        (":S sh:targetClass skos:Concept ; sh:property [ sh:path skos:broader ; sh:minCount 'x' ] .", "cannot be run"),
        (":S sh:targetClass skos:Concept ; sh:sparql [ sh:select 'SELECT' ] .", "not SPARQL"),
        (":S sh:target [ sh:select 'SELECT ?this { { SERVICE <urn:x:elsewhere> { ?this ?p ?o } } }' ] .", "SERVICE"),
        (":S sh:target [ sh:select 'SELECT ?this FROM <urn:x:elsewhere> { ?this ?p ?o }' ] .", "FROM"),
    ],
)
def test_bad_shapes_get_a_message(cli, write, shapes, cause):
    status, _, err = cli("validate", write(PUMPS), "--shapes", write(shapes, "shapes.ttl"))
    assert (status, "shapes.ttl" in err, cause in err) == (2, True, True)


def test_a_file_with_no_concept_does_not_pass(write):
    with pytest.raises(InputError, match="no SKOS concept"):
        validate(write(":a :b :c ."))


CLASSES = """
<https://example.org/o> a owl:Ontology ; owl:imports <urn:x:absent> .
:Pump a owl:Class ; owl:disjointWith :Fan . :Fan a owl:Class .
:Odd a owl:Class ; rdfs:label "odd one"@en ; rdfs:subClassOf :Pump .
"""


@needs_java
@pytest.mark.parametrize(
    ("more", "found"),
    [
        ("", []),
        (":Odd rdfs:subClassOf :Fan .", [("unsatisfiable", "odd one")]),
        (":it a owl:NamedIndividual, :Odd, :Fan .", [("inconsistent", "https://example.org/o")]),
    ],
)
def test_the_reasoner(write, more, found):
    report = validate(write(CLASSES + more), reason=True)
    assert [(finding.check, finding.name) for finding in report.findings] == found


def test_without_java_the_reasoner_says_what_to_install(cli, write, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    status, _, err = cli("validate", write(CLASSES), "--reason")
    assert (status, "default-jre-headless" in err) == (2, True)
