"""How far a term's meaning moved: whether some of its uses belong to one period only."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from onto_induce.analysis.contexts import Contexts, word_bag
from onto_induce.analysis.contexts.ridge import gram
from onto_induce.analysis.contexts.vectors import WINDOW, views
from onto_induce.analysis.senses.description import keyness
from onto_induce.analysis.senses.similarity import neighbours
from onto_induce.text.encoder import Encoder

FEWEST = 5  # contexts in each period
_SAMPLE = 100
_EMBEDDED = 7  # words on each side; a wider passage tells more of the period's style than of the term
_NEIGHBOURS = (5, 10, 20)
_KEYWORDS = 6


@dataclass(frozen=True, slots=True)
class Change:
    term: str
    change: float  # 0 if the periods' contexts mix as by chance, 1 if they keep wholly apart
    before: int  # contexts
    after: int
    words_before: tuple[str, ...]
    words_after: tuple[str, ...]


def separation(similarity: NDArray, later: NDArray[np.bool_]) -> float:
    """The variance in the share of later contexts that two steps to nearest neighbours reach, beyond chance."""
    found, signs = [], (later - later.mean()) / later.std()
    for count in _NEIGHBOURS:
        step = np.eye(len(later))[neighbours(similarity, max(2, min(count, len(later) // 4)))].mean(axis=1)
        reach = step @ step
        reach -= reach.mean(axis=0)
        chance = (reach**2).sum() / (len(later) - 1)
        found.append((np.mean((reach @ signs) ** 2) - chance) / (1 - chance))
    return float(np.clip(np.mean(found), 0, 1))


def distance(similarity: NDArray, later: NDArray[np.bool_], counted: NDArray[np.bool_]) -> float:
    """The cosine distance between the periods' centroids, from `counted` pairs so that sample size is no bias."""
    sides = np.array([~later, later], float)
    means = sides @ (similarity * counted) @ sides.T / (sides @ counted @ sides.T) + 1e-4
    return float(np.clip(1 - means[0, 1] / np.sqrt(means[0, 0] * means[1, 1]), 0, 1))


def change(term: str, contexts: Contexts, later: NDArray[np.bool_], encoder: Encoder | None) -> Change | None:
    """None if a period has too few contexts. Both are sampled alike, so frequency counts for nothing."""
    sides = [np.flatnonzero(side) for side in (~later, later)]
    size = min(len(contexts.select(rows).sample(_SAMPLE)) for rows in sides)
    if size < FEWEST:
        return None
    rows = np.concatenate([rows[contexts.select(rows).sample(size)] for rows in sides])
    sample = contexts.select(rows)
    bag, related = word_bag(sample, WINDOW, 0.5), np.eye(len(rows), dtype=bool)
    if min(len(np.unique(sample.documents[side])) for side in (later[rows], ~later[rows])) >= FEWEST:
        related = np.equal.outer(sample.documents, sample.documents)  # these are alike, and always of one period
    if encoder:
        vectors = views(encoder, sample.passages(_EMBEDDED)).reshape(len(rows), -1)
        moved = separation(gram(vectors) - 9 * related, later[rows])
    else:
        moved = distance(gram(bag.matrix), later[rows], ~related)
    scores = (keyness(sample, bag, side) for side in (~later[rows], later[rows]))
    old, new = (
        tuple(bag.words[n] for n in np.argsort(-own, kind="stable")[:_KEYWORDS] if own[n] > 0) for own in scores
    )
    return Change(term, moved, len(sides[0]), len(sides[1]), old, new)
