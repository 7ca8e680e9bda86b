"""CSV, TSV and spreadsheets, in and out."""

from onto_induce.tables.lists import read_list
from onto_induce.tables.reading import SPREADSHEETS, SUFFIXES, Table, is_total, parse_tables, read_table
from onto_induce.tables.writing import FORMULA, dump_table, write_table
from onto_induce.tables.zips import list_zip, open_zip, read_member, unpacked_limit

__all__ = [
    "FORMULA",
    "SPREADSHEETS",
    "SUFFIXES",
    "Table",
    "dump_table",
    "is_total",
    "list_zip",
    "open_zip",
    "parse_tables",
    "read_list",
    "read_member",
    "read_table",
    "unpacked_limit",
    "write_table",
]
