"""Reads a termbase: `martif` or `tbx`, with data categories as attributes or as tags."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from hashlib import sha256
from typing import Any, NamedTuple, cast, get_args

from onto_induce.files import PathLike
from onto_induce.formats import xmlfile
from onto_induce.formats.building import assemble, file_iri, file_title, iri_safe, is_iri, language
from onto_induce.formats.support_json import load_support
from onto_induce.formats.tbx.categories import ARCHIVED, GENERIC, LOOSE, OWN_IRI, RELATED, RETIRED, ROLES
from onto_induce.formats.xmlfile import XML_LANG, local_name, text_of
from onto_induce.model import Concept, Definition, Label, LabelKind, Link, Match, MatchKind, Support, Thesaurus

_KINDS: dict[str, LabelKind] = {"preferred": "pref", "admitted": "alt", "deprecated": "hidden", "superseded": "hidden"}
_KINDS |= {"notrecommended": "hidden", "obsolete": "hidden"}

# The categories of each kind of link, and whether it is an is-a.
_ABOVE = {GENERIC: True, "broaderConceptGeneric": True, LOOSE: False}
_ABOVE |= {"superordinateConceptPartitive": False, "broaderConceptPartitive": False}
_BELOW = {"subordinateConceptGeneric": True, "subordinateConceptPartitive": False, "relatedConceptNarrower": False}
_BESIDE = dict.fromkeys([RELATED, "associatedConcept", "crossReference"], True)

_CATEGORIES = {role: category for category, role in ROLES.items()}
_NOTED_IRI = re.compile(r" <([^\s<>]+)>\Z")


class _Pointer(NamedTuple):
    role: str
    target: str
    support: Support | None


class _Entry(NamedTuple):
    element: Any
    pointers: list[_Pointer]


def read(data: bytes, name: PathLike) -> Thesaurus:
    root = xmlfile.parse(data, name)
    base = next((text_of(p) for p in root.iterfind(".//{*}sourceDesc/{*}p") if p.get("id") == "iri"), "")
    base = base if is_iri(base) else file_iri(name)
    thesaurus, title = assemble(base, _concepts(root, base)), root.find(".//{*}titleStmt/{*}title")
    languages = sorted(thesaurus.languages, key=lambda lang: lang != language(root.get(XML_LANG)))
    return replace(thesaurus, title=file_title(name) if title is None else text_of(title), languages=tuple(languages))


def _concepts(root: Any, base: str) -> Iterator[Concept]:
    entries = _by_iri(root, base)
    labels = {iri: _labels(entry.element, iri) for iri, entry in entries.items()}
    known = {label.text: iri for iri in reversed(labels) for label in labels[iri]}
    known |= {entry.element.get("id"): iri for iri, entry in entries.items()}

    def resolve(key: str) -> str:
        return known.get(key) or (key if is_iri(key) else f"{base}/{iri_safe(key)}")

    above = {iri: list(_links(entry, _ABOVE, resolve)) for iri, entry in entries.items()}
    for iri, entry in entries.items():
        for link in _links(entry, _BELOW, resolve):
            above.get(link.target, []).append(replace(link, target=iri))
    for iri, entry in entries.items():
        yield Concept(
            iri,
            labels[iri],
            definitions=tuple(_definitions(entry.element)),
            broader=tuple(above[iri]),
            related=tuple(link for link in _links(entry, _BESIDE, resolve) if link.target != iri),
            matches=tuple(_matches(entry)),
            support=next((pointer.support for pointer in entry.pointers if pointer.role == OWN_IRI), None),
            deprecated=any(field.text in (ARCHIVED, RETIRED) for field in entry.element),
        )


def _by_iri(root: Any, base: str) -> dict[str, _Entry]:
    """An entry with no id is named after its terms, so that it keeps its IRI when others are added."""
    entries, uses = {}, Counter[str]()
    for element in root.iter("{*}termEntry", "{*}conceptEntry"):
        entry = _Entry(element, list(_pointers(element)))
        terms = "\n".join(map(text_of, element.iter("{*}term")))
        iri = f"{base}/{iri_safe(element.get('id') or sha256(terms.encode()).hexdigest()[:12])}"
        iri = next((pointer.target for pointer in entry.pointers if pointer.role == OWN_IRI), iri)
        uses[iri] += 1
        entries[iri if uses[iri] == 1 else f"{iri}~{uses[iri]}"] = entry
    return entries


def _pointers(entry: Any) -> Iterator[_Pointer]:
    for field in entry.iterchildren("{*}xref", "{*}note"):
        text, target, following = field.text or "", field.get("target", ""), field.getnext()
        if not target and (noted := _NOTED_IRI.search(text)):
            text, target = text[: noted.start()], noted[1]
        if is_iri(target):
            support = None if following is None else load_support(following.text or "")
            yield _Pointer(text.partition(":")[0], target, support)


def _fields(element: Any) -> Iterator[tuple[str, Any]]:
    """Each data category inside: its `type` attribute in the DCA style, and its tag in the DCT style."""
    return ((field.get("type") or local_name(field), field) for field in element.iterdescendants())


def _links(entry: _Entry, kinds: Mapping[str, bool], resolve: Callable[[str], str]) -> Iterator[Link]:
    for role, target, support in entry.pointers:
        if (kind := _CATEGORIES.get(role, "")) in kinds:
            yield Link(target, support, kinds[kind])
    for kind, field in _fields(entry.element):
        if kind in kinds and (key := field.get("target") or text_of(field)):
            yield Link(resolve(key), _support(field), kinds[kind])


def _matches(entry: _Entry) -> Iterator[Match]:
    return (Match(cast(MatchKind, role), target) for role, target, _ in entry.pointers if role in get_args(MatchKind))


def _lang(element: Any) -> str:
    tags = (node.get(XML_LANG) or node.get("lang") for node in (element, *element.iterancestors()))
    return language(next(filter(None, tags), ""))


def _note(group: Any) -> Support | None:
    return next(filter(None, (load_support(note.text or "") for note in group.iterfind("{*}note"))), None)


def _support(field: Any) -> Support | None:
    return _note(field.getparent()) if local_name(field.getparent()) == "descripGrp" else None


def _stated_kind(term: Any) -> LabelKind | None:
    fields = _fields(term.getparent())
    statuses = [text_of(f).lower() for kind, f in fields if kind in ("administrativeStatus", "normativeAuthorization")]
    return next((kind for status in statuses for start, kind in _KINDS.items() if status.startswith(start)), None)


def _labels(entry: Any, iri: str) -> tuple[Label, ...]:
    """One preferred term a language: the first marked so, or else the first unmarked. An empty term stays, hidden."""
    named = (term for term in entry.iter("{*}term") if term.text != iri)
    terms = [(term, _stated_kind(term) if text_of(term) else "hidden") for term in named]
    preferred = {_lang(term): term for wanted in (None, "pref") for term, kind in reversed(terms) if kind == wanted}

    def label(term: Any, stated: LabelKind | None) -> Label:
        kind: LabelKind = "pref" if preferred.get(_lang(term)) is term else "hidden" if stated == "hidden" else "alt"
        return Label(text_of(term), _lang(term), kind, _note(term.getparent()))

    return tuple(label(term, stated) for term, stated in terms)


def _definitions(entry: Any) -> Iterator[Definition]:
    found = (field for kind, field in _fields(entry) if kind == "definition" and text_of(field))
    return (Definition(text_of(field), _lang(field), _support(field)) for field in found)
