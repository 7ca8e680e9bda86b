"""Signatures from contexts whose senses are known."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from onto_induce.analysis.contexts import Contexts, evenly
from onto_induce.analysis.contexts.ridge import SHARPNESS, fit_ridge
from onto_induce.analysis.signatures.signature import TOPIC_WINDOW, Observed, Signature
from onto_induce.analysis.signatures.weighting import by_key, collect, weigh
from onto_induce.text.encoder import Encoder
from onto_induce.text.mentions import Mentions

_MOST_CONTEXTS = 2000  # of a term; fitting takes the cube of their number
_PHRASE_SCALE = 0.8
_VIEW_SCALES = (0.7, 1.2, 0.7)  # of the whole passage, the term and its neighbours


def labelled_signatures(
    term: str, senses: Sequence[str], contexts: Contexts, labels: NDArray, measure: str, encoder: Encoder | None
) -> list[Signature]:
    """`labels` has a row for each context, with a 1 under each sense that it has."""
    if measure == "fitted" and len(senses) > 1:
        rows = evenly(len(contexts), _MOST_CONTEXTS)
        return fit_signatures(term, senses, Observed(contexts.select(rows), encoder), labels[rows])
    rows, sense = np.nonzero(labels)
    mentions = Mentions(sense.astype(np.int32), contexts.first[rows], contexts.stop[rows], len(senses))
    counts = collect(contexts.index, mentions, TOPIC_WINDOW)
    words = by_key(weigh(counts, measure, contexts.index.language), counts.keys)
    bias = 0.0 if measure == "fitted" else None
    return [Signature(term, *found, bias=bias) for found in zip(senses, words, strict=True)]


def fit_signatures(term: str, senses: Sequence[str], observed: Observed, targets: NDArray) -> list[Signature]:
    """Weights that tell the senses apart, by ridge regression on each context's share of each sense."""
    words, phrases = observed.words, observed.phrases
    ridge = fit_ridge([words.matrix, _PHRASE_SCALE * phrases.matrix], targets, 0.2)
    word_weights = named(words.keys, SHARPNESS * ridge.weights[0])
    phrase_weights = named(phrases.keys, SHARPNESS * _PHRASE_SCALE * ridge.weights[1])
    parts = zip(senses, word_weights, (SHARPNESS * ridge.bias).tolist(), phrase_weights, strict=True)
    found = [Signature(term, sense, weighted, bias=bias, phrases=patterns) for sense, weighted, bias, patterns in parts]
    if not observed.encoder:
        return found
    scales, centre = np.repeat(_VIEW_SCALES, observed.vectors.shape[1] // 3), observed.vectors.mean(axis=0)
    ridge = fit_ridge([(observed.vectors - centre) * scales], targets, 0.7)
    weights = ridge.weights[0] * scales[:, None]
    return with_vectors(found, SHARPNESS * np.vstack([weights, ridge.bias - centre @ weights]).T, observed.encoder)


def named(keys: Sequence[str], weights: NDArray) -> list[dict[str, float]]:
    """Each sense's column by key. A key's weights are raised until the least is 0, which changes no decision."""
    return [dict(zip(keys, column.tolist(), strict=True)) for column in (weights - weights.min(axis=1)[:, None]).T]


def with_vectors(signatures: Sequence[Signature], vectors: NDArray, encoder: Encoder) -> list[Signature]:
    pairs = zip(signatures, vectors.tolist(), strict=True)
    return [replace(signature, vector=tuple(vector), encoder=encoder.name) for signature, vector in pairs]
