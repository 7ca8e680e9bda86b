"""PDF, with its running heads dropped and its lines reflowed into paragraphs."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise
from statistics import median

from onto_induce.model import Document, Skipped
from onto_induce.sources.content import Content, Found, Unreadable
from onto_induce.sources.dates import iso_date
from onto_induce.sources.pdf_lines import Line, load_lines
from onto_induce.sources.plain import BULLET, LINE_HYPHEN, NUMBERED, join_paragraphs, mend_hyphens, normalise

_MARGIN = 0.2  # the share of a page, at its top and its bottom, where a running head can stand
_PAGE_NUMBER = re.compile(
    r"\W*(?:(?:page|página|pagina|seite|p\.) ?)?(?:\d{1,4}|[ivxl]{1,6})(?: ?(?:/|\w\w\w?) ?\d+)?\W*"
)
_LEADER = re.compile(r"(?:\. ?){6}")  # of a table of contents or an index
_SENTENCE_END = re.compile(r"[.!?:][\"'”’»)\]]*$")


def _blocks(lines: list[Line]) -> Iterator[list[Line]]:
    """Lines in the order of their height, split where there is a gap."""
    start = 0
    for at, (one, two) in enumerate(pairwise(lines), 1):
        if abs(one.y - two.y) > 1.6 * min(one.size, two.size):
            yield lines[start:at]
            start = at
    yield lines[start:]


def _margin_lines(lines: list[Line]) -> Iterator[Line]:
    """The lines of the two outermost blocks at each end of a page, if those are low and lie in the margin."""
    blocks = list(_blocks(sorted(lines, key=lambda line: line.y)))
    body = max(blocks, key=lambda block: sum(len(line.text) for line in block))
    for block in blocks[:2] + blocks[2:][-2:]:
        if all(min(line.y, line.height - line.y) < _MARGIN * line.height for line in block):
            is_apart = block is not body and block[-1].y - block[0].y < 3 * block[0].size
            yield from (line for line in block if is_apart or _PAGE_NUMBER.fullmatch(line.text.lower()))


def _marks(line: Line) -> set[object]:
    """What a running head shares with its like: its words, or how far its number is from the page's."""
    numbers = re.findall(r"^\d{1,4}\b|\b\d{1,4}$", line.text)
    return {re.sub(r"^\d+|\d+(?:\W+\w{0,3}\W*\d+)?\W*$", "", line.text), *(int(n) - line.page for n in numbers)}


def _running_heads(pages: list[list[Line]], body_size: float) -> set[Line]:
    bands = defaultdict(list)
    for lines in pages:
        for line in _margin_lines(lines):
            bands[round(line.y / 3)].append(line)
    heads = set()
    for band in bands.values():
        uses = Counter(mark for mark, _ in {(mark, line.page) for line in band for mark in _marks(line)})
        repeated = {line for line in band if any(uses[mark] > 1 for mark in _marks(line))}
        repeated = {line for line in repeated if line.size < 1.25 * body_size and not line.text.endswith(LINE_HYPHEN)}
        heads |= {line for line in band if _PAGE_NUMBER.fullmatch(line.text.lower())}
        if 2 * len(repeated) > len(band) or 3 * len(repeated) > len(pages):
            heads |= repeated
    return heads


def _notes_last(pages: list[list[Line]], body_size: float) -> list[Line]:
    """Small type at the foot of a page goes to the end, so that it interrupts no sentence."""
    body, notes = [], []
    for lines in pages:
        foot = min((line.y for line in lines if line.size > 0.93 * body_size), default=0)
        body += [line for line in lines if line.y > foot - body_size]
        notes += [line for line in lines if line.y <= foot - body_size]
    return body + notes


def _leading(lines: list[Line]) -> float:
    """The usual distance between the lines of a paragraph, as a multiple of the type size."""
    steps = sorted(step for one, two in pairwise(lines) if 0.8 < (step := (one.y - two.y) / two.size) < 3)
    return steps[len(steps) // 4] if len(steps) > 3 else 1.4


def _ends_short(line: Line, following: Line, nearby: list[Line]) -> bool:
    """Whether the next word would have fitted on this line."""
    edge = max(other.right for other in [line, *nearby] if abs(other.left - line.left) < 4 * line.size)
    word = len(following.text.split()[0]) * 0.6 * line.size if following.text else 0
    return line.right + word + line.size < edge


def _starts_paragraph(line: Line, before: Line, nearby: list[Line], leading: float) -> bool:
    step = before.y - line.y if line.page == before.page else -line.height
    if before.text.endswith(LINE_HYPHEN) and abs(line.size - before.size) < 0.1 * line.size:
        return False
    if abs(step) < 0.5 * max(line.size, before.size):  # the rest of a line, after a superscript or a wide space
        return False
    if BULLET.match(line.text) or step > 1.2 * leading * max(line.size, before.size):
        return True
    is_finished, is_lower = bool(_SENTENCE_END.search(before.text)), line.text[:1].islower()
    if abs(line.size - before.size) > 0.1 * line.size and (step < 0 or not is_lower):
        return True
    if is_finished and not is_lower and step < 0:  # a new page or column
        return True
    if is_finished and (NUMBERED.match(line.text) or (step > 0 and abs(line.left - before.left) > line.size / 2)):
        return line.left > before.left or bool(NUMBERED.match(line.text)) or _ends_short(before, line, nearby)
    return not is_lower and _ends_short(before, line, nearby)


def _paragraphs(lines: list[Line]) -> Iterator[str]:
    leading, parts = _leading(lines), list[str]()
    for at, line in enumerate(lines):
        if at and _starts_paragraph(line, lines[at - 1], lines[max(0, at - 6) : at + 5], leading):
            yield "".join(parts).rstrip()
            parts = []
        parts.append(BULLET.sub("- ", line.text) + ("" if line.text.endswith(LINE_HYPHEN) else " "))
    yield "".join(parts).rstrip()


def read_pdf(content: Content) -> Found:
    pages, properties = load_lines(content.data)
    body_size = median([line.size for lines in pages for line in lines] or [0])
    heads = _running_heads(pages, body_size)
    pages = [[line for line in lines if line not in heads] for lines in pages]
    lines = [line for line in _notes_last(pages, body_size) if not _LEADER.search(line.text)]
    if not lines:
        raise Unreadable("is a scanned PDF: its pages hold no text. Run OCR on it first, for example with ocrmypdf.")
    if 2 * (blank := pages.count([])) > len(pages):
        yield Skipped(content.name, f"{blank} of its {len(pages)} pages are scanned or blank. Run OCR to read them.")
    text = mend_hyphens(join_paragraphs(_paragraphs(lines)))
    date = iso_date(properties["CreationDate"].removeprefix("D:")[:8])
    yield Document(content.name, text, title=normalise(properties["Title"]) or None, date=date)
