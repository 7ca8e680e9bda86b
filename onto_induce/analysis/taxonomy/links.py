"""Scores the candidate links of a domain, and gives the reasons for each."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from onto_induce.analysis.taxonomy import contexts
from onto_induce.analysis.taxonomy.decoding import Scores
from onto_induce.analysis.taxonomy.domain import Domain
from onto_induce.analysis.taxonomy.heads import label_relations
from onto_induce.analysis.taxonomy.pairs import Pairs
from onto_induce.analysis.taxonomy.patterns import IS_A, Matches, find_matches
from onto_induce.model import Evidence


@dataclass(frozen=True, eq=False)
class Taxonomy:
    domain: Domain
    scores: Scores
    matches: Matches
    head: np.ndarray

    def reasons(self, chosen: np.ndarray) -> list[tuple[Evidence, ...]]:
        pairs, chunks = self.scores.pairs.select(chosen), self.matches.chunks
        found = self.matches.terms.filter(pl.col("relation").is_in(IS_A))
        spans = {(c, p): sorted(ends) for c, p, *ends in found.select("child", "parent", "narrow", "broad").iter_rows()}
        reasons = []
        for child, parent, head in zip(pairs.child, pairs.parent, self.head[chosen], strict=True):
            evidence = [Evidence("head word")] if head else []
            if span := spans.get((child, parent)):
                evidence.append(self.domain.index.evidence("pattern", chunks.first[span[0]], chunks.stop[span[1]]))
            reasons.append(tuple(evidence))
        return reasons


def score_links(domain: Domain) -> Taxonomy:
    """Head words, patterns and asymmetric co-occurrence, with uncalibrated confidences."""
    heads, matches = label_relations(domain)["head"], find_matches(domain)
    patterns = matches.counts(*IS_A[:5]) + 0.3 * matches.counts(*IS_A[5:])
    pairs = Pairs.among([heads, patterns.tocsr()])
    passages = contexts.units(domain, contexts.passages(domain.index))
    asymmetry = np.clip(pairs.of(passages.together) - pairs.reverse(passages.together), 0, 1)
    said, head = pairs.of(patterns), pairs.of(heads)
    by_pattern = said / (said + pairs.reverse(patterns) + 1) * (0.45 + 0.55 * asymmetry)
    ancestor = 1 - (1 - 0.78 * head) * (1 - 0.9 * by_pattern)
    length = np.array([len(words) for words in domain.words])[pairs.parent]
    return Taxonomy(domain, Scores(pairs, ancestor, ancestor * length / (length + 2)), matches, head)
