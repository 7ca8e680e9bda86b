"""Both exports as Protégé's library sees them. The JVM starts once."""

import pytest

from onto_induce import files, formats
from onto_induce.formats import rdf, skos
from tests.formats.samples import BASE, PUMPS, concept, thesaurus, unordered
from tests.owlapi.checker import inspect

ENDINGS = {"turtle": "ttl", "rdfxml": "rdf", "ntriples": "nt", "jsonld": "jsonld"}
EXPORTS = [f"{to}.{ending}" for to in ("skos", "owl", "copy") for ending in ENDINGS.values()]
HEAD = f"""@prefix : <{BASE}> . @prefix my: <https://example.org/my#> . @prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix skos: <http://www.w3.org/2004/02/skos/core#> . @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix xsd: <http://www.w3.org/2001/XMLSchema#> . @prefix rdf: <http://www.w3.org/1999/02/22-rdf-syntax-ns#> .
"""
EXTRA = """
:scheme my:editor [ a my:Person ; my:name "The editor" ] ; my:checked "2026-02-01"^^xsd:date .
:pump skos:scopeNote "Not shoes."@en ; my:weight "3"^^my:kilogram ; rdfs:seeAlso <https://example.org/more> ;
    skos:relatedMatch <https://example.com/pump> ; skos:notation "P1"^^my:code ; owl:disjointWith :impeller ;
    rdfs:subClassOf [ a owl:Restriction ; owl:onProperty my:hasPart ; owl:someValuesFrom my:Casing ] ,
        [ a owl:Restriction ; owl:onProperty my:power ; owl:someValuesFrom xsd:decimal ] .
my:Device owl:equivalentClass [ a owl:Class ; owl:unionOf ( my:Tool my:Engine ) ] .
my:hasPart a owl:TransitiveProperty ; owl:inverseOf my:partOf .
my:drives a owl:ObjectProperty . my:turns rdfs:subPropertyOf my:drives .
my:colour a rdf:Property . my:Thing a rdfs:Class .
my:unit7 a my:Engine ; my:drives my:unit8 ; my:colour "red" .
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("owlapi")


@pytest.fixture(scope="module")
def loaded(folder):
    extra = list(rdf.parse((HEAD + EXTRA).encode(), "turtle", "extra.ttl"))
    contents = {"vocabulary.ttl": (files.resource("vocab") / "onto-induce.ttl").read_bytes()}
    for to in ("skos", "owl"):
        contents |= {f"{to}.{ending}": formats.dump(PUMPS, to, syntax) for syntax, ending in ENDINGS.items()}
        contents[f"{to}-extra.rdf"] = formats.dump(PUMPS, to, "rdfxml", extra)
        contents[f"{to}-outside.ttl"] = formats.dump(thesaurus(concept("pump", "elsewhere")), to, "turtle")
    contents |= {f"copy.{ending}": rdf.serialize(skos.triples(PUMPS), syntax) for syntax, ending in ENDINGS.items()}
    contents["xl.ttl"] = formats.dump(PUMPS, "skos-xl")
    contents["undeclared.ttl"] = contents["skos.ttl"].replace(b"skos:broader a owl:ObjectProperty .", b"")
    contents["reified.ttl"] = contents["skos.ttl"] + b"[] rdf:subject :pump ; owl:onProperty :x ."
    for name, data in contents.items():
        (folder / name).write_bytes(data)
    return {path.name: found for path, found in inspect([folder / name for name in contents], save=True).items()}


@pytest.mark.parametrize("name", [*EXPORTS, "xl.ttl"])
def test_exports_are_owl_2_dl_and_keep_their_annotations(loaded, name):
    assert loaded[name]._asdict() == {
        "unparsed": 0,
        "violations": [],
        "confidences": 10,
        "quotes": 9,
        "subclass_axioms": 3 if name.startswith("owl") else 0,
    }


@pytest.mark.parametrize(
    "name", ["skos-extra.rdf", "owl-extra.rdf", "skos-outside.ttl", "owl-outside.ttl", "vocabulary.ttl"]
)
def test_other_files_are_owl_2_dl(loaded, name):
    assert (loaded[name].unparsed, loaded[name].violations) == (0, [])


def test_the_check_can_fail(loaded):
    assert loaded["undeclared.ttl"].violations
    assert loaded["reified.ttl"].unparsed


@pytest.mark.parametrize("name", ["skos.ttl", "owl.rdf"])
@pytest.mark.parametrize("ending", ["owl", "owx"])
def test_what_protege_saves_reads_back(loaded, folder, name, ending):
    saved = formats.load(folder / f"{name}.saved.{ending}")
    assert unordered(saved) == unordered(PUMPS)
    assert (saved.iri, saved.title, saved.languages) == (PUMPS.iri, PUMPS.title, PUMPS.languages)
