"""TermBase eXchange: version 2 (`martif`) and version 3 (`tbx`), in either of its styles."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from hashlib import sha256
from typing import Any, NamedTuple, get_args

from onto_induce.files import PathLike
from onto_induce.formats import xmlfile
from onto_induce.formats.building import assemble, file_iri, file_title, iri_safe, is_iri, language
from onto_induce.formats.nodes import clean
from onto_induce.formats.support_json import dump_support, load_support
from onto_induce.formats.xmlfile import XML_LANG, local_name, text_of
from onto_induce.model import Concept, Definition, Label, LabelKind, Link, Match, MatchKind, Support, Thesaurus


class _Version(NamedTuple):
    root: str
    entry: str
    section: str
    term: str
    attributes: Mapping[str, str]


_VERSIONS = {
    2: _Version("martif", "termEntry", "langSet", "tig", {"type": "TBX"}),
    3: _Version("tbx", "conceptEntry", "langSec", "termSec", {"type": "TBX-OntoInduce", "style": "dca"}),
}
_NAMESPACE = "urn:iso:std:iso:30042:ed-2"
_STATUS = {"pref": "preferredTerm-admn-sts", "alt": "admittedTerm-admn-sts", "hidden": "deprecatedTerm-admn-sts"}
_KINDS: dict[str, LabelKind] = {"preferred": "pref", "admitted": "alt", "deprecated": "hidden", "superseded": "hidden"}
_KINDS |= {"notrecommended": "hidden", "obsolete": "hidden"}
_GENERIC, _LOOSE, _OWN_IRI = "superordinateConceptGeneric", "relatedConceptBroader", "concept IRI"
_ABOVE = {_GENERIC: True, "broaderConceptGeneric": True, _LOOSE: False}  # whether the link is an is-a
_ABOVE |= {"superordinateConceptPartitive": False, "broaderConceptPartitive": False}
_BELOW = {"subordinateConceptGeneric": True, "subordinateConceptPartitive": False, "relatedConceptNarrower": False}
_ARCHIVED = "archiveElement"
_RELATED = ("relatedConcept", "associatedConcept", "crossReference")


def read(data: bytes, name: PathLike) -> Thesaurus:
    root = xmlfile.parse(data, name)
    base = next((text_of(p) for p in root.iterfind(".//{*}sourceDesc/{*}p") if p.get("id") == "iri"), "")
    base = base if is_iri(base) else file_iri(name)
    entries = _by_iri(root, base)
    labels = {iri: tuple(_labels(entry)) for iri, entry in entries.items()}
    known = {label.text: iri for iri in reversed(labels) for label in labels[iri]}
    known |= {entry.get("id"): iri for iri, entry in entries.items()}

    def links(entry: Any, kinds: Mapping[str, bool]) -> Iterator[Link]:
        for kind, field in _fields(entry):
            if kind in kinds and (key := field.get("target") or text_of(field)):
                target = known.get(key) or (key if is_iri(key) else f"{base}/{iri_safe(key)}")
                yield Link(target, _support(field), kinds[kind])

    above = {iri: list(links(entry, _ABOVE)) for iri, entry in entries.items()}
    for iri, entry in entries.items():
        for link in links(entry, _BELOW):
            above.get(link.target, []).append(replace(link, target=iri))
    concepts = []
    for iri, entry in entries.items():
        related = tuple(link for link in links(entry, dict.fromkeys(_RELATED, True)) if link.target != iri)
        definitions, matches = tuple(_definitions(entry)), tuple(_matches(entry))
        concept = Concept(iri, labels[iri], definitions, tuple(above[iri]), related, matches, _note(entry))
        concepts.append(replace(concept, deprecated=_ARCHIVED in map(text_of, entry.iterfind("{*}admin"))))
    title = root.find(".//{*}titleStmt/{*}title")
    thesaurus = assemble(base, concepts)
    languages = sorted(thesaurus.languages, key=lambda lang: lang != language(root.get(XML_LANG)))
    return replace(thesaurus, title=file_title(name) if title is None else text_of(title), languages=tuple(languages))


def _fields(element: Any) -> Iterator[tuple[str, Any]]:
    """Each data category inside: its `type` attribute in the DCA style, and its tag in the DCT style."""
    return ((field.get("type") or local_name(field), field) for field in element.iterdescendants())


def _by_iri(root: Any, base: str) -> dict[str, Any]:
    """An entry with no id is named after its terms, so that it keeps its IRI when others are added."""
    entries, uses = {}, Counter[str]()
    for entry in root.iter("{*}termEntry", "{*}conceptEntry"):
        stated = [xref.get("target", "") for xref in entry.iterfind("{*}xref") if xref.text == _OWN_IRI]
        terms = "\n".join(map(text_of, entry.iter("{*}term")))
        iri = f"{base}/{iri_safe(entry.get('id') or sha256(terms.encode()).hexdigest()[:12])}"
        iri = next(filter(is_iri, stated), iri)
        uses[iri] += 1
        entries[iri if uses[iri] == 1 else f"{iri}~{uses[iri]}"] = entry
    return entries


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


def _labels(entry: Any) -> Iterator[Label]:
    """One preferred term a language: the first marked so, or else the first unmarked. An empty term stays, hidden."""
    terms = [(term, _stated_kind(term) if text_of(term) else "hidden") for term in entry.iter("{*}term")]
    preferred = {_lang(term): term for wanted in (None, "pref") for term, kind in reversed(terms) if kind == wanted}
    for term, kind in terms:
        kind = "pref" if preferred.get(_lang(term)) is term else "hidden" if kind == "hidden" else "alt"
        yield Label(text_of(term), _lang(term), kind, _note(term.getparent()))


def _definitions(entry: Any) -> Iterator[Definition]:
    found = (field for kind, field in _fields(entry) if kind == "definition" and text_of(field))
    return (Definition(text_of(field), _lang(field), _support(field)) for field in found)


def _matches(entry: Any) -> Iterator[Match]:
    for xref in entry.iterfind("{*}xref"):
        if xref.text in get_args(MatchKind) and is_iri(xref.get("target", "")):
            yield Match(xref.text, xref.get("target"))


def dump(thesaurus: Thesaurus, version: int = 3) -> bytes:
    from lxml import etree

    tags = _VERSIONS[version]
    main = {XML_LANG: next(iter(thesaurus.languages), "und")}
    root = etree.Element(tags.root, {**({"xmlns": _NAMESPACE} if version == 3 else {}), **tags.attributes, **main})
    about = _add(_add(root, f"{tags.root}Header"), "fileDesc")
    _add(_add(about, "titleStmt"), "title", thesaurus.title)
    _add(_add(about, "sourceDesc"), "p", thesaurus.iri, id="iri")
    body = _add(_add(root, "text"), "body")
    ids = {iri: "c" + sha256(iri.encode()).hexdigest()[:12] for iri in thesaurus.concepts}
    for iri, concept in sorted(thesaurus.concepts.items()):
        entry = _add(body, tags.entry, id=ids[iri])
        _write_concept(entry, concept, thesaurus, ids)
        _write_terms(entry, concept, tags)
    return bytes(etree.tostring(root, encoding="UTF-8", xml_declaration=True, pretty_print=True))


def _add(parent: Any, tag: str, text: str | None = None, lang: str | None = None, **attributes: str) -> Any:
    child = parent.makeelement(tag, attributes | ({} if lang is None else {XML_LANG: lang or "und"}))
    child.text = text and clean(text)
    parent.append(child)
    return child


def _add_note(parent: Any, support: Support | None) -> None:
    if support:
        _add(parent, "note", dump_support(support))


def _add_descrip(parent: Any, text: str, support: Support | None, lang: str | None = None, **attributes: str) -> None:
    group = _add(parent, "descripGrp") if support else parent
    _add(group, "descrip", text, lang, **attributes)
    _add_note(group, support)


def _write_concept(entry: Any, concept: Concept, thesaurus: Thesaurus, ids: Mapping[str, str]) -> None:
    for text, target in [(_OWN_IRI, concept.iri), *((match.kind, match.target) for match in concept.matches)]:
        _add(entry, "xref", text, type="externalCrossReference", target=target)
    _add_note(entry, concept.support)
    if concept.deprecated:
        _add(entry, "admin", _ARCHIVED, type="elementWorkingStatus")
    links = [(_GENERIC if link.is_a else _LOOSE, link) for link in concept.broader]
    for kind, link in links + [("relatedConcept", link) for link in concept.related]:
        if link.target in ids:
            name = thesaurus.concepts[link.target].name(next(iter(thesaurus.languages), ""))
            _add_descrip(entry, name, link.support, type=kind, target=ids[link.target])
        else:
            _add_descrip(entry, link.target, link.support, type=kind)


def _write_terms(entry: Any, concept: Concept, tags: _Version) -> None:
    languages = dict.fromkeys(label.lang for label in concept.labels)
    for definition in (definition for definition in concept.definitions if definition.lang not in languages):
        _add_descrip(entry, definition.text, definition.support, definition.lang, type="definition")
    for lang in languages:
        section = _add(entry, tags.section, lang=lang)
        for definition in (definition for definition in concept.definitions if definition.lang == lang):
            _add_descrip(section, definition.text, definition.support, type="definition")
        for label in (label for label in concept.labels if label.lang == lang):
            term = _add(section, tags.term)
            _add(term, "term", label.text)
            _add(term, "termNote", _STATUS[label.kind], type="administrativeStatus")
            _add_note(term, label.support)
