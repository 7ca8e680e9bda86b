"""Matches patterns a passage at a time, so that a workspace matches again only where the text or its tags changed."""

from collections.abc import Callable, Iterable, Sequence
from itertools import chain, pairwise

import numpy as np
from numpy.typing import NDArray

from onto_induce.analysis.phrases import Positions
from onto_induce.analysis.tagging import Tag, tag
from onto_induce.text.index import Index
from onto_induce.text.memo import recall

Match = Callable[..., Iterable[Sequence[int]]]
_LENGTH = 1000  # tokens


def _bounds(index: Index, first: int, stop: int) -> list[int]:
    """Cuts at each document and, in a long one, now and then at a paragraph that follows a full stop."""
    a, b = index.sentences.searchsorted([first, stop]).tolist()
    starts, opens_document = index.sentences[a:b], np.diff(index.sentence_document[a:b], prepend=-1) != 0
    depth = starts - np.maximum.accumulate(starts * opens_document)
    may_cut = opens_document | (index.opens_paragraph[a:b] & (tag(index).tags[starts - 2] == Tag.STOP))
    cuts = opens_document[may_cut] | (np.diff(depth[may_cut] // _LENGTH, prepend=0) != 0)
    return [*starts[may_cut][cuts].tolist(), stop]


def _narrowest(tags: bytes) -> type:
    """The type that holds a passage's positions. The memo of a large corpus is mostly these."""
    return np.int16 if len(tags) < 1 << 14 else np.int32


def match_passages(
    index: Index, first: int, stop: int, kind: str, match: Match, width: int, *by_type: NDArray[np.uint8]
) -> tuple[NDArray[np.int64], Positions]:
    """The rows that `match` finds in the documents from `first` to `stop`, and the position that each counts from.

    `match` sees one passage, from the break before it: its tags as bytes, and then a byte for each token from each
    table `by_type`. `kind` names it in the index's memo, and stands for whatever else it depends on.
    """
    string, bounds = tag(index).string, _bounds(index, first, stop)
    passages = [
        (string[a - 1 : b], *(table.take(index.tokens[a - 1 : b]).tobytes() for table in by_type))
        for a, b in pairwise(bounds)
    ]

    def work(new: list[tuple[bytes, ...]]) -> Iterable[NDArray]:
        return (np.fromiter(chain.from_iterable(match(*p)), _narrowest(p[0])).view(np.uint8) for p in new)

    stored = recall(index.memo, f"{kind} {index.language.code}", passages, work, np.uint8, b"".join)
    found: list[NDArray] = [rows.view(_narrowest(passage[0])) for rows, passage in zip(stored, passages, strict=True)]
    origins = np.repeat(np.array(bounds[:-1], np.int64) - 1, [len(rows) // width for rows in found])
    return np.concatenate([np.zeros(0, np.int64), *found]).reshape(-1, width), origins
