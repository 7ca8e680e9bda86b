"""Definitional contexts, after Aguilar and Acosta (2016): a term, a cue, a genus and a differentia."""

from collections.abc import Iterator

import numpy as np

from onto_induce.analysis.arrays import Columns, Floats, best_of_each
from onto_induce.analysis.definitions.candidates import Candidates, find_candidates
from onto_induce.analysis.definitions.features import Describer
from onto_induce.analysis.definitions.genre import adjusted
from onto_induce.analysis.definitions.patterns import Pattern
from onto_induce.analysis.definitions.table import DefinitionalContext, Definitions, contexts, tabulated
from onto_induce.analysis.passages import score_passages
from onto_induce.analysis.phrases import Positions
from onto_induce.analysis.tagging import tag
from onto_induce.text.index import Index
from onto_induce.weights.models import Model

__all__ = [
    "THRESHOLD",
    "DefinitionalContext",
    "Definitions",
    "Pattern",
    "contexts",
    "described_candidates",
    "find_definitions",
]

THRESHOLD = 0.3


def described_candidates(index: Index) -> Iterator[tuple[Candidates, Columns]]:
    """The candidates of each stretch of the corpus, with their features."""
    describer = Describer(index, tag(index))
    return ((found, describer.describe(found)) for found in find_candidates(index))


def find_definitions(index: Index, model: Model, min_confidence: float = 0.1, most: int | None = None) -> Definitions:
    """The definitional contexts of a corpus, or the `most` surest of them, in the order of the text."""
    table = np.hstack([np.zeros((len(Candidates._fields), 0), np.int64), *map(np.stack, find_candidates(index))])
    found, describer = Candidates(*table), Describer(index, tag(index))

    def score(rows: Positions) -> Floats:
        return model.predict(describer.describe(Candidates(*table.take(rows, axis=1))))

    sure = score_passages(index, f"definitions by {model.checksum()}", found.first, [found.shape], score)
    confidence = adjusted(index, found, sure)
    best = best_of_each(found.cue, confidence)
    best = best[confidence[best] >= min_confidence]
    best = best[np.sort(np.argsort(-confidence[best], kind="stable")[:most])]
    return tabulated(index, Candidates(*table[:, best]), confidence[best])
