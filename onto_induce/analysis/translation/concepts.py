"""Concepts as the given terms of a side: each label is a term."""

from collections.abc import Sequence
from typing import NamedTuple

from onto_induce.analysis.translation.side import Side, build_side
from onto_induce.labels import unqualified
from onto_induce.model import Concept
from onto_induce.text.index import Index
from onto_induce.text.language import supported_code
from onto_induce.weights import Weights


class Labelled(NamedTuple):
    side: Side
    owners: list[list[str]]  # for each given term, the concepts that have it as a label
    preferred: dict[str, int]  # for each concept that has a label, the row of its first


def names(concept: Concept, code: str) -> list[str]:
    """The labels that may be in this language, the preferred first."""
    labels = [label for label in concept.labels if label.text.strip() and label.kind != "hidden"]
    own = [label for label in labels if supported_code(label.lang) == code] or [a for a in labels if not a.lang]
    return [label.text for label in sorted(own, key=lambda label: label.kind != "pref")]


def labelled_side(index: Index, concepts: Sequence[Concept], weights: Weights) -> Labelled:
    """A qualifier in brackets is no part of a term, so the senses of a word share one."""
    terms = {c.iri: [unqualified(name) for name in names(c, index.language.code)] for c in concepts}
    given = list(dict.fromkeys(term for some in terms.values() for term in some))
    row = {term: n for n, term in enumerate(given)}
    links = [
        (row[terms[c.iri][0]], row[terms[link.target][0]])
        for c in concepts
        for link in c.broader
        if terms[c.iri] and terms.get(link.target)
    ]
    side = build_side(index, weights, given, links)
    owners: list[list[str]] = [[] for _ in given]
    for iri, some in terms.items():
        for n in dict.fromkeys(side.same[row[term]] for term in some):
            owners[n].append(iri)
    return Labelled(side, owners, {iri: int(side.same[row[some[0]]]) for iri, some in terms.items() if some})
