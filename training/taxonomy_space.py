"""Fits the hypernymy space on a large hierarchy, such as WordNet's nouns.

Each step draws a few hundred concepts of one branch, as a user's term list might hold them, and asks each to pick
its nearest ancestor from among the others.
"""

import argparse
import zipfile
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from onto_induce import formats
from onto_induce.analysis.taxonomy.space import FILE, SHARPNESS, Space
from onto_induce.hierarchy import parents, reachable
from onto_induce.model import Thesaurus
from onto_induce.quality.subset import below, find
from onto_induce.tables import read_list
from onto_induce.text.encoder import DEFAULT, Encoder, load_encoder
from onto_induce.text.general import general_model, zipf

Arrays = dict[str, NDArray[np.float32]]
_BRANCH_SIZES = range(150, 12_000)
_DRAWN = 256
_HIDDEN = 256
_RATES = {"hidden": 1e-2, "bias": 1e-3, "as_child": 3e-4, "as_parent": 3e-4, "generality": 5e-3}


class Adam:
    """Updates arrays in place, with a rate that falls to nothing over `steps`."""

    def __init__(self, values: Arrays, rates: Mapping[str, float], decays: Mapping[str, float], steps: int) -> None:
        self.values, self.rates, self.decays, self.steps, self.done = values, rates, decays, steps, 0
        self.mean, self.square = ({name: 0 * value for name, value in values.items()} for _ in range(2))

    def step(self, gradients: Arrays) -> None:
        self.done += 1
        pace = min(self.done / 50, 1 - self.done / self.steps)
        for name, gradient in gradients.items():
            self.mean[name] += 0.1 * (gradient - self.mean[name])
            self.square[name] += 0.01 * (gradient**2 - self.square[name])
            move = self.mean[name] / (np.sqrt(self.square[name] / (1 - 0.99**self.done)) + 1e-8)
            self.values[name] -= pace * (self.rates[name] * move + self.decays.get(name, 0) * self.values[name])


def dropout(random: np.random.Generator, shape: tuple[int, ...], share: float) -> NDArray[np.float32]:
    return (random.random(shape, np.float32) > share) / np.float32(1 - share)


def nouns(thesaurus: Thesaurus) -> list[str]:
    """Of WordNet, only the nouns; of any other hierarchy, everything."""
    return [iri for iri in thesaurus.concepts if not iri.endswith(("-v", "-a", "-s", "-r"))]


def left_out(thesaurus: Thesaurus, roots: Iterable[str], term_lists: Iterable[Path] = ()) -> set[str]:
    """The branches under `roots`, and every concept that has one of the terms as a label."""
    terms = {term.lower() for path in term_lists for term in read_list(path)}
    named = {c.iri for c in thesaurus.concepts.values() if any(label.text.lower() in terms for label in c.labels)}
    return named | below(thesaurus, [find(thesaurus, root) for root in roots])


class Branches:
    def __init__(self, thesaurus: Thesaurus, without: Collection[str], encoder: Encoder) -> None:
        number = {iri: n for n, iri in enumerate(iri for iri in nouns(thesaurus) if iri not in without)}
        above, labels = parents(thesaurus), [[label.text for label in thesaurus.concepts[iri].labels] for iri in number]
        self.ancestors = [
            np.array(sorted(number[a] for a in reachable(above, iri) if a in number), int) for iri in number
        ]
        self.vectors = encoder.encode([label for own in labels for label in own])
        self.counts = np.array([len(own) for own in labels])
        self.firsts = np.cumsum(self.counts) - self.counts
        is_name = np.array([not own[0].islower() for own in labels])
        self.weights = zipf(general_model("en"), [own[0] for own in labels]).clip(0.5, 3) * np.where(is_name, 0.15, 1)
        members = defaultdict(list)
        for concept, ancestors in enumerate(self.ancestors):
            for ancestor in ancestors.tolist():
                members[ancestor].append(concept)
        self.branches = [np.array(found) for found in members.values() if len(found) in _BRANCH_SIZES]
        self.shares = np.array([self.weights[branch].sum() ** 0.7 for branch in self.branches])

    def draw(self, random: np.random.Generator) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        """The vectors of a list of terms, and for each the wanted shares of the others: most for the nearest."""
        branch = self.branches[random.choice(len(self.branches), p=self.shares / self.shares.sum())]
        drawn = branch[np.argsort(random.exponential(size=len(branch)) / self.weights[branch])[:_DRAWN]]
        upper = np.unique(np.concatenate([self.ancestors[n] for n in drawn]))
        drawn = np.union1d(drawn, upper[random.random(len(upper)) < 0.65])
        rows = np.arange(len(drawn)).repeat([len(self.ancestors[n]) for n in drawn])
        ancestors = np.concatenate([self.ancestors[n] for n in drawn])
        present, above = np.isin(ancestors, drawn), np.zeros((len(drawn), len(drawn)), np.float32)
        above[rows[present], drawn.searchsorted(ancestors[present])] = 1
        wanted = above * 0.3 ** np.minimum(above @ above, 8)
        label = np.where(random.random(len(drawn)) < 0.6, 0, random.integers(self.counts[drawn]))
        return self.vectors[self.firsts[drawn] + label], wanted / np.maximum(wanted.sum(axis=1, keepdims=True), 1e-9)


def _gradients(space: Space, vectors: NDArray, wanted: NDArray, kept: NDArray) -> Arrays:
    """Of the cross-entropy of each term's choice."""
    hidden = np.maximum(vectors @ space.hidden + space.bias, 0) * kept
    child, parent = vectors + hidden @ space.as_child, vectors + hidden @ space.as_parent
    scores = SHARPNESS * child @ parent.T + hidden @ space.generality
    np.fill_diagonal(scores, -np.inf)
    chances = np.exp(scores - scores.max(axis=1, keepdims=True))
    error = (chances / chances.sum(axis=1, keepdims=True) * wanted.any(axis=1)[:, None] - wanted) / len(vectors)
    outputs = {"as_child": SHARPNESS * error @ parent, "as_parent": SHARPNESS * error.T @ child}
    back = sum(found @ getattr(space, name).T for name, found in outputs.items())
    back = (back + np.outer(error.sum(axis=0), space.generality)) * (hidden > 0) * kept
    gradients = {name: hidden.T @ found for name, found in (outputs | {"generality": error.sum(axis=0)}).items()}
    return gradients | {"hidden": vectors.T @ back, "bias": back.sum(axis=0)}


def fit_space(branches: Branches, steps: int = 2000) -> Space:
    random, width = np.random.default_rng(0), branches.vectors.shape[1]
    zeros = (np.zeros(shape, np.float32) for shape in (_HIDDEN, (_HIDDEN, width), (_HIDDEN, width), _HIDDEN))
    space = Space(0.3 * random.standard_normal((width, _HIDDEN), np.float32), *zeros)
    optimiser = Adam(space._asdict(), _RATES, dict.fromkeys(_RATES, 2e-3), steps)
    for _ in range(steps):
        vectors, wanted = branches.draw(random)
        vectors *= dropout(random, vectors.shape, 0.1) * np.float32(0.9**0.5)
        optimiser.step(_gradients(space, vectors, wanted, dropout(random, (len(vectors), _HIDDEN), 0.2)))
    return space


def save_space(space: Space, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(folder / FILE, "w") as archive:  # as np.savez would, but with no clock in the file
        for name, values in space._asdict().items():
            with archive.open(zipfile.ZipInfo(f"{name}.npy"), "w") as file:
                np.save(file, values.astype(np.float16))


def default_encoder() -> Encoder:
    encoder = load_encoder(DEFAULT)
    assert encoder
    return encoder


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ontology", help="a file, or wordnet")
    parser.add_argument("-o", "--output", type=Path, required=True, help="the folder to write, for --weights")
    parser.add_argument("--without", nargs="*", default=[], metavar="CONCEPT", help="branches to leave out")
    parser.add_argument("--without-terms", nargs="*", default=[], type=Path, metavar="FILE", help="terms to leave out")
    options = parser.parse_args()
    thesaurus = formats.load(options.ontology)
    without = left_out(thesaurus, options.without, options.without_terms)
    save_space(fit_space(Branches(thesaurus, without, default_encoder())), options.output)


if __name__ == "__main__":
    main()
