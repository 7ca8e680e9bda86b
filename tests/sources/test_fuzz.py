"""Whatever the bytes, a reader gives clean documents or a reason of its own, not the catch-all one."""

import io
import unicodedata
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from onto_induce.model import Skipped
from onto_induce.sources.content import Content
from onto_induce.sources.corpus import gather
from onto_induce.sources.dates import iso_date
from onto_induce.sources.readers import read_content
from onto_induce.sources.urls import canonical
from onto_induce.tables import dump_table

PIECES = {
    ".txt": "oboe|-\n|\n|\r|• |\x02|\x0c|=====|http://a.test| |1. |é|" + "long words " * 5,
    ".md": "---\n|title: a\n|# |\n|: |- |```|[^1]|<div>|oboe|\t|> |**|\0|&#0;|&#xd800;",
    ".html": "<p>|<li>|<dl>|<dt>|<dd>|</dl>|<tr>|<td>|<br>|<main>|<nav>|<sup>|<a href>|<meta name>|oboe|<!--|&#1;|<h1>",
    ".csv": "text|date|id|,|;|\t|\"|\n|\r|sep=|oboe|1/2/33|\0| |'=",
    ".jsonl": '{"text":|"oboe"|}|\n|[|]|,"date":|,"id":|1e999|NaN|null|{}|"\\ud800"|99999999999',
}


def check(suffix, data):
    found = read_content(Content("a", suffix, data))
    assert found
    assert not [entry for entry in found if isinstance(entry, Skipped) and entry.reason.startswith("is damaged (")]
    for document in gather(found).documents:
        assert unicodedata.is_normalized("NFC", document.text)
        assert not set(document.text) & set("\r\0\x02")
        repr(document).encode()


def mutations(data):
    def apply(edits):
        changed = bytearray(data)
        for at, cut, new in edits:
            changed[at : at + cut] = new
        return bytes(changed)

    edit = st.tuples(st.integers(0, len(data)), st.integers(0, 4), st.binary(max_size=4))
    return st.lists(edit, min_size=1, max_size=3).map(apply)


@pytest.fixture(scope="module")
def sample(make):
    pubmed = "<PMID>1</PMID><PubDate><Year>2001</Year><Month>3</Month></PubDate><ArticleTitle>Cane</ArticleTitle>"
    return {
        ".pdf": make.pdf([(60, 800, 9, "Head 1"), (60, 700, 10, "instru-"), (60, 688, 10, "ment12")], [(9, 9, 9, "2")]),
        ".docx": make.docx("<w:p><w:pPr><w:numPr><w:numId w:val='1'/></w:numPr></w:pPr><w:r><w:t>a</w:t></w:r></w:p>"),
        ".odt": make.odt("<text:p>oboe</text:p>"),
        ".epub": make.epub(["<p>oboe"]),
        ".zip": make.zip({"a.txt": "oboe", "b.zip": make.zip({"c.md": "flute"})}),
        ".xlsx": dump_table(".xlsx", ["text"], [["oboe"]]),
        ".xml": f"<PubmedArticleSet><PubmedArticle>{pubmed}</PubmedArticle></PubmedArticleSet>".encode(),
        ".nxml": b"<article><front><pub-date><year>1</year></pub-date></front><body><term>a</term></body></article>",
    }.get


@pytest.mark.parametrize("suffix", PIECES)
@given(data=st.data())
def test_text_formats(suffix, data):
    check(suffix, "".join(data.draw(st.lists(st.sampled_from(PIECES[suffix].split("|")), max_size=30))).encode())


@pytest.mark.parametrize("suffix", [".pdf", ".docx", ".odt", ".epub", ".zip", ".xlsx", ".xml", ".nxml"])
@given(data=st.data())
def test_damaged_files(sample, suffix, data):
    check(suffix, data.draw(mutations(sample(suffix))))


@pytest.mark.parametrize("suffix", [".docx", ".odt", ".epub", ".xlsx"])
@given(data=st.data())
def test_damaged_parts_in_a_sound_archive(sample, make, suffix, data):
    archive = zipfile.ZipFile(io.BytesIO(sample(suffix)))
    parts = {name: archive.read(name) for name in archive.namelist()}
    name = data.draw(st.sampled_from(sorted(parts)))
    check(suffix, make.zip(parts | {name: data.draw(mutations(parts[name]))}))


@given(st.text("0123456789-/. :tmay²٣", max_size=14))
def test_a_date_is_iso_or_none(text):
    date = iso_date(text)
    assert date is None or iso_date(date) == date


@given(
    st.lists(st.sampled_from(["http://", "//", "a.test", ":", "80", "@", "[", "]", "::1", "/", "..", "?", "#", "%"]))
)
def test_a_canonical_address_stays_as_it_is(parts):
    url = canonical("".join(parts), "http://base.test/a/")
    assert url is None or canonical(url) == url
