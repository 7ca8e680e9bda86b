"""Shards, indexes and memos on disk. All of it is a cache: what cannot be read is made again."""

import io
import json
import struct
import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import fields
from pathlib import Path
from typing import Any
from zipfile import ZipFile

import numpy as np
import polars as pl
from numpy.typing import NDArray

from onto_induce.files import replacing
from onto_induce.model import Document
from onto_induce.text.hashing import Hashed
from onto_induce.text.index import Index
from onto_induce.text.language import Language
from onto_induce.text.memo import Memo
from onto_induce.text.vocabulary import Vocabulary

Columns = dict[str, Any]  # arrays, and series of strings
_RECORD = struct.Struct("<QI")  # before each text: its size, and a checksum that starts from 1 so that noughts fail
_INDEX_ARRAYS = [field.name for field in fields(Index) if field.name not in ("documents", "vocabulary", "memo")]


def save(path: Path, columns: Mapping[str, Any]) -> None:
    def array(column: Any) -> NDArray:
        if isinstance(column, pl.Series):
            return np.frombuffer(column.to_frame().write_ipc(None).getvalue(), "V1")
        return column

    path.parent.mkdir(parents=True, exist_ok=True)
    with replacing(path, durable=False) as file:
        np.savez(file, allow_pickle=False, **{name: array(column) for name, column in columns.items()})


def _column(data: bytes) -> Any:
    """What an .npy file holds. An array shares its memory, and cannot be changed."""
    np.lib.format.read_magic(file := io.BytesIO(data))
    _, _, dtype = np.lib.format.read_array_header_1_0(file)
    start = file.tell()
    return pl.read_ipc(data[start:]).to_series() if dtype == "V1" else np.frombuffer(data, dtype, offset=start)


def load(path: Path, names: Iterable[str], check: bool = True) -> Columns | None:
    """None if the file lacks a column or, with `check`, is damaged anywhere."""
    members = {name: f"{name}.npy" for name in names}
    try:
        with ZipFile(path) as stored:
            for other in set(stored.namelist()) - set(members.values()) if check else ():
                stored.read(other)  # reading a member tests its checksum
            return {name: _column(stored.read(member)) for name, member in members.items()}
    except Exception:  # a damaged archive can fail in any of its decoders
        return None


def save_documents(path: Path, documents: Sequence[Document]) -> None:
    """Each text apart from the rest, which makes them far quicker to read back."""
    about = json.dumps([(d.id, d.lang, d.title, d.date, d.fields) for d in documents])
    path.parent.mkdir(parents=True, exist_ok=True)
    with replacing(path, durable=False) as file:
        for text in about, *(document.text for document in documents):
            data = text.encode()
            file.writelines((_RECORD.pack(len(data), zlib.crc32(data, 1)), data))


def _texts(path: Path) -> Iterator[str]:
    size = path.stat().st_size
    with path.open("rb", buffering=1 << 18) as file:
        while head := file.read(_RECORD.size):
            length, checksum = _RECORD.unpack(head)
            if length > size or zlib.crc32(data := file.read(length), 1) != checksum:
                raise ValueError(f"{path} is damaged.")
            yield data.decode()


def load_documents(path: Path) -> tuple[Document, ...] | None:
    try:
        about, *texts = _texts(path)
        return tuple(
            Document(name, text, lang, title, date, tuple(map(tuple, others)))
            for (name, lang, title, date, others), text in zip(json.loads(about), texts, strict=True)
        )
    except (OSError, ValueError, TypeError, struct.error):
        return None


def save_memo(path: Path, memo: Memo) -> None:
    save(path, {"keys": pl.Series(list(memo.used)), "values": pl.Series(list(memo.used.values()))})


def load_memo(path: Path) -> Memo:
    stored = load(path, ["keys", "values"])
    return Memo(dict(zip(stored["keys"], stored["values"], strict=True)) if stored else {})


def save_index(path: Path, index: Index) -> None:
    words = index.vocabulary
    vocabulary = {"types": words.types, "lemmas": words.lemmas, "lemma": words.lemma} | words.hashed._asdict()
    save(path, vocabulary | {name: getattr(index, name) for name in _INDEX_ARRAYS})


def load_index(path: Path, documents: tuple[Document, ...], language: Language) -> Index | None:
    if (stored := load(path, ["types", "lemmas", "lemma", *Hashed._fields, *_INDEX_ARRAYS])) is None:
        return None
    vocabulary = Vocabulary(language, stored["types"], stored["lemmas"], stored["lemma"])
    vars(vocabulary)["hashed"] = Hashed(stored["value"], stored["shift"])  # a cached property that every search needs
    return Index(documents, vocabulary, *(stored[name] for name in _INDEX_ARRAYS))
