import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from onto_induce.api import taxonomy as module
from onto_induce.api.taxonomy import taxonomy
from onto_induce.errors import InputError
from onto_induce.model import Concept, Document, Label, Link, Thesaurus
from onto_induce.tables import read_list, read_table
from onto_induce.text.encoder import DEFAULT, load_encoder


def pairs(links):
    return {(link.child, link.parent) for link in links}


def f1(links, examples):
    gold = set(read_table(examples / "gold.tsv").select("child", "parent").iter_rows())
    return 2 * len(pairs(links) & gold) / (len(links) + len(gold))


@pytest.fixture(scope="module")
def run(examples):
    return lambda **options: taxonomy(examples / "corpus/en", **{"terms": examples / "terms.txt"} | options)


@pytest.fixture(scope="module")
def combined(run):
    return run()


def test_the_combination_recovers_the_example_taxonomy(combined, examples):
    assert f1(combined, examples) > 0.85
    assert all(link.evidence and 0 <= link.direct <= link.confidence < 1 for link in combined)


def test_quotes_are_in_the_documents_that_they_name(combined, examples):
    quoted = [e for link in combined for e in link.evidence if e.quote and e.document.endswith(".txt")]
    assert quoted
    assert all(e.quote in " ".join((examples / "corpus/en" / e.document).read_text("utf-8").split()) for e in quoted)


def test_the_order_of_the_terms_does_not_matter(run, combined, examples):
    assert run(terms=read_list(examples / "terms.txt")[::-1]) == combined


@pytest.mark.parametrize("method", ["heads", "patterns", "nazar", "gillam", "aguilar"])
def test_each_method_works_alone_and_less_well(run, combined, examples, method):
    assert 0.1 < f1(run(method=method), examples) < f1(combined, examples)


@pytest.mark.parametrize("effort", ["normal", "thorough"])
def test_any_encoder_will_do(run, examples, word_encoder, monkeypatch, effort):
    monkeypatch.setattr(module, "load_encoder", lambda name: word_encoder)
    assert f1(run(effort=effort), examples) > 0.75


def test_the_default_encoder_links_labels_that_share_no_word():
    try:
        from huggingface_hub import try_to_load_from_cache

        assert isinstance(try_to_load_from_cache(DEFAULT, "tokenizer.json"), str) and load_encoder(DEFAULT)
    except (AssertionError, InputError):
        pytest.skip("needs the default encoder: run `make demo` once")
    terms = ["fruit", "vegetable", "apple", "pear", "cherry", "peach", "carrot", "cabbage", "onion", "spinach"]
    found = pairs(taxonomy(terms=terms, encoder=DEFAULT, method="embeddings"))
    assert {("pear", "fruit"), ("cabbage", "vegetable")} <= found


def test_terms_are_spelled_as_given_and_spellings_share_their_parents():
    found = taxonomy(terms=["Pumps", "centrifugal PUMP", "Centrifugal pumps", "valve"])
    assert pairs(found) == {("centrifugal PUMP", "Pumps"), ("Centrifugal pumps", "Pumps")}


def test_the_language_of_a_bare_list_is_detected():
    terms = ["bomba", "bomba de agua", "bomba de calor", "motor", "motor de la bomba", "válvula de los frenos"]
    assert {("bomba de agua", "bomba"), ("motor de la bomba", "motor")} <= pairs(taxonomy(terms=terms))


def reference(*links):
    """From (child, parent) IRIs; a label is the IRI up to any #."""
    iris = dict.fromkeys(iri for link in links for iri in link)
    above = {iri: tuple(Link(parent) for child, parent in links if child == iri) for iri in iris}
    concepts = {iri: Concept(iri, (Label(iri.partition("#")[0], "en"),), broader=above[iri]) for iri in iris}
    return Thesaurus("urn:own", concepts, title="Our thesaurus")


def test_a_reference_gives_links_and_is_named():
    found = taxonomy(terms=["wren", "animal"], reference=reference(("wren", "bird"), ("bird", "animal")))
    assert pairs(found) == {("wren", "animal")}
    assert (found[0].evidence[0].method, found[0].evidence[0].document) == ("reference ontology", "Our thesaurus")


@pytest.mark.parametrize("meant", ["bird", "machine"])
def test_the_corpus_chooses_the_sense_in_the_reference(meant):
    known = reference(("crane#1", "bird"), ("crane#2", "machine"))
    text = Document("d", " ".join(f"We saw the crane and the {meant} on day {n}." for n in range(5)), "en")
    assert pairs(taxonomy(text, terms=["crane", "bird", "machine"], reference=known)) == {("crane", meant)}


@settings(max_examples=15)
@given(
    st.lists(
        st.text("ab c-(1é'", min_size=1, max_size=8).map(str.strip).filter(bool), min_size=2, max_size=8, unique=True
    )
)
def test_any_terms_give_links_among_themselves(terms):
    text = Document("d", "A b is a c. Ab, ba and other c. " + " ".join(terms), "en")
    assert all({*link} <= set(terms) and link[0] != link[1] for link in pairs(taxonomy(text, terms=terms, top=50)))


def test_the_command_lists_and_explains(cli, examples):
    arguments = "taxonomy", examples / "corpus/en", "--terms", examples / "terms.txt"
    rows = [json.loads(line) for line in cli(*arguments, "--format", "jsonl", "--top", 5).out.splitlines()]
    assert len(rows) == 5 and {"child", "parent", "confidence", "evidence"} <= rows[0].keys()
    explained = cli(*arguments, "--explain", "Oboes").out
    assert "oboe -> reed instrument: kept" in explained and "not kept" in explained and "(woodwind.md)" in explained


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("pump\n", [], "terms.txt: a hierarchy takes from 2"),
        ("pump\nvalve\n", ["--method", "magic"], "Use one of: combined, heads"),
        ("pump\nvalve\n", ["--method", "nazar"], "needs documents"),
        ("pump\nvalve\n", ["--method", "embeddings"], "needs an encoder"),
        ("pump\nvalve\n", ["--effort", "max"], "normal, thorough"),
        ("pump\nvalve\n", ["--explain", "pmup"], "The nearest is 'pump'"),
    ],
)
def test_bad_usage_names_the_remedy(cli, tmp_path, text, options, message):
    (tmp_path / "terms.txt").write_text(text)
    result = cli("taxonomy", "--terms", tmp_path / "terms.txt", *options)
    assert result.status == 2 and message in result.err


def test_a_damaged_space_is_named(cli, tmp_path, examples):
    (tmp_path / "other.json").write_text("{}")
    (tmp_path / "taxonomy-space.npz").write_bytes(b"PK\x03\x04 cut short")
    result = cli("taxonomy", "--terms", examples / "terms.txt", "--weights", tmp_path)
    assert result.status == 2 and "taxonomy-space.npz: is damaged" in result.err
