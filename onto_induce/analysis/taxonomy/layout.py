"""Titles and headings: what a text about a term opens with, and what stands under a heading."""

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from onto_induce.analysis.arrays import Columns, Ints, ranks
from onto_induce.analysis.matrices import sparse
from onto_induce.analysis.taxonomy.domain import Domain
from onto_induce.analysis.taxonomy.lexicon import Lexicon
from onto_induce.analysis.taxonomy.pairs import Pairs, divided, present, relative, strongest
from onto_induce.analysis.taxonomy.patterns import Matches, grammar
from onto_induce.analysis.taxonomy.source import Reasons, Source, of_both, quotes
from onto_induce.text.index import ranges
from onto_induce.text.language import Kind

_OPENING = 60  # tokens
_SECTION = 600
_POINTER_REACH = 40
_SECTIONS = 10  # for each term


def _sections(domain: Domain) -> tuple[Ints, Ints, Ints]:
    """The term, first position and stop of each text that a title or heading gives to a term."""
    index, mentions = domain.index, domain.outermost
    bounds = index.sentences[index.sentence_document.searchsorted(np.arange(len(index.documents) + 1))]
    titled = [(t, n) for n, terms in enumerate(domain.named([d.title or "" for d in index.documents])) for t in terms]
    term, document = np.array(titled, np.int64).reshape(-1, 2).T
    mentions = mentions.select(np.append(False, index.opens_paragraph.repeat(np.diff(index.sentences)))[mentions.first])
    words = np.cumsum((index.vocabulary.kind == Kind.WORD)[index.tokens], dtype=np.int32)
    sentence = index.sentence_at(mentions.first)
    start, end = index.sentences[sentence], index.sentences[sentence + 1]
    alone = (words[end - 1] - words[start - 1] == words[mentions.stop - 1] - words[mentions.first - 1]) & (
        end - start <= mentions.stop - mentions.first + 4
    )
    heading = alone & ~index.vocabulary.among(list("-•*–"))[index.tokens[start]]
    limit = bounds[index.sentence_document[sentence[heading]] + 1]
    known = np.isin(start[heading] * domain.size + mentions.term[heading], bounds[document] * domain.size + term)
    term = np.append(term, mentions.term[heading][~known])
    first, stop = np.append(bounds[document], end[heading][~known]), np.append(bounds[document + 1], limit[~known])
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
        chunks, index = matches.chunks, self.domain.index
        pointing = chunks.gap_matches(grammar(index.language.code).pointer)
        found = matches.heads.filter(pointing[matches.heads["chunk"]]).sort("chunk", maintain_order=True)
        at, parent = chunks.first[found["chunk"]], found["term"].to_numpy()
        start, end = at.searchsorted(first), at.searchsorted(stop)
        own, which = term.repeat(end - start), ranges(start, end - start)
        mentions = self.domain.outermost
        previous = index.sentences[np.maximum(index.sentence_at(at) - 1, 0)]
        start = mentions.first.searchsorted(np.maximum(previous, at - _POINTER_REACH))
        count = mentions.first.searchsorted(at) - start
        near = np.arange(len(at)).repeat(count)
        child, rows = np.append(own, mentions.term[ranges(start, count)]), np.append(which, near)
        weight = np.append(np.ones(len(own)), 1 / (1 + count[near]))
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
