"""Many sources to one corpus: each text once, under an id that does not depend on the order of the sources."""

import hashlib
import logging
import os
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from onto_induce.errors import InputError
from onto_induce.files import PathLike
from onto_induce.model import Document, Skipped
from onto_induce.progress import Progress, silent
from onto_induce.sources import folders
from onto_induce.sources.parsing import read_files
from onto_induce.sources.plain import normalise
from onto_induce.sources.url_lists import urls_in_file
from onto_induce.sources.urls import is_url

_SKIPS_SHOWN = 20
log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Corpus:
    """Documents in the order of their ids, and what was left out."""

    documents: tuple[Document, ...]
    skipped: tuple[Skipped, ...] = ()


def report_skipped(skipped: Sequence[Skipped]) -> None:
    """A line for each reason, so that a site's hundred pictures do not hide one damaged document."""
    by_reason: dict[str, list[str]] = {}
    for skip in skipped:
        by_reason.setdefault(skip.reason, []).append(skip.source)
    groups = list(by_reason.items())
    for reason, names in groups[:_SKIPS_SHOWN]:
        more = f" and {len(names) - _SKIPS_SHOWN:,} more" if names[_SKIPS_SHOWN:] else ""
        log.warning("Skipped %s%s: %s", ", ".join(names[:_SKIPS_SHOWN]), more, reason)
    if rest := sum(len(names) for _, names in groups[_SKIPS_SHOWN:]):
        log.warning("Skipped %d more.", rest)


def read_documents(
    sources: Iterable[PathLike | Document],
    *,
    text_column: str | None = None,
    exclude: Iterable[Path] = (),
    crawl: int = 0,
    cache: Path | None = None,
    progress: Progress = silent,
) -> Corpus:
    """Read files, folders and URLs. A path that does not exist is an error; whatever cannot be read is skipped.

    With `crawl`, links are followed from each URL to that many pages of its site.
    Fetched pages and parsed files are kept in the folder `cache`.
    """
    given = [sources] if isinstance(sources, str | os.PathLike | Document) else list(sources)
    found: list[Document | Skipped] = [source for source in given if isinstance(source, Document)]
    paths, urls = split_sources(source for source in given if not isinstance(source, Document))
    listed = folders.list_files(paths, exclude)
    found += [entry for entry in listed if isinstance(entry, Skipped)]
    readable = [entry for entry in listed if isinstance(entry, folders.File)]
    found += read_files(readable, text_column, cache and cache / "parsed", progress)
    if urls:
        from onto_induce.sources.web.crawl import read_urls
        from onto_induce.sources.web.fetch import Fetcher

        with Fetcher(cache and cache / "web") as fetcher:
            found += read_urls(urls, fetcher, crawl=crawl, text_column=text_column, progress=progress)
    return gather(found)


def split_sources(sources: Iterable[PathLike]) -> tuple[list[Path], list[str]]:
    """The paths, and the URLs: those that are named, and those in a list or a sitemap that is named."""
    paths, urls = [], []
    for source in sources:
        if is_url(source):
            urls.append(str(source))
        elif not os.path.exists(source):  # noqa: PTH110 (Path.exists raises on a name that is too long)
            raise InputError(
                f"{str(source)[:300]}: no such file or folder. Check the path, or start a URL with https://."
            )
        elif listed := urls_in_file(Path(source)):
            urls += listed
        else:
            paths.append(Path(source))
    return paths, urls


def gather(found: Sequence[Document | Skipped]) -> Corpus:
    skipped = {entry for entry in found if isinstance(entry, Skipped)}
    documents = _with_unique_ids(_distinct(entry for entry in found if isinstance(entry, Document)))
    return Corpus(
        tuple(sorted(documents, key=lambda document: document.id)),
        tuple(sorted(skipped, key=lambda entry: (entry.source, entry.reason))),
    )


def _distinct(documents: Iterable[Document]) -> list[Document]:
    """Of the documents with one text, the one with the first id."""
    kept: dict[str, Document] = {}
    for document in documents:
        text = normalise(document.text)
        twin = kept.get(text)
        if text and (twin is None or _precedence(document) < _precedence(twin)):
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
