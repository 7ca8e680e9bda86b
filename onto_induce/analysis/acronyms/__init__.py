"""Abbreviations that a text spells out: "magnetic resonance imaging (MRI)"."""

from collections.abc import Iterator
from dataclasses import dataclass

from onto_induce.analysis.acronyms.alignment import type_letters
from onto_induce.analysis.acronyms.candidates import Candidates, Shapes, find_candidates
from onto_induce.analysis.acronyms.features import describe
from onto_induce.analysis.arrays import Columns, best_of_each
from onto_induce.analysis.phrases import Phrase, document_ids, phrases, stretches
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


def described_candidates(index: Index) -> Iterator[tuple[Candidates, Columns]]:
    """The candidate pairs of each stretch of the corpus, with their features."""
    tagged = tag(index)
    shapes, letters = Shapes(index, tagged), type_letters(index)
    for first, stop in stretches(index):
        found = find_candidates(index, tagged, shapes, first, stop)
        if len(found.site):
            yield found, describe(index, tagged, shapes, letters, found)


def find_acronyms(index: Index, model: Model, min_confidence: float = THRESHOLD) -> list[Acronym]:
    """Each occurrence of a short form beside its long form, in the order of the text."""
    acronyms: list[Acronym] = []
    for found, features in described_candidates(index):
        confidence = model.predict(features)
        best = best_of_each(found.short_first, confidence)
        best = best[confidence[best] >= min_confidence]
        shorts = phrases(index, found.short_first[best], found.short_stop[best])
        longs = phrases(index, found.long_first[best], found.long_stop[best])
        in_order = (features["unmatched"] == 0) & (features["strays"] == 0)
        spelled = (in_order | (features["any_order"] == 1))[best].tolist()
        documents = document_ids(index, found.short_first[best])
        acronyms += map(Acronym, documents, shorts, longs, confidence[best].tolist(), spelled)
    return acronyms
