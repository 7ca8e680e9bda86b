"""`ids.tsv`: the identifier of each concept, minted once and found again by the concept's keys."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import count
from typing import NamedTuple
from urllib.parse import unquote

from onto_induce.labels import normalised
from onto_induce.model import Collection, Concept, Draft, Label, Link, Suggestion, TermKey
from onto_induce.workspace.rows import MONTH

COLUMNS = ("id", "lang", "lemma", "sense")
ADDED, GROUP = "(added)", "(collection)"  # senses that keep these keys apart from the keys of terms

# Names that the scheme or a published site uses, that Windows forbids a file, or that a spreadsheet would convert.
_TAKEN = re.compile(
    r"scheme|index|assets|static|downloads|search|about|changes|void|ontology|thesaurus|vocab|owl"
    r"|con|prn|aux|nul|(com|lpt)\d|true|false|\d.*|"
    rf"|{MONTH}-?\d[\d-]*"
)
_LONGEST = 60


class Namespace(NamedTuple):
    """Between identifiers and IRIs. A concept that its curator put outside the base keeps its whole IRI."""

    base: str

    def iri(self, id: str) -> str:
        return self.base + id if id and ":" not in id else id

    def id(self, iri: str) -> str:
        local = iri.removeprefix(self.base)
        return local if local and ":" not in local else iri


def local_name(iri: str) -> str:
    return unquote(re.split("[/#:]", iri)[-1])


def slug(label: str) -> str:
    letters = unicodedata.normalize("NFKD", label.casefold())
    spelled = "".join(map(_ascii, letters))
    words = "-".join(re.findall("[a-z0-9]+", spelled))[:_LONGEST].rstrip("-")
    return f"c-{words}".rstrip("-") if _TAKEN.fullmatch(words) else words


def _ascii(letter: str) -> str:
    if letter.isascii():
        return letter
    name = unicodedata.name(letter, "")
    if name.startswith(("GREEK SMALL LETTER", "LATIN SMALL")):
        return name.split(" WITH ")[0].split()[-1].lower()
    return "" if unicodedata.combining(letter) else " "


def _stored(key: TermKey) -> TermKey:
    """A key as it comes back from the file."""
    return TermKey(key.lang, *map(normalised, key[1:]))


def added_key(label: str, lang: str) -> TermKey:
    return _stored(TermKey(lang, label.casefold(), ADDED))


class Registry:
    """The rows of the file, oldest first. Rows are only added, and a key's last row is the one that counts."""

    def __init__(self, rows: Iterable[Sequence[str]] = ()) -> None:
        self.rows: list[tuple[str, ...]] = []
        self.ids: dict[TermKey, str] = {}
        self.age: dict[str, int] = {}  # the row that minted each identifier
        self.since: dict[TermKey, int] = {}
        self.senses: dict[TermKey, dict[TermKey, None]] = {}  # the keys of each term, split or not
        for id, *key in rows:
            self.bind(TermKey(*key), id)
        self.saved = len(self.rows)

    def bind(self, key: TermKey, id: str) -> None:
        if self.ids.get(key) == id:
            return
        self.ids[key], self.since[key] = id, len(self.rows)
        self.age.setdefault(id, len(self.rows))
        if key.sense not in (ADDED, GROUP):
            self.senses.setdefault(whole(key), {})[key] = None
        self.rows.append((id, *key))

    def reserve(self, id: str, label: str, lang: str) -> None:
        """Note an identifier that a curator chose, so that no term is given it."""
        if id not in self.age:
            self.bind(added_key(label, lang), id)

    def mint(self, label: str, key: TermKey) -> str:
        first = slug(label)
        id = next(id for n in count(1) if (id := first if n == 1 else f"{first}_{n}") not in self.age)
        self.bind(key, id)
        return id

    def keys(self, id: str) -> list[TermKey]:
        """The keys that have found a concept, oldest first."""
        return [TermKey(*row[1:]) for row in self.rows if row[0] == id]

    def sense_ids(self, term: TermKey) -> list[str]:
        """The identifiers that a term has had, whole or split, oldest first."""
        return sorted({self.ids[key] for key in self.senses.get(whole(term), ())}, key=self.age.__getitem__)


def whole(key: TermKey) -> TermKey:
    return TermKey(key.lang, key.lemma)


class _Entry(NamedTuple):
    iri: str
    label: str
    keys: tuple[TermKey, ...]


def _entries(draft: Draft) -> list[_Entry]:
    """Concepts, most frequent first, then suggested concepts. Provisional IRIs play no part in the order."""

    def entry(iri: str, label: str, lang: str) -> _Entry:
        keys = draft.keys.get(iri) or (TermKey(lang, label.casefold()),)
        return _Entry(iri, label, tuple(dict.fromkeys(map(_stored, keys))))

    concepts, found = draft.thesaurus.concepts, []
    for iri, concept in concepts.items():
        lang = next((named.lang for named in draft.keys.get(iri) or concept.labels), "")
        found.append((-(concept.frequency or 0), entry(iri, concept.name(lang), lang)))
    suggested = {s.subject: s for s in draft.suggestions if s.kind == "concept" and s.subject not in concepts}
    found += [(1, entry(s.subject, s.value, s.lang)) for s in suggested.values()]
    return _unshared([entry for _, entry in sorted(found, key=lambda pair: (pair[0], pair[1].keys, pair[1].label))])


def _unshared(entries: list[_Entry]) -> list[_Entry]:
    """Give each key to one concept. An acronym that two concepts share identifies neither."""
    uses = Counter(key for entry in entries for key in entry.keys)
    firsts: Counter[TermKey] = Counter()
    unshared = []
    for entry in entries:
        first, *others = entry.keys
        firsts[first] += 1
        own = first if firsts[first] == 1 else first._replace(sense=f"{first.sense}#{firsts[first]}")
        unshared.append(entry._replace(keys=(own, *(key for key in others if uses[key] == 1))))
    return unshared


def _holders(entries: list[_Entry], registry: Registry) -> dict[str, str]:
    """The provisional IRI that holds each known identifier: the concept that has its oldest key."""
    known = sorted((registry.since[k], registry.ids[k], e.iri) for e in entries for k in e.keys if k in registry.ids)
    return {id: iri for _, id, iri in reversed(known)}


def _inherited(entry: _Entry, registry: Registry, holders: Mapping[str, str]) -> str | None:
    """A free identifier of the same term under another sense, or of the concept that a curator added for it."""
    added = registry.ids.get(added_key(entry.label, entry.keys[0].lang))
    free = (id for id in [*registry.sense_ids(entry.keys[0]), added] if id and id not in holders)
    return next(free, None)


def _assign(entries: list[_Entry], registry: Registry) -> tuple[dict[str, str], dict[str, str]]:
    """The identifier of each provisional IRI, and the provisional IRI that stands for each identifier."""
    holders = _holders(entries, registry)
    for entry in entries:
        for key in entry.keys:
            for id in () if key.sense else registry.sense_ids(key):  # a term whose senses are one again
                holders.setdefault(id, entry.iri)
    ids = {holders[id]: id for id in sorted(holders, key=registry.age.__getitem__, reverse=True)}
    for entry in entries:
        if entry.iri not in ids:
            ids[entry.iri] = _inherited(entry, registry, holders) or registry.mint(entry.label, entry.keys[0])
            holders[ids[entry.iri]] = entry.iri
        for key in entry.keys:
            if holders.get(registry.ids.get(key, "")) != entry.iri:
                registry.bind(key, ids[entry.iri])
    return ids, holders


class Identified(NamedTuple):
    draft: Draft
    absorbed: Mapping[str, str]  # the IRIs of concepts that induction has merged, and what each is now part of


def _collections(
    groups: Iterable[Collection], registry: Registry, names: Namespace, iris: Mapping[str, str]
) -> Iterator[Collection]:
    """A collection is found again by its first label."""
    uses: Counter[TermKey] = Counter()
    for group in sorted(groups, key=lambda group: [label.text for label in group.labels]):
        name = group.labels[0] if group.labels else Label("")
        key = _stored(TermKey(name.lang, name.text.casefold(), GROUP))
        uses[key] += 1
        key = key._replace(lemma=key.lemma + "'" * (uses[key] - 1))
        iri = names.iri(registry.ids.get(key) or registry.mint(f"group {name.text}", key))
        yield replace(group, iri=iri, members=tuple(iris[member] for member in group.members if member in iris))


def identify(draft: Draft, registry: Registry, names: Namespace) -> Identified:
    """The draft under its lasting IRIs. New identifiers and keys are added to `registry`."""
    ids, holders = _assign(_entries(draft), registry)
    iris = {provisional: names.iri(id) for provisional, id in ids.items()}
    concepts = {iris[iri]: renamed(concept, iris) for iri, concept in draft.thesaurus.concepts.items()}
    collections = _collections(draft.thesaurus.collections, registry, names, iris)
    thesaurus = replace(draft.thesaurus, concepts=dict(sorted(concepts.items())), collections=tuple(collections))
    suggestions = tuple(filter(None, (_renamed_suggestion(suggestion, iris) for suggestion in draft.suggestions)))
    return Identified(
        Draft(thesaurus, {iris[iri]: keys for iri, keys in draft.keys.items() if iri in iris}, suggestions),
        {names.iri(id): iris[holder] for id, holder in holders.items() if ids[holder] != id},
    )


def renamed(concept: Concept, iris: Mapping[str, str]) -> Concept:
    def links(old: tuple[Link, ...]) -> tuple[Link, ...]:
        return tuple(Link(iris[link.target], link.support, link.is_a) for link in old if link.target in iris)

    return replace(concept, iri=iris[concept.iri], broader=links(concept.broader), related=links(concept.related))


def _renamed_suggestion(old: Suggestion, iris: Mapping[str, str]) -> Suggestion | None:
    value = iris.get(old.value) if old.kind in ("broader", "related", "translation") else old.value
    return (
        Suggestion(old.kind, iris[old.subject], value, old.support, old.lang) if old.subject in iris and value else None
    )
