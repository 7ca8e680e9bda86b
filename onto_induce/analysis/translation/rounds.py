"""The default method: pairs are proposed, described and judged, and the sure ones feed the next round."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from onto_induce.analysis.arrays import Columns, Ints
from onto_induce.analysis.translation import spelling, support
from onto_induce.analysis.translation.composition import Composer
from onto_induce.analysis.translation.contexts import contexts, reliable, vectors
from onto_induce.analysis.translation.embeddings import encoded, encoder_space
from onto_induce.analysis.translation.lexicon import Lexicographer
from onto_induce.analysis.translation.matrices import Pairs, at, best_cells, cells, distinct, shares, strongest
from onto_induce.analysis.translation.profiles import Profiles
from onto_induce.analysis.translation.seeds import Seed, shared_acronyms, with_basics
from onto_induce.analysis.translation.side import Side
from onto_induce.analysis.translation.similarity import Space
from onto_induce.progress import Progress, silent
from onto_induce.text.encoder import Encoder
from onto_induce.weights import Weights
from onto_induce.weights.models import Floats, Model

ROUNDS = 3
_CROWD_WORDS, _CROWD_PHRASES = 1800, 500  # translated beside the given terms, to fill the lexicon and as rivals
_REACH = 6000  # the targets that contexts alone may propose
_BY_CONTEXT, _BY_ENCODER = 20, 12  # candidates for each row
_BLOCK = 1000
_SURE = 0.6


class Models(NamedTuple):
    alone: Model  # judges a pair by its own evidence
    together: Model  # and then in the light of the other pairs


def model_names(with_encoder: bool) -> tuple[str, str]:
    suffix = "-encoder" if with_encoder else ""
    return f"translation{suffix}", f"translation-support{suffix}"


def load_models(weights: Weights, with_encoder: bool) -> Models:
    return Models(*map(weights.model, model_names(with_encoder)))


class Judged(NamedTuple):
    pairs: Pairs
    features: Columns
    confidence: Floats


def _active(side: Side) -> Ints:
    """The rows to translate, the commonest first: the given terms, their words, and the crowd."""
    given = np.arange(len(side.given))
    words = np.concatenate([side.words_of(given), np.arange(min(_CROWD_WORDS, len(side.words.texts)))])
    phrases = np.flatnonzero((side.whole[:, 1] >= 0) & (np.arange(len(side)) >= len(given)))[:_CROWD_PHRASES]
    rows = np.concatenate([given, side.words.row[words], phrases])
    rows = np.unique(side.same[rows[rows >= 0]])
    return rows[np.argsort(-side.traits["frequency"][rows], kind="stable")]


class Translator:
    """Holds what is known between two sides. `judge` and `learn` make one round."""

    def __init__(
        self, source: Side, target: Side, seed: Seed = (), encoder: Encoder | None = None, progress: Progress = silent
    ) -> None:
        self._source, self._target, self._rows = source, target, _active(source)
        self._listed, listed_words = with_basics(source, target, seed)
        self._acronyms = shared_acronyms(source, target)
        self._lexicographer = Lexicographer(source, target, listed_words, source.words_of(self._rows))
        self._lexicon = self._lexicographer.lexicon()
        self._contexts = contexts(source, self._rows), contexts(target)
        self.above = (
            support.taxonomy(source, self._contexts[0].parent),
            support.taxonomy(target, self._contexts[1].parent),
        )
        self._composer, self._profiles = Composer(source, target), Profiles(source, target)
        self._letters = [spelling.levelled_rows(side) for side in (source, target)]
        self._embeddings = encoder_space(source, self._rows, target, encoder, progress) if encoder else None
        self._profiles.learn(self._as_rows(self._lexicon.trust >= _SURE))

    def _as_rows(self, words: csr_array) -> Pairs:
        pairs, _ = cells(words)
        rows = Pairs(self._source.words.row[pairs.source], self._target.words.row[pairs.target])
        return rows.select((rows.source >= 0) & (rows.target >= 0))

    def _as_words(self, rows: Pairs) -> Pairs:
        """A phrase of several words has -1."""
        words = self._source.whole[rows.source, :2], self._target.whole[rows.target, :2]
        return Pairs(*(np.where(first_two[:, 1] < 0, first_two[:, 0], -1) for first_two in words))

    def _spaces(self) -> dict[str, Space]:
        crowd, reach = self._rows[:_BLOCK], len(self._target.given) + _REACH
        spaces = {n: Space(*both, crowd, reach) for n, both in vectors(*self._contexts, self._lexicon.anchors).items()}
        return spaces | ({"encoder": self._embeddings} if self._embeddings else {})

    def _known(self) -> csr_array:
        """The pairs of rows that the dictionary, an acronym or the lexicon proposes."""
        words = self._lexicon.likeness + self._lexicographer.derived + (self._lexicon.links > 0.2)
        return self._listed + self._acronyms + strongest(*self._as_rows(words), 1, self._listed.shape)

    def _candidates(self) -> Iterator[tuple[Pairs, Columns]]:
        """For each block of rows: the pairs that any evidence proposes, and how near they are in each space."""
        spaces, known = self._spaces(), self._known()
        for start in range(0, len(self._rows), _BLOCK):
            rows = self._rows[start : start + _BLOCK]
            blocks = {name: space.block(rows) for name, space in spaces.items()}
            near = blocks["window"].corrected + 0.1 * blocks["phrases"].corrected
            near += self._profiles.affinity(rows, near.shape[1])
            proposed = [cells(known[rows])[0], best_cells(near, _BY_CONTEXT, -1)]
            proposed += self._composer.proposals(rows, self._lexicon.links)
            if "encoder" in blocks:
                proposed.append(best_cells(blocks["encoder"].corrected, _BY_ENCODER, -1))
            pairs = distinct(*proposed)
            pairs = pairs.select(self._profiles.eligible[pairs.target])
            found = [space.features(name, blocks[name], pairs) for name, space in spaces.items()]
            yield Pairs(rows[pairs.source], pairs.target), {k: v for some in found for k, v in some.items()}

    def describe(self) -> tuple[Pairs, Columns]:
        """The candidate pairs, and their features."""
        blocks, lexicon = list(self._candidates()), self._lexicon
        pairs = Pairs(*(np.concatenate([block[n] for block, _ in blocks]) for n in (0, 1)))
        found = {name: np.concatenate([columns[name] for _, columns in blocks]) for name in blocks[0][1]}
        words, listed = self._as_words(pairs), at(self._listed, *pairs)
        letters = self._letters[0][pairs.source], self._letters[1][pairs.target]
        found |= spelling.features(
            *letters, at(lexicon.likeness, *words), self._lexicographer.best_cognate[words.source]
        )
        found |= self._composer.features(pairs, lexicon.links, lexicon.likeness)
        found |= self._profiles.features(pairs)
        found |= spelling.beyond_chance(found)
        uses = self._source.traits["frequency"][pairs.source], self._target.traits["frequency"][pairs.target]
        found |= reliable(found, np.minimum(*uses), lexicon.anchors.sum())
        found |= {
            "listed": listed,
            "derived": at(self._lexicographer.derived, *words) * (1 - listed),
            "source_listed": (np.diff(self._listed.indptr) > 0)[pairs.source] * (1 - listed),
            "acronym": at(self._acronyms, *pairs),
        }
        return pairs, found | ({"encoded": encoded(self._target)[pairs.target]} if self._embeddings else {})

    def judge(self, models: Models) -> Judged:
        pairs, features = self.describe()
        features |= support.features(pairs, models.alone.logit(features), self.above)
        return Judged(pairs, features, shares(models.together.logit(features), pairs.source))

    def learn(self, judged: Judged) -> None:
        """Feed a round's findings back into the lexicon."""
        pairs, confidence, shape = judged.pairs, judged.confidence, self._lexicon.trust.shape
        left, right = self._as_words(pairs)
        words, likely = (left >= 0) & (right >= 0) & (confidence > 1e-3), confidence > 0.3
        found = strongest(left[words], right[words], confidence[words], shape)
        spare, trust = self._composer.leftovers(pairs.select(likely), confidence[likely], self._lexicon.links)
        found = found.maximum(strongest(*spare, 0.7 * trust, shape))
        self._lexicon = self._lexicographer.lexicon(found, left[left >= 0])
        self._profiles.learn(pairs.select(confidence > _SURE))

    def run(self, models: Models, progress: Progress = silent) -> Judged:
        stage = f"Translating ({self._source.language.code} to {self._target.language.code})"
        for done in range(ROUNDS - 1):
            progress(stage, done, ROUNDS)
            self.learn(self.judge(models))
        judged = self.judge(models)
        progress(stage, ROUNDS, ROUNDS)
        return judged


def judge_pairs(
    source: Side, target: Side, seed: Seed, weights: Weights, encoder: Encoder | None, progress: Progress = silent
) -> Judged:
    """The candidate translations of the source's given terms, and of its commonest words and phrases."""
    if not len(source) or not len(target):
        return Judged(Pairs(*np.zeros((2, 0), np.int64)), {}, np.zeros(0, np.float32))
    return Translator(source, target, seed, encoder, progress).run(load_models(weights, encoder is not None), progress)
