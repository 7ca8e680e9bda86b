"""The stage that makes one scheme of several languages."""

import logging
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import combinations
from math import sqrt
from typing import NamedTuple

import numpy as np

from onto_induce.analysis.translation import evidence_for
from onto_induce.analysis.translation.concepts import Labelled, labelled_side
from onto_induce.analysis.translation.embeddings import ADVICE, is_multilingual
from onto_induce.analysis.translation.evidence import only_rhymes
from onto_induce.analysis.translation.rounds import judge_pairs
from onto_induce.model import Draft, Evidence, Suggestion, Support
from onto_induce.pipeline.merging import merged
from onto_induce.pipeline.options import Options
from onto_induce.pipeline.terminology import Terminology
from onto_induce.text.encoder import Encoder

_WORTH_A_LOOK = 0.15
_UNSEEN = 0.02  # the probability of a pair that only the other direction proposes
_MOST_SUGGESTIONS = 2  # for one concept
_WELL_COVERED = 0.5  # of the smaller language's concepts

log = logging.getLogger(__name__)


class _Finding(NamedTuple):
    probability: float = _UNSEEN
    evidence: tuple[Evidence, ...] = ()
    rhyme: bool = False


Found = dict[tuple[str, str], _Finding]


class Equivalence(NamedTuple):
    """Two concepts, the first in the earlier language."""

    first: str
    second: str
    support: Support
    needs_review: bool  # however sure: a label is that of several senses, or the two only rhyme


def _one_way(source: Labelled, target: Labelled, encoder: Encoder | None, options: Options) -> Found:
    """For pairs of concepts, the probability that a label of the first translates as some label of the second."""
    judged = judge_pairs(source.side, target.side, options.dictionary, options.weights, encoder, options.progress)
    pairs, confidence = judged.pairs, judged.confidence
    given = (pairs.source < len(source.owners)) & (pairs.target < len(target.owners))
    chosen = np.flatnonzero(given & (confidence >= _UNSEEN))
    chosen = chosen[np.argsort(-confidence[chosen], kind="stable")]
    totals: dict[tuple[int, str], float] = defaultdict(float)
    found: Found = {}
    for n, evidence in zip(chosen.tolist(), evidence_for(source.side, target.side, judged, chosen), strict=True):
        row = int(pairs.source[n])
        for second in target.owners[pairs.target[n]]:
            totals[row, second] += float(confidence[n])
            for first in source.owners[row]:
                best = found.get((first, second), _Finding(0, evidence, only_rhymes(judged.features, n)))
                found[first, second] = best._replace(probability=max(best.probability, totals[row, second]))
    return found


def _equivalences(left: Labelled, right: Labelled, encoder: Encoder | None, options: Options) -> Iterator[Equivalence]:
    """A pair is as sure as the geometric mean of its two directions."""
    forward = _one_way(left, right, encoder, options)
    backward = {(a, b): found for (b, a), found in _one_way(right, left, encoder, options).items()}
    for first, second in sorted(forward.keys() | backward.keys()):
        there, back = (way.get((first, second), _Finding()) for way in (forward, backward))
        senses = len(left.owners[left.preferred[first]]) * len(right.owners[right.preferred[second]])
        confidence = min(1, sqrt(there.probability * back.probability)) / senses
        support = Support(round(confidence, 3), there.evidence or back.evidence)
        yield Equivalence(first, second, support, senses > 1 or there.rhyme or back.rhyme)


def choose(
    found: Sequence[Equivalence], language: Mapping[str, str], threshold: float
) -> tuple[dict[str, dict[str, Support | None]], list[Suggestion]]:
    """The surest pairs first, so long as a group gets no second concept of one language.

    Returns each concept's group, as the support for each member's place in it, and the pairs left for review.
    """
    groups: dict[str, dict[str, Support | None]] = {iri: {iri: None} for iri in language}

    def may_join(pair: Equivalence) -> bool:
        return {language[iri] for iri in groups[pair.first]}.isdisjoint(language[iri] for iri in groups[pair.second])

    ordered = sorted(found, key=lambda pair: -pair.support.confidence)
    for pair in ordered:
        if pair.support.confidence >= threshold and not pair.needs_review and may_join(pair):
            members = groups[pair.first] | groups[pair.second]
            members |= {iri: members[iri] or pair.support for iri in (pair.first, pair.second)}
            groups |= dict.fromkeys(members, members)
    suggestions, asked = [], defaultdict[str, int](int)
    for pair in ordered:
        fresh = max(asked[pair.first], asked[pair.second]) < _MOST_SUGGESTIONS
        if pair.support.confidence >= min(_WORTH_A_LOOK, threshold) and fresh and may_join(pair):
            suggestions.append(Suggestion("translation", pair.first, pair.second, pair.support))
            asked[pair.first] += 1
            asked[pair.second] += 1
    return groups, suggestions


def join_languages(draft: Draft, parts: Sequence[Terminology], options: Options) -> Draft:
    """The draft with each group of equivalent concepts made one, and with doubtful pairs as suggestions."""
    parts = [part for part in parts if part.concepts]
    if len(parts) < 2:
        return draft
    sides = {part.index.language.code: labelled_side(part.index, part.concepts, options.weights) for part in parts}
    found: list[Equivalence] = []
    helped = True
    for one, other in combinations(sides, 2):
        encoder = options.encoder if options.encoder and is_multilingual(options.encoder, one, other) else None
        found += _equivalences(sides[one], sides[other], encoder, options)
        helped &= encoder is not None
    language = {concept.iri: part.index.language.code for part in parts for concept in part.concepts}
    groups, suggestions = choose(found, language, options.thresholds.translation)
    smallest = min((part.concepts for part in parts), key=len)
    if not helped and sum(len(groups[concept.iri]) > 1 for concept in smallest) < _WELL_COVERED * len(smallest):
        log.info("Many concepts have no equivalent in another language. %s", ADVICE)
    return merged(replace(draft, suggestions=(*draft.suggestions, *suggestions)), groups)
