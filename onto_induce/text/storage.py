"""Shards, indexes and memos on disk. All of it is a cache: what cannot be read is made again."""

import gzip
import json
import zlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import fields
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from onto_induce.files import replacing
from onto_induce.model import Document
from onto_induce.text.index import Index
from onto_induce.text.language import Language
from onto_induce.text.memo import Memo
from onto_induce.text.vocabulary import Vocabulary

Columns = dict[str, Any]  # arrays, and series of strings
_INDEX_ARRAYS = [field.name for field in fields(Index) if field.name not in ("documents", "vocabulary", "memo")]


def save(path: Path, columns: Mapping[str, Any]) -> None:
    def array(column: Any) -> NDArray:
        if isinstance(column, pl.Series):
            return np.frombuffer(column.to_frame().write_ipc(None).getvalue(), "V1")
        return column

    path.parent.mkdir(parents=True, exist_ok=True)
    with replacing(path, durable=False) as file:
        np.savez(file, allow_pickle=False, **{name: array(column) for name, column in columns.items()})


def load(path: Path, names: Iterable[str], check: bool = True) -> Columns | None:
    """None if the file lacks a column or, with `check`, is damaged anywhere."""

    def column(array: NDArray) -> Any:
        return pl.read_ipc(array.tobytes()).to_series() if array.dtype == "V1" else array

    try:
        with path.open("rb") as file, np.load(file) as stored:
            return None if check and stored.zip.testzip() else {name: column(stored[name]) for name in names}
    except Exception:  # a damaged archive can fail in any of its decoders
        return None


def save_documents(path: Path, documents: Sequence[Document]) -> None:
    """With each text apart from the rest, which makes them far quicker to read back. gzip adds a checksum."""
    about = [(d.id, d.lang, d.title, d.date, d.fields) for d in documents]
    path.parent.mkdir(parents=True, exist_ok=True)
    with replacing(path, durable=False) as raw, gzip.open(raw, "wb", compresslevel=0) as file:
        file.write(json.dumps([about, [len(d.text) for d in documents]]).encode() + b"\n")
        for document in documents:
            file.write(document.text.encode())


def load_documents(path: Path) -> tuple[Document, ...] | None:
    try:
        with gzip.open(path, "rt", encoding="utf-8", newline="") as file:
            about, lengths = json.loads(file.readline())
            documents = tuple(
                Document(name, file.read(length), lang, title, date, tuple(map(tuple, others)))
                for (name, lang, title, date, others), length in zip(about, lengths, strict=True)
            )
            return None if file.read(1) else documents
    except (OSError, ValueError, TypeError, EOFError, zlib.error):
        return None


def save_memo(path: Path, memo: Memo) -> None:
    save(path, {"keys": pl.Series(list(memo.used)), "values": pl.Series(list(memo.used.values()))})


def load_memo(path: Path) -> Memo:
    stored = load(path, ["keys", "values"])
    return Memo(dict(zip(stored["keys"], stored["values"], strict=True)) if stored else {})


def save_index(path: Path, index: Index) -> None:
    words = index.vocabulary
    vocabulary = {"types": words.types, "lemmas": words.lemmas, "lemma": words.lemma}
    save(path, vocabulary | {name: getattr(index, name) for name in _INDEX_ARRAYS})


def load_index(path: Path, documents: tuple[Document, ...], language: Language) -> Index | None:
    if (stored := load(path, ["types", "lemmas", "lemma", *_INDEX_ARRAYS])) is None:
        return None
    vocabulary = Vocabulary(language, stored["types"], stored["lemmas"], stored["lemma"])
    return Index(documents, vocabulary, *(stored[name] for name in _INDEX_ARRAYS))
