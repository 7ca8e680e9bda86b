"""Contexts files: a record for each occurrence of a term, with the text around it."""

import json
import logging
import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from onto_induce import files
from onto_induce.analysis.contexts import Contexts
from onto_induce.errors import InputError
from onto_induce.files import PathLike
from onto_induce.model import Document
from onto_induce.sources import dates
from onto_induce.tables import SUFFIXES, read_table
from onto_induce.text.detection import detect
from onto_induce.text.index import Index
from onto_induce.text.indexing import build_index
from onto_induce.text.language import get_language, supported_code

Record = dict[str, Any]
_JSON = (".jsonl", ".ndjson", ".json")
log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Context:
    """`text[start:end]` is an occurrence. `term` only groups the contexts."""

    id: str
    term: str
    text: str
    start: int
    end: int
    date: str | None = None
    lang: str | None = None


ContextsSource = PathLike | Iterable[Context]


class Group(NamedTuple):
    """The contexts of one term. `rows` says where each stood in the file."""

    term: str
    rows: list[int]
    ids: list[str]
    contexts: Contexts


def read_records(path: PathLike, required: Sequence[str]) -> Iterator[tuple[str, Record]]:
    """The records of a JSON Lines file or a table, each with the words that locate it in a message."""
    text = "" if files.suffix(path) in SUFFIXES else files.read_text(path)
    if files.suffix(path) not in _JSON and not text.lstrip().startswith("{"):
        rows = read_table(path, columns=required).iter_rows(named=True)
        yield from ((f"{path}, record {number}", row) for number, row in enumerate(rows, 1))
        return
    for number, line in enumerate(re.split(r"\r\n?|\n", text), 1):
        if line.strip():
            yield (place := f"{path}, line {number}"), _record(line, place, required)


def _record(line: str, place: str, required: Sequence[str]) -> Record:
    try:
        record = {key.strip().lower(): value for key, value in json.loads(line, strict=False).items()}
    except (ValueError, AttributeError, RecursionError) as error:
        raise InputError(f"{place}: is not a JSON object. Write one a line, with {', '.join(required)}.") from error
    if missing := [name for name in required if record.get(name) is None]:
        raise InputError(f"{place}: has no `{missing[0]}`. Each record needs {', '.join(required)}.")
    return record


def _offsets(record: Record, text: str, place: str) -> tuple[int, int]:
    if record.get("start") in (None, "") and record.get("end") in (None, ""):
        word = str(record.get("word") or record["term"]).strip()
        if not (found := re.search(rf"(?<!\w){re.escape(word)}\w{{0,2}}(?!\w)", text, re.IGNORECASE)):
            raise InputError(f"{place}: its text does not hold {word!r}. Mark the occurrence with `start` and `end`.")
        return found.span()
    try:
        return int(float(record["start"])), int(float(record["end"]))
    except (KeyError, TypeError, ValueError, OverflowError) as error:
        raise InputError(f"{place}: `start` and `end` must both be whole numbers of characters.") from error


def read_contexts(path: PathLike) -> list[Context]:
    records, found = list(read_records(path, ("term", "text"))), []
    written = [str(record.get("date") or record.get("year") or "") for _, record in records]
    day_first = dates.day_comes_first(set(written))
    for number, ((place, record), date) in enumerate(zip(records, written, strict=True), 1):
        text = str(record["text"]).encode(errors="replace").decode()
        name = str(number if record.get("id") in (None, "") else record["id"]).strip()
        span, when = _offsets(record, text, place), dates.iso_date(date, day_first)
        found.append(Context(name, str(record["term"]).strip(), text, *span, when, record.get("lang") or None))
    return found


def _check(contexts: Sequence[Context], name: str) -> None:
    if not contexts:
        raise InputError(f"{name}: holds no contexts. Give records with id, term, text, start and end.")
    for context in contexts:
        if not (
            0 <= context.start < context.end <= len(context.text) and context.text[context.start : context.end].strip()
        ):
            raise InputError(
                f"{name}: characters {context.start} to {context.end} of {context.id!r} mark nothing in its text. "
                "Count `start` and `end` from 0."
            )
    cutting = [c for c in contexts if c.start and c.text[c.start - 1 : c.start + 1].isalpha()]
    if len(cutting) > len(contexts) / 10:
        log.warning(
            "%s: %d occurrences start inside a word, first in %r. `start` must count characters from 0, not bytes.",
            *(name, len(cutting), cutting[0].id),
        )
    ((_, id), copies), *_ = Counter((context.term, context.id) for context in contexts).most_common(1)
    if copies > 1:
        raise InputError(f"{name}: {copies} contexts of one term have the id {id!r}. Give each its own.")


def _languages(groups: Mapping[str, list[Context]]) -> list[str]:
    """The language of each term: its records' tag, or else what their text shows."""
    detected = detect([" ".join(context.text for context in group[:20]) for group in groups.values()])
    usual = Counter(filter(supported_code, detected)).most_common(1) or Counter(detected).most_common(1)
    tags = (next((str(context.lang) for context in group if context.lang), None) for group in groups.values())
    return [tag or (found if supported_code(found) else usual[0][0]) for tag, found in zip(tags, detected, strict=True)]


def _locate(index: Index, contexts: Sequence[Context]) -> Contexts:
    """The tokens that each context's offsets touch. Each context is a document of the index."""
    words = np.flatnonzero(index.tokens)
    starts = (index.document_at(words).astype(np.int64) << 32) + index.starts[words]
    ends = starts + index.vocabulary.length[index.tokens[words]]
    spans = np.array([(context.start, context.end) for context in contexts]) + (np.arange(len(contexts)) << 32)[:, None]
    first = np.minimum(ends.searchsorted(spans[:, 0], side="right"), len(words) - 1)
    return Contexts(index, words[first], words[np.maximum(first, starts.searchsorted(spans[:, 1]) - 1)] + 1)


def load_contexts(source: ContextsSource, lang: str | None = None) -> list[Group]:
    """The contexts of each term, in the order in which the terms first appear."""
    from_file = isinstance(source, str | os.PathLike)
    contexts = read_contexts(source) if isinstance(source, str | os.PathLike) else list(source)
    _check(contexts, str(source) if from_file else "The contexts")
    rows: dict[str, list[int]] = {}
    for row, context in enumerate(contexts):
        rows.setdefault(context.term, []).append(row)
    for own in rows.values():
        own.sort(key=lambda row: contexts[row].id)  # so that the order of the records changes nothing
    tags = [lang] * len(rows) if lang else _languages({t: [contexts[row] for row in own] for t, own in rows.items()})
    codes, groups = dict(zip(rows, (get_language(tag).code for tag in tags), strict=True)), {}
    for code in set(codes.values()):
        terms = [term for term in rows if codes[term] == code]
        members = [replace(contexts[row], lang=code) for term in terms for row in rows[term]]
        documents = [Document(context.id, context.text, code, date=context.date) for context in members]
        located, at = _locate(build_index(documents, get_language(code), keep_repeats=True), members), 0
        for term in terms:
            span = np.arange(at, at := at + len(rows[term]))
            groups[term] = Group(term, rows[term], [members[n].id for n in span], located.select(span))
    return [groups[term] for term in rows]
