import json
from dataclasses import replace

from hypothesis import given

from onto_induce import formats
from onto_induce.api.diff import diff
from onto_induce.model import Label
from tests.formats.samples import BASE, PUMPS, concept, thesauri, thesaurus

OLD = thesaurus(concept("machine"), concept("pump", "machine"), concept("gear-pump", "machine"), concept("cog", "pump"))
NEW = thesaurus(
    concept("machine", labels=(Label("device", "en"),)),
    concept("pump", "machine", labels=(Label("pump", "en"), Label("Pumpe", "de"))),
    concept("gear-pump", "pump"),
    concept("cog", deprecated=True, replaced_by=(BASE + "gear-pump",)),
    concept("valve", "machine"),
)


def summary(changes):
    return [(change.change, change.concept, change.old, change.new) for change in changes]


def test_each_kind_of_change():
    assert summary(diff(OLD, NEW)) == [
        ("added", "valve", (), ("device",)),
        ("removed", "cog", ("pump",), ("gear pump",)),
        ("moved", "gear pump", ("machine",), ("pump",)),
        ("renamed", "device", ("machine",), ("device",)),
    ]


def test_a_table_is_compared_by_names(tmp_path):
    (tmp_path / "a.csv").write_text("child,parent\npump,machine\ngear pump,pump\ncog,pump\n")
    assert summary(diff(OLD, tmp_path / "a.csv")) == [("moved", "gear pump", ("machine",), ("pump",))]


def test_a_new_base_iri_hides_no_renaming(tmp_path):
    text = formats.dump(PUMPS).replace(b"/pumps", b"/other").replace(b'"impeller"', b'"rotor"')
    (tmp_path / "a.ttl").write_bytes(text)
    assert summary(diff(PUMPS, tmp_path / "a.ttl")) == [("renamed", "rotor", ("impeller",), ("rotor",))]


@given(thesauri(), thesauri())
def test_going_back_undoes_each_change(old, new):
    opposite = {"added": "removed", "removed": "added", "moved": "moved", "renamed": "renamed"}
    assert sorted(opposite[c.change] for c in diff(old, new)) == sorted(c.change for c in diff(new, old))
    assert diff(old, replace(old, title="Another")) == ()


def test_the_command(cli, tmp_path):
    formats.save(OLD, old := tmp_path / "old.ttl")
    formats.save(NEW, new := tmp_path / "new.owl")
    assert cli("diff", old, new).out.endswith("1 added, 1 removed, 1 moved, 1 renamed.\n")
    first = json.loads(cli("diff", old, new, "--format", "jsonl").out.splitlines()[0])
    assert first == {"change": "added", "concept": "valve", "old": [], "new": ["device"], "iri": BASE + "valve"}
    assert [cli("diff", old, other, "--check").status for other in (old, new)] == [0, 1]
