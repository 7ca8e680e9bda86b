"""Wordnets in the Global WordNet Association's XML format, WN-LMF."""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from onto_induce.errors import InputError
from onto_induce.files import PathLike
from onto_induce.formats import xmlfile
from onto_induce.formats.building import assemble, file_iri, iri_safe, is_iri, language
from onto_induce.formats.wordnet import in_rank
from onto_induce.model import Concept, Definition, Label, Link, Match, Thesaurus

Members = dict[str, list[tuple[Any, Label]]]  # by synset: its Sense elements, each with its lemma

_ABOVE, _BELOW = ("hypernym", "instance_hypernym"), ("hyponym", "instance_hyponym")


def read(data: bytes, name: PathLike) -> Thesaurus:
    root = xmlfile.parse(data, name)
    if not (lexicons := list(root.iter("Lexicon", "LexiconExtension"))):
        raise InputError(f"{name}: has no Lexicon element. Give a wordnet in the WN-LMF format.")
    about = lexicons[0].get
    base = about("url", "").rstrip("/#") if is_iri(about("url", "")) and "#" not in about("url") else file_iri(name)

    def iri(identifier: str | None) -> str:
        if not identifier:
            raise InputError(f"{name}: a Synset, Sense or SynsetRelation lacks its id, synset or target. Add it.")
        return f"{base}/id/{iri_safe(identifier)}"

    (members, rankings), above = _senses(lexicons, iri), _hypernyms(root, iri)
    concepts = (_synset(synset, iri(synset.get("id")), members, above) for synset in root.iter("Synset"))
    thesaurus = assemble(base + "/id/scheme", in_rank(concepts, rankings))
    outside = {(child, link.target) for child in above.keys() - thesaurus.concepts.keys() for link in above[child]}
    return replace(
        thesaurus,
        outside_links=tuple(sorted(outside)),
        title=about("label", ""),
        version=about("version", ""),
        license=about("license") if is_iri(about("license", "")) else "",
    )


def _senses(lexicons: list[Any], iri: Callable[[str], str]) -> tuple[Members, list[list[str]]]:
    """The members of each synset, and each entry's synsets in rank."""
    members: Members = {}
    rankings = []
    for lexicon in lexicons:
        for entry in lexicon.iter("LexicalEntry"):
            rankings.append([iri(sense.get("synset")) for sense in entry.iter("Sense")])
            for lemma in entry.iter("Lemma"):
                label = Label(lemma.get("writtenForm", ""), language(lexicon.get("language")))
                for sense, synset in zip(entry.iter("Sense"), rankings[-1], strict=True):
                    members.setdefault(synset, []).append((sense, label))
    return members, rankings


def _hypernyms(root: Any, iri: Callable[[str], str]) -> dict[str, list[Link]]:
    above: dict[str, list[Link]] = {}
    for relation in root.iter("SynsetRelation"):
        if (kind := relation.get("relType")) in _ABOVE + _BELOW:
            own, target = iri(relation.getparent().get("id")), iri(relation.get("target"))
            child, parent = (own, target) if kind in _ABOVE else (target, own)
            above.setdefault(child, []).append(Link(parent))
    return above


def _synset(synset: Any, iri: str, members: Members, above: Mapping[str, list[Link]]) -> Concept:
    order = {member: at for at, member in enumerate(synset.get("members", "").split())}

    def place(member: tuple[Any, Label]) -> int:
        return order.get(member[0].get("id"), order.get(member[0].getparent().get("id"), len(order)))

    senses = sorted(members.get(iri, ()), key=place)
    first = {label.lang: label for _, label in reversed(senses)}
    lang, ili = synset.getparent().get("language"), synset.get("ili", "")
    return Concept(
        iri,
        tuple(label if label == first[label.lang] else replace(label, kind="alt") for _, label in senses),
        tuple(Definition(xmlfile.text_of(d), language(d.get("language", lang))) for d in synset.iter("Definition")),
        tuple(above.get(iri, ())),
        matches=(Match("exactMatch", f"http://globalwordnet.org/ili/{ili}"),) if re.fullmatch(r"i\d+", ili) else (),
        notations=tuple(filter(None, (_sense_key(sense) for sense, _ in senses))),
    )


def _sense_key(sense: Any) -> str:
    """From `dc:identifier`, or from an id such as Open English WordNet's `oewn-gear_pump__1.06.00..`."""
    if stated := next((value for key, value in sense.items() if key.endswith("}identifier") and "%" in value), ""):
        return str(stated)
    if not (match := re.fullmatch(r"[^-]+-(.+)__(\d\.\d\d\.\d\d\..*)", sense.get("id", ""))):
        return ""
    lemma = str(sense.getparent().find("Lemma").get("writtenForm", "")).lower().replace(" ", "_")
    return f"{lemma}%{match[2].replace('.', ':').replace('-sp-', '_')}"
