"""The table of candidates that every term measure reads, and the features of the fitted ones."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from onto_induce.analysis.terms import candidates
from onto_induce.analysis.terms.candidates import LONGEST, Part
from onto_induce.analysis.terms.usage import Usage, measure
from onto_induce.analysis.terms.words import Columns, Neighbour, lemma_features
from onto_induce.text.general import GeneralModel
from onto_induce.text.hashing import Hashes, hash_strings
from onto_induce.text.index import Index
from onto_induce.text.vocabulary import term_identities

_BLOCKS_KEPT = 3  # a larger corpus is scanned twice instead of being held in memory
_WORD_USAGE = (
    "left_determiner left_connector left_preposition left_auxiliary left_pronoun left_adverb left_degree "
    "left_noun left_adjective "
    "right_determiner right_connector right_preposition right_auxiliary right_noun right_adjective right_stop "
    "right_comma closed capital_first inflected_last density burstiness passage_key longer_kinds as_head as_modifier"
)


@dataclass(frozen=True, slots=True)
class Table:
    """Candidates in the order of their hashes. Arrays called rows point back into the table, and -1 is none."""

    index: Index
    hashes: Hashes
    usage: Usage
    lemmas: Columns  # of the vocabulary's lemmas
    tokens: NDArray[np.int32]  # a candidate's word types, padded with breaks
    parts: NDArray[np.uint8]
    word_rows: NDArray[np.int64]  # the row of each of those words
    prefix_rows: NDArray[np.int64]  # the row of the candidate without its last word
    suffix_rows: NDArray[np.int64]  # and without its first
    head: NDArray[np.int64]  # the column of its head word
    edge: NDArray[np.int64]  # and of the content word at its other end

    def __len__(self) -> int:
        return len(self.hashes)

    @property
    def frequency(self) -> NDArray[np.int64]:
        return self.usage.frequency

    @property
    def words(self) -> NDArray[np.bool_]:
        """Which columns hold content words."""
        return self.parts == Part.WORD

    def rows(self, phrases: Sequence[str]) -> NDArray[np.int64]:
        return _rows(self.hashes, phrase_hashes(phrases, self.index))

    def marks(self, phrases: Sequence[str]) -> NDArray[np.bool_]:
        """Which candidates are among the phrases."""
        return np.isin(self.hashes, phrase_hashes(phrases, self.index))

    def at(self, matrix: NDArray, column: NDArray[np.int64]) -> NDArray:
        return matrix[np.arange(len(self)), column]


def phrase_hashes(phrases: Sequence[str], index: Index) -> Hashes:
    return hash_strings(term_identities(phrases, index.language) if phrases else []).value


def _rows(table: Hashes, hashes: Hashes) -> NDArray[np.int64]:
    at = np.searchsorted(table, hashes)
    return np.where((at < len(table)) & (np.append(table, np.uint64(0))[at] == hashes), at, -1)


def tabulate(
    index: Index,
    general: GeneralModel | None = None,
    wanted: Sequence[str] = (),
    most: int = candidates.MOST_CANDIDATES,
) -> Table:
    """The commonest candidates, and the `wanted` phrases that have a term's shape however rare they are."""
    held = list(candidates.occurrences(index)) if len(list(index.blocks())) <= _BLOCKS_KEPT else None
    hashes = candidates.count(held or candidates.occurrences(index), most)
    if wanted:
        words = {word for phrase in wanted for word in phrase.split()}
        hashes = np.union1d(hashes, phrase_hashes([*wanted, *words], index))
    lemmas = lemma_features(index, general)
    usage = measure(index, held or candidates.occurrences(index), hashes, lemmas)
    seen = usage.frequency > 0
    return _with_structure(index, hashes[seen], usage.select(seen), lemmas)


def _with_structure(index: Index, hashes: Hashes, usage: Usage, lemmas: Columns) -> Table:
    vocabulary, column = index.vocabulary, np.arange(LONGEST)
    tokens = index.tokens.take(usage.first[:, None] + column, mode="clip") * (column < usage.length[:, None])
    parts = candidates.parts(vocabulary)[tokens]
    word, filled = parts == Part.WORD, (parts == Part.WORD) | (parts == Part.DESIGNATOR)

    def last(mask: NDArray[np.bool_]) -> NDArray[np.int64]:
        return np.where(mask, column, -1).max(axis=1, initial=-1)

    def rows_of(mask: NDArray[np.bool_]) -> NDArray[np.int64]:
        mask = mask & (parts != Part.APOSTROPHE) & (parts != Part.NOTHING)
        hashed = np.zeros(len(hashes), np.uint64)
        for n in column:
            longer = hashed * vocabulary.hashed.shift[tokens[:, n]] + vocabulary.hashed.value[tokens[:, n]]
            hashed = np.where(mask[:, n], longer, hashed)
        return _rows(hashes, hashed)

    prefix = column <= last(filled & (column < usage.length[:, None] - 1))[:, None]
    suffix = np.logical_or.accumulate(word & (column > 0), axis=1)
    final, before_connector = last(word), last(word & ~np.logical_or.accumulate(parts == Part.CONNECTOR, axis=1))
    head = np.zeros_like(final) if index.language.head_first else before_connector
    edge = np.where(head == final, 0, final)
    word_rows = np.where(word, _rows(hashes, vocabulary.hashed.value)[tokens], -1)
    return Table(index, hashes, usage, lemmas, tokens, parts, word_rows, rows_of(prefix), rows_of(suffix), head, edge)


def _shares(table: Table) -> Columns:
    """Each candidate's own usage. Shares of few occurrences are pulled towards nought."""
    usage, frequency = table.usage, table.frequency.astype(np.float32)
    sums, damped = usage.sums, frequency + 0.5
    own = {name: sums[name] / damped for name in ("capitals", "inflected_first", "inflected_last", "closed", "alone")}
    own |= {name: column / frequency for name, column in sums.items() if name.startswith("passage")}
    own["passage_key"] /= np.average(own["passage_key"], weights=frequency) + 1e-3 if len(table) else 1
    for side, counts in (("left", usage.left), ("right", usage.right)):
        shares = np.sqrt(counts.T / damped, order="C")
        own |= {f"{side}_{role.name.lower()}": shares[role] for role in Neighbour}
        own[f"{side}_kinds"] = np.count_nonzero(shares, axis=0) / np.sqrt(np.minimum(frequency, 100))
    nouns_too = table.index.language.capital_nouns  # there a capital says nothing about names
    own["capital_first"] = (sums["capital_first"] + 0.1) / (sums["inner"] + 0.3) * (not nouns_too)
    chances = np.where(usage.length > 1, frequency, sums["inner"])
    own["capital_last"] = (sums["capital_last"] + 0.1) / (chances + 0.3) * (not nouns_too)
    own["evidence"] = np.log(np.minimum(frequency, 30))
    own["closed_evidence"] = np.log1p(np.minimum(sums["closed"], 30))
    own["density"] = np.log10(np.maximum(frequency * 5e4 / (table.index.size + 1), 0.5))
    sections = max(1.0, len(table.index.tokens) / 1024)
    own["burstiness"] = np.log(sections * -np.expm1(-frequency / sections) / sums["sections"])
    return own


def _nesting(table: Table) -> Columns:
    """How far each candidate lives inside longer ones, and how tightly its own parts hold together."""
    frequency, size = table.frequency.astype(np.float32), len(table)
    head_side, modifier_side = table.suffix_rows, table.prefix_rows
    if table.index.language.head_first:
        head_side, modifier_side = modifier_side, head_side
    plain = ~(table.parts == Part.CONNECTOR).any(axis=1)
    found, kinds = {}, np.zeros(size)
    for name, rows in (("head", head_side), ("modifier", modifier_side)):
        has = rows >= 0
        commonest = np.zeros(size, np.float32)
        np.maximum.at(commonest, rows[has], frequency[has] - 0.9)
        found[f"bound_{name}"] = np.minimum(1, commonest / frequency)
        found[f"share_of_{name}"] = np.where(has, np.log(frequency / np.maximum(frequency[rows], frequency)), 0)
        repeated = has & (frequency > 1) & (plain | table.index.language.head_first)
        count = np.bincount(rows[repeated], minlength=size)
        found[f"as_{name}"] = np.minimum(1, np.bincount(rows[repeated], frequency[repeated], size) / frequency)
        kinds += count
    found["longer_kinds"] = np.log1p(np.minimum(kinds, 30))
    return found


def features(table: Table) -> Columns:
    own = _shares(table) | _nesting(table)
    language, words = table.index.language, table.words
    lemma, count = table.index.vocabulary.lemma[table.tokens], words.sum(axis=1)
    found = dict(own)
    for name, column in (("head", table.head), ("edge", table.edge)):
        row, its_lemma = table.at(table.word_rows, column), table.at(lemma, column)
        row = np.where(row < 0, np.arange(len(table)), row)
        found |= {f"{name}_{key}": own[key].take(row) for key in _WORD_USAGE.split()}
        found |= {f"{name}_{key}": values.take(its_lemma) for key, values in table.lemmas.items()}
    for key in ("zipf", "weirdness", "derived", "verb_probe"):
        values = table.lemmas[key][lemma]
        found[f"mean_{key}"] = (values * words).sum(axis=1) / count
        found[f"most_{key}"] = np.where(words, values, -9).max(axis=1)
        found[f"least_{key}"] = np.where(words, values, 9).min(axis=1)
    found |= {f"words_{n}": count == n for n in (1, 2, 3)} | {"words": count}
    found |= {f"{part.name.lower()}s": (table.parts == part).sum(axis=1) for part in Part if part > Part.WORD}
    found["ends_in_designator"] = table.at(table.parts, table.usage.length - 1) == Part.DESIGNATOR
    found["head_first"] = np.full(len(table), language.head_first)
    found["compounds"] = np.full(len(table), language.compounds)
    return {name: np.asarray(column, np.float32) for name, column in found.items()}
