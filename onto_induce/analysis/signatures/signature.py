"""A sense's signature, and the scores that it gives to contexts."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy.special import softmax

from onto_induce.analysis.contexts import Bag, Contexts, phrase_bag, word_bag
from onto_induce.analysis.contexts.bags import spellings
from onto_induce.analysis.contexts.vectors import WINDOW, views
from onto_induce.text.encoder import Encoder, Vectors
from onto_induce.text.index import Index, once_per_index
from onto_induce.text.vocabulary import term_keys

OVERLAPS = ("weight", "occurrence")
TOPIC_WINDOW = 100  # words on each side
_DECAY = 0.4

Weighted = Mapping[str, float]


@dataclass(frozen=True, slots=True)
class Signature:
    """With no `bias`, this is Cuadros's list of words. With one, the weights were fitted and add up to log-odds."""

    term: str
    sense: str
    words: Weighted  # the heaviest first
    label: str = ""  # a name for a sense that is an identifier
    concept: str = ""  # the IRI, if the sense is a concept
    lang: str = ""
    bias: float | None = None
    phrases: Weighted = field(default_factory=dict)  # such as "the _ of"
    vector: tuple[float, ...] = ()  # a weight for each dimension of the context's embedding, then a bias of its own
    encoder: str = ""  # the name of the model that the vector is for


@dataclass(frozen=True, eq=False)
class Observed:
    """What signatures look at in a term's contexts. Each part is worked out when it is first needed."""

    contexts: Contexts
    encoder: Encoder | None = None

    @cached_property
    def words(self) -> Bag:
        return word_bag(self.contexts, TOPIC_WINDOW, _DECAY)

    @cached_property
    def phrases(self) -> Bag:
        return phrase_bag(self.contexts)

    @cached_property
    def vectors(self) -> Vectors:
        assert self.encoder
        found = views(self.encoder, self.contexts.passages(WINDOW))
        return found.reshape(len(found), found.shape[1] * found.shape[2])

    def suits(self, signature: Signature) -> bool:
        """Whether the signature has a vector for this encoder."""
        named = self.encoder is not None and self.encoder.name == signature.encoder
        return named and len(signature.vector) == self.vectors.shape[1] + 1


def _table(weights: Sequence[Weighted], keys: Sequence[str]) -> NDArray[np.float64]:
    return np.array([[weighted.get(key, 0.0) for key in keys] for weighted in weights]).T


def _word_table(signatures: Sequence[Signature], observed: Observed) -> NDArray[np.float64]:
    """The weight of each word of the contexts for each sense. A phrase shares its weight among its words."""
    written = sorted({word for signature in signatures for word in signature.words})
    lemmas = term_keys(written, observed.contexts.index.language) if written else []
    row = {key: number for number, key in enumerate(observed.words.keys)}
    parts = {word: [key] if key in row else key.split() for word, key in zip(written, lemmas, strict=True)}
    table = np.zeros((len(row) + 1, len(signatures)))
    for sense, signature in enumerate(signatures):
        for word, weight in signature.words.items():
            for part in parts[word]:
                table[row.get(part, -1), sense] += weight / len(parts[word])
    return table[:-1]


def log_odds(signatures: Sequence[Signature], observed: Observed) -> NDArray[np.float64]:
    """By fitted signatures. Words and vectors each give a whole answer, and the two are averaged."""
    found = observed.words.matrix @ _word_table(signatures, observed) + [s.bias or 0.0 for s in signatures]
    found += observed.phrases.matrix @ _table([s.phrases for s in signatures], observed.phrases.keys)
    if not all(observed.suits(signature) for signature in signatures):
        return found
    weights = np.array([s.vector for s in signatures]).T
    return (found + observed.vectors @ weights[:-1] + weights[-1]) / 2


def shares(signatures: Sequence[Signature], observed: Observed, overlap: str | None = None) -> NDArray[np.float64]:
    """Each context's scores for one resource's senses of a term. They add up to 1, or to 0 if nothing overlaps.

    Cuadros's weights order a signature's words but do not compare across senses, so by default they only break ties.
    """
    fitted = all(signature.bias is not None for signature in signatures)
    if fitted and overlap != "occurrence":
        return softmax(log_odds(signatures, observed), axis=-1)
    present, weights = observed.words.presence(), np.maximum(_word_table(signatures, observed), 0)
    least = fitted * weights.max(axis=1, keepdims=True, initial=0)  # a fitted word counts for its best sense only
    by_weight, by_occurrence = _normalised(present @ weights), present @ ((weights > 0) & (weights >= least))
    return by_weight if overlap == "weight" else _normalised(by_occurrence + by_weight / 1000)


def _normalised(scores: NDArray) -> NDArray[np.float64]:
    return scores / np.maximum(scores.sum(axis=1, keepdims=True), 1e-12)


def vote(
    resources: Sequence[Sequence[Signature]], observed: Observed, overlap: str | None = None
) -> tuple[list[str], NDArray[np.float64]]:
    """Section 5.3: the senses in sorted order, and each context's mean scores by the resources that have an opinion."""
    senses = sorted({signature.sense for signatures in resources for signature in signatures})
    total = np.zeros((len(observed.contexts), len(senses)))
    for signatures in filter(None, resources):
        total[:, [senses.index(s.sense) for s in signatures]] += shares(signatures, observed, overlap)
    return senses, _normalised(total)


@once_per_index
def _spelled(index: Index) -> dict[str, str]:
    """A spelling for each lemma that the corpus does not write as it is."""
    (_, lemmas, words), written = spellings(index, index.tokens), set(index.vocabulary.words)
    return {lemma: word for lemma, word in zip(lemmas, words, strict=True) if lemma not in written}


def for_readers(signature: Signature, index: Index, top: int | None = None) -> Signature:
    """The signature with its `top` lemmas, spelled as the corpus spells them, and every weight rounded."""
    return replace(
        signature,
        lang=index.language.code,
        words={_spelled(index).get(lemma, lemma): weight for lemma, weight in _heaviest(signature.words, top).items()},
        phrases=_heaviest(signature.phrases, top),
        vector=tuple(round(weight, 4) for weight in signature.vector),
        bias=signature.bias and round(signature.bias, 4),
    )


def _heaviest(weighted: Weighted, top: int | None) -> dict[str, float]:
    ranked = sorted((-float(f"{weight:.3g}"), key) for key, weight in weighted.items() if weight > 1e-4)
    return {key: -weight for weight, key in ranked[:top]}
