"""Reads many files. Those that are slow to parse are shared among the cores, and parsed once if there is a cache."""

import gzip
import hashlib
import json
import signal
import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import asdict
from itertools import chain
from pathlib import Path

from onto_induce import files
from onto_induce.errors import InputError
from onto_induce.fingerprint import fingerprint
from onto_induce.model import Document, Skipped
from onto_induce.progress import Progress
from onto_induce.sources.folders import File
from onto_induce.sources.readers import SUFFIXES, read_file

Entries = list[Document | Skipped]
_SLOW = SUFFIXES - {"", ".txt", ".text", ".rst", ".jsonl", ".ndjson", ".json", ".csv", ".tsv", ".parquet"}
_READERS = "sources/*.py tables/*.py files.py", "beautifulsoup4 fastexcel lxml markdown-it-py pypdfium2"
_WORTH_PROCESSES = 8_000_000  # bytes; less is parsed in the time that they take to start


def _cache_name(file: File, text_column: str | None) -> str | None:
    """Changes with the file's name and content, and with the readers."""
    try:
        with file.path.open("rb") as content:
            digest = hashlib.file_digest(content, "sha256")
    except OSError:
        return None
    digest.update(json.dumps([fingerprint(*_READERS), file.name, text_column]).encode())
    return f"{digest.hexdigest()[:32]}.json.gz"


def _recalled(path: Path) -> Entries | None:
    try:
        rows = json.loads(files.read_bytes(path))
        return [Skipped(**row) if "reason" in row else Document(**row | {"fields": _pairs(row)}) for row in rows]
    except (InputError, ValueError, TypeError, KeyError):
        return None


def _pairs(row: dict) -> tuple[tuple[str, str], ...]:
    return tuple((name, value) for name, value in row["fields"])


@contextmanager
def _deaf_children() -> Iterator[None]:
    """Processes that start here ignore Ctrl+C, at which each would print a traceback. Their parent ends them."""
    with ExitStack() as stack:
        if threading.current_thread() is threading.main_thread() and signal.getsignal(signal.SIGINT):
            stack.callback(signal.signal, signal.SIGINT, signal.signal(signal.SIGINT, signal.SIG_IGN))
        yield


def _parsed(slow: Sequence[File], text_column: str | None) -> Iterable[Entries]:
    if len(slow) < 2 or sum(file.path.stat().st_size for file in slow) < _WORTH_PROCESSES:
        return (read_file(*file, text_column) for file in slow)
    from joblib import Parallel, delayed

    with _deaf_children():
        return Parallel(n_jobs=-1, return_as="generator")(
            delayed(read_file)(f.path.absolute(), f.name, text_column) for f in slow
        )


def _read_slow(slow: Sequence[File], text_column: str | None, folder: Path) -> Iterator[Entries]:
    folder.mkdir(parents=True, exist_ok=True)
    names = {file: _cache_name(file, text_column) for file in slow}
    for outdated in {path.name for path in folder.glob("*.json*")} - set(names.values()):
        (folder / outdated).unlink(missing_ok=True)
    new = []
    for file, name in names.items():
        if name and (entries := _recalled(folder / name)):
            yield entries
        else:
            new.append(file)
    for file, entries in zip(new, _parsed(new, text_column), strict=True):
        if name := names[file]:
            with files.replacing(folder / name, durable=False) as stored:
                stored.write(gzip.compress(json.dumps([asdict(entry) for entry in entries]).encode(), compresslevel=0))
        yield entries


def read_files(found: Sequence[File], text_column: str | None, folder: Path | None, progress: Progress) -> Entries:
    """The documents of all the files, in no set order. `folder` is the cache."""
    quick = (read_file(*file, text_column) for file in found if files.suffix(file.name) not in _SLOW)
    slow = [file for file in found if files.suffix(file.name) in _SLOW]
    entries: Entries = []
    for done, more in enumerate(
        chain(quick, _read_slow(slow, text_column, folder) if folder else _parsed(slow, text_column)), 1
    ):
        entries += more
        progress("Reading", done, len(found))
    return entries
