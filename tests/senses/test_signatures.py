import json
import math
from dataclasses import replace

import numpy as np
import pytest
import rdflib
from scipy.sparse import csr_array

from onto_induce import formats
from onto_induce.analysis.contexts import Bag
from onto_induce.analysis.signatures.lexicon import Lexicon
from onto_induce.analysis.signatures.relations import relations
from onto_induce.analysis.signatures.weighting import weigh
from onto_induce.api import signatures as api
from onto_induce.api.signatures import WEIGHTINGS, related, signatures
from onto_induce.errors import InputError
from onto_induce.text.language import get_language
from tests.senses import samples
from tests.senses.samples import BASE, concept

ENGLISH = get_language("en")


@pytest.mark.parametrize(
    ("measure", "expected"),
    [("tfidf", [math.log(2), 0]), ("mi", [1, 0]), ("ar", [0.75, 0])],
)
def test_the_measures_follow_their_formulas(measure, expected):
    counts = Bag(csr_array(np.array([[3.0, 1, 0], [0, 1, 3]])), list("abc"), list("abc"))
    assert np.allclose(weigh(counts, measure, ENGLISH).toarray()[0, :2], expected)


def test_query_w_reaches_further_but_allows_no_other_word_class():
    verb = replace(concept("to-rat", ["rat"]), notations=("rat%2:32:00::",))
    more = [concept("rat", ["rat"], broader=["mouse-animal"]), concept("pup", ["pup"], broader=["rat"]), verb]
    lexicon = Lexicon(samples.thesaurus(*more), ENGLISH)
    assert lexicon.relatives(BASE + "mouse-animal", "A") == ["rat", "rodent"]
    assert lexicon.relatives(BASE + "mouse-animal", "W") == ["rodent", "pup", "vole"]


@pytest.fixture
def labelled(tmp_path):
    documents = samples.documents()
    (labels := tmp_path / "labels.csv").write_text(
        "id,term,sense\n" + "".join(f"{d.id},mouse,{samples.topic_of(d.id)}\n" for d in documents)
    )
    return (
        "--contexts",
        samples.write_lines(tmp_path / "train.jsonl", samples.context_records(documents)),
        "--labels",
        labels,
    )


@pytest.mark.parametrize("style", ["jsonl", "tsv"])
@pytest.mark.parametrize("weighting", WEIGHTINGS)
def test_saved_signatures_of_labelled_contexts_decide_new_ones(cli, tmp_path, labelled, weighting, style):
    (saved := tmp_path / f"signatures.{style}").write_text(
        cli("signatures", *labelled, "--weighting", weighting, "--format", style).out
    )
    new = samples.write_lines(tmp_path / "new.jsonl", samples.context_records(samples.documents(3, 3, seed=1)))
    found = samples.rows(cli("disambiguate", "--contexts", new, "--signatures", saved, "--format", "jsonl"))
    assert [row["sense"] for row in found] == ["animal"] * 3 + ["device"] * 3


def test_a_record_has_its_words_heaviest_first(cli, labelled):
    _, device = samples.rows(cli("signatures", *labelled, "--top", 5, "--format", "jsonl"))
    assert (device["term"], device["sense"], device["format"]) == ("mouse", "device", 1)
    assert set(device["words"]) < set(samples.NOUNS["device"].split())
    assert list(device["words"].values()) == sorted(device["words"].values(), reverse=True)


def test_labels_that_match_no_context_are_refused(labelled):
    with pytest.raises(InputError, match="No label belongs"):
        signatures(contexts=labelled[1], labels=[("other", "animal")])


@pytest.mark.parametrize(
    ("weighting", "encoder"), [("fitted", None), ("fitted", samples.toy_encoder()), ("tfidf", None)]
)
def test_a_references_senses_learn_from_their_relatives(monkeypatch, weighting, encoder):
    monkeypatch.setattr(api, "load_encoder", lambda name: encoder)
    corpus = [*samples.documents(6, 0, "vole"), *samples.documents(0, 6, "trackball")]
    animal, device = signatures(corpus, reference=samples.thesaurus(), terms=["mice"], weighting=weighting)
    assert (animal.sense, animal.label) == (BASE + "mouse-animal", "mouse (animal)")
    assert "cheese" in animal.words.keys() - device.words.keys()
    assert "laptop" in device.words.keys() - animal.words.keys()
    assert bool(animal.vector) == bool(encoder)


def test_the_order_of_a_references_concepts_counts_for_nothing():
    forward = samples.thesaurus()
    backward = replace(forward, concepts=dict(reversed(forward.concepts.items())))
    one, other = (signatures(samples.documents(), reference=found, terms=["mouse"]) for found in (forward, backward))
    assert one == other


def test_a_sense_column_limits_wordnet_like_senses(tmp_path):
    keyed = [replace(concept(f"bank{n}", ["bank"], f"Gloss {n}."), notations=(f"bank%1:0{n}:00::",)) for n in range(3)]
    (terms := tmp_path / "terms.tsv").write_text("term\tsense\nbank\tbank%1:02:00::\nbank\tbank%1:00:00::\n")
    found = signatures(reference=samples.thesaurus(*keyed), terms=terms)
    assert [signature.sense for signature in found] == ["bank%1:00:00::", "bank%1:02:00::"]
    terms.write_text("term\tsense\nbank\tbank%1:09:00::\n")
    with pytest.raises(InputError, match=r"Its senses are: bank%1:00"):
        signatures(reference=samples.thesaurus(*keyed), terms=terms)


def test_with_no_reference_the_senses_are_induced():
    assert [signature.sense for signature in signatures(samples.documents(), terms=["mouse"])] == ["rodent", "device"]


def test_each_concept_has_a_signature_that_can_be_an_annotation(cli, tmp_path):
    formats.save(samples.thesaurus(), reference := tmp_path / "thesaurus.ttl")
    corpus, written = samples.write_corpus(tmp_path / "corpus.jsonl", samples.documents()), tmp_path / "extra.ttl"
    found = samples.rows(
        cli("signatures", corpus, "--reference", reference, "--annotations", written, "--format", "jsonl")
    )
    words = {row["label"]: row["words"] for row in found}
    assert "laptop" in words["mouse (device)"].keys() - words["mouse (animal)"].keys()
    assert "owl" not in words["owl"]
    annotation = (
        rdflib.Graph()
        .parse(written)
        .value(rdflib.URIRef(BASE + "owl"), rdflib.URIRef("https://w3id.org/onto-induce#topicSignature"))
    )
    assert annotation.language == "en"
    assert annotation.startswith(next(iter(words["owl"])))


WORDS = {
    "keyboard": {"mouse": 1.0, "peripheral": 0.9, "printer": 0.5, "click": 0.4},
    "mouse-device": {"keyboard": 1.0, "click": 0.8},
    "mouse-animal": {"owl": 1.0},
    "peripheral": {"keyboard": 1.0},
}


@pytest.mark.parametrize("method", [1, 2, 3, 4])
def test_each_method_finds_the_sense_of_a_signature_word(method):
    lexicon = Lexicon(samples.thesaurus(concept("printer", ["printer"], broader=["peripheral"])), ENGLISH)
    (link,) = relations(lexicon, [BASE + "keyboard"], {BASE + name: words for name, words in WORDS.items()}, [method])
    assert (link.related, link.methods) == (BASE + "mouse-device", (method,))  # and never its parent


def test_related_links_keep_to_their_topic():
    links = related(samples.documents(), reference=samples.thesaurus(), min_confidence=0)
    pairs = {frozenset((link.label, link.related_label)) for link in links}
    assert frozenset(("keyboard", "cursor")) in pairs
    assert frozenset(("keyboard", "mouse (animal)")) not in pairs


def test_a_later_format_is_refused(cli, tmp_path, labelled):
    (path := tmp_path / "later.jsonl").write_text(json.dumps({"term": "a", "sense": "b", "words": {}, "format": 2}))
    assert "later version" in cli("disambiguate", *labelled[:2], "--signatures", path).err


def test_annotations_and_rules_never_replace_an_input(cli, tmp_path):
    formats.save(samples.thesaurus(), reference := tmp_path / "thesaurus.ttl")
    (corpus := tmp_path / "corpus.csv").write_text("text\nThe mouse ran.\n")
    assert "also an input" in cli("signatures", corpus, "--reference", reference, "--annotations", reference).err
    assert "also an input" in cli("senses", corpus, "--term", "mouse", "--rules", corpus).err
