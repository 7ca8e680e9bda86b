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
_AT_ONCE = 1 << 20  # gaps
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
        return self.gaps.str.contains(pattern).to_numpy().take(self.gap)


def chunk(domain: Domain, cues: frozenset[str], ignored: frozenset[str]) -> Chunks:
    """Cut the text at function words, punctuation and `cues`, but never inside a term."""
    index, vocabulary = domain.index, domain.index.vocabulary
    content = np.isin(vocabulary.kind, (Kind.WORD, Kind.NUMBER)) & ~vocabulary.among(cues | ignored)
    inside = content[index.tokens]
    for found in domain.outermost.chunks():
        is_noun = tag(index).tags[found.first] == Tag.NOUN
        is_noun &= vocabulary.kind[index.tokens[found.stop]] != Kind.PREPOSITION
        found = found.select((found.stop - found.first > 1) | is_noun)  # "lead" is a term, except in "lead to"
        inside[ranges(found.first, found.stop - found.first)] = True
    first, stop = np.flatnonzero(inside[1:] > inside[:-1]) + 1, np.flatnonzero(inside[1:] < inside[:-1]) + 1
    spelling = vocabulary.lower.replace(_MARKS) + " "
    spelling = spelling.scatter(np.flatnonzero(vocabulary.among([*ignored, *_QUOTES])), "")
    return Chunks(first, stop, *_gaps(index, first, stop, spelling))


def _gaps(index: Index, first: Ints, stop: Ints, spelling: pl.Series) -> tuple[NDArray[np.int32], pl.Series]:
    ends = np.append(first, len(index.tokens))
    lengths = np.minimum(ends - np.append(0, stop), _LONGEST_GAP).astype(np.int8)
    gap = np.empty(len(ends), np.int32)
    known: dict[int, int] = {}
    examples: list[int] = []
    for a in range(0, len(ends), _AT_ONCE):
        part = slice(a, a + _AT_ONCE)
        hashes = hash_runs(index.tokens[ranges(ends[part] - lengths[part], lengths[part])] + 1, lengths[part]).value
        distinct, own, which = np.unique(hashes, return_index=True, return_inverse=True)
        numbers = np.array([known.setdefault(value, len(known)) for value in distinct.tolist()])
        examples += (a + own[numbers >= len(examples)]).tolist()
        gap[part] = numbers[which]
    stops, lengths = ends[examples], lengths[examples]
    spelling, back = spelling.extend_constant("", 1), range(_LONGEST_GAP, 0, -1)
    words = (spelling.gather(np.where(n <= lengths, index.tokens.take(stops - n, mode="clip"), -1)) for n in back)
    return gap, pl.select(pl.concat_str(word.alias(str(n)) for n, word in enumerate(words))).to_series()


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
    tags, head_first = tag(domain.index).tags, domain.language.head_first
    verbs = among(tags, *FINITE, Tag.ADVERB)
    verbs[:-1] |= among(tags[:-1], Tag.PARTICIPLE, Tag.GERUND) & ((tags[1:] != Tag.NOUN) | head_first)
    longest, opens_term, parts = np.zeros(len(tags), np.int16), np.zeros(len(tags), bool), []
    for mentions in domain.mentions.chunks():
        at = chunks.first.searchsorted(mentions.first, side="right") - 1
        within = at >= 0
        within[within] = mentions.stop[within] <= chunks.stop[at[within]]
        mentions, at = mentions.select(within), at[within]
        opened = (mentions.first == chunks.first[at]) | verbs[mentions.first - 1]
        if head_first:  # a noun seldom follows a noun there, so the word before is an adjective or a verb
            opens_term[mentions.first] = True
            opened |= (mentions.first == chunks.first[at] + 1) & ~opens_term[mentions.first - 1]
        closed = (mentions.stop == chunks.stop[at]) | verbs[mentions.stop]
        edge, length = (mentions.first if head_first else mentions.stop), mentions.stop - mentions.first
        columns = at, mentions.term, opened & closed, edge, length.astype(np.int16)
        parts.append([column[opened if head_first else closed] for column in columns])
        np.maximum.at(longest, *parts[-1][3:])
    return pl.concat(
        pl.DataFrame({"chunk": at, "term": term, "whole": whole, "longest": length == longest[edge]})
        for at, term, whole, edge, length in parts
    )
