import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from onto_induce.analysis.contexts import phrase_bag, word_bag
from onto_induce.analysis.contexts.ridge import fit_ridge
from onto_induce.api.contexts import Context, load_contexts
from onto_induce.errors import InputError
from tests.senses import samples


def test_a_passage_stays_in_its_document_and_on_one_line():
    found = samples.contexts(["Far away.", "One two three\nmice, four five six.", "Not this."], "mouse")
    assert found.passages(2) == [("two three ", "mice", ", four five")]
    assert found.passages(50)[0].text == "One two three mice, four five six"


def test_a_bag_has_content_words_but_never_the_term():
    bag = word_bag(samples.contexts(["The mouse and the other mice ate 3 cheeses."], "mouse"), 10)
    assert (bag.keys, bag.words) == (["ate", "cheese"], ["ate", "cheeses"])
    assert np.allclose(np.linalg.norm(bag.matrix.toarray(), axis=1), 1)


def test_phrases_stop_at_the_edge_of_the_sentence():
    keys = phrase_bag(samples.contexts(["It rained. Banks of sand formed."], "bank")).keys
    assert {"_=banks", "¶ _ of", "_ of sand", "¶ ¶ _"} <= set(keys)


def test_a_sample_spreads_over_documents_and_drops_copies():
    long = " ".join(f"The mouse ate seed {n}." for n in range(30))
    found = samples.contexts([long, "A mouse ran.", "A mouse ran.", "One mouse slept."], "mouse")
    assert found.documents[found.sample(3)].tolist() == [0, 1, 3]
    assert len(found.sample(100)) == 32


def test_solving_over_contexts_gives_the_usual_ridge_weights():
    random = np.random.default_rng(0)
    features, targets = random.normal(size=(12, 5)), np.eye(2)[[0, 1] * 6]
    weights = np.linalg.solve(features.T @ features + np.eye(5), features.T @ (targets - 0.5))
    blocks = [features[:, :2], features[:, 2:]]
    assert np.allclose(fit_ridge(blocks, targets, 1.0).scores(blocks), features @ weights + 0.5)


@given(st.text("ab é😀\n.,-", max_size=30), st.text("ab é😀\n.,", max_size=30))
def test_offsets_find_the_occurrence_whatever_surrounds_it(left, right):
    context = Context("1", "t", f"{left} data base {right}", len(left) + 1, len(left) + 10)
    assert load_contexts([context], "en")[0].contexts.forms == ["data base"]


def test_a_table_with_no_offsets_is_read(tmp_path):
    path = tmp_path / "contexts.csv"
    path.write_bytes("Uses\n\nID;Term;Text\n7;café;Two Cafés opened.\n".encode("cp1252"))
    (group,) = load_contexts(path, "en")
    assert (group.ids, group.contexts.forms) == (["7"], ["Cafés"])


def test_each_term_has_its_own_language():
    spanish = Context("1", "ratón", "El ratón de la casa se comió todo el queso que había en la mesa.", 3, 8)
    english = Context("2", "mouse", "The mouse of the house ate all of the cheese that was on the table.", 4, 9)
    assert [group.contexts.index.language.code for group in load_contexts([spanish, english])] == ["es", "en"]


def test_offsets_in_bytes_draw_a_warning(caplog):
    load_contexts([Context("1", "mouse", "Déjà a mouse ran.", 9, 14)], "en")
    assert "not bytes" in caplog.text


GOOD = {"id": "a", "term": "mouse", "text": "A mouse.", "start": 2, "end": 7}


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ([], "holds no contexts"),
        (["{broken"], "line 1: is not a JSON object"),
        ([GOOD, [1]], "line 2: is not a JSON object"),
        ([GOOD | {"text": None}], "has no `text`"),
        ([GOOD | {"end": 99}], "mark nothing"),
        ([GOOD | {"start": 1, "end": 2}], "mark nothing"),
        ([GOOD | {"start": "two"}], "whole numbers"),
        ([{"term": "vole", "text": "A mouse."}], "does not hold 'vole'"),
        ([GOOD, GOOD], "have the id 'a'"),
    ],
)
def test_a_bad_file_is_named_with_the_cause(tmp_path, lines, message):
    path = tmp_path / "contexts.jsonl"
    path.write_text("\n".join(line if isinstance(line, str) else json.dumps(line) for line in lines))
    with pytest.raises(InputError, match=f"contexts.jsonl.*{message}"):
        load_contexts(path)
