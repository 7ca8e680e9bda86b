"""What surrounds each term, in a bounded sample of its sentences and passages."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from onto_induce.analysis.taxonomy.domain import Domain
from onto_induce.analysis.taxonomy.pairs import Floats, divided, present, row_numbers, strongest, with_values
from onto_induce.text.index import Index
from onto_induce.text.mentions import Mentions

_SAMPLE = 100  # units of text for each term, which keeps the cost linear in the number of terms
_PASSAGE = 500  # tokens


@dataclass(frozen=True, eq=False)
class Units:
    """The corpus cut into sentences or passages."""

    of_sentence: NDArray[np.integer]
    terms: csr_array  # 1 where a unit mentions a term
    sample: csr_array  # for each term, weights of units that sum to one
    together: csr_array  # the share of one term's units that mention another
    count: Floats  # units of each term


def passages(index: Index) -> NDArray[np.int64]:
    """The passage of each sentence: a short document, or a stretch of a long one."""
    starts, document = index.sentences[:-1], index.sentence_document
    stretch = (starts - starts[document.searchsorted(document)]) // _PASSAGE
    return np.cumsum((np.diff(document, prepend=-1) != 0) | (np.diff(stretch, prepend=0) != 0)) - 1


def units(domain: Domain, of_sentence: NDArray[np.integer]) -> Units:
    def held(mentions: Mentions) -> csr_array:
        return mentions.matrix(of_sentence[domain.index.sentence_at(mentions.first)], of_sentence.max(initial=0) + 1)

    terms, own = present(held(domain.mentions)), held(domain.outermost).T.tocsr()
    lot = (own.indices * 0.6180339887 + row_numbers(own) * 0.4142135624) % 1  # an even spread with no seed
    sample = present(strongest(with_values(own, lot + 1), _SAMPLE))
    sample = divided(sample, sample.sum(axis=1))
    return Units(of_sentence, terms, sample, (sample @ terms).tocsr(), terms.sum(axis=0))
