from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from onto_induce import formats
from onto_induce.analysis.senses import screen
from onto_induce.model import Label, Support, TermKey
from onto_induce.pipeline.concepts import listed_concepts, read_findings
from onto_induce.pipeline.options import Options
from onto_induce.pipeline.senses import split_senses
from onto_induce.text.mentions import find
from onto_induce.weights import Weights
from onto_induce.workspace import Decision, Workspace
from tests.senses import samples

TERMS = ["mouse", "owl", "keyboard", "cursor", "grain"]
MOUSE, OWL = TermKey("en", "mouse"), TermKey("en", "owl")


def terminology(documents):
    index = samples.index_of(documents)
    return listed_concepts(index, TERMS, read_findings(index, Weights()))


@pytest.fixture(scope="module")
def whole():
    return terminology(samples.documents())


def names(found):
    return [concept.name() for concept in found.concepts]


@pytest.mark.parametrize("encoder", [None, samples.toy_encoder()])
def test_only_the_ambiguous_term_is_split(whole, encoder):
    found = split_senses(whole, Options(encoder=encoder))
    assert names(found) == ["mouse (rodent)", *TERMS[1:], "mouse (device)"]
    assert [(label.text, label.kind) for label in found.concepts[-1].labels] == [
        ("mouse (device)", "pref"),
        ("mouse", "alt"),
    ]
    assert [keys[0] for keys in found.keys[::5]] == [MOUSE._replace(sense="rodent"), MOUSE._replace(sense="device")]
    assert found.mentions.counts().tolist() == [concept.frequency for concept in found.concepts]
    assert (found.index.document_at(found.mentions.first[found.mentions.term == 5]) >= 14).all()


@pytest.mark.parametrize("phrase", ["state of the mouse", "mouse of the month"])
def test_one_set_phrase_under_another_topic_is_no_sense(phrase):
    rows = [replace(document, text=document.text.replace("mouse", phrase)) for document in samples.documents(0, 10)[1:]]
    assert names(split_senses(terminology([*samples.documents(14, 0), *rows]), Options())) == TERMS


@settings(max_examples=5)
@given(st.integers(1, 40))
def test_another_document_leaves_the_sampled_stretches_nearly_as_they_were(place):
    documents = samples.documents(30, 30)

    def sampled(some):
        lots = screen.find_topics(samples.index_of(some)).lots
        return {some[row].id for row in screen._sample(lots, 15)}

    assert len(sampled(documents) - sampled(documents[:place] + documents[place + 1 :])) <= 1


def test_the_curator_forbids_and_forces(whole):
    assert split_senses(whole, Options(forbidden_splits=frozenset([MOUSE]))) is whole
    assert (
        sum(name.startswith("owl (") for name in names(split_senses(whole, Options(forced_splits=frozenset([OWL])))))
        > 1
    )


def test_a_forced_split_of_an_unused_term_does_nothing():
    found = terminology(samples.documents(0, 6))
    assert names(split_senses(found, Options(forced_splits=frozenset([OWL])))) == TERMS


def test_a_name_that_is_also_a_function_word_is_never_split():
    index = samples.index_of(samples.documents(term="can"))
    found = listed_concepts(index, ["can"], read_findings(index, Weights()))
    assert names(split_senses(found, Options())) == ["can"]


def test_a_synonym_goes_to_its_own_sense_only():
    found = terminology(
        [*samples.documents(), *(replace(d, id=f"t{d.id}") for d in samples.documents(0, 2, "trackball", 1))]
    )
    mouse = replace(found.concepts[0], labels=(*found.concepts[0].labels, Label("trackball", "en", "alt")))
    mentions = find(found.index, [["mouse", "trackball"], *TERMS[1:]])
    split = split_senses(replace(found, concepts=(mouse, *found.concepts[1:]), mentions=mentions), Options())
    assert [c.name() for c in split.concepts if "trackball" in [label.text for label in c.labels]] == ["mouse (device)"]


def test_a_new_sense_takes_the_room_of_the_least_sure_concept(whole):
    concepts = tuple(replace(c, support=Support(0.4 if c.name() == "owl" else 0.9)) for c in whole.concepts)
    found = split_senses(replace(whole, concepts=concepts), Options(max_concepts=5))
    assert names(found) == ["mouse (rodent)", *TERMS[2:], "mouse (device)"]
    assert [(s.kind, s.value) for s in found.suggestions] == [("concept", "owl")]
    assert np.array_equal(found.mentions.counts(), [concept.frequency for concept in found.concepts])


def mice(workspace):
    live = [c for c in formats.load(workspace).concepts.values() if c.name().startswith("mouse") and not c.deprecated]
    return {concept.name(): concept for concept in live}


def test_identifiers_survive_a_split_new_names_and_an_undo(cli, tmp_path):
    corpus, out, terms = tmp_path / "corpus.jsonl", tmp_path / "out", tmp_path / "terms.txt"
    terms.write_text("\n".join([*TERMS, "rodent", "pointing device"]))

    def run(documents):
        result = cli("induce", samples.write_corpus(corpus, documents), "-o", out, "--terms", terms)
        assert result.status == 0, result.err
        return mice(out)

    original = run(samples.documents(device=0))["mouse"].iri
    split = run(samples.documents())
    assert split["mouse (rodent)"].iri == original
    assert "cursor" in split["mouse (device)"].definitions[0].text
    assert "burrow" in split["mouse (rodent)"].definitions[0].text

    # The device becomes the commoner sense, and both lose the definitions that named them.
    renamed = run([document for document in samples.documents(14, 30) if not document.id.endswith("-0")])
    assert not renamed.keys() & split.keys()
    assert [c.iri for c in sorted(renamed.values(), key=lambda c: c.frequency)] == [
        original,
        split["mouse (device)"].iri,
    ]

    Workspace.open(out).record([Decision("unsplit", "concept", original)])
    assert {name: concept.iri for name, concept in run(samples.documents()).items()} == {"mouse": original}
