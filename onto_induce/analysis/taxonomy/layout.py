"""Titles and headings: what a text about a term opens with, and what stands under a heading."""

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy.sparse import csr_array

from onto_induce.analysis.arrays import Columns, Ints, ranks
from onto_induce.analysis.matrices import sparse
from onto_induce.analysis.phrases import Spans
from onto_induce.analysis.taxonomy.domain import Domain
from onto_induce.analysis.taxonomy.lexicon import Lexicon
from onto_induce.analysis.taxonomy.pairs import Pairs, divided, present, relative, strongest
from onto_induce.analysis.taxonomy.patterns import Matches
from onto_induce.analysis.taxonomy.source import Reasons, Source, of_both, quotes
from onto_induce.text.index import ranges
from onto_induce.text.language import Kind

_OPENING = 60  # tokens
_SECTION = 600
_BESIDE_HEADING = 4  # numbers, marks and small words, with the break
_POINTER_REACH = 40
_SECTIONS = 10  # for each term


def _headings(domain: Domain) -> tuple[NDArray[np.int32], Ints]:
    """Terms, and the sentences that open a paragraph and hold no other word. The item of a list is no heading."""
    index, mentions, lengths = domain.index, domain.mentions, np.diff(domain.index.sentences)
    longest = max(int((chunk.stop - chunk.first).max(initial=0)) for chunk in mentions.chunks())
    short = np.flatnonzero(index.opens_paragraph & (lengths <= longest + _BESIDE_HEADING))
    short = short[~index.vocabulary.among(list("-•*–"))[index.tokens[index.sentences[short]]]]
    start, end = (mentions.first.searchsorted(index.sentences[short + step]) for step in (0, 1))
    rows, sentence = ranges(start, end - start), short.repeat(end - start)
    mentions = mentions.select(rows)
    close = domain.is_outermost[rows] & (lengths[sentence] <= mentions.stop - mentions.first + _BESIDE_HEADING)
    mentions, sentence, is_word = mentions.select(close), sentence[close], index.vocabulary.kind == Kind.WORD
    beside = Spans(index.sentences[sentence], mentions.first), Spans(mentions.stop, index.sentences[sentence + 1])
    alone = np.add(*(spans.total(is_word[index.tokens[spans.positions]]) for spans in beside)) == 0
    return mentions.term[alone], sentence[alone]


def _sections(domain: Domain) -> tuple[Ints, Ints, Ints]:
    """The term, first position and stop of each text that a title or heading gives to a term."""
    index = domain.index
    bounds = index.sentences[index.sentence_document.searchsorted(np.arange(len(index.documents) + 1))]
    titled = [(t, n) for n, terms in enumerate(domain.named([d.title or "" for d in index.documents])) for t in terms]
    term, document = np.array(titled, np.int64).reshape(-1, 2).T
    named, sentence = _headings(domain)
    new = ~np.isin(index.sentences[sentence] * domain.size + named, bounds[document] * domain.size + term)
    term, sentence = np.append(term, named[new]), sentence[new]
    first = np.append(bounds[document], index.sentences[sentence + 1])
    stop = np.append(bounds[document + 1], bounds[index.sentence_document[sentence] + 1])
    kept = ranks(term, np.zeros(len(term))) < _SECTIONS
    return term[kept], first[kept], np.minimum(stop, first + _SECTION)[kept]


class Layout(Source):
    def __init__(self, domain: Domain, lexicon: Lexicon, matches: Matches) -> None:
        self.domain, self.lexicon = domain, lexicon
        term, first, stop = _sections(domain)
        self.sections = np.bincount(term, minlength=domain.size)
        mentions = domain.mentions
        start, end = mentions.first.searchsorted(first), mentions.first.searchsorted(stop)
        owner, inside = np.arange(len(term)).repeat(end - start), mentions.select(ranges(start, end - start))
        depth = inside.first - first[owner]
        self.opening = self._mean(term[owner], inside.term, 8 / (8 + depth) * (depth < _OPENING), domain.square)
        self.section = self._mean(term[owner], inside.term, np.ones(len(owner)), domain.square)
        positions, owner = ranges(first, stop - first), np.arange(len(term)).repeat(stop - first)
        word = lexicon.of_type[domain.index.tokens[positions]]
        weight = (30 / (30 + positions - first[owner]))[word >= 0]
        self.words = relative(self._mean(term[owner][word >= 0], word[word >= 0], weight, lexicon.bags.shape))
        self.passages = self._pointers(matches, term, first, stop)
        self.pointed = sparse(self.passages["child"], self.passages["parent"], self.passages["weight"], domain.square)

    def _mean(self, terms: Ints, columns: np.ndarray, values: np.ndarray, shape: tuple[int, int]) -> csr_array:
        return divided(sparse(terms, columns, values, shape), self.sections)

    def _pointers(self, matches: Matches, term: Ints, first: Ints, stop: Ints) -> pl.DataFrame:
        """Phrases such as "this disorder", paired with the term of their section and of the sentence before."""
        index, at, parent = (
            self.domain.index,
            matches.pointers["first"].to_numpy(),
            matches.pointers["parent"].to_numpy(),
        )
        start, end = at.searchsorted(first), at.searchsorted(stop)
        own, which = term.repeat(end - start), ranges(start, end - start)
        mentions = self.domain.mentions
        previous = index.sentences[np.maximum(index.sentence_at(at) - 1, 0)]
        start = mentions.first.searchsorted(np.maximum(previous, at - _POINTER_REACH))
        count = mentions.first.searchsorted(at) - start
        outer = self.domain.is_outermost[before := ranges(start, count)]
        near = np.arange(len(at)).repeat(count)[outer]
        child, rows = np.append(own, mentions.term[before[outer]]), np.append(which, near)
        weight = np.append(np.ones(len(own)), 1 / (1 + np.bincount(near)[near]))
        table = pl.DataFrame({"child": child, "parent": parent[rows], "first": at[rows], "weight": weight})
        return table.with_columns(stop=pl.col("first") + 1, method=pl.lit("referred back to"))

    def proposals(self) -> list[csr_array]:
        return [strongest(self.opening, 3), strongest(self.pointed, 2), strongest(self.section.T.tocsr(), 2)]

    def features(self, pairs: Pairs) -> Columns:
        counts = {
            "opening": pairs.of(self.opening),
            "opening_reversed": pairs.reverse(self.opening),
            "section": pairs.of(self.section),
            "under_heading": pairs.reverse(self.section),
            "pointed": pairs.of(self.pointed),
            "pointed_rate": 10 * pairs.of(self.pointed) / (self.domain.frequency[pairs.child] + 5),
            **self.lexicon.coverage("section", pairs, self.words),
            **of_both("sections", np.minimum(self.sections, 3), pairs),
            **of_both("opens", present(self.opening).sum(axis=0), pairs),
            **of_both("pointers", self.pointed.sum(axis=0), pairs),
        }
        return {name: np.log1p(values) for name, values in counts.items()}

    def reasons(self, pairs: Pairs) -> Reasons:
        return quotes(self.domain.index, self.passages.filter(pl.col("weight") == 1), pairs, 1)
