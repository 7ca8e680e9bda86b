"""Cuadros's three measures (formulas 5.1 to 5.3), over the words that were collected for each sense."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import coo_array, csr_array

from onto_induce.analysis.contexts import Bag
from onto_induce.analysis.contexts.bags import is_content, spellings
from onto_induce.analysis.contexts.vectors import WINDOW
from onto_induce.analysis.cooccurrence import windows
from onto_induce.model import Document
from onto_induce.text.general import general_model, zipf
from onto_induce.text.index import Index, ranges
from onto_induce.text.indexing import build_index
from onto_induce.text.language import Language
from onto_induce.text.mentions import Mentions

MEASURES = ("tfidf", "mi", "ar")
_AT_A_TIME = 20_000  # mentions, which bounds the memory that their windows take


def _counts(index: Index, owners: NDArray, tokens: NDArray[np.int32], size: int) -> Bag:
    content = is_content(index, tokens)
    column, keys, words = spellings(index, tokens[content])
    return Bag(csr_array((np.ones(len(column)), (owners[content], column)), shape=(size, len(keys))), keys, words)


def collect(index: Index, mentions: Mentions, window: int = WINDOW, skipped: Mentions | None = None) -> Bag:
    """How often each word is near the mentions of each numbered sense. The words of `skipped` are not counted."""
    counted = index.tokens
    if skipped is not None:
        counted = counted.copy()
        counted[ranges(skipped.first, skipped.stop - skipped.first)] = 0
    owners, tokens = [np.zeros(0, np.int32)], [np.zeros(0, np.int32)]
    for start in range(0, len(mentions), _AT_A_TIME):
        part = mentions.select(np.arange(start, min(start + _AT_A_TIME, len(mentions))))
        owner, positions = windows(index, part, window)
        owners.append(part.term[owner])
        tokens.append(counted[positions])
    return _counts(index, np.concatenate(owners), np.concatenate(tokens), mentions.terms)


def collect_texts(texts: Sequence[str], language: Language) -> Bag:
    """How often each word is in each text."""
    index = build_index([Document(str(n), text or ".") for n, text in enumerate(texts)], language, keep_repeats=True)
    positions = np.flatnonzero(index.tokens)
    return _counts(index, index.document_at(positions), index.tokens[positions], len(texts))


def pooled(*bags: Bag) -> Bag:
    """The sum of bags that have the same rows."""
    words = {key: word for bag in reversed(bags) for key, word in zip(bag.keys, bag.words, strict=True)}
    keys = sorted(words)
    column, total = {key: n for n, key in enumerate(keys)}, csr_array((bags[0].matrix.shape[0], len(keys)))
    for bag in bags:
        cells, renumbered = coo_array(bag.matrix), np.array([column[key] for key in bag.keys], np.int64)
        total += csr_array((cells.data, (cells.row, renumbered[cells.col])), shape=total.shape)
    return Bag(total, keys, [words[key] for key in keys])


def weigh(counts: Bag, measure: str, language: Language) -> csr_array:
    """A lone collection has none to be compared with, so it is compared with the general language."""
    cells = coo_array(counts.matrix)
    totals, row, column = cells.sum(axis=1), cells.row, cells.col
    collections, inside = np.count_nonzero(totals), cells.data / totals[row]
    if collections > 1:
        overall = cells.sum(axis=0) / totals.sum()
    else:
        overall = 10.0 ** (zipf(general_model(language.code), counts.words) - 9)
    information = np.log2(inside / overall[column])
    if measure == "tfidf" and collections > 1:
        weights = cells.data / cells.max(axis=1).toarray()[row] * np.log(collections / np.bincount(column)[column])
    else:
        weights = information if measure == "mi" else inside * information
    return csr_array((np.maximum(weights, 0), (row, column)), shape=cells.shape)


def by_key(matrix: csr_array, keys: Sequence[str], top: int | None = None) -> list[dict[str, float]]:
    """The `top` weights of each row."""
    found = []
    for start, stop in zip(matrix.indptr, matrix.indptr[1:], strict=False):
        best = start + np.argsort(-matrix.data[start:stop], kind="stable")[:top]
        found.append(
            {keys[n]: weight for n, weight in zip(matrix.indices[best], matrix.data[best].tolist(), strict=True)}
        )
    return found
