"""Small networks and boosted trees that turn named features into a probability, on NumPy alone."""

import hashlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, partial
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from onto_induce.errors import InputError

Features = Mapping[str, ArrayLike]
Floats = NDArray[np.float32]
_NETWORK_ROWS, _TREE_ROWS = 1 << 12, 1 << 16  # scored at a time, to stay in the processor's cache


class Layer(NamedTuple):
    weights: Floats  # outputs by inputs
    biases: Floats


class Tree(NamedTuple):
    """Nodes, each before its children. A leaf has feature -1, and its output as its value."""

    feature: list[int]
    value: list[float]  # a row goes left when its feature is at most this
    left: list[int]
    right: list[int]


@dataclass(frozen=True, slots=True)
class Model:
    """Log-odds as a sum of a bias, of rectifier networks and of trees. One layer alone is a logistic regression."""

    features: tuple[str, ...]
    bias: float = 0.0
    networks: tuple[tuple[Layer, ...], ...] = ()
    trees: tuple[Tree, ...] = ()

    def logit(self, features: Features) -> Floats:
        if missing := [name for name in self.features if name not in features]:
            raise InputError(f"The weights need features that this version lacks ({missing[0]}). Fit them again.")
        columns = [np.asarray(features[name]) for name in self.features]
        total = np.full(len(columns[0]), self.bias, np.float32)
        for rows, inputs in batches(columns) if self.networks else ():
            for network in self.networks:
                total[rows] += forward(network, inputs)[0]
        for start in range(0, len(total), _TREE_ROWS):
            rows = slice(start, start + _TREE_ROWS)
            test = cache(partial(_goes_left, columns, rows))  # the trees ask the same few questions
            for tree in self.trees:
                total[rows] += _descend(tree, test)
        return total

    def predict(self, features: Features) -> Floats:
        return sigmoid(self.logit(features))

    def checksum(self) -> str:
        networks = [part.tobytes() for network in self.networks for layer in network for part in layer]
        return hashlib.sha256(repr((self.features, self.bias, networks, self.trees)).encode()).hexdigest()

    def to_json(self) -> dict[str, Any]:
        return {
            "format": 1,
            "features": self.features,
            "bias": self.bias,
            "networks": [[[_short(part) for part in layer] for layer in network] for network in self.networks],
            "trees": [tree._replace(value=_tree_values(tree)) for tree in self.trees],
        }

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        networks = tuple(
            tuple(Layer(np.array(weights, np.float32), np.array(biases, np.float32)) for weights, biases in network)
            for network in data["networks"]
        )
        trees = (Tree(tests, np.array(values, np.float32).tolist(), *rest) for tests, values, *rest in data["trees"])
        return cls(tuple(data["features"]), data["bias"], networks, tuple(trees))


def sigmoid(logits: ArrayLike) -> Floats:
    return (0.5 + 0.5 * np.tanh(0.5 * np.asarray(logits, np.float32))).astype(np.float32)


def _short(values: ArrayLike) -> Any:
    """Nested lists of five significant digits."""
    return np.char.mod("%.5g", np.asarray(values)).astype(float).tolist()


def _tree_values(tree: Tree) -> list[float]:
    """Thresholds keep all the digits of a 32-bit float, since many rows may lie exactly on one."""
    exact = np.array(tree.value)
    near = exact.astype(np.float32)
    below = np.where(near > exact, np.nextafter(near, np.float32(-np.inf)), near)
    return np.where(np.array(tree.feature) < 0, _short(exact), below.astype(str).astype(float)).tolist()


def batches(columns: Sequence[NDArray]) -> Iterator[tuple[slice, Floats]]:
    """Ranges of rows, each as a matrix with a line for each column. It is overwritten, as fresh pages are slow."""
    scratch = np.empty(len(columns) * _NETWORK_ROWS, np.float32)
    for start in range(0, len(columns[0]), _NETWORK_ROWS):
        rows = slice(start, start + _NETWORK_ROWS)
        parts = [column[rows] for column in columns]
        inputs = np.concatenate(parts, out=scratch[: len(parts) * len(parts[0])], casting="unsafe")
        yield rows, inputs.reshape(len(parts), -1)


def forward(network: Sequence[Layer], values: Floats) -> Floats:
    """A line for each output."""
    for depth, (weights, biases) in enumerate(network):
        values = weights @ (np.maximum(values, 0, out=values) if depth else values)
        values += biases[:, None]
    return values


def _goes_left(columns: Sequence[NDArray], rows: slice, feature: int, value: float) -> NDArray[np.uint8]:
    return (columns[feature][rows].astype(np.float32, copy=False) <= value).view(np.uint8)


def _descend(tree: Tree, test: Callable[[int, float], NDArray[np.uint8]]) -> Floats:
    """Every test runs on every row, which is far quicker in arrays than following each row's path."""
    leaf: dict[int, Any] = {}
    with np.errstate(over="ignore"):
        for node in reversed(range(len(tree.feature))):
            if tree.feature[node] < 0:
                leaf[node] = np.uint8(node)
            else:
                left, right = leaf.pop(tree.left[node]), leaf.pop(tree.right[node])
                leaf[node] = right + test(tree.feature[node], tree.value[node]) * (left - right)
    return np.array(tree.value, np.float32).take(leaf[0])
