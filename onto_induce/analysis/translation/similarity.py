"""Cosines in a shared space, corrected for hubs: the targets that are near to everything."""

from typing import NamedTuple, TypeAlias

import numpy as np
from scipy.sparse import csr_array

from onto_induce.analysis.arrays import Columns, Ints
from onto_induce.analysis.translation.matrices import Pairs
from onto_induce.weights.models import Floats

Vectors: TypeAlias = Floats | csr_array
_NEIGHBOURS = 8
_SPARSE = 0.01  # the share of filled cells below which a sparse product is the quicker


def _near(scores: Floats) -> Floats:
    """For each column, about the mean of its highest values: that of the maxima of interleaved groups of rows."""
    groups = min(_NEIGHBOURS, len(scores))
    return scores[: len(scores) // groups * groups].reshape(-1, groups, scores.shape[1]).max(axis=0).mean(axis=0)


class Block(NamedTuple):
    """Some sources against all the targets within reach."""

    rows: Ints
    cosines: Floats
    corrected: Floats  # by cross-domain similarity local scaling, without the part that is the same along a row


class Space:
    """Sources are compared with all of the first `reach` targets, and with later ones only in given pairs.

    How much of a hub a target is shows against the `crowd` of sources.
    """

    def __init__(self, source: Vectors, target: Vectors, crowd: Ints, reach: int) -> None:
        self._source, self._target, self._reach = source, target, min(reach, target.shape[0])
        near = target[: self._reach]
        if isinstance(near, csr_array):
            self._within = near.T.tocsr() if near.nnz < _SPARSE * np.prod(near.shape) else near.toarray().T
        else:
            self._within = near.T
        self._crowd, self._of_crowd = crowd, self._cosines(crowd)
        self._hub, self._best = _near(self._of_crowd), self._of_crowd.max(axis=0)

    def _cosines(self, rows: Ints) -> Floats:
        source = self._source[rows]
        if isinstance(self._within, csr_array):
            return (source @ self._within).toarray()
        return (source.toarray() if isinstance(source, csr_array) else source) @ self._within

    def block(self, rows: Ints) -> Block:
        cosines = self._of_crowd if np.array_equal(rows, self._crowd) else self._cosines(rows)
        return Block(rows, cosines, cosines - 0.5 * self._hub)

    def features(self, name: str, block: Block, pairs: Pairs) -> Columns:
        """`pairs.source` counts within the block."""
        rows, scores, corrected = block
        inside = pairs.target < self._reach
        column = np.where(inside, pairs.target, 0)
        cosine = scores[pairs.source, column]
        far = pairs.select(~inside)
        cosine[~inside] = (self._source[rows[far.source]] * self._target[far.target]).sum(axis=1)
        usual = np.median(self._hub[-max(1, self._reach // 10) :])
        hub = np.where(inside, self._hub[column], usual)
        own = cosine - 0.5 * hub
        sample = corrected[:, :: 1 + self._reach // 500]
        mean, spread = sample.mean(axis=1)[pairs.source], sample.std(axis=1)[pairs.source] + 0.01
        best = corrected.max(axis=1)[pairs.source]
        return {
            name: cosine,
            f"{name}_hub": hub,
            f"{name}_above_mean": np.clip((own - mean) / spread, -3, 12),
            f"{name}_below_best": np.clip((own - best) / spread, -8, 1),
            f"{name}_back": np.clip((cosine - np.where(inside, self._best[column], 1.3 * usual)) / spread, -8, 1),
        }
