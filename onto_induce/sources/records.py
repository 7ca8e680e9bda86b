"""Files that hold a document in each record: JSON Lines, JSON, tables and Parquet."""

import io
import json
import logging
from collections import Counter
from collections.abc import Mapping, Sequence

from onto_induce import tables
from onto_induce.model import Document, Skipped
from onto_induce.sources import dates
from onto_induce.sources.content import UNNAMED, Content, Found, Unreadable
from onto_induce.sources.plain import normalise

MAX_RECORDS = 20_000_000

_TEXT_COLUMNS = ("text", "full_text", "fulltext", "content", "body", "texto", "texte", "testo", "tekst", "abstract")
_PROSE_WORDS = 5  # the fewest words a record that make a column of another name the text

Record = dict[str, str]
log = logging.getLogger(__name__)


def _value(value: object) -> str:
    match value:
        case str():
            return value
        case float() if value != value or value.is_integer():
            return "" if value != value else str(int(value))
        case list() if all(isinstance(part, str) for part in value):
            return "\n\n".join(value)
        case list() | dict():
            return json.dumps(value, ensure_ascii=False, default=str)
        case bytes():
            return value.decode(errors="replace")
    return "" if value is None else str(value)


def _record(values: Mapping[str, object]) -> Record:
    return {key.strip().lower(): _value(value) for key, value in values.items()}


def _text_column(records: Sequence[Record], content: Content) -> str:
    columns = list(dict.fromkeys(column for record in records for column in record))
    wanted = [content.text_column.strip().lower()] if content.text_column else _TEXT_COLUMNS
    if named := [column for column in wanted if column in columns]:
        return named[0]
    sample, words = records[:200], Counter[str]()
    for record in sample:
        words.update({column: len(value.split()) for column, value in record.items()})
    (longest, most), (_, second) = [*words.most_common(2), ("", 0), ("", 0)][:2]
    if not content.text_column and longest and most >= max(_PROSE_WORDS * len(sample), 2 * second):
        log.info("%s: reading the column %r. Choose another with --text-column.", content.name, longest)
        return longest
    raise Unreadable(f"has no column {wanted[0]!r}. Name one with --text-column: {', '.join(columns)[:200]}.")


def _dates(written: set[str], name: str) -> dict[str, str | None]:
    day_first = dates.day_comes_first(written)
    parsed = {value: dates.iso_date(value, day_first) for value in written}
    if day_first is None and (unclear := sorted(filter(dates.is_ambiguous, written))):
        log.warning("%s: %r could be day or month first, so only its year is kept. Write YYYY-MM-DD.", name, unclear[0])
    if unknown := sorted(value for value in written if value and not parsed[value]):
        log.warning("%s: %r is not a date, so its record has none. Write YYYY-MM-DD.", name, unknown[0][:40])
    return parsed


def _date(record: Record) -> str:
    return record.get("date") or record.get("year", "")


def _documents(records: Mapping[int, Record], content: Content, place: str = "") -> Found:
    if not records:
        return
    column = _text_column(list(records.values()), content)
    parsed, empty = _dates(set(map(_date, records.values())), content.name), []
    for number, record in records.items():
        text, date = record.pop(column, ""), parsed.get(_date(record))
        if not text or text.isspace():
            empty.append(number)
            continue
        values = {normalise(key): normalise(value) for key, value in record.items() if value and key != "date"}
        name, title, lang = (values.pop(key, None) or None for key in ("id", "title", "lang"))
        fields = tuple(sorted(values.items()))
        yield Document(name or f"{content.name}#{place}{number}", text, lang and lang.lower(), title, date, fields)
    if empty:
        reason = f"{len(empty):,} of {len(records):,} records have nothing in {column!r}, first record {empty[0]}."
        yield Skipped(content.name, reason)


def _json(text: str) -> object:
    try:
        return json.loads(text, strict=False)
    except (ValueError, RecursionError):
        return None


def read_json(content: Content) -> Found:
    """JSON Lines, or one JSON value: a record, a list of records, or an object that holds such a list."""
    text = content.text()
    whole = _json(text)
    if isinstance(whole, dict) and not {*_TEXT_COLUMNS, (content.text_column or "").lower()} & set(_record(whole)):
        whole = max((value for value in whole.values() if isinstance(value, list)), key=len, default=whole)
    if whole is None:
        values = [
            _json(line.rstrip(", ")) for line in text.replace("\r", "\n").split("\n") if line and not line.isspace()
        ]
    else:
        values = whole if isinstance(whole, list) else [whole]
    records = {number: _record(value) for number, value in enumerate(values, 1) if isinstance(value, dict)}
    if values and not records:
        raise Unreadable('holds no JSON records. Write one a line, such as {"text": "..."}.')
    if broken := [number for number in range(1, len(values) + 1) if number not in records]:
        reason = f"{len(broken):,} of {len(values):,} records are not JSON objects, first record {broken[0]}."
        yield Skipped(content.name, reason)
    yield from _documents(records, content)


def read_table(content: Content) -> Found:
    """Every sheet that has a text column."""
    wanted = (content.text_column or "text").strip().lower()
    refusals, sheets = [], 0
    for table in tables.parse_tables(content.data, UNNAMED + content.suffix, [wanted]):
        records = {number: dict(zip(table.columns, row, strict=True)) for number, row in enumerate(table.rows, 1)}
        try:
            yield from _documents(records, content, f"{sheets + 1}." if sheets else "")
            sheets += bool(records)
        except Unreadable as refusal:
            refusals.append(refusal)
    if refusals and not sheets:
        raise refusals[0]


def read_parquet(content: Content) -> Found:
    import polars

    try:
        frame = polars.scan_parquet(io.BytesIO(content.data))
        if frame.select(polars.len()).collect().item() > MAX_RECORDS:
            raise Unreadable(f"has more than {MAX_RECORDS:,} records. Split it into smaller files.")
        numeric_lists = [polars.List(polars.Float32), polars.List(polars.Float64)]  # embeddings
        rows = frame.select(polars.exclude(numeric_lists)).collect().iter_rows(named=True)
        records = {number: _record(row) for number, row in enumerate(rows, 1)}
    except (polars.exceptions.PolarsError, polars.exceptions.PanicException) as error:
        raise Unreadable("is not a whole Parquet file. Write or download it again.") from error
    yield from _documents(records, content)
