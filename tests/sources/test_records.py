import datetime
import io
import json

import polars
import pytest
from hypothesis import given
from hypothesis import strategies as st

from onto_induce.model import Document
from onto_induce.sources.dates import iso_date
from onto_induce.tables import dump_table

RECORD = {"ID": 7, "Title": "Oboe", "Date": "2020-05-17", "lang": "EN", "Text": "A reed,\r\nsoaked.", "Shelf": "B"}
EXPECTED = Document("7", "A reed,\nsoaked.", "en", "Oboe", "2020-05-17", (("shelf", "B"),))


def parquet(record):
    buffer = io.BytesIO()
    polars.DataFrame([record | {"Date": datetime.date(2020, 5, 17), "vector": [0.5, 1.0]}]).write_parquet(buffer)
    return buffer.getvalue()


@pytest.mark.parametrize(
    ("name", "write"),
    [
        ("a.jsonl", json.dumps),
        ("a.json", lambda record: json.dumps([record], indent=2)),
        ("a.json", lambda record: json.dumps({"count": 1, "results": [record]})),
        ("a.csv", lambda record: dump_table(".csv", list(record), [list(record.values())])),
        ("a.tsv", lambda record: dump_table(".tsv", list(record), [list(record.values())])),
        ("a.xlsx", lambda record: dump_table(".xlsx", list(record), [list(record.values())])),
        ("a.parquet", parquet),
    ],
)
def test_a_record_is_the_same_in_every_format(read, name, write):
    assert read(name, write(RECORD)).documents == (EXPECTED,)


def test_bad_and_empty_records_are_counted_and_the_rest_kept(read):
    corpus = read("a.jsonl", '{"text": "one\u2028two"},\n\n{"text": \n{"text": null}\n{"text": "three \\ud800"}\n')
    assert [(d.id, d.text) for d in corpus.documents] == [("a.jsonl#1", "one\u2028two"), ("a.jsonl#4", "three")]
    assert [skipped.reason for skipped in corpus.skipped] == [
        "1 of 3 records have nothing in 'text', first record 3.",
        "1 of 4 records are not JSON objects, first record 2.",
    ]


def test_the_text_column_is_named_or_plainly_the_longest(read, reason_for):
    table = "code,Notes\nA1,The oboe has a double reed.\n"
    assert read("a.csv", table).documents[0].text == "The oboe has a double reed."
    assert read("a.csv", table, text_column="CODE").documents[0].text == "A1"
    assert "has no column 'note'. Name one with --text-column: code, notes" in reason_for(
        "a.csv", table, text_column="note"
    )
    assert "--text-column" in reason_for("gold.csv", "child,parent\noboe,reed instrument\n")


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("1994", "1994"),
        ("1994-5", "1994-05"),
        ("05/1994", "1994-05"),
        ("1994/05/17", "1994-05-17"),
        ("19940517", "1994-05-17"),
        ("1994-05-17T23:10:00Z", "1994-05-17"),
        ("5/17/94 11:10 PM", "1994-05-17"),
        ("03.05.1994", "1994-05-03"),
        ("03/05/1994", "1994"),
        ("May 17th, 1994", "1994-05-17"),
        ("17-May-94", "1994-05-17"),
        ("martes, 17 de mayo de 1994", "1994-05-17"),
        ("juillet 1994", "1994-07"),
        ("Tue, 17 May 1994 08:00:00 GMT", "1994-05-17"),
        ("1589673600000", "2020-05-17"),
        ("43968", "2020-05-17"),
        ("1994-02-30", None),
        ("soon", None),
    ],
)
def test_dates(written, expected):
    assert iso_date(written) == expected


@given(st.dates(datetime.date(1000, 1, 1)), st.sampled_from(["%Y-%m-%d", "%d.%m.%Y", "%d %B %Y", "%b %d, %Y"]))
def test_unambiguous_dates_come_back(date, style):
    assert iso_date(date.strftime(style)) == date.isoformat()


def test_a_column_shows_whether_the_day_comes_first(read, caplog):
    def dates(other):
        return [d.date for d in read("a.csv", f"text,date\na,03/05/1994\nb,{other}").documents]

    assert dates("17/05/1994") == ["1994-05-03", "1994-05-17"]
    assert dates("05/17/1994") == ["1994-03-05", "1994-05-17"]
    assert not caplog.text
    assert dates("soon") == ["1994", None]
    assert "could be day or month first" in caplog.text
    assert "'soon' is not a date" in caplog.text
