"""A multilingual encoder's view of the phrases."""

import numpy as np
from numpy.typing import NDArray

from onto_induce.analysis.arrays import Ints, unit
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


def encoded(target: Side) -> NDArray[np.bool_]:
    """The targets that are worth a vector: the prominent ones, and all that are not rare."""
    return (np.arange(len(target)) < len(target.given) + _REACH) | (target.traits["frequency"] >= _LEAST_USES)


def encoder_space(source: Side, rows: Ints, target: Side, encoder: Encoder, progress: Progress) -> Space:
    """For these rows of the source."""
    left = _embedded(source, rows, encoder, progress)
    right = _embedded(target, np.flatnonzero(encoded(target)), encoder, progress)
    return Space(left, right, rows[:: 1 + len(rows) // _CROWD], len(target.given) + _REACH)
