"""Asymmetric co-occurrence: a term's contexts mention its parent more often than the parent's mention it."""

from dataclasses import dataclass
from itertools import starmap

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from onto_induce.analysis.arrays import Columns, Floats
from onto_induce.analysis.matrices import in_order, row_numbers, sparse, with_values
from onto_induce.analysis.taxonomy.domain import Domain
from onto_induce.analysis.taxonomy.lexicon import Lexicon
from onto_induce.analysis.taxonomy.pairs import Pairs, off_diagonal, present, shares, strongest
from onto_induce.analysis.taxonomy.source import Reasons, Source, of_both
from onto_induce.model import Evidence
from onto_induce.text.index import Index
from onto_induce.text.mentions import Mentions

_PASSAGE = 500  # tokens
_SAMPLES = {"sentence": 100, "passage": 30}  # for each term, which keeps the cost linear in the number of terms
_KEPT = 150  # terms or words that a passage is taken to hold


@dataclass(frozen=True, eq=False)
class Units:
    """The corpus cut into sentences or passages. Each matrix has a row for each term."""

    sample: csr_array  # the weights of its units, which sum to about one
    terms: csr_array  # the share of them that mention another term
    words: csr_array  # and that hold a word of the lexicon
    term_rate: Floats  # the same over all units
    word_rate: Floats


def passages(index: Index) -> NDArray[np.int64]:
    """The passage of each sentence: a short document, or a stretch of a long one."""
    starts, document = index.sentences[:-1], index.sentence_document
    stretch = (starts - starts[document.searchsorted(document)]) // _PASSAGE
    return np.cumsum((np.diff(document, prepend=-1) != 0) | (np.diff(stretch, prepend=0) != 0)) - 1


def units(domain: Domain, lexicon: Lexicon, of_sentence: NDArray[np.integer], sampled: int) -> Units:
    index, count = domain.index, int(of_sentence.max(initial=0)) + 1
    of_position = np.append(0, of_sentence).astype(np.int32).repeat(np.diff(index.sentences, prepend=0))

    def held(mentions: Mentions) -> csr_array:
        return mentions.matrix(of_position[mentions.first], count)

    def words_of(first: int, stop: int) -> csr_array:
        word = lexicon.of_type.take(index.tokens[first:stop])
        return sparse(of_position[first:stop][word >= 0], word[word >= 0], 1, (count, len(lexicon.words)))

    terms = held(domain.mentions)
    own = held(domain.outermost).T.tocsr() + 0.2 * terms.T.tocsr()
    lot = (own.indices * 0.6180339887 + row_numbers(own) * 0.4142135624) % 1  # an even spread that needs no seed
    sample = strongest(with_values(own, own.data + lot / 10), sampled)
    sample = shares(sample, 0.5)
    del own, lot
    words = sum(starmap(words_of, index.blocks()), csr_array((count, len(lexicon.words)), dtype=np.float32))
    words, terms = present(words), present(terms)
    rates = ((held.sum(axis=0) + 0.5) / (count + 1) for held in (terms, words))
    return Units(sample, off_diagonal(sample @ terms), in_order(sample @ words), *rates)


def salience(found: csr_array, rates: Floats) -> csr_array:
    """Shares weighted by how far they lie above the corpus's own rates."""
    weighted = with_values(found, found.data * np.maximum(np.log(found.data / rates[found.indices]), 0))
    weighted.eliminate_zeros()
    return weighted


class Cooccurrence(Source):
    def __init__(self, domain: Domain, lexicon: Lexicon) -> None:
        self.domain, self.lexicon = domain, lexicon
        cuts = {"sentence": np.arange(len(domain.index.sentence_document)), "passage": passages(domain.index)}
        self.units = {name: units(domain, lexicon, cuts[name], sampled) for name, sampled in _SAMPLES.items()}
        self.salient_words = {name: salience(found.words, found.word_rate) for name, found in self.units.items()}

    def long_shots(self) -> list[csr_array]:
        return [strongest(salience(found.terms, found.term_rate), 5) for found in self.units.values()]

    def features(self, pairs: Pairs) -> Columns:
        frequency = self.domain.frequency
        found = of_both("mentions", np.log1p(frequency), pairs)
        found |= of_both("alone", (self.domain.outermost.counts() + 1) / (frequency + 1), pairs)
        for name, unit in self.units.items():
            up, down = pairs.of(unit.terms), pairs.reverse(unit.terms)
            found |= {
                f"{name}_up": np.sqrt(up),
                f"{name}_down": np.sqrt(down),
                f"{name}_lift": np.log1p(up / unit.term_rate[pairs.parent]),
                f"{name}_best": up / (unit.terms.max(axis=1).toarray()[pairs.child] + 1e-6),
                **of_both(f"{name}_spread", np.log(unit.term_rate), pairs),
            }
            covered = self.lexicon.coverage(name, pairs, self.salient_words[name])
            found |= {key: np.sqrt(values) for key, values in covered.items()}
        return found

    def reasons(self, pairs: Pairs) -> Reasons:
        together = self.units["passage"].terms
        up, down = pairs.of(together), pairs.reverse(together)
        found = np.flatnonzero((up > 0.4) & (up > 1.5 * down))
        return ((n, Evidence("asymmetric co-occurrence")) for n in found.tolist())
