"""Ratios summed over concepts, and how they vary when the concepts are drawn again with replacement."""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

RESAMPLES = 1000


class Share(NamedTuple):
    """What one unit, usually a concept, adds above and below the line of a ratio."""

    ratio: str
    unit: Hashable
    part: float
    whole: float = 1


class Ratio(NamedTuple):
    draws: NDArray[np.float64]  # the value on the data as it is, then on each resample; NaN where nothing was counted
    whole: int


def resample(shares: Iterable[Share], copies: dict[Hashable, int]) -> dict[str, Ratio]:
    """All ratios see the same draws, so they can be combined. A unit in `copies` stands for that many alike."""
    units: dict[Hashable, int] = {unit: row for row, unit in enumerate(copies)}
    cells = defaultdict(list)
    for ratio, unit, part, whole in shares:
        cells[ratio].append((units.setdefault(unit, len(units)), part, whole))
    names = sorted(cells)
    table = np.zeros((len(units), len(names), 2))
    for column, name in enumerate(names):
        entries = np.array(cells[name], float)
        np.add.at(table[:, column], entries[:, 0].astype(int), entries[:, 1:])
    # Merging equal rows makes the draws cheap, and the same in whatever order the concepts came.
    rows, kind = np.unique(table.reshape(len(units), -1).round(9), axis=0, return_inverse=True)
    counts = np.bincount(kind.ravel(), [copies.get(unit, 1) for unit in units])
    draws = np.random.default_rng(0).multinomial(int(counts.sum()), counts / counts.sum(), RESAMPLES)
    sums = (np.vstack([counts, draws]) @ rows).reshape(-1, len(names), 2)
    ratios = np.divide(sums[..., 0], sums[..., 1], out=np.full(sums.shape[:2], np.nan), where=sums[..., 1] > 0)
    return {name: Ratio(ratios[:, column], round(sums[0, column, 1])) for column, name in enumerate(names)}


def harmonic_mean(precision: Ratio, recall: Ratio) -> Ratio:
    """F1, which is 0 when nothing was proposed."""
    p, r = np.nan_to_num(precision.draws), recall.draws
    return Ratio(2 * p * r / np.maximum(p + r, 1e-12), recall.whole)


def interval(draws: NDArray[np.float64]) -> tuple[float, float] | None:
    """The central 95% of the resamples."""
    defined = draws[1:][~np.isnan(draws[1:])]
    if not len(defined):
        return None
    low, high = np.percentile(defined, [2.5, 97.5])
    return round(float(low), 2), round(float(high), 2)
