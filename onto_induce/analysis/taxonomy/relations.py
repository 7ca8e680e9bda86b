"""Part-of and cause, which the patterns find but which are not is-a."""

from collections.abc import Iterator

import polars as pl

from onto_induce.analysis.taxonomy.domain import Domain
from onto_induce.analysis.taxonomy.patterns import Matches
from onto_induce.model import Evidence, Support

_METHODS = {"part": "part-of pattern", "cause": "cause pattern"}
_QUOTES = 2


def stated_relations(domain: Domain, matches: Matches) -> Iterator[tuple[int, int, Support]]:
    """Pairs of whole phrases, each once. The confidence grows with the number of passages, and is not fitted."""
    found = matches.terms.filter(pl.col("relation").is_in(list(_METHODS)), "whole", pl.col("weight") == 1)
    found = found.filter(~pl.col("has_complement"))  # "contains a large amount of sugar"
    vague = domain.everyday[found["child"]] | domain.everyday[found["parent"]]  # "factor" causes everything
    found, index = found.filter(~vague | (found["relation"] == "part").to_numpy()), domain.index
    ends = pl.min_horizontal("child", "parent").alias("one"), pl.max_horizontal("child", "parent").alias("other")
    found = found.sort(pl.col("stop") - pl.col("first"), "first")
    groups = found.group_by(*ends).agg("relation", "first", "stop").sort("one", "other")
    for one, other, *passages in groups.iter_rows():
        best = list(zip(*passages, strict=True))[:_QUOTES]
        evidence: list[Evidence] = [index.evidence(_METHODS[relation], first, stop) for relation, first, stop in best]
        yield one, other, Support(round(0.9 - 0.38 / len(passages[0]), 3), tuple(dict.fromkeys(evidence)))
