"""A polite client: it obeys robots.txt and Retry-After, paces itself, checks each redirect and keeps what it got."""

import json
import logging
import time
from collections.abc import Callable, Mapping
from datetime import UTC, datetime
from email.utils import mktime_tz, parsedate_tz
from pathlib import Path
from typing import Any, Self, TypeVar
from urllib.parse import urlencode, urljoin, urlsplit

from protego import Protego

from onto_induce.errors import InputError
from onto_induce.sources.content import Unreadable
from onto_induce.sources.urls import canonical, server
from onto_induce.sources.web import cache, guard, transport
from onto_induce.sources.web.cache import Page
from onto_induce.sources.web.transport import AGENT, Answer, Unreachable

DELAY = 0.5  # seconds between two requests to one server
MAX_WAIT = 120
MAX_REDIRECTS = 5
TRIES = 4

_REDIRECTS = {301, 302, 303, 307, 308}
_PASSING = {429, 500, 502, 503, 504}
_BUSY_WIKI = {"maxlag", "ratelimited"}  # MediaWiki reports these with status 200
_ROBOTS_BYTES = 500 << 10
_MAX_FAILURES = 3  # addresses in a row that a server fails on, before it is left alone

T = TypeVar("T")
log = logging.getLogger(__name__)


class Refused(Unreadable):
    def __init__(self, status: int) -> None:
        remedy = "Try again later." if status in _PASSING else "Check the address, and that it needs no login."
        super().__init__(f"the server answered with status {status}. {remedy}")
        self.status = status


class WrongAnswer(Unreadable):
    """Whatever is at the address is not the API that was expected."""


def named_url(text: str) -> str:
    """An address that the user gave, in its usual spelling."""
    if not (url := canonical(text)):
        raise InputError(f"{text.rpartition('@')[2]}: is not a web address. It should look like https://example.org/.")
    if "@" in urlsplit(text.strip()).netloc:
        raise InputError(f"{url}: holds a login, which would be stored with the results. Put it in ~/.netrc instead.")
    return url


def _retry_after(answer: Answer) -> float | None:
    value = answer.headers.get("Retry-After", "").strip()
    if value.isdecimal():
        return float(value)
    moment = parsedate_tz(value)
    return max(0, mktime_tz(moment) - time.time()) if moment and moment[0] < 10_000 else None


class Fetcher:
    """`home` is the address that the user named. Only its server may be private, or be sent a login."""

    def __init__(self, folder: Path | None = None, delay: float | None = None) -> None:
        self._folder, self._delay = folder, DELAY if delay is None else delay
        self._public, self._intranet = guard.public_session(), guard.Session()
        self._is_private: dict[str, bool] = {}
        self._robots: dict[str, Protego | str] = {}  # the rules, or why they could not be had
        self._delays: dict[str, float] = {}
        self._last_request: dict[str, float] = {}
        self._failures: dict[str, int] = {}
        self._closed: dict[str, str] = {}
        self._from_cache = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._public.close()
        self._intranet.close()
        if self._from_cache:
            log.info("%d pages came from %s. Delete that folder to fetch them afresh.", self._from_cache, self._folder)

    def get(self, url: str, home: str | None) -> Page:
        """A page, if robots.txt allows it."""
        return self._cached(url, home, lambda page: page, obey_robots=True)

    def call(self, url: str, parameters: Mapping[str, object], read: Callable[[Any, str], T]) -> T:
        """Ask a JSON API that the user named. `read` gets the answer and its date; what it refuses is not kept."""

        def parse(page: Page) -> T:
            try:
                return read(json.loads(page.body), page.retrieved)
            except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
                raise WrongAnswer("does not answer as that API should. Check the address.") from error

        return self.download(f"{url}?{urlencode(parameters)}", parse)

    def download(self, url: str, read: Callable[[Page], T]) -> T:
        """From an API that the user named. Its own rules govern it, since robots.txt is addressed to crawlers."""
        return self._cached(url, url, read, obey_robots=False)

    def _cached(self, url: str, home: str | None, read: Callable[[Page], T], *, obey_robots: bool) -> T:
        key = f"{url} {_is_home(url, home)}"
        if self._folder and (page := cache.load(self._folder, key)):
            self._from_cache += 1
            return read(page)
        page = self._follow(url, home, obey_robots=obey_robots)
        result = read(page)
        if self._folder:
            cache.store(self._folder, key, page)
        return result

    def _follow(self, url: str, home: str | None, *, obey_robots: bool) -> Page:
        for _ in range(MAX_REDIRECTS + 1):
            home = home if _is_home(url, home) else None  # a chain that has left home cannot come back
            self._check_address(url, home)
            if obey_robots:
                self._check_robots(url, home)
            status, headers, body = self._persist(url, home)
            if status < 300:
                today = datetime.now(UTC).date().isoformat()
                return Page(url, headers.get("Content-Type", ""), headers.get("Last-Modified", ""), today, body)
            if status not in _REDIRECTS or "Location" not in headers:
                raise Refused(status)
            if not (target := canonical(headers["Location"].encode("latin-1").decode(errors="replace"), url)):
                raise Unreadable("redirects to something that is not a web address.")
            url = target
        raise Unreadable(f"redirects more than {MAX_REDIRECTS} times.")

    def _check_address(self, url: str, home: str | None) -> None:
        """The first answer for a name stands: one that was public is never connected to privately."""
        if server(url) not in self._is_private:
            self._is_private[server(url)] = guard.is_private(url)
        if self._is_private[server(url)] and not home:
            raise guard.PrivateAddress(server(url))

    def _load_robots(self, url: str, home: str | None) -> Protego | str:
        """As RFC 9309 has it: no file allows everything, and a failing server nothing."""
        try:
            body = self._follow(url, home, obey_robots=False).body
        except Unreadable as error:
            if not isinstance(error, Refused) or error.status in _PASSING or error.status >= 500:
                return str(error) if isinstance(error, Unreachable) else f"its robots.txt cannot be read: {error}"
            body = b""
        return Protego.parse(body[:_ROBOTS_BYTES].decode("utf-8-sig", errors="replace"))

    def _check_robots(self, url: str, home: str | None) -> None:
        address = urljoin(url, "/robots.txt")
        if address not in self._robots:
            self._robots[address] = self._load_robots(address, home)
        if isinstance(rules := self._robots[address], str):
            raise Unreadable(rules)
        if not rules.can_fetch(url, AGENT):
            raise Unreadable("is closed to crawlers by the site's robots.txt.")
        self._delays[server(url)] = delay = rules.crawl_delay(AGENT) or 0
        if delay > MAX_WAIT:
            raise Unreadable(f"its robots.txt asks for {delay:g} s between pages. Download them, and name the files.")

    def _send(self, url: str, home: str | None, wait: float) -> Answer:
        name = server(url)
        pause = max(wait, self._delay, self._delays.get(name, 0))
        if name in self._last_request:
            time.sleep(max(0, self._last_request[name] + pause - time.monotonic()))
        try:
            session = self._intranet if self._is_private[name] else self._public
            return transport.request(session, url, may_log_in=bool(home))
        finally:
            self._last_request[name] = time.monotonic()

    def _persist(self, url: str, home: str | None) -> Answer:
        """Try again after a failure that may pass, waiting as long as the server asks or else longer each time."""
        name, wait = server(url), 0.0
        failure: Unreadable
        for attempt in range(1, TRIES + 1):
            if name in self._closed:
                raise Unreadable(self._closed[name])
            try:
                answer = self._send(url, home, wait)
            except Unreachable as error:
                failure, asked = error, None
            else:
                is_busy = answer.headers.get("MediaWiki-API-Error") in _BUSY_WIKI
                if answer.status not in _PASSING and not is_busy:
                    self._failures[name] = 0
                    return answer
                failure, asked = Refused(429 if is_busy else answer.status), _retry_after(answer)
            wait = self._delay * 2**attempt if asked is None else asked
            if wait > MAX_WAIT or (asked and attempt == TRIES):
                self._closed[name] = f"the server asks us to wait {wait:,.0f} s. Try again later."
        self._failures[name] = self._failures.get(name, 0) + 1
        if self._failures[name] >= _MAX_FAILURES:
            self._closed[name] = "the server keeps failing. Try again later."
        raise failure


def _is_home(url: str, home: str | None) -> bool:
    """On the named server, and no less secure than the named address."""
    return home is not None and server(url) == server(home) and (url.startswith("https:") or home.startswith("http:"))
