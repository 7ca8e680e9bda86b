"""64-bit hashes of phrases that can be extended a word at a time, over whole arrays.

The hash runs over characters and skips the gaps between words, so "data base", "data-base" and "database" agree.
It needs no shared vocabulary, so counts from different shards merge as they are.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Hashes = NDArray[np.uint64]
BASE = np.uint64(0x9E3779B97F4A7C15)
_RUNS = 1 << 14  # hashed at a time, which keeps the scratch arrays in the processor's cache


class Hashed(NamedTuple):
    """Strings as hashes. Appending string `b` to a hash `h` gives `h * shift[b] + value[b]`."""

    value: Hashes
    shift: Hashes


def powers(count: int) -> Hashes:
    """BASE to the powers 0 to `count`."""
    return np.cumprod(np.concatenate([np.ones(1, np.uint64), np.full(count, BASE)]))


def hash_runs(values: NDArray[np.integer], lengths: NDArray[np.integer]) -> Hashed:
    """Hash consecutive runs of integers, such as the characters of words or the tokens of sentences."""
    power, bounds = powers(int(lengths.max(initial=0))), np.append(0, np.cumsum(lengths))
    hashes = np.empty(len(lengths), np.uint64)
    for a in range(0, len(lengths), _RUNS):
        edges = bounds[a : a + _RUNS + 1]
        from_end = np.repeat(edges[1:] - 1, lengths[a : a + _RUNS]) - np.arange(edges[0], edges[-1])
        sums = np.cumsum(values[edges[0] : edges[-1]].astype(np.uint64) * power[from_end])
        hashes[a : a + _RUNS] = np.diff(np.append(np.uint64(0), sums)[edges - edges[0]])
    return Hashed(hashes, power[lengths])


def hash_strings(strings: Sequence[str]) -> Hashed:
    lengths = np.fromiter(map(len, strings), np.int64, len(strings))
    return hash_runs(np.frombuffer("".join(strings).encode("utf-32-le"), np.uint32), lengths)


def mixed(hashes: Hashes) -> Hashes:
    """Hashes that can be hashed again, as the members of a run."""
    return (hashes ^ (hashes >> np.uint64(29))) * BASE ^ (hashes >> np.uint64(47))


class Sieve:
    """A quick test for membership that may say yes by mistake, but never no."""

    def __init__(self, members: Hashes) -> None:
        bits = min(28, max(10, (len(members) * 16).bit_length()))
        self._drop = np.uint64(64 - bits)
        self._table = np.zeros(1 << bits, bool)
        self._table[self._slots(members)] = True

    def _slots(self, hashes: Hashes) -> NDArray[np.int64]:
        return ((hashes * BASE) >> self._drop).view(np.int64)

    def passes(self, hashes: Hashes) -> NDArray[np.bool_]:
        return self._table.take(self._slots(hashes))


def locate(table: Hashes, hashes: Hashes) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """The pairs of places in `hashes` and in `table` that hold the same hash, in the order of `hashes`."""
    import polars as pl

    maybe = np.flatnonzero(Sieve(table).passes(hashes))
    wanted = pl.DataFrame({"hash": hashes[maybe], "at": maybe})
    known = pl.DataFrame({"hash": table, "row": np.arange(len(table))})
    pairs = wanted.join(known, on="hash", maintain_order="left_right")
    return pairs["at"].to_numpy(), pairs["row"].to_numpy()
