"""Documents that are zip archives of XML: Word, OpenDocument text and EPUB."""

import posixpath
import re
from urllib.parse import unquote
from zipfile import ZipFile

from onto_induce import files
from onto_induce.model import Document
from onto_induce.sources import xml
from onto_induce.sources.content import UNNAMED, Content, Found, Unreadable
from onto_induce.sources.dates import iso_date
from onto_induce.sources.layout import Role, roles
from onto_induce.sources.plain import join_paragraphs
from onto_induce.sources.xml import Element
from onto_induce.tables import open_zip, read_member

_WORD_ROLES = roles(
    skip="del moveFrom Fallback pPr rPr oMath",
    space="tab ptab",
    row="tr",
    cell="tc",
) | {"br": Role.BREAK, "cr": Role.BREAK}
_ODT_ROLES = roles(
    skip="tracked-changes annotation note table-of-content alphabetical-index title desc binary-data",
    space="s tab",
    block="p h",
    item="list-item",
    row="table-row",
    cell="table-cell",
) | {"line-break": Role.BREAK}


def _part(archive: ZipFile, name: str) -> bytes:
    if name not in archive.namelist():
        raise Unreadable(f"lacks its part {name}. Open it and save it again.")
    return read_member(archive, archive.getinfo(name), UNNAMED)


def _document(content: Content, text: str, properties: Element | None) -> Document:
    def first(*names: str) -> str | None:
        values = () if properties is None else (xml.text(properties.find(f".//{{*}}{name}")) for name in names)
        return next(filter(None, values), None)

    return Document(content.name, text, title=first("title"), date=iso_date(first("created", "creation-date", "date")))


def _properties(archive: ZipFile, name: str) -> Element | None:
    return xml.parse(_part(archive, name)) if name in archive.namelist() else None


def _setting(element: Element, path: str) -> str:
    found = element.find(path)
    return "" if found is None else "".join(found.attrib.values()).lower()


def _word_role(element: Element) -> Role:
    name = xml.tag(element)
    if name != "p":
        return _WORD_ROLES.get(name, Role.INLINE)
    style = _setting(element, "{*}pPr/{*}pStyle")
    if re.fullmatch(r"(toc|tdc|tm|verzeichnis|sommario|inhopg)\d", style):  # the table of contents
        return Role.SKIP
    is_numbered = _setting(element, "{*}pPr/{*}numPr/{*}numId") not in {"", "0"} and not style.startswith("heading")
    return Role.ITEM if is_numbered or style.startswith(("listbullet", "listnumber")) else Role.BLOCK


def _word_text(part: bytes) -> str:
    root = xml.parse(part)
    for element in root.iter("{*}*"):  # only <w:t> holds prose: the rest is indentation, field codes and positions
        element.text, element.tail = {"t": element.text, "noBreakHyphen": "-"}.get(xml.tag(element)), None
    return xml.text(root, _word_role)


def read_docx(content: Content) -> Found:
    """The text with tracked changes accepted, then the notes. Headers, footers and comments are left out."""
    archive = open_zip(content.data, UNNAMED)
    parts = sorted(
        name for name in archive.namelist() if re.fullmatch(r"word/(document\d*|(foot|end)notes)\.xml", name)
    )
    texts = [_word_text(_part(archive, name)) for name in parts or ["word/document.xml"]]
    yield _document(content, join_paragraphs(texts), _properties(archive, "docProps/core.xml"))


def _odt_role(element: Element) -> Role:
    if xml.tag(element) == "list-item" and element.find("{*}h") is not None:  # a numbered heading
        return Role.BLOCK
    return _ODT_ROLES.get(xml.tag(element), Role.INLINE)


def read_odt(content: Content) -> Found:
    archive = open_zip(content.data, UNNAMED)
    body = xml.parse(_part(archive, "content.xml"))
    parts = [body.find("{*}body"), *body.iter("{*}note-body")]
    text = join_paragraphs(xml.text(part, _odt_role) for part in parts)
    yield _document(content, text, _properties(archive, "meta.xml"))


def read_epub(content: Content) -> Found:
    """The chapters in reading order, as one document."""
    from onto_induce.sources import html

    archive = open_zip(content.data, UNNAMED)
    roots = xml.parse(_part(archive, "META-INF/container.xml")).iter("{*}rootfile")
    path = next((root.get("full-path", "") for root in roots), "content.opf")
    package = xml.parse(_part(archive, path))
    items = {item.get("id"): item for item in package.iter("{*}item") if "nav" not in item.get("properties", "")}
    spine = [items[key] for entry in package.iter("{*}itemref") if (key := entry.get("idref")) in items]
    names = [posixpath.normpath(posixpath.join(path, "..", unquote(item.get("href", "")))) for item in spine]
    locks = _properties(archive, "META-INF/encryption.xml")
    if locks is not None and {unquote(lock.get("URI", "")) for lock in locks.iter("{*}CipherReference")} & set(names):
        raise Unreadable("is locked by DRM. Use a copy without it.")
    chapters = (files.decode(_part(archive, name), UNNAMED) for name in dict.fromkeys(names))
    yield _document(content, join_paragraphs(html.page_text(html.parse(page)) for page in chapters), package)
