"""The part of the user's own thesaurus that a corpus touches, for new terms to hang from."""

import numpy as np

from onto_induce.analysis.taxonomy.reference import labelled
from onto_induce.hierarchy import parents, reachable
from onto_induce.model import Thesaurus
from onto_induce.text.index import Index
from onto_induce.text.mentions import find

_LARGEST = 10_000  # concepts; a larger reference is a general one, and serves only as background
_LEAST_MENTIONS = 2


def skeleton(index: Index, reference: Thesaurus, most: int) -> list[str]:
    """The names of up to `most` concepts: those that the corpus uses, commonest first, each with its ancestors."""
    if len(reference.concepts) > _LARGEST:
        return []
    labels: dict[str, list[str]] = {}
    for iri, text in labelled(reference, index.language):
        labels.setdefault(iri, []).append(text)
    iris, above, kept = sorted(labels), parents(reference), set[str]()
    counts = find(index, [labels[iri] for iri in iris]).counts()
    for n in np.argsort(-counts, kind="stable")[: np.count_nonzero(counts >= _LEAST_MENTIONS)]:
        new = ({iris[n]} | reachable(above, iris[n]) & labels.keys()) - kept
        if len(kept) + len(new) <= most:
            kept |= new
    return sorted(reference.concepts[iri].name(index.language.code) for iri in kept)
