"""Pages, sitemaps and whole sites to documents."""

import heapq
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from urllib.parse import urljoin, urlsplit

from onto_induce import files
from onto_induce.model import Document, Skipped
from onto_induce.progress import Progress, silent
from onto_induce.sources import html
from onto_induce.sources.content import Content, Found, Unreadable
from onto_induce.sources.dates import iso_date
from onto_induce.sources.readers import SUFFIXES, read_content
from onto_induce.sources.url_lists import urls_in
from onto_induce.sources.urls import canonical, same_site
from onto_induce.sources.web.cache import Page
from onto_induce.sources.web.fetch import Fetcher, named_url

MAX_LISTED_PAGES = 10_000  # from one sitemap or list on the web, unless `crawl` sets the number
MAX_LISTS = 100  # that one address leads to

_SUFFIXES = {
    "text/html": ".html",
    "application/xhtml+xml": ".html",
    "text/markdown": ".md",
    "text/csv": ".csv",
    "text/xml": ".xml",
    "application/xml": ".xml",
    "application/json": ".json",
    "application/pdf": ".pdf",
    "application/epub+zip": ".epub",
    "application/vnd.oasis.opendocument.text": ".odt",
    "application/vnd.openxmlformats-officedocument.wordprocessingml.document": ".docx",
    "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet": ".xlsx",
}
_CHARSET = re.compile(r'charset="?(?!iso-8859-1\b)([\w-]+)', re.IGNORECASE)  # on the web, that one means Windows-1252
_NOT_FOLLOWED = re.compile(
    r"\.(jpe?g|png|gif|svg|webp|avif|ico|tiff?|mp[34]|ogg|wav|webm|mov|css|js|json|xml|rss|atom|woff2?|zip|t?gz|bz2"
    r"|xz|7z|rar|exe|msi|dmg|iso|deb|rpm|whl|jar)$|[?&]((ve)?action|diff|oldid|printable|replytocom)=",
    re.IGNORECASE,
)


def _suffix(page: Page) -> str:
    media_type, named = page.media_type.split(";")[0].strip().lower(), files.suffix(urlsplit(page.url).path)
    if media_type in _SUFFIXES:
        return ".jsonl" if named == ".jsonl" and media_type != "text/html" else _SUFFIXES[media_type]
    if named and named in SUFFIXES:
        return named
    if media_type == "text/plain":
        return ".txt"
    raise Unreadable(f"is {media_type[:60] or 'of no stated type'}, which is not read.")


def _content(page: Page, text_column: str | None) -> Content:
    charset = _CHARSET.search(page.media_type)
    return Content(page.url, _suffix(page), page.body, text_column, charset[1] if charset else "utf-8")


def _documents(page: Page, content: Content) -> Found:
    for entry in read_content(content):
        if isinstance(entry, Document):
            fields = dict(entry.fields) | {"url": page.url, "retrieved": page.retrieved}
            date = entry.date or (iso_date(page.modified) if entry.id == page.url else None)
            entry = replace(entry, date=date, fields=tuple(sorted(fields.items())))
        yield entry


def read_page(url: str, fetcher: Fetcher) -> Found:
    """One page that the user did not name, such as a search result."""
    try:
        page = fetcher.get(url, home=None)
        yield from _documents(page, _content(page, None))
    except Unreadable as error:
        yield Skipped(url, str(error))


def _links(content: Content) -> Iterator[str]:
    with suppress(Exception):  # the page's reader has already said what is wrong with it
        page = html.parse(content.text())
        if re.search("nofollow|none", html.metadata(page).get("robots", "").lower()):
            return
        base = (page.base and canonical(html.attribute(page.base, "href"), content.name)) or content.name
        for anchor in page.find_all("a", href=True):
            url = canonical(html.attribute(anchor, "href"), base)
            if url and "nofollow" not in html.attribute(anchor, "rel").lower() and not _NOT_FOLLOWED.search(url):
                yield url


class _Frontier:
    """Addresses still to fetch: breadth first, and those under the first one's folder before the others."""

    def __init__(self, start: str) -> None:
        self.folder, self.seen, self.queue = urlsplit(urljoin(start, ".")).path, {start}, [(False, 0, start)]

    def add(self, urls: Iterable[str]) -> None:
        for url in urls:
            if url not in self.seen:
                self.seen.add(url)
                heapq.heappush(self.queue, (not urlsplit(url).path.startswith(self.folder), len(self.seen), url))

    def pop(self) -> str:
        return heapq.heappop(self.queue)[-1]


def _read_site(start: str, fetcher: Fetcher, crawl: int, text_column: str | None, progress: Progress) -> Found:
    frontier, site, limit, pages, lists = _Frontier(start), start, crawl or MAX_LISTED_PAGES, 0, 0
    while frontier.queue and pages < limit:
        url = frontier.pop()
        pages += 1
        try:
            page = fetcher.get(url, home=start if same_site(site, start) else None)
            site = page.url if url == start else site
            if same_site(url, site) and not same_site(page.url, site):
                raise Unreadable("redirects to another site.")
            frontier.seen.add(page.url)
            content = _content(page, text_column)
        except Unreadable as error:
            yield Skipped(url, str(error))
            continue
        if lists < MAX_LISTS and (url == start or content.suffix == ".xml") and (listed := urls_in(content)):
            pages, lists = pages - 1, lists + 1
            urls = list(filter(None, map(canonical, listed)))
            own = [link for link in urls if content.suffix != ".xml" or same_site(link, site)]
            frontier.add(own)
            if len(own) < len(urls):
                yield Skipped(url, f"{len(urls) - len(own):,} of its addresses are on other sites.")
            continue
        yield from _documents(page, content)
        if crawl and content.suffix == ".html":
            frontier.add(link for link in _links(content) if same_site(link, site))
        if len(frontier.seen) > 2:
            progress("Crawling", pages, min(limit, pages + len(frontier.queue)))
    if frontier.queue:
        yield Skipped(
            start, f"{len(frontier.queue):,} more pages lie past the limit of {limit:,}. Raise it with --crawl."
        )


def read_urls(
    urls: Iterable[str],
    fetcher: Fetcher,
    *,
    crawl: int = 0,
    text_column: str | None = None,
    progress: Progress = silent,
) -> Found:
    """The pages that the user named, those that a named list or sitemap holds, and with `crawl` those they link to."""
    starts = sorted(set(map(named_url, urls)))
    for done, start in enumerate(starts, 1):
        yield from _read_site(start, fetcher, crawl, text_column, progress)
        progress("Fetching", done, len(starts))
