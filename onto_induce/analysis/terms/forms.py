"""The spellings and inflections in which each term occurs."""

from typing import NamedTuple

import numpy as np
import polars as pl

from onto_induce.text.hashing import hash_runs
from onto_induce.text.index import Index, ranges
from onto_induce.text.language import Kind
from onto_induce.text.mentions import Mentions


class Form(NamedTuple):
    text: str
    tokens: list[int]
    uses: int
    inner_uses: int  # not at the start of a sentence or list item, where a capital says nothing
    first: int  # where it first occurs


def _spellings(index: Index, mentions: Mentions) -> pl.DataFrame:
    length = mentions.stop - mentions.first
    inner = (index.vocabulary.kind >= Kind.WORD) | index.vocabulary.among([","])
    columns = {
        "term": mentions.term,
        "spelling": hash_runs(index.tokens[ranges(mentions.first, length)], length).value,
        "uses": np.ones(len(mentions), np.uint32),
        "inner": inner[index.tokens[mentions.first - 1]],
        "first": mentions.first,
        "stop": mentions.stop,
    }
    return _added_up(pl.DataFrame(columns))


def _added_up(spellings: pl.DataFrame) -> pl.DataFrame:
    return spellings.group_by("term", "spelling").agg(pl.sum("uses", "inner"), pl.min("first", "stop"))


def forms(index: Index, mentions: Mentions) -> list[list[Form]]:
    """The distinct spellings of each term, the commonest first. A possessive is one only if there is no other."""
    table = _added_up(pl.concat(_spellings(index, chunk) for chunk in mentions.chunks()))
    table = table.sort("uses", "first", descending=[True, False])
    first, stop = table["first"].to_numpy(), table["stop"].to_numpy()
    tokens = index.tokens[ranges(first, stop - first)].tolist()
    ends = np.cumsum(stop - first).tolist()
    found: list[list[Form]] = [[] for _ in range(mentions.terms)]
    for (term, _, uses, inner, a, b), text, end in zip(table.rows(), index.texts(first, stop), ends, strict=True):
        found[term].append(Form(text, tokens[end - (b - a) : end], uses, inner, a))
    owning = index.vocabulary.lower.str.ends_with("'s").to_list()
    return [[form for form in some if not owning[form.tokens[-1]]] or some for some in found]
