"""The genus terms of definitions (Aguilar and Acosta 2016), and the other terms that a definition uses."""

from itertools import chain

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from onto_induce.analysis.arrays import Columns
from onto_induce.analysis.matrices import sparse
from onto_induce.analysis.taxonomy.domain import Domain
from onto_induce.analysis.taxonomy.lexicon import Lexicon
from onto_induce.analysis.taxonomy.pairs import Pairs, relative, shares, strongest
from onto_induce.analysis.taxonomy.source import Reasons, Source, of_both, quotes
from onto_induce.text.index import ranges


def _definitions(domain: Domain) -> pl.DataFrame:
    """The definitions of the domain's terms: `child`, `weight`, the positions of the text, and the genus's `head`."""
    named = domain.named(domain.definitions.term.tolist())
    found = domain.definitions.select(np.arange(len(named)).repeat(np.fromiter(map(len, named), np.int64)))
    child, weight = np.fromiter(chain.from_iterable(named), np.int64), found.confidence.astype(np.float64)
    return pl.DataFrame(
        {"child": child, "weight": weight, "first": found.first, "stop": found.stop, "head": found.head}
    )


class Genus(Source):
    def __init__(self, domain: Domain, lexicon: Lexicon) -> None:
        self.domain, self.lexicon = domain, lexicon
        defined, mentions = _definitions(domain), domain.mentions
        first, stop = defined["first"].to_numpy(), defined["stop"].to_numpy()
        start, end = mentions.first.searchsorted(first), mentions.first.searchsorted(stop)
        used, inside = defined[np.arange(len(defined)).repeat(end - start)], mentions.select(ranges(start, end - start))
        head = used["head"].to_numpy()
        is_genus = (inside.first == head) if domain.language.head_first else (inside.stop == head + 1)
        is_genus |= (inside.first <= head) & (head < inside.stop)
        used = used.with_columns(parent=inside.term, method=pl.lit("genus of a definition"))
        self.passages = used.filter(is_genus & (used["child"] != used["parent"]).to_numpy())
        self.genus = sparse(self.passages["child"], self.passages["parent"], self.passages["weight"], domain.square)
        nearness = used["weight"].to_numpy() * 6 / (6 + inside.first - used["first"].to_numpy())
        self.used = sparse(used["child"], used["parent"], nearness, domain.square)
        word = lexicon.of_type[domain.index.tokens[ranges(first, stop - first)]]
        term, weight = (defined[name].to_numpy().repeat(stop - first)[word >= 0] for name in ("child", "weight"))
        self.words = relative(sparse(term, word[word >= 0], weight, lexicon.bags.shape))
        self.definitions = defined
        self.classes = defined.filter(pl.col("head") >= 0).select("child", "weight", "head")
        self.defined = np.bincount(defined["child"], defined["weight"], domain.size)

    def proposals(self) -> list[csr_array]:
        return [strongest(self.genus, 4), strongest(self.used, 4)]

    def features(self, pairs: Pairs) -> Columns:
        counts = {
            "genus": pairs.of(self.genus),
            "reversed": pairs.reverse(self.genus),
            "used": pairs.of(self.used),
            "used_reversed": pairs.reverse(self.used),
            **self.lexicon.coverage("defined", pairs, self.words),
            **of_both("defined", self.defined, pairs),
            **of_both("species", self.genus.sum(axis=0), pairs),
        }
        return {name: np.log1p(values) for name, values in counts.items()} | {
            "share": pairs.of(shares(self.genus, 0.3))
        }

    def reasons(self, pairs: Pairs) -> Reasons:
        return quotes(self.domain.index, self.passages, pairs, 1)
