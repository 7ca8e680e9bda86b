"""Fits the models that judge translations.

A set is a folder with source.jsonl.gz, target.jsonl.gz, seed.tsv and gold.tsv (`source`, `target`). Each is used whole
with its dictionary, and as small samples without one, in which many terms have no translation.
"""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from onto_induce.analysis.arrays import Columns
from onto_induce.analysis.translation import support
from onto_induce.analysis.translation.matrices import Pairs, at
from onto_induce.analysis.translation.rounds import ROUNDS, Models, Translator, model_names
from onto_induce.analysis.translation.seeds import Seed, in_dictionary
from onto_induce.analysis.translation.side import Side, build_side, with_apostrophes
from onto_induce.api.corpus import load_indexes
from onto_induce.formats.dictionaries import read_dictionary
from onto_induce.model import Document
from onto_induce.tables import read_table
from onto_induce.text.encoder import Encoder, load_encoder
from onto_induce.text.index import Index
from onto_induce.text.indexing import build_index
from onto_induce.text.mentions import find
from onto_induce.weights import Weights
from onto_induce.weights.models import Model
from training.fitting import arguments, average, save, stack
from training.listwise import fit_choice

_ABSENT = 0.25  # the weight of each list again without its right answers
_SAMPLES = (
    (12_000, 5_000),
    (25_000, 10_000),
    (20_000, 30_000),
    (40_000, 3_000),
    (8_000, 8_000),
)  # words of the source and the target
_PASSAGE = 12  # sentences


@dataclass(frozen=True, slots=True)
class Case:
    source: Side
    target: Side
    seed: Seed
    gold: Seed
    weight: float


@dataclass(frozen=True, slots=True)
class Described:
    """A case's candidate pairs in one round."""

    case: Case
    pairs: Pairs
    features: Columns
    above: tuple
    right: NDArray[np.bool_]
    kept: NDArray[np.bool_]  # what would be left if the right answers were taken out of the corpus


def _sample(index: Index, words: int, chance: random.Random) -> Index:
    starts = list(range(0, len(index.sentences) - _PASSAGE, _PASSAGE))
    count = min(len(starts), len(starts) * words // index.size)
    documents = []
    for start in sorted(chance.sample(starts, count)):
        bounds = index.sentences[start : start + _PASSAGE + 1]
        documents.append(Document(str(start), "\n\n".join(index.texts(bounds[:-1], bounds[1:] - 1))))
    return build_index(documents, index.language)


def cases(folder: Path) -> Iterator[Case]:
    source, target = (load_indexes(folder / f"{side}.jsonl.gz")[0] for side in ("source", "target"))
    rows = read_table(folder / "gold.tsv", columns=["source", "target"]).select("source", "target").rows()
    gold = [(with_apostrophes(s, source.language), with_apostrophes(t, target.language)) for s, t in rows]
    terms, chance = list(dict.fromkeys(s for s, _ in gold)), random.Random(0)
    seed = read_dictionary(folder / "seed.tsv").pairs(source.language.code, target.language.code)
    # Half of the terms lose their entries, or the dictionary would be all that the model learns.
    hidden = set(chance.sample(terms, len(terms) // 2))
    seed = [pair for pair in seed if pair[0] not in hidden]
    yield Case(build_side(source, Weights(), terms), build_side(target, Weights()), seed, gold, 1)
    for sizes in _SAMPLES:
        left, right = (_sample(index, size, chance) for index, size in zip((source, target), sizes, strict=True))
        used = [term for term, count in zip(terms, find(left, terms).counts(), strict=True) if count]
        yield Case(build_side(left, Weights(), used), build_side(right, Weights()), (), gold, 0.3)


def described(case: Case, encoder: Encoder | None, models: Models | None) -> Described:
    """The last round under `models`, or the first if there are none yet."""
    translator = Translator(case.source, case.target, case.seed, encoder)
    for _ in range(ROUNDS - 1):
        if models:
            translator.learn(translator.judge(models))
    pairs, features = translator.describe()
    answers = in_dictionary(case.source, case.target, case.gold)[0]
    right, kept = at(answers, *pairs) > 0, np.ones(len(pairs.source), bool)
    for n in np.flatnonzero(pairs.source < len(case.source.given)):
        phrase = f" {case.target.keys[pairs.target[n]]} "
        own = answers.indices[answers.indptr[pairs.source[n]] : answers.indptr[pairs.source[n] + 1]]
        kept[n] = not right[n] and not any(f" {case.target.keys[answer]} " in phrase for answer in own)
    return Described(case, pairs, features, translator.above, right, kept)


def _given(found: Described, features: Columns, first: int, rows: NDArray[np.bool_] | bool = True) -> Columns:
    """These rows of the gold terms' lists, which are numbered from `first`."""
    wanted = rows & (found.pairs.source < len(found.case.source.given))
    columns = features | {"list": found.pairs.source + first, "right": found.right}
    return {name: column[wanted] for name, column in columns.items()}


def _fit_alone(found: Sequence[Described], firsts: list[int], weights: NDArray) -> Model:
    table = stack([_given(its, its.features | {"kept": its.kept}, n) for its, n in zip(found, firsts, strict=True)])
    lists = table.pop("list"), table.pop("right"), weights, table.pop("kept")
    return average([fit_choice(table, *lists, absent=_ABSENT, hidden=12, penalty=0.02, seed=n) for n in range(3)])


def _fit_together(found: Sequence[Described], firsts: list[int], weights: NDArray, alone: Model) -> Model:
    """Rivals change when answers go, so only every fourth term loses them, and its list counts four times."""
    parts = []
    for its, first in zip(found, firsts, strict=True):
        pairs, logits = its.pairs, alone.logit(its.features)
        parts.append(_given(its, support.features(pairs, logits, its.above), first))
        robbed = np.isin(pairs.source, pairs.source[its.right]) & (pairs.source % 4 == 0)
        gone = np.isin(pairs.target, pairs.target[robbed & ~its.kept])
        features = support.features(pairs, np.where(gone, -30, logits), its.above)
        parts.append(_given(its, features, len(weights) + first, robbed & ~gone))
    table = stack(parts)
    lists, right = table.pop("list"), table.pop("right")
    present = np.bincount(lists, minlength=2 * len(weights)) > 0
    return fit_choice(table, lists, right, np.append(weights, 4 * _ABSENT * weights) * present, penalty=0.003)


def fit(found: Sequence[Described]) -> Models:
    sizes = np.array([len(its.case.source.given) for its in found])
    weights = np.repeat([its.case.weight for its in found] / np.sqrt(np.maximum(sizes, 100)), sizes)
    firsts = (np.cumsum(sizes) - sizes).tolist()
    alone = _fit_alone(found, firsts, weights)
    return Models(alone, _fit_together(found, firsts, weights, alone))


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--encoder", default="none", help="fit the models for use with this multilingual encoder")
    options = parser.parse_args()
    encoder = load_encoder(options.encoder)
    every = [case for folder in options.sets for case in cases(folder)]
    rough = fit([described(case, encoder, None) for case in every if case.seed])
    models = fit([described(case, encoder, rough) for case in every])
    for model, name in zip(models, model_names(encoder is not None), strict=True):
        save(model, options.output, name)


if __name__ == "__main__":
    main()
