"""Second names that a text states: "hypertension, also called high blood pressure"."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from onto_induce.analysis.aliases.features import Candidates, describe
from onto_induce.analysis.aliases.patterns import Found, Matcher, Shape
from onto_induce.analysis.phrases import Columns, Phrase, Spans, best_of_each, document_ids, phrases
from onto_induce.analysis.tagging import tag
from onto_induce.text.index import Index
from onto_induce.weights.models import Model

__all__ = ["Alias", "described_candidates", "find_aliases"]

_PATTERNS = {Shape.BRACKETS: "name in brackets", Shape.OR: "name after or"}


@dataclass(frozen=True, slots=True)
class Alias:
    document: str
    term: Phrase
    alias: Phrase
    pattern: str  # in plain words
    confidence: float


def _is_no_name(index: Index, found: Candidates) -> NDArray[np.bool_]:
    """Bare brackets that hold an acronym, a symbol or a pronunciation: "(CF)", "(BRCA1)", "(uh-NEE-me-uh)"."""
    alias = Spans(found.first, found.stop)
    shouted = index.vocabulary.matching(r"\p{Lu}.*[\p{Lu}\p{N}]|^.$")[index.tokens[alias.positions]]
    respelled = index.vocabulary.matching(r"^\p{Ll}{1,4}-\p{Ll}{1,4}(?:-|$)")[index.tokens[alias.positions]]
    return (found.shape == Shape.BRACKETS) & (alias.total(shouted) > 0) & (alias.mean(shouted | respelled) > 0.5)


def described_candidates(index: Index) -> tuple[Candidates, Columns]:
    tagged = tag(index)
    rows = list(Matcher(tagged.string, index.language.head_first).candidates(1, len(index.tokens)))
    table = np.array(rows, np.int64).reshape(-1, len(Found._fields))
    found = Candidates(*table[~_is_no_name(index, Candidates(*table.T))].T)
    return found, describe(index, tagged, found)


def find_aliases(index: Index, model: Model, min_confidence: float = 0.2) -> list[Alias]:
    """Each place where two names are given for one thing, in the order of the text."""
    found, features = described_candidates(index)
    confidence = model.predict(features)
    best = best_of_each(found.first, confidence)
    best = best[confidence[best] >= min_confidence]
    terms = phrases(index, found.term_first[best], found.term_stop[best])
    aliases = phrases(index, found.first[best], found.stop[best])
    patterns = [_PATTERNS.get(shape, "stated synonym") for shape in found.shape[best].tolist()]
    return list(map(Alias, document_ids(index, found.first[best]), terms, aliases, patterns, confidence[best].tolist()))
