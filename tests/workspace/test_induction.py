"""Decisions across real inductions."""

import shutil

from onto_induce.api.induce import induce
from onto_induce.workspace import Workspace
from onto_induce.workspace.editor import key
from onto_induce.workspace.queue import review_queue
from onto_induce.workspace.revisions import facts


def test_answers_outlast_new_documents_and_a_deleted_cache(examples, tmp_path):
    documents = shutil.copytree(examples / "corpus" / "en", tmp_path / "docs")
    later = [path.rename(tmp_path / path.name) for path in sorted(documents.iterdir())[::3]]
    workspace = Workspace.open(induce(documents, tmp_path / "out").folder)
    queue, ids = review_queue(workspace.curated()), (workspace.folder / "ids.tsv").read_text(encoding="utf-8")
    rejected = [q for q in queue if q.exported and q.kind in ("broader", "definition", "related")]
    accepted = [q for q in queue if q.kind == "concept"]
    assert len(rejected) > 10 and len(accepted) > 10
    workspace.record([*(q.answer("reject") for q in rejected), *(q.answer("accept") for q in accepted)])
    for path in later:
        path.rename(documents / path.name)
    shutil.rmtree(workspace.cache)
    result = induce(workspace.folder)
    stated = {key(*fact[:4]) for fact in facts(result.thesaurus)}
    assert stated.isdisjoint(key(q.kind, q.subject, q.value, q.lang) for q in rejected)
    assert {workspace.curation().editor.resolve(q.subject) for q in accepted} <= result.thesaurus.concepts.keys()
    assert (workspace.folder / "ids.tsv").read_text(encoding="utf-8").startswith(ids)
    assert result.validation.conforms
