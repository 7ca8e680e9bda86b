import random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from onto_induce.analysis.contexts import doubt
from onto_induce.analysis.senses.common import divide_sparingly
from onto_induce.analysis.senses.induction import METHODS, Divider
from onto_induce.api.senses import senses
from onto_induce.errors import InputError
from onto_induce.model import Document
from onto_induce.text.encoder import DEFAULT, load_encoder
from tests.senses import samples


def topics_by_sense(term):
    return [{samples.topic_of(use.id) for use in term.uses if use.sense == sense.name} for sense in term.senses]


@pytest.mark.parametrize("method", METHODS)
def test_each_method_tells_the_animal_from_the_device(method):
    (mouse,) = senses(samples.documents(), "mouse", method=method)
    assert topics_by_sense(mouse) == [{"animal"}, {"device"}]
    assert [sense.size for sense in mouse.senses] == [29, 21]


def test_a_sense_has_a_name_key_words_and_examples():
    animal, device = senses(samples.documents(), "mouse")[0].senses
    assert (animal.name, device.name) == ("rodent", "device")
    assert set(device.keywords) <= set(samples.NOUNS["device"].split())
    assert [samples.topic_of(example.document) for example in device.examples] == ["device"] * 3


@pytest.mark.parametrize("encoder", [None, samples.toy_encoder()])
def test_a_term_with_one_sense_stays_whole(encoder):
    division = Divider(encoder=encoder).divide(samples.contexts(samples.documents(device=0), "mouse"))
    assert division.count == 1
    assert division.confidence.min() > 0.5


def test_contexts_outside_the_sample_follow_their_like():
    contexts = samples.contexts(samples.documents(30, 20), "mouse")
    division = Divider(encoder=samples.toy_encoder(), sample=30).divide(contexts)
    assert division.labels.tolist() == (contexts.documents >= 30).tolist()


def test_a_threshold_of_zero_forces_a_split():
    assert len(senses(samples.documents(device=0), "mouse", min_confidence=0)[0].senses) > 1


def test_long_forms_decide_the_senses_of_an_acronym():
    longs = [
        "magnetic resonance",
        "mental retardation",
        "Magnetic Resonance",
        "mental retardation",
        "magnetic resonances",
    ]
    texts = [f"We studied {long} (MR) in ward {n}. The MR was noted on day {n}." for n, long in enumerate(longs)]
    (found,) = senses([Document(str(n), text) for n, text in enumerate(texts)], "MR", lang="en")
    assert [(sense.name, sense.size) for sense in found.senses] == [
        ("magnetic resonance", 6),
        ("mental retardation", 4),
    ]


def test_long_forms_that_differ_in_one_word_are_two_senses():
    longs = ["renal cell carcinoma", "rectal cell carcinoma"] * 2
    texts = [f"We saw {long} (RCC) in ward {n}. The RCC grew on day {n}." for n, long in enumerate(longs)]
    (found,) = senses([Document(str(n), text) for n, text in enumerate(texts)], "RCC", lang="en")
    assert {sense.name for sense in found.senses} == set(longs)


@given(st.lists(st.lists(st.sampled_from(["the", "owl", "cable", "3", ",", "x"]), max_size=5), min_size=1, max_size=14))
def test_any_contexts_get_a_sense_and_a_confidence(sides):
    contexts = samples.contexts([" ".join([*words[:2], "mouse", *words[2:]]) for words in sides], "mouse")
    for method in METHODS:
        division = Divider(method=method, threshold=0).divide(contexts)
        assert len(division.labels) == len(sides)
        assert np.all((division.confidence >= 0) & (division.confidence <= 1))
        assert np.all(np.diff(np.bincount(division.labels)) <= 0)


def test_the_order_of_the_records_changes_nothing(cli, tmp_path):
    records, found = samples.context_records(samples.documents()), []
    for seed in (1, 2):
        random.Random(seed).shuffle(records)
        path = samples.write_lines(tmp_path / "contexts.jsonl", records)
        listed = samples.rows(cli("senses", "--contexts", path, "--format", "jsonl"))
        assert [row["id"] for row in listed] == [record["id"] for record in records]
        found.append({row["id"]: (row["term"], row["sense"], row["confidence"]) for row in listed})
    assert found[0] == found[1]
    assert len({sense for _, sense, _ in found[0].values()}) == 2


def test_the_summary_reads_as_text_and_as_records(cli, tmp_path):
    corpus = samples.write_corpus(tmp_path / "corpus.jsonl", samples.documents())
    assert "mouse: 2 senses" in cli("senses", corpus, "--term", "mouse").out
    listed = samples.rows(cli("senses", corpus, "--term", "mouse", "--summary", "--format", "jsonl"))
    assert [(row["sense"], row["size"], bool(row["rules"])) for row in listed] == [
        ("rodent", 29, True),
        ("device", 21, True),
    ]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "--term"),
        (["--term", "walrus"], "do not mention 'walrus'"),
        (["--term", "mouse", "--method", "x"], "nazar"),
    ],
)
def test_bad_usage_names_the_remedy(cli, tmp_path, arguments, message):
    result = cli("senses", samples.write_corpus(tmp_path / "corpus.jsonl", samples.documents(2, 0)), *arguments)
    assert result.status == 2
    assert message in result.err


def test_the_real_encoder_splits_two_senses_and_keeps_one_whole():
    try:
        load_encoder(DEFAULT)
    except InputError:
        pytest.skip(f"needs the encoder {DEFAULT}: run once with a network")
    mouse, owl = senses(samples.documents(), ["mouse", "owl"], encoder=DEFAULT)
    assert topics_by_sense(mouse) == [{"animal"}, {"device"}]
    assert len(owl.senses) == 1


@pytest.mark.parametrize("devices", [0, 40])
def test_only_the_doubtful_contexts_of_a_common_term_are_embedded(monkeypatch, devices):
    monkeypatch.setattr(doubt, "ALWAYS", 20)
    monkeypatch.setattr(doubt, "MOST", 25)
    contexts, embedded = samples.contexts(samples.documents(60, devices), "mouse"), []
    longs = [""] * len(contexts)
    division = divide_sparingly(Divider(encoder=samples.toy_encoder(embedded), sample=30), contexts, longs)
    assert division.labels.tolist() == (contexts.documents >= 60).tolist()
    assert len(set(embedded)) == len(embedded) <= 30 + 25


def test_terms_may_come_from_a_file(cli, tmp_path):
    corpus = samples.write_corpus(tmp_path / "corpus.jsonl", samples.documents())
    (listed := tmp_path / "terms.txt").write_text("mouse\nowl\n")
    assert [found.term for found in senses(corpus, listed)] == ["mouse", "owl"]
    rows = samples.rows(cli("senses", corpus, "--term", "cursor", "--terms", listed, "--format", "jsonl"))
    assert list(dict.fromkeys(row["term"] for row in rows)) == ["cursor", "mouse", "owl"]
