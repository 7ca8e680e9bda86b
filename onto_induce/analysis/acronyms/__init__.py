"""Abbreviations that a text spells out: "magnetic resonance imaging (MRI)"."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from onto_induce.analysis.acronyms.alignment import type_letters
from onto_induce.analysis.acronyms.candidates import Candidates, Shapes, find_candidates
from onto_induce.analysis.acronyms.features import agreeing_shares, describe
from onto_induce.analysis.arrays import Columns, Floats, best_of_each
from onto_induce.analysis.passages import score_passages
from onto_induce.analysis.phrases import Phrase, Positions, document_ids, phrases, stretches
from onto_induce.analysis.tagging import tag
from onto_induce.text.index import Index
from onto_induce.weights.models import Model

__all__ = ["THRESHOLD", "Acronym", "described_candidates", "find_acronyms"]

THRESHOLD = 0.35


@dataclass(frozen=True, slots=True)
class Acronym:
    document: str
    short: Phrase
    long: Phrase
    confidence: float
    spelled: bool = True  # the long form accounts for every letter, which it does not in "phenytoin (DPH)"


def _candidates(index: Index, shapes: Shapes) -> Iterator[tuple[Candidates, Floats]]:
    """Those of each stretch, with their `agreeing_shares`. No two stretches share the number of a site."""
    for first, stop in stretches(index):
        found = find_candidates(index, tag(index), shapes, first, stop)
        if len(found.site):
            yield found._replace(site=found.site + (first << 24)), agreeing_shares(index, found)


def described_candidates(index: Index) -> Iterator[tuple[Candidates, Columns]]:
    """The candidate pairs of each stretch of the corpus, with their features."""
    shapes, letters = Shapes(index, tag(index)), type_letters(index)
    return (
        (found, describe(index, shapes, letters, found, agreeing)) for found, agreeing in _candidates(index, shapes)
    )


def find_acronyms(index: Index, model: Model, min_confidence: float = THRESHOLD) -> list[Acronym]:
    """Each occurrence of a short form beside its long form, in the order of the text."""
    shapes, letters = Shapes(index, tag(index)), type_letters(index)
    if not (parts := list(_candidates(index, shapes))):
        return []
    table, agreeing = (
        np.hstack([np.stack(found) for found, _ in parts]),
        np.concatenate([shares for _, shares in parts]),
    )
    found, kind = Candidates(*table), f"acronyms by {model.checksum()}"

    def score(rows: Positions) -> Floats:
        features = describe(index, shapes, letters, Candidates(*table.take(rows, axis=1)), agreeing[rows])
        in_order = (features["unmatched"] == 0) & (features["strays"] == 0)
        return np.column_stack([model.predict(features), in_order | (features["any_order"] == 1)])

    ends = (end - found.short_first for end in (found.short_stop, found.long_first, found.long_stop))
    marks = found.layout, *ends, agreeing.view(np.int32)
    confidence, spelled = score_passages(index, kind, found.short_first, marks, score, found.site).reshape(-1, 2).T
    best = best_of_each(found.short_first, confidence)
    best = best[confidence[best] >= min_confidence]
    shorts = phrases(index, found.short_first[best], found.short_stop[best])
    longs = phrases(index, found.long_first[best], found.long_stop[best])
    documents = document_ids(index, found.short_first[best])
    return list(map(Acronym, documents, shorts, longs, confidence[best].tolist(), (spelled[best] > 0).tolist()))
