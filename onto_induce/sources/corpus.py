"""Many sources to one corpus: each text once, under an id that does not depend on the order of the sources."""

import hashlib
import os
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from onto_induce.errors import InputError
from onto_induce.files import PathLike
from onto_induce.model import Document, Skipped
from onto_induce.progress import Progress, silent
from onto_induce.sources import folders, readers
from onto_induce.sources.plain import normalise


@dataclass(frozen=True, slots=True)
class Corpus:
    """Documents in the order of their ids, and what was left out."""

    documents: tuple[Document, ...]
    skipped: tuple[Skipped, ...] = ()


def read_documents(
    sources: Iterable[PathLike | Document],
    *,
    text_column: str | None = None,
    exclude: Iterable[Path] = (),
    progress: Progress = silent,
) -> Corpus:
    """Read files and folders. A source that does not exist is an error; a file that cannot be read is skipped."""
    given = [sources] if isinstance(sources, str | os.PathLike | Document) else list(sources)
    found: list[Document | Skipped] = [source for source in given if isinstance(source, Document)]
    paths = [Path(source) for source in given if not isinstance(source, Document)]
    found += _read_paths(paths, text_column, exclude, progress)
    skipped = {entry for entry in found if isinstance(entry, Skipped)}
    documents = _with_unique_ids(_distinct(entry for entry in found if isinstance(entry, Document)))
    return Corpus(
        tuple(sorted(documents, key=lambda document: document.id)),
        tuple(sorted(skipped, key=lambda entry: (entry.source, entry.reason))),
    )


def _read_paths(
    paths: list[Path], text_column: str | None, exclude: Iterable[Path], progress: Progress
) -> Iterator[Document | Skipped]:
    for path in paths:
        if not os.path.exists(path):  # noqa: PTH110 (Path.exists raises on a name that is too long)
            raise InputError(f"{path}: no such file or folder. Check the path.")
    entries = folders.list_files(paths, exclude)
    for done, entry in enumerate(entries, 1):
        if isinstance(entry, Skipped):
            yield entry
        else:
            yield from readers.read_file(entry.path, entry.name, text_column)
        progress("Reading", done, len(entries))


def _distinct(documents: Iterable[Document]) -> list[Document]:
    """Of the documents with one text, the one with the first id."""
    kept: dict[str, Document] = {}
    for document in documents:
        text = normalise(document.text)
        twin = kept.get(text)
        if text.strip() and (twin is None or _precedence(document) < _precedence(twin)):
            kept[text] = document if text == document.text else replace(document, text=text)
    return list(kept.values())


def _precedence(document: Document) -> tuple[object, ...]:
    return (
        len(document.id),
        document.id,
        document.title or "",
        document.date or "",
        document.lang or "",
        document.fields,
    )


def _with_unique_ids(documents: list[Document]) -> Iterator[Document]:
    """Documents that share an id are told apart by a digest of their text."""
    uses = Counter(document.id for document in documents)
    for document in documents:
        if uses[document.id] > 1 or not document.id:
            digest = hashlib.blake2b(document.text.encode(), digest_size=6).hexdigest()
            document = replace(document, id=f"{document.id}~{digest}")
        yield document
