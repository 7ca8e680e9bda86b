"""Dense vectors of terms: products for chosen pairs, and near neighbours without comparing all pairs."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from onto_induce.analysis.arrays import Floats, Ints, unit
from onto_induce.analysis.matrices import row_numbers, sparse

_NEAR, _REACH = 2000, 5000  # a term is compared with a third of all terms, within these bounds
_CELL = 250  # terms that are searched for together
_ROWS = 256
_GROUP = 8


def centred(vectors: Floats) -> Floats:
    """Unit vectors without what all of them share."""
    return unit(vectors - vectors.mean(axis=0))


def products(left: Floats, rows: Ints, right: Floats, columns: Ints, where: NDArray[np.bool_] | None = None) -> Floats:
    """Of these rows of `left` and `right`, pair by pair. Those that `where` leaves out are nought."""
    found = np.zeros(len(rows), np.float32)
    if where is not None:
        found[where] = products(left, rows[where], right, columns[where])
        return found
    for start in range(0, len(rows), _ROWS):
        part = slice(start, start + _ROWS)
        found[part] = np.vecdot(left.take(rows[part], axis=0), right.take(columns[part], axis=0))
    return found


def _searches(queries: Floats, keys: Floats) -> Iterator[tuple[Ints, Ints]]:
    """Groups of like queries, each with the keys that suit the group best."""
    everything, reach = np.arange(len(queries)), min(max(len(keys) // 3, _NEAR), _REACH)
    if len(keys) <= reach:
        yield from ((rows, np.arange(len(keys))) for rows in np.array_split(everything, len(queries) // _ROWS + 1))
        return
    centres = queries[::_CELL]
    for _ in range(4):
        cell = (queries @ unit(centres).T).argmax(axis=1)
        centres = sparse(cell, everything, 1, (len(centres), len(queries))) @ queries
    for n, centre in enumerate(centres):
        members, near = np.flatnonzero(cell == n), np.sort(np.argpartition(-(keys @ centre), reach)[:reach])
        yield from ((rows, near) for rows in np.array_split(members, len(members) // _ROWS + 1))


def _highest(scores: Floats, count: int) -> Ints:
    """The columns of each row's highest scores. They lie in the groups of columns with the highest maxima."""
    groups = scores.shape[1] // _GROUP
    if groups <= 2 * count:
        return np.argpartition(scores, -count, axis=1)[:, -count:]
    maxima = scores[:, : groups * _GROUP].reshape(len(scores), _GROUP, groups).max(axis=1)
    members = np.argpartition(maxima, -count, axis=1)[:, -count:, None] + groups * np.arange(_GROUP)
    spare = np.tile(np.arange(groups * _GROUP, scores.shape[1]), (len(scores), 1))
    columns = np.hstack([members.reshape(len(scores), count * _GROUP), spare])
    best = np.argpartition(np.take_along_axis(scores, columns, 1), -count, axis=1)[:, -count:]
    return np.take_along_axis(columns, best, 1)


def nearest(queries: Floats, keys: Floats, count: int, own: bool = False) -> csr_array:
    """For each query, its `count` highest products with the keys. The key of its own number counts only if `own`."""
    count = min(count, len(keys) - 1)
    found = [(np.zeros(0, np.int64), np.zeros(0, np.int64), np.zeros(0, np.float32))]
    for rows, columns in _searches(queries, keys) if count > 0 else ():
        scores = queries[rows] @ keys[columns].T
        place = np.minimum(columns.searchsorted(rows), len(columns) - 1)
        itself = (columns[place] == rows) & (not own)
        scores[itself, place[itself]] = -np.inf
        best = _highest(scores, count)
        found.append((rows.repeat(count), columns[best].ravel(), np.take_along_axis(scores, best, 1).ravel()))
    rows, columns, values = (np.concatenate(part) for part in zip(*found, strict=True))
    return sparse(rows, columns, values, (len(queries), len(keys)))


def nearest_among(queries: Floats, terms: Ints, keys: Floats, count: int) -> csr_array:
    """`nearest` for the `keys` of some `terms` only, as scores of pairs of terms."""
    found = nearest(queries, keys, count, own=True)
    return sparse(row_numbers(found), terms[found.indices], found.data, (len(queries), len(queries)))


def reduced(scores: csr_array, dimensions: int) -> Floats:
    """The rows as unit vectors along their main directions: a truncated SVD by subspace iteration."""
    dimensions = min(dimensions, scores.shape[0])
    basis = np.random.default_rng(0).standard_normal((scores.shape[0], dimensions), np.float32)
    for _ in range(3):
        basis = np.linalg.qr(scores @ (scores.T @ basis))[0]
    image = scores.T @ basis
    values, directions = np.linalg.eigh(image.T @ image)
    return unit(basis @ directions * np.maximum(values, 0) ** 0.25) * (np.diff(scores.indptr) > 0)[:, None]
