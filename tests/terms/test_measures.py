import numpy as np
import pytest

from onto_induce.analysis.collocations import collocation_tree, peaks, spread
from onto_induce.analysis.terms import measures
from onto_induce.analysis.terms.features import tabulate
from onto_induce.model import Document
from onto_induce.text.indexing import build_index
from onto_induce.text.language import get_language
from onto_induce.text.mentions import find


def index_of(text):
    return build_index([Document("text", text)], get_language("en"), keep_repeats=True)


@pytest.mark.parametrize(
    ("frequency", "in_bnc", "weirdness"), [(619, 0, 61225), (829, 1, 40998), (969, 2, 31948), (1379, 5, 22733)]
)
def test_gillams_table_1(frequency, in_bnc, weirdness):
    assert measures.smoothed_weirdness(frequency, 1_012_096, in_bnc, 100_106_029) == pytest.approx(weirdness, abs=1)


def test_gillams_table_3():
    carbon, single_walled = [3, 7, 0, 6, 647, 0, 2, 9, 8, 8], [0, 1, 2, 72, 7, 0, 0, 1, 0, 0]
    aligned, cnts = [1, 1, 6, 51, 25, 1, 3, 2, 5, 2], [2, 0, 0, 0, 0, 35, 0, 0, 0, 0]
    table = np.array([carbon, single_walled, aligned, cnts, *[[1, *[0] * 9]] * 1800])
    assert spread(table[:4]) == pytest.approx([37131, 455, 237, 109], abs=1)
    assert np.argwhere(peaks(table)).tolist() == [[0, 4], [1, 3], [2, 3], [3, 5]]


def test_a_collocation_tree_grows_a_word_at_a_time():
    filler = [f"The w{n}x by the nanotubes, with v{n}x." for n in range(30)]
    text = " ".join([*filler, *(f"See aligned carbon nanotubes in u{n}x." for n in range(20))])
    index = index_of(text)
    excluded = np.array([lemma == "see" for lemma in index.vocabulary.lemma_words])
    tree = collocation_tree(index, find(index, ["nanotubes"]).first, excluded)
    found = [(index.text(node.first[0], node.first[0] + node.length), len(node.first)) for node in tree]
    assert found == [("nanotubes", 50), ("carbon nanotubes", 20), ("aligned carbon nanotubes", 20)]


def test_comparison_measures_on_a_worked_table():
    counts = np.array([30.0, 10.0]), 1000, np.array([10.0, 30.0]), 3000
    assert measures.frequency_ratio(*counts) == pytest.approx([np.log2(9), 0])
    assert measures.log_likelihood(*counts) == pytest.approx([2 * (30 * np.log(3) + 10 * np.log(1 / 3)), 0])
    assert measures.termostat(*counts) == pytest.approx([20 / np.sqrt(9.9), 0])
    assert measures.rank_difference(*counts) == pytest.approx([0.5, -0.5])


def test_c_value_discounts_what_is_nested():
    table = tabulate(
        index_of("Basal cell carcinoma.\n\n" + "A cystic basal cell carcinoma.\n\nIts basal cell carcinoma.")
    )
    whole = table.marks(["basal cell carcinoma", "cystic basal cell carcinoma", "cell carcinoma"])
    scores = measures.MEASURES["c-value"](table, whole)[table.rows(["basal cell carcinoma", "cell carcinoma"])]
    assert scores == pytest.approx([np.log2(3) * (3 - 1), 3 - (3 + 1) / 2])


def test_gradable_adjectives_are_filtered_and_relational_ones_kept():
    table = tabulate(index_of("A rare lesion is very rare. The renal lesion is not."))
    scores = measures.MEASURES["termostat"](table, np.ones(len(table), bool))
    assert np.isfinite(scores[table.rows(["renal lesion", "rare lesion"])]).tolist() == [True, False]
