"""What the fitting of acronyms, aliases and definitions shares: examples by set, and held-out predictions."""

import zlib
from argparse import ArgumentParser
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from onto_induce.api.corpus import load_indexes
from onto_induce.text.index import Index
from onto_induce.weights.models import Model
from training.fitting import arguments, save, stack

FOLDS = 5
Fit = Callable[[dict[str, NDArray], NDArray, NDArray], Model]
Scorer = Callable[[NDArray], dict[str, float]]


@dataclass(frozen=True)
class Examples:
    """The candidates of one set. `score` gives its figures from a probability for each candidate."""

    name: str
    features: dict[str, NDArray]
    labels: NDArray[np.bool_]
    groups: Sequence[str]  # the rows of a group stay in one fold
    score: Scorer
    weights: NDArray | None = None  # less than 1 for a label that is only a guess

    @property
    def folds(self) -> NDArray[np.int64]:
        return np.array([zlib.crc32(group.encode()) % FOLDS for group in self.groups])


def read_index(folder: Path, keep_repeats: bool = True) -> Index:
    return load_indexes(folder / "corpus.jsonl.gz", keep_repeats=keep_repeats)[0]


def f1(found: set, gold: set) -> float:
    return 200 * len(found & gold) / max(1, len(found) + len(gold))


def fit_on(sets: Sequence[Examples], fit: Fit, chosen: NDArray[np.bool_] | None = None) -> Model:
    """A set weighs as the square root of its size, so that a small one is heard."""
    sizes = np.array([len(examples.labels) for examples in sets])
    weights = np.repeat(np.minimum(np.sqrt(sizes.max() / sizes), 3), sizes)
    weights *= np.concatenate([np.ones(len(e.labels)) if e.weights is None else e.weights for e in sets])
    rows = slice(None) if chosen is None else chosen
    features = {name: column[rows] for name, column in stack([examples.features for examples in sets]).items()}
    return fit(features, np.concatenate([examples.labels for examples in sets])[rows], weights[rows])


def cross_validated(sets: Sequence[Examples], fit: Fit) -> list[NDArray]:
    """For each set, the probabilities from models that saw the other folds of every set."""
    folds = [examples.folds for examples in sets]
    found = [np.zeros(len(fold)) for fold in folds]
    for number in range(FOLDS):
        model = fit_on(sets, fit, np.concatenate(folds) != number)
        for examples, fold, probabilities in zip(sets, folds, found, strict=True):
            probabilities[fold == number] = model.predict(examples.features)[fold == number]
    return found


def calibration_error(probabilities: NDArray, labels: NDArray) -> float:
    """The mean gap between confidence and truth over ten equal bins of the candidates above 0.1, in percent."""
    order = np.argsort(probabilities)[np.sort(probabilities) > 0.1]
    gaps = (abs((probabilities[rows] - labels[rows]).sum()) for rows in np.array_split(order, 10))
    return 100 * sum(gaps) / max(1, len(order))


def _print(title: str, examples: Examples, probabilities: NDArray) -> None:
    sure = slice(None) if examples.weights is None else examples.weights == 1
    error = calibration_error(probabilities[sure], examples.labels[sure])
    figures = examples.score(probabilities) | {"calibration_error": error}
    print(f"{examples.name:18} {title:16}", *(f"{name}={value:.1f}" for name, value in figures.items()), flush=True)


def parser(description: str | None) -> ArgumentParser:
    options = arguments(description)
    options.add_argument(
        "--evaluate",
        action="store_true",
        help="print cross-validated and left-out figures, and write OUTPUT/without/SET for each set",
    )
    return options


def train(name: str, sets: Sequence[Examples], fit: Fit, output: Path, evaluate: bool) -> None:
    save(fit_on(sets, fit), output, name)
    if not evaluate:
        return
    for examples, probabilities in zip(sets, cross_validated(sets, fit), strict=True):
        _print("cross-validated", examples, probabilities)
    for examples in sets if len(sets) > 1 else ():
        model = fit_on([other for other in sets if other is not examples], fit)
        save(model, output / "without" / examples.name, name)
        _print("left out", examples, model.predict(examples.features))
