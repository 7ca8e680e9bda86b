"""A thesaurus as the scripts in the browser read it: one small outline, and the details of each concept."""

from collections.abc import Callable, Iterable, Sequence
from os.path import commonprefix
from typing import Any

from onto_induce.model import Collection, Concept, Evidence, Suggestion, Support, Thesaurus

Json = dict[str, Any]
Cite = Callable[[Evidence], object]


def languages(thesaurus: Thesaurus) -> list[str]:
    """The tags of the preferred labels, the main one first."""
    used = {label.lang for concept in thesaurus.concepts.values() for label in concept.labels if label.kind == "pref"}
    return [*dict.fromkeys([*(lang for lang in thesaurus.languages if lang in used), *sorted(used)])] or [""]


def names(thing: Concept | Collection) -> dict[str, str]:
    """The preferred label in each language."""
    return {label.lang: label.text for label in reversed(thing.labels) if label.kind == "pref"}


def common_base(iris: list[str]) -> str:
    """The longest beginning, ending in / or # or :, that all the IRIs share and go beyond."""
    shared = commonprefix(iris)  # noqa: RUF071 - IRIs, not paths
    return shared[: max(shared.rfind(mark, 0, -1 if shared in iris else None) for mark in "/#:") + 1]


def outline(thesaurus: Thesaurus) -> Json:
    """What the tree and the search need, in columns. A concept's place in them is its number."""
    concepts = list(thesaurus.concepts.values())
    number = {concept.iri: place for place, concept in enumerate(concepts)}
    base = common_base(list(number))
    named = [names(concept) for concept in concepts]
    tags = languages(thesaurus)
    return {
        "base": base,
        "ids": [iri[len(base) :] for iri in number],
        "languages": tags,
        "names": [[name.get(lang, "") for name in named] for lang in tags],
        "aliases": [[*(label.text for label in c.labels if label.kind != "pref"), *c.notations] for c in concepts],
        "parents": [[number[link.target] for link in c.broader if link.target in number] for c in concepts],
        "retired": [place for place, concept in enumerate(concepts) if concept.deprecated],
        "topics": [
            {"names": names(topic) or {"": topic.iri}, "members": [number[m] for m in topic.members if m in number]}
            for topic in thesaurus.collections
        ],
    }


def cite_whole(evidence: Evidence) -> object:
    return evidence.method, evidence.quote, evidence.document, evidence.lang


def support(given: Support | None, cite: Cite = cite_whole) -> object:
    return given and (round(given.confidence, 2), int(given.status == "curated"), [*map(cite, given.evidence)])


def detail(concept: Concept, suggestions: Sequence[Suggestion] = (), cite: Cite = cite_whole) -> Json:
    """Each statement about a concept as a row that ends with its support. Empty parts are left out."""
    parts = {
        "support": support(concept.support, cite),
        "frequency": concept.frequency,
        "notations": concept.notations,
        "replacedBy": concept.replaced_by,
        "labels": [(x.text, x.lang, x.kind, support(x.support, cite)) for x in concept.labels],
        "definitions": [(x.text, x.lang, support(x.support, cite)) for x in concept.definitions],
        "broader": [(x.target, support(x.support, cite)) for x in concept.broader],
        "related": [(x.target, support(x.support, cite)) for x in concept.related],
        "matches": [(x.target, x.kind, support(x.support, cite)) for x in concept.matches],
        "suggestions": [(x.kind, x.value, x.lang, support(x.support, cite)) for x in suggestions],
    }
    return {name: part for name, part in parts.items() if part}


def by_subject(suggestions: Iterable[Suggestion]) -> dict[str, list[Suggestion]]:
    """Each concept's suggestions, the surest first."""
    grouped: dict[str, list[Suggestion]] = {}
    for suggestion in sorted(suggestions, key=lambda suggestion: -suggestion.support.confidence):
        grouped.setdefault(suggestion.subject, []).append(suggestion)
    return grouped
