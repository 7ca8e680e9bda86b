import pytest

from onto_induce.api.publish import publish


@pytest.fixture
def address(site, host):
    return host(site.parent.parent) + "id/pumps/"


def test_an_iri_leads_to_its_page_on_a_plain_host(page, expect, address):
    page.goto(address + "centrifugal-pump")
    expect(page.locator("h1")).to_have_text("centrifugal pump")
    expect(page.locator(".picture a text")).to_have_text(["pump", "impeller"])
    expect(page.get_by_role("treeitem", selected=True)).to_have_text("centrifugal pump")
    page.locator(".picture a.broader").click()
    expect(page).to_have_url(address + "pump/")


def test_by_keyboard_alone(page, expect, address):
    page.goto(address)
    page.keyboard.type("/gear")
    page.keyboard.press("Enter")
    expect(page.get_by_role("treeitem", selected=True)).to_have_text("gear pump")
    for key in ("/", "Tab", "Tab", "ArrowLeft", "ArrowUp", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("h1")).to_have_text("compressor")
    expect(page.get_by_role("treeitem", name="compressor")).to_be_focused()


def test_the_language_lasts_from_page_to_page(page, expect, address):
    page.goto(address + "gear-pump/")
    page.get_by_label("Language").select_option("es")
    expect(page.locator(".trail li")).to_have_text(["máquina", "bomba"])
    page.locator(".trail a").last.click()
    expect(page.locator("h1")).to_have_text("bomba")
    page.get_by_role("link", name="A–Z").click()
    expect(page.locator("#letter li")).to_have_text(["bomba", "bomba de engranajes"])
    page.get_by_label("Language").select_option("en")
    page.get_by_role("link", name="R", exact=True).click()
    expect(page.locator("#letter li")).to_have_text(["rotodynamic pump → centrifugal pump"])


def test_awkward_labels_on_a_phone(page, expect, address, awkward):
    page.set_viewport_size({"width": 360, "height": 700})
    for label in awkward:
        page.goto(address + "part/")
        expect(page.get_by_role("tree")).to_be_hidden()
        page.get_by_role("button", name="Tree").click()
        page.get_by_role("treeitem", name="part", exact=True).press("ArrowRight")
        page.locator("#tree").get_by_text(label).click()
        expect(page.locator("h1")).to_have_text(label)
        assert page.title() == f"{label} · Pumps & <parts>"
    for path in (page.url.removeprefix(address), "", "downloads.html", "a-z/en_other.html"):
        page.goto(address + path)
        assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_from_a_disk(page, expect, site):
    page.goto((site / "index.html").as_uri())
    page.locator(".cards").get_by_role("link", name="machine").click()
    expect(page.locator("h1")).to_have_text("machine")
    page.locator("#root").click()
    expect(page.locator("h1")).to_have_text("Pumps & <parts>")


def test_an_iri_with_a_hash(page, expect, skos, host, tmp_path):
    given = skos('<https://vocab.test/v#café> a skos:Concept; skos:prefLabel "coffee"@en .', "https://vocab.test/v#")
    publish(given, tmp_path / "v")
    page.goto(host(tmp_path) + "v#café")
    expect(page.locator("h1")).to_have_text("coffee")


def test_texts_follow_the_language_where_it_has_some(page, expect, skos, tmp_path):
    texts = 'skos:definition "hot"@en, "chaud"@fr; skos:altLabel "brew"@en, "jus"@fr; skos:scopeNote "drunk"@en'
    publish(skos(f':a a skos:Concept; skos:prefLabel "coffee"@en, "café"@fr; {texts} .'), tmp_path / "site")
    page.goto((tmp_path / "site/a/index.html").as_uri())
    page.get_by_label("Language").select_option("fr")
    shown = page.locator("#resource :is(.definition, li)").filter(visible=True)
    expect(shown).to_have_text(["chaud", "jus", "coffeeen", "café", "drunken"])
