"""Fits the choice of concepts on term lists (`gold_no_names.tsv`) and on reference thesauri (`gold.ttl`).

A thesaurus covers only a branch of its corpus, so it teaches the order of candidates but not how many are right.
Each thesaurus therefore gets an intercept of its own, which the saved model leaves out.
"""

from dataclasses import replace
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from onto_induce import formats
from onto_induce.analysis.terms.concepts import concept_features
from onto_induce.analysis.terms.features import tabulate
from onto_induce.analysis.terms.ranking import rank
from onto_induce.api.corpus import load_indexes
from onto_induce.pipeline.concepts import read_findings, signs
from onto_induce.weights import Weights
from onto_induce.weights.models import Layer, Model
from training.fitting import arguments, fit_network, save, stack
from training.terms import read_gold

Examples = tuple[dict[str, NDArray], NDArray[np.bool_], bool]  # features; in the gold; the gold is a thesaurus
_THESAURUS_WEIGHT = 3  # there are about three term lists to each thesaurus


def examples(folder: Path, weights: Weights) -> Examples:
    index = load_indexes(folder / "corpus.jsonl.gz")[0]
    said = signs(index, read_findings(index, weights))
    ranking = rank(tabulate(index, wanted=said.phrases()), weights)
    if branch := (folder / "gold.ttl").exists():
        gold = [label.text for c in formats.load(folder / "gold.ttl").concepts.values() for label in c.labels]
    else:
        gold = list(read_gold(folder / "gold_no_names.tsv"))
    rows = ranking.noun_phrase > 0.2
    columns = {name: column[rows] for name, column in concept_features(ranking, said).items()}
    return columns, ranking.table.marks(gold)[rows], branch


def fit(sets: list[Examples]) -> Model:
    columns = stack([found for found, _, _ in sets])
    owner = np.repeat(np.arange(len(sets)), [len(labels) for _, labels, _ in sets])
    intercepts = {f"set {n}": owner == n for n, (_, _, branch) in enumerate(sets) if branch}
    share = np.array([1000 * (_THESAURUS_WEIGHT if branch else 1) / labels.sum() for _, labels, branch in sets])
    model = fit_network(columns | intercepts, np.concatenate([labels for _, labels, _ in sets]), share[owner], C=0.01)
    ((layer,),) = model.networks
    return replace(model, features=tuple(columns), networks=((Layer(layer.weights[:, : len(columns)], layer.biases),),))


def main() -> None:
    options = arguments(__doc__).parse_args()
    weights = Weights(options.output if any(options.output.glob("*.json")) else None)
    save(fit([examples(folder, weights) for folder in options.sets]), options.output, "concepts")


if __name__ == "__main__":
    main()
