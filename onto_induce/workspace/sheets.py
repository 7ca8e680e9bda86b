"""The review queue and the tree as spreadsheets, and the decisions in one that comes back."""

import re
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, Literal

from onto_induce import hierarchy, tables
from onto_induce.errors import InputError
from onto_induce.files import PathLike
from onto_induce.model import Concept, Evidence, Thesaurus
from onto_induce.workspace import rows
from onto_induce.workspace.curation import Curated
from onto_induce.workspace.decisions import LINKS, Decision, Refused, clean_text
from onto_induce.workspace.folder import Workspace
from onto_induce.workspace.ids import Namespace
from onto_induce.workspace.queue import review_queue
from onto_induce.workspace.rows import Row

QUEUE = (
    "answer",
    "concept",
    "kind",
    "value",
    "correction",
    "confidence",
    "exported",
    "quote",
    "document",
    "lang",
    "id",
)
TREE = ("level", "label", "broader", "synonyms", "definition", "remove", "merge into", "lang", "id", "check")
QUEUE_NEEDS, TREE_NEEDS = ("answer", "kind", "value", "lang", "id"), ("label", "broader", "lang", "id", "check")

_TAG = re.compile(r"\[(\S+)\]$")
_EDITABLE = ("label", "broader", "synonyms", "definition")
# With what Excel makes of TRUE and FALSE in our six languages.
_YES = "accept accepted yes y ok 1 true ✓ ✔ sí si oui ja verdadero vrai vero wahr waar".split()  # noqa: SIM905
_NO = "reject rejected no n 0 false ✗ ✘ non nein nee falso faux falsch onwaar".split()  # noqa: SIM905


class Names:
    """How a cell names a concept: by its label, with its identifier in brackets where the label will not do."""

    def __init__(self, thesaurus: Thesaurus, namespace: Namespace) -> None:
        self.namespace, self.lang = namespace, thesaurus.main_language
        self.concepts = hierarchy.live(thesaurus)
        self.known: dict[tuple[bool, str], dict[str, None]] = {}
        for iri, concept in self.concepts.items():
            for label in concept.labels:
                self.add(label.text, iri, preferred=label.kind == "pref")

    def add(self, label: str, iri: str, preferred: bool = True) -> None:
        self.known.setdefault((preferred, _folded(label)), {})[iri] = None

    def knows(self, cell: str) -> bool:
        label = _folded(_TAG.sub("", cell))
        return (True, label) in self.known or (False, label) in self.known

    def cell(self, iri: str) -> str:
        name = self.concepts[iri].name(self.lang) if iri in self.concepts else ""
        is_clear = list(self.known.get((True, _folded(name)), ())) == [iri] and not name.endswith("]")
        return name if is_clear else f"{name} [{self.namespace.id(iri)}]".strip()

    def iri(self, cell: str) -> str:
        if tagged := _TAG.search(cell):
            return self.namespace.iri(tagged[1])
        found = list(self.known.get((True, _folded(cell))) or self.known.get((False, _folded(cell)), {}))
        if len(found) > 1:
            choices = " or ".join(f"“{cell} [{self.namespace.id(iri)}]”" for iri in found)
            raise Refused(f"several concepts are called “{cell}”. Write {choices}.")
        if not found and self.namespace.iri(cell) not in self.concepts:
            raise Refused(f"no concept is called “{cell}”. Check its spelling, or add a row for it to the tree.")
        return found[0] if found else self.namespace.iri(cell)


def _folded(text: str) -> str:
    return clean_text(text, "label").casefold()


def _joined(items: Iterable[str]) -> str:
    return " | ".join(item.replace("|", r"\|") for item in items)


def _items(cell: str, names: Names) -> list[str]:
    """People also type a semicolon between items. A label that holds one already stays whole."""
    items = (clean_text(item.replace(r"\|", "|"), "label") for item in re.split(r"(?<!\\)\||\n", cell))
    parts = (part for item in items for part in ([item] if names.knows(item) else item.split("; ")))
    return list(dict.fromkeys(filter(None, map(str.strip, parts))))


def mended(found: list[Row], curated: Curated, names: Names) -> list[Row]:
    """The rows with their lost letters back: Excel's plain CSV writes ? for each that Western Windows lacks."""
    texts = {iri: [x.text for x in c.labels] + [x.text for x in c.definitions] for iri, c in names.concepts.items()}
    links = [(iri, link.target) for iri, c in names.concepts.items() for link in (*c.broader, *c.related)]
    for iri, value in [*links, *((s.subject, s.value) for s in curated.suggestions)]:
        texts.setdefault(iri, []).append(names.cell(value) if value in names.concepts else value)

    def mend(row: Row) -> Row:
        own = reversed(texts.get(names.namespace.iri(row["id"]), []))
        whole = {text.encode("cp1252", "replace").decode("cp1252"): text for text in own}
        return {column: " | ".join(whole.get(x, x) for x in cell.split(" | ")) for column, cell in row.items()}

    return [mend(row) if "?" in "".join(row.values()) else row for row in found]


def _queue_rows(workspace: Workspace) -> Iterator[Sequence[object]]:
    curated = workspace.curated()
    names = Names(curated.thesaurus, workspace.names)
    for q in review_queue(curated):
        concept = names.concepts[q.subject].name(names.lang) if q.subject in names.concepts else q.value
        value = names.cell(q.value) if q.kind in LINKS else q.value
        best = min(q.support.evidence, key=lambda evidence: not evidence.quote, default=Evidence(""))
        shown = round(q.support.confidence, 2), "yes" if q.exported else "no", best.quote or best.method, best.document
        yield "", concept, q.kind, value, "", *shown, q.lang, names.namespace.id(q.subject)


def _outline(names: Names, thesaurus: Thesaurus) -> Iterator[tuple[int, Concept]]:
    """Each concept once, under its first parent, in alphabetical order."""
    first = {iri: above[:1] for iri, above in hierarchy.parents(thesaurus).items()}
    children = hierarchy.inverse(first)

    def stacked(level: int, iris: Iterable[str]) -> list[tuple[int, Concept]]:
        concepts = sorted((names.concepts[iri] for iri in iris), key=lambda c: (c.name(names.lang).casefold(), c.iri))
        return [(level, concept) for concept in reversed(concepts)]

    todo = stacked(1, hierarchy.roots(thesaurus))
    while todo:
        level, concept = todo.pop()
        yield level, concept
        todo += stacked(level + 1, children.get(concept.iri, ()))


def _marks(row: Row) -> list[str]:
    """A checksum for each cell that may be edited. Only changed cells count, so an old sheet undoes no later work."""
    cells = (" ".join(row.get(column, "").split()) for column in _EDITABLE)
    return [f"{zlib.crc32(clean_text(row['lang'].lower() + cell, '').encode()):08x}" if cell else "" for cell in cells]


def _synonyms(concept: Concept, lang: str) -> list[str]:
    return [label.text for label in concept.labels if (label.kind, label.lang) == ("alt", lang)]


def _tree_rows(workspace: Workspace) -> Iterator[Sequence[object]]:
    thesaurus = workspace.curated().thesaurus
    names = Names(thesaurus, workspace.names)
    for level, concept in _outline(names, thesaurus):
        langs = sorted({label.lang for label in concept.labels}, key=lambda lang: (lang != names.lang, lang))
        for lang in langs:
            row = {
                "label": next((x.text for x in concept.labels if (x.kind, x.lang) == ("pref", lang)), ""),
                "broader": _joined(names.cell(link.target) for link in concept.broader if lang == langs[0]),
                "synonyms": _joined(_synonyms(concept, lang)),
                "definition": next((found.text for found in concept.definitions if found.lang == lang), ""),
                "lang": lang,
                "id": names.namespace.id(concept.iri),
            }
            row["check"] = "_".join(["c", *_marks(row)])
            yield level, *(row.get(column, "") for column in TREE[1:])


def table(workspace: Workspace, what: Literal["queue", "tree"]) -> tuple[Sequence[str], list[list[object]]]:
    """The columns and rows of a sheet."""
    columns, found = (QUEUE, _queue_rows(workspace)) if what == "queue" else (TREE, _tree_rows(workspace))
    return columns, list(map(rows.shielded, found))


def write_sheet(workspace: Workspace, path: PathLike, what: Literal["queue", "tree"] = "queue") -> int:
    """Write the queue or the tree as xlsx, CSV or TSV, and count its rows. It replaces no file, which may hold work."""
    if Path(path).exists():
        raise InputError(f"{path}: exists, and may hold answers. Name another file, or delete that one.")
    columns, found = table(workspace, what)
    tables.write_table(path, columns, found)
    return len(found)


def _answer(cell: str, column: str, also_yes: Sequence[str] = ()) -> bool | None:
    word = cell.casefold().rstrip(".!")
    if word not in (*_YES, *also_yes, *_NO, "", "skip", "?"):
        raise Refused(f"“{cell}” in the column {column} is neither yes nor no.")
    return None if word in ("", "skip", "?") else word not in _NO


def _answered(row: Row, names: Names) -> list[Decision]:
    answer, fix = _answer(row["answer"], "answer"), row.get("correction", "")
    if answer is None and not fix:
        return []
    kind: Any = row["kind"].lower()
    subject, lang = names.namespace.iri(row["id"]), row["lang"]
    value, fix = (names.iri(cell) if cell and kind in LINKS else cell for cell in (row["value"], fix))
    if not fix:
        return [Decision("accept" if answer else "reject", kind, subject, value, lang)]
    if kind == "concept":
        return [Decision("accept", kind, subject, value, lang), Decision("rename", "label", subject, fix, lang)]
    return [Decision("reject", kind, subject, value, lang), Decision("add", kind, subject, fix, lang)]


def _changed(row: Row) -> list[str]:
    marks = [*row["check"].lower().split("_")[1:], *[""] * len(_EDITABLE)]
    return [
        column for column, now, old in zip(_EDITABLE, _marks(row), marks, strict=False) if column in row and now != old
    ]


def _text_edits(row: Row, names: Names) -> Iterator[Decision]:
    iri, lang, changed = names.namespace.iri(row["id"]), row["lang"].lower(), _changed(row)
    if "label" in changed:
        yield Decision("rename", "label", iri, row["label"], lang)
    if "synonyms" in changed:
        concept, wanted = names.concepts.get(iri, Concept(iri)), _items(row["synonyms"], names)
        had = [clean_text(text, "label") for text in _synonyms(concept, lang)]
        yield from (Decision("reject", "label", iri, x, lang) for x in had if x not in (*wanted, row["label"]))
        yield from (Decision("add", "label", iri, x, lang, "alt") for x in wanted if x not in (*had, row["label"]))
    if "definition" in changed:
        yield Decision("define", "definition", iri, row["definition"], lang)


def _parent_edits(row: Row, names: Names) -> list[Decision]:
    if "broader" not in _changed(row):
        return []
    iri = names.namespace.iri(row["id"])
    first, *others = [names.iri(cell) for cell in _items(row["broader"], names)] or [""]
    return [Decision("move", "broader", iri, first), *(Decision("add", "broader", iri, other) for other in others)]


def _endings(row: Row, names: Names) -> list[Decision]:
    iri = names.namespace.iri(row["id"])
    if survivor := row.get("merge into"):
        return [Decision("merge", "concept", iri, names.iri(survivor))]
    removed = _answer(row.get("remove", ""), "remove", ("x", "remove", "delete"))
    return [Decision("reject", "concept", iri)] if removed else []


Read = Callable[[Row], Iterable[Decision]]


def _each(found: list[Row], read: Read, skip: Callable[[str, str], None]) -> Iterator[Decision]:
    for row in found:
        try:
            yield from read(row)
        except Refused as reason:
            skip(f"the row of “{row.get('label') or row.get('concept') or row['id']}”", str(reason))


def queue_decisions(found: list[Row], names: Names, skip: Callable[[str, str], None]) -> list[Decision]:
    """Rejections come first, as they make room, and rejected concepts last, however the rows are sorted."""

    def turn(d: Decision) -> tuple[object, ...]:
        removes = (d.action, d.kind) == ("reject", "concept")
        return removes, d.kind == "translation", d.action != "reject", d.subject, d.kind, d.value

    return sorted(_each(found, lambda row: _answered(row, names), skip), key=turn)


def _top_down(moves: list[Decision], names: Names) -> list[Decision]:
    """Parents move before their children, so that turning a branch over makes no cycle on the way."""
    parents = {iri: [link.target for link in concept.broader] for iri, concept in names.concepts.items()}
    for d in moves:
        parents[d.subject] = [*([] if d.action == "move" else parents[d.subject]), d.value]
    return sorted(moves, key=lambda d: len(hierarchy.reachable(parents, d.subject)))


def tree_decisions(
    found: list[Row], names: Names, new_iri: Callable[[str, str], str], skip: Callable[[str, str], None]
) -> list[Decision]:
    """A row with no id is a new concept. A row that is missing changes nothing, so a filtered sheet is safe."""

    def create(row: Row) -> Iterator[Decision]:
        if not row["id"] and row["label"]:
            row["lang"], row["check"] = row["lang"].lower() or names.lang, ""
            label = clean_text(row["label"], "label")
            iri = new_iri(label, row["lang"])
            row["id"] = names.namespace.id(iri)
            if iri in names.concepts:  # added by an earlier import, and perhaps renamed since
                row["check"] = f"c_{_marks(row)[0]}"
            else:
                yield Decision("add", "concept", iri, label, row["lang"])
        if row["id"] and "label" in _changed(row):
            names.add(row["label"], names.namespace.iri(row["id"]))

    created = list(_each(found, create, skip))
    known = [row for row in found if row["id"]]
    texts = _each(known, lambda row: _text_edits(row, names), skip)
    moves = list(_each(known, lambda row: _parent_edits(row, names), skip))
    return [*created, *texts, *_top_down(moves, names), *_each(known, lambda row: _endings(row, names), skip)]
