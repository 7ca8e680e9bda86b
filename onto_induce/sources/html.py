"""HTML without its menus and scripts, and Markdown by way of HTML."""

import re
import warnings
from collections.abc import Iterator
from functools import cache

from bs4 import BeautifulSoup, Tag
from bs4.element import NavigableString, PageElement, PreformattedString
from markdown_it import MarkdownIt

from onto_induce.model import Document
from onto_induce.sources.content import Content, Found, Unreadable
from onto_induce.sources.dates import iso_date
from onto_induce.sources.layout import Event, Role, lay_out, roles
from onto_induce.sources.plain import normalise

_ROLES = roles(
    skip="title script style template noscript svg math iframe object canvas audio video button select textarea rt",
    block="p div h1 h2 h3 h4 h5 h6 section article main header footer nav aside blockquote pre hr ul ol dl menu "
    "table caption figure figcaption form fieldset legend details summary address center",
    item="li",
    term="dt",
    definition="dd",
    row="tr",
    cell="td th",
) | {"br": Role.BREAK}
_FURNITURE_TAGS = {"nav", "aside", "footer", "form", "menu", "dialog", "pre"}
_PANELS = {"div", "ul", "table", "td"}
_FURNITURE_ROLES = {"navigation", "banner", "contentinfo", "complementary", "search", "menu", "menubar", "dialog"}
_FURNITURE_ROLES |= {"doc-noteref", "doc-backlink", "doc-toc", "doc-pagebreak"}
_FURNITURE_NAME = re.compile(
    r"(?:(?:site|main|top|left|right|side|page|global|primary|mw)[-_]?)?"
    r"(?:nav|navbar|navigation|navbox|navheader|navfooter|menu|menubar|sidebar|footer|masthead|breadcrumbs?|toc"
    r"|pagination|editsection|headerlink|reflist|references|catlinks|hatnote|noprint|sr-only|visually-hidden"
    r"|skip-link|cookies?[-_]?(?:banner|bar|notice|consent))(?:[-_]?(?:bar|menu|links|wrap|wrapper|container))?"
)
_DIRECTORY_NAMES = {"toc", "toctree-wrapper", "contents", "index", "indextable"}
_DATE_NAMES = {"article:published_time", "citation_publication_date", "dc.date", "dcterms.date", "date"}
_FRONT_MATTER = re.compile(r"(---|\+\+\+) *\n(?=[\w-]+ ?[:=])(.*?)\n(?:\1|\.\.\.) *(?:\n|$)", re.DOTALL)


def parse(markup: str) -> BeautifulSoup:
    with warnings.catch_warnings(action="ignore"):  # advice to programmers, about XHTML and very short pages
        return BeautifulSoup(markup, "lxml", multi_valued_attributes=None)


def attribute(tag: Tag, name: str) -> str:
    return str(tag.attrs.get(name) or "")


def _size(tag: Tag) -> int:
    return sum(map(len, tag.stripped_strings))


def _is_link_list(tag: Tag, share: float = 0.9) -> bool:
    links = tag.find_all("a", href=True)
    return len(links) > 2 and sum(map(_size, links)) > share * _size(tag)


def _is_directory(tag: Tag) -> bool:
    """A table of contents or an index, which would read as a glossary."""
    return not _DIRECTORY_NAMES.isdisjoint(attribute(tag, "class").lower().split()) and _is_link_list(tag, 0.5)


def _is_furniture(tag: Tag, in_main: bool) -> bool:
    if tag.name in _FURNITURE_TAGS or (tag.name == "header" and not in_main and not tag.find(["h1", "h2"])):
        return True
    if tag.name == "ul" and not in_main and _is_link_list(tag):
        return True
    if tag.name == "sup":  # a footnote's mark
        return tag.a is not None or (
            tag.parent is not None and tag.parent.name == "a" and tag.parent.string == tag.string
        )
    # The id of a heading or a section comes from its subject, which may well be navigation.
    names = f"{attribute(tag, 'class')} {attribute(tag, 'id') if tag.name in _PANELS else ''}".lower().split()
    return attribute(tag, "role") in _FURNITURE_ROLES or any(map(_FURNITURE_NAME.fullmatch, names))


def _is_hidden(tag: Tag) -> bool:
    style = attribute(tag, "style").replace(" ", "")
    return "hidden" in tag.attrs or attribute(tag, "aria-hidden") == "true" or "display:none" in style


def _events(root: Tag, is_page: bool) -> Iterator[Event]:
    # Whatever holds most of a page is its content, be it called a form or a sidebar layout.
    most = _size(root) / 2
    pending: list[tuple[PageElement | None, bool]] = [(root, root.name != "[document]" or not is_page)]
    while pending:
        node, in_main = pending.pop()
        if node is None:
            yield None
        elif isinstance(node, NavigableString):
            yield "" if isinstance(node, PreformattedString) else str(node)
        elif isinstance(node, Tag) and (role := _ROLES.get(node.name, Role.INLINE)) is not Role.SKIP:
            unwanted = node.name == "nav" or (node.name == "pre" and not is_page) or _is_directory(node)
            if unwanted or ((_is_hidden(node) or _is_furniture(node, in_main)) and _size(node) <= most):
                yield from (Role.BLOCK if role is Role.BLOCK else Role.INLINE, None)
                continue
            yield role
            in_main = in_main or node.name in {"article", "ul"}
            pending += [(None, in_main), *((child, in_main) for child in reversed(node.contents))]


def fragment_text(markup: str) -> str:
    """The text of a piece of HTML that has no page around it."""
    return lay_out(_events(parse(markup), is_page=False))


def _heading(tag: Tag | None) -> str | None:
    return (normalise(" ".join(tag.get_text().split())).rstrip("¶# ") or None) if tag else None


def metadata(page: BeautifulSoup) -> dict[str, str]:
    named = ((attribute(tag, "name") or attribute(tag, "property"), tag) for tag in page.find_all("meta"))
    return {name.lower(): attribute(tag, "content") for name, tag in named}


def page_text(page: BeautifulSoup) -> str:
    main = page.find("main") or page.find(role="main")
    return (lay_out(_events(main, is_page=True)) if main else "") or lay_out(_events(page, is_page=True))


def read_html(content: Content) -> Found:
    page = parse(normalise(content.text()))
    meta = metadata(page)
    if meta.get("generator", "").startswith("onto-induce"):
        raise Unreadable("is a page that onto-induce wrote.")
    date = next((iso_date(value) for name, value in meta.items() if name in _DATE_NAMES), None)
    yield Document(content.name, page_text(page), title=_heading(page.title) or _heading(page.h1), date=date)


@cache
def _markdown() -> MarkdownIt:
    return MarkdownIt("commonmark").enable(["table", "strikethrough"])


def read_markdown(content: Content) -> Found:
    text, fields = normalise(content.text()), {}
    if front := _FRONT_MATTER.match(text):
        pairs = re.findall(r"^([\w-]+) ?[:=] *(\S.*)", front[2], re.MULTILINE)
        text, fields = text[front.end() :], {key.lower(): value.strip("\"' ") for key, value in pairs}
    text = re.sub(r"\n\n?: +(.*)", r": \1\n", text)  # a definition list
    text = re.sub(r"\[\^\w+\]:?", "", text)  # a footnote's mark
    page = parse(_markdown().render(text))
    title, lang, date = fields.pop("title", _heading(page.h1)), fields.pop("lang", None), fields.pop("date", None)
    body = lay_out(_events(page, is_page=False))
    yield Document(content.name, body, lang, title, iso_date(date), tuple(sorted(fields.items())))
