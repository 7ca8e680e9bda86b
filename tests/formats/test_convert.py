from dataclasses import replace
from pathlib import Path

import networkx
import pytest
import rdflib
from hypothesis import given
from hypothesis import strategies as st
from rdflib.compare import isomorphic
from rdflib.namespace import DC, OWL, RDF, SKOS

from onto_induce import formats
from onto_induce.api.convert import convert
from onto_induce.formats import rdf, saving
from onto_induce.formats.nodes import quoted
from tests.formats.samples import ANY_TEXT, BASE, ONE_LINE, PUMPS, concept, edges, thesauri, thesaurus, unordered

DATA = Path(__file__).parent / "data"
P = rdflib.Namespace(BASE)
XL = rdflib.Namespace("http://www.w3.org/2008/05/skos-xl#")

RESOURCES = st.sampled_from(["<urn:a>", "<https://example.org/b?c=1&d>", "<https://example.org/ü/1>", "_:x", "_:9"])
MARKS = st.sampled_from(
    ["", "@en", "^^<urn:type>", f"^^<{RDF.XMLLiteral}>", "^^<http://www.w3.org/2001/XMLSchema#decimal>"]
)
VALUES = RESOURCES | st.builds(lambda text, mark: quoted(text) + mark, ANY_TEXT | st.sampled_from(["", "0.50"]), MARKS)
STATEMENTS = st.tuples(RESOURCES, st.sampled_from([f"<{RDF.type}>", f"<{SKOS.note}>", "<urn:p:q>"]), VALUES)


@pytest.fixture
def pumps(tmp_path):
    formats.save(PUMPS, tmp_path / "pumps.ttl")
    return tmp_path / "pumps.ttl"


def canonical(path):
    import pyoxigraph as ox

    dataset = ox.Dataset(ox.Quad(*triple) for triple in rdf.read_triples(path))
    dataset.canonicalize(ox.CanonicalizationAlgorithm.UNSTABLE)
    return set(dataset)


@given(st.lists(STATEMENTS, min_size=1, max_size=8))
def test_no_triple_is_lost_between_syntaxes(tmp_path, statements):
    source = first = tmp_path / "first.nt"
    first.write_bytes("".join(f"{' '.join(statement)} .\n" for statement in statements).encode())
    for name in ("a.ttl", "a.rdf", "a.jsonld", "a.nt.gz"):
        assert convert(source, source := tmp_path / name).lost == {}
        assert canonical(source) == canonical(first)


def test_blank_nodes_get_the_same_names_each_time(pumps, tmp_path):
    for name in ("a.nt", "b.nt"):
        convert(pumps, tmp_path / name)
    assert (tmp_path / "a.nt").read_bytes() == (tmp_path / "b.nt").read_bytes()


def test_rdf_xml_says_what_it_cannot_hold(cli, tmp_path):
    (source := tmp_path / "a.nt").write_text('<urn:a> <urn:p:q> "page\\fbreak" .')
    assert "cannot hold the character" in cli("convert", source, tmp_path / "a.rdf").err
    assert [str(value) for value in rdflib.Graph().parse(tmp_path / "a.rdf").objects()] == ["page break"]
    source.write_text('<urn:a> <https://example.org/1> "a" .')
    assert "cannot hold a property" in cli("convert", source, tmp_path / "b.rdf").err
    assert not (tmp_path / "b.rdf").exists()


def test_our_skos_and_owl_convert_into_each_other(pumps, tmp_path):
    assert convert(pumps, tmp_path / "a.owl").lost == {}
    assert (tmp_path / "a.owl").read_bytes() == formats.dump(PUMPS, "owl")
    assert convert(tmp_path / "a.owl", tmp_path / "b.ttl", to="skos").lost == {}
    assert (tmp_path / "b.ttl").read_bytes() == pumps.read_bytes()


@pytest.mark.parametrize("to", ["skos", "skos-xl"])
def test_skos_that_stays_skos_only_gains(tmp_path, to):
    convert(DATA / "pumps-xl.ttl", tmp_path / "a.ttl", to=to)
    before, after = (rdflib.Graph().parse(path) for path in (DATA / "pumps-xl.ttl", tmp_path / "a.ttl"))
    assert all(triple in after for triple in before if not any(isinstance(term, rdflib.BNode) for term in triple))
    assert (P.valve, RDF.type, SKOS.Concept) in after
    assert (P.pump, SKOS.prefLabel, rdflib.Literal("pump", "en")) in after
    assert len(set(after.subject_objects(XL.prefLabel))) == (4 if to == "skos-xl" else 2)


def test_other_peoples_concepts_keep_their_iris_and_notes_as_classes(tmp_path):
    done = convert(DATA / "pumps-xl.ttl", tmp_path / "a.owl")
    classes = rdflib.Graph().parse(tmp_path / "a.owl", format="xml")
    assert set(classes.subjects(RDF.type, OWL.Class)) == {P.machine, P.pump, P.valve}
    assert str(classes.value(P.pump, SKOS.scopeNote)) == "Not the shoe."
    assert done.lost == {f"<{BASE}checkedBy> statements": 1}


def test_owl_keeps_its_axioms_as_owl_and_reports_them_as_skos(tmp_path):
    convert(DATA / "protege.owl", tmp_path / "a.ttl", to="owl")
    assert isomorphic(
        rdflib.Graph().parse(tmp_path / "a.ttl"), rdflib.Graph().parse(DATA / "protege.owl", format="xml")
    )
    done = convert(DATA / "protege.owl", tmp_path / "b.ttl", to="skos")
    assert done.lost == {"owl:imports statements": 1, "owl:equivalentClass statements": 1}
    assert set(rdflib.Graph().parse(tmp_path / "b.ttl").predicates()) >= {DC.rights, DC.source, SKOS.broader}


@pytest.mark.parametrize(("name", "to"), [("a.tbx", "tbx"), ("a.tbx", "tbx2"), ("a.csv", "table"), ("a.xlsx", "table")])
def test_the_losses_reported_are_the_losses_made(pumps, tmp_path, name, to):
    done = convert(pumps, tmp_path / name, to=to)
    assert done.lost == saving.inventory(PUMPS) - saving.inventory(formats.load(tmp_path / name))


@given(thesauri(ONE_LINE), st.sampled_from(["tbx", "tbx2"]))
def test_tbx_round_trip(tmp_path, drawn, to):
    def held(c):
        related = tuple(replace(link, is_a=True) for link in c.related)
        matches = tuple(replace(match, support=None) for match in c.matches)
        return replace(c, related=related, matches=matches, notations=(), frequency=None)

    formats.save(drawn, tmp_path / "a.tbx", to)
    assert unordered(formats.load(tmp_path / "a.tbx")) == unordered(thesaurus(*map(held, drawn.concepts.values())))


@given(
    thesauri(ONE_LINE, st.integers(0, 10_000).map(lambda n: n / 10_000)), st.sampled_from(["a.csv", "a.tsv", "a.xlsx"])
)
def test_table_round_trip(tmp_path, drawn, name):
    def held(c):
        labels, definitions = (
            tuple(replace(text, support=None) for text in texts) for texts in (c.labels, c.definitions)
        )
        return type(c)(c.iri, labels, definitions, c.broader, deprecated=c.deprecated)

    formats.save(drawn, tmp_path / name)
    assert unordered(formats.load(tmp_path / name)) == unordered(thesaurus(*map(held, drawn.concepts.values())))


def test_graphml_keeps_iris_confidences_and_evidence(pumps, tmp_path):
    convert(pumps, tmp_path / "a.graphml")
    graph = networkx.read_graphml(tmp_path / "a.graphml")
    assert set(graph) == set(PUMPS.concepts)
    assert graph.nodes[BASE + "pump"]["label"] == "pump"
    link = graph.edges[BASE + "gear-pump", BASE + "pump"]
    assert (link["relation"], link["confidence"], "manual.txt" in link["evidence"]) == ("broader", 0.93, True)


@pytest.mark.parametrize("name", ["a.ttl", "a.owl", "a.tbx", "a.tsv"])
def test_a_hierarchy_of_5000_levels(tmp_path, name):
    chain = thesaurus(concept("c0"), *(concept(f"c{level + 1}", f"c{level}") for level in range(4999)))
    convert(chain, tmp_path / name)
    assert edges(formats.load(tmp_path / name)) == edges(chain)


def test_the_command_says_what_it_wrote_and_left_out(cli, tmp_path):
    result = cli("convert", DATA / "pumps-v2.tbx", tmp_path / "a.ttl")
    assert (result.status, result.out) == (0, f"Wrote 3 concepts to {tmp_path / 'a.ttl'}.\n")
    assert "empty terms (1)" in result.err


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("pumps.ttl", ["--to", "owl"], "is also an input"),
        ("a.docx", [], "its ending names no format"),
        ("a.csv", ["--to", "owl"], "a .csv file cannot hold owl"),
        ("a.ttl", ["--to", "obo"], "Choose skos"),
        ("missing/a.ttl", [], "cannot be written"),
    ],
)
def test_bad_usage_writes_nothing(cli, pumps, name, options, message):
    result = cli("convert", pumps, pumps.parent / name, *options)
    assert (result.status, message in result.err) == (2, True)
    assert (list(pumps.parent.iterdir()), formats.load(pumps)) == ([pumps], PUMPS)
