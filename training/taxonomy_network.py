"""The taxonomy's scorer: small networks with one hidden layer that the two probabilities share.

A source of evidence may be absent from a run. Its features are then nought, and its feature `on` says so.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from onto_induce.analysis.taxonomy.scoring import Scorer, prior
from onto_induce.weights.models import Layer, Model, sigmoid
from training.fitting import average
from training.taxonomy_space import Adam, Arrays, dropout

_HIDDEN = 32
_EPOCHS = 6
_BATCH = 512
_RATE = 0.004
_DECAY = 0.3
_DROPOUT = 0.15
_SHOW_CLASSES = ("patterns", "genus", "paraphrases", "structure", "facets")  # sources that count a parent's children


class Rows(NamedTuple):
    columns: dict[str, NDArray[np.float32]]
    labels: NDArray[np.float32]  # is an ancestor; is direct
    weights: NDArray[np.float64]


def _descend(inputs: NDArray, priors: NDArray, labels: NDArray, weights: NDArray, seed: int) -> Arrays:
    random, width = np.random.default_rng(seed), inputs.shape[1]
    values = {
        "hidden": random.standard_normal((width, _HIDDEN), np.float32) / np.float32(2 * width**0.5),
        "bias": np.zeros(_HIDDEN, np.float32),
        "output": random.standard_normal((_HIDDEN, 2), np.float32) / 10,
        "last_bias": np.array([-2, -3], np.float32),
    }
    batches = [
        b for _ in range(_EPOCHS) for b in np.array_split(random.permutation(len(inputs)), len(inputs) // _BATCH + 1)
    ]
    decays = dict.fromkeys(("hidden", "output"), _RATE * _DECAY)
    optimiser = Adam(values, dict.fromkeys(values, _RATE), decays, len(batches))
    masks = dropout(random, (8 * _BATCH, width + _HIDDEN), _DROPOUT)
    for batch in batches:
        mask = masks[random.integers(7 * _BATCH) :][: len(batch)]
        seen = inputs[batch] * mask[:, :width]
        hidden = np.maximum(seen @ values["hidden"] + values["bias"], 0) * mask[:, width:]
        error = (
            (sigmoid(hidden @ values["output"] + values["last_bias"] + priors[batch]) - labels[batch])
            * weights[batch]
            / _BATCH
        )
        back = (error @ values["output"].T) * (hidden > 0) * mask[:, width:]
        optimiser.step(
            {"hidden": seen.T @ back, "bias": back.sum(0), "output": hidden.T @ error, "last_bias": error.sum(0)}
        )
    return values


def _scales(parts: Sequence[Rows], names: Sequence[str]) -> tuple[NDArray, NDArray]:
    """The mean and spread of each feature, where it is present."""
    samples = [np.concatenate([part.columns[name][::5] for part in parts if name in part.columns]) for name in names]
    means = [0 if name.endswith(".on") else sample.mean() for name, sample in zip(names, samples, strict=True)]
    return np.array(means, np.float32), np.maximum([sample.std() for sample in samples], 0.15).astype(np.float32)


def _of_parent_alone(name: str) -> bool:
    """Whether the final scorer does without a feature. The first one has weighed it, and few parents fill most rows."""
    source, _, feature = name.partition(".")
    return feature.startswith("parent_") and feature != "parent_modified" and source not in _SHOW_CLASSES


def fit_scorer(parts: Sequence[Rows], members: int) -> Scorer:
    """The mean of so many networks: the final scorer if the rows describe a structure, and else the first."""
    names = list(dict.fromkeys(name for part in parts for name in part.columns))
    is_final = "structure.on" in names
    names = [name for name in names if not (is_final and _of_parent_alone(name))]
    mean, spread = _scales(parts, names)
    # Standardising is linear in a feature and in its source's `on`, so it can be folded into the first layer.
    scaling = np.diag(1 / spread)
    scaling[[names.index(name.partition(".")[0] + ".on") for name in names], range(len(names))] -= mean / spread
    inputs = np.vstack(
        [np.array([p.columns.get(name, 0 * p.labels[:, 0]) for name in names]).T @ scaling for p in parts]
    )
    labels, weights = np.vstack([part.labels for part in parts]), np.concatenate([part.weights for part in parts])
    weights = np.outer(weights / weights.mean(), [1, 2]).astype(np.float32)
    priors = np.concatenate([prior(part.columns) for part in parts])[:, None] * (not is_final)
    fitted = [_descend(inputs, priors, labels, weights, seed) for seed in range(members)]

    def model(values: Arrays, output: int) -> Model:
        first = Layer((scaling @ values["hidden"]).T, values["bias"])
        return Model(
            tuple(names), networks=((first, Layer(values["output"].T[[output]], values["last_bias"][[output]])),)
        )

    return Scorer(*(average([model(values, output) for values in fitted]) for output in range(2)))
