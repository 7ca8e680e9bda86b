"""The workspace's tab-separated files, which must come back unchanged from a spreadsheet."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from onto_induce import files, tables
from onto_induce.errors import InputError

Row = dict[str, str]

# The only letters in text that a spreadsheet reads as a number, a date or a time: 1e5, March 3, 5 pm.
MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sept?|oct|nov|dec)(uary|ruary|ch|il|e|y|ust|ember|ober)?"
_NUMBER_WORD = re.compile(f"{MONTH}|[ap]m?|e")
_DIGIT, _LETTERS = re.compile(r"\d"), re.compile(r"[^\W\d_]+")


def shield(text: str) -> str:
    """Put 007, 1-2 and -rf in quotation marks, which a spreadsheet leaves as they are in any format."""
    numeric = _DIGIT.search(text) and all(map(_NUMBER_WORD.fullmatch, _LETTERS.findall(text.lower())))
    fragile = numeric or tables.FORMULA.match(text) or text.lower() in ("true", "false") or unshield(text) != text
    return f"“{text}”" if fragile else text


def unshield(cell: str) -> str:
    return cell[1:-1] if cell.startswith("“") and cell.endswith("”") else cell


def shielded(row: Iterable[object]) -> list[object]:
    return [shield(cell) if isinstance(cell, str) else cell for cell in row]


def parse(data: bytes, path: Path, required: Sequence[str]) -> list[Row] | None:
    """The rows of the first sheet that has the required columns, if one has."""
    for table in tables.parse_tables(data, path, required):
        if set(required) <= set(table.columns):
            return [dict(zip(table.columns, map(unshield, row), strict=True)) for row in table.rows]
    return None


def read(path: Path, required: Sequence[str]) -> list[Row]:
    """The rows of a file that may not exist yet."""
    data = files.read_bytes(path) if path.exists() else b""
    if b"\n>>>>>>> " in data and b"<<<<<<< " in data:
        raise InputError(f"{path}: has an unresolved merge conflict. Keep the rows you want, and remove the markers.")
    if (found := parse(data, path, required) if data.strip() else []) is None:
        raise InputError(f"{path}: needs a header row that names {', '.join(required)}. Put that row back.")
    return found


def write(path: Path, columns: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    tables.write_table(path, columns, map(shielded, rows))
