"""Which terms deserve a concept: noun phrases with enough evidence, and the general terms above them."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from onto_induce.analysis.terms.candidates import MOST_CANDIDATES, Part
from onto_induce.analysis.terms.features import Table
from onto_induce.analysis.terms.ranking import Ranking
from onto_induce.analysis.terms.words import Columns, Neighbour
from onto_induce.weights.models import Floats, Model

Said = Sequence[tuple[str, float]]  # phrases, each with how sure we are of what the text does with it
_FAMILY = 3  # a head word of this many concepts is worth having above them
_COMMON = 20  # uses
_ALONE = 0.15  # the share of its uses in which a whole term has no modifier


class Signs(NamedTuple):
    """What the documents do with phrases, besides using them."""

    titles: Said
    defined: Said
    genera: Said
    renamed: Said  # given an acronym or an alias
    short_forms: Said

    def phrases(self) -> list[str]:
        """Those that deserve a look however rare they are. In a huge corpus, the most insisted on."""
        tally: defaultdict[str, float] = defaultdict(float)
        for said in self[:-1]:
            for phrase, weight in said:
                tally[phrase] += weight
        return sorted(tally, key=tally.__getitem__, reverse=True)[: MOST_CANDIDATES // 2]


def _tally(table: Table, said: Said) -> Floats:
    rows = table.rows([phrase for phrase, _ in said])
    return np.bincount(rows + 1, [weight for _, weight in said], len(table) + 1)[1:].astype(np.float32)


def _logit(probability: Floats) -> Floats:
    return np.log((probability + 1e-3) / (1 + 1e-3 - probability))


def head_rows(table: Table) -> NDArray[np.int64]:
    """The row of each candidate with one modifier less: "lung cancer" for "metastatic lung cancer"."""
    shorter_end = table.index.language.head_first | (table.head < table.usage.length - 1)
    return np.where(shorter_end, table.prefix_rows, table.suffix_rows)


def _family_sizes(table: Table, members: Floats) -> Floats:
    """For each candidate, the sum of `members` over the longer candidates that it is the head of."""
    above = np.append(head_rows(table), -1)
    total, rows = np.zeros(len(table) + 1), above[:-1]
    while (rows >= 0).any():
        total += np.bincount(rows + 1, members, len(total))
        rows = above[rows]
    return total[1:].astype(np.float32)


def concept_features(ranking: Ranking, signs: Signs) -> Columns:
    table = ranking.table
    likely = ranking.term * ranking.noun_phrase * (1 - ranking.name)
    frequency, closed = table.frequency.astype(np.float32), table.usage.sums["closed"]
    columns = {
        "term": _logit(ranking.term),
        "noun_phrase": np.minimum(_logit(ranking.noun_phrase), 3),
        "name": np.maximum(_logit(ranking.name), -2),
        "frequency": np.log(np.minimum(frequency, 200)),
        "closed": np.log1p(np.minimum(closed, 20)),
        "closed_share": closed / frequency,
        "sections": np.log(np.minimum(table.usage.sums["sections"], 20)),
        "family": np.log1p(_family_sizes(table, likely)),
        "single": table.words.sum(axis=1) == 1,
        "connectors": (table.parts == Part.CONNECTOR).any(axis=1),
        "listed": (table.usage.left + table.usage.right)[:, [Neighbour.COMMA, Neighbour.COORDINATOR]].sum(axis=1)
        / (frequency + 1),
        "capitals": table.usage.sums["capitals"] / frequency,
    }
    columns |= {name: np.log1p(np.minimum(_tally(table, said), 20)) for name, said in signs._asdict().items()}
    return {name: np.asarray(column, np.float32) for name, column in columns.items()}


def concept_confidence(ranking: Ranking, signs: Signs, model: Model, names: bool) -> Floats:
    """The probability that a candidate belongs in the thesaurus. A spelled-out acronym is a label, not a concept."""
    columns = concept_features(ranking, signs)
    if names:
        columns["name"] = np.full(len(ranking.table), -2, np.float32)
    vouched = np.minimum(1, columns["titles"] + columns["renamed"] + 0.5 * columns["defined"])
    # A head that seldom stands alone, such as "oxidase deficiency", is only a piece of other terms.
    alone = np.clip(columns["closed_share"] / _ALONE, 0.3, 1)
    whole = np.maximum(np.clip(2 * ranking.noun_phrase - 0.6, 0, 1) * alone, 0.9 * vouched)
    whole *= np.where(ranking.table.frequency > 1, 1, np.maximum(0.6, vouched))
    common = 1 if names else np.minimum(1, 2 * (1 - ranking.name))
    abbreviated = (columns["short_forms"] > 0.4) & (columns["capitals"] > 0.5)
    return (model.predict(columns) * whole * common * np.where(abbreviated, 0.3, 1)).astype(np.float32)


def choose(table: Table, confidence: Floats, signs: Signs, threshold: float, most: int) -> NDArray[np.int64]:
    """The rows of the best candidates.

    A limit spares those that head a family of others, are in common use, or have a second name in the text.
    """
    renamed = np.minimum(1, _tally(table, signs.renamed))
    worth = confidence * np.sqrt(np.log1p(np.minimum(table.frequency, _COMMON)) + renamed)
    order = np.lexsort((-table.frequency, -worth))
    order = order[confidence[order] >= threshold]
    best = np.zeros(len(table), np.float32)
    best[order[:most]] = 1
    general = _family_sizes(table, best)[order] >= _FAMILY
    return order[np.sort(np.argsort(~general, kind="stable")[:most])]
