"""XML that can load nothing from elsewhere, and the text of its elements."""

import io
from collections.abc import Callable, Iterator
from html import unescape
from typing import Any

from lxml import etree

from onto_induce.sources.content import Unreadable
from onto_induce.sources.layout import Event, Role, lay_out
from onto_induce.sources.plain import normalise

Element = Any  # lxml has no type hints


def tag(element: Element) -> str:
    """The element's name without its namespace."""
    return element.tag.rpartition("}")[2] if isinstance(element.tag, str) else ""


def stream(data: bytes, event: str = "end", name: str | None = None) -> Iterator[Element]:
    options = {"resolve_entities": False, "load_dtd": False, "no_network": True, "remove_comments": True}
    try:
        for _, element in etree.iterparse(io.BytesIO(data.lstrip(b" \t\r\n")), [event], tag=name, **options):
            yield element
    except etree.XMLSyntaxError as error:
        raise Unreadable(f"is not well-formed XML ({error.msg}). Export it again.") from error


def parse(data: bytes) -> Element:
    elements = stream(data, "start")
    root = next(elements, None)
    if root is None:
        raise Unreadable("is empty.")
    for _ in elements:
        pass
    return root


def _events(element: Element, role_of: Callable[[Element], Role]) -> Iterator[Event]:
    if element.tag is etree.Entity:
        yield unescape(element.text)
    elif tag(element) and (role := role_of(element)) is not Role.SKIP:
        yield from (role, element.text or "")
        for child in element:  # the parser refuses a tree too deep for this recursion
            yield from _events(child, role_of)
            yield child.tail or ""
        yield None


def text(element: Element | None, role_of: Callable[[Element], Role] = lambda _: Role.INLINE) -> str:
    return "" if element is None else normalise(lay_out(_events(element, role_of)))
