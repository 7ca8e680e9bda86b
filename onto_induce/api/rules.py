"""Sense rules as a table that a curator can edit."""

import re
from collections.abc import Iterable
from contextlib import suppress

from onto_induce.analysis.senses.rules import SLOTS, Rule
from onto_induce.errors import InputError
from onto_induce.files import PathLike
from onto_induce.tables import read_table, write_table

COLUMNS = ("term", "sense", *SLOTS, "confidence")


def write_rules(path: PathLike, rules: Iterable[Rule]) -> None:
    rows = ([r.term, r.sense, *(" | ".join(getattr(r, slot)) for slot in SLOTS), r.confidence] for r in rules)
    write_table(path, COLUMNS, rows)


def read_rules(path: PathLike) -> list[Rule]:
    """The rules in their order. The words of a cell are parted by `|`, commas or semicolons."""
    table = read_table(path, columns=COLUMNS[:2])
    if not set(SLOTS) & set(table.columns):
        raise InputError(f"{path}: has no column of conditions. Give at least one of {', '.join(SLOTS)}.")
    if table.is_empty():
        raise InputError(f"{path}: holds no rules. Write some with `onto-induce senses --rules`.")
    return [_rule(row, f"{path}, rule {number}") for number, row in enumerate(table.iter_rows(named=True), 1)]


def _rule(row: dict[str, str], place: str) -> Rule:
    if not row["term"] or not row["sense"]:
        raise InputError(f"{place}: needs both a term and a sense.")
    form, before, after, near = (tuple(filter(None, re.split(r"\s*[|,;]\s*", row.get(slot, "")))) for slot in SLOTS)
    return Rule(row["term"], row["sense"], form, before, after, near, _confidence(row.get("confidence") or "1", place))


def _confidence(cell: str, place: str) -> float:
    with suppress(ValueError):
        if 0 <= (value := float(cell.removesuffix("%").replace(",", ".")) / (100 if "%" in cell else 1)) <= 1:
            return value
    raise InputError(f"{place}: {cell!r} is no confidence. Write a number from 0 to 1, or leave it empty.")
