import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import csr_array

from onto_induce.analysis.arrays import unit
from onto_induce.analysis.taxonomy import vectors
from onto_induce.analysis.taxonomy.decoding import Scores, arrange, decode
from onto_induce.analysis.taxonomy.pairs import Pairs, strongest
from onto_induce.hierarchy import reachable


def decoded(table, threshold=0.35):
    """From {(child, parent): (ancestor, direct)}."""
    ends, values = np.array(sorted(table)).T, np.array([table[pair] for pair in sorted(table)], np.float32).T
    chosen = decode(Scores(Pairs(*ends, ends.max() + 1), *values), threshold)
    return {tuple(pair) for pair in ends.T[chosen].tolist()}


def test_the_direct_parent_wins_over_the_surer_ancestor():
    assert decoded({(0, 1): (0.6, 0.5), (0, 2): (0.95, 0.05), (1, 2): (0.9, 0.8)}) == {(0, 1), (1, 2)}


def test_a_term_may_have_several_parents_but_not_an_implied_one():
    table = {(0, 1): (0.8, 0.6), (0, 2): (0.8, 0.5), (0, 3): (0.9, 0.3), (1, 3): (0.9, 0.8)}
    assert decoded(table) == {(0, 1), (0, 2), (1, 3)}


def test_the_last_link_of_a_cycle_goes():
    assert arrange(Pairs(np.array([0, 1, 2]), np.array([1, 2, 0]), 3), np.array([0, 2, 1])).tolist() == [0, 2]


def test_a_link_gives_way_to_its_likelier_reverse():
    assert decoded({(0, 1): (0.5, 0.3), (1, 0): (0.7, 0.2)}) == {(1, 0)}


def test_a_vague_link_to_the_root_is_left_out():
    table = {(n, 0): (0.95, 0.15) for n in range(2, 100)} | {(1, 0): (0.95, 0.8)}
    assert decoded(table) == {(1, 0)}


CHANCES = st.floats(0, 1, width=32)
PAIRS = st.tuples(st.integers(0, 7), st.integers(0, 7)).filter(lambda pair: pair[0] != pair[1])


@given(st.dictionaries(PAIRS, st.tuples(CHANCES, CHANCES), min_size=1, max_size=40), CHANCES)
def test_any_scores_give_a_reduced_acyclic_graph(table, threshold):
    links = decoded(table, threshold)
    for child, parent in links:
        others = {n: [p for c, p in links - {(child, parent)} if c == n] for n in range(8)}
        assert table[child, parent][0] >= threshold
        assert parent not in reachable(others, child) and child not in reachable(others, parent)


@given(st.integers(2, 300), st.integers(1, 6))
def test_a_small_search_is_exact(size, count):
    points = np.random.default_rng(size).standard_normal((size, 8), np.float32)
    products = points @ points.T - np.diag(np.full(size, np.inf))
    best = np.sort(np.argsort(-products)[:, : min(count, size - 1)])
    assert vectors.nearest(points, points, count).indices.tolist() == best.ravel().tolist()


def test_strongest_keeps_the_best_positive_scores():
    assert strongest(csr_array([[1.0, 3, 2], [-1, 0, 4]]), 2).toarray().tolist() == [[0, 3, 2], [0, 0, 4]]


def test_a_large_search_compares_few_pairs_and_finds_the_neighbours(monkeypatch):
    random = np.random.default_rng(0)
    points = unit((random.normal(size=(20, 16)).repeat(50, 0) + 0.2 * random.normal(size=(1000, 16))).astype("f"))
    exact = vectors.nearest(points, points, 5)
    monkeypatch.setattr(vectors, "_REACH", 200)
    monkeypatch.setattr(vectors, "_CELL", 25)
    assert sum(len(rows) * len(keys) for rows, keys in vectors._searches(points, points)) == 200_000
    found = vectors.nearest(points, points, 5)
    assert not found.diagonal().any() and found.multiply(exact).nnz > 0.95 * exact.nnz


def test_the_last_resort_places_branches_but_not_doubtful_leaves():
    # 0 and 1 lie under 2. Both 2 and the leaf 3 are doubtfully under 4.
    pairs = Pairs(np.array([0, 1, 2, 3]), np.array([2, 2, 4, 4]), 5)
    scores = Scores(pairs, *np.array([[0.9, 0.9, 0.32, 0.32], [0.8, 0.8, 0.32, 0.32]], np.float32))
    assert decode(scores, 0.35).tolist() == [0, 1]
    assert decode(scores, 0.35, last_resort=0.2).tolist() == [0, 1, 2]


def test_of_two_like_parents_the_one_that_brings_sure_ancestors_wins():
    table = {(0, 1): (0.6, 0.17), (0, 2): (0.6, 0.16), (0, 3): (0.7, 0.0), (2, 3): (0.95, 0.9)}
    assert (0, 2) in decoded(table)


def test_a_branch_takes_a_further_parent_that_a_leaf_does_without():
    further = {(0, 1): (0.9, 0.8), (0, 2): (0.45, 0.02)}
    assert decoded(further) == {(0, 1)}
    assert {(0, 1), (0, 2)} <= decoded(further | {(n, 0): (0.9, 0.9) for n in range(3, 9)})


@given(st.integers(1, 8), st.floats(0, 2))
def test_a_term_keeps_all_its_certain_parents_whatever_a_further_one_costs(count, further):
    pairs, chances = Pairs(np.zeros(count, np.int64), np.arange(1, count + 1), count + 1), np.full(count, 0.9)
    assert decode(Scores(pairs, chances, chances), 0.5, further=further).tolist() == list(range(count))
