"""Candidates that score well but are no terms. The training sets have too few of them to teach this."""

import numpy as np
from numpy.typing import NDArray

from onto_induce.analysis.terms.candidates import LONGEST, Part
from onto_induce.analysis.terms.features import Table
from onto_induce.analysis.terms.words import Neighbour
from onto_induce.weights.models import Floats

_LONGEST_VARIABLE = 7  # characters


def _any_word(table: Table, types: NDArray[np.bool_]) -> NDArray[np.bool_]:
    return np.asarray((types[table.tokens] & table.words).any(axis=1))


def _variable(table: Table) -> NDArray[np.floating]:
    """Short, and among operators and lone letters."""
    sums, frequency = table.usage.sums, table.frequency
    operators = (table.usage.left + table.usage.right)[:, Neighbour.FORMULA] / frequency
    in_formulas = np.clip(np.maximum(operators / 0.25, sums["passage_formula"] / frequency / 0.08), 0, 1)
    short = ~_any_word(table, table.index.vocabulary.length > _LONGEST_VARIABLE)
    return short * in_formulas * np.where(sums["capitals"] > 0.5 * frequency, 0.3, 1)


def _wordless(table: Table) -> NDArray[np.bool_]:
    """With no word of three letters and no acronym. A lone letter passes only as a steady capital, as "C" does."""
    vocabulary, sums = table.index.vocabulary, table.usage.sums
    capital = _any_word(table, vocabulary.matching(r"^[A-Z][+#]*$")) & (sums["capital_first"] > 0.8 * sums["inner"])
    return ~(capital | _any_word(table, vocabulary.matching(r"\p{Latin}{3}|\p{Lu}.*\p{Latin}")))


def _foreign(table: Table) -> NDArray[np.bool_]:
    """In passages of rare words that have no function words."""
    sums = table.usage.sums
    return (sums["passage_prose"] < 0.05 * table.frequency) & (sums["passage_rare"] > 0.4 * table.frequency)


def _vague(table: Table) -> NDArray[np.bool_]:
    """With a modifier that only points, as in "the following command"."""
    vocabulary = table.index.vocabulary
    vague = vocabulary.lemmas.is_in(list(table.index.language.vague_modifiers)).to_numpy()[vocabulary.lemma]
    return (vague[table.tokens] & table.words & (np.arange(LONGEST) != table.head[:, None])).any(axis=1)


def _disagreeing(table: Table) -> NDArray[np.bool_]:
    """Where the head comes first, a singular noun and a plural adjective are the end of a longer phrase."""
    vocabulary, sums = table.index.vocabulary, table.usage.sums
    has_plural = np.bincount(vocabulary.lemma, vocabulary.inflected) > 0
    two_words = (table.usage.length == 2) & (table.parts[:, 1] == Part.WORD) & table.index.language.head_first
    unlike = (sums["inflected_first"] == 0) & (sums["inflected_last"] == table.frequency)
    return two_words & unlike & has_plural[vocabulary.lemma[table.tokens[:, 0]]]


def plausible(table: Table) -> Floats:
    """A factor for each candidate's probability, from 0.1 to 1."""
    vocabulary = table.index.vocabulary
    strange = ~_any_word(table, (table.lemmas["listed"] > 0)[vocabulary.lemma] & (vocabulary.length > 2))
    doubts = strange * _variable(table), strange & _foreign(table), _wordless(table), _vague(table), _disagreeing(table)
    return (1 - 0.9 * np.max(doubts, axis=0)).astype(np.float32)
