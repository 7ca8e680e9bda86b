"""The A–Z index: for each language, a page for each initial."""

import unicodedata
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from onto_induce.model import Thesaurus

_MOST_INITIALS = 60  # scripts with thousands of characters share a page for the rarer ones


class Entry(NamedTuple):
    key: str
    text: str
    iri: str
    see: str  # the preferred label, when `text` is another


class Letter(NamedTuple):
    initial: str
    path: str
    entries: list[Entry]


def sort_key(text: str) -> str:
    """Without case, accents or leading punctuation."""
    if not text.isascii():
        text = "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    return text.casefold().lstrip(" \"'([{¿¡«“‘-.")


def first_page(lang: str) -> str:
    return f"a-z/{lang or 'no_tag'}.html"


def _letters(lang: str, entries: list[Entry]) -> Iterator[Letter]:
    counts = Counter(entry.key[:1] for entry in entries if entry.key[:1].isalpha())
    common = dict(counts.most_common(_MOST_INITIALS))
    groups: dict[str, list[Entry]] = {}
    for entry in entries:
        groups.setdefault(entry.key[0] if entry.key[:1] in common else "#", []).append(entry)
    for place, initial in enumerate(sorted(groups, key=lambda initial: (initial == "#", initial))):
        name = "other" if initial == "#" else initial if initial.isascii() else f"{ord(initial):x}"
        path = first_page(lang).replace(".html", f"_{name}.html" if place else ".html")
        yield Letter(initial.upper(), path, groups[initial])


def alphabets(thesaurus: Thesaurus, languages: list[str]) -> dict[str, list[Letter]]:
    """The preferred and alternative labels of the live concepts."""
    entries: dict[str, list[Entry]] = {lang: [] for lang in languages}
    for iri, concept in thesaurus.concepts.items():
        for label in () if concept.deprecated else concept.labels:
            if label.kind != "hidden" and label.lang in entries:
                see = concept.name(label.lang) if label.kind == "alt" else ""
                entries[label.lang].append(Entry(sort_key(label.text), label.text, iri, see))
    return {
        lang: list(_letters(lang, sorted(found))) or [Letter("#", first_page(lang), [])]
        for lang, found in entries.items()
    }
