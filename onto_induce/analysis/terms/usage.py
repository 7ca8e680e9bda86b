"""How each candidate is used: sums over its occurrences, which add up across blocks."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from onto_induce.analysis.terms.candidates import Occurrences
from onto_induce.analysis.terms.words import Columns, Neighbour, neighbours
from onto_induce.text.hashing import Hashes, locate
from onto_induce.text.index import Index
from onto_induce.text.language import Kind

_PASSAGE = 5  # passages are 2**5 tokens long,
_SECTION = 10  # and sections 2**10


@dataclass(frozen=True, slots=True)
class Usage:
    """A row for each candidate."""

    frequency: NDArray[np.int64]
    first: NDArray[np.int64]  # where it first occurs
    length: NDArray[np.int64]  # and in how many tokens
    left: NDArray[np.float32]  # counts by `Neighbour`
    right: NDArray[np.float32]
    sums: Columns

    def select(self, rows: NDArray[np.bool_]) -> "Usage":
        sums = {name: column[rows] for name, column in self.sums.items()}
        return Usage(self.frequency[rows], self.first[rows], self.length[rows], self.left[rows], self.right[rows], sums)


def _type_values(index: Index, lemmas: Columns, role: NDArray[np.uint8]) -> Columns:
    """Properties of word types whose mean over a passage says what sort of text it is."""
    vocabulary = index.vocabulary
    word = vocabulary.kind == Kind.WORD
    counts = index.lemma_counts
    key = np.clip(lemmas["weirdness"] - 1, 0, 2) * np.clip(np.log10(counts * 1e5 / (index.size + 1) + 1) - 0.7, 0, 1)
    values = {
        "passage_key": key[vocabulary.lemma] * word,
        "passage_rare": (lemmas["zipf"] < 3)[vocabulary.lemma] * word,
        "passage_prose": vocabulary.kind >= Kind.DETERMINER,
        "passage_capitals": vocabulary.matching(r"^\p{Lu}"),
        "passage_formula": role == Neighbour.FORMULA,
        "passage_numbers": vocabulary.kind == Kind.NUMBER,
    }
    return {name: column.astype(np.float32) for name, column in values.items()}


def measure(index: Index, blocks: Iterable[Occurrences], hashes: Hashes, lemmas: Columns) -> Usage:
    """The usage of the candidates with these hashes."""
    vocabulary, size = index.vocabulary, len(hashes)
    role = neighbours(index, lemmas)
    values = _type_values(index, lemmas, role)
    capital, capitals = vocabulary.matching(r"^\p{Lu}"), vocabulary.matching(r"^\P{Ll}*\p{Lu}\P{Ll}*\p{Lu}")
    closed = (role < Neighbour.NOUN) | (role > Neighbour.ADJECTIVE)
    example = np.full(size, np.iinfo(np.int64).max)
    left, right = np.zeros((2, size, len(Neighbour)), np.float32)
    names = "frequency sections inner capital_first capital_last capitals inflected_first inflected_last closed alone"
    sums = {name: np.zeros(size) for name in (*names.split(), *values)}

    for block in blocks:
        at, row = locate(hashes, block.hashes)
        start, length = block.first.take(at).astype(np.int64), block.length.take(at)
        opening, closing = block.tokens.take(start), block.tokens.take(start + length - 1)
        before, after = role.take(block.tokens.take(start - 1)), role.take(block.tokens.take(start + length))
        np.minimum.at(example, row, (start + block.origin) << 4 | length)
        for table, side in ((left, before), (right, after)):
            table += np.bincount(row * len(Neighbour) + side, minlength=table.size).reshape(table.shape)
        inner = before >= Neighbour.NUMBER
        inner |= before == Neighbour.COMMA
        flags = {
            "inner": inner,
            "capital_first": inner & capital.take(opening),
            "capital_last": (inner | (length > 1)) & capital.take(closing),
            "capitals": capitals.take(opening),
            "inflected_first": vocabulary.inflected.take(opening),
            "inflected_last": vocabulary.inflected.take(closing),
            "closed": closed.take(block.tokens.take(start - 1)) & closed.take(block.tokens.take(start + length)),
            "alone": (before <= Neighbour.SYMBOL) & (after <= Neighbour.SYMBOL),
        }
        sums["frequency"] += np.bincount(row, minlength=size)
        for name, flag in flags.items():
            sums[name] += np.bincount(row[flag], minlength=size)
        places = np.sort(row << 32 | start >> _SECTION)
        sums["sections"] += np.bincount(places[np.diff(places, prepend=-1) != 0] >> 32, minlength=size)
        passage = start >> _PASSAGE
        for name, value in values.items():
            totals = np.add.reduceat(value.take(block.tokens), np.arange(0, len(block.tokens), 1 << _PASSAGE))
            means = np.convolve(np.pad(totals, 1, "edge"), np.array([0.25, 0.5, 0.25]) / (1 << _PASSAGE), "valid")
            sums[name] += np.bincount(row, means.take(passage), size)

    frequency = sums.pop("frequency").astype(np.int64)
    example[frequency == 0] = 1
    return Usage(frequency, example >> 4, example & 15, left, right, {k: v.astype(np.float32) for k, v in sums.items()})
