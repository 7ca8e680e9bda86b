"""Array steps that several analyses share: values in groups, and unit vectors."""

import numpy as np
from numpy.typing import NDArray

from onto_induce.text.index import stable_order

Ints = NDArray[np.int64]
Floats = NDArray[np.float32]
Columns = dict[str, NDArray]  # features by name

SHORTEST = 1e-9  # a vector's length is taken to be at least this, so that noughts stay noughts


def ranks(groups: NDArray[np.integer], values: NDArray) -> Ints:
    """Each value's place in its group, from 0 for the highest. Ties, as 32-bit floats, go to the earlier one."""
    bits = (np.asarray(values, np.float32) + np.float32(0)).view(np.int32)  # adding 0 turns -0.0 into 0.0
    by_value = stable_order(~np.where(bits < 0, bits ^ 0x7FFFFFFF, bits))
    order = by_value[stable_order(groups[by_value])]
    sizes = np.bincount(groups)
    found = np.empty(len(order), np.int64)
    found[order] = np.arange(len(order)) - np.repeat(np.cumsum(sizes) - sizes, sizes)
    return found


def best_of_each(groups: NDArray[np.integer], scores: NDArray[np.floating]) -> Ints:
    """The row with the highest score in each group, the first if several tie, in the order of the groups."""
    order = np.lexsort((-scores, groups))
    return order[np.diff(groups[order], prepend=-1) != 0]


def unit(vectors: NDArray) -> Floats:
    """Vectors of length 1 along the last axis."""
    lengths = np.linalg.norm(vectors, axis=-1, keepdims=True)
    return (vectors / np.maximum(lengths, SHORTEST)).astype(np.float32, copy=False)
