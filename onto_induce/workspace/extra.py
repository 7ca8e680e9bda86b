"""`extra.ttl`: the user's own triples."""

from pathlib import Path

import pyoxigraph as ox

from onto_induce.formats import rdf


def read(path: Path, base: str) -> list[ox.Triple]:
    return list(rdf.read_triples(path))
