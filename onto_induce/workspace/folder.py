"""The workspace: one folder that several threads and processes may use at once."""

import os
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

from filelock import FileLock, Timeout
from pyoxigraph import Triple

from onto_induce import files, hierarchy
from onto_induce.errors import InputError, command_line
from onto_induce.files import PathLike
from onto_induce.formats.annotations import namespace
from onto_induce.formats.building import in_bulk
from onto_induce.model import Concept, Draft, Thesaurus
from onto_induce.version import __version__
from onto_induce.workspace import decisions, extra, guard, ids, lists, rolls, rows, settings, storage
from onto_induce.workspace.curation import Curated, Curation, Splits, splits
from onto_induce.workspace.decisions import Decision, Refused, Stale
from onto_induce.workspace.ids import Identified, Namespace, Registry
from onto_induce.workspace.settings import Settings

PROJECT, IDS, DECISIONS, PUBLISHED, EXTRA = "project.toml", "ids.tsv", "decisions.tsv", "published.tsv", "extra.ttl"
EDITED = "decision-names.tsv"
DRAFT = ".cache/draft.jsonl"
LOCK_SECONDS = 600
_LOCKS = "run", "index", "outputs", "state"  # taken in this order

Value = TypeVar("Value")


def is_workspace(folder: PathLike) -> bool:
    return os.path.isfile(Path(folder) / PROJECT)  # noqa: PTH113 - Path's raises on a name that is too long


def _way_to_workspace(path: Path) -> str:
    if is_workspace(path.parent):
        return f"Give the folder that it lies in, {path.parent}."
    if not path.exists():
        return "There is no such folder: check the path."
    return "Give the folder that `onto-induce induce SOURCE -o DIR` wrote."


def _check_vacant(folder: Path) -> None:
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder}: is a file. Name a new or empty folder for the workspace.")
    clutter = (".git", ".DS_Store", "Thumbs.db", "desktop.ini", f".{PROJECT}.")
    names = [entry.name for entry in folder.iterdir()] if folder.exists() else []
    if any(not name.startswith(clutter) for name in names) and not is_workspace(folder):
        raise InputError(f"{folder}: holds other files and is not a workspace. Name a new or empty folder.")


class Workspace:
    """Get one from `open` or `prepare`. What it reads is kept until the file behind it changes."""

    def __init__(self, folder: PathLike, changes: Mapping[str, Any] | None = None) -> None:
        self.folder = Path(folder)
        self.cache = self.folder / ".cache"
        self.thesaurus_path, self.ontology_path, self.report_path = (self.folder / name for name in guard.OUTPUTS)
        self._changes = dict(changes or {})
        self._stand_in: Identified | None = None
        self._kept: dict[str, tuple[object, Any]] = {}
        self._locks = {name: FileLock(self.cache / f"{name}.lock", LOCK_SECONDS) for name in _LOCKS}

    @classmethod
    def open(cls, folder: PathLike) -> "Workspace":
        if not is_workspace(folder):
            raise InputError(f"{folder}: is not a workspace. {_way_to_workspace(Path(folder))}")
        workspace = cls(folder)
        workspace.settings  # noqa: B018 - a bad file is reported before any work
        if (workspace.folder / ".outputs-ready").exists():
            with workspace.lock("outputs"):
                guard.finish(workspace.folder)
        return workspace

    @classmethod
    def prepare(cls, folder: PathLike, **changes: Any) -> "Workspace":
        """Open or create a workspace for an induction. Changed settings are saved with its draft."""
        changes, listed = lists.as_files(changes, Path(folder).resolve())
        path, checked = Path(folder) / PROJECT, settings.check_changes(changes)
        _check_vacant(path.parent)
        if not path.exists():
            text = settings.new_text(checked, path)
            path.parent.mkdir(parents=True, exist_ok=True)
            files.write_bytes(path, text.encode())
        cls.open(folder)
        for kept, data in listed.items():
            if not kept.exists():  # else the user may have added to it
                kept.parent.mkdir(exist_ok=True)
                files.write_bytes(kept, data)
        workspace = cls(folder, checked)
        guard.check(workspace.folder)
        workspace.decisions()
        workspace.extra_triples()
        return workspace

    def check_paths(self, wanted: Collection[str]) -> None:
        """Refuse a saved path that is still `wanted` but leads nowhere, as after the workspace has been moved."""
        if lost := [(name, path) for name, path in self.settings.missing() if path in wanted]:
            name, path = min(lost)
            raise InputError(
                f"{self.folder / PROJECT}: {name} leads to {path}, which is not there. If you have moved it or the "
                "workspace, correct that line: its paths start at the workspace."
            )

    @contextmanager
    def lock(self, name: str = "state") -> Iterator[None]:
        """Keep others out of an induction's "run", the "index", the "outputs", or the "state" that decisions touch."""
        if not self.is_writable:
            raise InputError(f"{self.folder}: is read-only. Copy it to a folder of your own, and use the copy.")
        if not (self.cache / ".gitignore").exists():
            self.cache.mkdir(exist_ok=True)
            (self.cache / ".gitignore").write_text("*\n")
        try:
            with self._locks[name]:
                yield
        except Timeout as error:
            raise InputError(f"{self.folder}: another process is using it. Try again when that has ended.") from error

    def _stamp(self, *names: str) -> object:
        stats = [path.stat() for name in names if (path := self.folder / name).exists()]
        return [(stat.st_ino, stat.st_mtime_ns, stat.st_ctime_ns, stat.st_size) for stat in stats]

    def _keep(self, name: str, stamp: object, make: Callable[[], Value]) -> Value:
        if name not in self._kept or self._kept[name][0] != stamp:
            with in_bulk():
                self._kept[name] = stamp, make()
        return self._kept[name][1]

    @property
    def settings(self) -> Settings:
        return self._keep(PROJECT, self._stamp(PROJECT), lambda: settings.read(self.folder / PROJECT, self._changes))

    @property
    def names(self) -> Namespace:
        return Namespace(self.settings.base_iri)

    @property
    def is_writable(self) -> bool:
        return os.access(self.cache if self.cache.exists() else self.folder, os.W_OK)

    @property
    def has_draft(self) -> bool:
        with self.lock():
            return self._draft() is not None

    def _draft(self) -> Draft | None:
        path = self.folder / DRAFT
        return self._keep(
            DRAFT, self._stamp(DRAFT), lambda: storage.loads(path.read_bytes()) if path.exists() else None
        )

    def _registry(self) -> Registry:
        def read() -> Registry:
            return Registry(
                [row[column] for column in ids.COLUMNS] for row in rows.read(self.folder / IDS, ids.COLUMNS)
            )

        return self._keep(IDS, self._stamp(IDS), read)

    def has_minted(self, id: str) -> bool:
        with self.lock():
            return id in self._registry().age

    def _save_ids(self, registry: Registry) -> None:
        if len(registry.rows) > registry.saved:
            rows.write(self.folder / IDS, ids.COLUMNS, registry.rows)
            registry.saved = len(registry.rows)
            self._kept[IDS] = self._stamp(IDS), registry

    def _save_settings(self, changes: Mapping[str, Any]) -> None:
        path = self.folder / PROJECT
        old = files.read_text(path)
        if (new := settings.changed_text(old, changes, path)) != old.replace("\r\n", "\n"):
            files.write_bytes(path, new.replace("\n", "\r\n" if "\r\n" in old else "\n").encode())

    def change_settings(self, **changes: Any) -> None:
        """Write settings to `project.toml` at once."""
        with self.lock():
            self._save_settings(settings.check_changes(changes))

    def assume(self, exported: Thesaurus) -> None:
        """While there is no draft, let this object check and record decisions against an earlier export."""
        old = Namespace(namespace(exported))
        live = hierarchy.live(exported)
        iris = {iri: self.names.iri(old.id(iri)) for iri in live}
        concepts = {iris[iri]: ids.renamed(concept, iris) for iri, concept in live.items()}
        self._stand_in = Identified(Draft(replace(exported, concepts=concepts, collections=())), {})

    def store_draft(self, draft: Draft) -> None:
        """Keep the result of an induction, with the settings that made it, and mint its identifiers."""
        data = storage.dumps(draft)
        with self.lock():
            self._save_settings(self._changes)
            self._changes = {}
            if not (self.folder / DECISIONS).exists():
                decisions.write(self.folder / DECISIONS, [], self.names)
            self._note_all_edited()
            files.write_bytes(self.folder / DRAFT, data)
            self._kept[DRAFT] = self._stamp(DRAFT), draft
            self._identified()
            self._note_all_edited()

    def _note_all_edited(self) -> None:
        """For the rows of decisions.tsv that were typed, not recorded."""
        made = self.decisions()
        wanted = {iri for d in made for iri in d.relies_on} - {d.subject for d in made if d.creates}
        if wanted - self._roll(EDITED).keys() and self._draft():
            self._note_edited(self.curation(), made)

    def _identified(self) -> Identified:
        draft, registry = self._draft(), self._registry()
        if draft is None and self._stand_in:
            return self._stand_in
        if draft is None:
            raise InputError(f"{self.folder}: has no draft in its cache. Run `{command_line('induce', self.folder)}`.")

        def identify() -> Identified:
            for added in (decision for decision in self.decisions() if decision.creates):
                registry.reserve(self.names.id(added.subject), added.value, added.lang)
            return ids.identify(draft, registry, self.names)

        found = self._keep("found", (self._stamp(DRAFT), registry, self.names), identify)
        self._save_ids(registry)
        return found

    def _state(self) -> object:
        return self._stamp(DRAFT, DECISIONS), self._registry(), self.names

    def curation(self) -> Curation:
        def make() -> Curation:
            return Curation(found, self._registry(), self.names, self.decisions(), self._roll(EDITED))

        with self.lock():
            found = self._identified()
            return self._keep("curation", self._state(), make)

    def decisions(self) -> list[Decision]:
        with self.lock():
            stamp = self._stamp(DECISIONS), self.names
            return list(self._keep(DECISIONS, stamp, lambda: decisions.read(self.folder / DECISIONS, self.names)))

    def splits(self) -> Splits:
        """The terms that decisions want split into senses, and those that they want whole. Needs no draft."""
        with self.lock():
            return splits(self.decisions(), self._registry(), self.names)

    def _roll(self, name: str) -> dict[str, Concept]:
        return self._keep(name, (self._stamp(name), self.names), lambda: rolls.read(self.folder / name, self.names))

    def _note_edited(self, curation: Curation, made: Iterable[Decision]) -> None:
        """Keep the names of the concepts that these decisions rely on, so that they outlast the draft."""
        old = self._roll(EDITED)
        if new := curation.drafted(iri for decision in made for iri in decision.relies_on if iri not in old):
            rolls.write(self.folder / EDITED, old | new, self.names)
            self._kept[EDITED] = (self._stamp(EDITED), self.names), old | new

    def curated(self) -> Curated:
        """The stored draft under its lasting IRIs, with the decisions applied and the scheme described."""

        def make() -> Curated:
            result = curation.result(self._roll(PUBLISHED))
            return replace(result, thesaurus=_described(result.thesaurus, self.settings))

        with self.lock():
            curation = self.curation()
            return self._keep("curated", (curation, self._stamp(PUBLISHED), self.settings), make)

    def _save_decisions(self, all_rows: list[Decision]) -> None:
        decisions.write(self.folder / DECISIONS, all_rows, self.names)
        self._kept[DECISIONS] = (self._stamp(DECISIONS), self.names), all_rows

    def record(self, new: Iterable[Decision], skip: Callable[[Stale], None] | None = None) -> tuple[Decision, ...]:
        """Save decisions as one step, and return their rows. If one is `Refused`, none is saved.

        With `skip`, it is called for each refused decision, and those of the rest that change something are saved.
        """
        with self.lock():
            before = self.curation()
            after = before.extended(new, skip)
            if added := tuple(after.decisions[len(before.decisions) :]):
                self._save_ids(after.registry)
                self._note_edited(after, added)
                self._save_decisions(after.decisions)
                self._kept["curation"] = self._state(), after
            return added

    def undo(self, step: int | None = None) -> tuple[Decision, ...]:
        """Remove the decisions of one step, by default the last, and return them."""
        with self.lock():
            made = self.decisions()
            step = made[-1].step if step is None and made else step
            if not (undone := tuple(decision for decision in made if decision.step == step)):
                raise Refused("There is nothing to undo.")
            self._save_decisions([decision for decision in made if decision.step != step])
            return undone

    def record_published(self, thesaurus: Thesaurus) -> None:
        """Note that these concepts are public. From now on, one that goes away stays as deprecated."""
        with self.lock():
            live = hierarchy.live(thesaurus)
            rolls.write(self.folder / PUBLISHED, {**thesaurus.concepts, **self._roll(PUBLISHED), **live}, self.names)

    def extra_triples(self) -> list[Triple]:
        """The user's own triples, from `extra.ttl`."""
        return extra.triples(extra.read(self.folder / EXTRA, self.settings.base_iri))

    def orphaned_extra(self) -> list[str]:
        """The identifiers that `extra.ttl` speaks of and that are no longer exported."""
        terms = (term for triple in self.extra_triples() for term in (triple.subject, triple.object))
        iris = {text[1:-1] for text in map(str, terms) if text.startswith("<" + self.names.base)}
        thesaurus = self.curated().thesaurus
        iris -= {*thesaurus.concepts, *(group.iri for group in thesaurus.collections)}
        return sorted(filter(self.has_minted, map(self.names.id, iris)))


def _described(thesaurus: Thesaurus, chosen: Settings) -> Thesaurus:
    return replace(
        thesaurus,
        iri=chosen.base_iri + "scheme",
        title=chosen.title or thesaurus.title or "Thesaurus",
        description=chosen.description or thesaurus.description or "Concepts induced from a collection of documents.",
        created=chosen.date,
        license=chosen.license,
        version=chosen.version,
        generator=thesaurus.generator or f"onto-induce {__version__}",
        settings=tuple(sorted((dict(chosen.recorded()) | dict(thesaurus.settings)).items())),
    )
