import gzip

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from onto_induce.errors import InputError
from onto_induce.tables import dump_table, parse_tables, read_list, read_table, write_table

ROWS = [("oboe", "reed instrument"), ("viola, alto", "cordófono")]


@pytest.mark.parametrize(
    "content",
    [
        'child,parent\noboe,reed instrument\n"viola, alto",cordófono\n'.encode(),
        "Child;PARENT\r\noboe;reed instrument\r\nviola, alto;cordófono\r\n".encode("cp1252"),
        "child\tparent\roboe\treed instrument\rviola, alto\tcordófono".encode("utf-16"),
        "```csv\nchild;parent\noboe\0;reed\xa0instrument\nviola, alto;cordófono\n```\n".encode("utf-16"),
        "sep=;\nchild;parent\noboe;reed instrument\nviola, alto;cordófono".encode("utf-8-sig"),
        'Links, May\n\n,child , parent,\n,,,\n,oboe, reed instrument ,\n\n, "viola, alto",cordo\u0301fono,\n'.encode(),
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(tmp_path, content):
    (path := tmp_path / "links.CSV.gz").write_bytes(gzip.compress(content))
    table = read_table(path, columns=["child", "parent"])
    assert (table.columns, table.rows()) == (["child", "parent"], ROWS)


def test_the_sheet_with_the_columns_is_found_below_its_title(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Read me first"])
    sheet = book.create_sheet("Links")
    for row in [["Our links"], [], ["Child", "Parent", "N"], [*ROWS[0], 7], [*ROWS[1], 0.5]]:
        sheet.append(row)
    book.save(path := tmp_path / "links.xlsx")
    assert read_table(path, columns=["child", "parent"]).rows() == [(*ROWS[0], "7"), (*ROWS[1], "0.5")]
    assert read_table(path, sheet="links").columns == ["child", "parent", "n"]
    with pytest.raises(InputError, match="Its sheets are Sheet, Links"):
        read_table(path, sheet="other")


def test_a_cell_in_a_far_corner_is_refused(tmp_path):
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["XFD1048576"] = "x"
    book.save(path := tmp_path / "a.xlsx")
    with pytest.raises(InputError, match="stray cells"):
        read_table(path)


def test_quotes_in_unquoted_tsv_are_text(tmp_path):
    (path := tmp_path / "a.tsv").write_text('id\ttext\n1\t"Open\n2\t"So" he said\n')
    assert read_table(path)["text"].to_list() == ['"Open', '"So" he said']


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", b"", "is empty"),
        ("a.csv", b"a,b\n1,2", "names child. Its columns are a, b"),
        ("a.csv", b'child,b\n"1,2\n3,4', "never closed"),
        ("a.xlsx", b"child,b", "damaged"),
    ],
)
def test_a_bad_table_names_the_file_and_the_cause(tmp_path, name, content, cause):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(InputError, match=f"{name}: .*{cause}"):
        read_table(tmp_path / name, columns=["child"])


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", "# ours\r\n oboe \r\n\r\nC#\t12\nbass  drum\noboe\n"),
        ("a.csv", "oboe\nC#\nbass drum"),
        ("a.csv", "oboe,3\nC#,4\nbass drum,5"),
        ("a.csv", "My list\nid;Term\n1;oboe\n2;C#\n3;bass drum"),
        ("a.tsv", "name\tnote\noboe\tx\nC#\t\nbass drum\ty"),
        ("a.txt", 'id\tTerm\n1\toboe\n2\tC#\n3\t"bass drum"'),
        ("a.txt", "Terms:\noboe\nC#\n\tbass drum"),
        ("a.txt", "oboe, C#, bass drum"),
        ("a.md", "## Ours\n- oboe\n  - C#\n- bass drum"),
        ("a.txt", "1. oboe\n2. C#\n3. bass drum"),
        ("a.csv", "oboe,C#,bass drum"),
        ("a.csv", "oboe,\nC#,ask about this\nbass drum,"),
        ("a.csv", "term,uses\noboe,3\nC#,4\nbass drum,5\nTotal,12"),
        ("a.csv", "term;uses\noboe;3\nC#;4\nbass drum;5\nGesamt:;1.200"),
    ],
)
def test_lists(tmp_path, name, content):
    (tmp_path / name).write_text(content)
    assert read_list(tmp_path / name) == ["oboe", "C#", "bass drum"]


@pytest.mark.parametrize("name", ["a.csv", "a.txt"])
def test_an_entry_that_could_be_a_header_loses_nothing(tmp_path, name):
    entries = ["figure", "label", "table", "keyword", "page", "term", "note"]
    (tmp_path / name).write_text("\n".join(entries))
    assert read_list(tmp_path / name) == entries


@pytest.mark.parametrize(
    ("name", "content"), [("a.rtf", b"{\\rtf1 oboe}"), ("a.ttl", b"@prefix : <a:> ."), ("a", b"PK\x03\x04oboe")]
)
def test_a_document_or_an_ontology_is_not_read_as_a_list(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(InputError, match="one term a line"):
        read_list(tmp_path / name)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_empty_list_is_empty(tmp_path, caplog, encoding):
    (tmp_path / "a.txt").write_bytes("".encode(encoding))
    assert (read_list(tmp_path / "a.txt"), caplog.text) == ([], "")


def test_text_never_becomes_a_formula(tmp_path):
    rows = [["=1+1", -2], ["@sum", 3]]
    assert dump_table(".csv", ["a", "b"], rows).decode("utf-8-sig").split() == ["a,b", "'=1+1,-2", "'@sum,3"]
    write_table(tmp_path / "a.xlsx", ["a", "b"], rows)
    cells = openpyxl.load_workbook(tmp_path / "a.xlsx").active[2]
    assert [(cell.value, cell.data_type) for cell in cells] == [("=1+1", "s"), (-2, "n")]


def test_a_workbook_does_not_depend_on_the_clock(monkeypatch):
    first = dump_table(".xlsx", ["a"], [["b"]])
    monkeypatch.setattr("time.time", lambda: 2e9)
    assert dump_table(".xlsx", ["a"], [["b"]]) == first


cells = st.text("a1é '\"=+-@,;\t\n_x0", min_size=1).map(str.strip).filter(bool) | st.just("_x000A_")


@pytest.mark.parametrize("suffix", [".csv", ".tsv", ".xlsx"])
@given(rows=st.lists(st.lists(cells, min_size=2, max_size=2), max_size=5))
def test_what_is_written_is_read_back(suffix, rows):
    (table,) = parse_tables(dump_table(suffix, ["a", "b"], rows), f"t{suffix}", ["a", "b"])
    assert table == (["a", "b"], rows)


def test_a_last_term_may_be_total(tmp_path):
    (path := tmp_path / "a.csv").write_text("term,definition\nnet,What is left.\ntotal,The whole amount.\n")
    assert read_list(path) == ["net", "total"]


@pytest.mark.parametrize("name", ["terms.tsv", "terms.csv"])
def test_a_header_of_one_column_keeps_inverted_terms_whole(tmp_path, name):
    (tmp_path / name).write_text("term\npump, gear\npump, vane\nvalve, check\n")
    assert read_list(tmp_path / name) == ["pump, gear", "pump, vane", "valve, check"]
