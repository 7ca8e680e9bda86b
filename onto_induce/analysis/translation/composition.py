"""Word-by-word translation of phrases and compounds, whatever the order of their words."""

from collections.abc import Iterator

import numpy as np
from scipy.sparse import csr_array

from onto_induce.analysis.arrays import Columns, Ints, ranks
from onto_induce.analysis.translation.matrices import Pairs, at, cells, incidence
from onto_induce.analysis.translation.side import WIDTH, Side
from onto_induce.weights.models import Floats

_PROPOSED = 12
_LEAST_LINK = 0.15
_FLOOR = 1e-3


class Composer:
    def __init__(self, source: Side, target: Side) -> None:
        self._sides = source, target
        self._readings = [(source.whole, target.whole)]
        if source.language.compounds or target.language.compounds:
            self._readings.append((source.parts, target.parts))
        self._holders = [incidence(table, len(target.words.texts)).T.tocsr() for _, table in self._readings]

    def proposals(self, rows: Ints, links: csr_array) -> Iterator[Pairs]:
        """The targets in which most of each row's words have a translation. Sources count within `rows`."""
        source, target = self._sides
        links, common = links * (links >= _LEAST_LINK), 0.03 * np.log1p(target.traits["frequency"])
        for (left, right), holders in zip(self._readings, self._holders, strict=True):
            sizes = (left[rows] >= 0).sum(axis=1), (right >= 0).sum(axis=1)
            words = incidence(left[rows], len(source.words.texts)) * (sizes[0] > 1)[:, None]
            pairs, shared = cells(csr_array(words @ links) @ holders)
            own, other = sizes[0][pairs.source], sizes[1][pairs.target]
            score = 2 * np.minimum(shared, np.minimum(own, other)) / (own + other) + common[pairs.target]
            pairs, score = pairs.select(score > 0.35), score[score > 0.35]
            yield pairs.select(ranks(pairs.source, score) < _PROPOSED)

    def grids(self, pairs: Pairs, links: csr_array) -> tuple[Ints, Ints, Floats]:
        """The words of both phrases in the reading that fits best, and the link between every two of them."""
        readings = []
        for source, target in self._readings:
            left, right = source[pairs.source], target[pairs.target]
            several = np.maximum(left[:, 1], right[:, 1]) >= 0
            readings.append((left, right, _grid(left, right, links) * several[:, None, None]))
        left, right, grid = readings[0]
        for split in readings[1:]:
            better = _cover(*split) > _cover(left, right, grid)
            left[better], right[better], grid[better] = (table[better] for table in split)
        return left, right, grid

    def features(self, pairs: Pairs, links: csr_array, likeness: csr_array) -> Columns:
        """All are nought for one word against one, which would only confirm what the last round said of them."""
        source, target = self._sides
        several = np.flatnonzero(np.maximum(source.parts[pairs.source, 1], target.parts[pairs.target, 1]) >= 0)
        left, right, grid = self.grids(pairs.select(several), links)
        spelt, found = _grid(left, right, likeness), {}
        for name, words, axis in (("source", left, 2), ("target", right, 1)):
            best, size = _most(grid, axis), np.maximum((words >= 0).sum(axis=1), 1)
            weakest = np.where(words >= 0, best, 1).min(axis=1)
            found[f"{name}_covered"] = best.sum(axis=1) / size
            found[f"{name}_weakest"] = weakest
            found[f"{name}_weakest_log"] = np.log(weakest + _FLOOR)
            found[f"{name}_missing"] = np.minimum(size - np.sqrt(best).sum(axis=1), 3)
            found[f"{name}_head"] = best[:, 0]
            found[f"{name}_spelt"] = np.maximum(_most(spelt, axis) - 0.5, 0).sum(axis=1) / size
        sizes = (left >= 0).sum(axis=1), (right >= 0).sum(axis=1)
        found["heads"] = grid[:, 0, 0]
        found["in_order"] = np.trace(grid, axis1=1, axis2=2) / np.maximum(np.maximum(*sizes), 1)
        found["longer"], found["shorter"] = np.clip(sizes[1] - sizes[0], 0, 2), np.clip(sizes[0] - sizes[1], 0, 2)
        found["word_to_phrase"], found["phrase_to_word"] = (
            (sizes[0] == 1) & (sizes[1] > 1),
            (sizes[1] == 1) & (sizes[0] > 1),
        )
        found["several_words"] = np.maximum(*sizes) > 1
        columns = np.zeros((len(found), len(pairs.source)), np.float32)
        columns[:, several] = np.array(list(found.values()), np.float32) * found["several_words"]
        return dict(zip(found, columns, strict=True))

    def leftovers(self, pairs: Pairs, trust: Floats, links: csr_array) -> tuple[Pairs, Floats]:
        """Words that sure pairs of phrases leave over must translate each other: farm and parc in "wind farm".

        A pair of words gets the trust of its second best witness, so that no pair of phrases proves itself.
        """
        left, right, grid = self.grids(pairs, links)
        free = (left >= 0) & (_most(grid, 2) < 0.5), (right >= 0) & (_most(grid, 1) < 0.5)
        single = right[:, 1] < 0
        free[1][single, 0] = right[single, 0] >= 0
        counts = free[0].sum(axis=1), free[1].sum(axis=1)
        usable = (np.maximum(left[:, 1], right[:, 1]) >= 0) & (np.minimum(*counts) == 1) & (np.maximum(*counts) <= 2)
        pair, a, b = np.nonzero(free[0][:, :, None] & free[1][:, None, :] & usable[:, None, None])
        words = Pairs(left[pair, a], right[pair, b])
        group = np.unique(words.source << 32 | words.target, return_inverse=True)[1]
        witness = np.unique(group << 32 | pairs.source[pair], return_index=True)[1]
        second = witness[ranks(group[witness], trust[pair[witness]]) == 1]
        return words.select(second), trust[pair[second]]


def _grid(left: Ints, right: Ints, links: csr_array) -> Floats:
    grid = np.zeros((len(left), WIDTH, WIDTH), np.float32)
    pair, a, b = np.nonzero((left >= 0)[:, :, None] & (right >= 0)[:, None, :])
    grid[pair, a, b] = at(links, left[pair, a], right[pair, b])
    return grid


def _most(grid: Floats, axis: int) -> Floats:
    """The maximum along a short axis, for which `max` is slow."""
    return np.maximum.reduce(list(np.moveaxis(grid, axis, 0)))


def _cover(left: Ints, right: Ints, grid: Floats) -> Floats:
    words = (left >= 0).sum(axis=1) + (right >= 0).sum(axis=1)
    return (_most(grid, 1).sum(axis=1) + _most(grid, 2).sum(axis=1) + 0.01 * (words > 2)) / np.maximum(words, 1)
