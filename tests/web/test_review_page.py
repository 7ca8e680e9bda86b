import pytest

from onto_induce.api.review import review
from onto_induce.workspace import Workspace


@pytest.fixture
def server(workspace, page):
    with review(workspace.folder) as running:
        yield running


@pytest.fixture
def rows(workspace, base):
    def read():
        made = Workspace.open(workspace.folder).decisions()
        return [(d.action, d.kind, d.subject.removeprefix(base), d.value.removeprefix(base)) for d in made]

    return read


@pytest.fixture
def edit(page, expect, server):
    """Opens a concept, presses a key, and types into the form that opens."""

    def run(concept, key, text=None):
        page.goto(f"{server.url}#/{concept}")
        expect(page.locator("#concept .about code")).to_contain_text(f"/{concept}")
        page.keyboard.press(key)
        if text is not None:
            page.keyboard.press("ControlOrMeta+a")
            page.keyboard.insert_text(text)
            page.keyboard.press("Control+Enter" if key == "d" else "Enter")

    return run


def test_keys_accept_reject_skip_and_undo(page, expect, server, rows):
    page.goto(server.url)
    page.get_by_label("Kind of statement").select_option("broader")
    question = page.locator("#question h1")
    expect(page.locator("#left")).to_have_text("9 statements to review")
    expect(question).to_have_text("valve is narrower than part")
    expect(page.locator("#question mark")).to_have_text(["parts", "valves"])
    page.keyboard.press("s")
    expect(question).not_to_contain_text("valve is narrower than part")
    page.keyboard.press("u")
    for key, action, word in ("a", "accept", "Accepted"), ("r", "reject", "Rejected"):
        expect(question).to_have_text("valve is narrower than part")
        page.keyboard.press(key)
        expect(page.locator("#toast")).to_contain_text(f"{word}: valve")
        assert rows() == [(action, "broader", "valve", "part")]
        page.keyboard.press("u")
        expect(page.locator("#toast")).to_contain_text("Undid 1 decision")
        assert rows() == []
    page.keyboard.press("1")
    expect(page.locator("#toast")).to_contain_text("Accepted: valve is narrower than machine")
    assert rows() == [("reject", "broader", "valve", "part"), ("accept", "broader", "valve", "machine")]


def test_a_branch_is_accepted_in_bulk_and_the_exports_follow(page, expect, edit, rows, workspace):
    edit("gear-pump", "b")
    expect(page.locator("#left")).to_have_text("2 statements to review")
    page.get_by_role("button", name="Accept all").click()
    page.get_by_role("dialog").get_by_role("button", name="Accept").click()
    expect(page.locator("#question h1")).to_have_text("Nothing left here")
    assert sorted(rows()) == [
        ("accept", "broader", "gear-pump", "pump"),
        ("accept", "concept", "gear-pump", "gear pump"),
    ]
    expect(page.locator("#exports")).to_have_text("Exports are up to date")
    assert workspace.thesaurus_path.read_text().count('"curated"') == 2


def test_a_move_that_makes_a_cycle_is_refused_with_the_reason(page, expect, edit, rows):
    edit("machine", "m", "gear pump")
    expect(page.get_by_role("alert")).to_contain_text("cycle")
    assert rows() == []
    page.keyboard.press("Escape")
    edit("valve", "m", "part")
    expect(page.locator(".trail")).to_have_text("part")
    assert rows() == [("move", "broader", "valve", "part")]


def test_dragging_moves_a_concept(page, expect, edit, rows):
    edit("compressor", "Shift")
    tree = page.locator("#tree")
    tree.get_by_text("compressor").drag_to(tree.get_by_text("part", exact=True))
    expect(page.locator(".trail")).to_have_text("part")
    assert rows() == [("move", "broader", "compressor", "part")]


def test_rename_define_and_add_keep_awkward_text(page, expect, edit, awkward, workspace, base):
    markup, formula = (f"{text} 2" for text in awkward)
    edit("pump", "n", markup)
    expect(page.locator("#concept h1")).to_have_text(markup)
    edit("pump", "d", formula)
    expect(page.locator(".definition .what")).to_have_text(formula)
    edit("pump", "c", formula)
    expect(page.locator("#concept h1")).to_have_text(formula)
    expect(page.locator(".trail li").last).to_have_text(markup)
    page.get_by_role("link", name="Decisions").click()
    expect(page.locator("#history li")).to_have_count(3)
    pump = Workspace.open(workspace.folder).curated().thesaurus.concepts[base + "pump"]
    assert (pump.name("en"), pump.definitions[0].text) == (markup, formula)


def test_merge_split_and_senses(page, expect, edit, workspace):
    edit("compressor", "g", "pump")
    expect(page.locator("section", has_text="Also called")).to_contain_text("compressor")
    edit("centrifugal-pump", "p")
    page.get_by_label("Make “rotodynamic pump”").check()
    page.keyboard.press("Enter")
    expect(page.locator("#concept h1")).to_have_text("rotodynamic pump")
    for choice, told, side in ("Split the term", "get the senses", 0), ("Join the term", "stays whole", 1):
        edit("valve", "p")
        page.get_by_label(choice).check()
        page.keyboard.press("Enter")
        expect(page.locator("#toast")).to_contain_text(told)
        assert [key.lemma for key in Workspace.open(workspace.folder).splits()[side]] == ["valve"]


def test_a_branch_is_removed_and_brought_back_from_the_list(page, expect, edit, rows):
    edit("pump", "x")
    page.get_by_label("Also the 2 concepts").check()
    page.keyboard.press("Enter")
    expect(page.locator("#concept h1")).to_have_text("machine")
    assert {row[2] for row in rows()} == {"pump", "gear-pump", "centrifugal-pump"}
    page.get_by_role("link", name="Decisions").click()
    page.locator("#history").get_by_role("button", name="Undo").click()
    expect(page.get_by_role("dialog")).to_contain_text("3 decisions")
    page.get_by_role("dialog").get_by_role("button", name="Undo").click()
    expect(page.locator("#history")).to_contain_text("0 decisions")


def test_nothing_is_confirmed_when_the_server_is_gone(page, expect, workspace):
    with review(workspace.folder) as server:
        page.goto(server.url)
        question = page.locator("#question h1").text_content()
    page.keyboard.press("a")
    expect(page.locator("#toast")).to_contain_text("does not answer")
    expect(page.locator("#question h1")).to_have_text(question)


def test_another_page_cannot_use_even_the_whole_address(page, server, host, tmp_path, rows, base):
    page.goto(host(tmp_path))
    decisions = [{"action": "reject", "kind": "concept", "subject": base + "pump"}]
    attempts = """([url, decisions]) => Promise.allSettled([
        fetch(url + "outline"),
        fetch(url + "decide", {method: "POST", mode: "no-cors", body: JSON.stringify({decisions})}),
        fetch(url + "decide", {method: "POST", headers: {"Content-Type": "application/json"}, body: "{}"}),
    ]).then((all) => all.map((result) => result.status))"""
    assert page.evaluate(attempts, [server.url, decisions]) == ["rejected"] * 3
    assert rows() == []


def test_a_question_that_was_answered_in_the_tree_is_not_asked(page, expect, server):
    page.goto(server.url)
    page.get_by_label("Containing").fill("compressor")
    page.get_by_label("Kind of statement").select_option("concept")
    expect(page.locator("#left")).to_have_text("1 statement to review")
    page.get_by_role("button", name="Edit").click()
    page.locator(".edits").get_by_role("button", name="Accept").click()
    expect(page.locator("#concept .about")).to_contain_text("curated")
    page.keyboard.press("q")
    expect(page.locator("#question h1")).to_have_text("Nothing left here")


def test_an_edited_export_is_reported_until_it_is_out_of_the_way(page, expect, edit, workspace):
    workspace.thesaurus_path.write_text(workspace.thesaurus_path.read_text().replace("gear pump", "cog pump"))
    edit("valve", "n", "stopcock")
    expect(page.locator("#behind")).to_contain_text("thesaurus.ttl")
    workspace.thesaurus_path.unlink()
    expect(page.locator("#exports")).to_have_text("Exports are up to date")
    assert "stopcock" in workspace.thesaurus_path.read_text()


def test_the_queue_speaks_and_is_searched_in_the_chosen_language(page, expect, server):
    page.goto(server.url)
    page.get_by_label("Kind of statement").select_option("broader")
    expect(page.locator("#next")).to_contain_text("pump is narrower than machine")
    page.locator("#language").select_option("es")
    expect(page.locator("#next")).to_contain_text("bomba is narrower than máquina")
    page.get_by_placeholder("Containing").fill("engranajes")
    expect(page.locator("#left")).to_have_text("1 statement to review")
    expect(page.locator("#question .note")).to_contain_text("bomba de engranajes: ")
