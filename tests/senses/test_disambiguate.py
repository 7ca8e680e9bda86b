import pytest

from onto_induce.analysis.senses.rules import Rule
from onto_induce.analysis.signatures.signature import Signature
from onto_induce.api import disambiguate as module
from onto_induce.api import signatures as api
from onto_induce.api.contexts import Context
from onto_induce.api.disambiguate import disambiguate
from onto_induce.api.signature_files import read_signatures
from onto_induce.errors import InputError
from onto_induce.model import Document
from tests.senses import samples
from tests.senses.samples import BASE, concept

MIXED = [Context("1", "mouse", "The mouse ate cheeses and grain on a keyboard.", 4, 9)]
ANIMAL, DEVICE = Signature("mouse", "animal", {"cheese": 1, "grain": 1}), Signature("mouse", "device", {"keyboard": 6})


def answers(contexts=MIXED, **given):
    return [(use.sense, use.confidence) for use in disambiguate(contexts=contexts, lang="en", **given)]


def test_overlap_counts_words_or_adds_weights():
    assert answers(signatures=[ANIMAL, DEVICE], overlap="occurrence") == [("animal", pytest.approx(2 / 3, abs=1e-3))]
    assert answers(signatures=[ANIMAL, DEVICE], overlap="weight") == [("device", 0.75)]


def test_resources_vote_with_normalised_scores():
    small, silent = [Signature("mouse", "animal", {"grain": 0.001})], [Signature("mouse", "device", {"cable": 99})]
    assert answers(signatures=[[ANIMAL, DEVICE], small, silent], overlap="weight") == [("animal", 0.625)]


def test_a_rule_overrules_and_a_default_only_fills_in():
    contexts = [
        *MIXED,
        Context("2", "mouse", "A mouse of wood.", 2, 7),
        Context("3", "mouse", "A mouse pad, cheese.", 2, 7),
    ]
    assert [sense for sense, _ in answers(contexts, signatures=[ANIMAL, DEVICE])] == ["animal", "animal"]
    rules = [Rule("mouse", "toy"), Rule("mouse", "device", after=("pad",))]
    assert [sense for sense, _ in answers(contexts, signatures=[ANIMAL, DEVICE], rules=rules)] == [
        "animal",
        "toy",
        "device",
    ]


def test_vectors_decide_where_no_word_is_known(monkeypatch):
    for user in (api, module):
        monkeypatch.setattr(user, "load_encoder", lambda name: samples.toy_encoder())
    pairs = [("animal", "owl"), ("animal", "nest"), ("device", "icon"), ("device", "cable")]
    training = [Context(word, "mouse", f"A mouse with {word}", 2, 7) for _, word in pairs]
    found = api.signatures(contexts=training, labels=[(word, sense) for sense, word in pairs], lang="en")
    new = [Context(word, "mouse", f"A mouse with {word}", 2, 7) for word in ("laptop", "barn")]
    assert [sense for sense, _ in answers(new, signatures=found)] == ["device", "animal"]


def test_documents_are_tagged_with_the_concepts_of_a_thesaurus():
    texts = ["An owl watched the mice twitch their whiskers.", "The mouse moves the cursor. An optical mouse is in."]
    thesaurus = samples.thesaurus(concept("optical", ["optical mouse"]), concept("inch", ["in"]))
    found = disambiguate([Document(str(n), text, "en") for n, text in enumerate(texts)], thesaurus=thesaurus)
    assert [(use.id, use.sense.removeprefix(BASE)) for use in found] == [
        ("0:3", "owl"),
        ("0:19", "mouse-animal"),
        ("1:4", "mouse-device"),
        ("1:20", "cursor"),
        ("1:31", "optical"),
    ]


def test_an_acronym_means_what_its_document_spells_out():
    longs = [concept("imaging", ["magnetic resonance", "MR"]), concept("valve", ["mitral regurgitation", "MR"])]
    text = "Mitral regurgitation is common. " + "It rained all day. " * 40 + "The MR was seen."
    assert disambiguate(Document("a", text, "en"), thesaurus=samples.thesaurus(*longs))[-1].sense == BASE + "valve"


def test_a_rule_may_name_a_concept_by_its_qualifier():
    found = disambiguate(
        contexts=MIXED, thesaurus=samples.thesaurus(), rules=[Rule("mouse", "device", near=("grain",))]
    )
    assert [(use.sense, use.label) for use in found] == [(BASE + "mouse-device", "mouse (device)")]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.jsonl", '{"term": "mouse", "sense": "animal", "words": {"cheese": 1, "grain": 1}}'),
        ("b.jsonl", '{"term": "mouse", "sense": "animal", "words": ["cheese", ["grain", 1]]}'),
        ("c.csv", 'Term;Sense;Words\nmouse;animal;"cheese, grain (1)"'),
    ],
)
def test_signatures_are_read_as_people_write_them(tmp_path, name, content):
    (tmp_path / name).write_text(content)
    assert read_signatures(tmp_path / name) == [ANIMAL]


@pytest.mark.parametrize(
    ("records", "message"),
    [
        ([], "holds no signatures"),
        ([{"term": "a", "sense": "b", "words": {"c": "heavy"}}], "line 1: has a weight that is no number"),
        ([{"term": "a", "sense": "b", "words": 3}], "no number"),
        ([{"term": "a", "sense": "b", "words": []}] * 2, "line 2: repeats"),
    ],
)
def test_bad_signatures_are_refused(tmp_path, records, message):
    with pytest.raises(InputError, match=message):
        read_signatures(samples.write_lines(tmp_path / "signatures.jsonl", records))


def test_a_common_name_is_tagged_throughout_from_few_embeddings(monkeypatch):
    documents, embedded = samples.documents(300, 300), []
    monkeypatch.setattr(module, "load_encoder", lambda name: samples.toy_encoder(embedded))
    mice = [use for use in disambiguate(documents, thesaurus=samples.thesaurus()) if use.term == "mouse"]
    assert [use.sense for use in mice] == [f"{BASE}mouse-{samples.topic_of(use.id)}" for use in mice]
    assert len(embedded) < 0.8 * len(mice)
