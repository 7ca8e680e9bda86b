"""A workspace's cache saves work and never changes a result."""

import random
import shutil
from dataclasses import replace

import numpy as np
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from onto_induce import Document, induce, terms
from onto_induce.analysis import passages
from onto_induce.analysis.acronyms import find_acronyms
from onto_induce.analysis.definitions import find_definitions
from onto_induce.analysis.definitions.patterns import Matcher
from onto_induce.api import induce as api
from onto_induce.pipeline.concepts import read_findings
from onto_induce.sources import read_documents
from onto_induce.text import storage
from onto_induce.text.indexing import build_index
from onto_induce.text.language import get_language
from onto_induce.text.memo import Known, Memo, recall, recall_columns
from onto_induce.weights import Weights
from onto_induce.weights.models import Model
from onto_induce.workspace import indexes
from tests.senses import samples

SENTENCES = [
    "A gear pump is a type of pump that moves oil.",
    "A gear pump is a part of pump that moves oil.",
    "It is also called a cog pump.",
    "Wear, also known as abrasion, is a loss of metal.",
    "Pumps wear the rotor, and they pump the oil.",
    "The wear of the rotor is slow.",
    "\n\nStator\n\n",
    "A fixed part of a motor.\n\n",
    "The variable speed drive (VSD) is a device that sets the speed.",
]
histories = st.lists(st.lists(st.lists(st.sampled_from(SENTENCES), max_size=5).map(" ".join), max_size=4), max_size=3)


def index_of(texts, memo=None):
    documents = [Document(str(n), text, title="Stator" * (n % 2)) for n, text in enumerate(texts)]
    return replace(build_index(documents, get_language("en")), memo=memo)


def findings(texts, memo=None):
    found = read_findings(index_of(texts, memo), Weights())
    return found.acronyms, found.aliases, [column.tolist() for column in found.definitions]


def outputs(folder):
    return {name: (folder / name).read_bytes() for name in ("thesaurus.ttl", "ontology.owl", "report.html", "ids.tsv")}


def without_cache(folder, sources):
    """The outputs of the same run in a copy of the workspace that has no cache."""
    copy = shutil.copytree(folder, folder.with_name("copy"), ignore=shutil.ignore_patterns(".cache"))
    found = outputs(induce(sources, copy).folder)
    shutil.rmtree(copy)
    return found


@pytest.fixture(scope="module")
def documents(examples):
    return [*read_documents([examples / "corpus" / "en"]).documents[:5], *samples.documents()]


@pytest.fixture
def embedded(monkeypatch):
    """The texts that a toy encoder is given."""
    toy, seen = samples.toy_encoder(), []

    def pieces(text):
        seen.append(text)
        return toy.pieces(text)

    watched = replace(toy, embed=lambda text: pieces(text)[0].sum(axis=0), pieces=pieces)
    monkeypatch.setattr(api, "load_encoder", lambda name: watched)
    return seen


def test_a_memo_works_once_on_each_content_of_each_kind():
    memo, seen = Memo(), []

    def lengths(kind, words):
        return [
            array.tolist() for array in recall(memo, kind, words, lambda new: seen.extend(new) or map(len, new), int)
        ]

    assert lengths("one", ["a", "bb", "a"]) == [[1], [2], [1]]
    assert lengths("one", ["ccc", "bb"]) == [[3], [2]]
    assert lengths("other", ["a"]) == [[1]]
    assert seen == ["a", "bb", "ccc", "a"]


@settings(max_examples=12)
@given(histories)
def test_findings_do_not_depend_on_earlier_corpora(history):
    memo = Memo()
    for texts in history:
        memo = Memo(memo.used)
        assert findings(texts, memo) == findings(texts)


VSD = "The variable speed drive (VSD) is a device that sets the speed."


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (["A gear pump is a giraffe that moves oil."], ["A gear pump is a zyxwort that moves oil."]),
        (["GBSD (gear box, speed drive)."], ["GBSD (gear box , speed drive)."]),
        ([VSD, "We use a valve stem (VSD)."], [VSD, "We use a variable speed drive (VSD)."]),
        (["We will see", "A fixed part of a motor."], ["We will not", "A fixed part of a motor."]),
    ],
    ids=["word", "space", "another passage", "the word before"],
)
def test_no_score_outlives_what_it_rests_on(monkeypatch, before, after):
    def every_feature_counts(model, features):
        return 0.8 + sum(np.asarray(column, np.float32) for column in features.values()) / 10_000

    monkeypatch.setattr(Model, "predict", every_feature_counts)
    findings(before, memo := Memo())
    assert findings(after, memo) == findings(after)


def test_a_changed_passage_of_a_long_document_is_matched_alone(monkeypatch):
    paragraphs = [
        f"A {word} pump is a machine that moves {'thick ' * n}oil." for n, word in enumerate(["gear", "vane"])
    ]
    whole = findings(["\n\n".join(paragraphs)])
    monkeypatch.setattr(passages, "_LENGTH", 5)
    memo, candidates, seen = Memo(), Matcher.candidates, []
    assert findings(["\n\n".join(paragraphs)], memo) == whole
    monkeypatch.setattr(Matcher, "candidates", lambda self: seen.append(self.string) or candidates(self))
    found = read_findings(index_of(["\n\n".join([*paragraphs, "A rotor is a part that turns."])], memo), Weights())
    assert found.definitions.term.tolist() == ["gear pump", "vane pump", "rotor"]
    assert len(seen) == 1


@pytest.mark.parametrize(("name", "find"), [("definitions", find_definitions), ("acronyms", find_acronyms)])
def test_only_new_passages_are_scored_unless_the_model_is_another(monkeypatch, name, find):
    old, new = [SENTENCES[8]], ["The net suction head (NSH) is a height that a pump needs."]
    model, memo, predict, scored = Weights().model(name), Memo(), Model.predict, []
    monkeypatch.setattr(Model, "predict", lambda *given: scored.append(len(sure := predict(*given))) or sure)

    def rows(texts, model, memo):
        scored.clear()
        find(index_of(texts, memo), model)
        return sum(scored)

    first, both = rows(old, model, memo), rows(old + new, model, None)
    assert rows(old + new, model, memo) == both - first > 0
    assert rows(old + new, replace(model, bias=model.bias + 1), memo) == both


def test_positions_far_into_a_passage_are_remembered_whole():
    text, memo = " ".join(f"We saw {n} pumps." for n in range(7000)) + " " + SENTENCES[0], Memo()
    for _ in range(2):
        memo = Memo(memo.used)
        assert find_definitions(index_of([text], memo), Weights().model("definitions")).term.tolist() == ["gear pump"]


@settings(max_examples=3)
@given(seeds=st.lists(st.integers(0, 99), min_size=2, max_size=3, unique=True))
def test_the_outputs_are_those_of_a_run_with_no_cache(documents, embedded, tmp_path_factory, seeds):
    folder = tmp_path_factory.mktemp("history") / "out"
    *earlier, last = (random.Random(seed).sample(documents, len(documents) - 3) for seed in seeds)
    for seed, some in zip(seeds, earlier, strict=False):
        induce(some, folder, max_concepts=40 + seed)
    expected = without_cache(folder, last)
    assert outputs(induce(last, folder).folder) == expected


def test_only_other_code_or_another_encoder_embeds_again(documents, embedded, tmp_path, monkeypatch):
    def texts_embedded():
        embedded.clear()
        induce(documents, tmp_path / "out", max_concepts=40)
        return len(embedded)

    first, encoder = texts_embedded(), api.load_encoder(None)
    assert any("mouse" in text and len(text) > 50 for text in embedded)
    assert texts_embedded() == 0
    monkeypatch.setattr(api, "load_encoder", lambda name: replace(encoder, reading="another tokenizer"))
    assert texts_embedded() == first
    monkeypatch.setattr(indexes, "fingerprint", lambda *_: "another version")
    assert texts_embedded() == first
    assert len(list((tmp_path / "out" / ".cache").glob("memo-*"))) == 1


def test_no_changed_byte_of_a_memo_is_believed(tmp_path):
    path, memo = tmp_path / "memo.npz", Memo(used={b"key": b"value", b"empty": b""})
    storage.save_memo(path, memo)
    whole = path.read_bytes()
    assert storage.load_memo(path).earlier == memo.used
    for at in range(len(whole)):
        path.write_bytes(whole[:at] + bytes([whole[at] ^ 1]) + whole[at + 1 :])
        assert storage.load_memo(path).earlier in ({}, memo.used)


def test_a_changed_word_in_the_cache_is_not_believed(examples, tmp_path):
    folder = induce(examples / "corpus" / "en", tmp_path / "out", max_concepts=40).folder
    before = terms(folder, top=50), outputs(folder)
    for part in "index", "parsed":
        for path in filter(lambda path: path.is_file(), (folder / ".cache" / part).rglob("*")):
            path.write_bytes(path.read_bytes().replace(b"string", b"strong"))
    assert (terms(folder, top=50), outputs(induce(folder).folder)) == before


def test_an_index_of_another_version_is_reported_once(tmp_path, documents, embedded, monkeypatch, caplog):
    (source := tmp_path / "text.txt").write_text(documents[0].text, encoding="utf-8")
    folder = induce(source, tmp_path / "work").folder
    expected = terms(folder)
    assert "another version" not in caplog.text
    monkeypatch.setattr(indexes, "fingerprint", lambda *_: "upgraded")
    assert terms(folder) == terms(folder) == expected
    assert caplog.text.count("another version") == 1
    assert "onto-induce induce" in caplog.text


def test_a_known_answer_is_not_worked_out_again_until_there_are_too_many(monkeypatch):
    asked = []
    upper = Known(lambda texts: asked.extend(texts) or map(str.upper, texts))
    assert upper(["a", "b", "a"]) + upper(["b", "c"]) == ["A", "B", "A", "B", "C"]
    monkeypatch.setattr("onto_induce.text.memo._MOST_KNOWN", 2)
    assert upper(["a"]) == ["A"]
    assert asked == ["a", "b", "c", "a"]


def test_columns_are_worked_out_for_new_words_only():
    memo, asked = Memo(), []

    def work(new):
        asked.append(new["word"].to_list())
        return {"length": new["word"].str.len_chars().to_numpy()}

    for words in ["bb", "a"], ["ccc", "a"], ["a", "ccc"], ["bb"]:
        memo = Memo(memo.used)
        found = recall_columns(memo, "lengths", pl.DataFrame({"word": words}), work)
        assert found["length"].tolist() == list(map(len, words))
    assert asked == [["bb", "a"], ["ccc"], [], ["bb"]]
