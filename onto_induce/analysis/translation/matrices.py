"""Array steps that the sources of evidence share."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.sparse import csr_array

from onto_induce.weights.models import Floats

Ints = NDArray[np.int64]
Columns = dict[str, NDArray]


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


def sparse(values: ArrayLike, rows: ArrayLike, columns: ArrayLike, shape: tuple[int, ...]) -> csr_array:
    """The values of a repeated cell add up."""
    places = np.asarray(rows, np.int32), np.asarray(columns, np.int32)
    return csr_array((np.full(len(places[0]), values, np.float32), places), shape=shape)


def strongest(values: ArrayLike, rows: ArrayLike, columns: ArrayLike, shape: tuple[int, ...]) -> csr_array:
    """A repeated cell keeps its highest value."""
    keys, cell = np.unique(np.asarray(rows, np.int64) << 32 | np.asarray(columns, np.int64), return_inverse=True)
    return sparse(highest(np.full(len(cell), values), cell, len(keys)), keys >> 32, keys & 0xFFFFFFFF, shape)


def marked(cells: Sequence[tuple[int, int]], shape: tuple[int, ...]) -> csr_array:
    """1 in each of these cells."""
    return sparse(1, [row for row, _ in cells], [column for _, column in cells], shape)


def incidence(table: Ints, words: int) -> csr_array:
    """Phrases by their words."""
    row, column = np.nonzero(table >= 0)
    return sparse(1, row, table[row, column], (len(table), words)).minimum(1)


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
    size, leads = groups.max(initial=0) + 1, places(values, groups) == 0
    first, second = highest(values, groups, size), highest(values[~leads], groups[~leads], size)
    return np.where(leads, second[groups], first[groups])


def places(values: NDArray, groups: Ints) -> Ints:
    """The rank of each value in its group, from 0 for the highest. A tie goes to the earlier."""
    bits = (-np.asarray(values, np.float32)).view(np.int32).astype(np.int64)
    order = np.argsort(groups.astype(np.int64) << 32 | np.where(bits < 0, ~bits, bits + (1 << 31)), kind="stable")
    counts = np.bincount(groups)
    found = np.empty(len(order), np.int64)
    found[order] = np.arange(len(order)) - (np.cumsum(counts) - counts)[groups[order]]
    return found


def best_cells(scores: NDArray, count: int, least: float = 0.0) -> Pairs:
    """The `count` highest cells of each row, if above `least`. Only cells that pass a quick bound are sorted."""
    groups = min(4 * count, scores.shape[1])
    if not scores.size:
        return Pairs(np.zeros(0, np.int64), np.zeros(0, np.int64))
    maxima = scores[:, : scores.shape[1] // groups * groups].reshape(len(scores), groups, -1).max(axis=2)
    bound = np.maximum(np.sort(maxima, axis=1)[:, -min(count, groups)], least + 1e-4).astype(scores.dtype)
    found = Pairs(*np.divmod(np.flatnonzero(scores >= bound[:, None]), scores.shape[1]))
    return found.select(places(scores[found], found.source) < count)


def unit(vectors: Floats) -> Floats:
    return vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-9)


def unit_rows(vectors: csr_array) -> csr_array:
    lengths = np.sqrt(csr_array((vectors.data**2, vectors.indices, vectors.indptr), vectors.shape).sum(axis=1))
    values = vectors.data / np.repeat(np.maximum(lengths, 1e-9), np.diff(vectors.indptr))
    return csr_array((values, vectors.indices, vectors.indptr), vectors.shape)


def shares(logits: NDArray, groups: Ints) -> Floats:
    """Softmax within each group, in which "none of these" has the logit 0."""
    odds = np.exp(np.clip(logits, -60, 60), dtype=np.float64)
    return (odds / (1 + np.bincount(groups, odds)[groups])).astype(np.float32)
