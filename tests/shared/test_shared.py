"""The small modules that many parts build on, against plain definitions and networkx."""

import networkx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from onto_induce import InputError, hierarchy, labels, wording
from onto_induce.analysis import arrays, matrices

GROUPED = st.lists(st.tuples(st.integers(0, 4), st.floats(width=32, allow_nan=False) | st.sampled_from([0.0, -0.0, 1])))
UPWARD = st.sets(st.tuples(st.integers(0, 7), st.integers(0, 7)).filter(lambda edge: edge[0] < edge[1]))


@given(GROUPED)
def test_ranks_and_the_best_of_each_group(rows):
    groups, values = np.array([g for g, _ in rows], np.int64), np.array([v for _, v in rows], np.float32)
    ahead = [
        sum(h == g and (w > v or (w == v and m < n)) for m, (h, w) in enumerate(rows)) for n, (g, v) in enumerate(rows)
    ]
    assert arrays.ranks(groups, values).tolist() == ahead
    firsts = sorted((n for n, rank in enumerate(ahead) if not rank), key=groups.__getitem__)
    assert arrays.best_of_each(groups, values).tolist() == firsts


@given(GROUPED, st.integers(0, 4))
def test_the_leaders_of_a_group_are_those_of_the_first_ranks(rows, count):
    rows.sort(key=lambda row: row[0])
    groups, values = np.array([g for g, _ in rows], np.int64), np.array([v for _, v in rows], np.float32)
    found = arrays.leaders(groups.searchsorted(np.arange(7)), values, count)
    assert found.tolist() == (arrays.ranks(groups, values) < count).tolist()


@given(st.lists(st.integers(-3, 3)))
def test_distinct_values_come_sorted(values):
    assert arrays.distinct(np.array(values, np.int64)).tolist() == sorted(set(values))


@given(st.lists(st.tuples(st.integers(0, 3), st.integers(0, 3), st.integers(-5, 5))))
def test_sparse_rows_add_up_and_scale_as_dense_ones_do(cells):
    rows, columns, values = np.array(cells, np.int64).reshape(-1, 3).T
    dense, matrix = np.zeros((4, 4)), matrices.sparse(rows, columns, values, (4, 4))
    np.add.at(dense, (rows, columns), values)
    assert np.array_equal(matrix.toarray(), dense)
    assert np.allclose(matrices.unit_rows(matrix).toarray(), arrays.unit(dense))
    assert np.allclose(np.linalg.norm(arrays.unit(dense), axis=1), dense.any(axis=1))


@given(UPWARD)
def test_walks_agree_with_networkx(edges):
    graph = networkx.DiGraph(edges)
    above = networkx.to_dict_of_lists(graph)
    kept = {(child, parent) for child in above for parent in hierarchy.unimplied(above, child)}
    assert kept == set(networkx.transitive_reduction(graph).edges)
    for one in above:
        line = {one, *networkx.ancestors(graph, one), *networkx.descendants(graph, one)}
        assert {other for other in above if hierarchy.in_line(above, one, other)} == line


@pytest.mark.parametrize(
    ("label", "bare"), [("bank (river)", "bank"), ("poly(ethylene)", "poly(ethylene)"), ("a (b) c", "a (b) c")]
)
def test_only_a_final_bracket_is_a_qualifier(label, bare):
    assert labels.unqualified(label) == bare


def test_a_name_as_people_type_it():
    assert labels.folded(" Cafe\u0301_au\xa0 Lait") == "café au lait"
    assert [labels.may_be_in(tag, "en") for tag in ("", "EN-gb", "de", "enm")] == [True, True, False, False]


def test_counts_and_choices_are_worded():
    assert [wording.plural(count, "link") for count in (0, 1, 1200)] == ["0 links", "1 link", "1,200 links"]
    assert wording.plural(2, "class") == "2 classes"
    assert wording.one_of("a", "ab", "method") == "a"
    with pytest.raises(InputError, match=r"no method 'c'\. Use one of: a, b\."):
        wording.one_of("c", "ab", "method")
