"""The JSON Lines file that `collect` adds to."""

import json
from collections.abc import Iterable
from pathlib import Path

from onto_induce import files
from onto_induce.errors import InputError
from onto_induce.model import Document

Record = dict[str, object]


def load(path: Path) -> dict[str, Record]:
    """The records that an earlier run stored, by id. Any other file is refused, since it would be rewritten."""
    if files.suffix(path) != ".jsonl":
        raise InputError(f"{path}: is not the name of a corpus. End it in .jsonl or .jsonl.gz.")
    lines = [line for line in files.read_text(path).split("\n") if line.strip()] if path.exists() else []
    try:
        records = {str(record["id"]): record for record in map(json.loads, lines) if "retrieved" in record}
    except (ValueError, TypeError, KeyError):
        records = {}
    if len(records) < len(lines):
        raise InputError(f"{path}: holds lines that collect did not write. Choose another name for the output.")
    return records


def record(document: Document) -> Record:
    values = {"id": document.id, "title": document.title, "date": document.date, "lang": document.lang}
    return {name: value for name, value in values.items() if value} | dict(document.fields) | {"text": document.text}


def save(path: Path, records: Iterable[Record]) -> None:
    lines = (json.dumps(record, ensure_ascii=False) + "\n" for record in sorted(records, key=lambda r: str(r["id"])))
    data = "".join(lines).encode(errors="replace")
    path.parent.mkdir(parents=True, exist_ok=True)
    files.write_bytes(path, data)
