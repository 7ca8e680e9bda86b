"""Chooses the reader of a file by the ending of its name."""

from collections.abc import Iterator
from pathlib import Path

from onto_induce import files
from onto_induce.errors import InputError
from onto_induce.model import Document, Skipped
from onto_induce.sources.records import read_json_lines


def read_file(path: Path, name: str, text_column: str | None) -> Iterator[Document | Skipped]:
    try:
        if files.suffix(name) == ".jsonl":
            yield from read_json_lines(files.read_bytes(path), name, text_column)
        else:
            yield Document(name, files.read_text(path))
    except InputError as error:
        yield Skipped(name, str(error).removeprefix(f"{path}: "))
