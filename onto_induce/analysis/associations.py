"""Terms that keep meeting in sentences: the strongest arcs of all the terms' co-occurrence graphs at once."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csc_array, diags_array

from onto_induce.analysis.arrays import ranks
from onto_induce.model import Evidence
from onto_induce.text.index import Index
from onto_induce.text.mentions import Mentions

_LEAST_MEETINGS = 3  # sentences
_CROWDED = 12  # a sentence with more terms is a list, and says little about any two of them
_NEIGHBOURS = 4  # each term must be among the other's best few
_FEW_DOCUMENTS = 30  # in a larger corpus, what only one document says is an outlier
_METHOD = "co-occurrence"


class Association(NamedTuple):
    first: int
    second: int
    strength: float  # from 0 to 1; not a calibrated probability
    evidence: tuple[Evidence, ...]


def associations(index: Index, mentions: Mentions, least_strength: float) -> list[Association]:
    """Pairs by their normalised pointwise mutual information, discounted when they meet seldom. Strongest first."""
    mentions = mentions.outermost()
    sentence = index.sentence_at(mentions.first)
    present = (mentions.matrix(sentence, len(index.sentence_document)) > 0).astype(np.float32)
    present = csc_array(diags_array((present.sum(axis=1) <= _CROWDED).astype(np.float32)) @ present)
    present.eliminate_zeros()
    present.sort_indices()
    together = (present.T @ present).tocoo()
    often = (together.data >= _LEAST_MEETINGS) & (together.row != together.col)
    a, b, count = together.row[often], together.col[often], together.data[often].astype(float)
    alone, total = present.sum(axis=0).astype(float), present.shape[0] + 1
    strength = np.log(count * total / (alone[a] * alone[b])) / np.log(total / count) * count / (count + 0.7)
    best = ranks(a, strength) < _NEIGHBOURS
    mutual = best & (a < b) & (ranks(b, strength) < _NEIGHBOURS) & (strength >= least_strength)

    found, places = [], mentions.by_term()
    for n in np.flatnonzero(mutual)[np.lexsort((b[mutual], a[mutual], -strength[mutual]))]:
        shared = np.intersect1d(*(present.indices[present.indptr[t] : present.indptr[t + 1]] for t in (a[n], b[n])))
        documents, firsts = np.unique(index.sentence_document[shared], return_index=True)
        if len(documents) > 1 or len(index.documents) <= _FEW_DOCUMENTS:
            quoted = [
                [places[t][np.searchsorted(sentence[places[t]], s)] for t in (a[n], b[n])] for s in shared[firsts[:2]]
            ]
            evidence = (
                index.evidence(_METHOD, mentions.first[both].min(), mentions.stop[both].max()) for both in quoted
            )
            found.append(Association(int(a[n]), int(b[n]), float(strength[n]), tuple(evidence)))
    return found
