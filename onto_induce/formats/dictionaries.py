"""Seed dictionaries: tables, FreeDict files, and the labels of any multilingual thesaurus or termbase."""

import gzip
import re
import zlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import permutations, product
from pathlib import Path

from onto_induce import files
from onto_induce.errors import InputError
from onto_induce.files import PathLike
from onto_induce.formats import xmlfile
from onto_induce.tables.reading import parse_tables
from onto_induce.text.language import supported_code

Pair = tuple[str, str]
Entry = tuple[Sequence[str], ...]  # for each column, the words that say the same

_TABLES = (".tsv", ".tab", ".csv", ".txt", ".xlsx")
_DICTD = re.compile(r"\.(dict\.dz|dict|index)$", re.IGNORECASE)
_FREEDICT_NAME = re.compile(r"(?<![a-z])([a-z]{3})-([a-z]{3})\.")
_REMARK = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|<[^<>]*>|\{[^{}]*\}|(?<!\S)/\S.*?/(?![^\s,])|^\d+\.")
_BASE64 = {digit: n for n, digit in enumerate("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/")}


@dataclass(frozen=True, slots=True)
class Dictionary:
    """`languages` names the columns of the entries. It is empty for two columns whose languages the file omits."""

    entries: tuple[Entry, ...] = ()
    languages: tuple[str, ...] = ()

    def pairs(self, source: str, target: str) -> list[Pair]:
        """The translations from one language into another. Unnamed columns are told by their words."""
        languages = self.languages or tuple(_language([e[n] for e in self.entries], source, target) for n in (0, 1))
        if not self.languages and languages[0] == languages[1] in (source, target):
            languages = source, target
        if source not in languages or target not in languages:
            return []
        left, right = languages.index(source), languages.index(target)
        return sorted({pair for entry in self.entries for pair in product(entry[left], entry[right])})

    def all_pairs(self) -> tuple[Pair, ...]:
        """The translations between every two columns, each way round."""
        both = (product(*columns) for entry in self.entries for columns in permutations(entry, 2))
        return tuple(sorted({pair for pairs in both for pair in pairs}))


def _language(cells: Sequence[Sequence[str]], *expected: str) -> str:
    """The one of the expected languages in which the words are commonest."""
    from onto_induce.text.general import general_model

    words = [word for cell in cells[:: 1 + len(cells) // 2000] for text in cell for word in text.lower().split()]
    return max(expected, key=lambda code: sum(general_model(code).get(word, 0) for word in words))


def from_pairs(pairs: Iterable[Pair]) -> Dictionary:
    return Dictionary(tuple(([source], [target]) for source, target in pairs))


def read_dictionary(path: PathLike) -> Dictionary:
    """A table, a FreeDict file (dictd or TEI), or anything that `formats.load` reads, such as TBX and SKOS."""
    if _DICTD.search(str(path)):
        found = Dictionary(tuple(_dictd_entries(Path(path))), _named_languages(path))
    elif files.suffix(path) in _TABLES:
        found = _table(path)
    elif files.suffix(path) in (".tei", ".xml") and xmlfile.root_name(data := files.read_bytes(path), path) == "TEI":
        found = Dictionary(tuple(_tei_entries(data, path)), _named_languages(path))
    else:
        found = _thesaurus(path)
    if not any(sum(map(bool, entry)) > 1 for entry in found.entries):
        raise InputError(
            f"{path}: holds no translations. Give a table with a column for each language, or TBX or SKOS."
        )
    return found


def _named_languages(path: PathLike) -> tuple[str, ...]:
    """FreeDict names a file after its languages: freedict-eng-spa.index."""
    named = _FREEDICT_NAME.search(Path(path).name.lower())
    codes = tuple(supported_code(tag) or tag for tag in named.groups()) if named else ()
    return codes if any(map(supported_code, codes)) else ()


def _words(text: str) -> list[str]:
    """The alternatives in a cell or a line, without remarks on grammar, usage and pronunciation."""
    return [word for part in re.split("[,;|]", _REMARK.sub(" ", text)) if (word := " ".join(part.split()))]


def _table(path: PathLike) -> Dictionary:
    """Columns that are named after languages, else `source` and `target`, else the first two."""
    table = next(parse_tables(files.read_bytes(path), path), None)
    if table is None or len(table.columns) < 2:
        return Dictionary()
    rows, codes = table.rows, [supported_code(name) for name in table.columns]
    columns = {code: codes.index(code) for code in codes if code}
    if len(columns) > 1:
        return Dictionary(tuple(tuple(_words(row[n]) for n in columns.values()) for row in rows), tuple(columns))
    if {"source", "target"} <= set(table.columns):
        left, right = table.columns.index("source"), table.columns.index("target")
    else:
        rows, left, right = [list(table.columns), *rows], 0, 1
    return Dictionary(tuple((_words(row[left]), _words(row[right])) for row in rows))


def _thesaurus(path: PathLike) -> Dictionary:
    from onto_induce.formats.loading import load

    labels = [
        [(supported_code(label.lang), label.text) for label in concept.labels if label.kind != "hidden"]
        for concept in load(path).concepts.values()
    ]
    codes = sorted({code for some in labels for code, _ in some if code})
    entries = (tuple([text for its, text in some if its == code] for code in codes) for some in labels)
    return Dictionary(tuple(entries), tuple(codes))


def _tei_entries(data: bytes, name: PathLike) -> Iterator[Entry]:
    for entry in xmlfile.parse(data, name).iter("{*}entry"):
        translations = [
            quote
            for cit in entry.iterfind(".//{*}cit[@type='trans']")
            if xmlfile.local_name(cit.getparent()) != "cit"  # which would translate an example
            for quote in cit.iterfind("{*}quote")
        ]
        sides = entry.iterfind("{*}form/{*}orth"), translations
        yield tuple([word for element in side for word in _words(xmlfile.text_of(element))] for side in sides)


def _number(digits: str) -> int:
    value = 0
    for digit in digits:
        value = value * 64 + _BASE64[digit]
    return value


def _dictd_entries(path: Path) -> Iterator[Entry]:
    """The index says where each article lies in the text. An article's indented lines are examples and notes."""
    stem = _DICTD.sub("", str(path))
    body = next((name for name in (f"{stem}.dict.dz", f"{stem}.dict") if Path(name).is_file()), None)
    if body is None or not Path(f"{stem}.index").is_file():
        raise InputError(f"{path}: a dictd dictionary is an .index and a .dict.dz file. Put both in one folder.")
    try:
        text = gzip.decompress(files.read_bytes(body)) if body.endswith(".dz") else files.read_bytes(body)
        lines = [line.split("\t") for line in files.read_text(f"{stem}.index").splitlines() if line]
        places = {(_number(at), _number(size)) for word, at, size, *_ in lines if not word.startswith("00")}
    except (ValueError, KeyError, EOFError, gzip.BadGzipFile, zlib.error) as error:
        raise InputError(f"{path}: is not a whole dictd dictionary. Download it again.") from error
    for at, size in sorted(places):
        head, *rest = text[at : at + size].decode(errors="replace").split("\n")
        senses = (line for line in rest if not line.startswith(("  ", " see:")))
        yield _words(head), [word for line in senses for word in _words(line)]
