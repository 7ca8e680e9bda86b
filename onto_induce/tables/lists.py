"""Lists of terms, as people type them or keep them in a table."""

import logging
import re

from onto_induce import files
from onto_induce.errors import InputError
from onto_induce.files import PathLike
from onto_induce.labels import normalised
from onto_induce.tables.reading import SUFFIXES, Grid, filled, first_full_row, grids, is_total

_TERM = ("term", "terms", "término", "términos", "terme", "termes", "termine", "termini", "begriff", "termen")
_HEADERS = (*_TERM, "label", "preflabel", "keyword")
_TITLE_ROWS = 4  # below these, a header must be wider than all above it: "label" may well be an entry
_DOCUMENTS = {".doc", ".docx", ".odt", ".rtf", ".pdf", ".pages", ".numbers", ".html", ".htm", ".json", ".jsonl", ".zip"}
_ONTOLOGIES = {".ttl", ".nt", ".rdf", ".owl", ".owx", ".jsonld", ".xml", ".obo", ".tbx"}
_BULLET = re.compile(r"(?:[-*+•·–]|\d+[.)])\s+(?=\S)")
_CONTROL = re.compile("[\x00-\x08\x0e-\x19]")

log = logging.getLogger(__name__)


def _header(grid: Grid) -> tuple[int, int] | None:
    """The row and column of the cell that names the terms."""
    for title in _HEADERS:
        for number, row in enumerate(grid[:50]):
            cells = [cell.lower().rstrip(":") for cell in row]
            if title in cells:
                is_under_title = number <= _TITLE_ROWS and title in _TERM
                if is_under_title or all(filled(above) < filled(row) for above in grid[:number]):
                    return number, cells.index(title)
    return None


def _column(rows: Grid, at: int) -> list[str]:
    if len(rows) > 1 and filled(rows[-1]) > 1 and is_total(rows[-1]):
        rows = rows[:-1]
    return [row[at] for row in rows if at < len(row)]


def _table_entries(grid: Grid, path: PathLike) -> list[str]:
    if header := _header(grid):
        number, at = header
        if number and max(map(filled, grid[: number + 1])) == 1:
            log.warning("%s: “%s” is taken for the header, and what is above it for a title.", path, grid[number][at])
        return _column(grid[number + 1 :], at)
    if len(grid) == 1:
        return grid[0]
    if 2 * sum(filled(row) > 1 for row in grid) <= len(grid):  # one column, or an indented one, with a few remarks
        return [next(filter(None, row)) for row in grid]
    first, *rest = grid[first_full_row(grid) :]
    at = next(at for at, cell in enumerate(first) if cell)
    if filled(first) == 1 or any(cell.replace(".", "").isdigit() for cell in first):
        return _column([first, *rest], at)
    log.warning("%s: has no column named term, so the one under “%s” is read.", path, first[at])
    return _column(rest, at)


def _typed_entries(text: str) -> list[str]:
    lines = [line for line in text.splitlines() if line.strip() and not re.match(r"\s*(#+ |```)", line)]
    if len(lines) == 1 and len(items := re.split(r"[,;]\s+|[;\t]", lines[0])) > 2:
        return items
    if all(_BULLET.match(line.strip()) for line in lines):
        lines = [_BULLET.sub("", line.strip(), count=1) for line in lines]
    rows = [[re.sub(r'^"([^"]*)"$', r"\1", cell.strip()) for cell in line.split("\t")] for line in lines]
    if (header := _header(rows[:1])) and (len(rows[0]) > 1 or rows[0][0].lower().rstrip(":") in _TERM):
        rows = rows[1:] if len(rows[0]) == 1 else [[cell] for cell in _column(rows[1:], header[1])]
    return [next(filter(None, row), "") for row in rows]


def _text(data: bytes, path: PathLike) -> str:
    if files.suffix(path) in _ONTOLOGIES:
        raise InputError(f"{path}: is an ontology, not a list. Give a text file or a table with one term a line.")
    if files.suffix(path) in _DOCUMENTS or _CONTROL.search(text := files.decode(data, path).strip("\0")):
        raise InputError(f"{path}: is not a plain list. Save it as .txt, .csv or .xlsx, with one term a line.")
    return text


def read_list(path: PathLike) -> list[str]:
    """The distinct entries of a list, in order: lines of text, or a table's `term` or first column."""
    data = files.read_bytes(path)
    if files.suffix(path) in SUFFIXES:
        entries = next((_table_entries(grid, path) for grid in grids(data, path, ["term"])), [])
    else:
        entries = _typed_entries(_text(data, path))
    cleaned = (normalised(entry.strip("\ufeff\u200b\x1a")) for entry in entries)
    return list(dict.fromkeys(filter(None, cleaned)))
