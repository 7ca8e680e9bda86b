"""Second names that a text states: "hypertension, also called high blood pressure"."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from onto_induce.analysis.aliases.features import Candidates, describe
from onto_induce.analysis.aliases.patterns import Found, Matcher, Shape
from onto_induce.analysis.arrays import Columns, best_of_each
from onto_induce.analysis.passages import match_passages
from onto_induce.analysis.phrases import Phrase, Spans, document_ids, phrases
from onto_induce.analysis.tagging import Tag, tag
from onto_induce.text.index import Index
from onto_induce.text.language import Kind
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

    @property
    def stated(self) -> bool:
        """Whether a word such as "called" says that they are two names."""
        return self.pattern not in _PATTERNS.values()


def _is_no_name(index: Index, found: Candidates) -> NDArray[np.bool_]:
    """With no word such as "called", an acronym, a figure or a pronunciation is no alias: "(CF)", "(uh-NEE-me-uh)"."""
    shouted = index.vocabulary.matching(r"\p{Lu}.*\p{Lu}|\p{N}|^.$")
    respelled = index.vocabulary.matching(r"^\p{L}{2,6}(?:-\p{L}{1,6})+$")
    term, alias = Spans(found.term_first, found.term_stop), Spans(found.first, found.stop)
    tokens = index.tokens[alias.positions]
    doubtful = term.mean(shouted[index.tokens[term.positions]]) >= 0.5
    doubtful |= alias.mean((shouted | respelled)[tokens]) >= 0.5
    numbers = index.vocabulary.kind[tokens] == Kind.NUMBER
    doubtful |= alias.total(numbers & (alias.positions < found.stop[alias.owner] - 1)) > 0  # a quantity
    return doubtful & np.isin(found.shape, [Shape.BRACKETS, Shape.OR])


def described_candidates(index: Index) -> tuple[Candidates, Columns]:
    tagged, head_first = tag(index), index.language.head_first
    rows, origins = match_passages(
        index, 1, len(index.tokens), "aliases", lambda tags: Matcher(tags, head_first).candidates(), len(Found._fields)
    )
    table = rows + origins[:, None] * [name not in ("shape", "rank") for name in Found._fields]
    every = Candidates(*table.T)
    pointed_at = tagged.tags[every.term_first - 1] == Tag.ANAPHOR  # "this form, also called"
    found = Candidates(*table[~(_is_no_name(index, every) | pointed_at)].T)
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
