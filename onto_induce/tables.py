"""CSV, TSV and spreadsheets as people save them, and tables that are safe to open in a spreadsheet."""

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

if TYPE_CHECKING:
    import polars

SPREADSHEETS = frozenset({".xlsx", ".xlsm", ".xls", ".ods"})
SUFFIXES = SPREADSHEETS | {".csv", ".tsv", ".tab"}

_DAMAGED = "is damaged, locked with a password, or not what its name says. Open it and save it again."
_HEAD = 50  # the header is among this many rows
_FORMULA = re.compile(r"'*[=+\-@\t\r]")
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_TERM_HEADERS = ("term", "terms", "label", "preflabel", "keyword", "término", "terme", "termine", "begriff")

Grid = list[list[str]]


class Table(NamedTuple):
    """Column names in lower case, and rows of the same width."""

    columns: list[str]
    rows: Grid


def unpacked_limit(packed: int) -> int:
    """The most that so many packed bytes may unpack to. Text shrinks about 4 times, and XML at most 50."""
    return min(files.MAX_BYTES, max(128 << 20, 200 * packed))


def list_zip(data: bytes, name: PathLike) -> zipfile.ZipFile:
    try:
        return zipfile.ZipFile(io.BytesIO(data))
    except (zipfile.BadZipFile, NotImplementedError, ValueError) as error:
        raise InputError(f"{name}: {_DAMAGED}") from error


def open_zip(data: bytes, name: PathLike) -> zipfile.ZipFile:
    """A zip archive, or an office file in one, that declares a bounded size."""
    archive, limit = list_zip(data, name), unpacked_limit(len(data))
    if sum(member.file_size for member in archive.infolist()) > limit:
        raise InputError(f"{name}: unpacks to more than {limit >> 20:,} MB. Split it, or unpack it first.")
    return archive


def _filled(row: Sequence[str]) -> int:
    return sum(map(bool, row))


def _tidy(rows: Iterable[Iterable[str | None]]) -> Grid:
    cells = ([unicodedata.normalize("NFC", cell or "").strip() for cell in row] for row in rows)
    return [row for row in cells if any(row)]


def _unguard(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def _split(text: str, separator: str, limit: int | None = None, **dialect: object) -> Grid:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, **dialect)  # type: ignore[arg-type]
    return _tidy(islice((map(_unguard, row) for row in reader), limit))


def _separator(text: str, usual: str, columns: Sequence[str]) -> str:
    """The separator that shows the wanted columns, or else gives the most rows of one width."""

    def fit(separator: str) -> tuple[bool, bool, int]:
        head = _split(text[:1_000_000], separator, _HEAD)
        width, rows = max(Counter(map(len, head)).items(), key=lambda pair: pair[::-1], default=(0, 0))
        named = _named_header(head, columns)
        return named is not None, width > 1 and 2 * rows > len(head), rows

    return max(dict.fromkeys([usual, "\t", ";", ","]), key=fit)


def _text_grid(text: str, name: PathLike, columns: Sequence[str]) -> Grid:
    csv.field_size_limit(2**31 - 1)
    text = text.replace("\r\n", "\n").replace("\r", "\n")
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


def _sheet_grids(data: bytes, name: PathLike, sheet: str | None) -> Iterator[Grid]:
    import fastexcel

    if data.startswith(b"PK"):
        open_zip(data, name)
    try:
        book = fastexcel.read_excel(data)
        titles = [title for title in book.sheet_names if sheet is None or title.casefold() == sheet.casefold()]
        if not titles:
            raise InputError(f"{name}: has no sheet {sheet!r}. Its sheets are {', '.join(book.sheet_names)}.")
        for title in titles:
            yield _tidy(book.load_sheet(title, header_row=None, dtypes="string").to_polars().iter_rows())
    except fastexcel.FastExcelError as error:
        raise InputError(f"{name}: {_DAMAGED}") from error


def _grids(data: bytes, name: PathLike, columns: Sequence[str] = (), sheet: str | None = None) -> Iterator[Grid]:
    if files.suffix(name) in SPREADSHEETS:
        return filter(None, _sheet_grids(data, name, sheet))
    return filter(None, [_text_grid(files.decode(data, name), name, columns)])


def _key(column: str) -> str:
    return " ".join(column.lower().replace("_", " ").split())


def _named_header(grid: Grid, columns: Sequence[str]) -> int | None:
    wanted = set(map(_key, columns))
    found = (number for number, row in enumerate(grid[:_HEAD]) if wanted and wanted <= set(map(_key, row)))
    return next(found, None)


def _first_full_row(grid: Grid) -> int:
    """Title rows fill fewer cells than the header does."""
    widest = max(map(_filled, grid[:_HEAD]))
    return next(number for number, row in enumerate(grid) if 2 * _filled(row) > widest)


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
    for grid in _grids(data, name, columns, sheet):
        header = _named_header(grid, columns)
        yield _table(grid, _first_full_row(grid) if header is None else header, columns)


def read_table(path: PathLike, *, columns: Sequence[str] = (), sheet: str | None = None) -> "polars.DataFrame":
    """The first sheet that has `columns`, as trimmed strings with "" for an empty cell.

    The required columns are spelled as asked, and the other names are in lower case.
    """
    import polars

    seen: list[str] = []
    for table in parse_tables(files.read_bytes(path), path, columns, sheet):
        if set(columns) <= set(table.columns):
            return polars.DataFrame(table.rows, schema=dict.fromkeys(table.columns, polars.String), orient="row")
        seen = seen or table.columns
    needed = f"a header row that names {', '.join(columns) or 'its columns'}"
    if not seen:
        raise InputError(f"{path}: is empty. It needs {needed}.")
    raise InputError(f"{path}: needs {needed}. Its columns are {', '.join(seen)[:200]}.")


def _term_column(grid: Grid) -> list[str]:
    for title in _TERM_HEADERS:
        if (header := _named_header(grid, [title])) is not None:
            at = list(map(_key, grid[header])).index(title)
            return [row[at] for row in grid[header + 1 :] if at < len(row)]
    first, *rest = grid[_first_full_row(grid) :]
    at = next(at for at, cell in enumerate(first) if cell)
    is_header = _filled(first) > 1 and not any(cell.replace(".", "").isdigit() for cell in first)
    return [row[at] for row in (rest if is_header else [first, *rest]) if at < len(row)]


def read_list(path: PathLike) -> list[str]:
    """The distinct entries of a list, in order: lines of text, or a table's `term` or first column."""
    data = files.read_bytes(path)
    if files.suffix(path) in SUFFIXES:
        entries = next(map(_term_column, _grids(data, path, ["term"])), [])
    else:
        lines = (line.strip() for line in files.decode(data, path).splitlines())
        entries = [unicodedata.normalize("NFC", line.split("\t")[0]) for line in lines if not line.startswith("# ")]
    return list(dict.fromkeys(filter(None, (" ".join(entry.split()) for entry in entries))))


def _guard(value: object) -> object:
    return f"'{value}" if isinstance(value, str) and _FORMULA.match(value) else value


def _without_clock(data: bytes) -> bytes:
    """A workbook with fixed dates, so that the same table gives the same bytes."""
    packed = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(packed, "w") as new:
        for name in old.namelist():
            content = old.read(name)
            if name == "docProps/core.xml":
                content = re.sub(rb"<dcterms:(created|modified)\b.*?</dcterms:\1>", b"", content)
            new.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def _workbook(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> bytes:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.utils import get_column_letter

    book, buffer = Workbook(write_only=True), io.BytesIO()
    sheet = book.create_sheet("Sheet1")
    sheet.freeze_panes = "A2"

    def cell(value: object) -> object:
        if not isinstance(value, str):
            return value
        text = WriteOnlyCell(sheet, _NOT_XML.sub(" ", value))
        text.data_type, text.number_format = "s", "@"
        return text

    table = [columns, *rows]
    for number, values in enumerate(zip(*table[:200], strict=False), 1):
        sheet.column_dimensions[get_column_letter(number)].width = min(60, 3 + max(len(str(v)) for v in values))
    for row in table:
        sheet.append([cell(value) for value in row])
    book.save(buffer)
    return _without_clock(buffer.getvalue())


def dump_table(suffix: str, columns: Sequence[str], rows: Iterable[Sequence[object]]) -> bytes:
    """A table as `.xlsx`, `.csv` or `.tsv`. No text becomes a formula, and `read_table` gives it back as it was."""
    if suffix == ".xlsx":
        return _workbook(columns, rows)
    text = io.StringIO()
    writer = csv.writer(text, "excel") if suffix == ".csv" else csv.writer(text, "excel-tab", lineterminator="\n")
    writer.writerows([_guard(value) for value in row] for row in [columns, *rows])
    return text.getvalue().encode("utf-8-sig" if suffix == ".csv" else "utf-8")  # Excel needs the mark to see UTF-8


def write_table(path: PathLike, columns: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Write a table in the format that the file's name ends in."""
    if not str(path).lower().endswith((".xlsx", ".csv", ".tsv")):
        raise InputError(f"{path}: is not a table's name. End it in .xlsx, .csv or .tsv.")
    with files.replacing(path) as file:
        file.write(dump_table(files.suffix(path), columns, rows))
