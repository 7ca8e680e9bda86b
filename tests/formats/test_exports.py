"""The SKOS and OWL writers."""

from dataclasses import replace

import pytest
import rdflib
from hypothesis import given
from hypothesis import strategies as st
from rdflib.compare import isomorphic
from rdflib.namespace import OWL, RDF, RDFS, SKOS

from onto_induce import InputError, files, formats
from onto_induce.formats import owl, rdf, skos
from onto_induce.formats.namespaces import OI
from onto_induce.model import Label
from tests.formats.samples import BASE, PUMPS, concept, thesauri, thesaurus, unordered

ENDINGS = {".ttl": "turtle", ".rdf": "xml", ".nt": "nt", ".jsonld": "json-ld"}
CONCEPT, CLASS = rdflib.Namespace(BASE), rdflib.Namespace("https://example.org/pumps-owl/")


def assert_equal(read, written, ending):
    """JSON-LD lists labels by their property, and so in another order."""
    assert unordered(read) == unordered(written)
    assert (replace(read, concepts=written.concepts) if ending == ".jsonld" else read) == written


def graph(thesaurus, to, **options):
    return rdflib.Graph().parse(data=formats.dump(thesaurus, to, "turtle", **options))


@pytest.mark.parametrize("to", ["skos", "skos-xl", "owl", "rdfs"])
@pytest.mark.parametrize("ending", ENDINGS)
def test_every_field_reads_back_and_rdflib_sees_the_same_graph(tmp_path, to, ending):
    formats.save(PUMPS, path := tmp_path / f"pumps{ending}", to)
    assert_equal(formats.load(path), PUMPS, ending)
    assert isomorphic(rdflib.Graph().parse(path, format=ENDINGS[ending]), graph(PUMPS, to))


@given(thesauri(), st.sampled_from(["skos", "skos-xl", "owl", "rdfs"]))
def test_any_thesaurus_reads_back_equal(tmp_path, drawn, to):
    for ending in ENDINGS:
        formats.save(drawn, path := tmp_path / f"drawn{ending}", to)
        assert_equal(formats.load(path), drawn, ending)


def test_an_rdflib_graph_is_a_source():
    assert unordered(formats.load(graph(PUMPS, "skos"))) == unordered(PUMPS)


@given(thesauri(), st.sampled_from(["skos", "skos-xl", "owl", "rdfs"]))
def test_a_thesaurus_goes_to_rdflib_and_back(drawn, to):
    assert unordered(formats.load(formats.to_rdflib(drawn, to))) == unordered(drawn)


def test_the_graph_answers_queries_with_the_exports_prefixes():
    found = formats.to_rdflib(PUMPS).query(
        "SELECT ?parent { :gear-pump skos:broader ?parent . ?parent oi:frequency 41 }"
    )
    assert [row.parent for row in found] == [CONCEPT.pump]
    with pytest.raises(InputError, match="tbx is not RDF"):
        formats.to_rdflib(PUMPS, "tbx")


def test_only_is_a_links_become_subclass_axioms():
    classes = graph(PUMPS, "owl")
    assert set(classes.subject_objects(RDFS.subClassOf)) == {
        (CLASS.pump, CLASS.machine),
        (CLASS["gear-pump"], CLASS.pump),
        (rdflib.URIRef("https://example.com/heart"), CLASS.pump),
    }
    assert (CLASS.impeller, rdflib.URIRef(OI + "looseBroader"), CLASS.machine) in classes
    assert (CLASS.pump, rdflib.URIRef(OI + "concept"), CONCEPT.pump) in classes


def test_the_scheme_is_as_skosmos_needs_it():
    concepts = graph(PUMPS, "skos")
    assert set(concepts.subjects(RDF.type, SKOS.Concept)) <= set(concepts.subjects(SKOS.inScheme, CONCEPT.scheme))
    assert list(concepts.objects(CONCEPT.scheme, SKOS.hasTopConcept)) == [CONCEPT.machine]
    assert list(concepts.subjects(SKOS.topConceptOf)) == [CONCEPT.machine]
    assert (CONCEPT.pump, SKOS.narrower, CONCEPT["gear-pump"]) in concepts


@pytest.mark.parametrize(
    ("scheme", "namespace"),
    [
        ("https://example.org/scheme", "https://example.org/owl/"),
        ("https://example.org", "https://example.org/owl/"),
        ("https://example.org/pumps#scheme", "https://example.org/pumps-owl#"),
        ("https://example.org/pumps/", "https://example.org/pumps-owl/"),
        ("urn:pumps:scheme", "urn:pumps-owl:"),
    ],
)
def test_classes_stay_on_the_users_host(scheme, namespace):
    assert owl.namespace(replace(PUMPS, iri=scheme)) == namespace


def test_owlready2_reads_the_classes_and_their_confidence(tmp_path):
    import owlready2

    formats.save(PUMPS, tmp_path / "ontology.owl")
    world = owlready2.World()
    world.get_ontology((tmp_path / "ontology.owl").as_uri()).load()
    child, parent = world[str(CLASS["gear-pump"])], world[str(CLASS.pump)]
    assert parent in child.is_a
    assert world[OI + "confidence"][child, owlready2.rdfs_subclassof, parent] == [0.93]


def test_the_vocabulary_defines_exactly_the_terms_in_use():
    defined = rdflib.Graph().parse(files.resource("vocab") / "onto-induce.ttl").subjects(RDFS.comment)
    triples = [*skos.triples(PUMPS), *owl.triples(PUMPS), *owl.triples(thesaurus(concept("pump", "elsewhere")))]
    used = {triple.predicate.value for triple in triples if triple.predicate.value.startswith(OI)}
    assert used | {OI + "topicSignature"} == set(map(str, defined))


def test_extra_triples_pass_through_and_reach_the_class():
    extra = list(rdf.parse(f'<{BASE}pump> <{SKOS.scopeNote}> "Not shoes." .'.encode(), "turtle", "extra.ttl"))
    assert set(graph(PUMPS, "skos", extra=extra).subjects(SKOS.scopeNote)) == {CONCEPT.pump}
    classes = graph(PUMPS, "owl", extra=extra)
    assert set(classes.subjects(SKOS.scopeNote)) == {CONCEPT.pump, CLASS.pump}
    assert (SKOS.scopeNote, RDF.type, OWL.AnnotationProperty) in classes


@pytest.mark.parametrize("to", ["skos", "skos-xl", "owl", "rdfs", "tbx", "table", "graphml"])
def test_the_order_of_the_concepts_does_not_change_the_bytes(to):
    assert formats.dump(replace(PUMPS, concepts=dict(reversed(PUMPS.concepts.items()))), to) == formats.dump(PUMPS, to)


@pytest.mark.parametrize("ending", [*ENDINGS, ".tbx"])
def test_characters_that_xml_cannot_hold_become_spaces(tmp_path, ending):
    formats.save(thesaurus(concept("a", labels=(Label("a\x0cb\x00c\ud800d", "en"),))), path := tmp_path / f"a{ending}")
    assert formats.load(path).concepts[BASE + "a"].name() == "a b c d"


@pytest.mark.parametrize("syntax", rdf.SYNTAXES)
@pytest.mark.parametrize(
    ("bad", "message"),
    [(concept("a> . <b"), "not an IRI"), (concept("a", labels=(Label("a", 'en" x="'),)), "not a language tag")],
)
def test_text_cannot_pose_as_an_iri_or_a_tag(syntax, bad, message):
    with pytest.raises(InputError, match=message):
        formats.dump(thesaurus(bad), "skos", syntax)
