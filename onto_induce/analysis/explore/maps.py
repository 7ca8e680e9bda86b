"""Near-synonyms and their word mates on one plane (Bindi et al. 1994, section 5)."""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from onto_induce.analysis.arrays import unit
from onto_induce.analysis.contexts import Contexts
from onto_induce.analysis.explore.collocates import PLACES, mutual_information, neighbours, strength
from onto_induce.errors import InputError
from onto_induce.wording import one_of

METHODS = ("mds", "correspondence", "factor", "discriminant")
_NEAR = [n for n, place in enumerate(PLACES) if abs(place) <= 3]

Plane = NDArray[np.float64]  # the terms, then the mates


@dataclass(frozen=True, slots=True)
class Point:
    word: str
    kind: str  # term or mate
    x: float
    y: float
    group: str  # of a mate: the user's, or else the term that it goes with most
    terms: tuple[str, ...]  # that it is a mate of


@dataclass(frozen=True, slots=True)
class WordMap:
    method: str
    fit: float  # the share of the table that the plane keeps; for mds, 1 - stress; for discriminant, the accuracy
    points: tuple[Point, ...]


class Mates(NamedTuple):
    """Tables of terms by mates."""

    words: list[str]
    counts: NDArray[np.float64]
    information: NDArray[np.float64]  # bits above chance, or 0


def word_mates(terms: Sequence[Contexts], each: int, least: int = 2) -> Mates:
    """The strongest `each` collocates of each term, and as many of those that terms share."""
    index, found = terms[0].index, list(map(neighbours, terms))
    own = [index.vocabulary.lemma[index.tokens[term.first[term.stop - term.first == 1]]] for term in terms]
    lemmas = np.unique(np.concatenate([near.lemmas for near in found]))
    counts, words = np.zeros((len(terms), len(lemmas))), dict[int, str]()
    for row, near in zip(counts, found, strict=True):
        row[lemmas.searchsorted(near.lemmas)] = near.histogram[:, _NEAR].sum(axis=1)
        words |= dict(zip(near.lemmas.tolist(), near.words, strict=True))
    bits = np.array([mutual_information(term, lemmas, row) for term, row in zip(terms, counts, strict=True)])
    scores = (
        np.maximum(0, strength(counts, bits, len(_NEAR))) * (counts >= least) * ~np.isin(lemmas, np.concatenate(own))
    )
    shared = np.sort(scores / np.maximum(scores.max(axis=1, keepdims=True, initial=0), 1e-9), axis=0)[-2]
    best = [np.argsort(-row, kind="stable")[:each] for row in (*scores, shared)]
    chosen = np.unique(
        np.concatenate([order[row[order] > 0] for order, row in zip(best, (*scores, shared), strict=True)])
    )
    information = np.maximum(0, bits - np.log2(len(_NEAR))) * counts / (counts + 1)
    return Mates([words[lemma] for lemma in lemmas[chosen].tolist()], counts[:, chosen], information[:, chosen])


def _two(columns: NDArray) -> Plane:
    return np.pad(columns[:, :2], ((0, 0), (0, max(0, 2 - columns.shape[1]))))


def scale(distances: NDArray[np.float64]) -> tuple[Plane, float]:
    """Multidimensional scaling: points whose distances come close to the given ones, and Kruskal's stress."""
    from sklearn.manifold import smacof

    centring = np.eye(len(distances)) - 1 / len(distances)
    values, vectors = np.linalg.eigh(-centring @ distances**2 @ centring / 2)
    start = _two((vectors * np.sqrt(np.maximum(values, 0)))[:, ::-1])
    start += np.random.default_rng(0).normal(0, 0.01, start.shape)
    plane = smacof(distances, init=start, n_init=1, eps=1e-6, normalized_stress=False)[0]
    error = np.linalg.norm(plane[:, None] - plane, axis=-1) - distances
    return plane, float(np.sqrt((error**2).sum() / max((distances**2).sum(), 1e-9)))


def _scaling(mates: Mates) -> tuple[Plane, float]:
    """Terms are near if they share mates, mates if they share terms, and the two by their mutual information."""
    table = mates.information / mates.information.max()
    terms, others = unit(table), unit(table.T)
    across = 1.1 - np.sqrt(table / np.maximum(table.max(axis=1, keepdims=True), 1e-9)) * others.T
    distances = np.block([[1 - terms @ terms.T, across], [across.T, 1.15 - others @ others.T]])
    plane, stress = scale((distances + distances.T) / 2 * (1 - np.eye(len(distances))))
    return plane, 1 - stress


def _correspondence(mates: Mates) -> tuple[Plane, float]:
    """Both in principal coordinates, from the singular vectors of the standardised residuals."""
    table = mates.counts / mates.counts.sum()
    rows, columns = table.sum(axis=1, keepdims=True), table.sum(axis=0, keepdims=True)
    left, values, right = np.linalg.svd((table - rows * columns) / np.sqrt(rows * columns), full_matrices=False)
    plane = np.vstack([left / np.sqrt(rows), right.T / np.sqrt(columns.T)]) * values
    return _two(plane), float((values[:2] ** 2).sum() / max((values**2).sum(), 1e-12))


def _standardised(mates: Mates) -> NDArray[np.float64]:
    table = mates.information.T
    return (table - table.mean(axis=0)) / np.maximum(table.std(axis=0), 1e-9)


def _factors(mates: Mates) -> tuple[Plane, float]:
    """Terms at their loadings on the two common factors, and mates at their scores."""
    from sklearn.decomposition import FactorAnalysis

    table = _standardised(mates)
    with warnings.catch_warnings(action="ignore"):  # a solution with no noise left converges slowly, but is as good
        model = FactorAnalysis(2, svd_method="lapack", rotation="varimax").fit(table)
    loadings, scores = model.components_.T, model.transform(table)
    return np.vstack([loadings, scores / max(np.abs(scores).max(), 1e-9)]), float((loadings**2).sum(axis=1).mean())


def _discriminants(mates: Mates, groups: Sequence[str]) -> tuple[Plane, float]:
    """The axes that best part the groups of mates. A term lies at the centre of gravity of its mates."""
    from scipy.linalg import eigh

    table, known = _standardised(mates), np.flatnonzero([bool(group) for group in groups])
    names, which = np.unique(np.array(groups)[known], return_inverse=True)
    if len(names) < 2:
        raise InputError(
            f"Discriminant analysis needs mates in two groups or more. The mates are: {', '.join(mates.words)}."
        )
    means = np.array([table[known][which == n].mean(axis=0) for n in range(len(names))])
    within, between = table[known] - means[which], means[which] - table[known].mean(axis=0)
    _, axes = eigh(between.T @ between, within.T @ within + 0.1 * len(known) * np.eye(table.shape[1]))
    axes = axes[:, ::-1][:, :2] * np.sqrt(len(known))
    scores, weights = table @ axes, mates.information**2 + 1e-9
    nearest = np.linalg.norm(scores[known, None] - means @ axes, axis=-1).argmin(axis=1)
    return np.vstack([weights @ scores / weights.sum(axis=1, keepdims=True), scores]), float((nearest == which).mean())


def word_map(terms: Sequence[str], mates: Mates, method: str, groups: Sequence[str] | None = None) -> WordMap:
    """`groups` has the user's group for each mate, or "" where there is none."""
    one_of(method, METHODS, "map method")
    if lonely := [term for term, row in zip(terms, mates.information, strict=True) if not row.any()]:
        raise InputError(f"{lonely[0]!r} has no word that recurs beside it. Leave it out, or add documents.")
    groups = groups or [terms[best] for best in mates.information.argmax(axis=0)]
    solvers = {"mds": _scaling, "correspondence": _correspondence, "factor": _factors}
    plane, fit = solvers[method](mates) if method in solvers else _discriminants(mates, groups)
    plane = (plane * np.where(plane[0] > 0, -1, 1)).round(4).tolist()  # the sign of an axis is arbitrary
    close = mates.information >= mates.information.max(axis=0) / 2
    points = [Point(term, "term", x, y, term, ()) for term, (x, y) in zip(terms, plane, strict=False)]
    for word, (x, y), group, own in zip(mates.words, plane[len(terms) :], groups, close.T, strict=True):
        points.append(Point(word, "mate", x, y, group, tuple(terms[n] for n in np.flatnonzero(own).tolist())))
    return WordMap(method, fit, tuple(points))
