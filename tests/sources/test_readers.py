import gzip
import io

import docx
import pytest

PROSE = "The oboe is a woodwind instrument with a double reed and a narrow conical bore."


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("name", ["a.txt", "a.MD", "a.html"])
def test_encodings_and_gzip(text_of, name, encoding):
    text = "El niño toca “Für Elise”."
    assert text_of(name, text.encode(encoding)) == text == text_of(f"{name}.gz", gzip.compress(text.encode(encoding)))


def test_invisible_marks_are_dropped(text_of):
    assert text_of("a.txt", "\x1b[32mdou\xadble\x1b[0m\xa0re\u200bed".encode("utf-16")) == "double reed"


def test_wrapped_text_is_joined_and_lists_are_kept(text_of):
    wrapped = (
        "Reeds\r\n=====\r\nThe oboe, like every other woodwind instru-\r\n"
        "ment in the orchestra, needs a carefully made\r\n"
        "  reed:\r\n* cane\r\n• thread\r\n\r\n\r\n\r\noboe\r\nflute"
    )
    assert text_of("a.txt", wrapped) == (
        "Reeds\n\nThe oboe, like every other woodwind instrument in the orchestra, needs a carefully made reed:\n"
        "- cane\n- thread\n\noboe\nflute"
    )


def test_markdown(read):
    source = (
        '---\ntitle: "On reeds"\ndate: 2020-05-17\nshelf: B\n---\n# Reeds\nA **double** [reed](http://x.test)[^1] is\n'
        "cane.\n\n```\nprint(1)\n```\n\n1. oboe\n   - cor anglais\n2. bassoon\n\n"
        "Staple\n: A tube.\nCane\n: A grass.\n\n| a | b |\n|---|---|\n| c | d |\n"
    )
    (document,) = read("a.md", source).documents
    assert (document.title, document.date, document.fields) == ("On reeds", "2020-05-17", (("shelf", "B"),))
    assert document.text == (
        "Reeds\n\nA double reed is cane.\n\n- oboe\n- cor anglais\n- bassoon\n\nStaple: A tube.\n\nCane: A grass.\n\n"
        "a | b\n\nc | d"
    )


def test_html_without_its_furniture(read):
    page = f"""<title>Oboe</title><meta name=date content=2020-05-17><script>var a</script><style>p {{}}</style>
    <header><a href=/>Shop</a></header><nav>Home</nav><div class="cookie-banner">Accept</div><!-- note -->
    <ul><li><a href=a>A</a><li><a href=b>B</a><li><a href=c>C</a></ul>
    <form><div class=sidebar><h1 id=navigation>The ob<b>oe</b></h1>
    <p>{PROSE}<sup><a href=#1>[1]</a></sup><a href=#2><sup>2</sup></a>
    <p hidden>No
    <dl><dt>Reed<dt>Cane<dd><p>A blade&nbsp;of grass.</dl><ul><li>one<li><p>two</ul>H<sub>2</sub>O<br>x &lt; y
    </div></form><footer>Legal</footer>"""
    (document,) = read("a.html", page).documents
    assert (document.title, document.date) == ("Oboe", "2020-05-17")
    assert document.text == f"The oboe\n\n{PROSE}\n\nReed, Cane: A blade of grass.\n\n- one\n- two\n\nH2O\nx < y"


@pytest.mark.parametrize("name", ["toc", "index", "toctree-wrapper compound"])
def test_a_table_of_contents_or_an_index_is_left_out_even_if_it_fills_the_page(text_of, name):
    entries = "<dt>reed, <a href=a>Making reeds</a><dd><a href=b>Choosing cane</a>" * 30
    assert text_of("a.html", f'<h1>Oboes</h1><div class="{name}"><dl>{entries}</dl></div>') == "Oboes"
    assert PROSE in text_of("b.html", f'<div class="{name}">{f"<p>{PROSE} <a href=a>More</a>" * 3}</div>')


def test_html_keeps_to_its_main_element(text_of):
    assert text_of("a.html", f"<div>Our shop</div><main><p>{PROSE}</main><div>More</div>") == PROSE


def test_deep_html_is_read_or_refused(text_of, reason_for):
    assert text_of("a.html", "<div>" * 2000 + "oboe") == "oboe"
    assert "deep" in reason_for("b.html", "<div>" * 6000 + "oboe")


def column(x, y, *lines):
    return [(x, y - 12 * number, 10, line) for number, line in enumerate(lines) if line]


def test_pdf_is_reflowed_without_running_heads(text_of, make):
    def page(number, *body):
        return [(60, 800, 9, f"Reed Handbook {number + 10}"), *body, (290, 40, 9, f"- {number} -")]

    first = column(
        60,
        720,
        "Every oboe is a wooden instru-",
        "ment that is not like a steel-",
        "string guitar.",
        "A steel-string guitar needs:",
        "• strings",
        "• frets",
        "",
        "The bassoon plays far below the",
    )
    second = column(60, 750, "oboe, and it is made of maple in") + column(320, 750, "Germany and France.")
    pages = [page(1, (60, 750, 16, "Reeds"), *first, (60, 200, 7, "A note.")), page(2, *second)]
    assert text_of("a.pdf", make.pdf(*pages)) == (
        "Reeds\n\nEvery oboe is a wooden instrument that is not like a steel-string guitar.\n\n"
        "A steel-string guitar needs:\n\n- strings\n- frets\n\n"
        "The bassoon plays far below the oboe, and it is made of maple in Germany and France.\n\nA note."
    )


def test_a_pdf_keeps_first_lines_that_are_not_running_heads(text_of, make):
    pages = [column(60, 800, f"On the {name}", "", "", PROSE[:40] + ".") for name in ("oboe", "flute", "harp")]
    assert [line for line in text_of("a.pdf", make.pdf(*pages)).split("\n") if line.startswith("On")] == [
        "On the oboe",
        "On the flute",
        "On the harp",
    ]


def test_pdf_paragraphs_that_only_an_indent_marks(text_of, make):
    lines = [
        (78, "The oboe has a double reed."),
        (60, "It is made of a dark wood too."),
        (78, "The flute has none at all."),
    ]
    page = [(x, 500 - 12 * number, 10, text) for number, (x, text) in enumerate(lines)]
    assert text_of("a.pdf", make.pdf(page)) == f"{lines[0][1]} {lines[1][1]}\n\n{lines[2][1]}"


def test_a_scanned_pdf_is_named_as_such(read, reason_for, make):
    assert "scanned" in reason_for("a.pdf", make.pdf([], [(290, 40, 9, "2")]))
    corpus = read("b.pdf", make.pdf(column(60, 500, "Cover"), [], []))
    assert (corpus.documents[0].text, corpus.skipped[0].reason[:28]) == ("Cover", "2 of its 3 pages are scanned")


def test_word(read):
    source, buffer = docx.Document(), io.BytesIO()
    source.core_properties.title = "On reeds"
    source.sections[0].header.paragraphs[0].text = "Confidential"
    source.add_heading("Reeds")
    source.add_paragraph("A dou").add_run("ble\treed").bold = True
    for item in ("oboe", "bassoon"):
        source.add_paragraph(item, style="List Bullet")
    for cell, text in zip(source.add_table(1, 2).rows[0].cells, "ab", strict=True):
        cell.text = text
    source.save(buffer)
    (document,) = read("a.docx", buffer.getvalue()).documents
    assert (document.title, document.text) == ("On reeds", "Reeds\n\nA double reed\n\n- oboe\n- bassoon\n\na | b")


def test_word_with_tracked_changes_fields_and_contents(text_of, make):
    body = """<w:p><w:pPr><w:pStyle w:val="TOC1"/></w:pPr><w:r><w:t>Reeds 3</w:t></w:r></w:p>
    <w:sdt><w:sdtContent><w:p>
      <w:del><w:r><w:delText>single</w:delText></w:r></w:del>
      <w:ins><w:r><w:t>dou</w:t></w:r></w:ins>
      <w:r><w:instrText>XE</w:instrText><w:t>ble</w:t><w:noBreakHyphen/><w:t>reed</w:t></w:r>
    </w:p></w:sdtContent></w:sdt>"""
    assert text_of("a.docx", make.docx(body)) == "double-reed"


def test_odt(text_of, make):
    body = (
        "<text:h>Reeds</text:h><text:p>A<text:s/>dou<text:span>ble</text:span><text:note><text:note-citation>1"
        "</text:note-citation><text:note-body><text:p>Of cane.</text:p></text:note-body></text:note> reed"
        "<office:annotation><text:p>Check</text:p></office:annotation></text:p>"
        "<text:list><text:list-item><text:p>oboe</text:p></text:list-item></text:list>"
    )
    assert text_of("a.odt", make.odt(body)) == "Reeds\n\nA double reed\n\n- oboe\n\nOf cane."


def test_epub(read, reason_for, make):
    (document,) = read("a.epub", make.epub(["<h1>One</h1><p>Oboe", "<p>Two"])).documents
    assert (document.title, document.date, document.text) == ("Reeds", "1998", "One\n\nOboe\n\nTwo")
    locks = '<encryption><CipherReference URI="OPS/text/c%200.xhtml"/></encryption>'
    assert "DRM" in reason_for("b.epub", make.epub(["x"], encryption=locks))


def test_pubmed(read):
    def record(number, date, abstract):
        journal = f"<Journal><JournalIssue><PubDate>{date}</PubDate></JournalIssue><Title>Reeds</Title></Journal>"
        article = f"<Article>{journal}<ArticleTitle>On <i>cane</i>.</ArticleTitle>{abstract}</Article>"
        return f"<PubmedArticle><MedlineCitation><PMID>{number}</PMID>{article}</MedlineCitation></PubmedArticle>"

    abstract = '<Abstract><AbstractText Label="AIM">CO<sub>2</sub>.</AbstractText><AbstractText>B.</AbstractText>'
    records = record(1, "<Year>2001</Year><Month>Mar</Month>", f"{abstract}</Abstract>")
    records += record(2, "<MedlineDate>1998 Dec-1999 Jan</MedlineDate>", "")
    corpus = read("a.xml", f"<PubmedArticleSet>{records}</PubmedArticleSet>")
    assert [(d.id, d.date, d.text) for d in corpus.documents] == [
        ("1", "2001-03", "On cane.\n\nCO2.\n\nB."),
        ("2", "1998", "On cane."),
    ]


def test_jats(read):
    article = """<!DOCTYPE article PUBLIC "-//NLM//DTD JATS" "JATS.dtd"><article><front><article-meta>
    <title-group><article-title>Reeds</article-title></title-group><pub-date><day>2</day><month>3</month><year>2001</year>
    </pub-date><abstract><p>Short&mdash;sweet.</p></abstract></article-meta></front><body><sec><label>1</label>
    <title>Cane</title><p>A grass [<xref ref-type="bibr">1</xref>, <xref ref-type="bibr">2</xref>].</p>
    <list><list-item><p>oboe</p></list-item></list></sec></body><back><glossary><def-list><def-item><term>RH</term>
    <def><p>relative humidity</p></def></def-item></def-list></glossary><ref-list><ref>Book</ref></ref-list></back>
    </article>"""
    (document,) = read("a.nxml", article).documents
    assert (document.title, document.date) == ("Reeds", "2001-03-02")
    assert document.text == "Reeds\n\nShort—sweet.\n\nCane\n\nA grass.\n\n- oboe\n\nRH: relative humidity"


def test_xml_loads_no_other_file(text_of, tmp_path):
    (secret := tmp_path / "secret").write_text("hidden words")
    assert "hidden" not in text_of(
        "a.xml", f'<!DOCTYPE a [<!ENTITY e SYSTEM "{secret.as_uri()}">]><a><p>oboe &e;</p></a>'
    )


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.txt", b"", "is empty"),
        ("a.txt", b" \n", "holds no text"),
        ("a.txt", bytes(range(1, 128)) * 9, "not text"),
        ("a.txt.gz", gzip.compress(b"oboe")[:-6], "not a whole gzip"),
        ("a.html", b"<script>app()</script>", "holds no text"),
        ("a.pdf", b"%PDF-1.4 and no more", "damaged"),
        ("a.docx", b"oboe", "damaged"),
        ("a.zip", b"PK\x03\x04", "damaged"),
        ("a.xml", b"<a><p>", "not well-formed"),
        ("a.xml", b"<settings/>", "no paragraphs"),
        ("a.jsonl", b"oboe", "no JSON records"),
        ("a.jsonl", b"[" * 100_000, "no JSON records"),
        ("a.parquet", b"PAR1", "not a whole Parquet"),
        ("a.doc", b"x", "Save it as .docx"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_damaged_file_is_skipped_with_its_reason(reason_for, name, content, cause):
    assert cause in reason_for(name, content)
