"""Small clusters of contexts, merged pair by pair for as long as a fitted model takes them for one sense."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from onto_induce.analysis.arrays import Columns, unit
from onto_induce.analysis.senses.similarity import Similarities, mixed, neighbours

Labels = NDArray[np.int64]
Scorer = Callable[[Columns], NDArray]

SMALLEST = 3  # contexts in a sense, as in Nazar 7.3.1
_MOST_CLUSTERS = 10
_STEPS = 3


class Step(NamedTuple):
    """A partition on the way from many clusters to one. Rows are the pairs of clusters in `pairs`."""

    labels: Labels
    pairs: NDArray[np.int64]
    features: Columns
    same: NDArray  # the log-odds that a pair is one sense


@dataclass(frozen=True, eq=False)
class Clusters:
    """The small clusters that merging starts from, and the sums of similarities between them."""

    labels: Labels
    sums: dict[str, NDArray[np.float32]]
    spreads: dict[str, float]  # the standard deviation of each similarity


def _links(nearest: NDArray[np.int64], weights: NDArray | float) -> NDArray[np.float32]:
    links = np.zeros((len(nearest), len(nearest)), np.float32)
    np.put_along_axis(links, nearest, weights, axis=1)
    return links + links.T


def _walks(nearest: NDArray[np.int64]) -> NDArray[np.float32]:
    """Where a short random walk over nearest neighbours ends, from each context. Chains of contexts draw together."""
    links = _links(nearest, 1 / np.sqrt(1 + np.arange(nearest.shape[1])))
    step = (2 * links / links.sum(axis=1, keepdims=True) + np.eye(len(links), dtype=np.float32)) / 3
    return unit(np.sqrt(np.linalg.matrix_power(step, _STEPS)))


def small_clusters(found: Similarities) -> Clusters:
    from scipy.cluster.hierarchy import fcluster, linkage

    size = len(found["words"])
    nearest = neighbours(mixed(found), int(np.clip(round(1.2 * size**0.5), 4, 12)))
    walks = _walks(nearest)
    labels = fcluster(linkage(walks, "ward"), int(np.clip(size // 5, 2, _MOST_CLUSTERS)), "maxclust").astype(int) - 1
    members, apart = np.eye(labels.max() + 1, dtype=np.float32)[labels], 1 - np.eye(size, dtype=np.float32)
    matrices = found | {"links": _links(nearest[:, :5], 1), "walks": walks @ walks.T}
    spreads = {name: float(found[name][apart > 0].std()) + 1e-3 for name in found if name != "expansion"}
    sums = {name: members.T @ (matrix * apart) @ members for name, matrix in matrices.items()}
    return Clusters(labels, sums | {"spelled": members.T @ np.diag(np.diag(found["expansion"])) @ members}, spreads)


def _describe(clusters: Clusters, groups: NDArray[np.float32], a: Labels, b: Labels) -> Columns:
    """Features of the pairs (a, b) of `groups` of small clusters. They compare; no bare cosine carries over corpora."""
    sums = {name: groups @ matrix @ groups.T for name, matrix in clusters.sums.items()}
    sizes = groups @ np.bincount(clusters.labels)
    pairs, features = np.maximum(np.outer(sizes, sizes) - np.diag(sizes), 1), {}
    for name, spread in clusters.spreads.items():
        means, floor = sums[name] / pairs, 0.005 if name == "words" else 0.02
        between, one, other = means[a, b], means[a, a], means[b, b]
        features[f"{name} gap"] = (one + other) / 2 - between
        features[f"{name} least gap"] = np.minimum(one, other) - between
        features[f"{name} gap in deviations"] = features[f"{name} gap"] / spread
        features[f"{name} cosine"] = np.log((np.maximum(between, 0) + floor) / (np.sqrt(np.abs(one * other)) + floor))
    degree, walks, spelled = sums["links"].sum(axis=1), sums["walks"] / pairs, np.diag(sums["spelled"])
    both = spelled[a] * spelled[b]
    return features | {
        "links across": np.log((sums["links"][a, b] + 1) / (degree[a] * degree[b] / (degree[a] + degree[b]) + 1)),
        "walks across": walks[a, b] / np.sqrt(walks[a, a] * walks[b, b] + 1e-3),
        "expansions agree": (2 * sums["expansion"][a, b] - both) / (both + 1),
        "smaller size": np.log(np.minimum(sizes[a], sizes[b])),
        "larger size": np.log(np.maximum(sizes[a], sizes[b])),
        "contexts": np.full(len(a), np.log(sizes.sum())),
    }


def merges(clusters: Clusters, score: Scorer) -> Iterator[Step]:
    """Each partition into two or more groups. A group too small to be a sense is merged first, and is not shown."""
    groups = np.eye(clusters.labels.max() + 1, dtype=np.float32)
    while len(groups) > 1:
        a, b = np.triu_indices(len(groups), 1)
        features, small = _describe(clusters, groups, a, b), groups @ np.bincount(clusters.labels) < SMALLEST
        same = score(features)
        if not small.any():
            yield Step(groups.argmax(axis=0)[clusters.labels], np.column_stack([a, b]), features, same)
        best = np.where(small[a] | small[b] | ~small.any(), same, -np.inf).argmax()
        groups[a[best]] += groups[b[best]]
        groups = np.delete(groups, b[best], axis=0)


def ambiguity(steps: list[Step]) -> Columns:
    """One row of features for the decision whether the term has more than one sense."""
    closest = np.array([step.same.max() for step in steps])
    values = {
        "last merge": closest[-1],
        "hardest merge": closest.min(),
        "farthest pair": min(step.same.min() for step in steps),
        "mean pair": steps[0].same.mean(),
        "contexts": steps[0].features["contexts"][0],
    }
    return {name: np.array([value], np.float32) for name, value in values.items()}


def partition(steps: list[Step], merge_from: float) -> Labels:
    """The first partition in which no pair reaches the log-odds `merge_from`, or else the one that comes closest."""
    return min(steps, key=lambda step: max(step.same.max(), merge_from)).labels
