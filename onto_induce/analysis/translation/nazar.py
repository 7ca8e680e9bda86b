"""Nazar's method (2010, section 7.4), with the target corpus's passages in place of a web search."""

from functools import cache

import numpy as np

from onto_induce.analysis.arrays import Columns, Ints
from onto_induce.analysis.cooccurrence import term_graph
from onto_induce.analysis.translation.matrices import Pairs, highest
from onto_induce.analysis.translation.profiles import FOREIGN, foreign_contexts, ratio
from onto_induce.analysis.translation.seeds import Seed, in_dictionary, rows_of
from onto_induce.analysis.translation.side import Side
from onto_induce.progress import Progress, silent
from onto_induce.text.general import general_model, zipf
from onto_induce.text.lemmas import without_accents
from onto_induce.weights.models import Floats

# The parameters of figures 44 and 45.
_MOST_PASSAGES, _LEAST_PASSAGES, _QUERY_SIZE = 300, 4, 10
_LEAST_USES, _LEAST_SPREAD = 3, 3
_EMPTY_WORD = 1000  # uses in the language model
_LEAST_WEIGHT, _LEAST_LENGTH_RATIO, _LEAST_FREQUENCY_RATIO = -3, 0.2, 0.3
_NOISE = 0.25  # of the terms
_LONGEST = 5  # words

_MODEL_SIZE = 2e6  # wordfreq's rates are counted as in a corpus of this many words
_PASSAGE = 200  # tokens: a longer document counts as several
_PARTITIONS = 20
_FEW_TERMS = 8  # in a shorter list, no candidate counts as noise


def _expected(words: list[str], code: str) -> Floats:
    return (10 ** (zipf(general_model(code), words) - 9) * _MODEL_SIZE).astype(np.float32)


def _mean_expected(side: Side, uses: Floats) -> Floats:
    """Over each phrase's words, the empty ones aside."""
    each = np.append(uses, np.inf)[side.whole]
    full = each <= _EMPTY_WORD
    return np.where(full, each, 0).sum(axis=1) / np.maximum(full.sum(axis=1), 1)


def _bigrams(key: str) -> set[str]:
    return {word[n : n + 2] for word in without_accents(key).split() for n in range(len(word) - 1)}


def _dice(one: set[str], other: set[str]) -> float:
    return 2 * len(one & other) / max(1, len(one) + len(other))


class _Collection:
    """The target corpus as a search engine, with what is known of each candidate before any search."""

    def __init__(self, target: Side, source: Side) -> None:
        index, mentions, words = target.index, target.mentions, target.words.texts
        opens = index.sentences[:-1] // _PASSAGE + (index.sentence_document.astype(np.int64) << 32)
        distinct, passage = np.unique(opens, return_inverse=True)
        self.counts = mentions.matrix(passage[index.sentence_at(mentions.first)], len(distinct))
        self._holders, self._sizes = self.counts.T.tocsr(), np.bincount(passage, np.diff(index.sentences))
        own, other = _expected(words, target.language.code), _expected(words, source.language.code)
        self.expected, self.foreign = _mean_expected(target, own), foreign_contexts(target, source.language)
        parts = mentions.matrix(mentions.first * _PARTITIONS // len(index.tokens), _PARTITIONS).toarray()
        self.dispersion = parts.max(axis=0) * (parts <= 1).sum(axis=0)

        def any_word(test: np.ndarray) -> np.ndarray:
            return np.append(test, False)[target.whole].sum(axis=1) > 0

        size = (target.whole >= 0).sum(axis=1)
        ends = target.whole[:, 0], target.whole[np.arange(len(target)), size - 1]
        self.allowed = ~(
            (size > _LONGEST)
            | (size > 1) & (np.maximum(own[ends[0]], own[ends[1]]) > _EMPTY_WORD)  # rule 1
            | any_word(np.array([len(word) == 1 for word in words], bool))  # rule 2
            | any_word(other > np.maximum(own, 1) * 2)  # rule 3
            | any_word(other > _EMPTY_WORD)  # rule 8
            | (self.foreign >= FOREIGN)  # rule 9
        )

    def search(self, query: list[int]) -> Ints:
        """The passages that hold the longest beginning of the query that enough of them hold."""
        found = np.zeros(0, np.int64)
        for row in query:
            holders = self._holders.indices[self._holders.indptr[row] : self._holders.indptr[row + 1]]
            narrower = np.intersect1d(found, holders) if len(found) else holders.astype(np.int64)
            if len(narrower) >= _LEAST_PASSAGES:
                found = narrower
            elif len(found):
                break
        return found[:: 1 + len(found) // _MOST_PASSAGES]

    def candidates(self, passages: Ints) -> Columns:
        found = self.counts[passages]
        uses, spread = found.sum(axis=0), np.bincount(found.indices, minlength=found.shape[1])
        rate = uses / max(1, self._sizes[passages].sum())
        enough = (uses >= _LEAST_USES) & ((spread >= _LEAST_SPREAD) | (len(passages) <= 5))  # rule 6
        rows = np.flatnonzero(self.allowed & enough)
        weight = np.log(rate[rows] * _MODEL_SIZE / (self.expected[rows] + 1))
        return {"row": rows, "frequency": uses[rows], "weight": weight, "spread": spread[rows]}


def _queries(source: Side, target: Side, seed: Seed, progress: Progress) -> list[list[int]]:
    """For each term: itself, its words, then its graph's best connected nodes, each if it has one translation."""
    listed, mentions = in_dictionary(source, target, seed)[0], source.mentions
    given = mentions.select(mentions.term < len(source.given))
    nodes = []
    for term in range(len(source.given)):
        progress("Drawing graphs", term, len(source.given))
        own = np.flatnonzero(given.term == term)
        graph = term_graph(source.index, given.select(own[:: 1 + len(own) // _MOST_PASSAGES])) if len(own) else None
        order = np.argsort(-(graph.arcs() > 0).sum(axis=1), kind="stable") if graph and graph.nodes else ()
        nodes.append([graph.nodes[n] for n in order] if graph else [])
    names = sorted({name for some in nodes for name in some})
    row_of, itself = dict(zip(names, rows_of(source, names), strict=True)), rows_of(target, source.given)
    queries = []
    for term, some in enumerate(nodes):
        words = [source.words.row[word] for word in source.whole[term] if word >= 0]
        rows = [row for row in (*words, *map(row_of.__getitem__, some)) if row >= 0]
        carried = [
            listed.indices[listed.indptr[row]] for row in rows if listed.indptr[row + 1] - listed.indptr[row] == 1
        ]
        queries.append([int(row) for row in dict.fromkeys([itself[term], *carried]) if row >= 0][:_QUERY_SIZE])
    return queries


def _spelling(source: Side, target: Side, pairs: Pairs) -> Floats:
    bigrams = cache(_bigrams)
    found = (_dice(bigrams(source.keys[s]), bigrams(target.keys[t])) for s, t in zip(*pairs, strict=True))
    return np.fromiter(found, np.float32)


def nazar_scores(source: Side, target: Side, seed: Seed, progress: Progress = silent) -> tuple[Pairs, Floats]:
    """The candidates that survive the elimination rules, and the mean of their normalised coefficients."""
    collection, terms = _Collection(target, source), len(source.given)
    searches = [collection.candidates(collection.search(query)) for query in _queries(source, target, seed, progress)]
    found = {name: np.concatenate([columns[name] for columns in searches]) for name in searches[0]}
    pairs = Pairs(np.repeat(np.arange(terms), [len(columns["row"]) for columns in searches]), found["row"])
    lengths = [np.array([len(key) for key in side.keys]) for side in (source, target)]
    expected = _mean_expected(source, _expected(source.words.texts, source.language.code))
    length = ratio(lengths[0][pairs.source], lengths[1][pairs.target])
    common = ratio(expected[pairs.source] + 1, collection.expected[pairs.target] + 1)
    kept = found["weight"] >= _LEAST_WEIGHT  # rule 4
    kept &= (length >= _LEAST_LENGTH_RATIO) & (common >= _LEAST_FREQUENCY_RATIO)  # rules 5 and 7
    pairs = pairs.select(kept)
    proposed = np.bincount(pairs.target)[pairs.target] / terms
    coefficients = [
        found["frequency"][kept],
        np.maximum(found["weight"][kept], 0),  # Cf-1
        np.where(length[kept] >= 0.7, 1, length[kept]),  # Cf-2
        common[kept],  # Cf-3
        collection.dispersion[pairs.target],  # Cf-4
        found["spread"][kept],  # Cf-5
        _spelling(source, target, pairs),  # Cf-6
        np.where((proposed > _NOISE) & (terms >= _FEW_TERMS), 0, 1 - proposed),  # Cf-7
        1 - collection.foreign[pairs.target],  # Cf-8
    ]
    scaled = [values / highest(values, pairs.source, terms, 1e-9)[pairs.source] for values in coefficients]
    return pairs, np.mean(scaled, axis=0, dtype=np.float32)
