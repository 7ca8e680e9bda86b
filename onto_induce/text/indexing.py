"""Merges shards into an `Index`. The result does not depend on how the documents were shared out."""

from collections.abc import Sequence
from concurrent.futures import Executor
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import polars as pl
from numpy.typing import NDArray

from onto_induce.model import Document
from onto_induce.progress import Progress, silent
from onto_induce.text import shards
from onto_induce.text.executors import open_executor
from onto_induce.text.hashing import Hashes
from onto_induce.text.index import BLOCK, Index, ranges, stable_order
from onto_induce.text.language import Language
from onto_induce.text.shards import Piece
from onto_induce.text.vocabulary import build_vocabulary

_SPILL_CHARACTERS = 100_000_000  # the shards of a larger corpus wait on disk
_SHORT_SENTENCE = 6  # tokens, with the break. Headings and list items repeat by chance,
_SHORT_REPEATS = 5  # so they are boilerplate only from this many copies on.


def build_index(
    documents: Sequence[Document],
    language: Language,
    *,
    keep_repeats: bool = False,
    executor: Executor | None = None,
    folder: Path | None = None,
    progress: Progress = silent,
) -> Index:
    """Index the documents in the order given.

    A repeated sentence is kept once and one in another language not at all, unless `keep_repeats`.
    Shards are kept in `folder`, so that a later call tokenises only the texts that are new.
    """
    texts = [document.text for document in documents]
    digests = shards.digests(texts)
    with ExitStack() as stack:
        if folder is None and sum(map(len, texts)) > _SPILL_CHARACTERS:
            folder = Path(stack.enter_context(TemporaryDirectory()))
        executor = executor or stack.enter_context(open_executor())
        pieces = shards.collect(texts, digests, language, executor, folder, progress)
        return _merge(pieces, digests, tuple(documents), language, keep_repeats)


def _first_copies(hashes: Hashes, lengths: NDArray[np.int32]) -> NDArray[np.bool_]:
    keep, short = pl.Series(hashes).is_first_distinct().to_numpy(writable=True), lengths < _SHORT_SENTENCE
    _, which, copies = np.unique(hashes[short], return_inverse=True, return_counts=True)
    keep[short] |= copies[which] < _SHORT_REPEATS
    return keep


def _merge(
    pieces: Sequence[Piece], digests: Hashes, documents: tuple[Document, ...], language: Language, keep_repeats: bool
) -> Index:
    def joined(name: str, dtype: type) -> NDArray:
        return np.concatenate([np.zeros(0, dtype), *(getattr(piece, name) for piece in pieces)])

    # Sentences are numbered through all the shards; `source` lists those of the index, in its order.
    held, counts, lengths = (
        joined("digests", np.uint64),
        joined("sentence_counts", np.int32),
        joined("sentence_lengths", np.int32),
    )
    order = np.argsort(held)
    text = order[np.searchsorted(held, digests, sorter=order)]
    source = ranges((np.cumsum(counts) - counts)[text], counts[text])
    owner = np.repeat(np.arange(len(documents), dtype=np.int32), counts[text])
    paragraph = np.cumsum(joined("opens_paragraph", bool)[source])
    if not keep_repeats:
        keep = _first_copies(joined("sentence_hashes", np.uint64)[source], lengths[source])
        keep &= ~joined("foreign", bool)[source]
        source, owner, paragraph = source[keep], owner[keep], paragraph[keep]
    sentences = np.cumsum(np.concatenate([[1], lengths[source]]))
    tokens, starts, words = _tokens(pieces, source, sentences)
    vocabulary = build_vocabulary(words["type"], words["lemma"], language)
    return Index(documents, vocabulary, tokens, starts, sentences, owner, np.diff(paragraph, prepend=0) > 0)


def _tokens(
    pieces: Sequence[Piece], source: NDArray[np.int64], sentences: NDArray[np.int64]
) -> tuple[NDArray[np.int32], NDArray[np.int32], pl.DataFrame]:
    """Copies each shard's sentences to their places, and numbers the types that they use in sorted order."""
    tables = [pl.DataFrame({"type": piece.types, "lemma": piece.lemmas}) for piece in pieces]
    words = pl.concat([pl.DataFrame({"type": [""], "lemma": [""]}), *tables]).unique("type").sort("type")
    tokens, starts, used = (
        np.zeros(sentences[-1], np.int32),
        np.zeros(sentences[-1], np.int32),
        np.zeros(len(words), bool),
    )
    types, order = words["type"].rechunk(), stable_order(source)
    bounds = np.cumsum([0, *(len(piece.sentence_lengths) for piece in pieces)])
    cuts = np.searchsorted(source, bounds, sorter=order)

    def copy(piece: Piece, first: int, a: int, b: int) -> None:
        own, lengths = source[order[a:b]] - first, piece.sentence_lengths
        taken, put = (
            ranges((np.cumsum(lengths) - lengths)[own], lengths[own]),
            ranges(sentences[order[a:b]], lengths[own]),
        )
        its_tokens, its_starts = piece.tokens()
        numbered = types.search_sorted(piece.types).to_numpy().take(its_tokens.take(taken))
        tokens[put], starts[put], used[numbered] = numbered, its_starts.take(taken), True

    with open_executor() as threads:
        list(threads.map(copy, pieces, bounds, cuts, cuts[1:]))
    used[0] = True
    if not used.all():  # the words of documents that have left the corpus, or of foreign sentences
        renumbered = np.cumsum(used, dtype=np.int32) - 1
        for start in range(0, len(tokens), BLOCK):
            tokens[start : start + BLOCK] = renumbered.take(tokens[start : start + BLOCK])
    return tokens, starts, words.filter(used)
