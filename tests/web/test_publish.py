import json
import shutil
from urllib.parse import unquote, urljoin, urlsplit

import pytest
from bs4 import BeautifulSoup
from hypothesis import given
from hypothesis import strategies as st
from rdflib import DCTERMS, OWL, RDF, SKOS, VOID, Graph, Literal, Namespace, URIRef
from rdflib.compare import isomorphic

from onto_induce import quality
from onto_induce.api.publish import publish
from onto_induce.errors import InputError
from onto_induce.web.site.folder import MANIFEST, SiteFolder
from onto_induce.web.site.layout import INDEXES, lay_out
from onto_induce.web.site.privacy import Withheld
from onto_induce.workspace import PLACEHOLDER_IRI, Decision

DCAT = Namespace("http://www.w3.org/ns/dcat#")
pytestmark = pytest.mark.filterwarnings("ignore:ConjunctiveGraph")  # in rdflib's own JSON-LD parser

THEIRS = """
:s a skos:ConceptScheme; dct:title "Theirs"@en; skos:hasTopConcept :a; dct:creator [ dct:title "A library" ] .
:a a skos:Concept; skos:prefLabel "alpha"@en; skos:scopeNote "Use with <care>."@en; :weight 1.50;
   xl:altLabel :a-label; skos:example [ rdf:value "first letter" ]; :list (1 2 3 4 5 6 7 8); :shares _:both .
:a-label a xl:Label; xl:literalForm "alef"@en .
:b a skos:Concept; skos:prefLabel "beta"@en; skos:broader :a; :shares _:both .
_:both :loops [ :loops _:both ] .
"""


def contents(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def text_of(path):
    return BeautifulSoup(path.read_bytes(), "lxml").main.get_text(" ", strip=True)


def test_each_concept_has_a_page_with_turtle_and_json_ld(site, base):
    whole = Graph().parse(site / "downloads/thesaurus.ttl")
    concepts = list(whole.subjects(RDF.type, SKOS.Concept))
    assert len(concepts) == 10
    for iri in concepts:
        folder = site / iri.removeprefix(base)
        turtle = Graph().parse(folder / "index.ttl")
        assert set(turtle.objects(iri, SKOS.prefLabel)) == set(whole.objects(iri, SKOS.prefLabel))
        assert isomorphic(turtle, Graph().parse(folder / "index.jsonld"))
        assert str(iri) in text_of(folder / "index.html")


def test_every_link_is_relative_and_leads_somewhere(site):
    for page in site.rglob("*.html"):
        for element in BeautifulSoup(page.read_bytes(), "lxml").select("[href], [src]"):
            link = element.get("href") or element["src"]
            if link.startswith("https://creativecommons.org/"):
                continue
            assert not link.startswith("/") and not urlsplit(link).scheme
            target = site / unquote(urlsplit(urljoin(page.as_uri(), link)).path)
            assert target.is_relative_to(site) and (target.is_file() or (target / "index.html").is_file())


def test_downloads_agree_conform_and_are_described(site, base):
    whole = Graph().parse(site / "downloads/thesaurus.ttl")
    assert all(isomorphic(whole, Graph().parse(site / f"downloads/thesaurus.{end}")) for end in ("rdf", "jsonld"))
    assert quality.validate(site / "downloads/thesaurus.ttl").conforms
    assert (None, RDF.type, OWL.Class) in Graph().parse(site / "downloads/ontology.owl")
    assert (None, RDF.type, OWL.AnnotationProperty) in Graph().parse(site / "downloads/onto-induce.ttl")
    void = Graph().parse(site / "void.ttl")
    dataset = void.value(None, RDF.type, VOID.Dataset)
    assert void.value(dataset, VOID.triples).value == len(whole)
    assert void.value(dataset, DCAT.version) == Literal("1.0")
    assert void.value(dataset, DCTERMS.license) == URIRef("https://creativecommons.org/licenses/by/4.0/")
    sizes = {
        void.value(d, DCAT.downloadURL): void.value(d, DCAT.byteSize) for d in void.objects(None, DCAT.distribution)
    }
    assert len(sizes) == 4
    assert all((site / url.removeprefix(base)).stat().st_size == size.value for url, size in sizes.items())


@pytest.mark.parametrize("source", ["", "thesaurus.ttl", "ontology.owl"])
def test_the_corpus_stays_private_unless_asked(workspace, tmp_path, base, source):
    workspace.record([Decision("accept", "definition", base + "pump", "A machine that shifts a fluid.", "en")])
    assert publish(workspace.folder, tmp_path / "site", evidence=True).withheld == Withheld()
    assert "Confidential" in text_of(tmp_path / "site/pump/index.html")
    assert "A tap." in text_of(tmp_path / "site/valve/index.html")

    withheld = publish(workspace.folder / source, tmp_path / "site").withheld
    everything = b"".join(contents(tmp_path / "site").values())
    assert not any(secret in everything for secret in (b"Confidential", b"secret-manual", b"A tap.", bytes(tmp_path)))
    assert "shifts a fluid" in text_of(tmp_path / "site/pump/index.html")
    assert withheld == Withheld(quotes=23, documents=1, definitions=1)


def test_the_command_says_what_it_left_out(cli, workspace, tmp_path):
    result = cli("publish", workspace.folder, "-o", tmp_path / "site")
    assert (result.status, result.err) == (0, "")
    assert "Left out 23 quotes, 1 document name and 2 quoted definitions" in result.out


def test_anyones_statements_are_kept_whole(skos, tmp_path):
    given, site = skos(THEIRS), tmp_path / "site"
    publish(given, site)
    assert isomorphic(Graph().parse(given), Graph().parse(site / "downloads/thesaurus.ttl"))
    page, alpha = text_of(site / "a/index.html"), Graph().parse(site / "a/index.ttl")
    assert all(words in page for words in ("Scope note Use with <care>.", "Example first letter", "alef", "beta"))
    assert {Literal("alef", "en"), Literal(8)} <= set(alpha.objects())
    assert (URIRef("https://vocab.test/v/b"), SKOS.broader, None) in alpha
    assert "Creator A library" in text_of(site / "s/index.html")


def test_the_publisher_gives_title_licence_and_version(cli, skos, tmp_path):
    options = ["--title", "Letters", "--license", "https://licence.test/1", "--version", "2"]
    assert cli("publish", skos(THEIRS), "-o", tmp_path / "site", *options).err == ""
    said = set(Graph().parse(tmp_path / "site/index.ttl").predicate_objects(URIRef("https://vocab.test/v/s")))
    assert {(DCTERMS.title, Literal("Letters", "en")), (OWL.versionInfo, Literal("2"))} <= said
    assert (DCTERMS.title, Literal("Theirs", "en")) not in said


def test_invalid_data_is_refused(cli, skos, tmp_path):
    arguments = ["publish", skos(THEIRS + ":a skos:broader :b ."), "-o", tmp_path / "site"]
    refused = cli(*arguments)
    assert refused.status == 1 and "cycle" in refused.err and not (tmp_path / "site").exists()
    assert cli(*arguments, "--no-validate").status == 0


@pytest.mark.parametrize("source", ["", "thesaurus.ttl"])
def test_the_placeholder_is_refused(cli, make_workspace, tmp_path, source):
    folder = make_workspace(tmp_path / "out", base_iri=PLACEHOLDER_IRI).folder
    refused = cli("publish", folder / source, "-o", tmp_path / "site")
    assert refused.status == 1 and "base_iri" in refused.err and not (tmp_path / "site").exists()
    assert cli("publish", folder / source, "-o", tmp_path / "site", "--allow-placeholder").status == 0
    assert not (folder / "published.tsv").exists()


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ([], "Say where"),
        (["-o", "out"], "is a workspace"),
        (["-o", "out/project.toml"], "is a file"),
        (["-o", "site", "--license", "CC BY"], "not an IRI"),
        (["-o", "site", "--url", "/pumps"], "not the address"),
        (["-o", "site", "--graph", "urn:g"], "--endpoint"),
        (["-o", "site", "--previous", "nowhere"], "nowhere"),
    ],
)
def test_bad_usage_names_its_cause(cli, workspace, tmp_path, monkeypatch, options, cause):
    monkeypatch.chdir(tmp_path)
    result = cli("publish", "out", *options)
    assert result.status == 2 and cause in result.err and not (tmp_path / "site").exists()


def test_an_edit_that_was_not_imported_stops_it(cli, workspace, tmp_path, base):
    with workspace.thesaurus_path.open("a") as file:
        file.write(f'<{base}pump> skos:note "mine" .\n')
    assert "import" in cli("publish", workspace.folder, "-o", tmp_path / "site").err


def test_the_same_input_gives_the_same_bytes_even_without_the_cache(workspace, site, tmp_path):
    shutil.rmtree(workspace.cache)
    for _ in range(2):
        publish(workspace.folder, tmp_path / "site")
        assert contents(tmp_path / "site") == contents(site)


def test_a_release_lists_its_changes_and_keeps_merged_iris(workspace, tmp_path, base):
    publish(workspace.folder, tmp_path / "site")
    shutil.copytree(tmp_path / "site", tmp_path / "old")
    workspace.record(
        [
            Decision("merge", "concept", base + "compressor", base + "pump"),
            Decision("rename", "label", base + "valve", "cock", "en"),
            Decision("move", "broader", base + "impeller", base + "machine"),
        ]
    )
    assert publish(workspace.folder, tmp_path / "site", version="2.0").changes == 5
    listed = text_of(tmp_path / "site/changes.html")
    lines = ("compressor replaced by pump", "cock was valve", "impeller from part to machine", "pump synonyms")
    assert all(line in listed for line in lines) and listed.index("Version 2.0") < listed.index("Version 1.0")
    assert "deprecated. Use pump" in text_of(tmp_path / "site/compressor/index.html")
    assert publish(workspace.folder, tmp_path / "site", version="2.0").changes == 0
    publish(workspace.folder, tmp_path / "fresh", version="2.0", previous=tmp_path / "old")
    assert contents(tmp_path / "fresh") == contents(tmp_path / "site")


def test_only_its_own_unchanged_files_are_deleted(skos, tmp_path, caplog):
    site = tmp_path / "site"
    publish(
        skos(THEIRS + ':c a skos:Concept; skos:prefLabel "gamma"@en . :d a skos:Concept; skos:prefLabel "d" .'), site
    )
    mine = {"CNAME": b"mine", "c/notes.txt": b"mine", "c/index.ttl": b"# mine", "assets/style.css": b"/* mine */"}
    for name, data in mine.items():
        (site / name).write_bytes(data)
    for _ in range(2):
        publish(skos(THEIRS), site)
        assert mine.items() <= contents(site).items()
    assert not (site / "c/index.html").exists() and not (site / "d").exists()
    assert "no longer resolve" in caplog.text


@pytest.mark.parametrize("name", ["index.html", "a/index.ttl", "a"])
def test_a_file_in_the_way_stops_it_before_anything_is_written(skos, tmp_path, name):
    (tmp_path / "site" / name).parent.mkdir(parents=True)
    (tmp_path / "site" / name).write_text("mine")
    with pytest.raises(InputError, match="did not write it"):
        publish(skos(THEIRS), tmp_path / "site")
    assert contents(tmp_path / "site") == {name: b"mine"}


def test_an_interrupted_run_can_be_repeated(tmp_path):
    def interrupted():
        yield "a/index.html", b"new"
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        SiteFolder(tmp_path).write({}, interrupted())
    folder = SiteFolder(tmp_path)
    folder.write(folder.check(["b/index.html"]), [("b/index.html", b"newer")])
    assert contents(tmp_path).keys() == {MANIFEST, "b/index.html"}


def test_a_history_from_a_later_release_is_not_overwritten(skos, tmp_path):
    publish(skos(THEIRS), tmp_path / "old")
    (tmp_path / "old/changes.json").write_text(json.dumps({"format": 2}))
    with pytest.raises(InputError, match="later release"):
        publish(skos(THEIRS), tmp_path / "site", previous=tmp_path / "old")


PIECES = ["a", "A", "/", "..", ".", "%2F", "%2e", "%00", "%5C", "?", "#", "é", "index.html", "assets", "elsewhere"]


@given(st.sets(st.lists(st.sampled_from(PIECES), max_size=4).map("".join), max_size=30))
def test_any_iri_gets_a_folder_of_its_own_inside_the_site(names):
    folders = lay_out("https://vocab.test/", {f"https://vocab.test/{name}" for name in names}, ()).folders
    assert len(set(folders.values())) == len(names)
    for folder in folders.values():
        assert not {"", ".", "..", *INDEXES} & set(folder[:-1].split("/")) and "\0" not in folder


def test_iris_that_cannot_be_paths_still_get_pages(skos, tmp_path, caplog):
    iris = ["a", "%2e%2e/out", "index.html", "x?id=1", "https://other.test/y", "assets", "n" * 300, "b/c%20d/"]
    given = skos("".join(f'<{iri}> a skos:Concept; skos:prefLabel "c{n}"@en .\n' for n, iri in enumerate(iris)))
    publish(given, tmp_path / "site")
    assert len(list((tmp_path / "site/elsewhere").iterdir())) == 5 and "5 IRIs" in caplog.text
    assert (tmp_path / "site/b/c d/index.html").exists() and (tmp_path / "site/assets/index.html").exists()
    assert {path.name for path in tmp_path.iterdir()} == {"given.ttl", "site"}


def test_a_table_has_only_stand_in_iris(cli, tmp_path):
    (tmp_path / "terms.tsv").write_text("child\tparent\npump\tmachine\n")
    arguments = ["publish", tmp_path / "terms.tsv", "-o", tmp_path / "site"]
    assert "placeholder" in cli(*arguments).err
    assert cli(*arguments, "--allow-placeholder").status == 0
    assert "Broader machine" in text_of(tmp_path / "site/pump/index.html")


def test_a_trial_does_not_count_as_a_release(make_workspace, tmp_path, caplog):
    publish(make_workspace(tmp_path / "a", base_iri=PLACEHOLDER_IRI).folder, tmp_path / "site", allow_placeholder=True)
    publish(make_workspace(tmp_path / "b", version="2").folder, tmp_path / "site")
    assert "Version 1.0" not in text_of(tmp_path / "site/changes.html") and not caplog.text


@pytest.mark.parametrize("name", ["changes.json", "downloads/thesaurus.ttl", "pump/index.html"])
def test_a_disk_that_fills_in_the_middle_of_a_file_spoils_no_later_run(tmp_path, name):
    resource = pytest.importorskip("resource", reason="needs a Unix limit on file size")

    def write(data):
        folder = SiteFolder(tmp_path)
        folder.write(folder.check([name]), [(name, data)])

    write(b"old")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (1000, limits[1]))
    try:
        with pytest.raises(InputError, match="cannot be written"):
            write(b"new" * 1000)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert name == "pump/index.html" or (tmp_path / name).read_bytes() == b"old"
    write(b"new" * 1000)
    assert (tmp_path / name).read_bytes() == b"new" * 1000
