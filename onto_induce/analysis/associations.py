"""Terms that keep meeting in sentences: the strongest arcs of all the terms' co-occurrence graphs at once."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csc_array, csr_array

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


def _present(index: Index, mentions: Mentions, outer: NDArray[np.bool_]) -> csc_array:
    """Sentences by terms: ones for the `outer` mentions in the sentences that are not crowded."""
    bounds = mentions.first.searchsorted(index.sentences).astype(np.int32)
    found = csr_array((outer, mentions.term, bounds), (len(bounds) - 1, mentions.terms), copy=True)
    found.eliminate_zeros()
    found.sum_duplicates()
    sizes = np.diff(found.indptr)
    found.data = (sizes <= _CROWDED).repeat(sizes)
    found.eliminate_zeros()
    return found.tocsc().astype(np.float32)


def _meeting(
    index: Index, mentions: Mentions, outer: NDArray[np.bool_], sentence: int, pair: Iterable[int]
) -> Evidence:
    """A quote around the first mention of each of the two terms in a sentence."""
    own = mentions.rows_between(*index.sentences[sentence : sentence + 2].tolist())
    terms = np.where(outer[own], mentions.term[own], -1).tolist()
    rows = [own.start + terms.index(term) for term in pair]
    return index.evidence(_METHOD, min(map(mentions.first.item, rows)), max(map(mentions.stop.item, rows)))


def associations(index: Index, mentions: Mentions, least_strength: float) -> list[Association]:
    """Pairs by their normalised pointwise mutual information, discounted when they meet seldom. Strongest first."""
    outer = mentions.are_outermost()
    present = _present(index, mentions, outer)
    together = (present.T @ present).tocoo()
    often = (together.data >= _LEAST_MEETINGS) & (together.row != together.col)
    a, b, count = together.row[often], together.col[often], together.data[often].astype(float)
    alone, total = present.sum(axis=0).astype(float), present.shape[0] + 1
    strength = np.log(count * total / (alone[a] * alone[b])) / np.log(total / count) * count / (count + 0.7)
    best = ranks(a, strength) < _NEIGHBOURS
    mutual = best & (a < b) & (ranks(b, strength) < _NEIGHBOURS) & (strength >= least_strength)

    found = []
    sentences_of = runs(present.indices, present.indptr)
    for n in np.flatnonzero(mutual)[np.lexsort((b[mutual], a[mutual], -strength[mutual]))]:
        shared = _common(sentences_of[a[n]], sentences_of[b[n]])
        documents = index.sentence_document[shared]
        witnesses = [shared[0], *shared[documents != documents[0]][:1]]
        if len(witnesses) > 1 or len(index.documents) <= _FEW_DOCUMENTS:
            evidence = (_meeting(index, mentions, outer, sentence, (a[n], b[n])) for sentence in witnesses)
            found.append(Association(int(a[n]), int(b[n]), float(strength[n]), tuple(evidence)))
    return found


def _common(one: NDArray, other: NDArray) -> NDArray:
    """Of two sorted sets."""
    few, many = sorted((one, other), key=len)
    return few[many.take(many.searchsorted(few), mode="clip") == few]
