"""From a term's contexts to its senses, by the combined method or by one of the graph methods."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray
from scipy.special import softmax

from onto_induce.analysis.contexts import Contexts, evenly, word_bag
from onto_induce.analysis.contexts.bags import bag_of
from onto_induce.analysis.contexts.ridge import SHARPNESS, Block, fit_ridge
from onto_induce.analysis.contexts.vectors import WINDOW, views
from onto_induce.analysis.cooccurrence import GraphSettings, TermGraph, term_graph
from onto_induce.analysis.senses.attractors import attractors
from onto_induce.analysis.senses.clustering import SMALLEST, Labels, ambiguity, merges, partition, small_clusters
from onto_induce.analysis.senses.hyperlex import hubs
from onto_induce.analysis.senses.similarity import similarities
from onto_induce.text.encoder import Encoder
from onto_induce.weights import Weights
from onto_induce.wording import one_of

GRAPH_METHODS: dict[str, Callable[[TermGraph], NDArray[np.float64]]] = {"nazar": attractors, "hyperlex": hubs}
METHODS = ("combined", *GRAPH_METHODS)
THRESHOLD = 0.55
SAMPLE = 300
FEWEST = 2 * SMALLEST  # distinct contexts
AMBIGUOUS = 0.3  # the share of the terms that someone asks about that are taken to have several senses
_MERGE_FROM = 0.5  # log-odds
_SPELLED_OUT = 0.5  # where this share of an acronym's contexts have a long form, the long forms decide
_SURE = 0.95


@dataclass(frozen=True, slots=True)
class Division:
    """A term's contexts, shared out among senses that are numbered from the largest."""

    labels: Labels
    membership: NDArray[np.float64]  # how surely each context has its sense, if the division is right
    ambiguity: float  # the probability that the term has more than one sense
    method: str

    @property
    def count(self) -> int:
        return int(self.labels.max(initial=0)) + 1

    @property
    def confidence(self) -> NDArray[np.float64]:
        return self.membership * (self.ambiguity if self.count > 1 else 1 - self.ambiguity)


def model_names(embedded: bool) -> tuple[str, str]:
    ending = "" if embedded else "-words"
    return f"senses-merge{ending}", f"senses-split{ending}"


@dataclass(frozen=True, slots=True)
class Divider:
    """How to divide a term. At most `sample` contexts are clustered, and the others follow those they resemble."""

    weights: Weights = field(default_factory=Weights)
    encoder: Encoder | None = None
    method: str = "combined"
    threshold: float = THRESHOLD
    sample: int = SAMPLE
    window: int = WINDOW  # words on each side that are embedded

    def __post_init__(self) -> None:
        one_of(self.method, METHODS, "sense method")

    def divide(self, contexts: Contexts, expansions: Sequence[str] = (), topics: NDArray | None = None) -> Division:
        """`topics`, a vector for each context, spares embedding those outside the sample."""
        expansions = expansions or [""] * len(contexts)
        if self.method in GRAPH_METHODS:
            return _by_graph(contexts, self.method)
        if (spelled := by_expansions(contexts, expansions, topics)) and (self.threshold or spelled.count > 1):
            return spelled
        rows = contexts.sample(self.sample)
        labels, probability = self._cluster(contexts.select(rows), [expansions[row] for row in rows])
        if labels is None or probability < self.threshold:
            return _whole(contexts, probability, "contexts")
        if topics is None and self.encoder and len(rows) < len(contexts):
            topics = views(self.encoder, contexts.passages(self.window)).reshape(len(contexts), -1)
        return ranked(*spread(contexts, rows, labels, topics), probability, "contexts")

    def _cluster(self, contexts: Contexts, expansions: Sequence[str]) -> tuple[Labels | None, float]:
        if len(contexts) < FEWEST:
            return None, AMBIGUOUS * (len(contexts) > 1)
        merge, split = map(self.weights.model, model_names(self.encoder is not None))
        steps = list(merges(small_clusters(similarities(contexts, expansions, self.encoder, self.window)), merge.logit))
        if not steps:
            return None, 1 - _SURE
        return partition(steps, _MERGE_FROM), float(split.predict(ambiguity(steps))[0])


def _whole(contexts: Contexts, probability: float, method: str) -> Division:
    return Division(np.zeros(len(contexts), np.int64), np.ones(len(contexts)), probability, method)


def ranked(labels: Labels, membership: NDArray, probability: float, method: str) -> Division:
    """The division, with its senses renumbered from the largest."""
    _, firsts, dense, sizes = np.unique(labels, return_index=True, return_inverse=True, return_counts=True)
    return Division(np.argsort(np.lexsort((firsts, -sizes)))[dense], membership, probability, method)


def spread(contexts: Contexts, rows: NDArray, labels: Labels, topics: NDArray | None) -> tuple[Labels, NDArray]:
    """A label and its probability for every context, given the labels of some `rows`."""
    blocks: list[Block] = [word_bag(contexts, WINDOW).matrix, bag_of([[str(d)] for d in contexts.documents]).matrix]
    blocks += [] if topics is None else [topics]
    taught = evenly(len(rows), 2 * SAMPLE)
    ridge = fit_ridge([block[rows[taught]] for block in blocks], np.eye(labels.max() + 1)[labels[taught]], 1.0)
    probability = softmax(SHARPNESS * ridge.scores(blocks), axis=-1)
    every = probability.argmax(axis=1)
    every[rows] = labels
    return every, probability[np.arange(len(every)), every]


def by_expansions(contexts: Contexts, expansions: Sequence[str], topics: NDArray | None = None) -> Division | None:
    """A sense for each long form that has enough contexts, if most contexts have one."""
    longs, labels, sizes = np.unique(expansions, return_inverse=True, return_counts=True)
    rows = np.flatnonzero(((longs != "") & (sizes >= SMALLEST))[labels])
    if not len(rows) or len(rows) < _SPELLED_OUT * len(contexts):
        return None
    if len(set(labels[rows].tolist())) == 1:
        return _whole(contexts, 1 - _SURE, "long forms") if len(rows) > len(contexts) - SMALLEST else None
    every, membership = spread(contexts, rows, labels[rows], topics)
    membership[rows] = 1
    return ranked(every, membership, _SURE, "long forms")


def graph_senses(graph: TermGraph, method: str) -> tuple[Labels, NDArray[np.float64]]:
    """Each context's region of the graph and its share of the score; -1 for no region, or for too small a one."""
    scores = np.pad(GRAPH_METHODS[method](graph), ((0, 0), (1, 0)))
    best = scores.argmax(axis=1)
    labels = np.where(np.bincount(best)[best] >= SMALLEST, best - 1, -1)
    return labels, scores.max(axis=1) / np.maximum(scores.sum(axis=1), 1e-9)


def _by_graph(contexts: Contexts, method: str) -> Division:
    """The papers' methods have no model of whether to split, so a confidence is the winning share of the score."""
    settings = GraphSettings(max_nodes=100, min_frequency=int(np.clip(len(contexts) // 25, 2, 4)))
    best, share = graph_senses(term_graph(contexts.index, contexts.mentions, settings), method)
    rows = np.flatnonzero(best >= 0)
    if len(set(best[rows].tolist())) < 2:
        return _whole(contexts, 0.0, method)
    every, membership = spread(contexts, rows, best[rows], None)
    membership[rows] = share[rows]
    return ranked(every, membership, 1.0, method)
