"""The shards of a corpus: made through an executor, kept in memory or on disk, and made only once for each text."""

import hashlib
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor
from dataclasses import fields
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray

from onto_induce.progress import Progress
from onto_induce.text import storage
from onto_induce.text.executors import in_order
from onto_induce.text.hashing import Hashes
from onto_induce.text.language import Language
from onto_induce.text.lemmas import lemmatiser
from onto_induce.text.tokens import Shard, tokenise

SHARD_CHARACTERS = 2_000_000


class Piece(NamedTuple):
    """A shard without its two long arrays, which `tokens` fetches when they are needed."""

    digests: Hashes  # of its texts
    types: pl.Series
    lemmas: pl.Series
    sentence_lengths: NDArray[np.int32]
    opens_paragraph: NDArray[np.bool_]
    sentence_hashes: Hashes
    foreign: NDArray[np.bool_]
    sentence_counts: NDArray[np.int32]
    tokens: Callable[[], tuple[NDArray[np.int32], NDArray[np.int32]]]  # and their starts


def digests(texts: Sequence[str]) -> Hashes:
    return np.frombuffer(b"".join(hashlib.sha256(text.encode()).digest()[:8] for text in texts), np.uint64)


def _batches(texts: Sequence[str], numbers: Sequence[int]) -> Iterator[list[int]]:
    batch: list[int] = []
    size = 0
    for number in numbers:
        batch.append(number)
        if (size := size + len(texts[number])) >= SHARD_CHARACTERS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _piece(columns: storage.Columns, path: Path | None) -> Piece:
    def fetch(source: Callable[[], storage.Columns | None]) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
        if (stored := source()) is None:
            raise OSError(f"{path} changed during the run. Run the command again.")
        return stored["tokens"], stored["starts"]

    source = partial(storage.load, path, ("tokens", "starts"), check=False) if path else columns.copy
    return Piece(**{name: columns[name] for name in Piece._fields[:-1]}, tokens=partial(fetch, source))


def _stored(folder: Path, wanted: Hashes) -> Iterator[Piece]:
    """The shards that hold some wanted text. The others are deleted."""
    for path in sorted(folder.glob("*.npz")):
        if (columns := storage.load(path, Piece._fields[:-1])) and np.isin(columns["digests"], wanted).any():
            yield _piece(columns, path)
        else:
            path.unlink()


def _lemmas(shard: Shard, language: Language) -> pl.Series:
    return pl.Series(lemmatiser(language.code)(shard.types.to_list()), dtype=pl.String)


def collect(
    texts: Sequence[str],
    wanted: Hashes,
    language: Language,
    executor: Executor,
    folder: Path | None,
    progress: Progress,
) -> list[Piece]:
    """Shards that hold all the texts, whose digests are `wanted`. New ones are saved in `folder`, if there is one."""
    pieces = list(_stored(folder, wanted)) if folder else []
    missing = ~np.isin(wanted, np.concatenate([wanted[:0], *(piece.digests for piece in pieces)]))
    batches = list(_batches(texts, np.flatnonzero(missing).tolist()))
    shards = in_order(executor, tokenise, (([texts[n] for n in batch], language.code) for batch in batches))
    for done, (batch, shard) in enumerate(zip(batches, shards, strict=True), 1):
        columns = {field.name: getattr(shard, field.name) for field in fields(shard)}
        columns |= {"digests": wanted[batch], "lemmas": _lemmas(shard, language)}
        path = folder / f"{hashlib.sha256(wanted[batch].tobytes()).hexdigest()[:16]}.npz" if folder else None
        if path:
            storage.save(path, columns)
        pieces.append(_piece(columns, path))
        progress(f"Indexing ({language.code})", done, len(batches))
    return pieces
