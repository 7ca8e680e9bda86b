"""How many senses are right when only the contexts that words decide least surely are embedded.

    python -m benchmarks.doubt SET_DIR

SET_DIR holds contexts.jsonl.gz and gold.tsv. Signatures are fitted on every other context, and tried on the rest.
"""

import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from scipy.special import softmax

from onto_induce.analysis.contexts import Contexts
from onto_induce.analysis.signatures.labelled import fit_signatures
from onto_induce.analysis.signatures.signature import Observed, log_odds
from onto_induce.api.contexts import load_contexts
from onto_induce.tables import read_table
from onto_induce.text.encoder import load_encoder

SHARES = (0, 0.25, 0.5, 1)


def verdicts(contexts: Contexts, gold: list[str]) -> Iterator[np.ndarray]:
    """For each share, whether each test context gets its sense."""
    senses, labels = np.unique(gold, return_inverse=True)
    taught, encoder = np.arange(len(gold)) % 2 == 0, load_encoder()
    targets, tried = np.eye(len(senses))[labels[taught]], contexts.select(~taught)
    signatures = fit_signatures("", senses.tolist(), Observed(contexts.select(taught), encoder), targets)
    words, both = (log_odds(signatures, Observed(tried, model)) for model in (None, encoder))
    rank = softmax(words, axis=1).max(axis=1).argsort().argsort()
    for share in SHARES:
        yield np.where(rank < int(share * len(rank)), both.argmax(axis=1), words.argmax(axis=1)) == labels[~taught]


def main(folder: Path) -> None:
    rows = read_table(folder / "gold.tsv").select("term", "id", "sense").iter_rows()
    gold = {(term, id): sense for term, id, sense in rows}
    terms = [(g.contexts, [gold[g.term, id] for id in g.ids]) for g in load_contexts(folder / "contexts.jsonl.gz")]
    found = [verdicts(contexts, senses) for contexts, senses in terms if len(set(senses)) > 1]
    for share, *right in zip(SHARES, *found, strict=True):
        print(f"{share:4.0%} embedded: {np.concatenate(right).mean():.1%} right")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
