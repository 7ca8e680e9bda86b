"""CSV, TSV and spreadsheets as people save them."""

import csv
import io
import re
import unicodedata
import zipfile
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from onto_induce import files
from onto_induce.errors import InputError
from onto_induce.files import PathLike
from onto_induce.tables.writing import FORMULA
from onto_induce.tables.zips import DAMAGED, open_zip, read_member

if TYPE_CHECKING:
    import polars

SPREADSHEETS = frozenset({".xlsx", ".xlsm", ".xls", ".ods"})
SUFFIXES = SPREADSHEETS | {".csv", ".tsv", ".tab"}
MAX_CELLS = 50_000_000

_HEAD = 50  # the header is among this many rows
_TOTAL = re.compile(r"(?i)(grand )?(total[es]?|(eind)?totaal|gesamt(ergebnis|summe)?)( g[eé]n[eé]rale?)?:?")
_FIGURE = re.compile(r"[-+\d.,%\s]+|=.*")  # or the formula for one

Grid = list[list[str]]


class Table(NamedTuple):
    """Column names in lower case, and rows of the same width."""

    columns: list[str]
    rows: Grid


def filled(row: Sequence[str]) -> int:
    return sum(map(bool, row))


def is_total(row: Sequence[str]) -> bool:
    """Whether a row holds only the word "Total", in one of our languages, and figures."""
    word, *figures = [cell for cell in row if cell] or [""]
    return bool(_TOTAL.fullmatch(word)) and all(map(_FIGURE.fullmatch, figures))


def _tidy(rows: Iterable[Iterable[str | None]]) -> Grid:
    cells = ([unicodedata.normalize("NFC", cell or "").strip() for cell in row] for row in rows)
    return [row for row in cells if any(row)]


def _unguard(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and FORMULA.match(cell) else cell


def _split(text: str, separator: str, limit: int | None = None, **dialect: object) -> Grid:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, **dialect)  # type: ignore[arg-type]
    return _tidy(islice((map(_unguard, row) for row in reader), limit))


def _separator(text: str, usual: str, columns: Sequence[str]) -> str:
    """The separator that shows the wanted columns, or else gives the most rows of one width."""

    def fit(separator: str) -> tuple[bool, bool, int]:
        head = _split(text[:1_000_000], separator, _HEAD)
        width, rows = max(Counter(map(len, head)).items(), key=lambda pair: pair[::-1], default=(0, 0))
        named = _named_header(head, columns)
        is_table = width > 1 and 2 * rows > len(head) and (named is None or len(head[named]) > 1)
        return named is not None, is_table, rows

    return max(dict.fromkeys([usual, "\t", ";", ","]), key=fit)


def _text_grid(text: str, name: PathLike, columns: Sequence[str]) -> Grid:
    csv.field_size_limit(2**31 - 1)
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\0", "")
    if text.startswith("```"):  # pasted from Markdown
        text = text.partition("\n")[2].rstrip().removesuffix("```")
    if declared := re.match(r'"?sep=([^\n" ])"?\n', text):
        text, separator = text[declared.end() :], declared[1]
    else:
        separator = _separator(text, "," if files.suffix(name) == ".csv" else "\t", columns)
    try:
        return _split(text, separator, strict=True)
    except csv.Error as error:
        if separator == "\t":  # tab-separated files often use no quoting at all
            return _split(text, separator, quoting=csv.QUOTE_NONE)
        if "end of data" in str(error):
            raise InputError(f"{name}: a quotation mark is never closed. Close it, or save as xlsx.") from error
        return _split(text, separator)


def _check_extent(workbook: zipfile.ZipFile, name: PathLike) -> None:
    """A sheet is loaded as one rectangle, so a stray cell in a far corner would take all the memory."""
    for part in workbook.infolist():
        cells = re.findall(rb' r="([A-Z]{1,3})(\d{1,10})"[^>]*(?<!/)>', read_member(workbook, part, name))
        width = max((_column_number(letters) for letters in {letters for letters, _ in cells}), default=0)
        if width * max((int(row) for _, row in cells), default=0) > MAX_CELLS:
            raise InputError(f"{name}: a sheet spans over {MAX_CELLS:,} cells. Delete stray cells, or save as CSV.")


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters)))


def _sheet_grids(data: bytes, name: PathLike, sheet: str | None) -> Iterator[Grid]:
    import fastexcel

    if data.startswith(b"PK"):
        _check_extent(open_zip(data, name), name)
    try:
        book = fastexcel.read_excel(data)
        titles = [title for title in book.sheet_names if sheet is None or title.casefold() == sheet.casefold()]
        if not titles:
            raise InputError(f"{name}: has no sheet {sheet!r}. Its sheets are {', '.join(book.sheet_names)}.")
        for title in titles:
            yield _tidy(book.load_sheet(title, header_row=None, dtypes="string").to_polars().iter_rows())
    except fastexcel.FastExcelError as error:
        raise InputError(f"{name}: {DAMAGED}") from error


def grids(data: bytes, name: PathLike, columns: Sequence[str] = (), sheet: str | None = None) -> Iterator[Grid]:
    if files.suffix(name) in SPREADSHEETS:
        return filter(None, _sheet_grids(data, name, sheet))
    return filter(None, [_text_grid(files.decode(data, name), name, columns)])


def _key(column: str) -> str:
    return " ".join(column.lower().replace("_", " ").split())


def _named_header(grid: Grid, columns: Sequence[str]) -> int | None:
    wanted = set(map(_key, columns))
    found = (number for number, row in enumerate(grid[:_HEAD]) if wanted and wanted <= set(map(_key, row)))
    return next(found, None)


def first_full_row(grid: Grid) -> int:
    """Title rows fill fewer cells than the header does."""
    widest = max(map(filled, grid[:_HEAD]))
    return next(number for number, row in enumerate(grid) if 2 * filled(row) > widest)


def _table(grid: Grid, header: int, wanted: Sequence[str]) -> Table:
    width = max(map(len, grid[header:]))
    head, *rows = (row + [""] * (width - len(row)) for row in grid[header:])
    kept = [at for at in range(width) if head[at] or any(row[at] for row in rows)]
    spellings = {_key(column): column for column in wanted}
    names: dict[str, None] = {}
    for at in kept:
        column = spellings.get(_key(head[at]), head[at].lower()) or "column"
        while column in names or (column == "column" and not head[at]):
            column = f"{column}_{at + 1}"
        names[column] = None
    return Table(list(names), rows if len(kept) == width else [[row[at] for at in kept] for row in rows])


def parse_tables(data: bytes, name: PathLike, columns: Sequence[str] = (), sheet: str | None = None) -> Iterator[Table]:
    """Each sheet as a table, under the row that names `columns` or else under its first full row."""
    for grid in grids(data, name, columns, sheet):
        header = _named_header(grid, columns)
        yield _table(grid, first_full_row(grid) if header is None else header, columns)


def read_table(path: PathLike, *, columns: Sequence[str] = (), sheet: str | None = None) -> "polars.DataFrame":
    """The first sheet that has `columns`, as trimmed strings with "" for an empty cell.

    The required columns are spelled as asked, and the other names are in lower case.
    """
    import polars

    seen: list[str] = []
    for table in parse_tables(files.read_bytes(path), path, columns, sheet):
        if set(columns) <= set(table.columns):
            frame = polars.DataFrame(table.rows, schema=dict.fromkeys(table.columns, polars.String), orient="row")
            return frame.select(polars.all().str.replace_all("\xa0", " "))
        seen = seen or table.columns
    needed = f"a header row that names {', '.join(columns) or 'its columns'}"
    if not seen:
        raise InputError(f"{path}: is empty. It needs {needed}.")
    raise InputError(f"{path}: needs {needed}. Its columns are {', '.join(seen)[:200]}.")
