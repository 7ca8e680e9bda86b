"""Tables with a row for each child and parent, in CSV, TSV or xlsx."""

import json
import logging
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from onto_induce import files, tables
from onto_induce.errors import InputError
from onto_induce.files import PathLike
from onto_induce.formats.building import assemble, file_iri, file_title, iri_safe, is_iri, language
from onto_induce.formats.support_json import dump_evidence, make_support
from onto_induce.model import Concept, Definition, Label, LabelKind, Link, Support, Thesaurus

logger = logging.getLogger(__name__)

Row = Mapping[str, str]
_CHILDREN = ("child", "term", "label", "name", "concept", "preflabel", "hyponym", "narrower", "subclass", "id")
_PARENTS = ("parent", "broader", "broader term", "hypernym", "superclass", "bt", "parent id", "parents")
_IDS = ("child iri", "child id", "iri", "uri", "id", "code")
_PARENT_IDS = ("parent iri", "parent id", "parent uri", "parent code")
_KINDS: dict[str, LabelKind] = {"label": "pref", "synonyms": "alt", "hidden": "hidden", "preflabel": "pref"}
_KINDS |= {"synonym": "alt", "altlabel": "alt", "hiddenlabel": "hidden"}
_LINK_COLUMNS = ["child", "parent", "confidence", "status", "is_a", "evidence", "child_iri", "parent_iri", "deprecated"]
_YES, _NO = ("true", "yes", "1"), ("false", "no", "0")
_LONGEST_CELL = 32767  # in Excel


def read(data: bytes, name: PathLike) -> Thesaurus:
    base = file_iri(name)
    keyed = [(key, row) for row in _rows(data, name) if (key := _first(row, _IDS) or row["child"])]
    keys = _keys(keyed)

    def iri(key: str) -> str:
        return key if is_iri(key) else f"{base}/{iri_safe(key.replace('_', '__').replace(' ', '_'))}"

    concepts: dict[str, Concept] = {}
    implied: dict[str, Concept] = {}
    for key, row in keyed:
        links = []
        for parent in _split(_first(row, _PARENT_IDS) or row["parent"]):
            target = iri(_parent_key(parent, keys, name))
            links.append(Link(target, _support(row, name), row.get("is a", "").lower() not in _NO))
            if not is_iri(label := row["parent"] if _first(row, _PARENT_IDS) else parent) and label:
                implied.setdefault(target, Concept(target, (Label(label, language(row.get("lang"))),)))
        concept = _concept(iri(key), row, tuple(links))
        concepts[concept.iri] = _merged(concepts[concept.iri], concept) if concept.iri in concepts else concept
    return replace(assemble(base, (implied | concepts).values()), title=file_title(name))


def _keys(keyed: Sequence[tuple[str, Row]]) -> dict[str, set[str]]:
    """The concepts that a parent cell may mean: the one with that key, else those of that name, else in any case."""
    exact: dict[str, set[str]] = {}
    folded: dict[str, set[str]] = {}
    for key, row in keyed:
        exact.setdefault(row["child"], set()).add(key)
        folded.setdefault(row["child"].casefold(), set()).add(key)
    return folded | exact | {key: {key} for key, _ in keyed}


def _parent_key(parent: str, keys: dict[str, set[str]], name: PathLike) -> str:
    key, *others = sorted(keys.get(parent) or keys.setdefault(parent.casefold(), {parent}))
    if others:
        raise InputError(f"{name}: the parent {parent!r} could be {key} or {others[0]}. Write one of those instead.")
    return key


def _merged(first: Concept, later: Concept) -> Concept:
    """A later row adds to a concept, but does not rename it."""
    named = {label.lang for label in first.labels if label.kind == "pref"}
    more = (
        replace(n, kind="alt") if n.kind == "pref" and n.lang in named else n
        for n in later.labels
        if n not in first.labels
    )
    return replace(
        first,
        labels=(*first.labels, *more),
        definitions=first.definitions + later.definitions,
        broader=first.broader + later.broader,
    )


def _first(row: Row, columns: Iterable[str]) -> str:
    return next((row[column] for column in columns if row.get(column)), "")


def _rows(data: bytes, name: PathLike) -> list[Row]:
    """With the two main columns called `child` and `parent`."""
    seen = None
    for parent in _PARENTS:
        for table in tables.parse_tables(data, name, [parent]):
            seen = seen or table
            columns = [column if "@" in column else " ".join(re.split(r"[\s_]+", column)) for column in table.columns]
            child = next((column for column in _CHILDREN if column in columns), None)
            if child and parent in columns:
                rows = _without_total(table.rows, name)
                return [_row(dict(zip(columns, row, strict=True)), child, parent) for row in rows]
    if seen and files.suffix(name) in (".tsv", ".txt", ".taxo") and (pairs := _bare_pairs(data, name)):
        logger.warning("%s has no header, so %r is read as a child of %r.", name, pairs[0]["child"], pairs[0]["parent"])
        return pairs
    found = f" Its columns are {', '.join(seen.columns)[:200]}." if seen else ""
    raise InputError(f"{name}: needs a header row that names child and parent.{found}")


def _row(cells: dict[str, str], child: str, parent: str) -> Row:
    cells = {column: cell if column == "evidence" else " ".join(cell.split()) for column, cell in cells.items()}
    if child in ("child", "hyponym") and "parent id" not in cells:
        cells.pop("id", None)  # in a list of links, it numbers the rows
    return {**cells, "child": cells[child], "parent": "" if parent == "parent id" else cells[parent]}


def _without_total(rows: list[list[str]], name: PathLike) -> list[list[str]]:
    """A last row of "Total" and figures sums up a sheet, unless another row names it."""
    if not rows or not tables.is_total(rows[-1]):
        return rows
    word = next(filter(None, rows[-1]))
    if any(word.casefold() in _split(cell.casefold()) for row in rows[:-1] for cell in row):
        return rows
    logger.warning("%s: its last row, %r, is taken for a sum. If it is a concept, move it up.", name, word)
    return rows[:-1]


def _bare_pairs(data: bytes, name: PathLike) -> list[Row]:
    """Lines of child and parent with no header, perhaps numbered as in SemEval's `.taxo` files."""
    lines = filter(None, map(str.strip, files.decode(data, name).splitlines()))
    rows = _without_total([[" ".join(cell.split()) for cell in line.split("\t")] for line in lines], name)
    if not all(len(cells) == 2 or (len(cells) == 3 and cells[0].isdigit()) for cells in rows):
        return []
    return [{"child": cells[-2], "parent": cells[-1]} for cells in rows]


def _split(cell: str) -> list[str]:
    parts = (re.sub(r"\\([\\|])", r"\1", part).strip() for part in re.findall(r"(?:\\[\\|]|[^|])+", cell))
    return list(filter(None, parts))


def _joined(texts: Iterable[str]) -> str:
    return " | ".join(re.sub(r"([\\|])", r"\\\1", text) for text in texts)


def _concept(iri: str, row: Row, broader: tuple[Link, ...]) -> Concept:
    labels, definitions = [], []
    for column, cell in row.items():
        field, tagged, tag = column.partition("@")
        lang = language(tag if tagged else row.get("lang"))
        if field == "definition":
            definitions += [Definition(text, lang) for text in _split(cell)]
        elif field in _KINDS:
            labels += [Label(text, lang, _KINDS[field]) for text in _split(cell)]
    name = Label(row["child"], language(row.get("lang")))
    is_named = any(label.text == name.text or (label.kind, label.lang) == ("pref", name.lang) for label in labels)
    if name.text not in ("", iri) and not is_named:
        labels.insert(0, name)
    return Concept(
        iri, tuple(labels), tuple(definitions), broader, deprecated=row.get("deprecated", "").lower() in _YES
    )


def _evidence(cell: str) -> list[object]:
    """The JSON that we write, or someone's own words."""
    if cell in ("", "[]"):
        return []
    return json.loads(cell) if cell.startswith("[{") else [{"method": "table", "quote": cell}]


def _support(row: Row, name: PathLike) -> Support | None:
    if not (confidence := row.get("confidence", "").replace(",", ".")):
        return None
    try:
        number = float(confidence[:-1]) / 100 if confidence.endswith("%") else confidence
        return make_support(number, row.get("status", "").lower(), _evidence(row.get("evidence", "")))
    except (ValueError, TypeError, RecursionError) as error:
        raise InputError(
            f"{name}: the row of {row['child']!r} has the confidence {row['confidence']!r}. "
            "Give a number from 0 to 1, and leave the evidence as it was written."
        ) from error


def dump(thesaurus: Thesaurus, suffix: str) -> bytes:
    """A concept with no parent has one row, and one with several has a row for each."""
    main = thesaurus.main_language
    names = {iri: concept.name(main) for iri, concept in thesaurus.concepts.items()}
    texts = {iri: _texts(concept) for iri, concept in thesaurus.concepts.items()}
    fields = [*_KINDS, "definition"]
    used = {column for cells in texts.values() for column in cells}
    columns = sorted(used, key=lambda column: (column[1] != main, column[1], fields.index(column[0])))
    rows = [
        [names[iri], *link_cells, *(_joined(texts[iri].get(column, ())) for column in columns)]
        for iri in sorted(names, key=lambda iri: (names[iri].casefold(), iri))
        for link_cells in _link_cells(thesaurus.concepts[iri], names)
    ]
    if suffix == ".xlsx" and (len(rows) >= 1 << 20 or any(len(str(c)) > _LONGEST_CELL for row in rows for c in row)):
        raise InputError("This thesaurus has more rows, or longer text, than xlsx can hold. Write CSV instead.")
    return tables.dump_table(suffix, _LINK_COLUMNS + [f"{field}@{lang or 'und'}" for field, lang in columns], rows)


def _texts(concept: Concept) -> dict[tuple[str, str], list[str]]:
    """By field and language."""
    fields = {kind: field for field, kind in reversed(_KINDS.items())}
    cells: dict[tuple[str, str], list[str]] = {}
    for label in concept.labels:
        cells.setdefault((fields[label.kind], label.lang), []).append(label.text)
    for definition in concept.definitions:
        cells.setdefault(("definition", definition.lang), []).append(definition.text)
    return cells


def _link_cells(concept: Concept, names: Mapping[str, str]) -> Iterator[list[object]]:
    deprecated = "true" if concept.deprecated else ""
    if not concept.broader:
        yield ["", "", "", "", "", concept.iri, "", deprecated]
    for link in concept.broader:
        confidence, status = (link.support.confidence, link.support.status) if link.support else ("", "")
        evidence = dump_evidence(link.support) if link.support else ""
        parent = names.get(link.target, link.target)
        yield [parent, confidence, status, str(link.is_a).lower(), evidence, concept.iri, link.target, deprecated]
