"""A multilingual encoder's view of the phrases."""

import numpy as np

from onto_induce.analysis.translation.matrices import Ints, Pairs, unit
from onto_induce.analysis.translation.seeds import basic_vocabulary
from onto_induce.analysis.translation.side import Side
from onto_induce.analysis.translation.similarity import Space
from onto_induce.progress import Progress
from onto_induce.text.encoder import Encoder
from onto_induce.weights.models import Floats

MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
ADVICE = f"A multilingual encoder finds more: install the extra (pip install '.[encoders]') and add --encoder {MODEL}"

_PROBES = 150
_LEAST_FOUND = 0.5
_REACH = 12_000  # the targets that the encoder alone may propose
_LEAST_USES = 3
_CROWD = 4000


def is_multilingual(encoder: Encoder, source: str, target: str) -> bool:
    """Whether it finds the translations of most everyday words."""
    probes = list(dict(reversed(basic_vocabulary(source, target))).items())[:_PROBES]
    left, right = (encoder.encode([pair[n] for pair in probes]) for n in (0, 1))
    return bool(probes) and np.mean((left @ right.T).argmax(axis=1) == np.arange(len(probes))) >= _LEAST_FOUND


def _embedded(side: Side, rows: Ints, encoder: Encoder, progress: Progress) -> Floats:
    """Vectors for these rows, less the mean that marks their language, and noughts for the other rows."""
    found = encoder.encode(side.labels(rows), progress)
    vectors = np.zeros((len(side), found.shape[1]), np.float32)
    vectors[rows] = unit(found - found.sum(axis=0) / (len(found) + 1))
    return vectors


class Embeddings:
    """Of the given source `rows`, and of the targets that are prominent or not rare."""

    def __init__(self, source: Side, rows: Ints, target: Side, encoder: Encoder, progress: Progress) -> None:
        self._rows, self._reach = rows, len(target.given) + _REACH
        self.encoded = (np.arange(len(target)) < self._reach) | (target.traits["frequency"] >= _LEAST_USES)
        self._source = self._moved = _embedded(source, rows, encoder, progress)
        self._target = _embedded(target, np.flatnonzero(self.encoded), encoder, progress)

    def learn(self, sure: Pairs) -> None:
        pass

    def space(self) -> Space:
        return Space(self._moved, self._target, self._rows[:: 1 + len(self._rows) // _CROWD], self._reach)
