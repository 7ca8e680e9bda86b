"""Web addresses: which strings are one, their usual spelling, and which belong together."""

import re
from urllib.parse import urljoin, urlsplit, urlunsplit

_URL = re.compile(r"https?://\S", re.IGNORECASE)
_TRACKING = re.compile(r"(?:utm_\w+|fbclid|gclid)=")


def is_url(source: object) -> bool:
    return isinstance(source, str) and bool(_URL.match(source))


def canonical(link: str, base: str = "") -> str | None:
    """A link as a whole address with no fragment, password or tracking; None if it is not for the web."""
    try:
        parts = urlsplit(urljoin(base, link.strip().replace("\\", "/")))
        host, port = parts.hostname, parts.port
    except ValueError:
        return None
    if parts.scheme not in {"http", "https"} or not host:
        return None
    place = f"[{host}]" if ":" in host else host
    place += f":{port}" if port and port != {"http": 80, "https": 443}[parts.scheme] else ""
    query = "&".join(pair for pair in parts.query.split("&") if not _TRACKING.match(pair))
    return urlunsplit((parts.scheme, place, parts.path or "/", query, ""))


def server(url: str) -> str:
    """The host of a canonical address, with its port unless that is the usual one."""
    return urlsplit(url).netloc


def same_site(one: str, other: str) -> bool:
    return server(one).removeprefix("www.") == server(other).removeprefix("www.")
