"""The default ranker: three small fitted networks over counts, with no tagger."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from onto_induce.analysis.terms.doubts import plausible
from onto_induce.analysis.terms.features import Table, features
from onto_induce.analysis.terms.words import Columns
from onto_induce.weights import Weights
from onto_induce.weights.models import Floats, sigmoid

_SCREEN = 30  # this many of the commonest candidates count as fully central


@dataclass(frozen=True, slots=True)
class Ranking:
    """For each candidate, the probability that it is a term, a whole noun phrase, and a proper name."""

    table: Table
    term: Floats
    noun_phrase: Floats
    name: Floats

    def prominence(self) -> Floats:
        """The order of a listing. Rare names and codes are the surest terms, yet not what a reader wants first."""
        frequency = self.table.frequency
        common = max(2, np.sort(frequency)[-_SCREEN:][0]) if len(frequency) else 2
        central = np.minimum(1, np.log(frequency) / np.log(common))
        crowded = np.clip(np.log10(self.table.index.size / 1e5 + 1e-9), 0, 1)  # a large corpus has thousands of them
        weights = (
            (0.3 + 0.15 * crowded, 1 - central),
            (0.03 + 0.2 * crowded, self.name),
            (0.05 + 0.1 * crowded, 1 - self.noun_phrase),
        )
        return (self.term * np.prod([1 - weight * fault for weight, fault in weights], axis=0)).astype(np.float32)


def relatives(table: Table, name: str, values: Floats) -> Columns:
    """A first model's log-odds for each candidate, for its parts, and for the phrases that it is part of."""
    found = {name: values}
    rows: dict[str, NDArray[np.int64]] = {
        "head": table.at(table.word_rows, table.head),
        "edge": table.at(table.word_rows, table.edge),
        "prefix": table.prefix_rows,
        "suffix": table.suffix_rows,
    }
    longer = np.full(len(table), -8, np.float32)
    for part, row in rows.items():
        found[f"{name}_of_{part}"] = np.where(row >= 0, values[row], values)
        if part in ("prefix", "suffix"):
            np.maximum.at(longer, row[row >= 0], values[row >= 0])
    return found | {f"{name}_of_longer": longer}


def rank(table: Table, weights: Weights) -> Ranking:
    columns = features(table)
    noun_phrase = weights.model("noun-phrases").logit(columns)
    columns |= relatives(table, "noun_phrase", noun_phrase)
    term, name = (weights.model(model).predict(columns) for model in ("terms", "names"))
    return Ranking(table, term * plausible(table), sigmoid(noun_phrase), name)
