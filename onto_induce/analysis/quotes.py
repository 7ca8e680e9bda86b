"""The sentence that best shows a term in use."""

import numpy as np

from onto_induce.model import Evidence
from onto_induce.text.index import Index
from onto_induce.text.mentions import Mentions

_READABLE = 22  # tokens


def good_quotes(index: Index, mentions: Mentions, method: str) -> dict[int, Evidence]:
    """For each term that occurs, a sentence of a readable length: if it can be, one where no longer term holds it."""
    awkward = np.abs(np.diff(index.sentences) - _READABLE) // 8
    cost, first, stop = np.full((3, mentions.terms), np.iinfo(np.int64).max)
    for chunk in mentions.chunks():
        own = (awkward[index.sentence_at(chunk.first)] + 100 * ~chunk.are_outermost()) << 40 | chunk.first
        np.minimum.at(cost, chunk.term, own)
        best = chunk.select(own == cost[chunk.term])
        first[best.term], stop[best.term] = best.first, best.stop
    return {term: index.evidence(method, first[term], stop[term]) for term in np.flatnonzero(first < stop).tolist()}
