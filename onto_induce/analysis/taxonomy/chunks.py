"""The corpus as runs of content words, and the gaps of small words between them. It stands in for a parser."""

from dataclasses import dataclass

import numpy as np
import polars as pl
from numpy.typing import NDArray

from onto_induce.analysis.arrays import Ints
from onto_induce.analysis.tagging import Tag, tag
from onto_induce.analysis.tagging.tags import FINITE, WORDS, among
from onto_induce.analysis.taxonomy.domain import Domain
from onto_induce.text.hashing import hash_runs
from onto_induce.text.index import Index, ranges
from onto_induce.text.language import Kind

_LONGEST_GAP = 10  # tokens that are read of a gap; they are its last
_LONGEST_PHRASE = 6
_MARKS = {"": "¶", "(": "[", ")": "]", "–": "-", "—": "-", "•": "-", "*": "-", "·": "-", "?": ".", "!": "."}
_QUOTES = list("\"'“”‘„«»`_")


@dataclass(frozen=True, slots=True)
class Chunks:
    """Gap `n` stands before chunk `n`, and there is one more after the last chunk."""

    first: Ints  # positions in the index
    stop: Ints
    gap: NDArray[np.int32]  # indexes into `gaps`
    gaps: pl.Series  # the distinct gaps in lower case, with a space after each token and ¶ for a sentence break

    def __len__(self) -> int:
        return len(self.first)

    def gap_matches(self, pattern: str) -> NDArray[np.bool_]:
        """For each gap of the text, whether a regular expression matches in it."""
        return self.gaps.str.contains(pattern).to_numpy()[self.gap]


def chunk(domain: Domain, cues: frozenset[str], ignored: frozenset[str]) -> Chunks:
    """Cut the text at function words, punctuation and `cues`, but never inside a term."""
    index, vocabulary = domain.index, domain.index.vocabulary
    content = np.isin(vocabulary.kind, (Kind.WORD, Kind.NUMBER)) & ~vocabulary.among(cues | ignored)
    inside = content[index.tokens]
    found = domain.outermost
    is_noun = (tag(index).tags[found.first] == Tag.NOUN) & (
        vocabulary.kind[index.tokens[found.stop]] != Kind.PREPOSITION
    )
    found = found.select((found.stop - found.first > 1) | is_noun)  # "lead" is a term, except in "lead to"
    inside[ranges(found.first, found.stop - found.first)] = True
    edges = np.flatnonzero(inside[1:] != inside[:-1]) + 1
    first, stop = edges[::2], edges[1::2]
    spelling = vocabulary.lower.replace(_MARKS) + " "
    spelling = spelling.scatter(np.flatnonzero(vocabulary.among([*ignored, *_QUOTES])), "")
    return Chunks(first, stop, *_gaps(index, np.append(0, stop), np.append(first, len(inside)), spelling))


def _gaps(index: Index, firsts: Ints, stops: Ints, spelling: pl.Series) -> tuple[NDArray[np.int32], pl.Series]:
    lengths = np.minimum(stops - firsts, _LONGEST_GAP)
    hashes = hash_runs(index.tokens[ranges(stops - lengths, lengths)] + 1, lengths).value
    _, examples, gap = np.unique(hashes, return_index=True, return_inverse=True)
    lengths = lengths[examples]
    words = spelling.gather(index.tokens[ranges(stops[examples] - lengths, lengths)])
    table = pl.DataFrame({"gap": np.repeat(np.arange(len(examples)), lengths), "word": words})
    return gap.astype(np.int32), table.group_by("gap", maintain_order=True).agg(pl.col("word").str.join(""))["word"]


def head_positions(index: Index, chunks: Chunks, numbers: Ints) -> Ints:
    """Where the head noun of each of these chunks stands: in its first words, up to any verb."""
    first, stop, tags = chunks.first[numbers], chunks.stop[numbers], tag(index).tags
    if index.language.head_first:
        return first
    places = np.minimum(first[:, None] + np.arange(_LONGEST_PHRASE), stop[:, None] - 1)
    nouns = np.logical_and.accumulate(among(tags[places], *WORDS), axis=1) & (tags[places] == Tag.NOUN)
    return np.maximum((places * nouns).max(axis=1), first)


def heads_of_chunks(domain: Domain, chunks: Chunks) -> pl.DataFrame:
    """The mentions that head a chunk: `chunk`, `term`, whether it is the `longest` there, and the `whole` chunk."""
    mentions = domain.mentions
    tags = tag(domain.index).tags
    verbs = among(tags, *FINITE, Tag.ADVERB)
    verbs[:-1] |= among(tags[:-1], Tag.PARTICIPLE, Tag.GERUND) & ((tags[1:] != Tag.NOUN) | domain.language.head_first)
    at = chunks.first.searchsorted(mentions.first, side="right") - 1
    within = at >= 0
    within[within] = mentions.stop[within] <= chunks.stop[at[within]]
    mentions, at = mentions.select(within), at[within]
    opened = (mentions.first == chunks.first[at]) | verbs[mentions.first - 1]
    if domain.language.head_first:  # a noun seldom follows a noun there, so the word before is an adjective or a verb
        opened |= (mentions.first == chunks.first[at] + 1) & ~np.isin(mentions.first - 1, mentions.first)
    closed = (mentions.stop == chunks.stop[at]) | verbs[mentions.stop]
    edge, length = (mentions.first if domain.language.head_first else mentions.stop), mentions.stop - mentions.first
    table = pl.DataFrame({"chunk": at, "term": mentions.term, "whole": opened & closed, "edge": edge, "length": length})
    table = table.filter(opened if domain.language.head_first else closed)
    return table.select("chunk", "term", "whole", longest=pl.col("length") == pl.col("length").max().over("edge"))
