"""Where each IRI lives in the site: a folder, named by what follows the base IRI, that holds three index files."""

import re
import sys
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from hashlib import sha256
from urllib.parse import quote, unquote

from onto_induce.web.payload import common_base

INDEXES = ("index.html", "index.ttl", "index.jsonld")
_OWN_FILES = {*INDEXES, "downloads.html", "changes.html", "changes.json", "void.ttl", "nginx.conf"}
_OWN_FOLDERS = {"assets", "downloads", "a-z", "elsewhere"}
_UNSAFE = re.compile(
    r'^\.|[\x00-\x1f\\\ufffd]|[:*?"<>|]|[. ]$' if sys.platform == "win32" else r"^\.|[\x00-\x1f\\\ufffd]"
)
_IGNORES_CASE = sys.platform in ("win32", "darwin")


@dataclass(frozen=True)
class Layout:
    base: str
    folders: dict[str, str]  # by IRI; each is empty or ends in a slash
    links: dict[str, str]  # the same, as relative addresses

    @property
    def misplaced(self) -> list[str]:
        """The IRIs that have a page, but not at their own address."""
        return [iri for iri, folder in self.folders.items() if folder.startswith("elsewhere/")]


def base_of(iris: Iterable[str]) -> str:
    """The beginning that the IRIs of the most usual host share."""
    hosts = {iri: re.match(r"[^:]*:(//[^/#]*[/#]?)?", iri + ":")[0] for iri in iris}  # type: ignore[index]
    usual = Counter(sorted(hosts.values())).most_common(1)[0][0]
    base = common_base([iri for iri, host in hosts.items() if host == usual])
    return max(usual, base, key=len)


def address_of(base: str) -> str:
    """Where a site must be for its IRIs to lead to it. Empty for IRIs that are not web addresses."""
    return base.partition("#")[0].rstrip("/") + "/" if re.match(r"https?://", base) else ""


def _own_folder(iri: str, base: str) -> str | None:
    if iri.rstrip("/#") == base.rstrip("/#"):
        return ""
    local = iri.removeprefix(base)
    parts = unquote(local).removesuffix("/").split("/")
    taken = (
        parts[0].lower() in _OWN_FILES or (parts[0].lower() in _OWN_FOLDERS and parts[1:]) or parts[0] == "elsewhere"
    )
    odd = any(not 0 < len(p.encode()) < 250 or p.lower() in INDEXES or _UNSAFE.search(p) for p in parts)
    return (
        None if local == iri or taken or odd or re.search("[?#]", local) or len(local) > 800 else "/".join(parts) + "/"
    )


def lay_out(base: str, required: Iterable[str], optional: Iterable[str]) -> Layout:
    """Each `required` IRI gets a folder. An `optional` one gets it only if it can be at its own address."""
    folders: dict[str, str] = {}
    used = {""}

    def place(iri: str) -> bool:
        folder = _own_folder(iri, base)
        key = folder.casefold() if folder and _IGNORES_CASE else folder
        if folder is None or key in used:
            return False
        used.add(key or "")
        folders[iri] = folder
        return True

    for iri in sorted(required):
        if not place(iri):
            folders[iri] = f"elsewhere/{sha256(iri.encode()).hexdigest()[:16]}/"
    for iri in sorted(set(optional) - folders.keys()):
        place(iri)
    return Layout(base, folders, {iri: quote(folder) for iri, folder in folders.items()})
