"""What the page of a resource shows, as plain rows for its template."""

import re
from collections.abc import Iterable, Iterator
from functools import cache, cached_property
from typing import NamedTuple

from onto_induce import hierarchy
from onto_induce.formats.namespaces import DCTERMS, OI, OWL, RDF, SKOS, SKOSXL, TYPE
from onto_induce.formats.nodes import Text
from onto_induce.model import Concept, Link, Support
from onto_induce.web import payload
from onto_induce.web.site.alphabet import sort_key
from onto_induce.web.site.release import Release

_SHOWN_ELSEWHERE = {
    TYPE,
    OWL + "deprecated",
    DCTERMS + "isReplacedBy",
    *(namespace + kind + "Label" for namespace in (SKOS, SKOSXL) for kind in ("pref", "alt", "hidden")),
    *(SKOS + name for name in ("definition", "broader", "narrower", "related", "notation", "inScheme", "topConceptOf")),
    *(SKOS + kind + "Match" for kind in ("exact", "close", "broad", "narrow", "related")),
}
_NOTES = {SKOS + name for name in ("scopeNote", "note", "example", "historyNote", "changeNote", "editorialNote")}
_NAMES = (SKOS + "prefLabel", DCTERMS + "title", "http://www.w3.org/2000/01/rdf-schema#label")
_LONGEST_TRAIL = 8


class Item(NamedTuple):
    """A text, or a link: to a page of the site if `inside`, else to the web."""

    text: str
    lang: str = ""
    href: str = ""
    inside: bool = False
    support: Support | None = None
    note: str = ""


@cache
def words(iri: str) -> str:
    """`Scope note` for skos:scopeNote."""
    name = re.split("[/#]", iri.rstrip("/#"))[-1]
    return re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", name).capitalize()


def _in_order(items: list[Item]) -> list[Item]:
    return sorted(items, key=lambda item: (sort_key(item.text), item.href)) if len(items) > 1 else items


def _labels(concept: Concept, kind: str) -> list[Item]:
    return [Item(label.text, label.lang, support=label.support) for label in concept.labels if label.kind == kind]


class Views:
    def __init__(self, release: Release) -> None:
        self.release, self.concepts = release, release.thesaurus.concepts
        self.languages = payload.languages(release.thesaurus)
        self._links: dict[str, Item] = {}

    @cached_property
    def _topics(self) -> dict[str, list[str]]:
        return hierarchy.inverse({topic.iri: topic.members for topic in self.release.thesaurus.collections})

    def link(self, iri: str) -> Item:
        return self._links.get(iri) or self._links.setdefault(iri, self._link(iri))

    def _link(self, iri: str) -> Item:
        if concept := self.concepts.get(iri):
            names = [Text(label.text, label.lang) for label in concept.labels if label.kind == "pref"]
        else:
            names = self.release.graph.texts(iri, *_NAMES)
        name = min(
            names, key=lambda text: text.lang != self.languages[0], default=Text(concept.name() if concept else iri)
        )
        if (href := self.release.layout.links.get(iri)) is not None:
            return Item(name.value, name.lang, href, True)
        return Item(name.value, name.lang, iri if re.match("https?://", iri, re.IGNORECASE) else "")

    def kind(self, iri: str) -> str:
        return ", ".join(words(kind) for kind in self.release.graph.iris(iri, TYPE) if kind != OWL + "NamedIndividual")

    def links(self, iris: Iterable[str]) -> list[Item]:
        return _in_order([*map(self.link, iris)])

    def trail(self, concept: Concept) -> list[Item]:
        """The nearest ancestors, by the first parent of each."""
        above = [concept.iri]
        while len(above) <= _LONGEST_TRAIL:
            parents = (link.target for link in self.concepts[above[-1]].broader)
            if not (parent := next((iri for iri in parents if iri in self.concepts and iri not in above), None)):
                break
            above.append(parent)
        return [self.link(iri) for iri in above[:0:-1]]

    def _supported(self, links: Iterable[Link]) -> list[Item]:
        items = [self.link(x.target)._replace(support=x.support) if x.support else self.link(x.target) for x in links]
        return _in_order(items)

    def sections(self, concept: Concept) -> Iterator[tuple[str, list[Item]]]:
        names = _labels(concept, "pref")
        yield "Also called", _labels(concept, "alt")
        yield "Broader", self._supported(concept.broader)
        yield "Narrower", self.links(self.release.children.get(concept.iri, ()))
        yield "Related", self._supported(concept.related)
        yield "In each language", names if names[1:] else []
        yield (
            "Mappings",
            [self.link(m.target)._replace(support=m.support, note=words(m.kind).lower()) for m in concept.matches],
        )
        yield "Topics", self.links(self._topics.get(concept.iri, ()))

    def _value(self, value: str | Text) -> Iterator[Item]:
        graph = self.release.graph
        if isinstance(value, Text):
            yield Item(value.value, value.lang)
        elif texts := graph.texts(value, RDF + "value", SKOSXL + "literalForm"):
            yield from (Item(text.value, text.lang) for text in texts)
        elif value.startswith("_:"):
            yield from (Item(text.value, text.lang) for text in graph.texts(value, *_NAMES))
            yield from (self.link(iri) for iri in graph.items(value) if not iri.startswith("_:"))
        else:
            yield self.link(value)

    def facts(self, iri: str, but: Iterable[str] = ()) -> list[tuple[str, list[Item]]]:
        """The other statements about a resource, notes first, less those that only repeat its name."""
        hidden = _SHOWN_ELSEWHERE if iri in self.concepts else {TYPE, *but}
        name = self.link(iri).text
        found: dict[str, dict[Item, None]] = {}
        pairs = [(p, v) for p, v in self.release.graph.nodes.get(iri, ()) if p not in hidden and not p.startswith(OI)]
        for predicate, value in sorted(pairs, key=lambda pair: pair[0] not in _NOTES):
            for item in self._value(value):
                if item.text != name or item.href:
                    found.setdefault(words(predicate), {})[item] = None
        return [(title, list(items)) for title, items in found.items()]
