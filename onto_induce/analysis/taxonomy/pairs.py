"""Scores of pairs of terms, as sparse matrices with a row for each child and a column for each parent."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from onto_induce.analysis.arrays import Floats, Ints, distinct, leaders, ranks
from onto_induce.analysis.matrices import in_order, row_numbers, sparse, with_values


def only(scores: csr_array, keep: NDArray[np.bool_]) -> csr_array:
    """The stored scores that `keep` marks."""
    kept = np.flatnonzero(keep)
    bounds = kept.searchsorted(scores.indptr).astype(scores.indices.dtype)
    values = scores.data.take(kept).astype(np.float32, copy=False)
    return csr_array((values, scores.indices.take(kept), bounds), shape=scores.shape)


def strongest(scores: csr_array, count: int) -> csr_array:
    """Only the `count` highest positive scores of each row."""
    scores = in_order(scores)
    return only(scores, (scores.data > 0) & leaders(scores.indptr, scores.data, count))


def off_diagonal(scores: csr_array) -> csr_array:
    return in_order(only(scores, row_numbers(scores) != scores.indices))


def present(scores: csr_array) -> csr_array:
    return with_values(scores, scores.data > 0)


def divided(scores: csr_array, by_row: NDArray) -> csr_array:
    return with_values(scores, scores.data / np.maximum(by_row, 1e-9).repeat(np.diff(scores.indptr)))


def shares(scores: csr_array, prior: float = 0.0) -> csr_array:
    """Rows that sum to one, or to less where they are small beside `prior`."""
    return divided(scores, scores.sum(axis=1) + prior)


def relative(scores: csr_array) -> csr_array:
    """Rows scaled down to a highest score of one, so that a much discussed term does not suit every parent."""
    return divided(scores, np.maximum(scores.max(axis=1).toarray(), 1))


def cells(scores: csr_array, rows: NDArray[np.integer], columns: NDArray[np.integer]) -> Floats:
    if not (len(rows) and scores.nnz):
        return np.zeros(len(rows), np.float32)
    scores.sum_duplicates()
    if scores.nnz > 10 * len(rows):  # SciPy would then read each row from end to end
        keys, wanted = row_numbers(scores) << 32 | scores.indices, rows.astype(np.int64) << 32 | columns
        at = np.minimum(keys.searchsorted(wanted), scores.nnz - 1)
        return np.where(keys[at] == wanted, scores.data[at], 0).astype(np.float32)
    return np.asarray(scores[rows, columns], np.float32).ravel()


@dataclass(frozen=True, eq=False)
class Pairs:
    """Candidate links among `size` terms, sorted by child and then by parent."""

    child: Ints
    parent: Ints
    size: int

    @classmethod
    def among(cls, proposals: list[csr_array]) -> Self:
        """Every pair of two terms that has a score in one of the matrices."""
        size = proposals[0].shape[0]
        child, parent = np.divmod(
            distinct(np.concatenate([row_numbers(m) * size + m.indices for m in proposals])), size
        )
        return cls(child[child != parent], parent[child != parent], size)

    def __len__(self) -> int:
        return len(self.child)

    def select(self, which: NDArray) -> Self:
        return type(self)(self.child[which], self.parent[which], self.size)

    def of(self, scores: csr_array) -> Floats:
        return cells(scores, self.child, self.parent)

    def reverse(self, scores: csr_array) -> Floats:
        """The score of each pair with its child and parent exchanged."""
        return cells(scores, self.parent, self.child)

    def matrix(self, values: NDArray, least: float = 0.0) -> csr_array:
        keep = values > least
        return sparse(self.child[keep], self.parent[keep], values[keep], (self.size, self.size))

    def rank(self, values: NDArray) -> Ints:
        return ranks(self.child, values)

    @cached_property
    def _starts(self) -> Ints:
        return np.flatnonzero(np.diff(self.child, prepend=-1))

    def highest(self, values: NDArray) -> Floats:
        """For each pair, the highest value among the pairs of its child."""
        tops = np.maximum.reduceat(values, self._starts)
        return np.repeat(tops, np.diff(self._starts, append=len(self)))

    def total(self, values: NDArray) -> Floats:
        """For each pair, the sum over the pairs of its child."""
        return np.bincount(self.child, values, self.size).astype(np.float32)[self.child]
