import os
import shutil
import subprocess
import sys

import pytest

from onto_induce import formats, quality
from onto_induce.errors import InputError
from onto_induce.web.outputs import export
from onto_induce.workspace import Decision, Workspace
from onto_induce.workspace.guard import OUTPUTS

BASE = "https://pumps.example/id/"


def outputs(folder):
    return [(folder / name).read_bytes() for name in OUTPUTS]


def test_exports_follow_decisions_and_conform(exported):
    exported.record([Decision("move", "broader", BASE + "valve", BASE + "part")])
    export(Workspace.open(exported.folder))
    for path in exported.thesaurus_path, exported.ontology_path:
        (link,) = formats.load(path).concepts[BASE + "valve"].broader
        assert (link.target, link.support.status) == (BASE + "part", "curated")
    assert quality.validate(exported.thesaurus_path).conforms


def test_the_same_input_gives_the_same_bytes(exported, tmp_path, draft):
    other = Workspace.prepare(tmp_path / "other", base_iri=BASE, date="2026-01-15", title="Pumps")
    other.store_draft(draft(prefix="urn:else:"))
    export(other)
    assert outputs(other.folder) == outputs(exported.folder)


@pytest.mark.parametrize("name", OUTPUTS)
def test_an_edited_output_is_never_replaced(exported, name):
    path = exported.folder / name
    path.write_bytes(path.read_bytes().replace(b"gear pump", b"gear-pump", 1))
    before, remedy = outputs(exported.folder), "elsewhere" if name == "report.html" else "onto-induce import"
    with pytest.raises(InputError, match=remedy):
        export(exported)
    shutil.rmtree(exported.cache)
    with pytest.raises(InputError, match=remedy):
        Workspace.prepare(exported.folder)
    assert outputs(exported.folder) == before
    path.unlink()
    Workspace.prepare(exported.folder)


def test_a_clone_with_windows_line_ends_is_not_an_edit(exported, draft):
    before = outputs(exported.folder)
    shutil.rmtree(exported.cache)
    for path in exported.folder.iterdir():
        path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    clone = Workspace.prepare(exported.folder)
    clone.store_draft(draft())
    export(clone)
    assert outputs(clone.folder) == before


KILLED = """
import os, sys
from onto_induce.web.outputs import export
from onto_induce.workspace import Workspace

for count, folder in enumerate(sys.argv[1:]):
    if not os.fork():
        left = iter(range(count, -1, -1))
        sys.addaudithook(lambda event, _: event in ("os.rename", "os.rmdir") and not next(left) and os._exit(9))
        export(Workspace.open(folder))
        os._exit(0)
    print(os.waitstatus_to_exitcode(os.wait()[1]), flush=True)
"""


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs a system that can fork")
def test_a_run_killed_at_any_point_leaves_one_whole_set(exported, tmp_path):
    old = outputs(exported.folder)
    exported.record([Decision("reject", "concept", BASE + "rotor")])
    copies = [shutil.copytree(exported.folder, tmp_path / str(count)) for count in range(11)]
    export(exported)
    new = outputs(exported.folder)
    statuses = subprocess.run([sys.executable, "-c", KILLED, *copies], capture_output=True, check=True).stdout.split()
    assert (statuses[0], statuses[-1]) == (b"9", b"0")
    for folder in copies:
        assert all(data in both for data, *both in zip(outputs(folder), old, new, strict=True))
        workspace = Workspace.prepare(folder)
        assert outputs(folder) in (old, new)
        export(workspace)
        assert outputs(folder) == new
        assert sorted(os.listdir(folder)) == sorted(os.listdir(exported.folder))  # noqa: PTH208


def test_extra_triples_pass_through_and_follow_a_first_real_base(tmp_path, draft):
    workspace = Workspace.prepare(tmp_path)
    (tmp_path / "extra.ttl").write_text('<https://example.org/thesaurus/pump> <https://my.example/stock> "plenty" .')
    workspace = Workspace.prepare(tmp_path, base_iri=BASE)
    workspace.store_draft(draft())
    export(workspace)
    for path in workspace.thesaurus_path, workspace.ontology_path:
        subjects = {t.subject.value for t in formats.load_triples(path) if str(t.object) == '"plenty"'}
        assert BASE + "pump" in subjects


def test_extra_triples_about_a_lost_concept_are_reported(exported, caplog):
    (exported.folder / "extra.ttl").write_text(f'<{BASE}rotor> <https://my.example/stock> "plenty" .')
    exported.record([Decision("reject", "concept", BASE + "rotor")])
    export(exported)
    assert "extra.ttl" in caplog.text and "rotor" in caplog.text


def test_a_broken_extra_file_stops_the_run_early(exported):
    (exported.folder / "extra.ttl").write_text("<urn:a> <urn:b> ")
    with pytest.raises(InputError, match=r"extra\.ttl"):
        Workspace.prepare(exported.folder)


def test_without_a_draft_the_remedy_is_named(exported):
    (exported.cache / "draft.jsonl").write_text("{")
    with pytest.raises(InputError, match="onto-induce induce"):
        Workspace.open(exported.folder).curated()
