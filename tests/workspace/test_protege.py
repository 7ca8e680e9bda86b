"""Exports that the OWL API, the library under Protégé, has loaded, changed and saved."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest
import rdflib
from rdflib import OWL, RDFS, URIRef

from onto_induce import quality
from onto_induce.api.import_edits import import_edits
from onto_induce.web.outputs import export
from onto_induce.workspace import Workspace
from tests.owlapi.checker import JARS, LIBRARIES, inspect

BASE = "https://pumps.example/id/"
EDITS = [
    "add concept ScrewPump → “screw pump”",
    "reject concept rotor → “rotor”",
    "rename impeller → “vane wheel”",
    "reject label displacement-pump → “PD pump”",
    "reject label impeller → “impeller”",
    "reject broader gear-pump → displacement-pump",
    "add broader ScrewPump → pump",
    "move gear-pump → compressor",
]


@pytest.fixture(scope="module")
def saved(tmp_path_factory, draft):
    """A folder with a workspace, and what Edit.java made of its exports."""
    inspect([])  # skips without Java
    folder = tmp_path_factory.mktemp("protege")
    workspace = Workspace.prepare(folder / "out", base_iri=BASE, version="1.0", license="https://pumps.example/licence")
    workspace.store_draft(draft())
    export(workspace)
    jars = os.pathsep.join(str(jar) for name in LIBRARIES.split() for jar in JARS.glob(f"{name}.jar"))
    program = [
        "java",
        "-XX:TieredStopAtLevel=1",
        "-Dfile.encoding=UTF-8",
        "-cp",
        jars,
        Path(__file__).with_name("Edit.java"),
    ]
    subprocess.run([*program, workspace.folder, folder], check=True, timeout=600)
    return folder


@pytest.fixture
def folder(saved, tmp_path):
    return shutil.copytree(saved / "out", tmp_path / "out")


@pytest.mark.parametrize("name", ["thesaurus.ttl", "ontology.owl"])
def test_loading_and_saving_is_no_edit(saved, folder, name):
    shutil.copy(saved / f"untouched-{name}", folder / name)
    imported = import_edits(folder, folder / name)
    assert (imported.decisions, imported.skipped, imported.triples_added, imported.settings) == ((), (), 0, {})
    assert (folder / name).read_bytes() == (saved / "out" / name).read_bytes()


@pytest.mark.parametrize("name", ["thesaurus.ttl", "ontology.owl", "thesaurus.ttl.owx", "ontology.owl.owx"])
def test_edits_come_back_as_decisions(saved, folder, name):
    imported = import_edits(folder, saved / name)
    assert (sorted(map(str, imported.decisions)), imported.skipped) == (sorted(EDITS), ())
    assert imported.triples_added == (7 if "ontology" in name else 1)
    exported = rdflib.Graph().parse(folder / "thesaurus.ttl")
    assert str(exported.value(URIRef(BASE + "pump"), RDFS.comment)) == 'Ask <Ops> about "größe".\nSoon.'
    assert quality.validate(folder / "thesaurus.ttl").conforms


def test_the_users_axioms_go_back_into_a_valid_ontology(saved, folder):
    import_edits(folder, saved / "ontology.owl")
    graph, classes = rdflib.Graph().parse(folder / "ontology.owl"), rdflib.Namespace(BASE[:-1] + "-owl/")
    assert (classes.pump, RDFS.subClassOf / OWL.someValuesFrom, classes.valve) in graph
    found = inspect([folder / "thesaurus.ttl", folder / "ontology.owl"]).values()
    assert [(loaded.unparsed, loaded.violations) for loaded in found] == [(0, []), (0, [])]
