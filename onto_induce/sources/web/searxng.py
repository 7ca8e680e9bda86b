"""The open web, through a SearXNG instance. It gives addresses, and the pages come from their own sites."""

from functools import partial
from typing import Any

from onto_induce.model import Skipped
from onto_induce.sources.content import Found, Unreadable
from onto_induce.sources.urls import canonical
from onto_induce.sources.web.crawl import read_page
from onto_induce.sources.web.fetch import Fetcher, Refused
from onto_induce.sources.web.services import Query, Search

MAX_PAGES = 10


class _EnginesFailed(Unreadable):
    pass


def _addresses(answer: Any, _: str, *, is_first: bool) -> list[str]:
    """An empty first page means nothing if the engines failed: that answer must not be kept."""
    failed = answer.get("unresponsive_engines")
    if is_first and failed and not answer["results"]:
        raise _EnginesFailed("; ".join(": ".join(map(str, engine)) for engine in failed)[:200])
    return list(filter(None, (canonical(result.get("url") or "") for result in answer["results"])))


def _result_page(url: str, fetcher: Fetcher, parameters: dict[str, object]) -> list[str]:
    try:
        return fetcher.call(url, parameters, partial(_addresses, is_first=parameters["pageno"] == 1))
    except Refused as error:
        if error.status == 403:
            raise Unreadable("refuses to answer in JSON. Add json to search.formats in its settings.yml.") from error
        raise


def _search(url: str, fetcher: Fetcher, lang: str | None, query: Query) -> Found:
    asked, seen = {"q": query.text(), "format": "json"} | ({"language": lang} if lang else {}), set[str]()
    for number in range(1, MAX_PAGES + 1):
        try:
            addresses = _result_page(url, fetcher, {**asked, "pageno": number})
        except _EnginesFailed as error:
            yield Skipped(query.term, f"no results, and some of SearXNG's engines failed ({error}). Try again later.")
            return
        fresh = [address for address in dict.fromkeys(addresses) if address not in seen]
        if not fresh:
            return
        seen.update(fresh)
        for address in fresh:
            yield from read_page(address, fetcher)


def connect(url: str, fetcher: Fetcher, *, lang: str | None = None) -> Search:
    return partial(_search, url.partition("?")[0].rstrip("/").removesuffix("/search") + "/search", fetcher, lang)
