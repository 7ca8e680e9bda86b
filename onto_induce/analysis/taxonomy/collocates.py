"""Phrases that grow from a head: Gillam's collocation trees, and Aguilar and Acosta's subcategories."""

from collections.abc import Iterator

import numpy as np
from scipy.sparse import csr_array

from onto_induce.analysis.arrays import Columns, Floats
from onto_induce.analysis.collocations import COMMON_ZIPF, GRADED, Collocation, collocation_tree
from onto_induce.analysis.matrices import row_numbers, sparse
from onto_induce.analysis.tagging import Tag, tag
from onto_induce.analysis.taxonomy.domain import Domain
from onto_induce.analysis.taxonomy.lexicon import Lexicon
from onto_induce.analysis.taxonomy.pairs import Pairs, only, present
from onto_induce.analysis.taxonomy.source import Reasons, Source
from onto_induce.model import Evidence
from onto_induce.text.general import general_model, zipf

_LEAST_USES = 12  # with fewer, no collocate can reach Smadja's spread
_MOST_USES = 1000
_LEAST_NPMI = 0.1


def _trees(domain: Domain, lexicon: Lexicon, heads: csr_array) -> Iterator[Collocation]:
    """The nucleates are the one-word terms that head frequent terms. A tree grows only by the words of those."""
    index, mentions = domain.index, domain.mentions.select(domain.mentions.stop - domain.mentions.first == 1)
    rare = zipf(general_model(index.language.code), lexicon.words) <= COMMON_ZIPF
    of_kinds = present((heads.T.multiply(domain.frequency >= _LEAST_USES) @ lexicon.bags).tocsr())
    added = of_kinds - lexicon.bags
    usable = only(added, (added.data > 0) & rare[added.indices])
    lemma = np.zeros(len(lexicon.words) + 1, np.int64)  # of each word
    lemma[lexicon.of_type] = index.vocabulary.lemma
    for term, rows in enumerate(mentions.by_term()):
        words = usable.indices[slice(*usable.indptr[term : term + 2])]
        if len(words) and len(rows):
            excluded = np.ones(len(index.vocabulary.lemmas), bool)
            excluded[lemma[words]] = False
            yield from collocation_tree(index, mentions.first[rows[:: len(rows) // _MOST_USES + 1]], excluded)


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
    index, mentions = domain.index, domain.mentions.select(domain.mentions.stop - domain.mentions.first == 2)
    lemma, counts = index.vocabulary.lemma, index.lemma_counts
    after_degree = np.flatnonzero(index.vocabulary.among(index.language.degree_words)[index.tokens]) + 1
    gradable = np.bincount(lemma[index.tokens[after_degree]], minlength=len(counts)) > GRADED * counts
    at = mentions.first + domain.language.head_first
    relational = ((tag(index).tags[at] == Tag.ADJECTIVE) | domain.language.head_first) & ~gradable[
        lemma[index.tokens[at]]
    ]
    adjective = np.zeros(domain.size)
    adjective[mentions.term[relational]] = counts[lemma[index.tokens[at[relational]]]]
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
