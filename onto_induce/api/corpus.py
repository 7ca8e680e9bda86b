"""From the SOURCE arguments that most verbs take to an index for each language."""

import logging
import os
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from onto_induce.errors import InputError, command_line
from onto_induce.files import PathLike
from onto_induce.model import Document, Skipped
from onto_induce.progress import Progress, silent
from onto_induce.sources import Corpus, read_documents, report_skipped
from onto_induce.tables import read_list
from onto_induce.text.detection import by_language, detect
from onto_induce.text.general import GeneralModel, corpus_model
from onto_induce.text.index import Index
from onto_induce.text.indexing import build_index
from onto_induce.text.language import get_language

if TYPE_CHECKING:
    from onto_induce.workspace import Workspace

Source = PathLike | Document
Sources = Source | Iterable[Source]
Words = PathLike | Iterable[str]
"""A file with one entry a line, or the entries themselves."""

Value = TypeVar("Value")
_CHECKED, _ENOUGH_TO_TELL = 50, 500  # documents, characters

log = logging.getLogger(__name__)


def source_list(sources: Sources) -> list[Source]:
    given = [sources] if isinstance(sources, str | os.PathLike | Document) else list(sources)
    if any(isinstance(source, str) and not source.strip() for source in given):
        raise InputError('A source is empty text. Name a file or folder, or "." for the current one.')
    return given


def word_list(words: Words | None) -> list[str]:
    if isinstance(words, str | os.PathLike):
        return read_list(words)
    return list(dict.fromkeys(word.strip() for word in words or () if word.strip()))


def workspace_of(sources: Sequence[Source]) -> "Workspace | None":
    """The workspace, if that is the one source."""
    if len(sources) != 1 or isinstance(sources[0], Document):
        return None
    if not os.path.isfile(Path(sources[0], "project.toml")):  # noqa: PTH113 - Path's raises on a name that is too long
        return None
    from onto_induce.workspace import Workspace

    return Workspace.open(sources[0])


def group_documents(corpus: Corpus, languages: Sequence[str] = ()) -> dict[str, list[Document]]:
    """The documents of each language, the main language first. What is skipped is logged with its reason.

    One language is taken to be that of every document. Several choose among the documents, and set the order.
    """
    codes = list(dict.fromkeys(get_language(tag).code for tag in languages))
    documents = [replace(d, lang=codes[0]) for d in corpus.documents] if len(codes) == 1 else corpus.documents
    if len(codes) == 1:
        _warn_of_other_language(corpus.documents, codes[0])
    groups, skipped = by_language(documents)
    if codes:
        unasked = [(code, document) for code in groups if code not in codes for document in groups[code]]
        skipped += [Skipped(d.id, f"its language ({code}) is not among those asked for.") for code, d in unasked]
        groups = {code: groups[code] for code in codes if code in groups}
    report_skipped([*corpus.skipped, *skipped])
    if not groups and (corpus.skipped or skipped):
        first = [*corpus.skipped, *skipped][0]
        raise InputError(f"No document could be used. The first that was skipped is {first.source}: {first.reason}")
    if not groups:
        raise InputError("The corpus is empty: no document with text was found. Name a folder or file that has some.")
    return groups


def _warn_of_other_language(documents: Sequence[Document], code: str) -> None:
    sample = [d for d in documents[:: 1 + len(documents) // _CHECKED] if len(d.text) >= _ENOUGH_TO_TELL]
    found = zip(sample, detect([document.text for document in sample]) if sample else (), strict=True)
    if len(others := [(d.id, its) for d, its in found if its != code]) > len(sample) / 4:
        log.warning(
            "Every document is read as %s, but %s and others like it seem to be in %s. To have languages detected, "
            "give no --lang, and no languages in project.toml.",
            code,
            *others[0],
        )


def read_sources(
    sources: Iterable[Source], text_column: str | None = None, progress: Progress = silent, **options: Any
) -> Corpus:
    """The documents of files, folders and URLs. A workspace stands for its own sources."""
    plain: list[Source] = []
    pending, seen = list(sources), set()
    for source in pending:
        if not (workspace := workspace_of([source])):
            plain.append(source)
        elif workspace.folder.resolve() not in seen:
            seen.add(workspace.folder.resolve())
            chosen = workspace.settings
            workspace.check_paths(chosen.sources)
            pending += chosen.sources
            text_column = text_column or chosen.text_column
            options = {"crawl": chosen.crawl, "cache": workspace.cache if workspace.is_writable else None} | options
    return read_documents(plain, text_column=text_column, progress=progress, **options)


def load_documents(
    sources: Sources, *, lang: str | None = None, text_column: str | None = None, progress: Progress = silent
) -> dict[str, list[Document]]:
    """The documents of each language, the main language first."""
    given = source_list(sources)
    languages = workspace.settings.languages if (workspace := workspace_of(given)) else ()
    groups = group_documents(
        read_sources(given, text_column, progress), [lang] if lang and not workspace else languages
    )
    return _only(groups, lang) if workspace else groups


def _only(groups: dict[str, Value], lang: str | None) -> dict[str, Value]:
    """A workspace knows its documents' languages, so there `lang` chooses among them."""
    if lang is None:
        return groups
    if (code := get_language(lang).code) not in groups:
        raise InputError(f"The workspace has no documents in {code}. It has: {', '.join(groups)}.")
    return {code: groups[code]}


@cache  # once, though a command may load its corpus twice
def _warn_of_outdated_index(folder: Path) -> None:
    log.warning(
        "The workspace's index is damaged or from another version, so every command reads and indexes the documents "
        "again. To renew it, run: %s",
        command_line("induce", folder),
    )


def load_indexes(
    sources: Sources,
    *,
    lang: str | None = None,
    text_column: str | None = None,
    keep_repeats: bool = False,
    progress: Progress = silent,
) -> list[Index]:
    """An index for each language of the sources, the main language first. A workspace answers from its last run."""
    given = source_list(sources)
    if (workspace := workspace_of(given)) and text_column is None and workspace.is_writable:
        from onto_induce.workspace import indexes

        with workspace.lock("index"):
            cached = indexes.load(workspace.cache, keep_repeats, progress)
        if cached:
            return list(_only({index.language.code: index for index in cached}, lang).values())
        if indexes.was_built(workspace.cache):
            _warn_of_outdated_index(workspace.folder)
    groups = load_documents(given, lang=lang, text_column=text_column, progress=progress)
    return [
        build_index(documents, get_language(code), keep_repeats=keep_repeats, progress=progress)
        for code, documents in groups.items()
    ]


def load_general(sources: Sources | None, progress: Progress = silent) -> dict[str, GeneralModel]:
    """The general-language models of a user's corpus of everyday text, by language."""
    try:
        indexes = load_indexes(sources, progress=progress) if sources else []
    except InputError as error:
        raise InputError(f"The general corpus cannot be read. {error}") from error
    return {index.language.code: corpus_model(index) for index in indexes}
