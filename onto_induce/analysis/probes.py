"""A word's class shows in its related forms: "pumped" is common, so "pump" may be a verb."""

from collections.abc import Sequence

import numpy as np
import polars as pl

from onto_induce.analysis.arrays import Floats
from onto_induce.text.general import GeneralModel
from onto_induce.text.language import Rule


def commonest_form(
    words: pl.Series, rules: Sequence[Rule], model: GeneralModel, absent: float, least_stem: int = 0
) -> Floats:
    """The Zipf value of the commonest word that a rule makes of each. A rule must leave `least_stem` letters."""
    best = np.full(len(words), absent, np.float32)
    for old, new in rules:
        fits = words.str.ends_with(old) & (words.str.len_chars() >= len(old) + least_stem)
        forms, at = words.filter(fits).str.strip_suffix(old) + new, np.flatnonzero(fits.to_numpy())
        best[at] = np.maximum(best[at], np.array([model.get(form, absent) for form in forms.to_list()], np.float32))
    return best
