"""Fits the model that judges definitional contexts.

Each set is a folder with `corpus.jsonl.gz`, of one sentence or paragraph a record, and `gold.tsv` (id, is_definition,
term, genus). A candidate is right if its record holds a definition of its term.
"""

import re
from collections import defaultdict
from functools import partial
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from onto_induce.analysis.definitions import THRESHOLD, described_candidates
from onto_induce.analysis.definitions.candidates import Candidates
from onto_induce.analysis.definitions.genre import adjusted
from onto_induce.analysis.phrases import document_ids, phrases
from onto_induce.tables import read_table
from training.findings import Examples, f1, parser, read_index, train
from training.fitting import fit_trees, stack

fit = partial(fit_trees, max_iter=200, max_leaf_nodes=14, l2_regularization=10)


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text.lower())


def _same_term(found: str, gold: str) -> bool:
    """Half of the shorter one's words are shared, or the gold names no term."""
    ours, theirs = set(_words(found)), set(_words(gold))
    return not theirs or 2 * len(ours & theirs) >= max(1, min(len(ours), len(theirs)))


def _gold(folder: Path) -> tuple[dict[str, list[str]], dict[str, set[str]]]:
    """The terms that each record defines, and the last words of their genera."""
    terms, genera = defaultdict(list), {}
    for row in read_table(folder / "gold.tsv", columns=("id", "is_definition", "term")).iter_rows(named=True):
        if row["is_definition"] == "1":
            terms[row["id"]].append(row["term"])
            if row.get("genus"):
                genera[row["id"]] = {word for genus in row["genus"].split("|") for word in _words(genus)[-1:]}
    return dict(terms), genera


def examples(folder: Path) -> Examples:
    index, (terms, genera) = read_index(folder), _gold(folder)
    candidates, features = zip(*described_candidates(index), strict=True)
    found = Candidates(*map(np.concatenate, zip(*candidates, strict=True)))
    ids, named = document_ids(index, found.first), phrases(index, found.term_first, found.term_stop)
    heads = np.where(found.is_a, index.tokens[found.genus_stop - 1], 0)

    def score(confidence: NDArray) -> dict[str, float]:
        confidence = adjusted(index, found, confidence)
        best = {ids[row]: heads[row] for row in np.argsort(confidence) if confidence[row] >= THRESHOLD}
        right = sum(
            bool(set(_words(index.vocabulary.words[head])[-1:]) & genera.get(id, set())) for id, head in best.items()
        )
        genus = {"genus_f1": 200 * right / (len(best) + len(genera))} if genera else {}
        return {"f1": f1(set(best), set(terms))} | genus

    labels = [
        any(_same_term(term.text, gold) for gold in terms.get(id, ())) for id, term in zip(ids, named, strict=True)
    ]
    return Examples(folder.name, stack(features), np.array(labels), ids, score)


if __name__ == "__main__":
    options = parser(__doc__).parse_args()
    train("definitions", [examples(folder) for folder in options.sets], fit, options.output, options.evaluate)
