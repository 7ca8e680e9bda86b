"""Phrases that grow from a head: Gillam's collocation trees, and Aguilar and Acosta's subcategories."""

from collections.abc import Iterator

import numpy as np
from scipy.sparse import csr_array

from onto_induce.analysis.arrays import Columns, Floats, Ints
from onto_induce.analysis.collocations import COMMON_ZIPF, GRADED, Collocation, collocation_tree
from onto_induce.analysis.matrices import row_numbers, sparse
from onto_induce.analysis.tagging import Tag, tag
from onto_induce.analysis.taxonomy.domain import Domain
from onto_induce.analysis.taxonomy.lexicon import Lexicon
from onto_induce.analysis.taxonomy.pairs import Pairs, only, present
from onto_induce.analysis.taxonomy.source import Reasons, Source
from onto_induce.model import Evidence
from onto_induce.text.general import general_model, zipf
from onto_induce.text.index import ranges, runs, stable_order
from onto_induce.text.mentions import Mentions

_LEAST_USES = 12  # with fewer, no collocate can reach Smadja's spread
_MOST_USES = 1000
_LEAST_NPMI = 0.1


def _of_length(domain: Domain, length: int) -> Iterator[Mentions]:
    return (chunk.select(chunk.stop - chunk.first == length) for chunk in domain.mentions.chunks())


def _uses_as_a_word(domain: Domain) -> list[Ints]:
    """For each term, where it is mentioned in one word: at every place, or at evenly spread ones of too many."""
    step = sum(chunk.counts() for chunk in _of_length(domain, 1)) // np.int64(_MOST_USES) + 1
    seen, parts = np.zeros(domain.size, np.int64), []
    for chunk in _of_length(domain, 1):
        order, counts = stable_order(chunk.term), chunk.counts()
        rows = order[ranges(seen, counts) % step.repeat(counts) == 0]
        parts.append(np.stack([chunk.term[rows], chunk.first[rows]]))
        seen += counts
    term, first = np.hstack(parts)
    order = stable_order(term)
    return runs(first[order], term[order].searchsorted(np.arange(domain.size + 1)))


def _trees(domain: Domain, lexicon: Lexicon, heads: csr_array) -> Iterator[Collocation]:
    """The nucleates are the one-word terms that head frequent terms. A tree grows only by the words of those."""
    index = domain.index
    rare = zipf(general_model(index.language.code), lexicon.words) <= COMMON_ZIPF
    of_kinds = present((heads.T.multiply(domain.frequency >= _LEAST_USES) @ lexicon.bags).tocsr())
    added = of_kinds - lexicon.bags
    usable = only(added, (added.data > 0) & rare[added.indices])
    lemma = np.zeros(len(lexicon.words) + 1, np.int64)  # of each word
    lemma[lexicon.of_type] = index.vocabulary.lemma
    for words, uses in zip(runs(usable.indices, usable.indptr), _uses_as_a_word(domain), strict=True):
        if len(words) and len(uses):
            excluded = np.ones(len(index.vocabulary.lemmas), bool)
            excluded[lemma[words]] = False
            yield from collocation_tree(index, uses, excluded)


def collocation_links(domain: Domain, lexicon: Lexicon, heads: csr_array) -> csr_array:
    """Each term of a tree, under those terms on its path from the nucleate that are its heads."""
    nodes = list(_trees(domain, lexicon, heads))
    named = domain.named([domain.index.text(node.first[0], node.first[0] + node.length) for node in nodes])
    terms, links = dict(zip(map(id, nodes), named, strict=True)), set()
    for node in nodes:
        above = node.parent
        while above and not terms[id(above)]:
            above = above.parent
        links |= {(child, parent) for child in terms[id(node)] for parent in terms.get(id(above), ())}
    found = sparse([child for child, _ in links], [parent for _, parent in links], 1, domain.square)
    return found.multiply(heads).tocsr()


def subcategories(domain: Domain, heads: csr_array) -> csr_array:
    """Terms made of a head and a relational adjective, by the normalised mutual information of the two."""
    index, head_first = domain.index, domain.language.head_first
    lemma, counts = index.vocabulary.lemma, index.lemma_counts
    after_degree = np.flatnonzero(index.vocabulary.among(index.language.degree_words)[index.tokens]) + 1
    gradable = np.bincount(lemma[index.tokens[after_degree]], minlength=len(counts)) > GRADED * counts
    adjective = np.zeros(domain.size)
    for mentions in _of_length(domain, 2):
        modifier = lemma[index.tokens[at := mentions.first + head_first]]
        relational = ((tag(index).tags[at] == Tag.ADJECTIVE) | head_first) & ~gradable[modifier]
        adjective[mentions.term[relational]] = counts[modifier[relational]]
    child, parent = (ends[adjective[row_numbers(heads)] > 0] for ends in (row_numbers(heads), heads.indices))
    together = domain.frequency[child] / (index.size + 1)
    apart = adjective[child] * (domain.frequency[parent] + 1) / (index.size + 1) ** 2
    information = np.log(together / apart) / -np.log(together)
    return Pairs(child, parent, domain.size).matrix(information, _LEAST_NPMI)


class Collocates(Source):
    """`genera` has how often each term is the genus of a definition."""

    def __init__(self, domain: Domain, lexicon: Lexicon, heads: csr_array, genera: Floats) -> None:
        self.trees, self.subcategories = collocation_links(domain, lexicon, heads), subcategories(domain, heads)
        self.of_genera = self.subcategories.multiply(genera[None, :] >= 1).tocsr()

    def features(self, pairs: Pairs) -> Columns:
        return {name: pairs.of(getattr(self, name)) for name in ("trees", "subcategories", "of_genera")}

    def reasons(self, pairs: Pairs) -> Reasons:
        for method, found in (("collocation tree", self.trees), ("relational adjective", self.of_genera)):
            yield from ((n, Evidence(method)) for n in np.flatnonzero(pairs.of(found)).tolist())
