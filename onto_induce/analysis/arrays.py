"""Array steps that several analyses share: values in groups, and unit vectors."""

import numpy as np
from numpy.typing import NDArray

from onto_induce.text.index import stable_order

Ints = NDArray[np.int64]
Floats = NDArray[np.float32]
Columns = dict[str, NDArray]  # features by name

SHORTEST = 1e-9  # a vector's length is taken to be at least this, so that noughts stay noughts


def distinct(values: NDArray) -> NDArray:
    """`np.unique` by a sort, which is several times quicker than its hash table."""
    ordered = np.sort(values, axis=None)
    return np.append(ordered[:1], ordered[1:][ordered[1:] != ordered[:-1]])


def _falling(values: NDArray) -> NDArray[np.int32]:
    """Integers that rise as the values, taken as 32-bit floats, fall."""
    bits = (np.asarray(values, np.float32) + np.float32(0)).view(np.int32)  # adding 0 turns -0.0 into 0.0
    return ~(bits ^ (bits >> 31 & 0x7FFFFFFF))


def ranks(groups: NDArray[np.integer], values: NDArray) -> Ints:
    """Each value's place in its group, from 0 for the highest. Ties, as 32-bit floats, go to the earlier one."""
    by_value = stable_order(_falling(values))
    order = by_value[stable_order(groups[by_value])]
    sizes = np.bincount(groups)
    found = np.empty(len(order), np.int64)
    found[order] = np.arange(len(order)) - np.repeat(np.cumsum(sizes) - sizes, sizes)
    return found


def leaders(bounds: NDArray[np.integer], values: NDArray, count: int) -> NDArray[np.bool_]:
    """Whether each value's rank is under `count`, for groups that follow each other between `bounds`. One sort does."""
    sizes = np.diff(bounds)
    if not 0 < count < sizes.max(initial=0):
        return np.full(len(values), count > 0)
    keys = (np.arange(len(sizes)) << 32).repeat(sizes)
    keys += _falling(values)
    ordered = np.sort(keys)
    last = ordered[np.minimum(bounds[:-1] + count, bounds[1:]) - 1]
    room, last = bounds[:-1] + count - ordered.searchsorted(last), last.repeat(sizes)
    found, tied = keys < last, np.flatnonzero(keys == last)
    group = bounds.searchsorted(tied, side="right") - 1
    found[tied] = np.arange(len(tied)) - group.searchsorted(group) < room[group]
    return found


def best_of_each(groups: NDArray[np.integer], scores: NDArray[np.floating]) -> Ints:
    """The row with the highest score in each group, the first if several tie, in the order of the groups."""
    order = np.lexsort((-scores, groups))
    return order[np.diff(groups[order], prepend=-1) != 0]


def unit(vectors: NDArray) -> Floats:
    """Vectors of length 1 along the last axis."""
    lengths = np.sqrt(np.vecdot(vectors, vectors))[..., None]
    return (vectors / np.maximum(lengths, SHORTEST)).astype(np.float32, copy=False)
