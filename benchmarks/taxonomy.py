"""What each source of evidence adds to the taxonomy: the scorers are fitted again without it, a domain at a time.

The sets are given as to training/taxonomy.py. For speed, only their term lists are used, at the normal effort.
"""

import argparse
from collections.abc import Collection, Sequence
from pathlib import Path

import numpy as np
from sklearn.metrics import average_precision_score

from onto_induce.analysis.taxonomy.decoding import Scores, decode
from onto_induce.analysis.taxonomy.evidence import candidates
from onto_induce.analysis.taxonomy.implied import among_first
from onto_induce.analysis.taxonomy.pairs import Pairs
from onto_induce.analysis.taxonomy.scoring import score
from onto_induce.api.taxonomy import LAST_RESORT, MIN_CONFIDENCE
from onto_induce.weights import Weights
from training.taxonomy import ENCODED, Example, Truth, final_sources, fit, read_set

ABLATIONS = {
    "nothing": (),
    "patterns, genus terms and paraphrases": ("patterns", "genus", "paraphrases", "confirmation"),
    "titles and headings": ("layout",),
    "co-occurrence and Nazar's stages": ("cooccurrence", "nazar"),
    "collocation trees and subcategories": ("collocates",),
    "neighbouring words": ("usage",),
    "paraphrases and wording": ("paraphrases", "wording"),
    "subjects and facets": ("subjects",),
    "reliability": ("confirmation", "coherence"),
    "the encoder": ENCODED,
}


def figures(scores: Scores, truth: Truth) -> list[float]:
    """Edge F1, and the average precision of each probability. A true link that is no candidate counts as missed."""
    scores = among_first(scores, int(np.flatnonzero(truth.known)[-1]) + 1)
    chosen, judged = (
        scores.pairs.select(decode(scores, MIN_CONFIDENCE, LAST_RESORT)),
        scores.select(truth.judged(scores.pairs)),
    )
    found = [2 * chosen.of(truth.direct).sum() / (len(chosen) + truth.direct.sum())]
    for gold, chances in ((truth.direct, judged.direct), (truth.ancestor, judged.ancestor)):
        right, in_all = judged.pairs.of(gold), truth.judged(Pairs.among([gold])).sum()
        found.append(average_precision_score(right, chances) * right.sum() / in_all)
    return found


def held_out(examples: Sequence[Example], measured: Collection[str]) -> np.ndarray:
    """The mean figures of the measured sets: with both scorers, and with the first alone."""
    found = []
    for example in (example for example in examples if example.name in measured):
        first, final = fit([other for other in examples if other.domain != example.domain], members=(1, 1))
        runs = ([first, final], final_sources(example, first)), ([first], example.sources)
        found.append([figures(score(by, sources, candidates(sources)), example.truth) for by, sources in runs])
    return 100 * np.mean(found, axis=0)


def report(examples: Sequence[Example], measured: Collection[str]) -> None:
    listed = [example for example in examples if "," not in example.name]
    for name, dropped in ABLATIONS.items():
        both, first = held_out([example.without(["glosses", *dropped]) for example in listed], measured)
        for label, row in [(name, both)] + [("the second network", first)] * (not dropped):
            print(f"| {label} |", " | ".join(f"{value:.1f}" for value in row), "|", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", nargs="+", type=Path)
    parser.add_argument("--measure", nargs="+", required=True, metavar="NAME", help="the folder names of sets to score")
    options = parser.parse_args()
    report([example for given in options.sets for example in read_set(given, Weights())], options.measure)


if __name__ == "__main__":
    main()
