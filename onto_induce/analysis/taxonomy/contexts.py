"""Asymmetric co-occurrence: a term's contexts mention its parent more often than the parent's mention it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, hstack

from onto_induce.analysis.arrays import Columns, Floats, Ints, distinct
from onto_induce.analysis.matrices import counts_between, in_order, row_numbers, with_values
from onto_induce.analysis.taxonomy.domain import Domain
from onto_induce.analysis.taxonomy.lexicon import Lexicon
from onto_induce.analysis.taxonomy.pairs import Pairs, off_diagonal, present, shares, strongest
from onto_induce.analysis.taxonomy.source import Reasons, Source, of_both
from onto_induce.model import Evidence
from onto_induce.text.index import Index
from onto_induce.text.mentions import Mentions

_PASSAGE = 500  # tokens
_SAMPLES = {"sentence": 100, "passage": 30}  # for each term, which keeps the cost linear in the number of terms


@dataclass(frozen=True, eq=False)
class Units:
    """The corpus cut into sentences or passages. Each matrix has a row for each term."""

    terms: csr_array  # the share of a sample of its units that mention another term
    words: csr_array  # and that hold a word of the lexicon
    term_rate: Floats  # the same over all units
    word_rate: Floats


def passages(index: Index) -> NDArray[np.int64]:
    """The passage of each sentence: a short document, or a stretch of a long one."""
    starts, document = index.sentences[:-1], index.sentence_document
    stretch = (starts - starts[document.searchsorted(document)]) // _PASSAGE
    return np.cumsum((np.diff(document, prepend=-1) != 0) | (np.diff(stretch, prepend=0) != 0)) - 1


def _parts(index: Index, of_sentence: NDArray[np.integer]) -> Iterator[Ints]:
    """The bounds of the units, for a few million tokens at a time."""
    bounds = index.sentences[np.flatnonzero(np.diff(of_sentence, prepend=-1, append=-1))]
    cuts = distinct(bounds.searchsorted(list(index.blocks(2))))
    return (bounds[a : b + 1] for a, b in pairwise(cuts.tolist()))


def _terms(mentions: Mentions, bounds: Ints) -> csr_array:
    return counts_between(mentions.term, mentions.first.searchsorted(bounds), mentions.terms)


def _words(index: Index, lexicon: Lexicon, bounds: Ints) -> csr_array:
    words = lexicon.of_type.take(index.tokens[bounds[0] : bounds[-1]])
    return counts_between(words, bounds - bounds[0], len(lexicon.words))


def _sample(domain: Domain, parts: Sequence[Ints], terms: Sequence[csr_array], count: int) -> csr_array:
    """For each term, the weights of the units that mention it most, and better alone than in a longer term."""
    best = csr_array((domain.size, 0), dtype=np.float32)
    for bounds, every in zip(parts, terms, strict=True):
        own = (_terms(domain.outermost(bounds[0], bounds[-1]), bounds) + 0.2 * every).T.tocsr()
        unit = own.indices + best.shape[1]
        lot = (unit * 0.6180339887 + row_numbers(own) * 0.4142135624) % 1  # an even spread that needs no seed
        best = strongest(hstack([best, with_values(own, own.data + lot / 10)], format="csr"), count)
    return shares(best, 0.5)


def _held(sample: csr_array, parts: Iterable[csr_array]) -> tuple[csr_array, Floats]:
    """The share of each term's units that hold each column, and the share of all units that do."""
    near, totals, seen = None, [], 0
    for counts in map(present, parts):
        more = in_order(sample[:, seen : (seen := seen + counts.shape[0])] @ counts)
        near = more if near is None else near + more
        totals.append(counts.sum(axis=0))
    return near, (np.sum(totals, axis=0) + 0.5) / (seen + 1)


def units(domain: Domain, lexicon: Lexicon, of_sentence: NDArray[np.integer], sampled: int) -> Units:
    parts = list(_parts(domain.index, of_sentence))
    terms = [_terms(domain.mentions.between(bounds[0], bounds[-1]), bounds) for bounds in parts]
    sample = _sample(domain, parts, terms, sampled)
    together, term_rate = _held(sample, terms)
    words, word_rate = _held(sample, (_words(domain.index, lexicon, bounds) for bounds in parts))
    return Units(off_diagonal(together), words, term_rate, word_rate)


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
        found |= of_both("alone", (self.domain.outermost_counts + 1) / (frequency + 1), pairs)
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
