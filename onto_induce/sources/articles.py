"""Articles in XML: PubMed records, JATS, and other vocabularies that mark their paragraphs."""

import re

from onto_induce.model import Document, Skipped
from onto_induce.sources import xml
from onto_induce.sources.content import Content, Found, Unreadable
from onto_induce.sources.dates import iso_date
from onto_induce.sources.layout import Role, roles
from onto_induce.sources.plain import join_paragraphs
from onto_induce.sources.xml import Element

_ROLES = roles(
    skip="label ref-list table math tex-math disp-formula inline-formula object-id fn supplementary-material "
    "teiHeader programlisting codeblock indexterm footnote",
    block="p para simpara sec title head caption list def-list def-item disp-quote fig table-wrap AbstractText",
    item="list-item listitem item li",
    definition="def dd glossdef",
    term="dt",
    row="row",
    cell="entry cell",
) | {"break": Role.SPACE}


def _role(element: Element) -> Role:
    name = xml.tag(element)
    if name == "xref" and element.get("ref-type") in {"bibr", "fn"} and not any(map(str.isalpha, element.text or "")):
        return Role.SKIP
    if name == "term" and xml.tag(element.getparent()) == "def-item":
        return Role.TERM
    return _ROLES.get(name, Role.INLINE)


def _text(element: Element | None) -> str:
    """The text, without the brackets that citations leave behind."""
    return re.sub(r" ?[\[(][,;–\- ]*[\])]", "", xml.text(element, _role))


def _date(element: Element | None) -> str | None:
    parts = {} if element is None else {xml.tag(part).lower(): (part.text or "").strip() for part in element}
    year, month, day = (parts.get(key, "") for key in ("year", "month", "day"))
    whole = "-".join(filter(None, [year, month, day]))
    return iso_date(whole) or iso_date(year or parts.get("medlinedate", "")[:4])


def _fields(**values: str) -> tuple[tuple[str, str], ...]:
    return tuple(sorted((key, value) for key, value in values.items() if value))


def _pubmed_record(record: Element, place: str) -> Document:
    title = _text(record.find(".//ArticleTitle"))
    text = join_paragraphs([title, *map(_text, record.iterfind(".//Abstract/AbstractText"))])
    fields = _fields(journal=_text(record.find(".//Journal/Title")))
    name = record.findtext(".//PMID") or place
    return Document(name, text, title=title or None, date=_date(record.find(".//PubDate")), fields=fields)


def jats_article(article: Element, name: str) -> Document:
    """The title, abstracts, body and glossary. References, formulas and the cells of tables are left out."""
    title = _text(article.find("{*}front//{*}article-title"))
    paths = ("{*}front//{*}abstract", "{*}body", "{*}back//{*}glossary")
    text = join_paragraphs([title, *(_text(part) for path in paths for part in article.iterfind(path))])
    fields = _fields(
        journal=_text(article.find("{*}front//{*}journal-title")),
        doi=_text(article.find("{*}front//{*}article-id[@pub-id-type='doi']")),
    )
    return Document(name, text, title=title or None, date=_date(article.find("{*}front//{*}pub-date")), fields=fields)


def read_xml(content: Content) -> Found:
    kind = next(map(xml.tag, xml.stream(content.data, "start")), "")
    if kind == "PubmedArticleSet":
        for number, record in enumerate(xml.stream(content.data, name="{*}PubmedArticle"), 1):
            yield _pubmed_record(record, f"{content.name}#{number}")
            record.clear()
        return
    root = xml.parse(content.data)
    articles = [article for article in root.iter("{*}article") if article.find("{*}front") is not None]
    for number, article in enumerate(articles, 1):
        yield jats_article(article, content.name if article is root else f"{content.name}#{number}")
    if articles:
        return
    if kind in {"urlset", "sitemapindex"}:
        yield Skipped(content.name, "is a sitemap. Name it as a source of its own to fetch its pages.")
    elif next(root.iter("{*}p", "{*}para", "{*}simpara"), None) is None:
        raise Unreadable("is XML with no paragraphs. PubMed XML, JATS, DocBook, DITA and TEI are read.")
    else:
        yield Document(content.name, _text(root))
