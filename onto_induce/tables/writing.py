"""Tables that are safe to open in a spreadsheet."""

import csv
import io
import re
import zipfile
from collections.abc import Iterable, Sequence

from onto_induce import files
from onto_induce.errors import InputError
from onto_induce.files import PathLike

FORMULA = re.compile(r"'*[=+\-@\t\r]")
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_XLSX_ESCAPE = re.compile(r"_(?=x[0-9A-Fa-f]{4}_)")


def _guard(value: object) -> object:
    return f"'{value}" if isinstance(value, str) and FORMULA.match(value) else value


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
        text = WriteOnlyCell(sheet, _XLSX_ESCAPE.sub("_x005F_", _NOT_XML.sub(" ", value)))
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
    files.write_bytes(path, dump_table(files.suffix(path), columns, rows))
