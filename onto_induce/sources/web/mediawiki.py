"""Wikipedia and other wikis, through MediaWiki's Action API."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple, TypeVar
from urllib.parse import urljoin

from onto_induce.model import Document, Skipped
from onto_induce.sources.content import Found, Unreadable
from onto_induce.sources.dates import iso_date
from onto_induce.sources.html import fragment_text
from onto_induce.sources.plain import join_paragraphs
from onto_induce.sources.web.fetch import Fetcher, Refused, WrongAnswer
from onto_induce.sources.web.services import MAX_RESULT_PAGES, Query, Search, provenance

_PAGE_SIZE = 50
_COMMON = {"format": "json", "formatversion": 2, "maxlag": 5}
_GONE = {"nosuchpageid", "nosuchrevid", "missingtitle", "permissiondenied"}

T = TypeVar("T")


class WikiError(Unreadable):
    def __init__(self, code: str, explanation: str) -> None:
        remedy = " The wiki needs a login: export its pages, and name the files." * (code == "readapidenied")
        super().__init__(f"the wiki answered {code}: {explanation[:200]}{remedy}")
        self.code = code


class _Hit(NamedTuple):
    rank: int
    title: str
    url: str
    revision: int
    date: str | None


def _call(fetcher: Fetcher, api: str, read: Callable[[Any, str], T], **parameters: object) -> T:
    def checked(answer: Any, retrieved: str) -> T:
        if "error" in answer:
            raise WikiError(answer["error"]["code"], answer["error"].get("info", ""))
        return read(answer, retrieved)

    return fetcher.call(api, parameters | _COMMON, checked)


def _find_api(url: str, fetcher: Fetcher) -> tuple[str, str]:
    """The wiki's api.php, from any address on the wiki, and the licence of its text."""
    base = url.partition("?")[0].partition("index.php")[0]
    guesses = [f"{base.rstrip('/')}/api.php", urljoin(base, "/w/api.php"), urljoin(base, "/api.php")]
    for api in [base] if base.endswith("api.php") else dict.fromkeys(guesses):
        try:
            return api, _call(fetcher, api, _licence, action="query", meta="siteinfo", siprop="rightsinfo")
        except Unreadable as error:
            if not isinstance(error, WrongAnswer) and not (isinstance(error, Refused) and error.status == 404):
                raise
    raise Unreadable("is not a MediaWiki. Give the address of api.php, which its page Special:Version shows.")


def _licence(answer: Any, _: str) -> str:
    return str(answer["query"]["rightsinfo"].get("text") or "")


def _results(answer: Any, _: str) -> tuple[list[_Hit], dict[str, object]]:
    """The articles of one batch, and the parameters that ask for the next."""
    hits = [
        _Hit(
            int(page["index"]),
            str(page["title"]),
            str(page["fullurl"]),
            int(last["revid"]),
            iso_date(last["timestamp"]),
        )
        for page in answer.get("query", {}).get("pages", [])
        for last in page.get("revisions", [])
        if not page.get("redirect") and "disambiguation" not in page.get("pageprops", {})
    ]
    return sorted(hits), dict(answer.get("continue", {}))


def _hits(query: Query, fetcher: Fetcher, api: str) -> Iterator[_Hit]:
    search = {"generator": "search", "gsrsearch": query.text(), "gsrwhat": "text", "gsrlimit": _PAGE_SIZE}
    about = {"prop": "info|revisions|pageprops", "inprop": "url", "rvprop": "ids|timestamp", "ppprop": "disambiguation"}
    onward: dict[str, object] = {}
    for _ in range(MAX_RESULT_PAGES):
        hits, onward = _call(fetcher, api, _results, action="query", **search, **about, **onward)
        yield from hits
        if not onward:
            return


def _article(hit: _Hit, licence: str, answer: Any, retrieved: str) -> Document:
    text = join_paragraphs([hit.title, fragment_text(answer["parse"]["text"])])
    return Document(hit.url, text, None, hit.title, hit.date, provenance(hit.url, retrieved, license=licence))


def connect(url: str, fetcher: Fetcher) -> Search:
    api, licence = _find_api(url, fetcher)
    plain = {"prop": "text", "disableeditsection": 1, "disabletoc": 1, "disablelimitreport": 1}

    def search(query: Query) -> Found:
        for hit in _hits(query, fetcher, api):
            try:
                yield _call(fetcher, api, partial(_article, hit, licence), action="parse", oldid=hit.revision, **plain)
            except WikiError as error:
                if error.code not in _GONE:
                    raise
                yield Skipped(hit.url, str(error))

    return search
