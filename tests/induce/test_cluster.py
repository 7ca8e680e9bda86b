"""Indexing on a real Dask scheduler with two worker processes."""

import os
import signal

import pytest

from onto_induce import induce
from onto_induce.text import shards

distributed = pytest.importorskip("distributed", reason="needs the cluster extra: pip install '.[cluster]'")


def test_a_cluster_gives_the_same_bytes_even_when_a_worker_is_killed(examples, tmp_path, monkeypatch):
    def outputs(name, **options):
        folder = induce(examples / "corpus", tmp_path / name / "out", **options).folder
        return [(folder / file).read_bytes() for file in ("thesaurus.ttl", "ontology.owl", "report.html")]

    monkeypatch.setattr(shards, "SHARD_CHARACTERS", 3000)
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "0")
    local, tokenise, victim = outputs("local"), shards.tokenise, tmp_path / "victim"

    def dying_once(texts, code):
        if not victim.exists():
            victim.write_text(str(os.getpid()))
            os.kill(os.getpid(), signal.SIGKILL)
        return tokenise(texts, code)

    options = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with distributed.LocalCluster(**options, local_directory=tmp_path) as cluster:
        assert outputs("cluster", scheduler=cluster.scheduler_address) == local
        monkeypatch.setattr(shards, "tokenise", dying_once)
        assert outputs("killed", scheduler=cluster.scheduler_address) == local
    assert int(victim.read_text()) != os.getpid()
