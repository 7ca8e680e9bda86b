"""Fits a `Model` that chooses among the rows of a list, or chooses none of them."""

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize

from onto_induce.weights.models import Features, Layer, Model


def fit_choice(
    features: Features,
    lists: NDArray[np.int64],
    right: NDArray[np.bool_],
    weights: NDArray,
    kept: NDArray[np.bool_] | None = None,
    *,
    absent: float = 0.0,
    hidden: int = 0,
    penalty: float = 1e-3,
    steps: int = 120,
    seed: int = 0,
) -> Model:
    """A linear model plus a network of `hidden` units, under a softmax in which "none" has the logit 0.

    `lists` numbers each row's list, and `weights` has one weight for each list. Every list counts again with
    `absent` times its weight and only its `kept` rows, where "none" is the answer.
    """
    matrix = np.column_stack([np.asarray(column, np.float32) for column in features.values()])
    mean, spread = matrix.mean(0), np.where(matrix.std(0) > 1e-6, matrix.std(0), 1)
    matrix, size = (matrix - mean) / spread, len(weights)
    weights, kept = weights / weights.sum(), ~right if kept is None else kept
    unanswered = np.bincount(lists, right, size) == 0
    again = absent * weights * ~unanswered
    shape = matrix.shape[1] + 2, hidden + 1  # a column for each unit, the first linear; then its bias and output weight
    decay = np.full(shape, penalty)
    decay[:, 0], decay[-2] = penalty / 3, 0

    def loss(flat: NDArray) -> tuple[float, NDArray]:
        values = flat.reshape(shape).astype(np.float32)
        units = matrix @ values[:-2] + values[-2]
        active = units > 0
        active[:, 0], values[-1, 0] = True, 1
        units *= active
        odds = np.exp(np.clip(units @ values[-1], -60, 60), dtype=np.float64)
        total, rest = 1 + np.bincount(lists, odds, size), 1 + np.bincount(lists, odds * kept, size)
        good = unanswered + np.bincount(lists, odds * right, size)
        slope = odds * ((weights / total)[lists] - right * (weights / good)[lists] + kept * (again / rest)[lists])
        slope = slope.astype(np.float32)
        back = active * slope[:, None] * values[-1]
        gradient = np.vstack([matrix.T @ back, back.sum(0), slope @ units])
        gradient[-1, 0] = 0
        cost = weights @ np.log(total / good) + again @ np.log(rest) + (decay.ravel() * flat) @ flat / 2
        return cost, gradient.ravel() + decay.ravel() * flat

    start = np.random.default_rng(seed).normal(0, 0.1, shape)
    start[:, 0], start[-2, 0] = 0, -4
    fitted = minimize(loss, start.ravel(), jac=True, method="L-BFGS-B", options={"maxiter": steps}).x.reshape(shape)
    scaled = (fitted[:-2].T / spread).astype(np.float32)
    biases = (fitted[-2] - scaled @ mean).astype(np.float32)
    output = Layer(fitted[-1:, 1:].astype(np.float32), np.zeros(1, np.float32))
    networks = (Layer(scaled[:1], biases[:1]),), (Layer(scaled[1:], biases[1:]), output)
    return Model(tuple(features), networks=networks if hidden else networks[:1])
