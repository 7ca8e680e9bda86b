"""What every source of evidence offers."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from onto_induce.analysis.arrays import Columns, Floats
from onto_induce.analysis.taxonomy.pairs import Pairs
from onto_induce.model import Evidence
from onto_induce.text.index import Index

Reasons = Iterator[tuple[int, Evidence]]  # each with the index of its pair


class Source:
    """A source reads a domain when it is made, and can then be asked about any pairs."""

    def proposals(self) -> Iterable[csr_array]:
        """The pairs that are worth scoring."""
        return ()

    def long_shots(self) -> Iterable[csr_array]:
        """Pairs that are worth it only where nearly every term has a parent among the others."""
        return ()

    @cached_property
    def likeness(self) -> Mapping[str, csr_array]:
        """Measures of which terms are likely to share a parent."""
        return {}

    @property
    def profiles(self) -> Mapping[str, Floats]:
        """Unit vectors of the terms, in which the children of one parent lie close."""
        return {}

    def features(self, pairs: Pairs) -> Columns:
        return {}

    def reasons(self, pairs: Pairs) -> Reasons:
        return iter(())


def of_both(name: str, values: np.ndarray, pairs: Pairs) -> Columns:
    """A property of terms as two features of pairs."""
    values = values.astype(np.float32)
    return {f"child_{name}": values[pairs.child], f"parent_{name}": values[pairs.parent]}


def quotes(index: Index, passages: pl.DataFrame, pairs: Pairs, most: int) -> Reasons:
    """Each pair's best passages, from a table of `child`, `parent`, `method`, `first`, `stop` and `weight`."""
    wanted = pl.DataFrame({"child": pairs.child, "parent": pairs.parent}).with_row_index("pair")
    found = wanted.join(passages.cast({"child": pl.Int64, "parent": pl.Int64}), on=["child", "parent"])
    found = found.sort("pair", -pl.col("weight"), pl.col("stop") - pl.col("first"), "first", "method")
    best = found.filter(pl.int_range(pl.len()).over("pair") < most).select("pair", "method", "first", "stop")
    return ((pair, index.evidence(method, first, stop)) for pair, method, first, stop in best.iter_rows())
