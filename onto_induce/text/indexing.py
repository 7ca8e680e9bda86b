"""Builds an `Index` from shards. The result does not depend on how the documents were shared out."""

from collections.abc import Iterator, Sequence
from concurrent.futures import Executor
from dataclasses import replace
from itertools import repeat

import numpy as np
import polars as pl
from numpy.typing import NDArray

from onto_induce.model import Document
from onto_induce.progress import Progress, silent
from onto_induce.text.hashing import hash_runs
from onto_induce.text.index import Index
from onto_induce.text.language import Language
from onto_induce.text.lemmas import lemmatise
from onto_induce.text.tokens import Shard, tokenise
from onto_induce.text.vocabulary import Vocabulary, build_vocabulary

SHARD_CHARACTERS = 2_000_000
_SHORT_SENTENCE = 6  # tokens, with the break. Headings and list items repeat by chance,
_SHORT_REPEATS = 5  # so they are boilerplate only from this many copies on.


def batches(texts: Sequence[str]) -> Iterator[list[str]]:
    batch: list[str] = []
    size = 0
    for text in texts:
        batch.append(text)
        if (size := size + len(text)) >= SHARD_CHARACTERS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def build_index(
    documents: Sequence[Document],
    language: Language,
    *,
    keep_repeats: bool = False,
    executor: Executor | None = None,
    progress: Progress = silent,
) -> Index:
    """Index the documents in the order given. A repeated sentence is kept once, unless `keep_repeats`."""
    work = list(batches([document.text for document in documents]))
    shards = []
    for shard in (executor.map if executor else map)(tokenise, work, repeat(language.code)):
        shards.append(shard)
        progress(f"Indexing ({language.code})", len(shards), len(work))
    index = merge(shards, tuple(documents), language)
    return index if keep_repeats else without_repeats(index)


def merge(shards: Sequence[Shard], documents: tuple[Document, ...], language: Language) -> Index:
    types = pl.concat([pl.Series([""]), *(shard.types for shard in shards)]).unique().sort()
    vocabulary = build_vocabulary(types, lemmatise(types, language), language)

    def joined(name: str, dtype: type, *first: int) -> NDArray:
        return np.concatenate([np.array(first, dtype), *(getattr(shard, name) for shard in shards)])

    return Index(
        documents=documents,
        vocabulary=vocabulary,
        tokens=np.concatenate([np.zeros(1, np.int32), *(_renumbered(shard, vocabulary) for shard in shards)]),
        starts=joined("starts", np.int32, 0),
        sentences=np.cumsum(joined("sentence_lengths", np.int64, 1)),
        sentence_document=np.repeat(np.arange(len(documents), dtype=np.int32), joined("sentence_counts", np.int32)),
        opens_paragraph=joined("opens_paragraph", bool),
    )


def _renumbered(shard: Shard, vocabulary: Vocabulary) -> NDArray[np.int32]:
    return vocabulary.types.search_sorted(shard.types).to_numpy().astype(np.int32)[shard.tokens]


def without_repeats(index: Index) -> Index:
    """The index with only the first copy of each sentence."""
    lengths = np.diff(index.sentences)
    hashes = [np.zeros(0, np.uint64)]
    for first, stop in index.blocks():
        a, b = np.searchsorted(index.sentences, [first, stop])
        hashes.append(hash_runs(index.tokens[first:stop], lengths[a:b]).value)
    _, firsts, which, copies = np.unique(np.concatenate(hashes), True, True, True)
    keep = (lengths < _SHORT_SENTENCE) & (copies[which] < _SHORT_REPEATS)
    keep[firsts] = True
    kept = np.concatenate([[True], np.repeat(keep, lengths)])
    paragraph = np.cumsum(index.opens_paragraph)[keep]
    return replace(
        index,
        tokens=index.tokens[kept],
        starts=index.starts[kept],
        sentences=np.cumsum(np.concatenate([[1], lengths[keep]])),
        sentence_document=index.sentence_document[keep],
        opens_paragraph=np.diff(paragraph, prepend=0) > 0,
    )
