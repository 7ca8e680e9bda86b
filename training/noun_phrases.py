"""Fits the model that tells whole noun phrases from fragments, by imitating a tagger.

Each set is a folder whose `*.jsonl.gz` files are one corpus, or a single file.
"""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from onto_induce.analysis.terms import candidates
from onto_induce.analysis.terms.candidates import Part
from onto_induce.analysis.terms.features import Table, features, tabulate
from onto_induce.api.corpus import load_indexes
from onto_induce.text.hashing import locate
from onto_induce.text.language import Kind
from onto_induce.weights.models import Model
from training.fitting import arguments, fit_network, save, stack
from training.tagging import Tag, tag

Examples = tuple[dict[str, NDArray], NDArray[np.bool_]]
_ROWS = 30_000  # from each set


def _settled(table: Table, tags: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """Function words are OTHER, and a word that the tagger lacks is a noun if it often follows a determiner."""
    index = table.index
    kind, lemma = index.vocabulary.kind[index.tokens], index.vocabulary.lemma[index.tokens]
    introduced = np.isin(np.roll(kind, 1), [Kind.DETERMINER, Kind.PREPOSITION])
    if not index.language.head_first:
        introduced &= np.roll(kind, -1) != Kind.WORD
    nominal = np.bincount(lemma, introduced) > 0.25 * index.lemma_counts
    tags = np.where((tags == Tag.UNKNOWN) & nominal[lemma], Tag.NOUN, tags)
    return np.where(kind == Kind.WORD, tags, Tag.OTHER)


def _judge(table: Table, tags: NDArray, first: NDArray, length: NDArray) -> tuple[NDArray, ...]:
    """For each occurrence: whether all its tags are known, it has a noun phrase's shape, and it is complete."""
    column, head_first = np.arange(candidates.LONGEST), table.index.language.head_first
    at = first[:, None] + column
    part = candidates.parts(table.index.vocabulary)[table.index.tokens.take(at, mode="clip")] * (
        column < length[:, None]
    )
    own, word = tags.take(at, mode="clip"), part == Part.WORD
    if head_first:
        heads = word & ~np.roll(word | (part == Part.DESIGNATOR), 1, axis=1) | (column == 0)
    else:
        heads = word & ~np.roll(word | (part == Part.APOSTROPHE), -1, axis=1)
    shaped = ~(word & (own >= Tag.VERB) | heads & (own != Tag.NOUN)).any(axis=1)
    before, after = tags[first - 1], tags[first + length]
    outer = after if head_first else before
    complete = (before != Tag.NOUN) & (after != Tag.NOUN) & ((outer != Tag.ADJECTIVE) | (word.sum(axis=1) < 3))
    return ~(word & (own == Tag.UNKNOWN)).any(axis=1), shaped, shaped & complete


def examples(table: Table, tags: NDArray[np.uint8]) -> Examples:
    """A candidate is a noun phrase if it mostly has that shape, and is complete often enough."""
    tags, sums = _settled(table, tags), np.zeros((3, len(table)))
    for block in candidates.occurrences(table.index):
        at, row = locate(table.hashes, block.hashes)
        known, *verdicts = _judge(table, tags, block.first[at] + block.origin, block.length[at])
        for total, flag in zip(sums, (known, *verdicts), strict=True):
            total += np.bincount(row, flag & known, len(table))
    known, shaped, complete = sums
    labels = (shaped >= 0.5 * known) & (complete >= np.minimum(0.2 * known, 1 + 0.05 * known))
    # Frequent candidates are the ones that matter, so they are sampled first.
    rows = np.flatnonzero(known > 0.5 * table.frequency)
    rows = rows[np.argsort(np.random.default_rng(0).random(len(rows)) / table.frequency[rows] ** 1.5)[:_ROWS]]
    return {name: column[rows] for name, column in features(table).items()}, labels[rows]


def fit(sets: list[Examples]) -> Model:
    labels = np.concatenate([labels for _, labels in sets])
    return fit_network(stack([columns for columns, _ in sets]), labels, hidden=(48,), max_iter=8, alpha=0.02)


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--spacy", default="en_core_web_sm", help="the spaCy model that tags English")
    parser.add_argument("--apertium", type=Path, default=Path("/usr/share/apertium"), help="tags the other languages")
    options = parser.parse_args()
    sets = []
    for source in options.sets:
        index = load_indexes(sorted(source.glob("*.jsonl.gz")) or source)[0]
        sets.append(examples(tabulate(index), tag(index, options.spacy, options.apertium)))
    save(fit(sets), options.output, "noun-phrases")


if __name__ == "__main__":
    main()
