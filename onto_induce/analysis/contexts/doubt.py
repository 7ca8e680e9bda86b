"""Which contexts of a common term are worth embedding, which takes far longer than reading their words."""

import numpy as np
from numpy.typing import NDArray

ALWAYS, MOST = 500, 2000  # contexts


def doubtful(sureness: NDArray[np.floating]) -> NDArray[np.int64]:
    """The rows of the half that words decide least surely. Embedding the other half changes few answers."""
    return np.sort(np.argsort(sureness, kind="stable")[: min(max(len(sureness) // 2, ALWAYS), MOST)])
