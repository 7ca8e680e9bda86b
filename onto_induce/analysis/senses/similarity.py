"""How alike each pair of a term's contexts is, by each kind of evidence."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from onto_induce.analysis.arrays import unit
from onto_induce.analysis.contexts import Contexts, word_bag
from onto_induce.analysis.contexts.bags import bag_of
from onto_induce.analysis.contexts.ridge import gram
from onto_induce.analysis.contexts.vectors import NEAR, TERM, WINDOW, orthogonal, views, without_term
from onto_induce.text.encoder import Encoder

Similarities = dict[str, NDArray[np.float32]]
"""For each kind of evidence, a square matrix of cosines between contexts."""

MIX = {"topic": 2.0, "term": 1.0, "near": 1.0, "words": 1.0, "graph": 0.3, "expansion": 1.0}


def similarities(
    contexts: Contexts, expansions: Sequence[str], encoder: Encoder | None, window: int = WINDOW
) -> Similarities:
    """`expansions` has, for each context of an acronym, the long form that its document gives, or nothing."""
    words = word_bag(contexts, WINDOW)
    found = {
        "words": gram(words.matrix),
        "graph": _second_order(gram(words.matrix)),
        "expansion": gram(bag_of([[long] if long else [] for long in expansions]).matrix),
    }
    return found | _embedded(contexts, encoder, window) if encoder else found


def _second_order(first_order: NDArray[np.float32]) -> NDArray[np.float32]:
    """Contexts with no word in common are still alike if their words are linked in the co-occurrence graph."""
    links = first_order - np.diag(np.diag(first_order))
    return gram(unit(links + np.diag(links.max(axis=1, initial=0))))


def _embedded(contexts: Contexts, encoder: Encoder, window: int) -> Similarities:
    """The term itself makes any two of its contexts look alike, and more so in short texts, so it is taken out."""
    passages = contexts.passages(window)
    term = unit(encoder.encode([form.lower() for form in contexts.forms]).mean(axis=0))
    topic = orthogonal(encoder.encode([without_term(passage) for passage in passages]), term)
    used = orthogonal(views(encoder, passages), term)
    return {"topic": gram(topic), "term": gram(used[:, TERM]), "near": gram(used[:, NEAR])}


def mixed(found: Similarities) -> NDArray[np.float32]:
    return np.sum([MIX[name] * matrix for name, matrix in found.items()], axis=0)


def neighbours(similarity: NDArray, count: int) -> NDArray[np.int64]:
    """The rows most like each row, the nearest first."""
    others = np.where(np.eye(len(similarity), dtype=bool), -np.inf, similarity)
    return np.argsort(-others, axis=1, kind="stable")[:, : min(count, len(similarity) - 1)]
