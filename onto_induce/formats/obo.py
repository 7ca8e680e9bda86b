"""The OBO flat file format, 1.2 and 1.4. Obsolete terms are left out."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace

from onto_induce import files
from onto_induce.errors import InputError
from onto_induce.files import PathLike
from onto_induce.formats.building import assemble, file_iri, file_title, iri_safe, is_iri
from onto_induce.formats.namespaces import OBO
from onto_induce.model import Concept, Definition, Label, Link, Thesaurus

Stanza = dict[str, list[str]]
_LANG = "en"  # the format has no language tags, and its Foundry asks for English
_QUOTED = re.compile(r'"((?:[^"\\]|\\.)*+)"\s*(\w*)')
_BEFORE_COMMENT = re.compile(r"(?:[^\\\s]|\\.?|\s++(?!!|\{[\w:/.#-]+=))*+")
_ESCAPES = {"n": "\n", "t": "\t", "W": " "}
_SYNONYM_TAGS = ("synonym", "exact_synonym", "related_synonym", "broad_synonym", "narrow_synonym")


def read(data: bytes, name: PathLike) -> Thesaurus:
    (_, header), *stanzas = _stanzas(files.decode(data, name), name)
    ontology = _first(header, "ontology").removesuffix(".obo")
    iri = ontology if is_iri(ontology) else f"{OBO}{iri_safe(ontology)}.owl" if ontology else file_iri(name)
    spaces = {words[0]: words[1] for words in map(str.split, header.get("idspace", [])) if len(words) > 1}
    spaces = {prefix: space for prefix, space in spaces.items() if is_iri(space)} | {"": iri + "#"}
    terms: dict[str, Stanza] = {}
    for stanza in (stanza for kind, stanza in stanzas if kind == "Term"):
        merged = terms.setdefault(_first(stanza, "id"), {})
        merged |= {tag: merged.get(tag, []) + values for tag, values in stanza.items()}
    if "" in terms:
        raise InputError(f"{name}: the term {_first(terms[''], 'name')!r} has no id. Give each [Term] an `id:` line.")
    live = (_concept(stanza, spaces) for stanza in terms.values() if _first(stanza, "is_obsolete").lower() != "true")
    about = dict(map(_property, header.get("property_value", [])))
    return replace(
        assemble(iri, live),
        title=about.get("title", ontology or file_title(name)),
        description=about.get("description", ""),
        license=about["license"] if is_iri(about.get("license", "")) else "",
        version=about.get("versionInfo", _first(header, "data-version")),
    )


def _stanzas(text: str, name: PathLike) -> Iterator[tuple[str, Stanza]]:
    """The header, then each stanza with its kind."""
    kind, stanza = "", Stanza()
    for number, line in enumerate(map(str.strip, re.split(r"\r\n?|\n", text)), 1):
        if not line or line[0] == "!":
            continue
        if line[0] == "[" and "]" in line:
            yield kind, stanza
            kind, stanza = line[1 : line.index("]")].strip().title(), {}
            continue
        tag, colon, value = line.partition(":")
        if not colon or (tag in ("def", "synonym") and not _QUOTED.match(value.lstrip())):
            form = f'{tag}: "text" [...]' if colon else "tag: value"
            raise InputError(f"{name}, line {number}: is not of the form `{form}`. Repair it there.")
        stanza.setdefault(tag.strip(), []).append(value.strip())
    yield kind, stanza


def _unescaped(text: str) -> str:
    return re.sub(r"\\(.)", lambda match: _ESCAPES.get(match[1], match[1]), text) if "\\" in text else text


def _plain(value: str) -> str:
    """Without the trailing qualifiers and comment."""
    return _unescaped(match[0]) if (match := _BEFORE_COMMENT.match(value)) else ""


def _first(stanza: Stanza, tag: str) -> str:
    return _plain(stanza[tag][0]) if tag in stanza else ""


def _property(line: str) -> tuple[str, str]:
    key, _, value = line.partition(" ")
    return re.split("[:/#]", key)[-1], _unescaped(quoted[1]) if (quoted := _QUOTED.match(value)) else _plain(value)


def _iri(identifier: str, spaces: Mapping[str, str]) -> str:
    if is_iri(identifier):
        return identifier
    prefix, local = identifier.split(":", 1) if ":" in identifier else ("", identifier)
    return spaces.get(prefix, f"{OBO}{iri_safe(prefix)}_") + iri_safe(local)


def _synonyms(stanza: Stanza) -> Iterator[Label]:
    """A broad, narrow or related synonym means something else, so it is for search only."""
    for tag in _SYNONYM_TAGS:
        for match in filter(None, map(_QUOTED.match, stanza.get(tag, ()))):
            is_exact = match[2].upper() == "EXACT" or tag == "exact_synonym"
            yield Label(_unescaped(match[1]), _LANG, "alt" if is_exact else "hidden")


def _concept(stanza: Stanza, spaces: Mapping[str, str]) -> Concept:
    names = [Label(_plain(text), _LANG, "alt" if at else "pref") for at, text in enumerate(stanza.get("name", ()))]
    labels: dict[str, Label] = {}
    for label in [*names, *sorted(_synonyms(stanza), key=lambda synonym: synonym.kind)]:
        labels.setdefault(label.text, label)
    genera = [value for value in map(_plain, stanza.get("intersection_of", ())) if " " not in value]
    parents = [value.partition("!")[0].strip() for value in [*map(_plain, stanza.get("is_a", ())), *genera]]
    definitions = filter(None, map(_QUOTED.match, stanza.get("def", ())))
    return Concept(
        _iri(_first(stanza, "id"), spaces),
        tuple(labels.values()),
        tuple(Definition(_unescaped(match[1]), _LANG) for match in definitions),
        tuple(Link(_iri(parent, spaces)) for parent in parents if parent and parent != "owl:Thing"),
        notations=(_first(stanza, "id"),),
    )
