"""The form that every document's text takes, and plain text brought into it."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator

BULLET = re.compile(r"^[ \t]*(?:[-*+–—][ \t]+|[•◦▪▫■●○‣⁃·\uf0a7\uf0b7][ \t]*)(?=\S)", re.MULTILINE)
NUMBERED = re.compile(r"[ \t]*\(?(?:\d{1,3}|[a-z])[.)][ \t]")
LINE_HYPHEN = "\x02"  # stands for a hyphen at the end of a line, until we know whether the word needs it

_UNSEEN = re.compile("[\x00-\x08\x0e-\x1f\x7f\xad\u200b\u2060\ufeff\ud800-\udfff\ufffe\uffff]")
_SPACES = re.compile("[\xa0\u2007\u2009\u202f]")
_WRAPPED = re.compile(r"\n(?<=[^\n]{40}[^\n.!?:]\n)(?![-\n]|[ \t]*\(?\w{1,3}[.)] )[ \t]*")
_BROKEN_WORD = re.compile(rf"(?<!\w)(\w*){LINE_HYPHEN}(?=(\w*))")
_WIDEST_WRAP = 132
_PART = 1 << 22  # characters
_BLANK_LINE = re.compile(r"\n\r?\n")


def normalise(text: str) -> str:
    """NFC with LF line ends and ordinary spaces, and without control characters and invisible marks."""
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    if "\x1b" in text:
        text = re.sub(r"\x1b\[[\d;]*m", "", text)  # terminal colours
    if not text.replace("\n", " ").isprintable():
        text = _SPACES.sub(" ", _UNSEEN.sub("", text))
    return unicodedata.normalize("NFC", text).strip()


def join_paragraphs(paragraphs: Iterable[str]) -> str:
    """A blank line between paragraphs, and a line end between the items of a list."""
    parts, in_list = [], False
    for paragraph in filter(None, paragraphs):
        is_item = paragraph.startswith("- ")
        parts += ["\n" if in_list and is_item else "\n\n", paragraph]
        in_list = is_item
    return "".join(parts[1:])


def mend_hyphens(text: str) -> str:
    """Join the words that `LINE_HYPHEN` breaks. The rest of the text shows which ones have a hyphen of their own."""
    if LINE_HYPHEN not in text:
        return text
    lower = text.lower()
    words = Counter(re.findall(rf"[\w{LINE_HYPHEN}]+", lower))
    compounds = Counter(re.findall(r"(?<!\w)(\w+)-(?=(\w+))", lower))

    def mend(broken: re.Match[str]) -> str:
        first, second = broken[1].lower(), broken[2].lower()
        joined, hyphenated = words[first + second], compounds[first, second]
        if joined or hyphenated:
            return broken[1] + "-" * (hyphenated > joined)
        if second in {"and", "und", "oder"}:
            return f"{broken[1]}- "
        is_compound = all(len(half) > 3 and words[half] for half in (first, second))
        changes_case = broken[1].isupper() != broken[2][:1].isupper()
        return broken[1] + "-" * (is_compound or changes_case or not (first + second).isalpha())

    return _BROKEN_WORD.sub(mend, text)


def _tidy_part(text: str) -> str:
    lines = [line.rstrip() for line in normalise(text).replace("\f", "\n\n").split("\n")]
    text = BULLET.sub("- ", "\n".join(line if line.strip("=-~_*") else "" for line in lines))
    if 20 * sum(len(line) > _WIDEST_WRAP for line in lines) <= len(lines):
        text = re.sub(r"-\n(?<=[^\W\d_]-\n)[ \t]*(?=\w)", LINE_HYPHEN, text)
        text = mend_hyphens(_WRAPPED.sub(" ", text))
    return re.sub(r"\n\n\n+", "\n\n", text).strip()


def _parts(text: str) -> Iterator[str]:
    start = 0
    while gap := _BLANK_LINE.search(text, start + _PART):
        yield text[start : gap.start()]
        start = gap.end()
    yield text[start:]


def tidy(text: str) -> str:
    """A plain text file, with its wrapped lines joined and its bullets made alike. In parts, to spare memory."""
    return "\n\n".join(filter(None, map(_tidy_part, _parts(text))))
