"""Gather a corpus from the web."""

import os
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from onto_induce.api.corpus import Words, word_list
from onto_induce.errors import InputError
from onto_induce.files import PathLike
from onto_induce.model import Document, Skipped
from onto_induce.progress import Progress, silent
from onto_induce.sources import collection
from onto_induce.sources.content import Found, Unreadable
from onto_induce.sources.corpus import gather, report_skipped, split_sources
from onto_induce.sources.web.services import Query, Search

if TYPE_CHECKING:
    from onto_induce.sources.web.fetch import Fetcher

EUROPE_PMC = "https://www.ebi.ac.uk/europepmc/webservices/rest"


@dataclass(frozen=True, slots=True)
class Collection:
    """What one run of `collect` found. The file at `path` also keeps the documents of earlier runs."""

    path: Path
    documents: tuple[Document, ...]
    added: int  # the documents that the file did not have yet
    skipped: tuple[Skipped, ...]
    not_found: tuple[str, ...]  # the terms for which no service had a document


def _wikipedia(lang: str) -> str:
    if not re.fullmatch(r"[a-z]{2,12}(-[a-z]{2,10}){0,2}", lang := lang.lower()):
        raise InputError(f"{lang!r} is not the code of a Wikipedia. Give one such as en or es.")
    return f"https://{lang}.wikipedia.org/w/api.php"


def _connect(kind: str, url: str, fetcher: "Fetcher", lang: str | None, full_text: bool) -> Search:
    from onto_induce.sources.web import europe_pmc, mediawiki, searxng

    if kind == "europe_pmc":
        return europe_pmc.connect(url, fetcher, full_text=full_text)
    return searxng.connect(url, fetcher, lang=lang) if kind == "searxng" else mediawiki.connect(url, fetcher)


def _best(found: Found, wanted: int) -> Found:
    for entry in found:
        yield entry
        if not (wanted := wanted - isinstance(entry, Document)):
            return


def _tagged(found: Mapping[str, list[Document | Skipped]]) -> Found:
    """Each document with the terms that led to it."""
    terms: dict[str, dict[str, None]] = {}
    for term, entries in sorted(found.items()):
        for entry in entries:
            if isinstance(entry, Document):
                terms.setdefault(entry.id, {})[term] = None
    for entry in (entry for entries in found.values() for entry in entries):
        if isinstance(entry, Document):
            entry = replace(entry, fields=(*entry.fields, ("terms", " | ".join(terms[entry.id]))))
        yield entry


def _check_request(terms: list[str], has_services: bool, has_urls: bool, paths: list[Path]) -> None:
    if paths:
        raise InputError(f"{paths[0]}: is not a URL, a list of URLs or a sitemap. Give a list of terms with --terms.")
    if has_services and not terms:
        raise InputError("There are no terms to search for. List them in a file, and give it with --terms.")
    if not has_services and (terms or not has_urls):
        raise InputError(
            "Name where to look: --wikipedia, --mediawiki, --europe-pmc or --searxng with --terms, or a URL."
        )


def collect(
    output: PathLike,
    *,
    terms: Words = (),
    wikipedia: str | None = None,
    mediawiki: str | None = None,
    europe_pmc: bool | str = False,
    searxng: str | None = None,
    per_term: int = 10,
    context: str = "",
    full_text: bool = False,
    lang: str | None = None,
    urls: PathLike | Iterable[PathLike] = (),
    crawl: int = 0,
    delay: float | None = None,
    progress: Progress = silent,
) -> Collection:
    """Add documents about `terms`, and the pages at `urls`, to the JSON Lines file `output`.

    `wikipedia` is a language code; `mediawiki` and `searxng` are addresses; `europe_pmc` is True or a mirror's address.
    Every answer is cached beside the output, so that the same call goes on from where a failed one stopped.
    """
    from onto_induce.sources.web.crawl import read_urls
    from onto_induce.sources.web.fetch import Fetcher, named_url

    if per_term < 1:
        raise InputError("--per-term must be 1 or more.")
    path = Path(output)
    stored = collection.load(path)
    words = word_list(terms)
    paths, addresses = split_sources([urls] if isinstance(urls, str | os.PathLike) else urls)
    named = {
        "wikipedia": wikipedia and _wikipedia(wikipedia),
        "mediawiki": mediawiki,
        "europe_pmc": EUROPE_PMC if europe_pmc is True else europe_pmc,
        "searxng": searxng,
    }
    services = {kind: named_url(url) for kind, url in named.items() if url}
    _check_request(words, bool(services), bool(addresses), paths)

    by_term: dict[str, list[Document | Skipped]] = {word: [] for word in words}
    with Fetcher(path.with_name(f".{path.name}.cache"), delay) as fetcher:
        for kind, url in services.items():
            try:
                search = _connect(kind, url, fetcher, lang, full_text)
                for done, word in enumerate(by_term, 1):
                    by_term[word] += _best(search(Query(word, context)), per_term)
                    progress(f"Searching {kind.replace('_', ' ')}", done, len(by_term))
            except Unreadable as error:
                raise InputError(f"{url}: {error} The same command goes on from where this one stopped.") from error
        corpus = gather([*_tagged(by_term), *read_urls(addresses, fetcher, crawl=crawl, progress=progress)])

    report_skipped(corpus.skipped)
    if not corpus.documents:
        raise InputError("No document was found. Check the terms, their language and the addresses.")
    records = {document.id: collection.record(document) for document in corpus.documents}
    collection.save(path, (stored | records).values())
    missing = (word for word, entries in by_term.items() if not any(isinstance(e, Document) for e in entries))
    return Collection(path, corpus.documents, len(records.keys() - stored), corpus.skipped, tuple(missing))
