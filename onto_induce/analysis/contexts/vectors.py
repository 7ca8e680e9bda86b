"""Embeddings of a term in its context."""

import re
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np

from onto_induce.analysis.arrays import unit
from onto_induce.analysis.contexts.occurrences import Passage
from onto_induce.progress import Progress, silent
from onto_induce.text.encoder import Encoder, Vectors
from onto_induce.text.memo import recall

WINDOW = 25  # words on each side
WHOLE, TERM, NEAR = range(3)
_REACH = 4.0  # word pieces over which a neighbour's weight falls to a third
_LONGEST_SIDE = 250  # characters, so that the term is never past the encoder's limit


def views(encoder: Encoder, passages: Sequence[Passage], progress: Progress = silent) -> Vectors:
    """Three unit vectors for each passage: of the whole, of the term as it is used there, and of its neighbours."""

    def work(new: Sequence[Passage]) -> Iterator[Vectors]:
        with ThreadPoolExecutor(encoder.threads if encoder.pieces else 1) as pool:
            for done, vectors in enumerate(pool.map(partial(_views, encoder), new), 1):
                yield vectors
                if done % 100 == 0:
                    progress("Embedding contexts", done, len(new))

    distinct = list(dict.fromkeys(passages or [Passage("", "", "")]))
    vectors = recall(encoder.memo, f"views {encoder.identity}", distinct, work, np.float32)
    found = dict(zip(distinct, vectors, strict=True))
    return unit(np.array([found[passage].reshape(3, -1) for passage in passages or distinct]))[: len(passages)]


def _views(encoder: Encoder, passage: Passage) -> Vectors:
    left, term, right = passage.left[-_LONGEST_SIDE:], passage.term, passage.right[:_LONGEST_SIDE]
    if encoder.pieces is None:
        return encoder.encode([left[-reach:] + term + right[:reach] for reach in (_LONGEST_SIDE, 12, 35)])
    vectors, offsets = encoder.pieces(left + term + right)
    starts, ends = np.array(offsets).T
    inside = (ends > len(left)) & (starts < len(left) + len(term))
    inside |= ~inside.any()
    distance = np.abs(np.arange(len(inside))[:, None] - np.flatnonzero(inside)).min(axis=1)
    return np.array([np.ones(len(inside)), inside, np.exp(-distance / _REACH) * ~inside], np.float32) @ vectors


def without_term(passage: Passage) -> str:
    """The passage with every copy of the term left out."""
    copies = re.compile(rf"(?<!\w){re.escape(passage.term)}s?(?!\w)", re.IGNORECASE)
    return copies.sub("", passage.left) + copies.sub("", passage.right)


def orthogonal(vectors: Vectors, direction: Vectors) -> Vectors:
    """Unit vectors with nothing left of a unit `direction`."""
    return unit(vectors - (vectors @ direction)[..., None] * direction)
