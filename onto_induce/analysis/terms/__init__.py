"""Term extraction: candidates, their features, a ranking, and the terms as they are written."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
import polars as pl
from numpy.typing import NDArray

from onto_induce.analysis.terms.doubts import plausible
from onto_induce.analysis.terms.features import Table, tabulate
from onto_induce.analysis.terms.forms import forms
from onto_induce.analysis.terms.labels import Labeller
from onto_induce.analysis.terms.measures import MEASURES, gillam
from onto_induce.analysis.terms.ranking import Ranking, rank
from onto_induce.errors import InputError
from onto_induce.text.general import GeneralModel
from onto_induce.text.index import Index
from onto_induce.text.mentions import Mentions, find
from onto_induce.weights import Weights
from onto_induce.wording import one_of

MIN_CONFIDENCE = 0.4


@dataclass(frozen=True, slots=True)
class Term:
    term: str
    confidence: float  # that a terminologist would list it, by the fitted ranker whatever the method
    frequency: int
    forms: tuple[str, ...]  # its spellings and inflections in the text, the commonest first
    is_name: bool
    lang: str
    score: float  # what the method ranks by
    noun_phrase: float  # the probability that it is a whole noun phrase


def examples(table: Table, rows: NDArray[np.int64]) -> list[str]:
    """Each candidate as it is first written."""
    first = table.usage.first[rows]
    return table.index.texts(first, first + table.usage.length[rows])


def _abbreviate_common_nouns(index: Index, mentions: Mentions) -> NDArray[np.bool_]:
    """The terms that stand as "DVT" does in "deep vein thrombosis (DVT)". Their capitals make them no names."""
    vocabulary, found = index.vocabulary, np.zeros(mentions.terms, bool)
    bracketed = mentions.select(vocabulary.among(["("])[index.tokens[mentions.first - 1]])
    short, before = (vocabulary.types.gather(index.tokens[bracketed.first - back]) for back in (0, 2))
    spelled = pl.select(
        pl.lit(short).str.to_lowercase().str.contains(pl.lit(before).str.head(1), literal=True)
    ).to_series()
    found[bracketed.term[(spelled & short.str.contains(r"\p{Lu}.*\p{Lu}") & (before != "")).to_numpy()]] = True
    return found


def describe(ranking: Ranking, rows: NDArray[np.int64], scores: NDArray) -> tuple[list[Term], Mentions]:
    """The candidates in these rows as terms, and their mentions."""
    table = ranking.table
    mentions, label = find(table.index, examples(table, rows), acronyms=False), Labeller(table.index)
    names = ranking.name > 0.5
    names[rows] &= ~_abbreviate_common_nouns(table.index, mentions)
    columns = (ranking.term, table.frequency, names, scores, ranking.noun_phrase)
    terms = []
    for spellings, *values in zip(forms(table.index, mentions), *(c[rows].tolist() for c in columns), strict=True):
        confidence, frequency, is_name, score, noun_phrase = values
        written = tuple(form.text for form in spellings)
        code = table.index.language.code
        terms.append(Term(label(spellings, is_name), confidence, frequency, written, is_name, code, score, noun_phrase))
    return terms, mentions


def rank_terms(
    index: Index,
    weights: Weights,
    *,
    top: int | None = None,
    min_confidence: float | None = None,
    method: str | None = None,
    z_score: float | None = None,
    general: GeneralModel | None = None,
    stop: Sequence[str] = (),
    keep: Sequence[str] = (),
) -> list[Term]:
    """The best `top` terms, or all that reach `min_confidence`; best first, and those to `keep` before the rest."""
    if method:
        one_of(method, MEASURES, "term measure")
    if z_score is not None and method != "weirdness":
        raise InputError("A z-score selects words only for the method weirdness. Add that method, or leave it out.")
    ranking = rank(tabulate(index, general, keep), weights)
    table = ranking.table
    measure = partial(gillam, z_score=z_score) if method == "weirdness" else MEASURES.get(method or "")
    if measure:
        scores = np.where(plausible(table) > 0.5, measure(table, ranking.noun_phrase > 0.5), -np.inf)
    else:
        scores = ranking.prominence()
    if min_confidence is None:
        min_confidence = 0 if top or method else MIN_CONFIDENCE
    kept = table.marks(keep)
    rows = np.flatnonzero(kept | np.isfinite(scores) & (ranking.term >= min_confidence) & ~table.marks(stop))
    rows = rows[np.lexsort((-table.frequency[rows], -scores[rows], ~kept[rows]))][:top]
    return describe(ranking, rows, np.where(np.isfinite(scores), scores, 0))[0]
