"""Which expressions of a text refer to something (Nazar 2010, section 7.2.1), by their graphs in a larger corpus."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from onto_induce.analysis.contexts import Contexts, contexts_of
from onto_induce.analysis.contexts.bags import is_content, spellings
from onto_induce.analysis.cooccurrence import GraphSettings, TermGraph, term_graph
from onto_induce.text.general import general_model, zipf
from onto_induce.text.index import Index
from onto_induce.text.mentions import find
from onto_induce.text.vocabulary import term_keys

COEFFICIENTS = ("density", "frequency_ratio", "overlap", "frequency", "weighted_frequency", "indirect_overlap")
_IMPORTANCE = (2, 2, 2, 1, 1, 1)
_LOW, _HIGH = 0.3, 0.8  # a rank outside these is a clear verdict, and counts double
_CONTEXTS = 200  # of a candidate, in place of Nazar's 100 downloaded documents
_SETTINGS = GraphSettings(max_nodes=60, min_frequency=3)
_MODEL_WORDS = 2e6  # the size of the general-language model that the threshold of formula 18 is meant for
_COMMON = 1000
_INFORMATIVE = 4.7  # Zipf


@dataclass(frozen=True, slots=True)
class Referential:
    term: str
    score: float  # the weighted mean of the six ranks, from 0 to 1
    contexts: int  # in the background corpus
    density: float | None  # none for a graph with no secondary arc
    frequency_ratio: float
    overlap: float
    frequency: int  # in the text
    weighted_frequency: float | None  # none for an everyday word
    indirect_overlap: int
    ranks: tuple[float, ...]  # by each coefficient; 1 is first


def _graph(contexts: Contexts) -> TermGraph:
    return term_graph(contexts.index, contexts.select(contexts.sample(_CONTEXTS)).mentions, _SETTINGS)


def _density(graph: TermGraph) -> float:
    arcs = np.count_nonzero(np.triu((graph.contexts.T @ graph.contexts).toarray(), 1) >= _SETTINGS.min_frequency)
    return float(np.log(arcs / graph.contexts.shape[0])) if arcs else -np.inf


def _weighted_frequency(term: str, frequency: int, text: Index) -> float:
    expected = 10.0 ** (zipf(general_model(text.language.code), term.lower().split()) - 9) * _MODEL_WORDS
    return float(np.log((1 + frequency) / (1 + expected)).mean()) if expected[[0, -1]].max() < _COMMON else -np.inf


def _informative(text: Index) -> set[str]:
    _, lemmas, words = spellings(text, text.tokens[is_content(text, text.tokens)])
    rare = zipf(general_model(text.language.code), words) < _INFORMATIVE
    return {lemma for lemma, kept in zip(lemmas, rare, strict=True) if kept}


def ranks(values: NDArray) -> NDArray[np.float64]:
    """Each column's values as places from 0 (last) to 1 (first). Equal values share their mean place."""
    below, equal = ((compare(values[:, None], values)).sum(axis=1) for compare in (np.greater, np.equal))
    return (below + (equal - 1) / 2) / (len(values) - 1) if len(values) > 1 else np.full(values.shape, 0.5)


def final_rank(places: NDArray[np.float64]) -> NDArray[np.float64]:
    weights = np.array(_IMPORTANCE) * np.where((places < _LOW) | (places > _HIGH), 2, 1)
    return (places * weights).sum(axis=1) / weights.sum(axis=1)


def rank_referential(terms: Sequence[str], text: Index, background: Index) -> list[Referential]:
    """The most referential first."""
    found, frequency = contexts_of(background, find(background, terms)), find(text, terms).counts().tolist()
    graphs, vocabulary = list(map(_graph, found)), _informative(text)
    written = sorted({*terms, *(node for graph in graphs for node in graph.nodes)})
    key = dict(zip(written, term_keys(written, text.language), strict=True))
    nodes = [{part for node in graph.nodes for part in (key[node], *key[node].split())} for graph in graphs]
    values = np.array(
        [
            (
                _density(graph),
                graph.frequency.max(initial=0) / max(1, graph.contexts.shape[0]),
                len(vocabulary & own) / max(1, len(vocabulary)),
                count,
                _weighted_frequency(term, count, text),
                sum(key[term] in other for other in nodes if other is not own),
            )
            for term, graph, own, count in zip(terms, graphs, nodes, frequency, strict=True)
        ]
    )
    places, rows = ranks(values), []
    for term, contexts, row, own_places, score in zip(
        terms, found, values.tolist(), places, final_rank(places), strict=True
    ):
        density, weighted = (None if value == -np.inf else value for value in (row[0], row[4]))
        measures = density, row[1], row[2], int(row[3]), weighted, int(row[5])
        rows.append(Referential(term, float(score), len(contexts), *measures, tuple(own_places.round(3).tolist())))
    return sorted(rows, key=lambda row: (-row.score, row.term))
