"""Steps on sparse matrices that several analyses share."""

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.sparse import csr_array

from onto_induce.analysis.arrays import SHORTEST, Ints


def sparse(rows: ArrayLike, columns: ArrayLike, values: ArrayLike, shape: tuple[int, ...]) -> csr_array:
    """The sum of the values given for each cell. One value may stand for all."""
    rows, columns = np.asarray(rows, np.int32), np.asarray(columns, np.int32)
    return csr_array((np.broadcast_to(np.asarray(values, np.float32), rows.shape), (rows, columns)), shape=shape)


def in_order(matrix: csr_array) -> csr_array:
    """With each row's columns sorted, as a product's are not. Two transpositions do it sooner than a sort."""
    return matrix if matrix.has_sorted_indices else matrix.tocsc().tocsr()


def counts_between(columns: NDArray[np.int32], bounds: Ints, width: int) -> csr_array:
    """A row for each two bounds, with how often each column comes between them. A negative one is none."""
    at = np.flatnonzero(columns >= 0)
    cells = np.ones(len(at), np.float32), columns.take(at), at.searchsorted(bounds).astype(np.int32)
    found = in_order(csr_array(cells, (len(bounds) - 1, width)))
    found.sum_duplicates()
    return found


def row_numbers(matrix: csr_array) -> Ints:
    """The row of each stored value."""
    return np.repeat(np.arange(matrix.shape[0]), np.diff(matrix.indptr))


def with_values(matrix: csr_array, values: ArrayLike) -> csr_array:
    """The same cells, holding other values."""
    return csr_array((np.asarray(values, np.float32), matrix.indices.copy(), matrix.indptr.copy()), shape=matrix.shape)


def unit_rows(matrix: csr_array) -> csr_array:
    """Rows of length 1. No cell may be stored twice."""
    lengths = np.sqrt(with_values(matrix, matrix.data**2).sum(axis=1))
    return with_values(matrix, matrix.data / np.maximum(lengths, SHORTEST)[row_numbers(matrix)])
