"""Shards, indexes and embeddings on disk. All of it is a cache: what cannot be read is made again."""

import hashlib
import json
import zipfile
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import fields
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from onto_induce.files import replacing
from onto_induce.model import Document
from onto_induce.text.index import Index
from onto_induce.text.language import FOLDER, Language
from onto_induce.text.vocabulary import Vocabulary

Columns = dict[str, Any]  # arrays, and series of strings
_INDEX_ARRAYS = [field.name for field in fields(Index) if field.name not in ("documents", "vocabulary")]


@cache
def fingerprint() -> str:
    """Changes with the code and data that decide what an index holds."""
    files = [*sorted(Path(__file__).parent.glob("*.py")), *sorted(FOLDER.glob("*/words.toml"))]
    return hashlib.blake2b(b"".join(file.read_bytes() for file in files), digest_size=6).hexdigest()


def save(path: Path, columns: Mapping[str, Any]) -> None:
    def array(column: Any) -> NDArray:
        if isinstance(column, pl.Series):
            return np.frombuffer(column.to_frame().write_ipc(None).getvalue(), "V1")
        return column

    path.parent.mkdir(parents=True, exist_ok=True)
    with replacing(path, durable=False) as file:
        np.savez(file, allow_pickle=False, **{name: array(column) for name, column in columns.items()})


def load(path: Path, names: Iterable[str] | None = None) -> Columns | None:
    def column(array: NDArray) -> Any:
        return pl.read_ipc(array.tobytes()).to_series() if array.dtype == "V1" else array

    try:
        with np.load(path) as stored:
            return {name: column(stored[name]) for name in names or stored.files}
    except (OSError, ValueError, KeyError, EOFError, zipfile.BadZipFile):
        return None


def save_documents(path: Path, documents: Sequence[Document]) -> None:
    """With each text apart from the rest, which makes them far quicker to read back."""
    about = [(d.id, d.lang, d.title, d.date, d.fields) for d in documents]
    path.parent.mkdir(parents=True, exist_ok=True)
    with replacing(path, durable=False) as file:
        file.write(json.dumps([about, [len(d.text) for d in documents]]).encode() + b"\n")
        for document in documents:
            file.write(document.text.encode())


def load_documents(path: Path) -> tuple[Document, ...] | None:
    try:
        with path.open(encoding="utf-8", newline="") as file:
            about, lengths = json.loads(file.readline())
            documents = tuple(
                Document(name, file.read(length), lang, title, date, tuple(map(tuple, others)))
                for (name, lang, title, date, others), length in zip(about, lengths, strict=True)
            )
    except (OSError, ValueError):
        return None
    return documents if [len(document.text) for document in documents] == lengths else None


def save_index(path: Path, index: Index) -> None:
    words = index.vocabulary
    vocabulary = {"types": words.types, "lemmas": words.lemmas, "lemma": words.lemma}
    save(path, vocabulary | {name: getattr(index, name) for name in _INDEX_ARRAYS})


def load_index(path: Path, documents: tuple[Document, ...], language: Language) -> Index | None:
    if (stored := load(path)) is None:
        return None
    vocabulary = Vocabulary(language, stored["types"], stored["lemmas"], stored["lemma"])
    return Index(documents, vocabulary, *(stored[name] for name in _INDEX_ARRAYS))
