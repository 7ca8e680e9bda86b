"""The site's record of what each release changed."""

import json
from pathlib import Path
from typing import NamedTuple

from onto_induce import files
from onto_induce.errors import InputError
from onto_induce.model import Thesaurus

FILE = "changes.json"
FORMAT = 1


class Line(NamedTuple):
    iri: str
    name: str
    detail: str


class Entry(NamedTuple):
    """A release. The first has no changes."""

    version: str
    concepts: int
    changes: dict[str, list[Line]]


def dump(history: list[Entry]) -> bytes:
    releases = [entry._asdict() for entry in history]
    return json.dumps({"format": FORMAT, "releases": releases}, ensure_ascii=False).encode() + b"\n"


def load(path: Path) -> list[Entry]:
    try:
        stored = json.loads(files.read_bytes(path))
        if stored["format"] != FORMAT:
            raise InputError(f"{path}: is from a later release. Upgrade onto-induce to publish over it.")
        return [
            Entry(entry["version"], entry["concepts"], {k: [Line(*x) for x in v] for k, v in entry["changes"].items()})
            for entry in stored["releases"]
        ]
    except (ValueError, TypeError, KeyError, AttributeError) as error:
        raise InputError(f"{path}: is damaged. Restore it, or delete it to start the list of changes anew.") from error


def _entry(thesaurus: Thesaurus, changes: dict[str, list[Line]]) -> Entry:
    return Entry(thesaurus.version, sum(not concept.deprecated for concept in thesaurus.concepts.values()), changes)


def _differences(old: Thesaurus, new: Thesaurus) -> dict[str, list[Line]]:
    raise NotImplementedError


def extended(history: list[Entry], old: Thesaurus | None, new: Thesaurus) -> list[Entry]:
    """The history with one more release, unless nothing has changed."""
    if old is None:
        return history or [_entry(new, {})]
    history, entry = history or [_entry(old, {})], _entry(new, _differences(old, new))
    return (
        [entry, *history] if entry != history[0] and (entry.changes or new.version != history[0].version) else history
    )
