"""Why a translation was chosen, in words and passages that a curator can check."""

import numpy as np

from onto_induce.analysis.arrays import Columns, Ints
from onto_induce.analysis.quotes import good_quotes
from onto_induce.analysis.translation.side import Side
from onto_induce.model import Evidence

_REASONS = (  # a feature, the value at which it is worth naming, and its name
    ("listed", 1, "seed dictionary"),
    ("acronym", 0.3, "shared acronym"),
    ("target_weakest", 0.4, "word-by-word translation"),
    ("cognate", 0.7, "similar spelling"),
    ("all_letters", 1, "similar spelling"),
    ("encoder_below_best", -0.5, "multilingual encoder"),
    ("window_above_mean", 3, "similar contexts"),
    ("phrases_above_mean", 3, "similar contexts"),
    ("children_agree", 0.5, "equivalent narrower terms"),
    ("parents_agree", 0.5, "equivalent broader terms"),
)


def reasons(features: Columns, pair: int) -> tuple[Evidence, ...]:
    named = (name for feature, least, name in _REASONS if feature in features and features[feature][pair] >= least)
    return tuple(map(Evidence, dict.fromkeys(named)))


def passages(side: Side, rows: Ints, method: str) -> dict[int, Evidence]:
    """A sentence of a readable length for each of these rows that occurs."""
    return good_quotes(side.index, side.mentions.select(np.isin(side.mentions.term, rows)), method)


def only_rhymes(features: Columns, pair: int) -> bool:
    """Whether two words look alike but start differently, in a way that no other pair shows. Such are seldom kin."""
    alike = features["letters"][pair] >= 0.7 and 0.5 < features["cognate"][pair] < 0.9
    return bool(alike and not features["same_start"][pair] and not features["listed"][pair])
