"""Groups the terms that have no place in the hierarchy by what they are about."""

from typing import NamedTuple

import numpy as np

from onto_induce.analysis.arrays import Floats, Ints, unit
from onto_induce.analysis.matrices import sparse
from onto_induce.analysis.taxonomy.evidence import Findings
from onto_induce.analysis.taxonomy.vectors import centred, reduced

_MOST_TOPICS = 30
_NAMES = 3
_DIMENSIONS = 48
_ROUNDS = 12


class Topic(NamedTuple):
    members: list[int]
    named_by: list[int]


def _subjects(findings: Findings) -> Floats:
    """A vector for each term, from its label and from the words of its passages."""
    embeddings, bags = findings.embeddings, findings.labels.lexicon.bags
    parts = [1.2 * embeddings.vectors if embeddings else 0.3 * reduced(bags, _DIMENSIONS)]
    if findings.text:
        parts.append(centred(reduced(findings.text.cooccurrence.salient_words["passage"], _DIMENSIONS)))
    return unit(np.hstack(parts))


def _clusters(vectors: Floats, count: int) -> tuple[Ints, Floats]:
    """Spherical k-means from evenly spread rows: each row's cluster, and its cosine with that cluster's centre."""
    centres = vectors[np.linspace(0, len(vectors) - 1, count).astype(int)]
    for _ in range(_ROUNDS):
        cosines = vectors @ unit(centres).T
        cluster = cosines.argmax(axis=1)
        centres = sparse(cluster, np.arange(len(vectors)), 1, (count, len(vectors))) @ vectors
    return cluster, cosines.max(axis=1)


def find_topics(findings: Findings, terms: Ints) -> list[Topic]:
    """The largest first. Each is named by members that are typical, common, and unlike each other in words."""
    domain = findings.domain
    cluster, typical = _clusters(_subjects(findings)[terms], min(_MOST_TOPICS, max(1, round(len(terms) ** 0.5 / 1.2))))
    telling = np.log(3 + np.minimum(domain.frequency, 200)) * np.where(domain.everyday, 0.7, 1)
    order = np.argsort(-typical * telling[terms], kind="stable")
    topics = []
    for number in np.unique(cluster):
        members, names, used = terms[order[cluster[order] == number]].tolist(), list[int](), set[str]()
        for term in members:
            if len(names) < _NAMES and used.isdisjoint(domain.words[term]):
                names.append(term)
                used.update(domain.words[term])
        topics.append(Topic(sorted(members), names))
    return sorted(topics, key=lambda topic: -len(topic.members))
