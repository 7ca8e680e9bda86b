from itertools import combinations
from xml.etree import ElementTree

import networkx
import numpy as np
import pytest
from bs4 import BeautifulSoup

from onto_induce.analysis.explore.change import Change
from onto_induce.analysis.explore.concordance import Concordance, Line
from onto_induce.analysis.explore.graph import Graph, Node
from onto_induce.api.explore import draw
from onto_induce.web import svg
from tests.senses import samples

COMMANDS = {
    "collocates": ["--term", "mouse"],
    "graph": ["--term", "mouse"],
    "referential": ["--term", "mouse", "--term", "owl", "--background", "CORPUS"],
    "trends": ["--term", "mouse", "--term", "owl"],
    "change": ["--term", "mouse", "--split", "1950"],
    "map": ["--term", "mouse", "--term", "owl", "--term", "cable"],
}
HOSTILE = '</text><script>alert("x")</script>\x07'


@pytest.fixture
def explore(cli, tmp_path):
    corpus = samples.write_corpus(tmp_path / "corpus.jsonl", samples.documents())

    def run(name, *more):
        own = [corpus if word == "CORPUS" else word for word in COMMANDS.get(name, ["--term", "mouse"])]
        return cli("explore", name, corpus, *own, *more)

    return run


@pytest.mark.parametrize("name", COMMANDS)
def test_the_picture_and_the_page_show_what_is_listed(explore, tmp_path, name):
    listed = samples.rows(explore(name, "-o", tmp_path / "picture.svg", "--format", "jsonl"))
    drawn = {element.text for element in ElementTree.parse(tmp_path / "picture.svg").findall(".//{*}text")}
    assert listed
    assert {row.get("word") or row["term"] for row in listed} <= drawn
    table = explore(name, "-o", tmp_path / "page.html").out
    page = BeautifulSoup((tmp_path / "page.html").read_text(), "html.parser")
    assert len(page.select("tbody tr")) == len(listed) == len(table.splitlines()) - 2
    assert str((tmp_path / "picture.svg").read_text().strip()) in (tmp_path / "page.html").read_text()


def test_a_concordance_lines_up_on_its_term(explore):
    lines = explore("kwic", "--where", "topic=device").out.splitlines()[2:]
    assert len(lines) == 21
    assert {line[50:55] for line in lines} == {"mouse"}


def test_graphml_reads_back(explore, tmp_path):
    listed = samples.rows(explore("graph", "-o", tmp_path / "graph.graphml", "--format", "jsonl"))
    graph = networkx.read_graphml(tmp_path / "graph.graphml")
    assert {row["word"]: row["sense"] for row in listed} == {n: graph.nodes[n]["sense"] for n in graph["mouse"]}


def test_a_format_that_does_not_suit_is_refused(explore, tmp_path):
    result = explore("kwic", "-o", tmp_path / "lines.svg")
    assert (result.status, (tmp_path / "lines.svg").exists()) == (2, False)
    assert "End the name in .html" in result.err


@pytest.mark.parametrize(
    "result",
    [
        Graph(HOSTILE, 3, (HOSTILE,), (Node("<b>", 2, 5.0, HOSTILE, ()),), ()),
        Graph(HOSTILE, 0, (), (), ()),
        [Change(HOSTILE, 0.0, 5, 5, (HOSTILE,), ())],
        Concordance(HOSTILE, 1, (Line(HOSTILE, 0, None, HOSTILE, "<b>", HOSTILE),)),
    ],
)
def test_a_users_text_stays_text(tmp_path, result):
    draw(result, tmp_path / "page.html")
    page = BeautifulSoup((tmp_path / "page.html").read_text(), "html.parser")
    assert not page.select("script, b")
    assert "<script>" in page.text
    if not isinstance(result, Concordance):
        draw(result, tmp_path / "picture.svg")
        assert not ElementTree.parse(tmp_path / "picture.svg").findall(".//{*}script")


def test_labels_on_one_spot_are_moved_apart():
    places = svg.apart(np.full((12, 2), 300.0), ["a long label"] * 12, np.full(12, 13.0), 0, 600)
    assert all(abs(a[0] - b[0]) > 90 or abs(a[1] - b[1]) > 15 for a, b in combinations(places, 2))


def test_a_picture_never_replaces_a_source(cli, tmp_path):
    (page := tmp_path / "page.html").write_text("<p>The mouse ran.</p>")
    assert "also an input" in cli("explore", "kwic", page, "--term", "mouse", "-o", page).err
    assert page.read_text() == "<p>The mouse ran.</p>"
