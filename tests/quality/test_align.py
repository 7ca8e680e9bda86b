"""`align`: the choice of sense, the kinds of link, and the files."""

import csv
import json
from dataclasses import replace

import pytest
import rdflib
from hypothesis import given
from hypothesis import strategies as st
from rdflib.namespace import OWL, SKOS

from onto_induce import InputError, formats, quality
from onto_induce.api.align import align
from onto_induce.formats import wordnet
from onto_induce.model import Match
from onto_induce.quality.alignment import Correspondence
from onto_induce.quality.mapping_set import Alignment
from tests.quality.sketches import defined, draft, thesaurus

BIRDS = ["heron", "stork", "egret", "ibis", "flamingo", "spoonbill"]
MACHINES = ["hoist", "winch", "derrick", "forklift", "windlass", "capstan"]
REFERENCE = defined(
    thesaurus(
        *(f"{name} < wading bird" for name in ["crane#1", *BIRDS]),
        *(f"{name} < lifting device" for name in ["crane#2", *MACHINES]),
        "wading bird < animal",
        "lifting device < artefact",
        "centrifuge|separator < artefact",
    ),
    crane1="A tall bird with a long neck that wades in marshes.",
    crane2="A machine that lifts heavy loads with a boom and cables.",
)


def links(ours, reference=REFERENCE, **options):
    found = align(ours, reference, **options).links
    return {link.subject_label: (link.kind, link.target.removeprefix("urn:gold:")) for link in found}


@pytest.mark.parametrize(
    ("ours", "sense"),
    [
        (draft("cranes < wading birds"), "crane#1"),
        (draft("crane < lifting device"), "crane#2"),
        (draft("crane", *BIRDS), "crane#1"),
        (draft("crane", *MACHINES), "crane#2"),
        (defined(draft("crane"), crane="A long-necked bird of the marshes."), "crane#1"),
        (defined(draft("crane"), crane="Equipment whose boom and cable lift a load."), "crane#2"),
    ],
)
def test_neighbours_domain_and_definitions_choose_the_sense(ours, sense):
    found = links(ours, min_confidence=0.3)
    assert (found.get("crane") or found["cranes"])[1] == sense


def test_with_no_evidence_an_ambiguous_word_is_not_an_exact_match():
    (link,) = align(draft("crane"), REFERENCE, min_confidence=0).links
    assert link.confidence <= 0.6
    assert link.kind == "closeMatch"


def test_a_term_that_the_reference_lacks_goes_under_its_parent_or_its_head():
    found = links(draft("donkey engine < winch 0.9", "chain hoist", "odd thing < winch 0.2", *MACHINES[1:]))
    assert found["donkey engine"] == ("broadMatch", "winch")
    assert found["chain hoist"] == ("broadMatch", "hoist")
    assert "odd thing" not in found


def test_a_head_that_the_thesaurus_has_but_does_not_use_as_parent_is_respected():
    assert "sea heron" not in links(draft("sea heron", *BIRDS))


def test_one_target_has_one_exact_match():
    found = links(draft("centrifuge < artefact", "separator < artefact", *MACHINES))
    assert sorted(found[name] for name in ("centrifuge", "separator")) == [
        ("closeMatch", "centrifuge"),
        ("exactMatch", "centrifuge"),
    ]


def test_a_concept_that_is_mapped_already_stays_as_it_is_and_leads_its_children():
    ours = draft("jib crane < crane", *BIRDS)
    crane = replace(ours.concepts["urn:draft:crane"], matches=(Match("exactMatch", "urn:gold:crane#2"),))
    found = links(replace(ours, concepts={**ours.concepts, crane.iri: crane}))
    assert "crane" not in found
    assert found["jib crane"] == ("broadMatch", "crane#2")


def test_a_root_limits_the_senses():
    assert links(draft("crane", "winch", *BIRDS), root="lifting device", min_confidence=0)["crane"][1] == "crane#2"


def test_another_language_stops_the_command_but_not_an_induction(caplog):
    ours = draft("Kran", lang="de")
    with pytest.raises(InputError, match="language"):
        align(ours, REFERENCE)
    assert quality.align(ours, REFERENCE) is ours
    assert "No mapping links" in caplog.text


NAMES = st.sampled_from(["crane", "tower crane", "wading bird", "separator", "centrifuge", "artefact", "x", "heron"])


@given(st.lists(st.tuples(NAMES, NAMES), max_size=8))
def test_links_are_valid_skos_and_do_not_depend_on_order(edges):
    lines = sorted({f"{child} < {parent}" for child, parent in edges if child < parent}) or ["x"]
    result = quality.align(draft(*lines), REFERENCE, min_confidence=0)
    assert quality.validate(result).conforms
    assert align(draft(*lines), REFERENCE).links == align(draft(*lines[::-1]), REFERENCE).links


@pytest.fixture
def files(tmp_path):
    paths = tmp_path / "ours.ttl", tmp_path / "reference.ttl"
    for path, scheme in zip(paths, (draft("grey heron < heron", *BIRDS), REFERENCE), strict=True):
        formats.save(scheme, path)
    return paths[0], "--reference", paths[1]


def test_the_command_lists_links(cli, files):
    status, out, err = cli("align", *files, "--format", "jsonl", "--top", 2)
    assert (status, len(out.splitlines())) == (0, 2)
    assert 0.5 < json.loads(out.splitlines()[0])["confidence"] <= 1
    assert "Linked 2 of 7" in err


def test_rdf_holds_the_links_with_their_confidence(cli, files, tmp_path):
    cli("align", *files, "-o", tmp_path / "links.ttl")
    graph = rdflib.Graph().parse(tmp_path / "links.ttl")
    assert (rdflib.URIRef("urn:draft:grey-heron"), SKOS.broadMatch, rdflib.URIRef("urn:gold:heron")) in graph
    assert len(list(graph.subjects(None, OWL.Axiom))) == 7
    assert quality.validate(graph + rdflib.Graph().parse(files[0])).conforms


def test_the_links_never_replace_the_thesaurus(cli, files):
    before = files[0].read_bytes()
    assert cli("align", *files, "-o", files[0]).status == 2
    assert files[0].read_bytes() == before


@pytest.mark.parametrize(
    ("target", "curie"),
    [
        ("http://purl.obolibrary.org/obo/MONDO_0004979", "MONDO:0004979"),
        ("http://snomed.info/id/195967001", "SCTID:195967001"),
        ("https://example.org/skos#a", "skos_0:a"),
        ("https://example.org/draft/a/", "draft:a/"),
    ],
)
def test_sssom_has_curies_that_its_own_map_expands(target, curie):
    link = Correspondence("urn:ours:a", '=a "b"\tc', "closeMatch", target, "d", 0.75, ("same label",))
    lines = Alignment(replace(draft("a"), title="A: b\n#c"), "R", (link,)).sssom().decode().splitlines()
    header = dict(line[1:].strip().partition(": ")[::2] for line in lines if line.startswith("#"))
    (row,) = csv.DictReader((line for line in lines if not line.startswith("#")), delimiter="\t")
    prefix, _, local = row["object_id"].partition(":")
    assert (row["object_id"], header[prefix] + local) == (curie, target)
    assert row["subject_label"] == """'=a "b" c"""
    assert (row["predicate_id"], row["mapping_justification"]) == ("skos:closeMatch", "semapv:LexicalMatching")
    assert {"mapping_set_id", "license"} <= header.keys()


def test_senses_in_the_real_wordnet():
    try:
        wordnet.installed()
    except InputError:
        pytest.skip("needs WordNet: apt install wordnet-base wordnet-sense-index")
    ours = draft("mouse < input device", "keyboard < input device", "memory", "printer", "bus", "microprocessor")
    found = align(ours, "wordnet").links
    assert {link.subject_label: link.target[-10:] for link in found}["mouse"] == "03793489-n"
