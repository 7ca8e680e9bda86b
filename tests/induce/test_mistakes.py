"""What people type by mistake, or do to a workspace between runs."""

import csv
import shlex
import shutil
import stat
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from onto_induce import InputError, files, import_edits, induce, publish, terms
from onto_induce.errors import command_line
from onto_induce.sources import read_documents
from onto_induce.tables import write_table
from onto_induce.workspace import Decision, Workspace


@pytest.fixture
def corpus(examples, tmp_path):
    """Two folders of documents, and the working folder beside them."""
    texts = sorted((examples / "corpus" / "en").glob("*.txt"), key=lambda path: (-path.stat().st_size, path.name))
    for name, some in ("first", texts[:2]), ("second", texts[2:4]):
        (tmp_path / name).mkdir()
        for path in some:
            shutil.copy(path, tmp_path / name)
    return tmp_path / "first"


@pytest.fixture(autouse=True)
def _in_scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def out(corpus, tmp_path):
    return induce(corpus, tmp_path / "my out", max_concepts=20).folder


@pytest.mark.parametrize("output", [None, "my out"])
def test_a_workspace_among_its_sources_stands_for_those_it_has(out, output):
    assert induce([out, "second"], output).documents == 4
    assert induce(out).documents == 4


def test_replaced_sources_are_named_with_the_way_to_keep_them(cli, out):
    _, summary, warning = cli("induce", "second", "-o", out)
    assert "Documents: 2" in summary
    assert "Documents: 4" in cli(*shlex.split(warning.partition("onto-induce")[2])).out


def test_a_chain_of_workspaces_leads_to_the_documents(out):
    induce(out, "b")
    done = induce("b", "c")
    assert (done.documents, done.skipped) == (2, ())


def test_a_moved_workspace_names_the_line_to_correct(out, corpus, tmp_path):
    (tmp_path / "deeper").mkdir()
    moved = out.rename(tmp_path / "deeper" / "out")
    with pytest.raises(InputError, match=r"project\.toml: sources leads to"):
        induce(moved)
    assert induce(corpus, moved).documents == 2


@pytest.mark.parametrize(
    ("content", "options", "cause"),
    [
        ("", ["--terms", "list.txt"], "list.txt: holds no terms"),
        ("drum\noboe\nflute", ["--terms", "list.txt", "--max-concepts", 2], "holds 3 terms"),
        ("drum\noboe\nflute", ["--keep-list", "list.txt", "--max-concepts", 2], "holds 3 terms"),
        ("", ["--general-corpus", "list.txt"], "general corpus"),
        ("", [""], "source is empty"),
    ],
)
def test_options_that_cannot_be_met_are_refused_and_leave_nothing(cli, corpus, tmp_path, content, options, cause):
    (tmp_path / "list.txt").write_text(content)
    status, _, err = cli("induce", corpus, *options, "-o", "a/b/out")
    assert status == 2
    assert cause in err.splitlines()[-1]
    assert not (tmp_path / "a").exists()


def test_lists_that_have_no_effect_are_named(cli, corpus, tmp_path):
    (tmp_path / "list.txt").write_text("drum\noboe")
    assert "not used" in cli("induce", corpus, "-o", "a", "--terms", "list.txt", "--stop-list", "list.txt").err
    both = "--keep-list", "list.txt", "--stop-list", "list.txt"
    assert "kept: drum, oboe" in cli("induce", corpus, "-o", "b", *both).err


def test_a_language_that_the_text_is_not_in_gets_a_warning(cli, corpus):
    assert "seem to be in en" in cli("terms", corpus, "--lang", "de").err
    assert not cli("terms", corpus, "--lang", "en").err


def test_many_files_skipped_for_one_reason_do_not_hide_another(cli, corpus):
    for number in range(30):
        (corpus / f"{number}.png").write_bytes(b"x")
    (corpus / "z.pdf").write_bytes(b"%PDF-1.4")
    pictures, damaged = cli("terms", corpus).err.splitlines()
    assert "and 10 more" in pictures
    assert "z.pdf" in damaged


@pytest.mark.parametrize("site", ["first", "."])
def test_a_site_never_holds_the_documents_or_the_workspace(out, site):
    with pytest.raises(InputError, match="private files"):
        publish(out, site, allow_placeholder=True)


def test_a_read_only_workspace_can_be_read_and_says_why_it_cannot_be_run(out, monkeypatch):
    expected = terms(out, top=5)
    shutil.rmtree(out / ".cache")
    monkeypatch.setattr(Workspace, "is_writable", False)
    assert terms(out, top=5) == expected
    with pytest.raises(InputError, match="read-only"):
        induce(out)
    assert not (out / ".cache").exists()


@pytest.mark.parametrize("junk", [b"", b'[{"a": 1}]', b"null"])
def test_a_damaged_cache_is_made_again(corpus, junk):
    (corpus / "page.html").write_text("<p>A drum is a percussion instrument.</p>")
    out = induce(corpus, "out", max_concepts=20).folder
    before = (out / "thesaurus.ttl").read_bytes()
    for path in filter(lambda path: path.is_file(), (out / ".cache").rglob("*")):
        path.write_bytes(junk)
    assert terms(out, top=5)
    induce(out)
    assert (out / "thesaurus.ttl").read_bytes() == before


def test_swapped_arguments_point_to_the_workspace(out):
    with pytest.raises(InputError, match="folder that it lies in"):
        import_edits(out / "ontology.owl", out)
    with pytest.raises(InputError, match="holds no edits"):
        import_edits(out, out / "report.html")


def test_a_suggested_command_takes_a_sheet_back_even_as_unicode_text(cli, out, tmp_path):
    hint = cli("review", out, "--queue", "it's mine.tsv").out.partition("onto-induce")[2]
    assert cli(*shlex.split(hint)).status == 0
    header, first, *_ = (tmp_path / "it's mine.tsv").read_text("utf-8").splitlines()
    (tmp_path / "saved.txt").write_text(f"{header}\r\nyes{first}\r\n", "utf-16")
    assert [decision.action for decision in import_edits(out, "saved.txt").decisions] == ["accept"]


def test_a_csv_sheet_saved_as_a_workbook_changes_nothing(cli, corpus, tmp_path):
    (tmp_path / "list.txt").write_text("drum\n-rf\n+1 drum\n@home\n=SUM(A1)\n'-x")
    out = induce(corpus, "out", terms="list.txt").folder
    cli("review", out, "--tree", "tree.csv")
    header, *rows = csv.reader((tmp_path / "tree.csv").read_text("utf-8-sig").splitlines())
    write_table("tree.xlsx", header, rows)
    assert import_edits(out, "tree.xlsx").decisions == ()


def test_plain_words_in_a_command_are_not_quoted():
    assert command_line("induce", "guía/a-b.txt") == "onto-induce induce guía/a-b.txt"


def test_a_replaced_file_keeps_its_permissions_and_its_links(tmp_path):
    real, link = tmp_path / "real", tmp_path / "link"
    real.touch(0o600)
    link.symlink_to(real)
    with files.replacing(link) as file:
        file.write(b"new")
    assert (real.read_bytes(), stat.S_IMODE(real.stat().st_mode), link.is_symlink()) == (b"new", 0o600, True)


def test_of_two_runs_at_once_the_draft_keeps_to_the_saved_settings(out):
    started, finished = threading.Event(), threading.Event()

    def dawdle(*_):
        started.set()
        finished.wait(2)
        finished.set()

    with ThreadPoolExecutor() as pool:
        slow = pool.submit(induce, out, progress=dawdle)
        started.wait()
        induce(out, max_concepts=5)
        finished.set()
        slow.result()
    workspace = Workspace.open(out)
    assert len(workspace.curated().thesaurus.concepts) <= workspace.settings.max_concepts == 5


def test_text_given_as_a_source_is_no_file():
    with pytest.raises(InputError, match="no such file"):
        induce("A drum is a percussion instrument. " * 40, "out")


def test_a_download_is_read_as_what_it_holds(tmp_path):
    (tmp_path / "page.txt").write_text("<!DOCTYPE html><p>A <b>drum</b> booms.</p>")
    (tmp_path / "note").write_text(r"{\rtf1\ansi drum}")
    found = read_documents([tmp_path])
    assert [document.text for document in found.documents] == ["A drum booms."]
    assert "Save it as .docx" in found.skipped[0].reason


def test_a_decision_whose_concept_has_gone_names_the_way_back(cli, out, tmp_path):
    workspace = Workspace.open(out)
    rare = min(workspace.curated().thesaurus.concepts.values(), key=lambda concept: concept.frequency)
    workspace.record([Decision("define", "definition", rare.iri, "My own words.", "en")])
    assert induce(out, max_concepts=1).thesaurus.concepts[rare.iri].name() == rare.name()
    (out / "decision-names.tsv").unlink()
    shutil.rmtree(workspace.cache)
    assert "--keep-list" in cli("induce", out, "--max-concepts", 1).err
    (tmp_path / "keep.txt").write_text(rare.name())
    assert induce(out, keep_list="keep.txt").thesaurus.concepts[rare.iri].definitions[0].text == "My own words."


def test_lists_may_be_given_as_values_and_hold_for_later_runs(corpus):
    def names(done):
        return {concept.name() for concept in done.thesaurus.concepts.values()}

    given = ["reed, double", "bow, cello", "cane, dried", "varnish"]
    assert names(induce(corpus, "listed", terms=iter(given))) == names(induce("listed")) == set(given)
    found = names(induce(corpus, "found", max_concepts=20, stop_list={"reed"}, keep_list=("week",)))
    assert "week" in found
    assert "reed" not in found


def test_a_failed_first_run_leaves_no_list_behind(corpus, tmp_path):
    with pytest.raises(InputError, match="list of strings"):
        induce(corpus, "new", terms=[1, 2])
    with pytest.raises(InputError, match="at most 1"):
        induce(corpus, "new", terms=["reed", "bow"], max_concepts=1)
    assert not (tmp_path / "new").exists()
