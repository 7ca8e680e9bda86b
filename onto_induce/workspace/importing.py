"""Takes the edits in a sheet or in an edited export into the workspace."""

import logging
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from onto_induce import files, formats, hierarchy, tables
from onto_induce.errors import InputError
from onto_induce.formats import annotations, rdf_reader
from onto_induce.formats.building import in_bulk
from onto_induce.formats.graph import Graph
from onto_induce.formats.nodes import Statement, statements
from onto_induce.model import Skipped, Thesaurus
from onto_induce.workspace import decisions, differences, edited_file, extra, guard, ids, revisions, rows, sheets
from onto_induce.workspace.decisions import Decision
from onto_induce.workspace.folder import EXTRA, Workspace
from onto_induce.workspace.revisions import Fact, Revision
from onto_induce.workspace.settings import check_changes

_FEW = 3  # up to this many concepts may always be missing

logger = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Imported:
    """What an import did."""

    decisions: tuple[Decision, ...]
    skipped: tuple[Skipped, ...] = ()  # edits that could not be taken
    triples_added: int = 0  # to extra.ttl
    triples_removed: int = 0
    settings: dict[str, str] = field(default_factory=dict)  # changed in project.toml
    copy: Path | None = None  # where the edited output was kept
    exported: bool = False


def _record(workspace: Workspace, new: Iterable[Decision], skipped: list[Skipped]) -> tuple[Decision, ...]:
    return workspace.record(new, lambda stale: skipped.append(Skipped(str(stale.decision), stale.reason)))


def _read(path: Path, base: str) -> tuple[list[Statement], Thesaurus]:
    found = list(statements(formats.load_triples(path)))
    return found, rdf_reader.read(Graph(found), base + "scheme")


def _own_triples(workspace: Workspace, head: Thesaurus) -> tuple[Statement, ...]:
    """Today's `extra.ttl`, under the base IRI of an export."""
    base = workspace.settings.base_iri
    found = extra.read(workspace.folder / EXTRA, base)
    return tuple(extra.renamed(found, extra.rebase(base, annotations.namespace(head))))


def _last_export(workspace: Workspace) -> Thesaurus | None:
    """The thesaurus in an output that nobody has edited, without the user's own triples."""
    for path in workspace.thesaurus_path, workspace.ontology_path:
        if path.exists() and guard.is_sealed(path.read_bytes()):
            found, head = _read(path, workspace.settings.base_iri)
            known = frozenset(Fact("concept", iri) for iri, concept in head.concepts.items() if concept.support)
            return edited_file.read(found, head, Revision(known, _own_triples(workspace, head))).thesaurus
    return None


def _row_iri(workspace: Workspace) -> Callable[[str, str], str]:
    """The IRI for a new row. When a corrected sheet comes back, it is that of the concept which the row added."""
    curation, live = workspace.curation(), hierarchy.live(workspace.curated().thesaurus)
    added = {(d.value, d.lang): d.subject for d in workspace.decisions() if d.creates and d.subject in live}
    return lambda label, lang: added.get((label, lang)) or curation.new_iri(label, lang)


def _sheet_decisions(workspace: Workspace, path: Path, skip: Callable[[str, str], None]) -> list[Decision]:
    data, curated = files.read_bytes(path), workspace.curated()
    names = sheets.Names(curated.thesaurus, workspace.names)
    if (found := rows.parse(data, path, sheets.QUEUE_NEEDS)) is not None:
        return sheets.queue_decisions(sheets.mended(found, curated, names), names, skip)
    if (found := rows.parse(data, path, sheets.TREE_NEEDS)) is not None:
        return sheets.tree_decisions(sheets.mended(found, curated, names), names, _row_iri(workspace), skip)
    if rows.parse(data, path, decisions.NEEDS) is not None:
        return decisions.read(path, workspace.names)
    queue, tree = ", ".join(sheets.QUEUE_NEEDS), ", ".join(sheets.TREE_NEEDS)
    raise InputError(f"{path}: is not a review sheet. A queue has the columns {queue}, and a tree has {tree}.")


def import_sheet(workspace: Workspace, path: Path) -> Imported:
    skipped: list[Skipped] = []
    with workspace.lock():
        new = _sheet_decisions(workspace, path, lambda *why: skipped.append(Skipped(*why)))
        return Imported(_record(workspace, new, skipped), tuple(skipped))


def _guessed_facts(head: Thesaurus) -> Iterator[Fact]:
    """What the file itself shows to be ours: statements with a confidence, and names that fit their identifiers."""
    for fact, support in revisions.facts(head).items():
        concept = head.concepts.get(fact.subject)
        is_name = fact.detail == "pref" and ids.local_name(fact.subject).partition("_")[0] == ids.slug(fact.value)
        if support or not concept or (concept.support and is_name):
            yield fact


def _baseline(workspace: Workspace, head: Thesaurus, path: Path) -> Revision:
    """What the file said before it was edited, under its own base IRI."""
    name = revisions.name_of(head)
    if stored := revisions.find(workspace.cache, name):
        return stored
    own, last = _own_triples(workspace, head), _last_export(workspace)
    if last and revisions.name_of(last) == name:
        return Revision(frozenset(revisions.facts(last)), own, complete=False)
    if not any(map(workspace.has_minted, map(ids.Namespace(annotations.namespace(head)).id, head.concepts))):
        raise InputError(f"{path}: shares no concept with {workspace.folder}. Edit one of that workspace's exports.")
    logger.warning("%s: its original is no longer in the cache, so only additions and new names are taken.", path)
    unchanged = {fact for fact in revisions.facts(last) if fact.detail == "pref"} if last else set()
    return Revision(frozenset(_guessed_facts(head)) | unchanged & revisions.facts(head).keys(), own, complete=False)


def _check_whole(old: Revision, new: Thesaurus, path: Path) -> None:
    before = old.subjects("concept")
    if len(missing := before - new.concepts.keys()) > max(_FEW, len(before) / 2):
        raise InputError(
            f"{path}: lacks {len(missing):,} of the {len(before):,} exported concepts, so it may be cut short or a "
            "subset. If you did delete them, add --force."
        )


def _valid_settings(changes: dict[str, str], skipped: list[Skipped]) -> dict[str, str]:
    valid = {}
    for name, value in changes.items():
        try:
            check_changes({name: value})
            valid[name] = value
        except InputError as error:
            skipped.append(Skipped(f"the scheme's {name}", str(error)))
    return valid


def _collection_edits(old: Revision, new: Thesaurus) -> list[Skipped]:
    groups, live = old.subjects("collection"), {"", *old.subjects("concept") & new.concepts.keys()}
    changed = {f.subject for f in old.facts ^ revisions.facts(new).keys() if f.kind == "collection" and f.value in live}
    return [
        Skipped(f"the changes to {iri}", "induced collections cannot be edited.") for iri in sorted(changed & groups)
    ]


def import_rdf(workspace: Workspace, path: Path, force: bool = False) -> Imported:
    content, base = files.read_bytes(path), workspace.settings.base_iri
    found, head = _read(path, base)
    old = _baseline(workspace, head, path)
    edited = edited_file.read(found, head, old)
    if not force:
        _check_whole(old, edited.thesaurus, path)
    here, skipped = extra.rebase(annotations.namespace(head), base), _collection_edits(old, edited.thesaurus)
    before = extra.units(extra.renamed(old.extra, here))
    after = extra.units(extra.renamed((s for unit in edited.own.values() for s in unit), here))
    added = {name: unit for name, unit in after.items() if name not in before}
    changes = _valid_settings(edited.settings, skipped)
    with workspace.lock():
        if not workspace.has_draft:
            workspace.assume(_last_export(workspace) or edited.thesaurus)
        new = [d.with_iris(here) for d in differences.decisions(old.facts, edited.thesaurus)]
        recorded = _record(workspace, new, skipped)
        counts = extra.update(
            workspace.folder / EXTRA, base, added, before.keys() - after.keys() if old.complete else ()
        )
        workspace.change_settings(**changes)
    return Imported(recorded, tuple(skipped), *counts, changes, _release(workspace, content))


def _release(workspace: Workspace, content: bytes) -> Path | None:
    """Keep a copy of the output that was imported, if it was one. That lets the next export replace it."""
    outputs = (path for path in (workspace.thesaurus_path, workspace.ontology_path) if path.exists())
    same = [path for path in outputs if path.read_bytes() == content and not guard.is_sealed(content)]
    return guard.keep_copy(same[0]) if same else None


@in_bulk()
def import_file(workspace: Workspace, path: Path, force: bool = False) -> Imported:
    if path.name == guard.REPORT or path.is_dir():
        raise InputError(f"{path}: holds no edits. Give a review sheet, or an edited thesaurus.ttl or ontology.owl.")
    if files.suffix(path) not in {*tables.SUFFIXES, ".txt"}:  # Excel saves Unicode Text as .txt
        return import_rdf(workspace, path, force)
    if not workspace.has_draft and (last := _last_export(workspace)):
        workspace.assume(last)
    return import_sheet(workspace, path)
