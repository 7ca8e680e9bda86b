"""What is known outright: the seed dictionary, and acronyms that both corpora spell out."""

import csv
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from onto_induce.analysis.acronyms import Acronym
from onto_induce.analysis.translation.matrices import strongest
from onto_induce.analysis.translation.side import Side
from onto_induce.text.vocabulary import identities, term_identities

Seed = Sequence[tuple[str, str]]

_LONGEST_ENTRY = 80  # characters
_START = 4  # letters
_FEW_PAIRS = 200  # a dictionary with fewer that the corpora use is a glossary


@cache
def basic_vocabulary(source: str, target: str) -> Seed:
    """Everyday words, which stand in for a seed dictionary when there is none or it is small."""
    with (Path(__file__).parent / "basic.tsv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    return [(a, b) for row in rows for a in row.get(source, "").split() for b in row.get(target, "").split()]


def _table(side: Side, names: Sequence[str]) -> pl.DataFrame:
    found = identities(pl.Series(names, dtype=pl.String), side.language)
    return pl.DataFrame({"identity": found}).with_row_index("number")


def _located(side: Side, phrases: Sequence[str], *names: Sequence[str]) -> list[pl.DataFrame]:
    """For each list of names, the `number` in it of each phrase (`entry`) that it has."""
    distinct = list(dict.fromkeys(phrases))
    identity = dict(zip(distinct, term_identities(distinct, side.language) if distinct else (), strict=True))
    entries = pl.DataFrame({"identity": [identity[p] for p in phrases]}, {"identity": pl.String}).with_row_index(
        "entry"
    )
    return [entries.join(_table(side, some), on="identity").drop("identity") for some in names]


def rows_of(side: Side, phrases: Sequence[str]) -> list[int]:
    """The row of each phrase, or -1."""
    (found,) = _located(side, phrases, side.keys)
    rows = dict(found.sort("number", descending=True).rows())
    return [rows.get(entry, -1) for entry in range(len(phrases))]


def _may_occur(side: Side) -> Callable[[str], bool]:
    """A quick test by first letters, which spares lemmatising most of a large dictionary."""
    written = side.index.vocabulary.lower, side.words.texts, map(str.lower, side.given)
    starts = {word[:size] for words in written for word in words for size in range(1, _START + 1)}
    return lambda entry: (
        len(entry) <= _LONGEST_ENTRY
        and all(w[:_START] in starts or "'" in w or "-" in w for w in entry.lower().split())
    )


def in_dictionary(source: Side, target: Side, seed: Seed) -> tuple[csr_array, csr_array]:
    """The pairs of rows and the pairs of words that the dictionary lists."""
    in_source, in_target = _may_occur(source), _may_occur(target)
    seed = [(a, b) for a, b in seed if in_source(a) and in_target(b)]
    left = _located(source, [pair[0] for pair in seed], source.keys, source.words.texts)
    right = _located(target, [pair[1] for pair in seed], target.keys, target.words.texts)
    shapes = (len(source), len(target)), (len(source.words.texts), len(target.words.texts))
    joined = (a.join(b, on="entry") for a, b in zip(left, right, strict=True))
    rows, words = (strongest(j["number"], j["number_right"], 1, shape) for j, shape in zip(joined, shapes, strict=True))
    return rows, words


def with_basics(source: Side, target: Side, seed: Seed) -> tuple[csr_array, csr_array]:
    """`in_dictionary`, with the basic vocabulary too unless the dictionary is large enough without it."""
    rows, words = in_dictionary(source, target, seed)
    if words.nnz >= _FEW_PAIRS:
        return rows, words
    return in_dictionary(source, target, [*seed, *basic_vocabulary(source.language.code, target.language.code)])


def _short_forms(side: Side, acronyms: Sequence[Acronym]) -> dict[str, set[tuple[str, int]]]:
    """By their sorted letters: short forms, each with a row that it stands for."""
    written = sorted({(a.short.text.removesuffix("s").upper(), a.long.text) for a in acronyms})
    (found,) = _located(side, [long for _, long in written], side.keys)
    forms = defaultdict(set)
    for entry, row in found.rows():
        short = "".join(filter(str.isalnum, written[entry][0]))
        forms["".join(sorted(short))].add((short, row))
    return forms


def shared_acronyms(source: Side, target: Side) -> csr_array:
    """Phrases with the same short form, or with its letters in another order, as MRI and IRM. Longer ones say more."""
    left, right = _short_forms(source, source.acronyms), _short_forms(target, target.acronyms)
    found = [
        (s, t, min(1, (len(a) - 1) / 3) * (1 if a == b else 0.6))
        for letters in left.keys() & right.keys()
        for a, s in left[letters]
        for b, t in right[letters]
    ]
    rows, columns, values = np.array(found).reshape(-1, 3).T
    return strongest(rows, columns, values, (len(source), len(target)))
