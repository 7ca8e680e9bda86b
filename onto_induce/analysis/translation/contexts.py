"""The company that a phrase keeps, carried into the other language through the pairs that are known so far."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from scipy.sparse import csr_array, hstack

from onto_induce.analysis.arrays import Columns, Ints
from onto_induce.analysis.matrices import sparse, unit_rows
from onto_induce.analysis.translation.matrices import cells
from onto_induce.analysis.translation.side import Side
from onto_induce.text.language import Kind
from onto_induce.weights.models import Floats

_WINDOW = 12  # content words on each side
_DECAY = 0.7  # a word counts by this negative power of its distance
_MOST_MENTIONS = 600  # of one phrase
_SCATTER = 2654435761  # a multiplier that samples positions evenly


@dataclass(frozen=True, slots=True)
class Contexts:
    """Rows of a side by its words."""

    window: csr_array  # how much more often than by chance each word is near
    heads: csr_array  # the words that the phrase modifies
    modifiers: csr_array  # and those that modify it
    parent: Ints  # the phrase without its last modifier, or -1


def _excess(observed: Floats, expected: Floats) -> Floats:
    """The difference of the roots, whose variance does not depend on the count."""
    return np.sqrt(observed) - np.sqrt(expected)


def _information(observed: Floats, expected: Floats) -> Floats:
    """Mutual information, drawn towards nought where the counts are small."""
    return np.log((observed + 0.5) / (expected + 0.5))


def _association(counts: csr_array, background: Floats, measure: Callable[[Floats, Floats], Floats]) -> csr_array:
    totals = np.repeat(counts.sum(axis=1), np.diff(counts.indptr))
    expected = totals * (background / max(background.sum(), 1e-9))[counts.indices]
    found = csr_array((np.maximum(measure(counts.data, expected), 0), counts.indices, counts.indptr), counts.shape)
    found.eliminate_zeros()
    return found


def _window(side: Side, wanted: Ints | None) -> csr_array:
    index, mentions, of_lemma = side.index, side.mentions, side.words.of_lemma
    step = np.ceil(mentions.counts() / _MOST_MENTIONS).astype(np.int64)
    if wanted is not None:
        mentions = mentions.select(np.isin(mentions.term, wanted))
    mentions = mentions.select((mentions.first * _SCATTER >> 8) % step[mentions.term] == 0)
    content = (np.diff(of_lemma.indptr) > 0)[index.vocabulary.lemma] & (index.vocabulary.kind == Kind.WORD)
    positions = np.flatnonzero(content[index.tokens])
    lemmas = np.pad(index.vocabulary.lemma[index.tokens[positions]], _WINDOW)
    order = np.argsort(mentions.term, kind="stable")
    before, after = (positions.searchsorted(end)[order] + _WINDOW for end in (mentions.first, mentions.stop))
    steps = np.arange(_WINDOW)
    runs = sliding_window_view(lemmas, _WINDOW)
    near = np.hstack([runs[before - _WINDOW, ::-1], runs[after]]).ravel()
    weights = np.tile((1 + steps.astype(np.float32)) ** -_DECAY, 2 * len(order))
    bounds = (np.append(0, np.cumsum(mentions.counts())) * 2 * _WINDOW).astype(np.int32)
    counts = csr_array((weights, near, bounds), shape=(len(side), of_lemma.shape[0])) @ of_lemma
    # A word is often near itself, by which a wrong pair would confirm itself in the next round.
    for words in np.vstack([table.T for table in side.readings]).astype(np.int32):
        counts.data[counts.indices == np.repeat(words, np.diff(counts.indptr))] = 0
    return _association(counts, side.words.frequency, _excess)


def contexts(side: Side, wanted: Ints | None = None) -> Contexts:
    """Only the `wanted` rows get a window, if any are named."""
    phrases = [tuple(word for word in parts if word >= 0) for parts in side.parts.tolist()]
    row_of = {phrase: row for row, phrase in reversed(list(enumerate(phrases)))}
    first = np.array([row_of[phrase] for phrase in phrases], np.int64)
    uses = side.traits["frequency"] * side.traits["noun_phrase"] * (side.same == np.arange(len(side)))

    def beside(rest: Ints, word: Ints) -> csr_array:
        has = (rest >= 0) & (word >= 0)
        counts = sparse(rest[has], word[has], uses[has], (len(side), len(side.words.texts)))
        return _association(counts, counts.sum(axis=0), _information)[first]

    parent = np.array([row_of.get(phrase[:-1], -1) for phrase in phrases], np.int64)
    modifier = np.array([row_of.get(phrase[1:], -1) for phrase in phrases], np.int64)
    last = np.array([phrase[-1] if phrase else -1 for phrase in phrases], np.int64)
    return Contexts(_window(side, wanted), beside(modifier, side.parts[:, 0]), beside(parent, last), parent)


def _carried(matrices: tuple[csr_array, ...], words: Ints, weights: Floats) -> csr_array:
    """With a column for each pair of words."""
    onto = sparse(words, np.arange(len(words)), weights, (matrices[0].shape[1], len(words)))
    return unit_rows(csr_array(hstack([matrix @ onto for matrix in matrices], format="csr")))


def vectors(source: Contexts, target: Contexts, anchors: csr_array) -> dict[str, tuple[csr_array, csr_array]]:
    """Each side's rows as unit vectors in the spaces that both share. A word with many translations counts once."""
    pairs, trust = cells(anchors)
    crowding = np.maximum(1, anchors.sum(axis=1))[pairs.source] * np.maximum(1, anchors.sum(axis=0))[pairs.target]
    weights = np.sqrt(trust / np.sqrt(crowding))
    sides = (source, pairs.source), (target, pairs.target)
    window = [_carried((its.window,), words, weights) for its, words in sides]
    phrases = [_carried((its.heads, its.modifiers), words, weights) for its, words in sides]
    return {"window": (window[0], window[1]), "phrases": (phrases[0], phrases[1])}


def reliable(features: Columns, uses: Ints, anchors: float) -> Columns:
    """The likeness of contexts again, weighted by how many there are, and by how much of them can be carried over."""
    weights = {"by_uses": uses / (uses + 10), "by_anchors": np.full(len(uses), anchors / (anchors + 500))}
    names = "window_above_mean", "window_below_best", "phrases_above_mean"
    return weights | {f"{name}_{kind}": features[name] * weight for name in names for kind, weight in weights.items()}
