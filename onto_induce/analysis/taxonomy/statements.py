"""What the text says outright: patterns, and the genus of a definition."""

from functools import cached_property

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from onto_induce.analysis.arrays import Columns
from onto_induce.analysis.matrices import sparse, with_values
from onto_induce.analysis.taxonomy.chunks import head_positions
from onto_induce.analysis.taxonomy.domain import Domain
from onto_induce.analysis.taxonomy.lexicon import Lexicon
from onto_induce.analysis.taxonomy.pairs import Pairs, present, relative, shares, strongest
from onto_induce.analysis.taxonomy.patterns import IS_A, NOT_IS_A, Matches
from onto_induce.analysis.taxonomy.source import Reasons, Source, of_both, quotes
from onto_induce.text.index import ranges

_TRUST = {
    "kinds": 1.0,
    "examples": 0.8,
    "others": 0.9,
    "copula": 0.8,
    "plural": 0.4,
    "naming": 0.5,
}  # and 0.25 for the rest


class Patterns(Source):
    def __init__(self, domain: Domain, lexicon: Lexicon, matches: Matches) -> None:
        self.domain, self.lexicon, self.matches = domain, lexicon, matches
        self.counts = {relation: matches.counts(relation) for relation in (*IS_A, *NOT_IS_A)}
        self.said: csr_array = sum(_TRUST.get(relation, 0.25) * self.counts[relation] for relation in IS_A)
        exact = self._trusted(matches.terms.filter("whole", pl.col("weight") == 1))
        self.exact = sparse(exact["child"], exact["parent"], exact["weight"], domain.square)
        self.words = relative(self._broader_words())

    def _trusted(self, table: pl.DataFrame) -> pl.DataFrame:
        trust = pl.col("relation").replace_strict(_TRUST, default=0.25, return_dtype=pl.Float64)
        return table.filter(pl.col("relation").is_in(IS_A)).with_columns(pl.col("weight") * trust)

    def _broader_words(self) -> csr_array:
        """For each term, the words of the phrases that it is put under, be they terms or not."""
        found = self._trusted(self.matches.phrases)
        first, stop = found["broad_first"].to_numpy(), found["broad_stop"].to_numpy()
        term, weight = (found[name].to_numpy().repeat(stop - first) for name in ("child", "weight"))
        word = self.lexicon.of_type[self.domain.index.tokens[ranges(first, stop - first)]]
        return sparse(term[word >= 0], word[word >= 0], weight[word >= 0], self.lexicon.bags.shape)

    def classes(self) -> pl.DataFrame:
        found = self._trusted(self.matches.phrases).filter(pl.col("weight") > 0.25)
        head = head_positions(self.domain.index, found["broad_first"].to_numpy(), found["broad_stop"].to_numpy())
        return found.select(pl.col("child").cast(pl.Int64), "weight", head=head)

    def proposals(self) -> list[csr_array]:
        return [strongest(self.said, 8)]

    @cached_property
    def likeness(self) -> dict[str, csr_array]:
        siblings = strongest(self.matches.siblings, 10)
        return {"list": with_values(siblings, np.log1p(siblings.data))}

    def features(self, pairs: Pairs) -> Columns:
        said, sure = self.said, present(with_values(self.said, self.said.data > 0.45))
        counts = {name: pairs.of(found) for name, found in self.counts.items()}
        counts |= {
            "all": pairs.of(said),
            "exact": pairs.of(self.exact),
            "reversed": pairs.reverse(said),
            "siblings": pairs.of(self.matches.siblings),
            **self.lexicon.coverage("said", pairs, self.words),
            **of_both("kinds", sure.sum(axis=0), pairs),
            **of_both("classes", said.sum(axis=1), pairs),
        }
        uses = self.domain.frequency + 5
        return {name: np.log1p(values) for name, values in counts.items()} | {
            "rate": np.sqrt(counts["all"] / uses[pairs.child]),
            "share": pairs.of(shares(said, 0.5)),
            **of_both("class_rate", np.sqrt(said.sum(axis=0) / uses), pairs),
            **of_both("list_rate", np.sqrt(self.matches.siblings.sum(axis=0) / uses), pairs),
        }

    def reasons(self, pairs: Pairs) -> Reasons:
        passages = self._trusted(self.matches.terms).with_columns(method=pl.lit("pattern"))
        return quotes(self.domain.index, passages, pairs, 2)
