"""Fits scikit-learn models and turns them into the product's own `Model`."""

import argparse
import json
import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression
from sklearn.neural_network import MLPClassifier

from onto_induce.weights.models import Features, Layer, Model, Tree


def arguments(description: str | None) -> argparse.ArgumentParser:
    """The options that every training script takes."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("sets", nargs="+", type=Path, help="folders of the data sets to fit on")
    parser.add_argument("-o", "--output", type=Path, required=True, help="the folder to write, for --weights")
    return parser


def save(model: Model, folder: Path, name: str) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    (folder / f"{name}.json").write_text(json.dumps(model.to_json(), separators=(",", ":")) + "\n")


def stack(parts: Sequence[Features]) -> dict[str, NDArray]:
    """The rows of several feature tables in one."""
    return {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}


def _matrix(features: Features) -> NDArray[np.float32]:
    return np.column_stack([np.asarray(column, np.float32) for column in features.values()])


def fit_trees(features: Features, labels: ArrayLike, weights: ArrayLike | None = None, **settings: Any) -> Model:
    """Boosted trees, with the settings of HistGradientBoostingClassifier: at most 128 leaves, and no NaN."""
    defaults = {"max_iter": 150, "max_leaf_nodes": 16, "learning_rate": 0.08, "early_stopping": False}
    fitted = HistGradientBoostingClassifier(**defaults | settings, random_state=0)
    fitted.fit(_matrix(features), labels, sample_weight=weights)
    trees = []
    for (predictor,) in fitted._predictors:
        nodes, leaf = predictor.nodes, predictor.nodes["is_leaf"].astype(bool)
        columns = np.where(leaf, -1, nodes["feature_idx"]), np.where(leaf, nodes["value"], nodes["num_threshold"])
        trees.append(Tree(*(column.tolist() for column in (*columns, nodes["left"], nodes["right"]))))
    return Model(tuple(features), float(fitted._baseline_prediction.item()), trees=tuple(trees))


def fit_network(
    features: Features, labels: ArrayLike, weights: ArrayLike | None = None, hidden: Sequence[int] = (), **settings: Any
) -> Model:
    """A logistic regression or, given `hidden` layer sizes, an MLPClassifier with these settings."""
    matrix = _matrix(features)
    mean, spread = matrix.mean(0), np.where(matrix.std(0) > 1e-6, matrix.std(0), 1)
    matrix = (matrix - mean) / spread
    if hidden:
        defaults = {"max_iter": 15, "batch_size": 256, "alpha": 0.01, "random_state": 0}
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            fitted = MLPClassifier(hidden, **defaults | settings).fit(matrix, labels, sample_weight=weights)
        layers = [Layer(w.T, b) for w, b in zip(fitted.coefs_, fitted.intercepts_, strict=True)]
    else:
        fitted = LogisticRegression(**{"max_iter": 500} | settings).fit(matrix, labels, sample_weight=weights)
        layers = [Layer(fitted.coef_, fitted.intercept_)]
    scaled = layers[0].weights / spread
    layers[0] = Layer(scaled, layers[0].biases - scaled @ mean)
    return Model(tuple(features), networks=(tuple(Layer(*(p.astype(np.float32) for p in layer)) for layer in layers),))


def rescaled(model: Model, slope: float, shift: float = 0.0) -> Model:
    """The model whose log-odds are `slope` times this one's, plus `shift`."""
    networks = tuple((*net[:-1], Layer(net[-1].weights * slope, net[-1].biases * slope)) for net in model.networks)
    trees = tuple(
        tree._replace(value=[v * slope if f < 0 else v for f, v in zip(tree.feature, tree.value, strict=True)])
        for tree in model.trees
    )
    return Model(model.features, model.bias * slope + shift, networks, trees)


def average(models: Sequence[Model]) -> Model:
    """The mean log-odds of models over the same features."""
    parts = [rescaled(model, 1 / len(models)) for model in models]
    networks, trees = (tuple(x for part in parts for x in getattr(part, name)) for name in ("networks", "trees"))
    return Model(parts[0].features, sum(part.bias for part in parts), networks, trees)
