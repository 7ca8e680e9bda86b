"""One language's part in a translation: its words and phrases, and what the corpus says of each."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import chain

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from onto_induce.analysis.acronyms import Acronym, find_acronyms
from onto_induce.analysis.arrays import Columns, Ints
from onto_induce.analysis.terms import candidates
from onto_induce.analysis.terms.features import Table, phrase_hashes, tabulate
from onto_induce.analysis.terms.forms import forms
from onto_induce.analysis.terms.labels import Labeller
from onto_induce.analysis.terms.ranking import Ranking, rank
from onto_induce.analysis.translation.compounds import splitter
from onto_induce.analysis.translation.matrices import marked
from onto_induce.text.general import general_model, zipf
from onto_induce.text.hashing import locate
from onto_induce.text.index import Index
from onto_induce.text.language import Kind, Language, language_data
from onto_induce.text.mentions import Mentions, find
from onto_induce.text.vocabulary import term_keys
from onto_induce.weights import Weights
from onto_induce.weights.models import Floats

WIDTH = 6  # the most words of a phrase that count
_MOST_WORDS = 20_000
_MOST_PHRASES = 25_000  # of several words
_LEAST_NOUN_PHRASE = 0.1
_ACCENT = 4.0  # how many times as often an accent may be left out as written


@dataclass(frozen=True, slots=True)
class Words:
    """Content lemmas and the parts of compounds, the commonest first."""

    texts: list[str]
    number: dict[str, int]
    frequency: Floats
    zipf: Floats
    row: Ints  # of the phrase that is this word alone, or -1
    of_lemma: csr_array  # the index's lemmas by the words that each holds


@dataclass(frozen=True, eq=False)
class Side:
    """Rows are phrases: first the `given` terms, then the corpus's candidates, the most prominent first."""

    index: Index
    given: Sequence[str]
    keys: list[str]
    mentions: Mentions
    same: Ints  # for each row, the first that is the same phrase
    words: Words
    whole: Ints  # each phrase's words, its head first, padded with -1
    parts: Ints  # the same with compounds split
    traits: Columns
    usage: Floats  # shares of the kinds of neighbour, which tell a word's class
    acronyms: Sequence[Acronym]
    _labels: dict[int, str] = field(default_factory=dict)
    links: Sequence[tuple[int, int]] = ()  # child and parent, among the given terms

    def __len__(self) -> int:
        return len(self.keys)

    @property
    def language(self) -> Language:
        return self.index.language

    @property
    def readings(self) -> tuple[Ints, ...]:
        return (self.whole, self.parts) if self.language.compounds else (self.whole,)

    def words_of(self, rows: Ints) -> Ints:
        """The distinct words and parts of compounds in these rows."""
        words = np.unique([table[rows] for table in self.readings])
        return words[words >= 0]

    def labels(self, rows: Sequence[int] | Ints) -> list[str]:
        """A given term as it was given, and a candidate as a curator would write it."""
        known = self._labels
        known.update(enumerate(self.given))
        if new := sorted({int(row) for row in rows} - known.keys()):
            label = Labeller(self.index)
            spellings = forms(self.index, self.mentions.select(np.isin(self.mentions.term, new)))
            lemma, lemmas = self.index.vocabulary.lemma, self.index.vocabulary.lemma_words
            for row in new:
                own = [f for f in spellings[row] if " ".join(lemmas[lemma[t]] for t in f.tokens) == self.keys[row]]
                accented = own and not self.keys[row].isascii()
                known[row] = label(own if accented else spellings[row], self.traits["name"][row] > 0.8)
        return [known[row] for row in rows]


def with_apostrophes(term: str, language: Language) -> str:
    """Term lists are often stripped of punctuation: "crohn s disease", "angle d attaque"."""
    if language.possessive:
        term = re.sub(r"(?<=\w\w) s(?= \w)", language.possessive, term)
    if language.elisions:
        term = re.sub(rf"(?<!\S)({'|'.join(language.elisions)}) (?=[aeiouyhéèêâîœ])", r"\1'", term)
    return term


def _chosen(ranking: Ranking) -> Ints:
    """The rows of the table that could translate something."""
    table, vocabulary = ranking.table, ranking.table.index.vocabulary
    order = np.argsort(-table.frequency * ranking.noun_phrase * (0.2 + ranking.term), kind="stable")
    single = table.usage.length[order] == 1
    lettered = (~vocabulary.matching(r"\p{L}.*\p{L}")[table.tokens] & table.words).sum(axis=1)[order] == 0
    phrase = ~single & (ranking.noun_phrase[order] >= _LEAST_NOUN_PHRASE) & lettered
    word = single & lettered
    return order[word & (np.cumsum(word) <= _MOST_WORDS) | phrase & (np.cumsum(phrase) <= _MOST_PHRASES)]


def _keys(table: Table, rows: Ints) -> list[str]:
    vocabulary = table.index.vocabulary
    lemmas = vocabulary.lemma_words
    return [" ".join(lemmas[n] for n in row if n) for row in vocabulary.lemma[table.tokens[rows]].tolist()]


def _accented(keys: Sequence[str], frequency: Ints) -> Ints:
    """For each phrase, the one that it stands for: itself, unless it is that one with accents left out."""
    table = pl.DataFrame({"key": pl.Series(keys, dtype=pl.String).str.normalize("NFD"), "uses": frequency})
    key, bare = pl.col("key"), pl.col("key").str.replace_all(r"\p{M}", "")
    table = table.with_row_index().with_columns(bare=bare, accents=key.str.count_matches(r"\p{M}"))
    claim = pl.col("uses") * _ACCENT ** pl.col("accents")
    best, its_accents = (pl.col(name).get(claim.arg_max()).over("bare") for name in ("index", "accents"))
    return table.select(pl.when(its_accents > pl.col("accents")).then(best).otherwise("index")).to_series().to_numpy()


def _mentions(table: Table, rows: Ints, numbers: Ints, given: Mentions) -> Mentions:
    """The mentions of the given terms, and of the table's `rows` under their `numbers`."""
    found: list[tuple[np.ndarray, ...]] = [(given.term, given.first, given.stop)]
    for block in candidates.occurrences(table.index):
        at, row = locate(table.hashes[rows], block.hashes)
        first = block.first[at].astype(np.int64) + block.origin
        found.append((numbers[row], first, first + block.length[at]))
    term, first, stop = (np.concatenate(column) for column in zip(*found, strict=True))
    order = np.argsort(first << 6 | 63 - np.minimum(stop - first, 63), kind="stable")
    return Mentions(
        term[order].astype(np.int32), first[order], stop[order], int(numbers.max(initial=given.terms - 1)) + 1
    )


@cache
def _joints(language: Language) -> dict[str, Kind]:
    """The function words that only join the words of a phrase."""
    negative = language_data(language.code, "translation")["negative_prepositions"].split()
    kinds = Kind.DETERMINER, Kind.COORDINATOR, Kind.PREPOSITION
    return {word: kind for word, kind in language.function_words.items() if kind in kinds and word not in negative}


def _head_first(key: str, language: Language) -> list[str]:
    """The content words from the head outwards: "blade tip of turbine" gives tip, blade, turbine."""
    runs: list[list[str]] = [[]]
    joints = _joints(language)
    for word in key.split():
        if (kind := joints.get(word)) and (runs[-1] or kind != Kind.PREPOSITION):  # "inside" is a word of "inside leg"
            runs.append([])
        elif word.isalnum() or any(map(str.isalnum, word)):
            runs[-1].append(word)
    return [word for run in runs for word in (run if language.head_first else reversed(run))] or key.split()


def _padded(phrases: Sequence[Sequence[str]], number: dict[str, int]) -> Ints:
    lengths = np.array([min(len(phrase), WIDTH) for phrase in phrases], np.int64)
    table = np.full((len(phrases), WIDTH), -1, np.int64)
    table[np.arange(WIDTH) < lengths[:, None]] = [number[word] for phrase in phrases for word in phrase[:WIDTH]]
    return table


def _words(index: Index, whole: Sequence[Sequence[str]], parts_of: dict[str, tuple[str, ...]]) -> Words:
    texts = sorted({*parts_of, *chain.from_iterable(parts_of.values())})
    number = {word: n for n, word in enumerate(texts)}
    held = [
        (lemma, number[part])
        for lemma, text in enumerate(index.vocabulary.lemma_words)
        for word in text.split()
        for part in dict.fromkeys((word, *parts_of.get(word, ())))
        if part in number
    ]
    shape = len(index.vocabulary.lemmas), len(texts)
    of_lemma = marked(held, shape)
    frequency = (of_lemma.T @ index.lemma_counts).astype(np.float32)
    order = np.argsort(-frequency, kind="stable")
    texts = [texts[n] for n in order]
    alone = {phrase[0]: row for row, phrase in reversed(list(enumerate(whole))) if len(phrase) == 1}
    rows = np.array([alone.get(word, -1) for word in texts], np.int64)
    common = zipf(general_model(index.language.code), texts)
    return Words(texts, {word: n for n, word in enumerate(texts)}, frequency[order], common, rows, of_lemma[:, order])


def _traits(ranking: Ranking, rows: Ints, mentions: Mentions) -> tuple[Columns, Floats]:
    """What the term ranker knows of each phrase. A given term that it does not know has the row -1."""
    table = ranking.table
    frequency, nested = table.frequency.astype(np.float32), np.zeros(len(table), np.float32)
    for shorter in (table.prefix_rows, table.suffix_rows):
        np.maximum.at(nested, shorter[shorter >= 0], ((frequency - 0.5) * ranking.noun_phrase)[shorter >= 0])
    columns = {"noun_phrase": ranking.noun_phrase, "term": ranking.term, "name": ranking.name}
    columns |= {name: table.usage.sums[name] / frequency for name in ("closed", "capitals")}
    lemma = table.index.vocabulary.lemma[table.tokens[:, 0]]
    columns["derived"] = table.lemmas["derived"][lemma] * (table.usage.length == 1)
    columns["nested"] = np.minimum(1, nested / frequency)
    defaults = {"noun_phrase": 0.8, "term": 0.5, "closed": 0.5}
    traits = {name: np.append(column, defaults.get(name, 0))[rows] for name, column in columns.items()}
    counts = np.column_stack([table.usage.left, table.usage.right, table.usage.sums["inflected_last"]])
    usage = np.vstack([np.sqrt(counts / (frequency[:, None] + 0.5)), np.zeros(counts.shape[1])])[rows]
    return traits | {"frequency": mentions.counts()}, usage.astype(np.float32)


def build_side(
    index: Index, weights: Weights, given: Sequence[str] = (), links: Sequence[tuple[int, int]] = ()
) -> Side:
    """The corpus's candidates, after any `given` terms. These need not occur in it."""
    language, terms = index.language, [with_apostrophes(term, index.language) for term in given]
    ranking = rank(tabulate(index, wanted=terms), weights)
    table = ranking.table
    own, others = table.rows(terms), _chosen(ranking)
    others = others[~np.isin(others, own)]
    keys = _keys(table, others)
    kept, numbers = np.unique(_accented(keys, table.frequency[others]), return_inverse=True)
    mentions = _mentions(table, others, numbers + len(terms), find(index, terms))
    keys = [*(term_keys(terms, language) if terms else ()), *(keys[n] for n in kept)]
    whole, split = [_head_first(key, language) for key in keys], splitter(index)
    parts_of = {word: split(word)[::-1] for word in set(chain.from_iterable(whole))}
    words = _words(index, whole, parts_of)
    parts = [[part for word in phrase for part in parts_of[word]] for phrase in whole]
    _, firsts, kind = np.unique(phrase_hashes(terms, index), return_index=True, return_inverse=True)
    same = np.concatenate([firsts[kind], np.arange(len(terms), len(keys))])
    tables = _padded(whole, words.number), _padded(parts, words.number)
    traits, usage = _traits(ranking, np.concatenate([own, others[kept]]), mentions)
    acronyms = find_acronyms(index, weights.model("acronyms"))
    return Side(index, given, keys, mentions, same, words, *tables, traits, usage, acronyms, links=links)
