"""What every reader ends with: concepts put together as a thesaurus."""

import gc
import re
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TypeVar
from urllib.parse import quote

from pyoxigraph import NamedNode

from onto_induce.files import PathLike
from onto_induce.model import Concept, Link, Thesaurus

T = TypeVar("T")


def file_title(path: PathLike) -> str:
    return Path(path).name.partition(".")[0]


def file_iri(path: PathLike) -> str:
    """A stand-in for a file that names no IRI of its own. It does not depend on where the file lies."""
    return f"https://example.org/{quote(file_title(path), safe='', errors='replace') or 'thesaurus'}"


def iri_safe(name: str) -> str:
    """An identifier as the last part of an IRI."""
    return quote(name, safe=":@!$&'()*+,;=", errors="replace")


def is_iri(text: str) -> bool:
    """Whether text in a table or a glossary is meant as an IRI."""
    try:
        return bool(re.match(r"\w+://|urn:", text) and NamedNode(text))
    except ValueError:
        return False


def language(tag: str | None) -> str:
    """A tag as RDF readers give it: `en-gb` for `en_GB`, and none for `und`."""
    tag = (tag or "").strip().lower().replace("_", "-")
    return "" if tag == "und" else tag


@contextmanager
def in_bulk() -> Iterator[None]:
    """Pauses the cycle collector, which would spend more time on millions of new values than building them takes."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


def assemble(iri: str, concepts: Iterable[Concept]) -> Thesaurus:
    """Each statement once, each related link at both of its ends, and the languages by the concepts that they name."""
    found = {concept.iri: _without_repeats(concept) for concept in concepts}
    pairs = {(source, link.target) for source, concept in found.items() for link in concept.related}
    missing: dict[str, list[Link]] = {}
    for source, concept in found.items():
        for link in concept.related:
            if link.target in found and (link.target, source) not in pairs:
                missing.setdefault(link.target, []).append(replace(link, target=source))
    found |= {end: replace(found[end], related=(*found[end].related, *links)) for end, links in missing.items()}
    counts = Counter(lang for concept in found.values() for lang in {label.lang for label in concept.labels} if lang)
    return Thesaurus(iri, found, languages=tuple(sorted(counts, key=lambda lang: (-counts[lang], lang != "en", lang))))


def _unique(values: tuple[T, ...], key: Callable[[T], Hashable]) -> tuple[T, ...]:
    if len(values) < 2:
        return values
    first: dict[Hashable, T] = {}
    for value in values:
        first.setdefault(key(value), value)
    return values if len(first) == len(values) else tuple(first.values())


def _without_repeats(concept: Concept) -> Concept:
    labels = _unique(concept.labels, lambda label: (label.text, label.lang, label.kind))
    definitions = _unique(concept.definitions, lambda definition: (definition.text, definition.lang))
    broader, related = (_unique(links, lambda link: link.target) for links in (concept.broader, concept.related))
    before = concept.labels, concept.definitions, concept.broader, concept.related
    if (labels, definitions, broader, related) == before:
        return concept
    return replace(concept, labels=labels, definitions=definitions, broader=broader, related=related)
