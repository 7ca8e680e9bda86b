"""Fits the term ranker and the proper-name model on ACTER-style sets.

A set is a folder named LANG-DOMAIN with `corpus.jsonl.gz`, `gold.tsv` (term, label) and perhaps `extra.jsonl.gz`.
"""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from onto_induce.analysis.terms.features import Table, features, tabulate
from onto_induce.analysis.terms.ranking import relatives
from onto_induce.api.corpus import load_indexes
from onto_induce.weights import Weights
from onto_induce.weights.models import Model
from training.fitting import arguments, average, fit_network, save, stack

Examples = tuple[dict[str, NDArray], NDArray[np.bool_], NDArray[np.bool_]]  # features; is a term; is a name


def read_gold(path: Path) -> dict[str, str]:
    return dict(line.split("\t") for line in path.read_text("utf-8").splitlines()[1:])


def _examples(table: Table, rows: NDArray[np.bool_], gold: dict[str, str], weights: Weights) -> Examples:
    columns = features(table)
    columns |= relatives(table, "noun_phrase", weights.model("noun-phrases").logit(columns))
    common = table.marks([term for term, label in gold.items() if label != "Named_Entity"])
    term = table.marks(list(gold))
    return {name: column[rows] for name, column in columns.items()}, term[rows], (term & ~common)[rows]


def examples(folder: Path, weights: Weights) -> list[Examples]:
    """The annotated corpus's candidates, and the same ones as a larger corpus shows them."""
    gold, small = read_gold(folder / "gold.tsv"), tabulate(load_indexes(folder / "corpus.jsonl.gz")[0])
    large = tabulate(load_indexes(sorted(folder.glob("*.jsonl.gz")))[0])
    judged = np.isin(large.hashes, small.hashes) & (large.frequency > 1)
    return [_examples(small, small.frequency > 0, gold, weights), _examples(large, judged, gold, weights)]


def fit(sets: list[Examples]) -> dict[str, Model]:
    columns = stack([found for found, _, _ in sets])
    term, name = (np.concatenate([found[n] for found in sets]) for n in (1, 2))
    weight = 1 + 0.5 * columns["evidence"]  # the top of the list is made of frequent candidates
    rankers = [fit_network(columns, term, weight, (32,), max_iter=6, alpha=0.7, random_state=n) for n in range(3)]
    of_terms = {key: column[term] for key, column in columns.items()}
    return {"terms": average(rankers), "names": fit_network(of_terms, name[term], None, (16,), max_iter=12, alpha=0.5)}


def main() -> None:
    options = arguments(__doc__).parse_args()
    weights = Weights(options.output if (options.output / "noun-phrases.json").exists() else None)
    for name, model in fit([found for folder in options.sets for found in examples(folder, weights)]).items():
        save(model, options.output, name)


if __name__ == "__main__":
    main()
