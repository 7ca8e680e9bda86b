"""The values that every part shares. Induced drafts and reference ontologies are the same `Thesaurus`."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

Status = Literal["induced", "curated"]
LabelKind = Literal["pref", "alt", "hidden"]
MatchKind = Literal["exactMatch", "closeMatch", "broadMatch", "narrowMatch", "relatedMatch"]
StatementKind = Literal["concept", "label", "definition", "broader", "related", "match", "translation"]


@dataclass(frozen=True, slots=True)
class Document:
    """A text with a blank line between paragraphs. The id names it in evidence and is never an absolute path."""

    id: str
    text: str
    lang: str | None = None
    title: str | None = None
    date: str | None = None  # ISO 8601, as precise as the source: 1994, 1994-05 or 1994-05-17
    fields: tuple[tuple[str, str], ...] = ()  # the record's other columns


@dataclass(frozen=True, slots=True)
class Skipped:
    """Input that was left out, and why."""

    source: str
    reason: str


@dataclass(frozen=True, slots=True)
class Evidence:
    """One reason for a statement: a method and, where there is one, the passage that it found."""

    method: str
    quote: str = ""
    document: str = ""  # a document's id, or the name of a reference ontology
    offset: int | None = None  # where the quote starts in the document's text
    lang: str = ""


@dataclass(frozen=True, slots=True)
class Support:
    """Why to believe a statement. Statements read from other people's ontologies have none."""

    confidence: float
    evidence: tuple[Evidence, ...] = ()
    status: Status = "induced"


@dataclass(frozen=True, slots=True)
class Label:
    """A name of a concept. An empty `lang` means no language tag."""

    text: str
    lang: str = ""
    kind: LabelKind = "pref"
    support: Support | None = None


@dataclass(frozen=True, slots=True)
class Definition:
    text: str
    lang: str = ""
    support: Support | None = None


@dataclass(frozen=True, slots=True)
class Link:
    """A broader or related link to the concept with the IRI `target`."""

    target: str
    support: Support | None = None
    is_a: bool = True  # a broader link that is sure enough to be an rdfs:subClassOf


@dataclass(frozen=True, slots=True)
class Match:
    """A mapping to a concept of another ontology."""

    kind: MatchKind
    target: str
    support: Support | None = None


@dataclass(frozen=True, slots=True)
class Concept:
    """A unit of thought. A related link is held by both of its ends; narrower links are derived."""

    iri: str
    labels: tuple[Label, ...] = ()
    definitions: tuple[Definition, ...] = ()
    broader: tuple[Link, ...] = ()
    related: tuple[Link, ...] = ()
    matches: tuple[Match, ...] = ()
    support: Support | None = None
    notations: tuple[str, ...] = ()
    frequency: int | None = None  # occurrences in the corpus
    deprecated: bool = False
    replaced_by: tuple[str, ...] = ()

    def name(self, lang: str = "") -> str:
        """The preferred label in `lang`, else the first preferred label, else any label, else the IRI."""
        best = min(self.labels, key=lambda label: (label.kind != "pref", label.lang != lang), default=None)
        return best.text if best else self.iri


@dataclass(frozen=True, slots=True)
class Collection:
    """Concepts grouped by topic, which says nothing about the hierarchy."""

    iri: str
    labels: tuple[Label, ...]
    members: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Thesaurus:
    """A concept scheme. `concepts` is keyed by IRI."""

    iri: str
    concepts: Mapping[str, Concept]
    title: str = ""
    description: str = ""
    languages: tuple[str, ...] = ()  # the main one first
    collections: tuple[Collection, ...] = ()
    created: str = ""  # ISO 8601 date
    license: str = ""  # an IRI
    version: str = ""
    generator: str = ""  # the program and version that made it
    settings: tuple[tuple[str, str], ...] = ()  # what that program was set to
    outside_links: tuple[tuple[str, str], ...] = ()  # child and parent, where another ontology defines the child

    @property
    def main_language(self) -> str:
        return next(iter(self.languages), "")


@dataclass(frozen=True, slots=True)
class Suggestion:
    """A statement under the threshold. It is not exported; it waits for review.

    `value` is the other concept's IRI for a link, a match or a translation, and the text otherwise.
    A suggested concept has its label there, and its would-be IRI as `subject`.
    """

    kind: StatementKind
    subject: str
    value: str
    support: Support
    lang: str = ""


class TermKey(NamedTuple):
    """What finds a concept again in a later run."""

    lang: str
    lemma: str
    sense: str = ""  # the qualifier of a term that was split


@dataclass(frozen=True, slots=True)
class Draft:
    """What induction gives: concepts under provisional IRIs, before identifiers and decisions apply."""

    thesaurus: Thesaurus
    keys: Mapping[str, tuple[TermKey, ...]] = field(default_factory=dict)  # by IRI, the preferred label's first
    suggestions: tuple[Suggestion, ...] = ()
