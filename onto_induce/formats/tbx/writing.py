"""Writes a thesaurus as TBX."""

from collections.abc import Iterator, Mapping
from hashlib import sha256
from typing import Any, NamedTuple

from onto_induce.formats.nodes import clean
from onto_induce.formats.support_json import dump_support
from onto_induce.formats.tbx.categories import ARCHIVED, GENERIC, LOOSE, OWN_IRI, RELATED, RETIRED, ROLES
from onto_induce.formats.xmlfile import XML_LANG
from onto_induce.model import Concept, Label, Link, Support, Thesaurus


class _Version(NamedTuple):
    root: str
    entry: str
    section: str
    term: str
    attributes: Mapping[str, str]


_BASIC = {"xmlns": "urn:iso:std:iso:30042:ed-2", "type": "TBX-Basic", "style": "dca"}
_VERSIONS = {
    2: _Version("martif", "termEntry", "langSet", "tig", {"type": "TBX"}),
    3: _Version("tbx", "conceptEntry", "langSec", "termSec", _BASIC),
}
_STATUS = {"pref": "preferredTerm-admn-sts", "alt": "admittedTerm-admn-sts", "hidden": "deprecatedTerm-admn-sts"}


def dump(thesaurus: Thesaurus, version: int = 3) -> bytes:
    from lxml import etree

    tags = _VERSIONS[version]
    root = etree.Element(tags.root, {**tags.attributes, XML_LANG: thesaurus.main_language or "und"})
    about = _add(_add(root, f"{tags.root}Header"), "fileDesc")
    _add(_add(about, "titleStmt"), "title", thesaurus.title)
    _add(_add(about, "sourceDesc"), "p", thesaurus.iri, id="iri")
    body = _add(_add(root, "text"), "body")
    add_relations = _add_as_pointers if version == 3 else _add_as_categories
    for iri, concept in sorted(thesaurus.concepts.items()):
        entry = _add(body, tags.entry, id=_id(iri))
        _add_pointer(entry, OWN_IRI, iri, concept.support)
        for match in concept.matches:
            _add_pointer(entry, match.kind, match.target, None)
        add_relations(entry, concept, thesaurus)
        _add_terms(entry, concept, tags)
    return bytes(etree.tostring(root, encoding="UTF-8", xml_declaration=True, pretty_print=True))


def _id(iri: str) -> str:
    return "c" + sha256(iri.encode()).hexdigest()[:12]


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


def _add_pointer(entry: Any, text: str, target: str, support: Support | None) -> None:
    if target.startswith(("http://", "https://")):
        _add(entry, "xref", text, type="externalCrossReference", target=target)
    else:
        _add(entry, "note", f"{text} <{target}>")
    _add_note(entry, support)


def _relations(concept: Concept, thesaurus: Thesaurus) -> Iterator[tuple[str, Link, str]]:
    """Each link's category, the link, and the name or else the IRI of its target."""
    broader = [(GENERIC if link.is_a else LOOSE, link) for link in concept.broader]
    for category, link in broader + [(RELATED, link) for link in concept.related]:
        target = thesaurus.concepts.get(link.target)
        yield category, link, target.name(thesaurus.main_language) if target else link.target


def _add_as_pointers(entry: Any, concept: Concept, thesaurus: Thesaurus) -> None:
    if concept.deprecated:
        _add(entry, "note", RETIRED)
    for category, link, name in _relations(concept, thesaurus):
        _add_pointer(entry, f"{ROLES[category]}: {name}", link.target, link.support)


def _add_as_categories(entry: Any, concept: Concept, thesaurus: Thesaurus) -> None:
    if concept.deprecated:
        _add(entry, "admin", ARCHIVED, type="elementWorkingStatus")
    for category, link, name in _relations(concept, thesaurus):
        inside = {"target": _id(link.target)} if link.target in thesaurus.concepts else {}
        _add_descrip(entry, name, link.support, type=category, **inside)


def _add_terms(entry: Any, concept: Concept, tags: _Version) -> None:
    """An entry must have a term, so a concept with no label has its IRI for one."""
    labels = concept.labels or (Label(concept.iri),)
    languages = dict.fromkeys(label.lang for label in labels)
    for definition in (definition for definition in concept.definitions if definition.lang not in languages):
        _add_descrip(entry, definition.text, definition.support, definition.lang, type="definition")
    for lang in languages:
        section = _add(entry, tags.section, lang=lang)
        for definition in (definition for definition in concept.definitions if definition.lang == lang):
            _add_descrip(section, definition.text, definition.support, type="definition")
        for label in (label for label in labels if label.lang == lang):
            term = _add(section, tags.term)
            _add(term, "term", label.text)
            _add(term, "termNote", _STATUS[label.kind], type="administrativeStatus")
            _add_note(term, label.support)
