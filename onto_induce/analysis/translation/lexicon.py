"""What the words of one side mean in the other, as far as it is known. Each round of ranking adds to it."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from onto_induce.analysis.arrays import Ints
from onto_induce.analysis.matrices import sparse
from onto_induce.analysis.translation.matrices import Pairs, at, cells, highest, marked, strongest
from onto_induce.analysis.translation.side import Side
from onto_induce.analysis.translation.spelling import Cognates, best_in_language, levelled, nearest, relatives
from onto_induce.text.index import ranges
from onto_induce.weights.models import Floats

_LISTED = 0.7  # the trust in a dictionary's pair, which may be for a sense that the domain lacks
_LEAST_ANCHOR = 0.1
_MOST_ANCHORS = 2500


@dataclass(frozen=True, slots=True)
class Lexicon:
    """Source words by target words."""

    trust: csr_array  # that one translates the other
    links: csr_array  # the same, spread to words of the same stem
    likeness: csr_array  # of spelling
    anchors: csr_array  # the pairs that carry contexts across


def _through(left: csr_array, right: csr_array) -> csr_array:
    """The matrix product with the best path in place of the sum of all."""
    pairs, values = cells(left)
    counts = np.diff(right.indptr)[pairs.target]
    taken = ranges(right.indptr[pairs.target], counts)
    products = np.repeat(values, counts) * right.data[taken]
    return strongest(np.repeat(pairs.source, counts), right.indices[taken], products, (left.shape[0], right.shape[1]))


class Lexicographer:
    """Makes lexicons from the dictionary, from cognates of the `wanted` source words, and from findings."""

    def __init__(self, source: Side, target: Side, listed: csr_array, wanted: Ints) -> None:
        self._words, self._listed = (source.words, target.words), listed
        left, right = levelled(source.words.texts), levelled(target.words.texts)
        self._families = relatives(left), relatives(right)
        found, alike = nearest([left[word] for word in wanted], right)
        pairs = Pairs(wanted[found.source], found.target)
        self.best_cognate = np.zeros(len(left) + 1, np.float32)  # for each source word, and nought for -1
        self.best_cognate[wanted] = best_in_language([left[word] for word in wanted], target.language.code)
        self._cognates = Cognates(left, right, pairs)
        self._letters = np.array([len(word) for word in left])[pairs.source]
        self._plain = self._guesses(alike)
        same = [(n, target.words.number[w]) for n, w in enumerate(source.words.texts) if w in target.words.number]
        self._identical = 0.8 * marked(same, listed.shape)
        self.derived = self._spread(listed)

    def _guesses(self, alike: Floats) -> csr_array:
        """Trust from spelling alone: in long words that are much alike, and have no better match."""
        pairs, (rows, columns) = self._cognates.pairs, self._listed.shape
        best = np.maximum(
            highest(alike, pairs.source, rows)[pairs.source], highest(alike, pairs.target, columns)[pairs.target]
        )
        trust = np.clip((alike - 0.7) / 0.2, 0, 1) * np.clip(1 - 8 * (best - alike), 0, 1)
        return sparse(*pairs, trust * np.clip((self._letters - 2) / 5, 0.1, 0.9), self._listed.shape)

    def _spread(self, trust: csr_array) -> csr_array:
        return _through(self._families[0], _through(trust, self._families[1]))

    def _anchors(self, trust: csr_array) -> csr_array:
        pairs, values = cells(trust)
        uses = np.minimum(self._words[0].frequency[pairs.source], self._words[1].frequency[pairs.target])
        kept = np.argsort(-uses * values * (values >= _LEAST_ANCHOR), kind="stable")[:_MOST_ANCHORS]
        kept = kept[(values[kept] >= _LEAST_ANCHOR) & (uses[kept] > 0)]
        return sparse(*pairs.select(kept), values[kept], trust.shape)

    def lexicon(self, found: csr_array | None = None, judged: Ints | None = None) -> Lexicon:
        """`found` holds the last round's probabilities for the `judged` source words."""
        listed, guessed = self._listed * _LISTED, self._plain.maximum(self._identical * 0.5)
        likeness = self._cognates.likeness(
            at((guessed if found is None else found).maximum(listed), *self._cognates.pairs)
        )
        alike = at(likeness, *self._cognates.pairs)
        guessed = self._guesses(alike).maximum(self._identical * 0.5)
        if found is None or judged is None:
            trust = guessed.maximum(listed)
        else:
            doubt = np.ones((listed.shape[0], 1), np.float32)
            doubt[judged] = 0.3
            trust = found.maximum(csr_array(guessed.maximum(listed) * doubt))
        links = (
            self._spread(trust * (trust >= 0.05))
            .maximum(trust)
            .maximum(listed)
            .maximum(self._identical)
            .maximum(guessed)
        )
        return Lexicon(trust, links, likeness, self._anchors(trust))
