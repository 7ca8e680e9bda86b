"""The statements that are open to review, ordered by how much an answer would help.

An answer helps as far as it is likely to change the thesaurus, and as far as that change reaches.
"""

import math
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Literal

from onto_induce import hierarchy
from onto_induce.formats.building import in_bulk
from onto_induce.model import Concept, StatementKind, Suggestion, Support
from onto_induce.workspace.curation import Curated
from onto_induce.workspace.decisions import LINKS, Decision

_WEIGHTS = {
    "concept": 1,
    "broader": 1,
    "translation": 0.7,
    "label": 0.6,
    "definition": 0.5,
    "match": 0.4,
    "related": 0.2,
}
_LEAST_DOUBT = 0.01


@dataclass(frozen=True, slots=True)
class Question:
    """A statement that no curator has answered. The first five fields are those of a `Suggestion`."""

    kind: StatementKind
    subject: str
    value: str
    support: Support
    lang: str
    exported: bool  # else it is under the threshold
    priority: float
    alternatives: tuple[Suggestion, ...] = ()  # rival parents, definitions, matches or translations, best first

    def answer(self, action: Literal["accept", "reject"]) -> Decision:
        return Decision(action, self.kind, self.subject, self.value, self.lang)


def _statements(concept: Concept, lang: str) -> Iterator[tuple[StatementKind, str, str, Support | None]]:
    """Kind, value, language and support. The concept's own question covers its name."""
    name = min(concept.labels, key=lambda label: (label.kind != "pref", label.lang != lang), default=None)
    yield "concept", concept.name(lang), name.lang if name else "", concept.support
    yield from (("label", label.text, label.lang, label.support) for label in concept.labels if label is not name)
    yield from (("definition", found.text, found.lang, found.support) for found in concept.definitions)
    yield from (("broader", link.target, "", link.support) for link in concept.broader)
    yield from (("related", link.target, "", link.support) for link in concept.related if concept.iri < link.target)
    yield from (("match", match.target, "", match.support) for match in concept.matches)


def _exported(curated: Curated) -> Iterator[Suggestion]:
    lang = curated.thesaurus.main_language
    for iri, concept in curated.thesaurus.concepts.items():
        for kind, value, value_lang, support in _statements(concept, lang):
            if support and support.status == "induced":
                yield Suggestion(kind, iri, value, support, value_lang)


def _is_possible(s: Suggestion, ancestors: Mapping[str, set[str]]) -> bool:
    """Whether both ends are exported, and the link is neither implied by the hierarchy nor at odds with it."""
    if s.kind not in LINKS:
        return s.kind == "concept" or s.subject in ancestors
    known = s.subject in ancestors and s.value in ancestors
    return known and s.subject not in ancestors[s.value] and s.value not in ancestors[s.subject]


def _group(s: Suggestion) -> tuple[str, str, str]:
    return s.kind, s.subject, s.lang if s.kind == "definition" else ""


@in_bulk()
def review_queue(curated: Curated) -> list[Question]:
    """Every open question, the most helpful first."""
    concepts, parents = curated.thesaurus.concepts, hierarchy.parents(curated.thesaurus)
    ancestors = {iri: hierarchy.reachable(parents, iri) for iri in concepts}
    under = Counter(above for found in ancestors.values() for above in found)
    found = [(s, True) for s in _exported(curated)]
    found += [(s, False) for s in curated.suggestions if _is_possible(s, ancestors)]
    rivals: dict[tuple[str, str, str], list[Suggestion]] = {}
    for s, _ in sorted(found, key=lambda pair: -pair[0].support.confidence):
        if s.kind in ("broader", "definition", "match", "translation"):
            rivals.setdefault(_group(s), []).append(s)

    @cache
    def reach(iri: str, moves_subtree: bool) -> float:
        frequency = concepts[iri].frequency if iri in concepts else None
        return math.log2(2 + (frequency or 0)) * math.sqrt(1 + under[iri] * moves_subtree)

    def question(s: Suggestion, exported: bool) -> Question:
        change = max(_LEAST_DOUBT, 1 - s.support.confidence if exported else s.support.confidence)
        priority = change * _WEIGHTS[s.kind] * reach(s.subject, s.kind in ("concept", "broader"))
        others = tuple([rival for rival in rivals.get(_group(s), ()) if rival is not s])
        return Question(s.kind, s.subject, s.value, s.support, s.lang, exported, round(priority, 4), others)

    return sorted((question(*pair) for pair in found), key=lambda q: (-q.priority, q.subject, q.kind, q.value))
