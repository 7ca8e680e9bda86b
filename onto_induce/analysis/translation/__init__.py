"""Translations of terms, from two corpora that are not translations of each other."""

from dataclasses import dataclass

import numpy as np

from onto_induce.analysis.arrays import Ints, ranks
from onto_induce.analysis.translation.evidence import passages, reasons
from onto_induce.analysis.translation.rounds import Judged
from onto_induce.analysis.translation.side import Side
from onto_induce.model import Evidence

METHODS = ("combined", "nazar")
THRESHOLD = 0.5


@dataclass(frozen=True, slots=True)
class Translation:
    source: str
    target: str
    rank: int  # from 1
    confidence: float
    lang: str  # of the target
    evidence: tuple[Evidence, ...]  # a passage of each corpus, then the reasons


def evidence_for(source: Side, target: Side, judged: Judged, chosen: Ints) -> list[tuple[Evidence, ...]]:
    """For each of the chosen pairs."""
    pairs = judged.pairs.select(chosen)
    left, right = passages(source, pairs.source, "source term"), passages(target, pairs.target, "translation")
    return [
        (*filter(None, (left.get(s), right.get(t))), *reasons(judged.features, n))
        for n, s, t in zip(chosen.tolist(), pairs.source.tolist(), pairs.target.tolist(), strict=True)
    ]


def best_translations(source: Side, target: Side, judged: Judged, top: int | None, least: float) -> list[Translation]:
    """Of each given term in turn, the best first."""
    pairs, confidence = judged.pairs, judged.confidence
    rank = ranks(pairs.source, confidence)
    chosen = np.flatnonzero((pairs.source < len(source.given)) & (confidence >= least) & (rank < (top or len(rank))))
    chosen = chosen[np.argsort(rank[chosen], kind="stable")]
    found: dict[int, list[tuple]] = {}
    columns = target.labels(pairs.target[chosen]), evidence_for(source, target, judged, chosen)
    for n, label, evidence in zip(chosen.tolist(), *columns, strict=True):
        record = label, int(rank[n]) + 1, float(confidence[n]), target.language.code, evidence
        found.setdefault(int(pairs.source[n]), []).append(record)
    return [
        Translation(term, *record) for n, term in enumerate(source.given) for record in found.get(source.same[n], ())
    ]
