import shutil
from dataclasses import fields

import pytest

from onto_induce.errors import InputError
from onto_induce.workspace import PLACEHOLDER_IRI, Settings, Workspace


def edit(folder, old, new):
    path = folder / "project.toml"
    assert old in path.read_text(encoding="utf-8")
    path.write_text(path.read_text(encoding="utf-8").replace(old, new, 1), encoding="utf-8")


def test_paths_move_with_the_project(tmp_path, monkeypatch, draft):
    (tmp_path / "a" / "docs").mkdir(parents=True)
    monkeypatch.chdir(tmp_path / "a")
    sources = ["docs", "https://x.example/a/../b"]
    Workspace.prepare("out", sources=sources, terms="t.txt", encoder="Org/model").store_draft(draft())
    assert str(tmp_path) not in (tmp_path / "a/out/project.toml").read_text()
    monkeypatch.chdir(tmp_path)
    shutil.move("a", "b")
    settings = Workspace.open("b/out").settings
    assert settings.sources == (str(tmp_path / "b/docs"), "https://x.example/a/../b")
    assert (settings.terms, settings.encoder) == (str(tmp_path / "b/t.txt"), "Org/model")
    assert settings.recorded() == (("terms", "t.txt"), ("encoder", "Org/model"))


def test_changes_keep_the_users_comments_and_wait_for_the_draft(workspace, draft):
    edit(workspace.folder, '# title = "Pumps"', "# agreed in March\ntitle = 'Pompes à eau'")
    before = (workspace.folder / "project.toml").read_text(encoding="utf-8")
    again = Workspace.prepare(workspace.folder, max_concepts=7, terms=None, thresholds={"broader": 0.25})
    assert (again.settings.max_concepts, again.settings.thresholds.broader) == (7, 0.25)
    assert (workspace.folder / "project.toml").read_text(encoding="utf-8") == before
    again.store_draft(draft())
    after = (workspace.folder / "project.toml").read_text(encoding="utf-8")
    assert after == before.replace("# max_concepts = 2000", "max_concepts = 7").replace(
        "# broader = 0.5", "broader = 0.25"
    )
    assert workspace.settings.title == "Pompes à eau"


def test_a_failed_first_run_leaves_no_option_behind(tmp_path):
    Workspace.prepare(tmp_path, terms="typo.txt")
    assert Workspace.prepare(tmp_path).settings.terms is None


def test_a_file_without_the_examples_takes_changes(workspace):
    (workspace.folder / "project.toml").write_text("format = 1")
    workspace.change_settings(thresholds={"sense": 0.2})
    workspace.change_settings(title="Pumps")
    assert (workspace.settings.title, workspace.settings.thresholds.sense) == ("Pumps", 0.2)


def test_every_example_in_a_new_file_is_valid(tmp_path):
    path = Workspace.prepare(tmp_path).folder / "project.toml"
    path.write_text("\n".join(x.removeprefix("# ") if " = " in x else x for x in path.read_text().splitlines()))
    settings = Workspace.open(tmp_path).settings
    assert [f.name for f in fields(Settings) if getattr(settings, f.name) == f.default] == ["base_iri"]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("# license", "licence", "Did you mean license?"),
        ("# max_concepts = 2000", 'max_concepts = "many"', "max_concepts is 'many', but must be a whole number"),
        ("# max_concepts = 2000", "max_concepts = true", "whole number"),
        ("# broader = 0.5", "broader = 50", "from 0 to 1"),
        ("# broader = 0.5", "broader = nan", "from 0 to 1"),
        ("# broader = 0.5", "max_concepts = 5", "Move its line above"),
        ('"2026-01-15"', '"01/02/2026"', "a date written like"),
        ('# languages = ["en", "es"]', 'languages = ["English"]', "language code"),
        ('# version = "1.0"', "version = 1.10", "text in quotation marks"),
        ('# terms = "terms.txt"', r'terms = "C:\Users\terms.txt"', "not valid TOML"),
        ("format = 1", "format = 2", "later release"),
        ("format = 1", "", "not a workspace"),
    ],
)
def test_a_bad_file_names_its_fault(workspace, old, new, message):
    edit(workspace.folder, old, new)
    with pytest.raises(InputError, match=r"project\.toml") as error:
        Workspace.open(workspace.folder)
    assert message in str(error.value)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_saved_on_windows(workspace, encoding):
    edit(workspace.folder, '# title = "Pumps"', 'title = "Pompes à eau"')
    path = workspace.folder / "project.toml"
    path.write_text(path.read_text(encoding="utf-8"), encoding=encoding, newline="\r\n")
    assert Workspace.open(workspace.folder).settings.title == "Pompes à eau"


@pytest.mark.parametrize(
    "iri", ["pumps", "www.x.org/a", "https://x.org/a b/", "https://", "http:/x", "localhost:8000/a", "https://x.org/?a"]
)
def test_a_bad_base_iri_is_refused_before_anything_is_written(tmp_path, iri):
    with pytest.raises(InputError, match="base_iri"):
        Workspace.prepare(tmp_path / "out", base_iri=iri)
    assert not (tmp_path / "out").exists()


def test_base_iri_defaults_and_endings(tmp_path):
    assert Workspace.prepare(tmp_path / "a").settings.base_iri == PLACEHOLDER_IRI
    assert Workspace.prepare(tmp_path / "b", base_iri="https://x.org/a").settings.base_iri == "https://x.org/a/"
    assert Workspace.prepare(tmp_path / "c", base_iri="https://x.org/a#").settings.base_iri == "https://x.org/a#"


def test_the_date_is_set_once(tmp_path, monkeypatch):
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "86400")
    assert Workspace.prepare(tmp_path).settings.date == "1970-01-02"
    monkeypatch.delenv("SOURCE_DATE_EPOCH")
    assert Workspace.prepare(tmp_path).settings.date == "1970-01-02"


@pytest.mark.parametrize("name", ["notes.txt", "thesaurus.ttl", "project.toml"])
def test_a_folder_of_other_files_is_left_alone(tmp_path, name):
    (tmp_path / name).write_text("mine = 1")
    with pytest.raises(InputError, match="not a workspace"):
        Workspace.prepare(tmp_path)
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [(name, "mine = 1")]
