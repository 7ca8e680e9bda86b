"""Fits the model that pairs short forms with long forms.

Each set is a folder with `corpus.jsonl.gz` and `gold.tsv` (id, short, long). Pairs in a `synonyms.tsv` of the same
columns count neither way in the figures.
"""

from functools import partial
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from onto_induce.analysis.acronyms import THRESHOLD, described_candidates
from onto_induce.analysis.arrays import best_of_each
from onto_induce.analysis.phrases import document_ids
from onto_induce.tables import read_table
from training.findings import Examples, f1, parser, read_index, train
from training.fitting import fit_trees, stack

Pair = tuple[str, str, str]
fit = partial(fit_trees, max_iter=200, max_leaf_nodes=14, l2_regularization=5)


def _pair(document: str, short: str, long: str) -> Pair:
    return document, " ".join(short.lower().split()), " ".join(long.lower().split())


def _pairs(path: Path) -> set[Pair]:
    columns = ("id", "short", "long")
    return {_pair(*row) for row in read_table(path, columns=columns).select(columns).rows()} if path.exists() else set()


def examples(folder: Path) -> Examples:
    index, gold = read_index(folder), _pairs(folder / "gold.tsv")
    neutral = _pairs(folder / "synonyms.tsv") - gold
    candidates, features = zip(*described_candidates(index), strict=True)
    pairs: list[Pair] = []
    for found in candidates:
        shorts, longs = index.texts(found.short_first, found.short_stop), index.texts(found.long_first, found.long_stop)
        pairs += map(_pair, document_ids(index, found.short_first), shorts, longs)
    sites = np.concatenate([found.short_first for found in candidates])

    def score(confidence: NDArray) -> dict[str, float]:
        listed = {pairs[row] for row in best_of_each(sites, confidence) if confidence[row] >= THRESHOLD} - neutral
        return {"precision": 100 * len(listed & gold) / max(1, len(listed)), "f1": f1(listed, gold)}

    labels = np.array([pair in gold for pair in pairs])
    return Examples(folder.name, stack(features), labels, [pair[0] for pair in pairs], score)


if __name__ == "__main__":
    options = parser(__doc__).parse_args()
    train("acronyms", [examples(folder) for folder in options.sets], fit, options.output, options.evaluate)
