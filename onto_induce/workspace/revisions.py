"""What each export said. An edited file names its revision, so `import` can tell edits from later changes."""

import gzip
import hashlib
import json
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

from onto_induce import files
from onto_induce.formats.building import in_bulk
from onto_induce.formats.nodes import Statement
from onto_induce.model import Concept, Support, Thesaurus
from onto_induce.workspace.decisions import clean_text
from onto_induce.workspace.extra import parse

SETTING = "revision"
SCHEME_FIELDS = ("title", "description", "license", "version")
MAX_BYTES = 100 << 20  # the oldest revisions go once the cache holds more


class Fact(NamedTuple):
    """A statement in the terms of a `Decision`."""

    kind: str
    subject: str
    value: str = ""
    lang: str = ""
    detail: str = ""


class Revision(NamedTuple):
    facts: frozenset[Fact]
    extra: tuple[Statement, ...]  # the user's own triples
    complete: bool = True  # else `extra` is today's, and may hold more than was exported

    def subjects(self, kind: str) -> set[str]:
        return {fact.subject for fact in self.facts if fact.kind == kind}


def _concept_facts(concept: Concept) -> Iterator[tuple[Fact, Support | None]]:
    iri = concept.iri
    yield Fact("concept", iri), concept.support
    for label in concept.labels:
        yield Fact("label", iri, clean_text(label.text, "label"), label.lang.lower(), label.kind), label.support
    for found in concept.definitions:
        yield Fact("definition", iri, clean_text(found.text, "definition"), found.lang.lower()), found.support
    for link in concept.broader:
        yield Fact("broader", iri, link.target, "", "" if link.is_a else "loose"), link.support
    for link in concept.related:
        yield Fact("related", min(iri, link.target), max(iri, link.target)), link.support
    for match in concept.matches:
        yield Fact("match", iri, match.target, "", match.kind), match.support


def facts(thesaurus: Thesaurus) -> dict[Fact, Support | None]:
    """What a thesaurus says of itself and of its live concepts."""
    found = dict(pair for c in thesaurus.concepts.values() if not c.deprecated for pair in _concept_facts(c))
    for group in thesaurus.collections:
        found |= {Fact("collection", group.iri, member): None for member in group.members}
        found |= {Fact("collection", group.iri, "", label.lang, label.text): None for label in group.labels}
    return found | {Fact("scheme", name, getattr(thesaurus, name)): None for name in SCHEME_FIELDS}


def _path(cache: Path, name: str) -> Path:
    return cache / "revisions" / f"{name}.json.gz"


@in_bulk()
def keep(cache: Path, thesaurus: Thesaurus, extra: Iterable[object]) -> Thesaurus:
    """Store what is about to be exported, and return the thesaurus with the name of that revision."""
    data = json.dumps([sorted(facts(thesaurus)), sorted(f"{triple} ." for triple in extra)]).encode()
    name = hashlib.sha256(data).hexdigest()[:16]
    path = _path(cache, name)
    path.parent.mkdir(exist_ok=True)
    with files.replacing(path) as file:
        file.write(gzip.compress(data, 1, mtime=0))
    others = sorted(set(path.parent.iterdir()) - {path}, key=lambda other: -other.stat().st_mtime_ns)
    for other, size in zip(others, accumulate(other.stat().st_size for other in others), strict=True):
        if size > MAX_BYTES:
            other.unlink()
    return replace(thesaurus, settings=(*thesaurus.settings, (SETTING, name)))


def name_of(thesaurus: Thesaurus) -> str:
    return dict(thesaurus.settings).get(SETTING, "")


def find(cache: Path, name: str) -> Revision | None:
    if not name.isalnum():  # it comes from the edited file
        return None
    try:
        stated, extra = json.loads(gzip.decompress(_path(cache, name).read_bytes()))
    except (OSError, ValueError, EOFError, zlib.error):
        return None
    return Revision(frozenset(Fact(*fact) for fact in stated), tuple(parse(extra)))
