"""The corpus as runs of content words, and the gaps of small words between them. It stands in for a parser."""

from dataclasses import dataclass

import numpy as np
import polars as pl
from numpy.typing import NDArray

from onto_induce.analysis.taxonomy.domain import Domain
from onto_induce.analysis.taxonomy.pairs import Numbers
from onto_induce.text.hashing import hash_runs
from onto_induce.text.index import Index, ranges
from onto_induce.text.language import Kind

_LONGEST_GAP = 10  # tokens that are read of a gap; they are its last
_MARKS = {"": "¶", "(": "[", ")": "]", "–": "-", "—": "-", "•": "-", "*": "-", "·": "-", "?": ".", "!": "."}
_QUOTES = list("\"'“”‘„«»`_")


@dataclass(frozen=True, slots=True)
class Chunks:
    """Gap `n` stands before chunk `n`, and there is one more after the last chunk."""

    first: Numbers  # positions in the index
    stop: Numbers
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
    long = domain.outermost.select(domain.outermost.stop - domain.outermost.first > 1)
    inside[ranges(long.first, long.stop - long.first)] = True
    edges = np.flatnonzero(inside[1:] != inside[:-1]) + 1
    first, stop = edges[::2], edges[1::2]
    spelling = vocabulary.lower.replace(_MARKS) + " "
    spelling = spelling.scatter(np.flatnonzero(vocabulary.among([*ignored, *_QUOTES])), "")
    return Chunks(first, stop, *_gaps(index, np.append(0, stop), np.append(first, len(inside)), spelling))


def _gaps(index: Index, firsts: Numbers, stops: Numbers, spelling: pl.Series) -> tuple[NDArray[np.int32], pl.Series]:
    lengths = np.minimum(stops - firsts, _LONGEST_GAP)
    hashes = hash_runs(index.tokens[ranges(stops - lengths, lengths)] + 1, lengths).value
    _, examples, gap = np.unique(hashes, return_index=True, return_inverse=True)
    lengths = lengths[examples]
    words = spelling.gather(index.tokens[ranges(stops[examples] - lengths, lengths)])
    table = pl.DataFrame({"gap": np.repeat(np.arange(len(examples)), lengths), "word": words})
    return gap.astype(np.int32), table.group_by("gap", maintain_order=True).agg(pl.col("word").str.join(""))["word"]


def verb_like(index: Index) -> NDArray[np.bool_]:
    """For each word type, whether its neighbours or its ending are those of a verb or an adverb."""
    kind, size = index.vocabulary.kind, len(index.vocabulary.types)
    kinds = kind[index.tokens]
    before_article = np.bincount(index.tokens[:-1][kinds[1:] == Kind.DETERMINER], minlength=size)
    after_subject = np.isin(kinds[:-1], (Kind.AUXILIARY, Kind.PRONOUN, Kind.SUBORDINATOR, Kind.ADVERB))
    signs = 2 * before_article + np.bincount(index.tokens[1:][after_subject], minlength=size)
    endings = [ending for name in ("participle", "adverb") for ending in index.language.endings.get(name, ())]
    return (signs > 0.3 * index.type_counts + 0.5) | index.vocabulary.matching(rf"\w\w\w(?:{'|'.join(endings)})$")


def heads_of_chunks(domain: Domain, chunks: Chunks) -> pl.DataFrame:
    """The mentions that head a chunk: `chunk`, `term`, whether it is the `longest` there, and the `whole` chunk."""
    tokens, mentions, verbs = domain.index.tokens, domain.mentions, verb_like(domain.index)
    at = chunks.first.searchsorted(mentions.first, side="right") - 1
    within = at >= 0
    within[within] = mentions.stop[within] <= chunks.stop[at[within]]
    mentions, at = mentions.select(within), at[within]
    opened = (mentions.first == chunks.first[at]) | verbs[tokens[mentions.first - 1]]
    closed = (mentions.stop == chunks.stop[at]) | verbs[tokens[mentions.stop]]
    edge, length = (mentions.first if domain.language.head_first else mentions.stop), mentions.stop - mentions.first
    table = pl.DataFrame({"chunk": at, "term": mentions.term, "whole": opened & closed, "edge": edge, "length": length})
    table = table.filter(opened if domain.language.head_first else closed)
    return table.select("chunk", "term", "whole", longest=pl.col("length") == pl.col("length").max().over("edge"))
