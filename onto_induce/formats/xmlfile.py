"""XML from strangers: its own entities are expanded within bounds, and nothing outside the file is fetched."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from onto_induce.errors import InputError
from onto_induce.files import PathLike

XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
_SAFELY = {"resolve_entities": "internal", "no_network": True, "remove_comments": True, "remove_pis": True}
_USUAL_START = re.compile(rb"""(<\?xml version=.1\.0.( encoding=.utf-8.)? ?\?>)?\s*<rdf:RDF\s""", re.IGNORECASE)


class _Discard:
    """A parser target that builds no tree."""

    def close(self) -> None:
        pass


@contextmanager
def _explained(name: PathLike) -> Iterator[None]:
    from lxml import etree

    try:
        yield
    except etree.XMLSyntaxError as error:
        reason = re.sub(r", line \d+, column \d+$", "", error.msg).strip()
        if re.search("amplification|entity reference loop|entity nesting", reason):
            raise InputError(f"{name}: its XML entities expand without bound. Remove the nested entities.") from error
        if "Excessive depth" in reason:
            raise InputError(f"{name}: nests XML elements more than 256 deep. Save it with less nesting.") from error
        raise InputError(f"{name}, line {error.lineno}: is not well-formed XML ({reason}). Repair it there.") from error


def parse(data: bytes, name: PathLike) -> Any:
    """The root element."""
    from lxml import etree

    with _explained(name):
        return etree.fromstring(data.lstrip(), etree.XMLParser(**_SAFELY))


def root_name(data: bytes, name: PathLike) -> str:
    """The root element's name without its namespace, found without reading the rest."""
    from lxml import etree

    parser, text = etree.XMLPullParser(["start"], **_SAFELY), data.lstrip()
    with _explained(name):
        for start in range(0, len(text), 4096):
            parser.feed(text[start : start + 4096])
            for _, element in parser.read_events():
                return local_name(element)
        return local_name(parser.close())


def local_name(element: Any) -> str:
    return str(element.tag).rpartition("}")[2]


def text_of(element: Any) -> str:
    """Without inline markup and layout."""
    return " ".join("".join(element.itertext()).split())


def check(data: bytes, name: PathLike) -> None:
    from lxml import etree

    with _explained(name):
        etree.fromstring(data, etree.XMLParser(target=_Discard(), **_SAFELY))


def plain(data: bytes, name: PathLike) -> bytes:
    """The same document, known to be whole, in UTF-8 and with no entities left."""
    from lxml import etree

    if _USUAL_START.match(data) and b"\r" not in data:
        check(data, name)
        return data
    return bytes(etree.tostring(parse(data, name), encoding="utf-8"))
