"""Cuadros's chapter 6: the words of a signature are disambiguated in turn, which links concept to concept."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import islice

import numpy as np

from onto_induce import hierarchy
from onto_induce.analysis.signatures.lexicon import Lexicon
from onto_induce.analysis.signatures.signature import Weighted

METHODS = (1, 2, 3, 4)
WORDS = 10  # of a signature, that may lead to a link


@dataclass(frozen=True, slots=True)
class Relation:
    concept: str  # an IRI
    related: str
    label: str
    related_label: str
    confidence: float
    word: str  # of the concept's signature
    methods: tuple[int, ...]  # those that chose this sense of the word


def word_senses(lexicon: Lexicon, signature: Weighted) -> dict[str, list[str]]:
    """The heaviest words that name concepts, with those concepts."""
    return dict(islice(((word, senses) for word in signature if (senses := lexicon.senses(word))), WORDS))


class _Judges:
    """The four methods. Each scores `other` as the sense of a word in the signature of the concept `iri`."""

    def __init__(self, lexicon: Lexicon, signatures: Mapping[str, Weighted]) -> None:
        self.lexicon, self.weights = lexicon, {iri: self._by_identity(lexicon, s) for iri, s in signatures.items()}
        self.lineage = cache(lambda iri: hierarchy.reachable(lexicon.above, iri) | {iri})

    @staticmethod
    def _by_identity(lexicon: Lexicon, signature: Weighted) -> dict[str, float]:
        most = max(signature.values(), default=1.0)
        return dict(zip(lexicon.identities(list(signature)), (w / most for w in signature.values()), strict=True))

    def named_back(self, iri: str, other: str) -> float:
        """Method 1: the other's signature has a name of the concept."""
        weights = self.weights.get(other, {})
        return max((weights.get(name, 0.0) for name in self.lexicon.identities(self.lexicon.names[iri])), default=0.0)

    def overlap(self, iri: str, other: str) -> float:
        """Method 2: the two signatures share words."""
        mine, theirs = self.weights[iri], self.weights.get(other, {})
        return len(mine.keys() & theirs.keys()) / math.sqrt(len(mine) * len(theirs) or 1)

    def kinship(self, iri: str, other: str) -> float:
        """Method 3: the two are close in the hierarchy, by Wu and Palmer's measure over their ancestors."""
        mine, theirs = self.lineage(iri), self.lineage(other)
        return 2 * len(mine & theirs) / (len(mine) + len(theirs))

    def company(self, other: str, words: Sequence[Sequence[str]]) -> float:
        """Method 4: the other is close in the hierarchy to some sense of each other word of the signature."""
        return sum(max(self.kinship(other, sense) for sense in senses) for senses in words)


def _links(iri: str, judges: _Judges, signature: Weighted, methods: Sequence[int]) -> Iterator[Relation]:
    lexicon, words = judges.lexicon, word_senses(judges.lexicon, signature)
    for word, senses in words.items():
        if iri in senses:
            continue
        rest = [others for other_word, others in words.items() if other_word != word]
        scorers: dict[int, Callable[[str, str], float]] = {1: judges.named_back, 2: judges.overlap, 3: judges.kinship}
        scores = np.array(
            [[scorers[m](iri, s) if m in scorers else judges.company(s, rest) for s in senses] for m in methods]
        )
        votes = (scores / np.maximum(scores.sum(axis=1, keepdims=True), 1e-12)).sum(axis=0)
        other = senses[best := int(votes.argmax())]
        if (
            not votes[best]
            or other not in judges.weights
            or other in judges.lineage(iri)
            or iri in judges.lineage(other)
        ):
            continue
        mutual = math.sqrt(signature[word] / max(signature.values()) * judges.named_back(iri, other))
        strength = 0.6 * mutual + 0.4 * judges.overlap(iri, other)
        agreeing = tuple(m for m, row in zip(methods, scores, strict=True) if row[best] == row.max() > 0)
        confidence = round(float(strength * votes[best] / votes.sum()), 3)
        yield Relation(iri, other, lexicon.label(iri), lexicon.label(other), confidence, word, agreeing)


def relations(
    lexicon: Lexicon, iris: Sequence[str], signatures: Mapping[str, Weighted], methods: Sequence[int] = METHODS
) -> list[Relation]:
    """New links from the concepts `iris`, the surest first. None joins a concept to its ancestor, as SKOS demands."""
    lexicon.identities(sorted({word for signature in signatures.values() for word in signature}))  # in one call
    judges = _Judges(lexicon, signatures)
    found = [link for iri in iris for link in _links(iri, judges, signatures[iri], methods)]
    seen = {frozenset((iri, link.target)) for iri in iris for link in lexicon.concepts[iri].related}
    best: dict[frozenset[str], Relation] = {}
    for link in sorted(found, key=lambda link: (-link.confidence, link.concept, link.related)):
        best.setdefault(frozenset((link.concept, link.related)), link)
    return [link for pair, link in best.items() if pair not in seen]
