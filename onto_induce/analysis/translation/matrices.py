"""Pairs of rows of the two sides, and the array steps over them that the sources of evidence share."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.sparse import csr_array

from onto_induce.analysis.arrays import Ints, ranks
from onto_induce.analysis.matrices import sparse
from onto_induce.weights.models import Floats


class Pairs(NamedTuple):
    """Rows of the source and the target side."""

    source: Ints
    target: Ints

    def select(self, which: NDArray | slice) -> "Pairs":
        return Pairs(self.source[which], self.target[which])


def distinct(*found: Pairs) -> Pairs:
    """Each pair once, in order."""
    keys = np.unique(np.concatenate([pairs.source.astype(np.int64) << 32 | pairs.target for pairs in found]))
    return Pairs(keys >> 32, keys & 0xFFFFFFFF)


def strongest(rows: ArrayLike, columns: ArrayLike, values: ArrayLike, shape: tuple[int, ...]) -> csr_array:
    """A repeated cell keeps its highest value."""
    keys, cell = np.unique(np.asarray(rows, np.int64) << 32 | np.asarray(columns, np.int64), return_inverse=True)
    return sparse(keys >> 32, keys & 0xFFFFFFFF, highest(np.full(len(cell), values), cell, len(keys)), shape)


def marked(cells: Sequence[tuple[int, int]], shape: tuple[int, ...]) -> csr_array:
    """1 in each of these cells."""
    return sparse([row for row, _ in cells], [column for _, column in cells], 1, shape)


def incidence(table: Ints, words: int) -> csr_array:
    """Phrases by their words."""
    row, column = np.nonzero(table >= 0)
    return sparse(row, table[row, column], 1, (len(table), words)).minimum(1)


def cells(matrix: csr_array) -> tuple[Pairs, Floats]:
    listed = matrix.tocoo()
    return Pairs(listed.row.astype(np.int64), listed.col.astype(np.int64)), listed.data


def at(matrix: csr_array, rows: Ints, columns: Ints) -> Floats:
    """The values in these cells. The row or column -1 holds nought."""
    values, inside = np.zeros(len(rows), np.float32), (rows >= 0) & (columns >= 0)
    if inside.any():
        values[inside] = matrix[rows[inside], columns[inside]]
    return values


def highest(values: NDArray, groups: Ints, size: int, least: float = 0.0) -> Floats:
    found = np.full(size, least, np.float32)
    np.maximum.at(found, groups, values.astype(np.float32))
    return found


def highest_other(values: NDArray, groups: Ints) -> Floats:
    """For each value, the highest of the others in its group, or nought."""
    size, leads = groups.max(initial=0) + 1, ranks(groups, values) == 0
    first, second = highest(values, groups, size), highest(values[~leads], groups[~leads], size)
    return np.where(leads, second[groups], first[groups])


def best_cells(scores: NDArray, count: int, least: float = 0.0) -> Pairs:
    """The `count` highest cells of each row, if above `least`. Only cells that pass a quick bound are sorted."""
    groups = min(4 * count, scores.shape[1])
    if not scores.size:
        return Pairs(np.zeros(0, np.int64), np.zeros(0, np.int64))
    maxima = scores[:, : scores.shape[1] // groups * groups].reshape(len(scores), groups, -1).max(axis=2)
    bound = np.maximum(np.sort(maxima, axis=1)[:, -min(count, groups)], least + 1e-4).astype(scores.dtype)
    found = Pairs(*np.divmod(np.flatnonzero(scores >= bound[:, None]), scores.shape[1]))
    return found.select(ranks(found.source, scores[found]) < count)


def shares(logits: NDArray, groups: Ints) -> Floats:
    """Softmax within each group, in which "none of these" has the logit 0."""
    odds = np.exp(np.clip(logits, -60, 60), dtype=np.float64)
    return (odds / (1 + np.bincount(groups, odds)[groups])).astype(np.float32)
