"""Files that hold a document in each record: JSON Lines and tables."""

import json
from collections.abc import Iterator, Mapping

from onto_induce import files
from onto_induce.model import Document, Skipped


def _document(record: Mapping[str, object], place: str, text_column: str) -> Document:
    values = {key.lower(): str(value) for key, value in record.items() if value is not None}
    text, name = values.pop(text_column, ""), values.pop("id", "") or place
    lang, title, date = (values.pop(key, "") or None for key in ("lang", "title", "date"))
    return Document(name, text, lang, title, date, tuple(values.items()))


def read_json_lines(data: bytes, name: str, text_column: str | None) -> Iterator[Document | Skipped]:
    for number, line in enumerate(files.decode(data, name).split("\n"), 1):
        if line.strip():
            yield _document(json.loads(line), f"{name}#{number}", (text_column or "text").lower())
