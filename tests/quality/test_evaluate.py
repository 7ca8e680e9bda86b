"""`evaluate`, on hierarchies small enough to score by eye, and against plain set arithmetic."""

import json
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from onto_induce import InputError, hierarchy
from onto_induce.api.evaluate import evaluate, render
from tests.quality.sketches import defined, draft, thesaurus


def values(result, *names):
    return [result.measures[name].value for name in names]


GOLD = thesaurus(
    "machine < thing",
    "pump|bomba@es < machine",
    "fan|blower|ventilator|ventilador@es < machine",
    "rotary pump < pump",
    "gear pump < rotary pump",
    "person < thing",
    "fan#2|admirer < person",
    "valve",
)


@pytest.mark.parametrize(
    ("line", "verdict"),
    [
        ("Pumps < machines", "direct"),
        ("gear-pump < pump", "ancestor"),
        ("fan < person", "direct"),
        ("fan (device) < machine", "direct"),
        ("blower < machine", "direct"),
        ("machine < thing", "direct"),
        ("pump < thing", "trivial"),
        ("machine < gear pump", "reversed"),
        ("blower < ventilator", "synonyms"),
        ("blower < pump", "siblings"),
        ("gear pump < person", "unrelated"),
        ("jet pump < pump", "unknown"),
        ("valve < machine", "unknown"),
    ],
)
def test_verdicts(line, verdict):
    assert [link.verdict for link in evaluate(draft(line), GOLD).links] == [verdict]


def test_what_the_gold_cannot_tell_does_not_lower_precision():
    result = evaluate(draft("pump < machine", "gear pump < pump", "jet pump < pump", "blower < pump"), GOLD)
    assert result.outcomes() == {"right": 2, "wrong": 1, "says nothing": 0, "cannot tell": 1}
    assert values(result, "links_right", "edge_precision", "edge_recall", "edge_f1") == [66.67, 33.33, 14.29, 20]
    # The draft implies five pairs, of which blower < pump is wrong. The gold has eight below its catch-all.
    assert values(result, "ancestor_precision", "ancestor_recall") == [80, 50]
    assert values(result, "coverage", "known") == [44.44, 80]
    assert result.catch_alls == ("thing",)


def test_among_shared_concepts_the_gold_is_bridged():
    result = evaluate(draft("gear pump < pump", "pump < device", "device < machine", "blower"), GOLD)
    assert values(result, "shared_edge_precision", "shared_edge_recall") == [100, 66.67]
    assert result.missed_links == (("fan", "machine"),)
    assert values(result, "taxonomic_overlap") == [round(100 * (1 + 1 + 2 / 3 + 0) / 4, 2)]


def test_wu_palmer_compares_the_given_parent_with_the_true_one():
    assert values(evaluate(draft("gear pump < machine"), GOLD), "wu_palmer") == [round(100 * 2 * 2 / (2 + 4), 2)]


def test_nazar_counts_complete_and_partial_matches_apart():
    gold = thesaurus("chub < river minnow", "river minnow < fish", "fish < animal", "rose < plant", "plant")
    result = evaluate(draft("chub < bait 0.9 < minnow 0.5", "minnow < fish", "rose < bait"), gold)
    assert values(result, "complete_match", "complete_match_rank") == [33.33, 3]
    assert values(result, "partial_match", "partial_match_rank") == [33.33, 2]


@pytest.mark.parametrize(
    ("lang", "child", "parent"),
    [
        ("en", "gear pumps", "pump"),
        ("en", "cancer of the lung", "cancer"),
        ("en", "diabetes type 2", "diabetes"),
        ("es", "bomba de engranajes", "bombas"),
        ("de", "Zahnradpumpe", "Pumpe"),
        ("pl", "duża pompa", "pompa"),
    ],
)
def test_the_baseline_goes_by_head_words(lang, child, parent):
    result = evaluate(draft(child, parent, "lung", lang=lang), thesaurus(f"{child} < {parent}", lang=lang))
    assert (result.measures["edge_f1"].value, result.measures["edge_f1"].baseline) == (0, 100)


def test_synonyms_and_translations():
    result = evaluate(draft("blower|blowers|fan|ventilador@es", "pump|machine|ventilador#2@es"), GOLD)
    assert values(result, "synonym_coverage", "synonyms_right") == [50, 66.67]
    assert result.wrong_labels == (("pump", "machine"),)
    assert values(evaluate(draft("pump|ventilador@es", "blower|ventilador@es"), GOLD), "translations_right") == [50]
    assert values(evaluate(draft("pump", "blower|ventilador@es"), GOLD), "translation_coverage") == [50]


def test_definitions():
    gold = defined(GOLD, pump="A machine for fluids.", machine="A device.")
    result = evaluate(defined(draft("pump < machine", "person"), pump="The machine with a piston"), gold)
    assert values(result, "definition_coverage", "definition_overlap") == [50, 50]


def test_languages_are_kept_apart():
    assert evaluate(draft("bomba", lang="es-MX"), GOLD).shared_concepts == 1
    assert evaluate(draft("bomba"), GOLD).shared_concepts == 0
    assert evaluate(draft("pumps", lang=""), GOLD).shared_concepts == 1
    assert evaluate(draft("jet|bomba@es"), GOLD, lang="en").shared_concepts == 0
    with pytest.raises(InputError, match="thesaurus is in de and the reference in en, es"):
        evaluate(draft("Pumpe", lang="de"), GOLD)


def test_a_root_limits_the_gold_and_its_senses():
    result = evaluate(draft("fan < person", "pump < machine"), GOLD, root="machine")
    assert (result.gold_concepts, [link.verdict for link in result.links]) == (5, ["unknown", "direct"])
    with pytest.raises(InputError, match="2 concepts"):
        evaluate(draft("pump"), GOLD, root="fan")


def test_confidence_against_precision():
    result = evaluate(draft("pump < machine 0.9", "gear pump < pump 0.7", "blower < pump 0.7", "x < pump 0.1"), GOLD)
    assert result.precision_curve() == [(0.9, 1, 1), (0.7, 2 / 3, 3)]
    assert result.calibration_error() == pytest.approx(100 * (0.1 + 2 * 0.2) / 3)
    assert result.by_method() == {"pattern": (2, 3)}


def test_an_interval_is_as_wide_as_the_binomial_one():
    gold = thesaurus(*(f"w{n} < p{n % 20}" for n in range(400)))
    result = evaluate(draft(*(f"w{n} < p{(n + n % 2) % 20}" for n in range(400))), gold)
    assert result.measures["links_right"].value == 50
    assert result.measures["links_right"].interval == pytest.approx((45.1, 54.9), abs=0.7)
    assert result.measures["edge_f1"].gain == pytest.approx((45.1, 54.9), abs=0.7)


EDGES = st.sets(st.tuples(st.integers(0, 9), st.integers(0, 9)).filter(lambda e: e[0] != e[1]), min_size=1, max_size=18)


def lines(edges):
    return [f"n{child} < n{parent}" for child, parent in edges]


@given(EDGES, EDGES)
def test_edge_and_ancestor_f1_are_those_of_the_sets(found, true):
    nodes = {node for edge in true for node in edge}
    found = {edge for edge in found if nodes.issuperset(edge)}

    def closure(edges):
        above = {node: [parent for child, parent in edges if child == node] for node in nodes}
        return {(node, ancestor) for node in nodes for ancestor in hierarchy.reachable(above, node)}

    def f1(a, b):
        return pytest.approx(200 * len(a & b) / (len(a) + len(b)), abs=0.01) if b else None

    placed = len({child for child, _ in true})
    tops = {top for top in nodes if sum(above == top for _, above in closure(true)) > 0.9 * placed}
    pairs = ({pair for pair in closure(edges) if pair[1] not in tops} for edges in (found, true))
    result = evaluate(draft("other", *lines(found)), thesaurus(*lines(true)))
    assert values(result, "edge_f1", "ancestor_f1") == [f1(found, true), f1(*pairs)]


@given(EDGES, EDGES)
def test_the_order_of_the_concepts_does_not_matter(found, true):
    forwards, backwards = (
        render(evaluate(draft(*lines(sorted(found)[::way])), thesaurus(*lines(sorted(true)[::way]))), "json")
        for way in (1, -1)
    )
    assert forwards == backwards


@pytest.fixture
def files(tmp_path):
    (tmp_path / "draft.tsv").write_text("child\tparent\tconfidence\npump\tmachine\t0.9\nfan\tpump\t0.4\n")
    (tmp_path / "gold.csv").write_text("child,parent\npump,machine\nfan,machine\n")
    return tmp_path / "draft.tsv", "--gold", tmp_path / "gold.csv"


def test_the_command_prints_a_table_json_and_records(cli, files):
    assert "1 are right, 1 are wrong" in cli("evaluate", *files).out
    assert json.loads(cli("evaluate", *files, "--format", "json").out)["measures"]["edge_f1"]["value"] == 50
    assert "edge_f1\t50.000\t" in cli("evaluate", *files, "--format", "tsv").out


@pytest.mark.parametrize(
    ("bound", "status"),
    [
        ("50", 0),
        ("51", 1),
        ("0.5", 0),
        ("0.8", 1),
        ("0.8%", 0),
        ("coverage=100", 0),
        ("links-right=60", 1),
        ("definition_coverage=10", 1),
        ("beauty=1", 2),
        ("complete_match_rank=2", 2),
        ("edge_f1=high", 2),
        ("nan", 2),
    ],
)
def test_fail_under(cli, files, bound, status):
    assert cli("evaluate", *files, "--fail-under", bound).status == status


def test_the_page_holds_plots_and_errors_and_keeps_labels_as_text(tmp_path):
    label = "</script><img src=x>"
    gold = replace(thesaurus(f"{label} < machine", "pump < machine"), title="<b>gold</b>")
    evaluate(draft(f"{label} < pump 0.6", "pump < machine 0.9"), gold, output=tmp_path / "page.html")
    page = (tmp_path / "page.html").read_text("utf-8")
    assert page.count("<circle") == 2
    assert "siblings" in page
    assert "<img" not in page
    assert "<b>gold" not in page


def test_nothing_in_common_is_said_and_still_renders(caplog):
    result = evaluate(draft("apple < fruit"), GOLD)
    assert "no label in common" in caplog.text
    assert values(result, "coverage", "links_right") == [0, None]
    assert "Evaluation" in render(result, "html")


def test_an_empty_gold_is_refused():
    with pytest.raises(InputError, match="no concept"):
        evaluate(draft(), thesaurus())
