"""Ridge regression from contexts to senses. Solved over the contexts, which are far fewer than their features."""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, issparse

SHARPNESS = 6.0  # turns scores, which run from 0 to 1, into log-odds

Block: TypeAlias = csr_array | NDArray


class Ridge(NamedTuple):
    """A context's scores are `bias` plus, for each block of features, its row times that block's `weights`."""

    weights: list[NDArray[np.float64]]
    bias: NDArray[np.float64]

    def scores(self, blocks: Sequence[Block]) -> NDArray[np.float64]:
        return sum((block @ weights for block, weights in zip(blocks, self.weights, strict=True)), self.bias)


def gram(block: Block) -> NDArray[np.float32]:
    """The dot product of each pair of rows."""
    products = block @ block.T
    return products.toarray() if issparse(products) else products


def fit_ridge(blocks: Sequence[Block], targets: NDArray, penalty: float) -> Ridge:
    """`targets` has a row for each context and a column for each sense."""
    mean = targets.mean(axis=0)
    dual = np.linalg.solve(sum(map(gram, blocks), penalty * np.eye(len(targets))), targets - mean)
    return Ridge([block.T @ dual for block in blocks], mean)
