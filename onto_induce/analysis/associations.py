"""Terms that keep meeting in sentences: the strongest arcs of all the terms' co-occurrence graphs at once."""

from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csc_array, diags_array

from onto_induce.analysis.arrays import ranks
from onto_induce.model import Evidence
from onto_induce.text.index import Index, runs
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
    sentences_of = runs(present.indices, present.indptr)
    for n in np.flatnonzero(mutual)[np.lexsort((b[mutual], a[mutual], -strength[mutual]))]:
        shared = _common(sentences_of[a[n]], sentences_of[b[n]])
        documents = index.sentence_document[shared]
        witnesses = [shared[0], *shared[documents != documents[0]][:1]]
        if len(witnesses) > 1 or len(index.documents) <= _FEW_DOCUMENTS:
            rows = [places[t][sentence[places[t]].searchsorted(witnesses)] for t in (a[n], b[n])]
            spans = np.minimum(*mentions.first[rows]).tolist(), np.maximum(*mentions.stop[rows]).tolist()
            evidence = map(partial(index.evidence, _METHOD), *spans)
            found.append(Association(int(a[n]), int(b[n]), float(strength[n]), tuple(evidence)))
    return found


def _common(one: NDArray, other: NDArray) -> NDArray:
    """Of two sorted sets."""
    few, many = sorted((one, other), key=len)
    return few[many.take(many.searchsorted(few), mode="clip") == few]
