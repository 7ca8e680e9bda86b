"""Texts to arrays of tokens and sentences. A shard depends on its own texts alone, so shards can be cut anywhere."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
import polars as pl
from numpy.typing import NDArray

from onto_induce.text.hashing import Hashes, hash_runs, hash_strings, mixed
from onto_induce.text.language import Language, foreign_words, get_language

_LETTERS = r"[\p{L}\p{N}\p{M}]+"
_BULLETS = list("-–•·▪●○*")
_CLOSERS = list(")]\"'”’»")
_SHORT_LINE = 35  # characters; a shorter line was ended on purpose
_FOREIGN_VOTES = 3
_LONGEST_TOKEN = 200  # characters; a longer one is known by its beginning
_LONGEST_SENTENCE = 400  # tokens; text with no full stops is cut here


@dataclass(frozen=True, slots=True)
class Shard:
    """Tokenised texts. Type 0 is the empty string: a break, which closes every sentence."""

    types: pl.Series
    tokens: NDArray[np.int32]  # indexes into `types`
    starts: NDArray[np.int32]  # where each token starts in its text
    sentence_lengths: NDArray[np.int32]  # tokens, with the break
    opens_paragraph: NDArray[np.bool_]  # for each sentence
    sentence_hashes: Hashes
    foreign: NDArray[np.bool_]  # sentences that are plainly in another of our languages
    sentence_counts: NDArray[np.int32]  # for each text


@cache
def token_pattern(code: str) -> str:
    """A word with its hyphens, inner full stops and apostrophes; an elided word; or one other character."""
    elisions = get_language(code).elisions
    digits = r"[0-9]+(?:[.,][0-9]+)+"
    initials = r"(?:[A-Za-z]\.)+[A-Za-z](?-u:\b)"
    word = (
        rf"(?:{digits}|{_LETTERS})(?:[-‐‑{'' if elisions else chr(39) + '’'}]{_LETTERS}|\.[0-9][0-9a-z]*)*(?:\+\+|#)?"
    )
    elided = rf"(?i:{'|'.join(elisions)})['’]|" if elisions else ""
    return rf"(?:{elided}{initials}|{word}|\S)"


def split(phrases: Sequence[str], language: Language) -> pl.Series:
    """The tokens of each phrase."""
    return pl.Series(phrases, dtype=pl.String).str.extract_all(token_pattern(language.code))


def encode(values: pl.Series) -> tuple[pl.Series, NDArray[np.int32]]:
    """The distinct values, and the index of each value among them."""
    coded = values.cast(pl.Categorical(pl.Categories.random()))
    codes = coded.to_physical().to_numpy().astype(np.int32)
    example = np.full(codes.max(initial=-1) + 1, -1, np.int64)
    example[codes] = np.arange(len(codes))
    used = example >= 0
    return values.gather(example[used]), codes if used.all() else (np.cumsum(used, dtype=np.int32) - 1)[codes]


def _describe(spaced: pl.Series, language: Language) -> dict[str, NDArray]:
    """What sentence splitting needs to know of each token, given with the white space before it."""
    whole = pl.col("spaced")
    word = whole.str.strip_chars_start().str.head(_LONGEST_TOKEN)
    lower = word.str.to_lowercase()
    frame = (
        spaced.rename("spaced")
        .to_frame()
        .select(
            width=whole.str.len_chars().cast(pl.Int32),
            length=whole.str.strip_chars_start().str.len_chars().cast(pl.Int32),
            newlines=whole.str.count_matches("\n", literal=True).clip(0, 2).cast(pl.Int8),
            stop=word.is_in(list(".!?…")),
            colon=word.is_in([":", ";"]),
            closer=whole.is_in(_CLOSERS),
            bullet=word.is_in(_BULLETS),
            small=word.str.contains(r"^\p{Ll}"),
            opener=(whole != word) & word.str.contains(r"^(?:[\p{Lu}\p{N}¿¡\"“«(\[•–-]|\p{Ll}\p{Lu})"),
            abbreviation=lower.is_in(list(language.abbreviations)) | word.str.contains(r"^(?:\p{L}\.)*\p{L}$"),
            function=lower.is_in(list(language.function_words)) & word.str.contains(r"^\p{Lu}\p{Ll}"),
        )
    )
    return {name: frame[name].to_numpy() for name in frame.columns}


def _after_full_stops(about: dict[str, NDArray], codes: NDArray[np.int32]) -> NDArray[np.int64]:
    """The tokens that open a sentence after a full stop, and any closing quote or bracket."""
    last = len(codes) - 1
    stops = np.flatnonzero(about["stop"][codes[:-1]])
    after = np.minimum(stops + 1 + about["closer"][codes[stops + 1]], last)
    abbreviated = about["abbreviation"][codes[stops - 1]] & ~about["function"][codes[after]]
    return after[about["opener"][codes[after]] & ~abbreviated]


def _after_line_ends(
    about: dict[str, NDArray], codes: NDArray[np.int32], ends: NDArray[np.int64], firsts: NDArray[np.int64]
) -> NDArray[np.int64]:
    """The tokens that open a sentence on a new line. In a hard-wrapped text most line ends mean nothing."""
    lines = np.union1d(np.flatnonzero(about["newlines"][codes]), firsts)
    here, before = codes[lines], codes[lines - 1]
    text = np.searchsorted(firsts, lines, side="right") - 1
    single = about["newlines"][here] == 1
    wrapped = np.bincount(text, single & about["small"][here]) > 0.25 * np.bincount(text, single)
    short = ends[lines - 1] - (ends[np.roll(lines, 1)] - about["length"][np.roll(here, 1)]) < _SHORT_LINE
    meant = about["bullet"][here] | about["stop"][before] | about["colon"][before] | short
    return lines[~single | meant | ~(wrapped[text] | about["small"][here])]


def tokenise(texts: Sequence[str], code: str) -> Shard:
    pieces = pl.Series(texts, dtype=pl.String).str.extract_all(r"\s*" + token_pattern(code))
    counts = pieces.list.len().to_numpy().astype(np.int64)
    spaced, codes = encode(pieces.filter(counts > 0).explode())
    about = _describe(spaced, get_language(code))
    types, type_of = encode(pl.concat([pl.Series([""]), spaced.str.strip_chars_start().str.head(_LONGEST_TOKEN)]))
    order = np.argsort(np.arange(len(types)) != type_of[0], kind="stable")
    type_of = np.argsort(order).astype(np.int32)[type_of[1:]]

    ends = np.cumsum(about["width"][codes], dtype=np.int64)
    bounds = np.cumsum(counts) - counts
    firsts = bounds[counts > 0]
    origins = np.repeat(ends[firsts] - about["width"][codes[firsts]], counts[counts > 0])
    starts = (ends - origins).astype(np.int32) - about["length"][codes]

    openers = [firsts, _after_full_stops(about, codes), _after_line_ends(about, codes, ends, firsts)]
    sentences = _capped(np.unique(np.concatenate(openers)), len(codes))
    closes = np.append(sentences, len(codes))[1:]
    types, tokens = types.gather(order), np.insert(type_of[codes], closes, 0)
    lengths = (closes - sentences + 1).astype(np.int32)
    return Shard(
        types=types,
        tokens=tokens,
        starts=np.insert(starts, closes, starts[closes - 1] + about["length"][codes[closes - 1]]),
        sentence_lengths=lengths,
        sentence_hashes=hash_runs(mixed(hash_strings(types.to_list()).value)[tokens], lengths).value,
        opens_paragraph=(about["newlines"][codes[sentences]] > 1) | np.isin(sentences, firsts),
        foreign=_foreign(types, tokens, lengths, code),
        sentence_counts=np.diff(np.searchsorted(sentences, np.append(bounds, len(codes)))).astype(np.int32),
    )


def _foreign(types: pl.Series, tokens: NDArray[np.int32], lengths: NDArray[np.int32], code: str) -> NDArray[np.bool_]:
    """A foreign function word counts one, and a native one minus two."""
    native = types.str.to_lowercase().is_in(list(get_language(code).function_words)).to_numpy()
    vote = types.is_in(list(foreign_words(code))).to_numpy().astype(np.int8) - 2 * native.astype(np.int8)
    return np.add.reduceat(vote.take(tokens), np.cumsum(lengths) - lengths, dtype=np.int32) >= _FOREIGN_VOTES


def _capped(sentences: NDArray[np.int64], total: int) -> NDArray[np.int64]:
    ends = np.append(sentences, total)[1:]
    long = ends - sentences > _LONGEST_SENTENCE
    cuts = [np.arange(start, end, _LONGEST_SENTENCE) for start, end in zip(sentences[long], ends[long], strict=True)]
    return np.unique(np.concatenate([sentences, *cuts]))
