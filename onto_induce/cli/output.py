"""Listings on standard output, and progress on standard error."""

import json
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import chain

from onto_induce.cli.options import Format
from onto_induce.progress import Progress, silent

Record = Mapping[str, object]
_CONTROLS = dict.fromkeys([*range(32), *range(127, 160), 0x2028, 0x2029], " ")
_WIDEST_COLUMN = 48


def records(values: Iterable[object], columns: Sequence[str]) -> Iterator[Record]:
    """The named attributes of each value."""
    return ({column: getattr(value, column) for column in columns} for value in values)


def _cell(value: object) -> str:
    match value:
        case str() if value.isprintable():
            return str(value)
        case None:
            return ""
        case bool():
            return str(value).lower()
        case float():
            return f"{value:.3f}"
        case list() | tuple():
            return " | ".join(map(_cell, value))
    return str(value).translate(_CONTROLS)


def _table(rows: list[list[str]]) -> Iterator[str]:
    widths = [min(_WIDEST_COLUMN, max(map(len, column))) for column in zip(*rows, strict=True)]
    for row in [rows[0], ["-" * width for width in widths], *rows[1:]]:
        yield "  ".join(map(str.ljust, row, widths)).rstrip()


def print_records(found: Iterable[Record], columns: Sequence[str], style: Format) -> None:
    """Print a table or TSV of `columns`, or JSON Lines of whole records."""
    if style is Format.jsonl:
        rounded = ({k: round(v, 4) if isinstance(v, float) else v for k, v in record.items()} for record in found)
        lines: Iterable[str] = map(json.JSONEncoder(ensure_ascii=False).encode, rounded)
    else:
        rows = chain([list(columns)], ([_cell(record[column]) for column in columns] for record in found))
        lines = _table(list(rows)) if style is Format.table else map("\t".join, rows)
    sys.stdout.writelines(f"{line}\n" for line in lines)


@contextmanager
def progress_bars() -> Iterator[Progress]:
    """A bar for each stage, when standard error is a terminal."""
    if not sys.stderr.isatty():
        yield silent
        return
    from rich import progress
    from rich.console import Console

    columns = (
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.TaskProgressColumn(),
        progress.TimeElapsedColumn(),
    )
    tasks: dict[str, progress.TaskID] = {}
    with progress.Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as bars:

        def report(stage: str, done: int, total: int) -> None:
            if stage not in tasks:
                tasks[stage] = bars.add_task(stage, total=total or None)
            bars.update(tasks[stage], completed=done, total=total or None)

        yield report
