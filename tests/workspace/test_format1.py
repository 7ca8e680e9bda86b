"""format1/ is a workspace as the first release wrote it. Every later release must open it. Never regenerate it."""

import shutil
from pathlib import Path

from onto_induce import formats
from onto_induce.web.outputs import export
from onto_induce.workspace import Workspace
from onto_induce.workspace.revisions import facts

STORED = Path(__file__).with_name("format1")


def test_it_opens_whole_and_gives_the_same_thesaurus(tmp_path, draft):
    workspace = Workspace.prepare(shutil.copytree(STORED, tmp_path / "out"))
    settings = workspace.settings
    assert (settings.max_concepts, settings.effort, settings.thresholds.broader) == (50, "thorough", 0.4)
    assert [[term.lemma for term in terms] for terms in workspace.splits()] == [["valve"], ["part"]]
    workspace.store_draft(draft())
    assert [stale.decision.action for stale in export(workspace).stale] == ["split"]
    old, new = formats.load(STORED / "thesaurus.ttl"), formats.load(workspace.thesaurus_path)
    assert facts(new) == facts(old)
    assert {iri: c.replaced_by for iri, c in new.concepts.items()} == {
        iri: c.replaced_by for iri, c in old.concepts.items()
    }
    assert "Not shoes." in workspace.thesaurus_path.read_text(encoding="utf-8")
    for name in "project.toml", "ids.tsv", "decisions.tsv", "published.tsv", "extra.ttl":
        assert (workspace.folder / name).read_bytes() == (STORED / name).read_bytes()


def test_a_sheet_that_a_curator_keeps_in_it_is_left_alone(tmp_path, draft):
    folder = shutil.copytree(STORED, tmp_path / "out")
    (folder / "edited.tsv").write_text(sheet := "id\tlabel\tremove\nrotor\trotor\tx\n")
    Workspace.prepare(folder).store_draft(draft())
    assert (folder / "edited.tsv").read_text() == sheet
