"""Files that only point to pages: lists of URLs, and sitemaps."""

import re
from contextlib import suppress
from pathlib import Path

from onto_induce import files
from onto_induce.errors import InputError
from onto_induce.sources.archives import Allowance, gunzip
from onto_induce.sources.content import Content
from onto_induce.sources.urls import is_url

MAX_LIST_BYTES = 50 << 20  # as for a sitemap

_LIST_SUFFIXES = {"", ".txt", ".urls", ".csv", ".tsv"}


def listed_urls(text: str) -> list[str]:
    """The addresses, if the text holds nothing else but comments and perhaps a header."""
    if "://" not in text[:10_000]:
        return []
    lines = [line for line in (line.strip().strip('"') for line in text.splitlines()) if line and line[0] != "#"]
    lines = lines[1:] if lines and lines[0].lower() in {"url", "urls", "link", "links"} else lines
    return lines if all(is_url(line) and len(line.split()) == 1 for line in lines) else []


def _sitemap_urls(data: bytes) -> list[str]:
    if not re.search(rb"<(\w+:)?(urlset|sitemapindex)\b", data[:4000].replace(b"\0", b"")):
        return []
    from onto_induce.sources import xml

    entries = xml.parse(data).iter("{*}url", "{*}sitemap")
    return [url for entry in entries if is_url(url := (entry.findtext("{*}loc") or "").strip())]


def urls_in(content: Content) -> list[str]:
    """The addresses in a list or a sitemap; none for any other content, whose reader then says what is wrong."""
    with suppress(InputError):
        data = gunzip(content.data, Allowance(0)) if content.data.startswith(b"\x1f\x8b") else content.data
        if content.suffix == ".xml":
            return _sitemap_urls(data)
        if content.suffix in _LIST_SUFFIXES:
            return listed_urls(files.decode(data, content.name))
    return []


def urls_in_file(path: Path) -> list[str]:
    suffix = files.suffix(path)
    with suppress(OSError):
        if suffix in {".xml", *_LIST_SUFFIXES} and path.is_file() and path.stat().st_size <= MAX_LIST_BYTES:
            return urls_in(Content(path.name, suffix, path.read_bytes()))
    return []
