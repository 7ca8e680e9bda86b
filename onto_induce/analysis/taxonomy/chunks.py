"""The corpus as runs of content words, and the gaps of small words between them. It stands in for a parser."""

from collections.abc import Iterator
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
    gap: Ints  # indexes into `gaps`
    gaps: pl.Series  # the distinct gaps in lower case, with a space after each token and ¶ for a sentence break

    def __len__(self) -> int:
        return len(self.first)

    def gap_matches(self, pattern: str) -> NDArray[np.bool_]:
        """For each gap of the text, whether a regular expression matches in it."""
        return self.gaps.str.contains(pattern).to_numpy().take(self.gap)


def chunked(domain: Domain, cues: frozenset[str], ignored: frozenset[str]) -> Iterator[Chunks]:
    """Each block of the text, cut at function words, punctuation and `cues`, but never inside a term."""
    index, vocabulary = domain.index, domain.index.vocabulary
    content = np.isin(vocabulary.kind, (Kind.WORD, Kind.NUMBER)) & ~vocabulary.among(cues | ignored)
    spelling = vocabulary.lower.replace(_MARKS) + " "
    spelling = spelling.scatter(np.flatnonzero(vocabulary.among([*ignored, *_QUOTES])), "").extend_constant("", 1)
    for opening, closing in list(index.blocks(2)) or [(1, 1)]:
        inside, found = content.take(index.tokens[opening - 1 : closing]), domain.outermost(opening, closing)
        is_noun = tag(index).tags[found.first] == Tag.NOUN
        is_noun &= vocabulary.kind[index.tokens[found.stop]] != Kind.PREPOSITION
        found = found.select((found.stop - found.first > 1) | is_noun)  # "lead" is a term, except in "lead to"
        inside[ranges(found.first - (opening - 1), found.stop - found.first)] = True
        edges = np.flatnonzero(inside[1:] != inside[:-1]) + opening
        first, stop = edges.reshape(-1, 2).T.copy()
        yield Chunks(first, stop, *_gaps(index, np.append(opening - 1, stop), np.append(first, closing), spelling))


def _gaps(index: Index, firsts: Ints, stops: Ints, spelling: pl.Series) -> tuple[Ints, pl.Series]:
    """The last of `spelling` is empty, and stands for the tokens that a gap lacks."""
    lengths = np.minimum(stops - firsts, _LONGEST_GAP)
    hashes = pl.DataFrame({"hash": hash_runs(index.tokens.take(ranges(stops - lengths, lengths)) + 1, lengths).value})
    examples = hashes["hash"].arg_unique().to_numpy()
    gap = hashes.join(hashes[examples].with_row_index(), on="hash", maintain_order="left")["index"].to_numpy()
    stops, lengths, back = stops[examples], lengths[examples], range(_LONGEST_GAP, 0, -1)
    words = (spelling.gather(np.where(n <= lengths, index.tokens.take(stops - n, mode="clip"), -1)) for n in back)
    return gap.astype(np.int64), pl.select(pl.concat_str(w.alias(str(n)) for n, w in enumerate(words))).to_series()


def head_positions(index: Index, first: Ints, stop: Ints) -> Ints:
    """Where the head noun of each of these chunks stands: in its first words, up to any verb."""
    if index.language.head_first:
        return first
    places, tags = np.minimum(first[:, None] + np.arange(_LONGEST_PHRASE), stop[:, None] - 1), tag(index).tags
    nouns = np.logical_and.accumulate(among(tags[places], *WORDS), axis=1) & (tags[places] == Tag.NOUN)
    return np.maximum((places * nouns).max(axis=1), first)


def heads_of_chunks(domain: Domain, chunks: Chunks) -> pl.DataFrame:
    """The mentions that head a chunk: `chunk`, `term`, whether it is the `longest` there, and the `whole` chunk."""
    origin, end = (chunks.first[0] - 1, chunks.stop[-1]) if len(chunks) else (0, 0)
    tags, head_first = tag(domain.index).tags[origin : end + 1], domain.language.head_first
    verbs = among(tags, *FINITE, Tag.ADVERB)
    verbs[:-1] |= among(tags[:-1], Tag.PARTICIPLE, Tag.GERUND) & ((tags[1:] != Tag.NOUN) | head_first)
    mentions = domain.mentions.between(origin + 1, end)
    at = chunks.first.searchsorted(mentions.first, side="right") - 1
    within = mentions.stop <= chunks.stop[at]
    mentions, at = mentions.select(within), at[within]
    first, stop = mentions.first - origin, mentions.stop - origin
    opened = (mentions.first == chunks.first[at]) | verbs[first - 1]
    if head_first:  # a noun seldom follows a noun there, so the word before is an adjective or a verb
        opens_term = np.bincount(first, minlength=len(tags)) > 0
        opened |= (mentions.first == chunks.first[at] + 1) & ~opens_term[first - 1]
    closed = (mentions.stop == chunks.stop[at]) | verbs[stop]
    rows = np.flatnonzero(opened if head_first else closed)
    edge, length = (first if head_first else stop)[rows], (stop - first)[rows].astype(np.int16)
    longest = np.zeros(len(tags), np.int16)
    np.maximum.at(longest, edge, length)
    whole = (opened & closed)[rows]
    return pl.DataFrame(
        {"chunk": at[rows], "term": mentions.term[rows], "whole": whole, "longest": length == longest[edge]}
    )
