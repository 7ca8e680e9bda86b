"""No verb writes over the files that a workspace keeps."""

import pytest

from onto_induce import formats
from tests.formats.samples import PUMPS

COMMANDS = [
    ("decisions.tsv", ["subset", "IN", "--root", "pump", "-o"]),
    ("ids.tsv", ["convert", "IN"]),
    ("ontology.owl", ["convert", "IN"]),
    ("thesaurus.ttl", ["convert", "IN"]),
    ("published.tsv", ["align", "IN", "--reference", "IN", "-o"]),
    ("extra.ttl", ["validate", "IN", "--report"]),
    ("report.html", ["evaluate", "IN", "--gold", "IN", "-o"]),
]


@pytest.fixture
def pumps(tmp_path):
    formats.save(PUMPS, tmp_path / "pumps.ttl")
    return tmp_path / "pumps.ttl"


@pytest.mark.parametrize(("name", "words"), COMMANDS)
def test_a_workspace_keeps_its_own_files(cli, pumps, name, words):
    pumps.with_name("project.toml").touch()
    (own := pumps.with_name(name)).write_text("the curator's work")
    result = cli(*(pumps if word == "IN" else word for word in words), own)
    assert (result.status, own.read_text()) == (2, "the curator's work")
    assert "workspace's own files" in result.err


@pytest.mark.parametrize(("beside", "name"), [("project.toml", "mine.ttl"), ("notes.txt", "thesaurus.ttl")])
def test_other_files_are_replaced(cli, pumps, beside, name):
    pumps.with_name(beside).touch()
    (output := pumps.with_name(name)).write_text("old")
    assert cli("convert", pumps, output).status == 0
    assert formats.load(output).concepts.keys() == PUMPS.concepts.keys()
