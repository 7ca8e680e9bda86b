import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from onto_induce.analysis.cooccurrence import GraphSettings
from onto_induce.analysis.explore.change import separation
from onto_induce.analysis.explore.collocates import dispersion
from onto_induce.analysis.explore.maps import METHODS
from onto_induce.analysis.explore.referential import final_rank, ranks
from onto_induce.api import explore
from onto_induce.errors import InputError
from onto_induce.model import Document
from tests.senses import samples

CORPUS = samples.documents()
DATED = [
    Document(
        "a", "The zebra bank opened. A bank échelon failed.", "en", date="1899-12-31", fields=(("party", "Whig"),)
    ),
    Document("b", "Every old bank closed.", "en", date="1900-06", fields=(("party", "Tory"), ("pages", "9"))),
    Document("c", "Every old bank closed. We met by the Banks.", "en", fields=(("pages", "10"),)),
]


def texts(*lines):
    return [Document(str(n), line, "en") for n, line in enumerate(lines)]


def test_a_concordance_is_sorted_and_keeps_repeated_sentences():
    right = [line.right.partition(" ")[0].strip(".") for line in explore.kwic(DATED, "bank").lines]
    assert right == ["closed", "closed", "échelon", "opened", ""]
    lines = explore.kwic(DATED, "bank", sort="left", words=1, top=4)
    assert ([line.left for line in lines.lines], lines.total) == (["A", "old", "old", "the"], 5)
    assert all(DATED["abc".index(x.document)].text.startswith(x.term, x.offset) for x in lines.lines)


@pytest.mark.parametrize(
    ("conditions", "documents"),
    [
        (["Party = whig"], "a"),
        (["party!=whig"], "bc"),
        (["party=T*"], "b"),
        (["date>=1900"], "b"),
        (["date<=1899"], "a"),
        (["date=1900"], "b"),
        (["pages>9"], "c"),
        (["party=whig", "year>1899"], ""),
    ],
)
def test_fields_filter_the_documents(conditions, documents):
    assert {line.document for line in explore.kwic(DATED, "bank", where=conditions).lines} == set(documents)


def test_an_unknown_field_lists_the_known_ones():
    with pytest.raises(InputError, match=r"pages, party"):
        explore.kwic(DATED, "bank", where="colour=red")


def test_dispersion_gives_the_values_that_bindi_prints():
    assert dispersion(np.array([[0, 12, 2, 0], [6, 0, 0, 0], [1, 2, 2, 1], [0, 2, 0, 2]])).round(2).tolist() == [
        0.18,
        0,
        0.81,
        0.42,
    ]


@given(st.lists(st.integers(0, 50), min_size=5, max_size=5).filter(any))
def test_dispersion_is_zero_only_for_one_place(counts):
    assert (dispersion(np.array(counts)) < 1e-9) == (np.count_nonzero(counts) == 1)


def test_collocates_have_a_side_a_histogram_and_a_fixed_phrase():
    corpus = texts(*(f"Clerk {n} cut the rate of interest. Taxes rose {n}." for n in range(4)))
    found = {collocate.word: collocate for collocate in explore.collocates(corpus, "rate").collocates}
    assert found.keys() == {"Clerk", "cut", "interest"}
    interest = found["interest"]
    assert (interest.side, interest.histogram, interest.dispersion) == ("right", (0, 0, 0, 0, 0, 0, 4, 0, 0, 0), 0)
    assert interest.mutual_information == pytest.approx(math.log2(4 * 40 / (4 * 4)))
    assert interest.phrase == "cut the rate of interest"
    assert {c.word for c in explore.collocates(corpus, "rate", function_words=True).collocates} == {"the", "of"}


@pytest.mark.parametrize("method", ["nazar", "hyperlex", "combined"])
def test_a_graph_colours_its_nodes_by_sense(method):
    found = explore.graph(CORPUS, "mouse", method=method)
    groups = [{node.word for node in found.nodes if node.sense == sense} for sense in found.senses]
    assert [group <= set(nouns.split()) for group, nouns in zip(groups, samples.NOUNS.values(), strict=True)] == [
        True,
        True,
    ]


def test_a_graph_obeys_its_settings_and_becomes_a_networkx_graph():
    found = explore.graph(CORPUS, "mouse", GraphSettings(max_nodes=5), where="topic=device")
    graph, node = found.to_networkx(), found.nodes[0]
    assert (len(graph), graph.degree["mouse"]) == (6, 5)
    assert graph.edges["mouse", node.word]["log_weight"] == pytest.approx(math.log(node.frequency / 21))


def test_a_referential_expression_outranks_a_free_one():
    filler = [f"Sooner{n} or later{n} it is a matter for thing{n}." for n in range(12)]
    text = texts("The owl left its nest in the barn for the burrow. It is no matter.")
    owl, matter = explore.referential(text, [*CORPUS, *texts(*filler)], ["matter", "owl"])
    assert (owl.term, matter.density) == ("owl", None)
    assert owl.overlap > matter.overlap == 0


def test_ranks_share_ties_and_clear_verdicts_count_double():
    assert ranks(np.array([[1.0], [5], [5], [-np.inf]]))[:, 0].tolist() == pytest.approx([1 / 3, 5 / 6, 5 / 6, 0])
    assert final_rank(np.array([[1, 0.5, 0.5, 0.5, 0.5, 0.5]])) == pytest.approx([(4 + 3.5) / 11])


def test_trends_follow_nazars_formulas():
    corpus = [
        Document(str(y), f"Owls fly {y}. " + "Radar works. " * n, "en", date=str(y))
        for y, n in ((1930, 0), (1940, 0), (1950, 2))
    ]
    found = explore.trends([*corpus, Document("undated", "Radar.", "en")], ["owl", "radar"], period="decade")
    owl, radar = found.trends
    assert (found.periods[0], radar.counts, radar.first) == ("1930-1939", (0, 0, 2), "1950-1959")
    assert radar.dispersion == pytest.approx(2 / 7 * 1000 * 2)
    assert (radar.tfidf, owl.tfidf) == (pytest.approx((1 + math.log(2)) * math.log(3)), 0)
    assert radar.emergence > 0 > owl.emergence


def test_emerging_terms_are_found_unasked():
    emerging = [trend.term for trend in explore.trends(CORPUS, period="decade", top=5).trends]
    assert len(emerging) == 5
    assert set(emerging) <= set(samples.NOUNS["device"].split())


@pytest.mark.parametrize("encoder", [None, samples.toy_encoder()])
def test_a_term_that_moved_outranks_one_that_stayed(monkeypatch, encoder):
    monkeypatch.setattr(explore, "load_encoder", lambda name: encoder)
    later = [Document(f"late-{d.id}", d.text, "en", date="1995") for d in samples.documents(10, 0, "vole", seed=1)]
    mouse, owl = explore.change([*CORPUS, *later], ["owl", "mouse"], split=1950)
    assert (mouse.term, mouse.before, mouse.after) == ("mouse", 29, 21)
    assert mouse.change > 0.7 > 0.2 > owl.change
    assert set(mouse.words_after) <= set(samples.NOUNS["device"].split())


@given(st.integers(0, 1000))
def test_periods_that_mix_by_chance_show_little_change(seed):
    vectors = np.random.default_rng(seed).normal(size=(80, 6))
    assert separation(vectors @ vectors.T, np.arange(80) < 40) < 0.15


def test_change_reads_contexts_and_says_when_a_period_is_empty(cli, tmp_path):
    path = samples.write_lines(tmp_path / "contexts.jsonl", samples.context_records(CORPUS))
    (row,) = samples.rows(cli("explore", "change", "--contexts", path, "--split", 1990, "--format", "jsonl"))
    assert (row["term"], row["before"], row["after"]) == ("mouse", 14, 10)
    assert "both sides of 1800" in cli("explore", "change", "--contexts", path, "--split", 1800).err


@pytest.mark.parametrize("method", METHODS)
def test_a_map_puts_terms_with_the_same_mates_together(method):
    filler = texts(*(f"Nothing of note was done on day {n} by any of them at all." for n in range(200)))
    found = explore.word_map([*CORPUS, *filler], ["owl", "barn", "cable", "icon"], method=method)
    at = {point.word: np.array([point.x, point.y]) for point in found.points}
    assert np.linalg.norm(at["owl"] - at["barn"]) < np.linalg.norm(at["owl"] - at["cable"])
    assert np.linalg.norm(at["icon"] - at["cable"]) < np.linalg.norm(at["icon"] - at["barn"])
    assert 0 < found.fit <= 1


def test_discriminant_analysis_takes_the_users_groups():
    groups = {word: topic for topic, nouns in samples.NOUNS.items() for word in nouns.split()}
    found = explore.word_map(CORPUS, ["owl", "barn", "cable"], method="discriminant", groups=groups)
    assert {point.group for point in found.points if point.kind == "mate"} == {"animal", "device"}
    assert found.fit == 1
