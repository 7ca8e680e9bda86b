"""Distributional evidence: siblings have the same words beside them, and classes are used as count nouns."""

from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from onto_induce.analysis.arrays import Columns, Floats, ranks
from onto_induce.analysis.matrices import row_numbers, sparse, with_values
from onto_induce.analysis.taxonomy.domain import Domain
from onto_induce.analysis.taxonomy.pairs import Pairs
from onto_induce.analysis.taxonomy.source import Source, of_both
from onto_induce.analysis.taxonomy.vectors import nearest, products, reduced
from onto_induce.text.index import Index
from onto_induce.text.language import Kind
from onto_induce.text.mentions import Mentions

_MENTIONS = 300  # of each term
_DIMENSIONS = 48


def _sample(domain: Domain) -> Mentions:
    """An even spread of each term's outermost mentions."""
    rows, mentions = np.zeros(0, np.int64), domain.mentions
    for block in domain.index.blocks(2):
        own = mentions.rows_between(*block)
        rows = np.append(rows, own.start + np.flatnonzero(domain.is_outermost[own]))
        rows = rows[ranks(mentions.term[rows], mentions.first[rows] * 0.6180339887 % 1) < _MENTIONS]
    return mentions.select(rows)


def neighbours(domain: Domain) -> csr_array:
    """Counts of the lemmas just before each term, just after it, and a little further off. Numbers count as one."""
    index, mentions = domain.index, _sample(domain)
    size = len(index.vocabulary.lemmas) + 1
    lemma = np.where(index.vocabulary.kind == Kind.NUMBER, size - 1, index.vocabulary.lemma)
    places = mentions.first - 1, mentions.stop, mentions.first - 2, mentions.stop + 1, mentions.first - 3
    columns = [lemma[index.tokens.take(at, mode="clip")] + size * min(n, 2) for n, at in enumerate(places)]
    return sparse(np.tile(mentions.term, len(places)), np.concatenate(columns), 1, (domain.size, 3 * size))


def association(counts: csr_array) -> csr_array:
    """Positive pointwise mutual information, without the contexts of one term alone."""
    used, columns, terms = np.unique(counts.indices, return_inverse=True, return_counts=True)
    smoothed = np.bincount(columns, counts.data) ** 0.75
    expected = counts.sum(axis=1)[row_numbers(counts)] * smoothed[columns] / max(smoothed.sum(), 1)
    values = np.maximum(np.log(counts.data / expected), 0) * (terms[columns] > 1)
    found = sparse(row_numbers(counts), columns, values, (counts.shape[0], len(used) + 1))
    return with_values(found, found.data / np.sqrt(found.power(2).sum(axis=1) + 1e-6)[row_numbers(found)])


def _signs(index: Index, mentions: Mentions) -> Columns:
    """How often each term is used in each way."""
    vocabulary, head_first = index.vocabulary, index.language.head_first
    kinds = vocabulary.kind[index.tokens[mentions.first - 1]], vocabulary.kind[index.tokens[mentions.stop]]
    modified, modifying = kinds[::-1] if head_first else kinds
    signs = {
        "plural": vocabulary.inflected[index.tokens[mentions.first if head_first else mentions.stop - 1]],
        "determined": kinds[0] == Kind.DETERMINER,
        "modified": modified == Kind.WORD,
        "modifying": modifying == Kind.WORD,
    }
    return {name: np.bincount(mentions.term, sign, mentions.terms) for name, sign in signs.items()}


class Usage(Source):
    def __init__(self, domain: Domain) -> None:
        self.vectors = reduced(association(neighbours(domain)), _DIMENSIONS)
        counts, uses = [_signs(domain.index, part) for part in domain.outermost_blocks()], domain.outermost_counts + 2
        self.properties = {name: sum(part[name] for part in counts) / uses for name in counts[0]}

    @cached_property
    def likeness(self) -> dict[str, csr_array]:
        near = nearest(self.vectors, self.vectors, 10)
        return {"usage": with_values(near, np.maximum(near.data, 0) ** 3)}

    @property
    def profiles(self) -> dict[str, Floats]:
        return {"usage": self.vectors}

    def features(self, pairs: Pairs) -> Columns:
        found = {"cosine": products(self.vectors, pairs.child, self.vectors, pairs.parent)}
        for name, values in self.properties.items():
            found |= of_both(name, values, pairs)
        return found
