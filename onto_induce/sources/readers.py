"""Unpacks a file, chooses its reader by the ending of its name, and turns every failure into a reason."""

import re
from dataclasses import replace
from importlib import import_module
from pathlib import Path

from onto_induce import files, tables
from onto_induce.errors import InputError
from onto_induce.model import Document, Skipped
from onto_induce.sources.archives import MAX_NESTING, Allowance, Endless, gunzip
from onto_induce.sources.content import UNNAMED, Content, Found, Reader, Unreadable, reason
from onto_induce.sources.folders import is_hidden
from onto_induce.sources.plain import tidy
from onto_induce.sources.url_lists import listed_urls

# A reader's module is imported only when a file needs it.
_READERS = {
    suffix: reader
    for reader, suffixes in {
        "readers.read_text": ["", ".txt", ".text", ".rst", ".urls"],
        "html.read_markdown": [".md", ".markdown"],
        "html.read_html": [".html", ".htm", ".xhtml"],
        "pdf.read_pdf": [".pdf"],
        "office.read_docx": [".docx", ".docm"],
        "office.read_odt": [".odt"],
        "office.read_epub": [".epub"],
        "articles.read_xml": [".xml", ".nxml", ".dita"],
        "records.read_json": [".jsonl", ".ndjson", ".json"],
        "records.read_table": sorted(tables.SUFFIXES),
        "records.read_parquet": [".parquet"],
    }.items()
    for suffix in suffixes
}
SUFFIXES = frozenset({*_READERS, ".zip"})
_REMEDIES = dict.fromkeys([".doc", ".rtf", ".pages"], "Save it as .docx.") | dict.fromkeys(
    [".tar", ".tgz", ".7z", ".rar", ".bz2", ".xz", ".zst"], "Unpack it first."
)
_OPENINGS = {
    ".pdf": re.compile(rb"%PDF-\d"),
    ".rtf": re.compile(rb"{\\rtf1"),
    ".html": re.compile(rb"(\xef\xbb\xbf)?\s*(<\?xml[^>]*>\s*)?<(!doctype html|html[\s>])", re.IGNORECASE),
}


def read_text(content: Content) -> Found:
    text = content.text()
    if 20 * len(re.findall("[\x00-\x08\x0e-\x1a\x1c-\x1f]", text[:4000])) > len(text[:4000].rstrip()) + 20:
        raise Unreadable("is not text. If it is a document, give it the ending of its format.")
    if listed_urls(text):
        raise Unreadable("is a list of URLs. Name it as a source of its own to fetch its pages.")
    yield Document(content.name, tidy(text))


def _reader(suffix: str) -> Reader:
    module, function = _READERS[suffix].split(".")
    return getattr(import_module(f"onto_induce.sources.{module}"), function)


def _check_format(suffix: str) -> None:
    if suffix not in SUFFIXES:
        raise Unreadable(f"{suffix} files are not read. {_REMEDIES.get(suffix, 'If it holds text, save it as .txt.')}")


def _read_zip(content: Content, allowance: Allowance, depth: int) -> Found:
    if depth >= MAX_NESTING:
        raise Endless(f"holds archives nested more than {MAX_NESTING} deep. If that is right, unpack it first.")
    archive = tables.open_zip(content.data, UNNAMED)
    outputs = tuple(
        name.removesuffix("ids.tsv")
        for name in archive.namelist()
        if name.endswith("/ids.tsv") and name.replace("ids.tsv", "project.toml") in archive.NameToInfo
    )
    for member in archive.infolist():
        path = "/".join(part for part in re.split(r"[/\\]", member.filename) if part not in {"", ".", ".."})
        if not path or member.is_dir() or any(map(is_hidden, path.split("/"))) or member.filename.startswith(outputs):
            continue
        name, suffix = f"{content.name}/{path}", files.suffix(path)
        try:
            _check_format(suffix)
            inner = Content(name, suffix, tables.read_member(archive, member, UNNAMED), content.text_column)
        except InputError as error:
            yield Skipped(name, reason(error))
        else:
            yield from _read(inner, allowance, depth + 1)


def _unpacked(content: Content, allowance: Allowance) -> Content:
    if content.data.startswith(b"\x1f\x8b"):
        content = replace(content, data=gunzip(content.data, allowance))
    if content.data.startswith(b"PK\x03\x04"):
        members = tables.list_zip(content.data, UNNAMED).infolist()
        allowance.spend(sum(member.file_size for member in members), len(members))
    return content


def _recognised(content: Content) -> Content:
    """A download often has no ending, or that of plain text, whatever it holds."""
    found = (suffix for suffix, opening in _OPENINGS.items() if opening.match(content.data[:1000]))
    if content.suffix not in ("", ".txt") or not (suffix := next(found, "")):
        return content
    _check_format(suffix)
    return replace(content, suffix=suffix)


def _has_text(entry: Document | Skipped) -> bool:
    return isinstance(entry, Skipped) or bool(entry.text and not entry.text.isspace())


def _read(content: Content, allowance: Allowance, depth: int) -> list[Document | Skipped]:
    try:
        _check_format(content.suffix)
        content = _recognised(_unpacked(content, allowance))
        if not content.data:
            raise Unreadable("is empty.")
        found = _read_zip(content, allowance, depth) if content.suffix == ".zip" else _reader(content.suffix)(content)
        return list(filter(_has_text, found)) or [Skipped(content.name, "holds no text.")]
    except InputError as error:
        if depth and isinstance(error, Endless):
            raise
        return [Skipped(content.name, reason(error))]
    except (MemoryError, ImportError):
        raise
    except Exception as error:  # parsers fail on damaged files in ways that none of them lists
        return [Skipped(content.name, f"is damaged ({type(error).__name__}: {str(error)[:100]}). Save it again.")]


def read_content(content: Content) -> list[Document | Skipped]:
    return _read(content, Allowance(len(content.data)), 0)


def read_file(path: Path, name: str, text_column: str | None) -> list[Document | Skipped]:
    suffix = files.suffix(name)
    try:
        _check_format(suffix)
        if path.stat().st_size > files.MAX_BYTES:
            raise Unreadable(f"holds more than {files.MAX_BYTES >> 20:,} MB. Split it into smaller files.")
        return read_content(Content(name, suffix, path.read_bytes(), text_column))
    except Unreadable as error:
        return [Skipped(name, str(error))]
    except OSError as error:
        return [Skipped(name, f"{error.strerror}. Check its permissions.")]
