import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from onto_induce.analysis.taxonomy.decoding import Scores
from onto_induce.analysis.taxonomy.implied import among_first, with_implied_heads
from onto_induce.analysis.taxonomy.links import build_taxonomy
from onto_induce.analysis.taxonomy.pairs import Pairs
from onto_induce.analysis.taxonomy.scoring import Models
from onto_induce.text.mentions import find
from onto_induce.weights import Weights

TUMORS = ["brain tumor", "bone tumor", "skin tumors"]


def test_a_head_is_added_if_several_terms_have_it_and_no_term_is_called_so(domain_of):
    terms = [*TUMORS, "hay fever", "yellow fever", "lung cyst", "bone cyst", "skin cyst", ["sac", "Cysts"]]
    assert with_implied_heads(domain_of(terms)).labels[len(terms) :] == [["tumor"]]


@given(st.lists(st.sampled_from(["brain", "bone", "skin", "tumor", "tumors", "cell", "."]), max_size=30))
def test_the_mentions_are_those_of_a_list_that_has_the_head(domain_of, words):
    domain = with_implied_heads(domain_of([*TUMORS, "tumor cell", "bone"], " ".join(["A", *words])))
    own, listed = domain.mentions, find(domain.index, domain.labels)
    assert own.terms == listed.terms == 6
    assert np.array_equal([own.term, own.first, own.stop], [listed.term, listed.first, listed.stop])


def test_a_path_through_a_head_becomes_a_link():
    pairs = Pairs(np.array([0, 0, 1, 2]), np.array([1, 2, 2, 1]), 3)
    found = among_first(Scores(pairs, *np.array([[0.3, 0.9, 0.2, 0.8], [0.1, 0.5, 0.1, 0.6]], np.float32)), 2)
    assert (found.pairs.child.tolist(), found.pairs.parent.tolist(), found.pairs.size) == ([0], [1], 2)
    assert [*found.ancestor, *found.direct] == pytest.approx([0.72, 0.4])


def test_kinds_take_the_parent_that_the_text_gives_their_unlisted_head(domain_of):
    text = "A tumor is a type of neoplasm. Neoplasms such as tumors grow. Brain tumors and bone tumors are rare."
    found = build_taxonomy(domain_of(["neoplasm", *TUMORS], text), Models.load(Weights()))
    pairs = found.scores.pairs.select(found.chosen(0.35))
    assert (pairs.child.tolist(), pairs.parent.tolist()) == ([1, 2, 3], [0, 0, 0])
