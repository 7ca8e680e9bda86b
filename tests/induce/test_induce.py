"""The main job on the example corpus."""

import json
import os
import shutil
import subprocess
import sys

import networkx as nx
import pytest

from onto_induce import Document, InputError, induce, terms
from onto_induce.hierarchy import parents
from onto_induce.text import shards

OUTPUTS = ("thesaurus.ttl", "ontology.owl", "report.html", "ids.tsv")


@pytest.fixture(scope="module")
def done(examples, tmp_path_factory):
    return induce(examples / "corpus", tmp_path_factory.mktemp("run") / "out", title="Instruments")


@pytest.fixture
def corpus(examples, tmp_path):
    return shutil.copytree(examples / "corpus" / "en", tmp_path / "corpus")


def named(thesaurus):
    return {concept.name("en"): concept for concept in thesaurus.concepts.values()}


def outputs(folder):
    return {name: (folder / name).read_bytes() for name in OUTPUTS}


def test_the_draft_conforms_and_knows_its_domain(done):
    concepts = named(done.thesaurus)
    assert done.validation.conforms
    assert done.thesaurus.languages == ("en", "es")
    assert concepts["drum"].iri in [link.target for link in concepts["snare drum"].broader]
    assert concepts["oboe"].definitions
    assert any(concept.related for concept in concepts.values())


def test_the_hierarchy_has_no_cycle_and_no_redundant_link(done):
    graph = nx.DiGraph(parents(done.thesaurus))
    assert nx.is_directed_acyclic_graph(graph)
    assert set(nx.transitive_reduction(graph).edges) == set(graph.edges)


def test_every_statement_has_a_confidence_and_evidence(done):
    for concept in done.thesaurus.concepts.values():
        others = (label for label in concept.labels if label.kind != "pref")
        for statement in (concept, *others, *concept.definitions, *concept.broader, *concept.related):
            assert 0 <= statement.support.confidence <= 1
            assert statement.support.evidence
            assert all(
                evidence.method and (evidence.document or not evidence.quote) for evidence in statement.support.evidence
            )


def test_the_outputs_hold_no_absolute_path_and_say_what_made_them(done, examples):
    for name, content in outputs(done.folder).items():
        assert os.fsencode(examples.parent) not in content, name
        assert os.fsencode(done.folder.parent) not in content, name
    assert done.thesaurus.generator.startswith("onto-induce ")
    assert dict(done.thesaurus.settings)["encoder"] == "none"


def test_the_same_bytes_whatever_the_file_order_hash_seed_or_threads(corpus, tmp_path):
    files = sorted(corpus.iterdir())
    for seed, order in (("1", files), ("2", files[::-1])):
        environment = os.environ | {"PYTHONHASHSEED": seed, "POLARS_MAX_THREADS": seed, "SOURCE_DATE_EPOCH": "0"}
        command = [sys.executable, "-m", "onto_induce", "induce", *order, "-o", tmp_path / seed / "out"]
        subprocess.run(command, env=environment, check=True, capture_output=True)
    assert outputs(tmp_path / "1" / "out") == outputs(tmp_path / "2" / "out")


def test_a_second_run_changes_nothing_with_or_without_the_cache(corpus):
    folder = induce(corpus, corpus / "out").folder
    first = outputs(folder)
    assert outputs(induce(folder).folder) == first
    shutil.rmtree(folder / ".cache")
    assert outputs(induce(folder).folder) == first


def test_identifiers_survive_added_documents_and_only_those_are_indexed(corpus, tmp_path, monkeypatch):
    late = sorted(corpus.iterdir())[0]
    late.rename(tmp_path / late.name)
    before = named(induce(corpus, tmp_path / "out").thesaurus)
    (tmp_path / late.name).rename(late)
    tokenise, seen = shards.tokenise, []
    monkeypatch.setattr(shards, "tokenise", lambda texts, code: seen.extend(texts) or tokenise(texts, code))
    after = named(induce(tmp_path / "out").thesaurus)
    both = before.keys() & after.keys()
    assert len(both) > 100
    assert all(before[name].iri == after[name].iri for name in both)
    assert len(seen) == 1


def test_other_commands_read_a_workspace(done, examples):
    assert terms(done.folder, top=20) == terms(examples / "corpus", top=20)
    assert {term.lang for term in terms(done.folder, top=5, lang="es")} == {"es"}


def test_the_users_terms_are_the_concepts(corpus, tmp_path):
    (corpus / "list.txt").write_text("Drum\nsnare drum\nsnare drums\nglass harmonica\n")
    thesaurus = induce(corpus, tmp_path / "out", terms=corpus / "list.txt").thesaurus
    concepts = named(thesaurus)
    assert set(concepts) == {"Drum", "snare drum", "glass harmonica"}
    assert [link.target for link in concepts["snare drum"].broader] == [concepts["Drum"].iri]
    assert concepts["glass harmonica"].frequency == 0


def test_limits_and_lists(corpus, tmp_path):
    (tmp_path / "stop.txt").write_text("oboe\n")
    (tmp_path / "keep.txt").write_text("left hand\n")
    lists = {"stop_list": tmp_path / "stop.txt", "keep_list": tmp_path / "keep.txt"}
    concepts = named(induce(corpus, tmp_path / "out", max_concepts=40, **lists).thesaurus)
    assert 30 < len(concepts) <= 40
    assert "left hand" in concepts
    assert "oboe" not in concepts


def test_documents_can_come_from_memory(corpus, tmp_path):
    documents = [Document(path.name, path.read_text("utf-8")) for path in corpus.glob("*.txt")]
    assert induce(documents, tmp_path / "out").documents == len(documents)


def test_a_damaged_file_is_named_and_the_rest_is_used(cli, corpus, tmp_path):
    (corpus / "broken.pdf").write_bytes(b"%PDF-1.4 and no more")
    status, out, err = cli("induce", corpus, "-o", tmp_path / "out")
    assert status == 0
    assert "broken.pdf" in err
    assert "1 skipped" in out
    assert "report.html" in out


@pytest.mark.parametrize(
    ("files", "options", "cause"),
    [
        ({}, [], "empty"),
        ({"a.txt": "A pump is a machine that moves the water."}, [], "too small"),
        ({"a.jsonl": json.dumps({"text": "Pumpen flyttar vatten.", "lang": "sv"})}, [], "language (sv)"),
        ({"a.txt": "Pumps."}, ["--base-iri", "not an iri"], "IRI"),
        ({"a.txt": "Pumps."}, ["--lang", "klingon"], "klingon"),
        ({"a.txt": "Pumps."}, ["--method", "magic"], "magic"),
        ({"a.txt": "Pumps."}, ["--terms", "missing.txt"], "missing.txt"),
    ],
)
def test_bad_input_names_the_cause_and_leaves_no_workspace(cli, tmp_path, files, options, cause):
    (tmp_path / "in").mkdir()
    for name, text in files.items():
        (tmp_path / "in" / name).write_text(text)
    status, _, err = cli("induce", tmp_path / "in", "-o", tmp_path / "out", *options)
    assert status == 2
    assert cause in err.splitlines()[-1]
    assert not (tmp_path / "out").exists()


def test_other_folders_and_edited_outputs_are_never_overwritten(corpus, tmp_path):
    with pytest.raises(InputError, match="not a workspace"):
        induce(corpus, corpus)
    folder = induce(corpus, tmp_path / "out", max_concepts=20).folder
    with (folder / "ontology.owl").open("a") as file:
        file.write("<!-- my note -->")
    with pytest.raises(InputError, match=r"ontology\.owl"):
        induce(folder)
    assert (folder / "ontology.owl").read_text("utf-8").endswith("<!-- my note -->")


@pytest.mark.parametrize("most", [1, 25])
def test_the_limit_holds_across_languages(examples, tmp_path, most):
    assert 0 < len(induce(examples / "corpus", tmp_path / "out", max_concepts=most).thesaurus.concepts) <= most
