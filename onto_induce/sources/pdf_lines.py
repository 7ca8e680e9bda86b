"""The lines of a PDF, each with its place on the page."""

import ctypes
import re
import unicodedata
from collections.abc import Iterator
from contextlib import closing
from statistics import median
from typing import NamedTuple

import pypdfium2
from pypdfium2 import raw

from onto_induce.sources.content import Unreadable
from onto_induce.sources.plain import LINE_HYPHEN

_LINE = re.compile(r"\S[^\r\n\x02\ufffe]*[\x02\ufffe]?")  # PDFium puts a mark in place of a hyphen and its line end
_NOTE_MARK = re.compile(r"(?<=[a-zà-ÿ]{3}[a-zà-ÿ.,;)])\d{1,3}(?:[,–]\d{1,3})*\b")  # if it is raised
_LIGATURES = {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}


class Line(NamedTuple):
    text: str
    page: int
    left: float
    right: float
    y: float  # of the baseline, from the bottom of the page
    size: float
    height: float  # of the page


def _index(characters: pypdfium2.PdfTextPage, place: int) -> int:
    return max(0, raw.FPDFText_GetCharIndexFromTextIndex(characters, place))


def _baseline_and_size(characters: pypdfium2.PdfTextPage, place: int) -> tuple[float, float]:
    index, x, y, matrix = _index(characters, place), ctypes.c_double(), ctypes.c_double(), raw.FS_MATRIX()
    raw.FPDFText_GetCharOrigin(characters, index, x, y)
    raw.FPDFText_GetMatrix(characters, index, matrix)
    return y.value, abs(raw.FPDFText_GetFontSize(characters, index) * complex(matrix.c, matrix.d)) or 1


def _line(text: str, start: int, characters: pypdfium2.PdfTextPage, page: int, height: float) -> Line:
    words = [start + word.start() for word in re.finditer(r"\S+", text)]
    end = start + len(text) - 1
    baselines, sizes = zip(
        *(_baseline_and_size(characters, at) for at in (start, words[len(words) // 2], end)), strict=True
    )
    y, size = median(baselines), median(sizes)
    left, right = (
        characters.get_charbox(_index(characters, start))[0],
        characters.get_charbox(_index(characters, end))[2],
    )
    text = _NOTE_MARK.sub(
        lambda mark: mark[0] * (_baseline_and_size(characters, start + mark.start())[0] < y + size / 5), text
    )
    text = re.sub(r"(?<=\w)[-‐\xad\ufffe]$", LINE_HYPHEN, " ".join(text.translate(_LIGATURES).split()))
    return Line(text, page, left, right, y, size, height)


def _true_lines(text: str, start: int, characters: pypdfium2.PdfTextPage) -> Iterator[tuple[str, int]]:
    """PDFium now and then runs two lines together. This gives each one, and its place."""
    y, size = _baseline_and_size(characters, start)
    cut = 0
    if y - _baseline_and_size(characters, start + len(text) - 1)[0] > 0.8 * size:
        for word in re.finditer(r"(?<=\s)\S", text):
            if y - (below := _baseline_and_size(characters, start + word.start())[0]) > 0.8 * size:
                yield text[cut : word.start()].rstrip(), start + cut
                y, cut = below, word.start()
    yield text[cut:], start + cut


def _page_lines(document: pypdfium2.PdfDocument, number: int) -> Iterator[Line]:
    with closing(document[number]) as page, closing(page.get_textpage()) as characters:
        text, height = characters.get_text_range(errors="replace"), page.get_height()
        wide = 0  # PDFium counts a character beyond U+FFFF as two
        for found in _LINE.finditer(text):
            for line, start in _true_lines(found[0].rstrip(), found.start() + wide, characters):
                yield _line(line, start, characters, number, height)
            wide += len(found[0].encode("utf-16-le")) // 2 - len(found[0])


def load_lines(data: bytes) -> tuple[list[list[Line]], dict[str, str]]:
    """The lines of each page, and the title and date of the file."""
    try:
        with closing(pypdfium2.PdfDocument(data)) as document:
            pages = [list(_page_lines(document, number)) for number in range(len(document))]
            return pages, {key: document.get_metadata_value(key) for key in ("Title", "CreationDate")}
    except pypdfium2.PdfiumError as error:
        if "password" in str(error).lower():
            raise Unreadable("is locked with a password. Save a copy without one.") from error
        raise Unreadable("is damaged, or not a PDF. Export or download it again.") from error
