"""From the SOURCE arguments that most verbs take to an index for each language."""

import logging
import os
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from onto_induce.errors import InputError
from onto_induce.files import PathLike
from onto_induce.model import Document, Skipped
from onto_induce.progress import Progress, silent
from onto_induce.sources import read_documents
from onto_induce.tables import read_list
from onto_induce.text.detection import by_language
from onto_induce.text.index import Index
from onto_induce.text.indexing import build_index
from onto_induce.text.language import get_language

Source = PathLike | Document
Sources = Source | Iterable[Source]
Words = PathLike | Iterable[str]
"""A file with one entry a line, or the entries themselves."""

_SKIPS_SHOWN = 20
log = logging.getLogger(__name__)


def source_list(sources: Sources) -> list[Source]:
    return [sources] if isinstance(sources, str | os.PathLike | Document) else list(sources)


def word_list(words: Words | None) -> list[str]:
    if isinstance(words, str | os.PathLike):
        return read_list(words)
    return list(dict.fromkeys(word.strip() for word in words or () if word.strip()))


def _report(skipped: Sequence[Skipped]) -> None:
    for skip in skipped[:_SKIPS_SHOWN]:
        log.warning("Skipped %s: %s", skip.source, skip.reason)
    if len(skipped) > _SKIPS_SHOWN:
        log.warning("Skipped %d more.", len(skipped) - _SKIPS_SHOWN)


def load_documents(
    sources: Sources,
    *,
    lang: str | None = None,
    text_column: str | None = None,
    exclude: Iterable[Path] = (),
    progress: Progress = silent,
) -> dict[str, list[Document]]:
    """The documents of each language, the main language first. What is skipped is logged with its reason."""
    code = get_language(lang).code if lang else None
    corpus = read_documents(source_list(sources), text_column=text_column, exclude=exclude, progress=progress)
    groups, foreign = by_language([replace(d, lang=code) for d in corpus.documents] if code else corpus.documents)
    _report([*corpus.skipped, *foreign])
    if not groups:
        raise InputError("No document with text was found.")
    return groups


def load_indexes(
    sources: Sources,
    *,
    lang: str | None = None,
    text_column: str | None = None,
    keep_repeats: bool = False,
    progress: Progress = silent,
) -> list[Index]:
    """An index for each language of the sources, the main language first."""
    groups = load_documents(sources, lang=lang, text_column=text_column, progress=progress)
    return [
        build_index(documents, get_language(code), keep_repeats=keep_repeats, progress=progress)
        for code, documents in groups.items()
    ]
