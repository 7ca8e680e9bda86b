"""Keeps the top of the tree short: the large branches stand alone, and the other roots are grouped by topic."""

from collections.abc import Mapping, Sequence

import numpy as np

from onto_induce.analysis.taxonomy.evidence import Findings
from onto_induce.analysis.taxonomy.topics import find_topics
from onto_induce.hierarchy import inverse, reachable
from onto_induce.model import Collection, Label
from onto_induce.pipeline.terminology import Terminology

_FEW_ROOTS = 30  # so many need no grouping
_BRANCHES = 15  # the most that stand alone
_LARGE = 0.005  # of all concepts, and
_LEAST_BRANCH = 5  # concepts


def topic_collections(
    terminology: Terminology, findings: Findings, above: Mapping[int, Sequence[int]]
) -> list[Collection]:
    concepts, code, below = terminology.concepts, terminology.index.language.code, inverse(above)
    sizes = {n: len(reachable(below, n)) for n in range(len(concepts)) if not above.get(n)}
    if len(sizes) <= _FEW_ROOTS:
        return []
    largest = sorted(sizes, key=lambda root: -sizes[root])[:_BRANCHES]
    alone = {root for root in largest if sizes[root] >= max(_LEAST_BRANCH, _LARGE * len(concepts))}
    return [
        Collection(
            iri=f"urn:draft:topic:{code}:{number}",
            labels=(Label(", ".join(concepts[n].name(code) for n in topic.named_by), code),),
            members=tuple(concepts[n].iri for n in topic.members),
        )
        for number, topic in enumerate(find_topics(findings, np.array([root for root in sizes if root not in alone])))
    ]
