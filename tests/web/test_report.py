import json
import re

from hypothesis import given
from hypothesis import strategies as st

from onto_induce.model import Concept, Label, Link, Thesaurus
from onto_induce.web.pages import to_json
from onto_induce.web.payload import outline
from onto_induce.web.report import render_report


def thesaurus_of(parents):
    concepts = [
        Concept(f"urn:x:{name}", (Label(name, "en"),), broader=tuple(Link(f"urn:x:{p}") for p in above))
        for name, above in parents.items()
    ]
    return Thesaurus("urn:x:scheme", {concept.iri: concept for concept in concepts})


def open_report(page, tmp_path, thesaurus, fragment=""):
    (tmp_path / "report.html").write_text(render_report(thesaurus), encoding="utf-8")
    page.goto((tmp_path / "report.html").as_uri() + fragment)


@given(st.text())
def test_embedded_json_is_one_line_without_markup(text):
    encoded = to_json([text + "</script>\n"])
    assert json.loads(encoded) == [text + "</script>\n"]
    assert not re.search("[<\n\r]", encoded)


@given(st.sets(st.text("ab/#:", min_size=1), min_size=1))
def test_the_outline_gives_every_iri_back(iris):
    found = outline(Thesaurus("urn:s", {iri: Concept(iri) for iri in sorted(iris)}))
    assert [found["base"] + id for id in found["ids"]] == sorted(iris)
    assert all(found["ids"])


def test_topics_lead_to_a_link_and_its_evidence(page, expect, workspace):
    page.goto(workspace.report_path.as_uri())
    expect(page.get_by_role("heading", level=1)).to_have_text("Pumps & <parts>")
    expect(page.get_by_role("treeitem")).to_have_text(["part3", "plant <b>room</b>2"])
    for name in ("plant <b>room</b>", "machine", "pump", "gear pump"):
        page.locator("#tree").get_by_text(name, exact=True).click()
    broader = page.locator("section", has=page.get_by_role("heading", name="Broader"))
    expect(broader.locator("mark")).to_have_text(["pumps", "gear pumps"])
    expect(broader).to_contain_text("0.84")
    expect(broader).to_contain_text("pattern · secret-manual.txt")
    page.go_back()
    expect(page.locator("#concept h1")).to_have_text("pump")


def test_search_language_and_suggestions(page, expect, workspace):
    page.goto(workspace.report_path.as_uri())
    page.keyboard.type("/ROTODYN")
    page.keyboard.press("Enter")
    expect(page.locator("#concept h1")).to_have_text("centrifugal pump")
    expect(page.get_by_role("treeitem", selected=True)).to_have_text("centrifugal pump")
    page.keyboard.type("/maquina")
    page.keyboard.press("Enter")
    page.get_by_label("Language").select_option("es")
    expect(page.locator("#concept h1")).to_have_text("máquina")
    page.goto(workspace.report_path.as_uri() + "#/valve")
    expect(page.locator("section", has_text="under the threshold").locator(".what a")).to_have_text(
        ["parten", "máquina"]
    )


def test_awkward_labels_stay_text(page, expect, workspace, awkward):
    page.goto(workspace.report_path.as_uri())
    for label in awkward:
        page.get_by_role("searchbox").fill(label)
        page.locator("#results a").first.click()
        expect(page.locator("#concept h1")).to_have_text(label)
        expect(page.locator("blockquote").first).to_contain_text(label)


def test_a_deep_chain_a_wide_branch_and_a_cycle(page, expect, tmp_path):
    parents = {f"c{n}": [f"c{n - 1}"] * (n > 0) for n in range(5000)} | {f"w{n}": ["c0"] for n in range(900)}
    open_report(page, tmp_path, thesaurus_of(parents | {"a": ["b"], "b": ["a"]}), "#/c4999")
    expect(page.get_by_role("treeitem", selected=True)).to_have_text("c4999")
    page.evaluate("location.hash = '#/c39'")
    expect(page.get_by_role("treeitem", selected=True).locator("a")).to_be_in_viewport()
    page.evaluate("location.hash = '#/w899'")
    expect(page.get_by_role("treeitem", selected=True)).to_have_text("w899")
    for _ in range(2):
        page.get_by_text("Show more").click()
    expect(page.locator("#tree a", has_text="w")).to_have_count(900)
    page.evaluate("location.hash = '#/a'")
    expect(page.locator("#concept h1")).to_have_text("a")


def test_an_empty_thesaurus(page, expect, tmp_path):
    open_report(page, tmp_path, thesaurus_of({}))
    expect(page.locator(".figures")).to_have_text("Concepts 0")
