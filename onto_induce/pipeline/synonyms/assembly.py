"""Turns groups of names into concepts, with their labels, keys and mentions."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import starmap

import numpy as np
from numpy.typing import NDArray

from onto_induce.analysis.terms.forms import forms
from onto_induce.analysis.terms.labels import Labeller
from onto_induce.model import Concept, Label, Support, TermKey
from onto_induce.pipeline.synonyms.groups import Group, Grouping, Reason
from onto_induce.pipeline.synonyms.names import Claim, Name, Names
from onto_induce.pipeline.terminology import Terminology, provisional_iri
from onto_induce.text.index import Index
from onto_induce.text.mentions import Mentions, combined, find

Rows = NDArray[np.int64]
NamedLabel = tuple[Name, Label]


class Usage:
    """Where some names occur, and how each is best written."""

    def __init__(self, index: Index, wanted: Sequence[Name], names: Names) -> None:
        found = find(index, [names.text[name] for name in wanted], acronyms=False)
        capitals = index.vocabulary.matching(r"\p{Lu}.*\p{Lu}|^\p{Lu}$")[index.tokens[found.first]]
        self.mentions = found.select(capitals | ~np.array([name.in_capitals for name in wanted], bool)[found.term])
        self.rows: dict[Name, Rows] = dict(zip(wanted, self.mentions.by_term(), strict=True))
        self._forms = dict(zip(wanted, forms(index, self.mentions), strict=True))
        self._labeller, self._names = Labeller(index), names

    def label(self, name: Name) -> str:
        spellings = self._forms[name]
        if spellings and not name.in_capitals:
            label, words = self._labeller(spellings), self._names.text[name].split()
            deliberate = any(word.istitle() for word in words[1:]) and words[-1].islower()  # "Ramsay Hunt syndrome"
            return " ".join(words) if deliberate and label.lower().split() == [w.lower() for w in words] else label
        return re.sub("(?<=[A-Z]{2})['’]?s$", "", spellings[0].text if spellings else self._names.text[name])


class Assembler:
    def __init__(self, source: Terminology, grouping: Grouping, names: Names, keep_preferred: bool) -> None:
        self.source, self.grouping, self.names, self.keep_preferred = source, grouping, names, keep_preferred
        self.groups = sorted(grouping.alive(), key=lambda group: min(group.concepts, default=len(source.concepts)))
        self._given = {names.of[label.text] for concept in source.concepts for label in concept.labels}
        self._acronyms = {short for group in self.groups for short in group.acronyms}
        wanted = {name for group in self.groups for name in group.names if name not in self._given} | self._acronyms
        self.usage = Usage(source.index, sorted(wanted), names)
        self._own_rows = source.mentions.by_term()
        self._document_ids = np.array([document.id for document in source.index.documents], object)

    def terminology(self) -> Terminology:
        mentions = self._mentions()
        built = [self._concept(*pair) for pair in zip(self.groups, mentions.counts().tolist(), strict=True)]
        concepts, keys = tuple(concept for concept, _ in built), tuple(keys for _, keys in built)
        return replace(self.source, concepts=concepts, keys=keys, mentions=mentions)

    def _support(self, reason: Reason | None) -> Support | None:
        return reason.support(self.source.index) if isinstance(reason, Claim) else reason

    def _name(self, concept: int) -> Name:
        return self.names.of[self.source.concepts[concept].name()]

    def _preference(self, concept: int) -> tuple[bool, bool, int, int]:
        """For the preferred label: no acronym, no article inside, and then the commonest."""
        name = self._name(concept)
        article = not self.source.index.language.inner_articles.isdisjoint(self.names.words(name))
        return name in self._acronyms, article, -len(self._own_rows[concept]), concept

    def _concept(self, group: Group, frequency: int) -> tuple[Concept, tuple[TermKey, ...]]:
        source, members = self.source, sorted(group.concepts, key=self._preference)
        if len(group.names) == 1 and members and not group.acronyms:
            return source.concepts[members[0]], source.keys[members[0]]
        reasons = group.names | {short: claims[0] for short, claims in group.acronyms.items()}
        named, keys = self._named_labels(members, reasons), [key for n in members for key in source.keys[n]]
        if not members or (named[0][0] in self._acronyms and not self.keep_preferred):
            named = self._spelled_out_first(named, group)
            keys.insert(0, TermKey(source.index.language.code, self.names.key[named[0][0]]))
        base = source.concepts[members[0]] if members else Concept(provisional_iri(keys[0]))
        supports = [source.concepts[n].support for n in members] or [self._support(reasons[named[0][0]])]
        best = max(filter(None, supports), key=lambda support: support.confidence, default=None)
        concept = replace(base, labels=self._labels(named, reasons), support=best, frequency=frequency)
        return concept, tuple(dict.fromkeys(keys))

    def _named_labels(self, members: Sequence[int], names: Iterable[Name]) -> list[NamedLabel]:
        """The labels of the merged concepts, and then a new one for each other name."""
        old = [(self.names.of[label.text], label) for n in members for label in self.source.concepts[n].labels]
        known, code = {name for name, _ in old}, self.source.index.language.code
        return old + [(name, Label(self.usage.label(name), code)) for name in names if name not in known]

    def _spelled_out_first(self, named: list[NamedLabel], group: Group) -> list[NamedLabel]:
        """The first name's expansion leads, and the acronyms come last."""
        claims = group.acronyms.get(named[0][0])
        long = claims[0].main if claims else None
        return sorted(named, key=lambda pair: (pair[0] != long, pair[0] in self._acronyms))

    def _labels(self, named: list[NamedLabel], reasons: Mapping[Name, Reason | None]) -> tuple[Label, ...]:
        """The first is preferred. Those of the other names carry the reason why they belong, and no text repeats."""
        (main, first), *others = named

        def alternative(name: Name, label: Label) -> Label:
            kind = "alt" if label.kind == "pref" else label.kind
            return label if name == main else replace(label, kind=kind, support=self._support(reasons[name]))

        by_text = {label.text: label for label in (*starmap(alternative, others), replace(first, kind="pref"))}
        return tuple(sorted(by_text.values(), key=lambda label: label.kind != "pref"))

    def _acronym_rows(self, group: Group, short: Name) -> Rows:
        """The mentions in documents that define it so and, for its main meaning, in those that leave it undefined."""
        rows = self.usage.rows[short]
        documents = self._document_ids[self.source.index.document_at(self.usage.mentions.first[rows])]
        own = set().union(*(claim.documents for claim in group.acronyms[short]))
        is_main = self.grouping.home.get(self.grouping.main_sense.get(short, Name("", False))) is group
        defining = self.grouping.defining[short]
        return rows[[document in own or (is_main and document not in defining) for document in documents]]

    def _spans(self, group: Group) -> Iterator[tuple[Mentions, Rows]]:
        for concept in group.concepts:
            if self.keep_preferred or self._name(concept) not in group.acronyms:
                yield self.source.mentions, self._own_rows[concept]
        for name in group.names:
            if name not in self._given and name not in group.acronyms:
                yield self.usage.mentions, self.usage.rows[name]
        for short in group.acronyms:
            yield self.usage.mentions, self._acronym_rows(group, short)

    def _mentions(self) -> Mentions:
        return combined((_longest(list(self._spans(group))) for group in self.groups), len(self.groups))


def _longest(parts: Sequence[tuple[Mentions, Rows]]) -> tuple[Rows, Rows]:
    """The spans of one concept. Of two that start or end together, the longer stays."""
    if len(parts) == 1:
        ((found, rows),) = parts
        return found.first[rows], found.stop[rows]
    spans = np.hstack([np.zeros((2, 0), np.int64), *([found.first[rows], found.stop[rows]] for found, rows in parts)])
    spans = spans[:, np.lexsort((-spans[1], spans[0]))]
    for edge in range(2):
        spans = spans[:, np.unique(spans[edge], return_index=True)[1]]
    return spans[0], spans[1]
