"""Dates as people write them, to ISO 8601 at the precision of the source."""

import re
from collections.abc import Iterable
from datetime import UTC, date, datetime, timedelta

# How each month's name begins in English, Spanish, French, Italian, German and Dutch.
_MONTH_STARTS = (
    "jan|ene|gen|jän", "feb|fév|fev", "mar|mär|maa|mrt", "apr|abr|avr", "may|mai|mag|mei", "jun|juin|giu",
    "jul|juil|lug", "aug|ago|aoû|aou", "sep|set", "oct|okt|ott", "nov", "dec|dic|déc|dez",
)  # fmt: skip
_MONTHS = [re.compile(rf"(?<![^\W\d])(?:{starts})") for starts in _MONTH_STARTS]
_TIME = re.compile(r"[ t]\d\d?:\d\d.*")
_YEAR_FIRST = re.compile(r"(\d{4})(?:[-/.](\d\d?)(?:[-/.](\d\d?))?)?|(\d{4})(\d\d)(\d\d)")
_YEAR_LAST = re.compile(r"(?:(\d\d?)([-/.]) ?)?(\d\d?)[-/.] ?(\d{4}|\d\d)")


def _iso(*parts: str | int | None) -> str | None:
    numbers = [int(part) for part in parts if part is not None]
    try:
        whole = date(*[*numbers, 1, 1][:3]).isoformat()
    except ValueError:
        return None
    return whole[: 1 + 3 * len(numbers)]


def _bare(value: str) -> str:
    return _TIME.sub("", value[:80].strip().lower()).strip(", ")


def _full_year(year: str) -> int:
    return int(year) if len(year) == 4 else datetime.strptime(year, "%y").year


def _with_month_name(value: str) -> str | None:
    named = [(found.start(), month) for month, start in enumerate(_MONTHS, 1) if (found := start.search(value))]
    numbers = sorted(re.findall(r"\d+", value), key=lambda number: len(number) == 4)
    if not named or [len(number) for number in numbers] not in ([4], [1, 4], [2, 4], [1, 2], [2, 2]):
        return None
    return _iso(_full_year(numbers[-1]), max(named)[1], *numbers[:-1])  # a weekday such as "martes" comes first


def day_comes_first(values: Iterable[str]) -> bool | None:
    """How a column writes dates such as 01/02/2024, if any of its dates shows it."""
    dates = [found for value in values if (found := _YEAR_LAST.fullmatch(_bare(value))) and found[1]]
    day_first, month_first = (any(int(found[group]) > 12 for found in dates) for group in (1, 3))
    return day_first if day_first != month_first else None


def is_ambiguous(value: str) -> bool:
    found = _YEAR_LAST.fullmatch(_bare(value))
    if not found or not found[1] or found[2] == ".":
        return False
    return int(found[1]) != int(found[3]) and max(int(found[1]), int(found[3])) <= 12


def iso_date(value: str | None, day_first: bool | None = None) -> str | None:
    """The date, or None. Where day and month could be either way round, only the year."""
    value = _bare(value or "")
    if found := _YEAR_FIRST.fullmatch(value.removesuffix(".0")):
        return _iso(*found.groups())
    if found := _YEAR_LAST.fullmatch(value):
        first, _, second, year = found.groups()
        if not first:
            return _iso(year, second) if len(year) == 4 else None
        if day_first is None and is_ambiguous(value):
            return _iso(_full_year(year))
        day, month = (second, first) if day_first is False or int(second) > 12 else (first, second)
        return _iso(_full_year(year), month, day)
    if re.fullmatch(r"[0-9]{10}([0-9]{3})?", value):  # Unix time, in seconds or milliseconds
        return datetime.fromtimestamp(int(value[:10]), UTC).date().isoformat()
    if found := re.fullmatch(r"([1-5][0-9]{4})(\.[0-9]*)?", value):  # a spreadsheet's count of days
        return (date(1899, 12, 30) + timedelta(int(found[1]))).isoformat()
    return _with_month_name(value)
