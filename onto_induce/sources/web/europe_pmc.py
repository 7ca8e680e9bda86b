"""Life-science abstracts and open full texts, through Europe PMC's REST API."""

from dataclasses import replace
from functools import partial
from typing import Any
from urllib.parse import quote

from onto_induce.model import Document
from onto_induce.sources import xml
from onto_induce.sources.articles import jats_article
from onto_induce.sources.content import Found, Unreadable
from onto_induce.sources.dates import iso_date
from onto_induce.sources.html import fragment_text
from onto_induce.sources.plain import join_paragraphs
from onto_induce.sources.web.fetch import Fetcher, Refused
from onto_induce.sources.web.services import MAX_RESULT_PAGES, Query, Search, provenance

_PAGE_SIZE = 100


def _abstract(record: Any, retrieved: str) -> Document:
    url = f"https://europepmc.org/article/{quote(record['source'])}/{quote(record['id'])}"
    title, date = fragment_text(record.get("title", "")), record.get("firstPublicationDate") or record.get("pubYear")
    text = join_paragraphs([title, fragment_text(record["abstractText"])])
    open_copy = record.get("pmcid", "") if record.get("isOpenAccess") == "Y" else ""
    fields = provenance(url, retrieved, doi=record.get("doi"), license=record.get("license"), pmcid=open_copy)
    return Document(url, text, None, title or None, iso_date(date), fields)


def _results(answer: Any, retrieved: str) -> tuple[list[Document], str | None]:
    """One page of abstracts, and the cursor of the next. Errors come with status 200."""
    if "errCode" in answer:
        raise Unreadable(f"Europe PMC answered: {str(answer.get('errMsg'))[:200]}")
    records = answer["resultList"]["result"]
    documents = [_abstract(record, retrieved) for record in records if record.get("abstractText")]
    return documents, answer.get("nextCursorMark") if records else None


def _with_full_text(document: Document, url: str, fetcher: Fetcher) -> Document:
    if not (pmcid := dict(document.fields).get("pmcid")):
        return document
    try:
        page = fetcher.download(f"{url}/{quote(pmcid, safe='')}/fullTextXML", lambda page: page)
    except Refused as error:
        if error.status != 404:
            raise
        return document
    try:
        return replace(document, text=jats_article(xml.parse(page.body), pmcid).text or document.text)
    except Unreadable:
        return document


def _search(url: str, fetcher: Fetcher, full_text: bool, query: Query) -> Found:
    asked = {"query": f"({query.text()}) AND HAS_ABSTRACT:y", "format": "json", "resultType": "core"}
    cursor = "*"
    for _ in range(MAX_RESULT_PAGES):
        documents, onward = fetcher.call(
            f"{url}/search", asked | {"pageSize": _PAGE_SIZE, "cursorMark": cursor}, _results
        )
        yield from (_with_full_text(document, url, fetcher) if full_text else document for document in documents)
        if not onward or onward == cursor:
            return
        cursor = onward


def connect(url: str, fetcher: Fetcher, *, full_text: bool = False) -> Search:
    return partial(_search, url.rstrip("/").removesuffix("/search"), fetcher, full_text)
