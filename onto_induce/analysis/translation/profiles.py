"""Frequency, length and word class, which a translation tends to keep, and signs that a phrase is no good target."""

import numpy as np

from onto_induce.analysis.arrays import Columns, Ints, unit
from onto_induce.analysis.translation.matrices import Pairs
from onto_induce.analysis.translation.side import Side
from onto_induce.text.general import general_model, zipf
from onto_induce.text.language import Kind, Language
from onto_induce.weights.models import Floats

FOREIGN = 0.7  # the share of foreign contexts that rules a target out
_AROUND = 5  # tokens
_RIDGE = 3.0  # pairs' worth of belief that both languages behave alike


def _rarest(side: Side, values: Floats) -> Floats:
    """For each row, the least of these values of its words."""
    return np.append(values, np.float32(9))[side.whole].min(axis=1)


def foreign_contexts(side: Side, other: Language) -> Floats:
    """The share of each phrase's mentions that lie among words of the other language: Nazar's Cf-8."""
    index, mentions, words = side.index, side.mentions, side.index.vocabulary.lower
    lean = zipf(general_model(other.code), words) - zipf(general_model(side.language.code), words)
    lean = np.clip(lean, -1.5, 1.5) * (index.vocabulary.kind >= Kind.WORD) * (index.vocabulary.length > 1)
    sums = np.append(0, np.cumsum(lean[index.tokens], dtype=np.float64))
    around = sums[np.minimum(mentions.stop + _AROUND, len(sums) - 1)] - sums[np.maximum(mentions.first - _AROUND, 0)]
    return (np.bincount(mentions.term, around > 0, len(side)) / np.maximum(mentions.counts(), 1)).astype(np.float32)


def ratio(a: np.ndarray, b: np.ndarray) -> Floats:
    return (np.minimum(a, b) / np.maximum(np.maximum(a, b), 1)).astype(np.float32)


def _mapping(source: Floats, target: Floats, ridge: float) -> Floats:
    """The linear map that takes the source's rows nearest to the target's, and stays near the identity."""
    prior = ridge * np.eye(source.shape[1], dtype=np.float32)
    return np.linalg.solve(source.T @ source + prior, source.T @ target + prior).astype(np.float32)


class Profiles:
    def __init__(self, source: Side, target: Side) -> None:
        self._sides = source, target
        self._zipf = [_rarest(side, side.words.zipf) for side in self._sides]
        self._rate = [np.log((side.traits["frequency"] + 0.5) / (side.index.size + 1)) for side in self._sides]
        self._length = [np.array([len(key) for key in side.keys]) for side in self._sides]
        self._usage = [side.usage - side.usage[:2000].mean(axis=0) for side in self._sides]
        self._mapped = unit(self._usage[0])
        self._usage[1] = unit(self._usage[1])
        abroad = zipf(general_model(source.language.code), target.words.texts)
        foreign = foreign_contexts(target, source.language)
        self.eligible = (target.same == np.arange(len(target))) & (target.traits["frequency"] > 0) & (foreign < FOREIGN)
        own = "noun_phrase", "term", "closed", "capitals", "nested", "derived"
        self._target = {name: target.traits[name] for name in own}
        self._target |= {
            "foreign_word": np.clip(-_rarest(target, target.words.zipf - abroad), 0, 2),
            "foreign_contexts": foreign,
            "uses": np.log(np.clip(target.traits["frequency"], 0.5, 30)),
        }

    def learn(self, sure: Pairs) -> None:
        """How the kinds of a word's neighbours change from one corpus to the other."""
        source = unit(self._usage[0])
        self._mapped = unit(source @ _mapping(source[sure.source], self._usage[1][sure.target], _RIDGE))

    def affinity(self, rows: Ints, reach: int) -> Floats:
        """Of these sources with the first targets: a nudge towards those of the same word class and rate of use."""
        rates = (rate.astype(np.float32) for rate in (self._rate[0][rows, None], self._rate[1][:reach]))
        return 0.04 * self._mapped[rows] @ self._usage[1][:reach].T - 0.015 * np.abs(np.subtract(*rates))

    def features(self, pairs: Pairs) -> Columns:
        (source, target), (s, t) = self._sides, pairs
        rate, common = self._rate[1][t] - self._rate[0][s], self._zipf[1][t] - self._zipf[0][s]
        expected = self._rate[0][s] + np.log(target.index.size + 1)
        found = {f"target_{name}": column[t] for name, column in self._target.items()}
        for name in ("noun_phrase", "term", "name", "capitals"):
            found[f"{name}_gap"] = np.abs(source.traits[name][s] - target.traits[name][t])
        return found | {
            "more_used": np.clip(rate, 0, 5),
            "less_used": np.clip(-rate, 0, 5),
            "more_common": np.clip(common, 0, 3),
            "less_common": np.clip(-common, 0, 3),
            "expected_uses": np.clip(expected, -1, 4),
            "source_uses": np.log(np.clip(source.traits["frequency"][s], 1, 100)),
            "source_letters": np.log(np.clip(self._length[0][s], 3, 12)),
            "rarity": np.clip(5 - self._zipf[0][s], 0, 3),
            "length_ratio": ratio(self._length[0][s], self._length[1][t]),
            "usage": np.einsum("ij,ij->i", self._mapped[s], self._usage[1][t]),
        }
