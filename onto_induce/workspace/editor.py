"""A thesaurus while decisions change it. Each change touches a few concepts, whatever the size of the whole."""

import copy
from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import replace
from itertools import pairwise

from onto_induce.model import Concept, Label, Link, Suggestion, Support
from onto_induce.workspace.decisions import Decision, Refused
from onto_induce.workspace.ids import Identified, local_name

Key = tuple[str, str, str, str]
Name = tuple[str, str]  # a preferred label without its case, and its language


def key(kind: str, subject: str, value: str = "", lang: str = "") -> Key:
    """What makes two statements the same."""
    if kind in ("label", "definition"):
        return kind, subject, " ".join(value.casefold().split()), lang
    if kind in ("related", "translation") and value < subject:
        return kind, value, subject, ""
    return kind, subject, "" if kind == "concept" else value, ""


def is_curated(support: Support | None) -> bool:
    return support is not None and support.status == "curated"


def curated(old: Support | None = None) -> Support:
    """A curator's word is certain. The evidence stays."""
    return Support(1.0, old.evidence if old else (), "curated")


def confidence(support: Support | None) -> float:
    return support.confidence if support else 1.0


def names_of(concept: Concept | None) -> list[Name]:
    return [(x.text.casefold(), x.lang) for x in concept.labels if x.kind == "pref"] if concept else []


def without(links: Iterable[Link], *targets: str) -> tuple[Link, ...]:
    return tuple(link for link in links if link.target not in targets)


class Editor:
    """Concepts, with what has been decided about them. Values are immutable, so a copy is cheap."""

    def __init__(self, identified: Identified) -> None:
        draft = identified.draft
        self.concepts: dict[str, Concept] = {}
        self.below: dict[str, frozenset[str]] = {}
        self.named: dict[Name, tuple[str, ...]] = {}  # the concepts that have or had each name, the latest last
        self.dormant: dict[str, Concept] = {}  # suggested, or accepted once and no longer found
        self.removed: dict[str, Concept] = {}
        self.merged: dict[str, str] = {}
        self.absorbed = dict(identified.absorbed)
        self.markers: dict[str, Concept] = {}  # concepts that the curator wants shown as deprecated
        self.decided: dict[Key, Decision] = {}
        self.settled: set[tuple[str, str, str]] = set()  # the parents or definition of a concept, given outright
        self.shifted: set[str] = set()  # concepts whose ancestors or related links may have grown
        self.christened: list[tuple[Name, str]] = []  # each name that an exported concept has come to have
        self.changes = 0
        self.strict = False  # refuse a cycle that induced links are part of, instead of cutting those links
        self.suggested: dict[Key, Suggestion] = {key(s.kind, s.subject, s.value, s.lang): s for s in draft.suggestions}
        self._load(draft.thesaurus.concepts.values(), draft.suggestions)

    def _load(self, concepts: Iterable[Concept], suggestions: Iterable[Suggestion]) -> None:
        below: dict[str, set[str]] = {}
        for concept in concepts:
            self.concepts[concept.iri] = concept
            for link in concept.broader:
                below.setdefault(link.target, set()).add(concept.iri)
        self.below = {iri: frozenset(children) for iri, children in below.items()}
        for s in suggestions:
            if s.kind == "concept" and s.subject not in self.concepts:
                self.dormant[s.subject] = Concept(s.subject, (Label(s.value, s.lang),), support=s.support)
        for concept in (*self.dormant.values(), *self.concepts.values()):
            self._index_names(concept)

    def copy(self) -> "Editor":
        twin = copy.copy(self)
        shared = ("suggested", "changes", "strict")
        vars(twin).update({name: value.copy() for name, value in vars(self).items() if name not in shared})
        twin.christened = []
        return twin

    def resolve(self, iri: str) -> str:
        """The concept that this one is now part of."""
        while target := self.merged.get(iri) or self.absorbed.get(iri):
            iri = target
        return iri

    def find(self, iri: str) -> Concept:
        """The concept that a decision is about. A dormant one comes to life once it is `put`."""
        now = self.resolve(iri)
        if now in self.removed:
            raise Refused(f"“{self.removed[now].name()}” has been rejected. Accept that concept first.")
        if not (concept := self.concepts.get(now) or self.dormant.get(now)):
            raise Refused(f"{local_name(iri)} is not a concept here, or the documents no longer yield it.")
        return concept

    def called(self, text: str, lang: str) -> Concept | None:
        """The concept with this preferred label, be it exported, suggested or rejected."""
        name = text.casefold(), lang
        iris = self.named.get(name, ())[::-1]
        found = (known.get(iri) for known in (self.concepts, self.removed, self.dormant) for iri in iris)
        return next((concept for concept in found if name in names_of(concept)), None)

    def bearers(self, name: Name) -> list[str]:
        """The exported concepts that have this name."""
        return [iri for iri in self.named.get(name, ()) if name in names_of(self.concepts.get(iri))]

    def _index_names(self, concept: Concept) -> None:
        for name in names_of(concept):
            if concept.iri not in (iris := self.named.get(name, ())):
                self.named[name] = (*iris, concept.iri)

    def _reindex(self, iri: str, old: Iterable[Link], new: Iterable[Link]) -> None:
        before, after = {link.target for link in old}, {link.target for link in new}
        for parent in before ^ after:
            self.below[parent] = self.below.get(parent, frozenset()) ^ {iri}
        if after - before:
            self.shifted.add(iri)

    def put(self, concept: Concept) -> None:
        old = self.concepts.get(concept.iri)
        if old != concept:
            self.changes += 1
            self.concepts[concept.iri] = concept
            self.dormant.pop(concept.iri, None)
            self._reindex(concept.iri, old.broader if old else (), concept.broader)
            self._index_names(concept)
            self.christened += [(name, concept.iri) for name in names_of(concept) if name not in names_of(old)]

    def drop(self, iri: str) -> None:
        """Take a concept out, with every link to it."""
        self.changes += 1
        self.dormant.pop(iri, None)
        for child in self.children(iri):
            self.unlink(child.iri, iri)
        if concept := self.concepts.pop(iri, None):
            self._reindex(iri, concept.broader, ())
            for other in filter(None, (self.concepts.get(link.target) for link in concept.related)):
                self.put(replace(other, related=without(other.related, iri)))

    def children(self, iri: str) -> list[Concept]:
        return [self.concepts[child] for child in sorted(self.below.get(iri, ()))]

    def link(self, child: str, link: Link) -> None:
        concept = self.concepts[child]
        self.put(replace(concept, broader=_with(concept.broader, link)))

    def unlink(self, child: str, parent: str) -> None:
        if concept := self.concepts.get(child):
            self.put(replace(concept, broader=without(concept.broader, parent)))

    def relate(self, one: str, other: str, support: Support | None) -> None:
        for here, there in (one, other), (other, one):
            self.put(replace(self.concepts[here], related=_with(self.concepts[here].related, Link(there, support))))
            self.shifted.add(here)

    def unrelate(self, one: str, other: str) -> None:
        for here, there in (one, other), (other, one):
            if concept := self.concepts.get(here):
                self.put(replace(concept, related=without(concept.related, there)))

    def decide(self, statement: Key, decision: Decision) -> None:
        if statement not in self.decided or self.rejects(statement) != _rejects(decision):
            self.changes += 1
        self.decided[statement] = decision

    def rejects(self, statement: Key) -> bool:
        return statement in self.decided and _rejects(self.decided[statement])

    def path(self, low: str, high: str, use: Callable[[str, Link], bool] = lambda child, link: True) -> list[str]:
        """A shortest chain of broader links from `low` up to `high`, or [] if there is none."""
        came, todo = {low: ""}, deque([low])
        while todo and high not in came:
            child = todo.popleft()
            for link in self.concepts[child].broader if child in self.concepts else ():
                if link.target not in came and use(child, link):
                    came[link.target] = child
                    todo.append(link.target)
        chain = [high] if high in came else []
        while chain and came[chain[-1]]:
            chain.append(came[chain[-1]])
        return chain[::-1]

    def clear_way(self, low: str, high: str, *, direct: bool = True) -> None:
        """See that `low` is not under `high`. Without `direct`, a link straight from one to the other may stay."""

        def counts(child: str, link: Link) -> bool:
            return direct or (child, link.target) != (low, high)

        if chain := self.path(low, high, lambda c, link: counts(c, link) and (self.strict or is_curated(link.support))):
            names = [self.concepts[iri].name() for iri in chain]
            raise Refused(f"that would make a cycle: “{names[0]}” is under “{names[-1]}” ({' → '.join(names)}).")
        while chain := self.path(low, high, counts):
            links = [(child, link) for child, up in pairwise(chain) for link in self._links(child, up)]
            child, weakest = min(links, key=lambda pair: (is_curated(pair[1].support), confidence(pair[1].support)))
            self.unlink(child, weakest.target)

    def _links(self, child: str, parent: str) -> list[Link]:
        return [link for link in self.concepts[child].broader if link.target == parent]


def _rejects(decision: Decision) -> bool:
    return decision.action in ("reject", "split")


def _with(links: tuple[Link, ...], new: Link) -> tuple[Link, ...]:
    """The links with `new` in the place of the one to the same concept, or else at the end."""
    return tuple({link.target: link for link in (*links, new)}.values())
