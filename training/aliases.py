"""Fits the model that judges stated aliases, with no labelled text.

Each set is a folder with `corpus.jsonl.gz` and a thesaurus `gold.ttl`. A candidate is an example when that thesaurus,
or the reference, knows both names: it is right if they share a concept. Other cuts of a right one are wrong.
Thesauri know only well-formed names, so the other candidates count a little too: as right where a plain "also called"
follows the whole subject, and as wrong where nothing states that two names are meant.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from onto_induce import formats
from onto_induce.analysis.aliases import described_candidates
from onto_induce.analysis.arrays import Columns, best_of_each
from onto_induce.pipeline.options import Thresholds
from onto_induce.text.language import Language
from onto_induce.text.vocabulary import term_identities
from onto_induce.weights.models import Model
from training.findings import Examples, parser, read_index, train
from training.fitting import fit_trees, rescaled

Owners = dict[str, set[str]]
_PLAIN_WEIGHT, _UNSTATED_WEIGHT = 0.7, 0.03
_LENIENCE = 0.5  # log-odds. A thesaurus lacks many true synonyms, and keeps apart others that its field uses as one.


def fit(features: Columns, labels: NDArray, weights: NDArray) -> Model:
    settings = {"max_iter": 150, "max_leaf_nodes": 8, "learning_rate": 0.06, "l2_regularization": 10}
    return rescaled(fit_trees(features, labels, weights, **settings), 1, _LENIENCE)


@cache
def _owners(source: str | Path, language: Language) -> Owners:
    """The concepts that each name belongs to."""
    concepts = formats.load(source).concepts.values()
    labels = [(c.iri, label.text) for c in concepts for label in c.labels if label.lang in ("", language.code)]
    owners = defaultdict(set)
    for (iri, _), name in zip(labels, term_identities([text for _, text in labels], language), strict=True):
        owners[name].add(iri)
    return dict(owners)


def _verdict(term: str, alias: str, judges: Sequence[Owners]) -> int:
    """1 if a judge has them as synonyms, 0 if one knows both and none does, and otherwise -1."""
    return max((bool(j[term] & j[alias]) for j in judges if term in j and alias in j and term != alias), default=-1)


def examples(folder: Path, reference: str | None) -> Examples:
    index = read_index(folder, keep_repeats=False)
    found, features = described_candidates(index)
    judges = [_owners(source, index.language) for source in (folder / "gold.ttl", reference) if source]
    terms = term_identities(index.texts(found.term_first, found.term_stop), index.language)
    aliases = term_identities(index.texts(found.first, found.stop), index.language)
    verdicts = np.array([_verdict(term, alias, judges) for term, alias in zip(terms, aliases, strict=True)])
    known = (verdicts >= 0) | np.isin(found.first, found.first[verdicts == 1])
    plain = features["plain"] & ~known
    rows = np.flatnonzero(known | plain | ~features["stated"] | np.isin(found.first, found.first[plain]))
    pairs, labels = [" ".join(sorted((terms[row], aliases[row]))) for row in rows], ((verdicts == 1) | plain)[rows]
    weights = np.select([known, features["stated"]], [1, _PLAIN_WEIGHT], _UNSTATED_WEIGHT)[rows]

    def score(confidence: NDArray) -> dict[str, float]:
        best = best_of_each(found.first[rows], confidence)
        listed = {pairs[row] for row in best if confidence[row] >= Thresholds().label and weights[row] == 1}
        true = {pairs[row] for row in np.flatnonzero(verdicts[rows] == 1)}
        right = 100 * len(listed & true)
        return {"pairs": len(listed), "precision": right / max(1, len(listed)), "recall": right / max(1, len(true))}

    return Examples(
        folder.name, {name: column[rows] for name, column in features.items()}, labels, pairs, score, weights
    )


if __name__ == "__main__":
    arguments = parser(__doc__)
    arguments.add_argument("--reference", help="a general thesaurus that judges every set too, such as wordnet")
    options = arguments.parse_args()
    sets = [examples(folder, options.reference) for folder in options.sets]
    train("aliases", sets, fit, options.output, options.evaluate)
