"""Content negotiation for nginx and Apache."""

from urllib.parse import quote, unquote, urlsplit

from onto_induce.formats import owl
from onto_induce.web.pages import render
from onto_induce.web.site.layout import address_of
from onto_induce.web.site.release import Release

# Neither server compares q-values in a rule. This tries each q from 1 down, and captures the first type that has it.
_TYPE = r".*?(?<oi_best>text/html|text/turtle|application/ld[+]json)"
_PREFERRED = (
    "^(?|" + "|".join([_TYPE + "(?![^,]*q=0)", *(f"{_TYPE}[^,]*q=0[.]{tenth}" for tenth in range(9, 0, -1))]) + ")"
)


def _path(address: str) -> str:
    return unquote(urlsplit(address).path) or "/"


def _quoted(path: str) -> str:
    return '"' + path.replace("\\", "\\\\").replace('"', '\\"') + '"'


def server_rules(release: Release, address: str) -> dict[str, bytes]:
    """`nginx.conf` and `.htaccess`, for a site at `address`."""
    path, classes = _path(address), address_of(owl.namespace(release.thesaurus))
    beside = address == address_of(release.layout.base) and urlsplit(classes).netloc == urlsplit(address).netloc
    values = {
        "preferred": _PREFERRED,
        "path": quote(path),
        "location": _quoted(path),
        "classes": beside and classes and [_quoted(_path(classes)), _quoted(_path(classes).rstrip("/") or "/")],
    }
    return {
        "nginx.conf": render("site/nginx.conf", **values).encode() + b"\n",
        ".htaccess": render("site/htaccess.conf", **values).encode() + b"\n",
    }
