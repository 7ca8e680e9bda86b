"""Fetched pages on disk, a file each, so that a run which stopped can go on."""

import hashlib
import json
from dataclasses import dataclass
from pathlib import Path

from onto_induce import files

FORMAT = 1


@dataclass(frozen=True, slots=True)
class Page:
    url: str  # after redirects
    media_type: str
    modified: str  # the Last-Modified header
    retrieved: str  # ISO date
    body: bytes


def _path(folder: Path, key: str) -> Path:
    return folder / f"{hashlib.sha256(key.encode(errors='replace')).hexdigest()[:32]}.page"


def load(folder: Path, key: str) -> Page | None:
    """None for a page that is absent, damaged or in another format: it is then fetched again."""
    try:
        head, _, body = _path(folder, key).read_bytes().partition(b"\n")
        version, size, url, media_type, modified, retrieved = json.loads(head)
    except (OSError, ValueError, TypeError):
        return None
    return Page(url, media_type, modified, retrieved, body) if (version, size) == (FORMAT, len(body)) else None


def store(folder: Path, key: str, page: Page) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    head = json.dumps([FORMAT, len(page.body), page.url, page.media_type, page.modified, page.retrieved])
    with files.replacing(_path(folder, key)) as file:
        file.writelines([head.encode(), b"\n", page.body])
