"""The fitted networks that turn features into the two probabilities."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple, Self

import numpy as np

from onto_induce.analysis.arrays import Columns, Floats
from onto_induce.analysis.taxonomy import space
from onto_induce.analysis.taxonomy.decoding import Scores
from onto_induce.analysis.taxonomy.evidence import Sources, describe
from onto_induce.analysis.taxonomy.pairs import Pairs
from onto_induce.weights import Weights
from onto_induce.weights.models import Layer, Model, batches, forward, sigmoid

_BLOCK = 130_000  # pairs whose features are held at a time
_SHARES = 0.15, 0.85  # of the first scorer and of the final one
_UNSUPPORTED = -2.0
_SUITED = 0.4  # for each standard deviation of a subject's fit
_MODIFIER_SIGNS = {
    "labels.has_modifier": 1,
    "labels.synonym_head": 1,
    "embeddings.akin_modifier": 0.7,
    "embeddings.modifier_gain": 0.4,
    "patterns.rate": 4,
    "patterns.said_whole": 2,
    "genus.share": 3,
    "genus.defined_modifier": 2,
    "paraphrases.share": 3,
    "layout.section_modifier": 2,
    "cooccurrence.sentence_modifier": 0.8,
}


class Scorer(NamedTuple):
    ancestor: Model
    direct: Model

    def _network(self) -> tuple[Layer, Layer]:
        """Both models as one network with two outputs, since they differ only in their last layers."""
        hidden = Layer(*map(np.concatenate, zip(*(network[0] for network in self.ancestor.networks), strict=True)))
        weights = [np.hstack([network[1].weights[0] for network in model.networks]) for model in self]
        biases = [model.bias + sum(network[1].biases[0] for network in model.networks) for model in self]
        return hidden, Layer(np.array(weights), np.array(biases, np.float32))

    def logits(self, columns: Columns, count: int) -> Floats:
        """Both log-odds. An absent feature is nought."""
        network, absent = self._network(), np.zeros(count, np.float32)
        found = batches([columns.get(name, absent) for name in self.ancestor.features])
        return np.hstack([forward(network, inputs) for _, inputs in found])


def prior(columns: Columns) -> Floats:
    """The log-odds that the first scorer starts from, for a parent with a modifier.

    Of many with one head, it needs something that ties its modifier to the child. And it is seldom above a child that
    heads a far larger family. Few training domains have such families as "brain disorder" and "skin disorder".
    """
    signs = [weight * columns[name] for name, weight in _MODIFIER_SIGNS.items() if name in columns]
    modified = columns["labels.parent_modified"]
    rivals = modified * np.clip((columns["labels.parent_head_uses"] - 0.5) / 2.5, 0, 1)
    family = np.clip((columns["labels.child_heads_terms"] - columns["labels.parent_heads_terms"] - 1) / 3, 0, 1)
    suited = columns.get("subjects.on", 0) * np.clip(columns.get("subjects.fit", 0) - 1, -2, 2.5)
    unsupported = rivals * (1 - np.clip(np.max(signs, axis=0), 0, 1)) + modified * family
    return _UNSUPPORTED * unsupported + _SUITED * rivals * suited


def score(scorers: Sequence[Scorer], sources: Sources, pairs: Pairs) -> Scores:
    """From the mean log-odds of the scorers."""
    parts = [np.zeros((2, 0), np.float32)]
    for block in _blocks(pairs):
        columns = describe(sources, block)
        logits = np.array([scorer.logits(columns, len(block)) for scorer in scorers])
        logits[0] += prior(columns)
        parts.append(np.average(logits, axis=0, weights=_SHARES[: len(scorers)]))
    ancestor, direct = sigmoid(np.hstack(parts))
    return Scores(pairs, ancestor, np.minimum(direct, ancestor))


def _blocks(pairs: Pairs) -> Iterator[Pairs]:
    """Runs of pairs that keep each child's together."""
    cuts = np.unique([*pairs.child.searchsorted(pairs.child[::_BLOCK]), len(pairs)])
    return (pairs.select(np.arange(first, stop)) for first, stop in pairwise(cuts))


def model_name(stage: str, output: str) -> str:
    return f"taxonomy-{stage}-{output}"


@dataclass(frozen=True, slots=True)
class Models:
    space: space.Space
    first: Scorer  # judges each pair by itself
    final: Scorer  # also sees the first one's hierarchy

    @classmethod
    def load(cls, weights: Weights) -> Self:
        first, final = (
            Scorer(*(weights.model(model_name(stage, output)) for output in Scorer._fields))
            for stage in ("first", "final")
        )
        return cls(space.Space.read(weights.path(space.FILE)), first, final)
