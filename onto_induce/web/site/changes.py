"""The site's record of what each release changed."""

import json
import logging
from pathlib import Path
from typing import NamedTuple

from onto_induce import files, formats
from onto_induce.errors import InputError
from onto_induce.files import PathLike
from onto_induce.model import Concept, Thesaurus
from onto_induce.quality.diff import Change, diff
from onto_induce.web.site.downloads import TURTLE
from onto_induce.web.site.folder import SiteFolder
from onto_induce.workspace import PLACEHOLDER_IRI

FILE = "changes.json"
FORMAT = 1

logger = logging.getLogger(__name__)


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


def _load(path: Path) -> list[Entry]:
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


def _detail(change: Change) -> str:
    old, new = ", ".join(change.old), ", ".join(change.new)
    return {
        "added": new and f"under {new}",
        "removed": new and f"replaced by {new}",
        "moved": f"from {old or 'the top'} to {new or 'the top'}",
        "renamed": f"was {old}",
    }[change.change]


def _edited(was: Concept, now: Concept) -> list[str]:
    """Only the parts are named: an old definition may quote a corpus that is private by now."""

    def parts(concept: Concept) -> dict[str, object]:
        return {
            "synonyms": {(x.text, x.lang) for x in concept.labels if x.kind != "pref"},
            "translations": {x.lang for x in concept.labels if x.kind == "pref"},
            "definitions": {(x.text, x.lang) for x in concept.definitions},
            "related concepts": {x.target for x in concept.related},
            "mappings": {(x.kind, x.target) for x in concept.matches},
        }

    before = parts(was)
    return [name for name, part in parts(now).items() if part != before[name]]


def _differences(old: Thesaurus, new: Thesaurus) -> dict[str, list[Line]]:
    found: dict[str, list[Line]] = {}
    for change in diff(old, new):
        found.setdefault(change.change.capitalize(), []).append(Line(change.iri, change.concept, _detail(change)))
    main = new.main_language
    for iri, now in new.concepts.items():
        was = old.concepts.get(iri)
        if was and was != now and not (was.deprecated or now.deprecated) and (parts := _edited(was, now)):
            found.setdefault("Edited", []).append(Line(iri, now.name(main), ", ".join(parts)))
    found.get("Edited", []).sort(key=lambda line: (line.name.casefold(), line.iri))
    return found


def _extended(history: list[Entry], old: Thesaurus | None, new: Thesaurus) -> list[Entry]:
    """The history with one more release, unless nothing has changed."""
    if old is None:
        return history or [_entry(new, {})]
    if gone := sorted(old.concepts.keys() - new.concepts.keys()):
        logger.warning(
            "%d published IRIs, such as %s, no longer resolve. Keep them as owl:deprecated.", len(gone), gone[0]
        )
    history, entry = history or [_entry(old, {})], _entry(new, _differences(old, new))
    return (
        [entry, *history] if entry != history[0] and (entry.changes or new.version != history[0].version) else history
    )


def history_of(new: Thesaurus, folder: SiteFolder, previous: PathLike | None) -> tuple[list[Entry], int]:
    """The releases, and the number of changes in this one. The last release is `previous`, or else that in `folder`."""
    record, earlier = folder.own(FILE), Path(previous) if previous else folder.own(TURTLE)
    if earlier and (earlier / FILE).is_file():
        record, earlier = earlier / FILE, earlier / TURTLE
    before, old = _load(record) if record else [], formats.load(earlier) if earlier else None
    if old and old.iri.startswith(PLACEHOLDER_IRI):  # a trial is no release
        before, old = [], None
    after = _extended(before, old, new)
    return after, 0 if after == before else sum(map(len, after[0].changes.values()))
