"""Lexical patterns after Hearst, matched on the gaps between chunks. docs/taxonomy.md explains their notation."""

import re
from collections.abc import Iterator
from functools import cache, reduce
from operator import add
from typing import NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy.sparse import csr_array

from onto_induce.analysis.arrays import Ints
from onto_induce.analysis.matrices import sparse
from onto_induce.analysis.taxonomy.chunks import Chunks, chunked, heads_of_chunks
from onto_induce.analysis.taxonomy.domain import Domain
from onto_induce.text.language import language_data

IS_A = ("examples", "others", "kinds", "copula", "plural", "apposition", "naming", "including", "list")
NOT_IS_A = ("part", "cause", "synonym")
_RELATIONS = IS_A + NOT_IS_A
_LONGEST_LIST = 12
_LONGEST_BRACKET = 4  # chunks
_SIBLING_REACH = 3
_TOKEN = re.compile(r"[^\s()|?*]+")
_WORD = re.compile(r"[^\W\d_][\w.'/-]*")


class Pattern(NamedTuple):
    """Regular expressions for the gaps before, between and after the two phrases."""

    relation: str
    narrow_first: bool
    listed: bool  # the narrower phrase may be a list
    before: str
    between: str
    after: str


class Grammar(NamedTuple):
    patterns: tuple[Pattern, ...]
    cues: frozenset[str]
    ignored: frozenset[str]
    joins: str  # a gap between two items of a list
    ends: str  # one before its last item
    complement: str  # one before a phrase that depends on the last
    part_of: str  # one before a whole
    pointer: str  # one that points back: "this"


def _expression(notation: str) -> str:
    """Each token matches itself and the space after it."""
    grouped = _TOKEN.sub(lambda token: f"({re.escape(token[0])}\\x20)", notation).replace("\\&", "&")
    return f"(?:{grouped.replace(' ', '').replace('(', '(?:')})"


@cache
def grammar(code: str) -> Grammar:
    data = language_data(code, "taxonomy")
    words = {name: f"({'|'.join(text.split())})" for name, text in data["words"].items()}
    article = _expression(words["article"]) + "?"
    patterns, cues = [], set()
    for relation, notations in data["patterns"].items():
        for notation in notations:
            before, first, between, second, after = re.split(r"\b(XS?|Y)\b", notation.format(**words))
            cues |= set(_WORD.findall(f"{before} {between} {after}"))
            gaps = _expression(before) + article + "$", f"^{_expression(between)}{article}$", "^" + _expression(after)
            patterns.append(Pattern(relation, first != "Y", "XS" in (first, second), *gaps))
    joins, ends, complement, part_of, pointer = (
        _expression(notation.format(**words))
        for notation in (",? {and} | , | ; | (. | , | ;)? ¶ -", "{and}", "{of}", "{part} {of}", "{this}")
    )
    joints = f"^{joins}{article}$", ends, f"^{complement}{article}$", f"{part_of}{article}$", f"{pointer}$"
    return Grammar(tuple(patterns), frozenset(cues), frozenset(data["ignored"].split()), *joints)


class Matches(NamedTuple):
    """What the patterns found.

    Both `phrases` and `terms` have a `child`, a `relation` and a `weight`. A row of `terms` also says where its passage
    is (`first`, `stop`), whether the parent is the `whole` of its chunk, and whether the child `has_complement`.
    """

    phrases: pl.DataFrame  # with the broader chunk, from `broad_first` to `broad_stop`
    terms: pl.DataFrame  # with each `parent` that heads that chunk
    pointers: pl.DataFrame  # the `parent` that heads a chunk such as "this disorder", and where that starts: `first`
    siblings: csr_array  # how often two terms are items of one list

    def counts(self, *relations: str) -> csr_array:
        found = self.terms.filter(pl.col("relation").is_in(relations))
        return sparse(found["child"], found["parent"], found["weight"], self.siblings.shape)


def _before_brackets(chunks: Chunks) -> Ints:
    """For each gap, the chunk that it follows, or the one before a short aside in brackets that it closes."""
    numbers = np.arange(len(chunks) + 1, dtype=np.int32)
    opened = np.maximum.accumulate(np.where(chunks.gap_matches(r"^\[ "), numbers, 0))
    return np.where(chunks.gap_matches(r"^\] ") & (numbers - opened <= _LONGEST_BRACKET), opened, numbers) - 1


class _Reader:
    """Applies a language's patterns to the chunks of a block."""

    def __init__(self, chunks: Chunks, rules: Grammar) -> None:
        self.chunks, self.left = chunks, _before_brackets(chunks)
        self.gaps = chunks.gaps.str.replace(r"^\] ", "")
        self.joins, self.ends = self.matching(rules.joins), self.matching(rules.ends)
        self.in_part = chunks.gap_matches(rules.part_of)
        self.complement = self.matching(rules.complement)
        self.cued = np.flatnonzero(self.matching("|".join(pattern.between for pattern in rules.patterns)))
        cues, self.cue = np.unique(chunks.gap[self.cued], return_inverse=True)
        self.cues = self.gaps.gather(cues)  # the few distinct gaps that some pattern has between its phrases
        self.following = np.arange(1, len(chunks) + 1, dtype=np.int32)  # for each chunk, the gap after it and any aside
        closing = np.flatnonzero(chunks.gap_matches(r"^\] ") & (self.left >= 0))
        np.maximum.at(self.following, self.left[closing], closing.astype(np.int32))

    def matching(self, pattern: str) -> NDArray[np.bool_]:
        """For each gap, whether it matches. None does at the two ends of the block."""
        found = self.gaps.str.contains(pattern).to_numpy().take(self.chunks.gap)
        found[[0, -1]] = False
        return found & (self.left >= 0)

    def items(self, starts: Ints, forward: bool) -> Iterator[tuple[Ints, Ints]]:
        """The further items of the lists that start at these chunks, as indexes into `starts` and chunks."""
        which, at = np.arange(len(starts)), starts
        for _ in range(_LONGEST_LIST):
            gap = self.following[at] if forward else at
            going = self.joins[gap]
            which, gap = which[going], gap[going]
            at = (gap if forward else self.left[gap]).astype(np.int64)
            yield which, at
            if forward:
                which, at = which[~self.ends[gap]], at[~self.ends[gap]]

    def matches(self, pattern: Pattern) -> Iterator[tuple[Ints, Ints, NDArray]]:
        """Narrower chunks, broader chunks and weights."""
        right = self.cued[self.cues.str.contains(pattern.between).to_numpy().take(self.cue)]
        left = self.left[right].astype(np.int64)
        fits = self.holds(pattern.before, left) & self.holds(pattern.after, right + 1)
        left, right = left[fits], right[fits]
        narrow, broad = (left, right) if pattern.narrow_first else (right, left)
        # In "the cause of X is a Y", X is seldom the subject; in "Y of Z such as X", either may be meant.
        weight = np.where(self.complement[left] & pattern.before.startswith("(?:)"), 0.4, 1)
        part = self.in_part[broad] & (pattern.relation in IS_A)  # "parts of the body, such as the knee"
        narrow, broad, weight = narrow[~part], broad[~part], weight[~part]
        pairs = [
            (np.arange(len(narrow)), narrow),
            *(self.items(narrow, not pattern.narrow_first) if pattern.listed else ()),
        ]
        for which, items in pairs:
            yield items, broad[which], weight[which]
            if not pattern.narrow_first:
                far = (weight < 1)[which]
                yield items[far], self.left[broad[which][far]], weight[which][far]

    def holds(self, pattern: str, gaps: Ints) -> NDArray[np.bool_]:
        return self.chunks.gaps.gather(self.chunks.gap[gaps]).str.contains(pattern).to_numpy()


def _siblings(reader: _Reader, heads: pl.DataFrame, size: int) -> csr_array:
    whole = heads.filter("whole", "longest")
    term = np.full(len(reader.chunks) + 1, -1, np.int32)
    term[whole["chunk"].to_numpy()] = whole["term"].to_numpy()
    starts = np.flatnonzero(term >= 0)
    steps = [step for step, _ in zip(reader.items(starts, True), range(_SIBLING_REACH), strict=False)]
    one, other = (
        np.concatenate([term[starts[which]] for which, _ in steps]),
        np.concatenate([term[at] for _, at in steps]),
    )
    known = (other >= 0) & (one != other)
    counts = sparse(one[known], other[known], 1, (size, size))
    return (counts + counts.T).tocsr()


def _pairs_of_chunks(reader: _Reader, rules: Grammar) -> pl.DataFrame:
    """The `narrow` and the `broad` chunk of each match. Of the patterns that join the same two, the first counts."""
    found = [
        (_RELATIONS.index(pattern.relation), *match) for pattern in rules.patterns for match in reader.matches(pattern)
    ]
    relation = np.repeat([match[0] for match in found], [len(match[1]) for match in found])
    narrow, broad, weight = (np.concatenate([match[n] for match in found]) for n in (1, 2, 3))
    columns = {"narrow": narrow, "broad": broad, "weight": weight}
    pairs = pl.DataFrame(columns | {"relation": pl.Series(_RELATIONS, dtype=pl.Enum(_RELATIONS)).gather(relation)})
    return pairs.filter(pl.Series(narrow << 32 | broad).is_first_distinct())


def _matches(domain: Domain, chunks: Chunks, rules: Grammar) -> Matches:
    reader, heads = _Reader(chunks, rules), heads_of_chunks(domain, chunks)
    children = heads.filter("longest").select(narrow="chunk", child="term", own=pl.when("whole").then(1).otherwise(0.4))
    parents = heads.select("whole", broad="chunk", parent="term", fit=pl.when("longest").then(1).otherwise(0.6))
    phrases = _pairs_of_chunks(reader, rules).join(children, on="narrow", maintain_order="left_right")
    narrow, broad = phrases["narrow"].to_numpy(), phrases["broad"].to_numpy()
    phrases = phrases.with_columns(
        weight=pl.col("weight") * pl.col("own"),
        first=chunks.first[np.minimum(narrow, broad)],
        stop=chunks.stop[np.maximum(narrow, broad)],
        has_complement=chunks.gap_matches(rules.complement)[narrow + 1],
    )
    terms = phrases.join(parents, on="broad", maintain_order="left_right").filter(pl.col("child") != pl.col("parent"))
    pointers = heads.filter(chunks.gap_matches(rules.pointer)[heads["chunk"]])
    return Matches(
        phrases.select("child", "relation", "weight", broad_first=chunks.first[broad], broad_stop=chunks.stop[broad]),
        terms.with_columns(pl.col("weight") * pl.col("fit")).drop("narrow", "broad", "own", "fit"),
        pointers.select(parent="term", first=chunks.first[pointers["chunk"]]),
        _siblings(reader, heads, domain.size),
    )


def find_matches(domain: Domain) -> Matches:
    rules = grammar(domain.language.code)
    found = (_matches(domain, chunks, rules) for chunks in chunked(domain, rules.cues, rules.ignored))
    phrases, terms, pointers, siblings = zip(*found, strict=True)
    return Matches(pl.concat(phrases), pl.concat(terms), pl.concat(pointers), reduce(add, siblings))
