"""Fit the models that merge clusters of contexts and that decide whether a term is split.

Each set is a folder with `contexts.jsonl.gz` and `gold.tsv` (id, term, sense). A term with one sense is a control.
With --held-out DIR, DIR/<set> also gets the models that were fitted without that set.
"""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from onto_induce.analysis.arrays import unit
from onto_induce.analysis.senses.clustering import Clusters, Columns, Scorer, ambiguity, merges, small_clusters
from onto_induce.analysis.senses.induction import AMBIGUOUS, FEWEST, model_names
from onto_induce.analysis.senses.similarity import MIX, Similarities, similarities
from onto_induce.api.contexts import load_contexts
from onto_induce.api.senses import long_forms
from onto_induce.tables import read_table
from onto_induce.text.encoder import DEFAULT, load_encoder
from onto_induce.weights import Weights
from onto_induce.weights.models import Model
from training.fitting import arguments, fit_network, save, stack

DRAWS = 6  # smaller problems drawn from each term, for every hundred of its contexts
_EMBEDDED = set(MIX) - {"words", "graph", "expansion"}


class Term(NamedTuple):
    similarities: Similarities
    senses: NDArray[np.int64]


class Problem(NamedTuple):
    clusters: Clusters
    senses: NDArray[np.int64]


def read_set(folder: Path) -> list[Term]:
    gold = dict(read_table(folder / "gold.tsv", columns=["id", "sense"]).select("id", "sense").iter_rows())
    groups, encoder = load_contexts(folder / "contexts.jsonl.gz"), load_encoder(DEFAULT)
    longs = long_forms([group.contexts for group in groups], Weights())
    return [
        Term(similarities(group.contexts, long, encoder), np.unique([gold[id] for id in group.ids], False, True)[1])
        for group, long in zip(groups, longs, strict=True)
    ]


def problems(terms: Sequence[Term], embedded: bool) -> Iterator[Problem]:
    """Each term, and random parts of it: fewer contexts, of some of its senses."""
    random = np.random.default_rng(0)
    for found, senses in terms:
        parts = [np.arange(len(senses))]
        for _ in range(DRAWS * max(1, len(senses) // 100)):
            rows = np.flatnonzero((random.random(senses.max() + 1) < 0.7)[senses])
            if len(rows) >= FEWEST:
                size = int(np.exp(random.uniform(np.log(FEWEST), np.log(len(rows) + 0.5))))
                parts.append(random.choice(rows, max(size, FEWEST), replace=False))
        for rows in parts:
            part = {name: found[name][np.ix_(rows, rows)] for name in found if embedded or name not in _EMBEDDED}
            yield Problem(small_clusters(part), senses[rows])


def _by_walks(features: Columns) -> NDArray:
    return features["walks across"] + features.get("topic cosine", 0)


def _balanced(weights: Sequence[NDArray]) -> NDArray:
    """Each set counts alike."""
    return np.concatenate([1000 * part / part.sum() for part in weights])


def pair_rows(found: Sequence[Problem], score: Scorer = _by_walks) -> tuple[Columns, NDArray, NDArray]:
    """The features, labels and weights of the pairs of clusters that merging meets."""
    features, same = [], []
    for clusters, senses in found:
        for step in merges(clusters, score):
            profile = unit(np.eye(step.labels.max() + 1)[step.labels].T @ np.eye(senses.max() + 1)[senses])
            features.append(step.features)
            same.append((profile[step.pairs[:, 0]] * profile[step.pairs[:, 1]]).sum(axis=1) > 0.6)
    return stack(features), np.concatenate(same), np.concatenate([np.full(len(s), 1 / len(s)) for s in same])


def term_rows(found: Sequence[Problem], merge: Model) -> tuple[Columns, NDArray, NDArray]:
    """The same for whole terms, weighted as if the share AMBIGUOUS of them had several senses."""
    paths = [(list(merges(clusters, merge.logit)), np.bincount(senses)) for clusters, senses in found]
    paths = [(steps, sizes) for steps, sizes in paths if steps and not 0 < sizes.sum() - sizes.max() < 3]
    ambiguous = np.array([sizes.max() < sizes.sum() for _, sizes in paths])
    weights = np.where(ambiguous, AMBIGUOUS / ambiguous.mean(), (1 - AMBIGUOUS) / (1 - ambiguous.mean()))
    return stack([ambiguity(steps) for steps, _ in paths]), ambiguous, weights


def _fit(rows: Sequence[tuple[Columns, NDArray, NDArray]]) -> Model:
    features, labels, weights = zip(*rows, strict=True)
    return fit_network(stack(features), np.concatenate(labels), _balanced(weights), C=0.05)


def fit(sets: Sequence[Sequence[Problem]]) -> tuple[Model, Model]:
    merge = _fit([pair_rows(found) for found in sets])
    return merge, _fit([term_rows(found, merge) for found in sets])


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--held-out", type=Path, metavar="DIR", help="where to write the models that lack one set")
    options = parser.parse_args()
    terms = {folder.name: read_set(folder) for folder in options.sets}
    for embedded in (True, False):
        sets = {name: list(problems(found, embedded)) for name, found in terms.items()}
        for without in [None, *sets] if options.held_out else [None]:
            models = fit([found for name, found in sets.items() if name != without])
            for model, name in zip(models, model_names(embedded), strict=True):
                save(model, options.held_out / without if without else options.output, name)


if __name__ == "__main__":
    main()
