"""Work on candidates by passage, so that a workspace does it again only where the text or its tags changed."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, pairwise

import numpy as np
from numpy.typing import NDArray

from onto_induce.analysis.arrays import Floats, distinct
from onto_induce.analysis.phrases import Positions, stretches
from onto_induce.analysis.tagging import Tag, tag
from onto_induce.text.hashing import Hashes, hash_runs, hash_strings, mixed
from onto_induce.text.index import Index, once_per_index, ranges, runs
from onto_induce.text.memo import recall

Match = Callable[..., Iterable[Sequence[int]]]
_LENGTH = 1000  # tokens
_ROWS = 20_000  # candidates whose features are held at a time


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


@once_per_index
def _firsts(index: Index) -> Positions:
    return np.array(_bounds(index, 1, len(index.tokens))[:-1], np.int64)


@once_per_index
def _passage_hashes(index: Index) -> Hashes:
    """Of all that is known of each passage's words, of the spaces between them, and of the tag before it."""
    tagged, firsts, parts = tag(index), _firsts(index), []
    of_type = hash_strings(index.vocabulary.words).value
    for known in tagged.types.tag, tagged.types.plural, tagged.types.verb.view(np.uint32):
        of_type = mixed(of_type + known)
    for first, stop in stretches(index):
        own, steps = firsts[slice(*firsts.searchsorted([first, stop]))], np.diff(index.starts[first - 1 : stop])
        steps[own - first] = 0
        values = of_type.take(index.tokens[first:stop]) + (steps << 8 | tagged.tags[first:stop]).view(np.uint32)
        parts.append(hash_runs(mixed(values), np.diff(own, append=stop)).value)
    return mixed(np.concatenate(parts) + tagged.tags[firsts - 2])


def _batches(first: Positions, stop: Positions) -> list[tuple[Positions, Positions]]:
    """The rows in these ranges, some thousands at a time, with the bounds of the ranges among them."""
    bounds = np.append(0, np.cumsum(stop - first))
    cuts = distinct(np.append(bounds.searchsorted(np.arange(0, bounds[-1], _ROWS)), len(first))).tolist()
    return [(ranges(first[a:b], (stop - first)[a:b]), bounds[a : b + 1] - bounds[a]) for a, b in pairwise(cuts)]


def score_passages(
    index: Index,
    kind: str,
    at: Positions,
    marks: Iterable[NDArray[np.integer]],
    score: Callable[[Positions], NDArray],
    groups: Positions | None = None,
) -> Floats:
    """The scores of all candidates, row after row. `score` makes those of some rows, which are whole `groups`.

    A candidate's scores may depend on `kind`, on the passage that it is `at`, and on the `marks` of the candidates in
    its group, but on nothing else in the corpus. A group is a run of rows, by default those of one passage.
    """
    if not len(at):
        return np.zeros(0, np.float32)
    firsts = _firsts(index)
    passage = firsts.searchsorted(at, side="right") - 1
    bounds = np.flatnonzero(np.diff(passage if groups is None else groups, prepend=-1, append=-1))
    if index.memo is None:
        return np.concatenate([score(rows).ravel() for rows, _ in _batches(bounds[:-1], bounds[1:])], dtype=np.float32)
    hashes = _passage_hashes(index)[passage]
    for column in chain([at - firsts[passage]], marks):
        hashes = mixed(hashes + column.astype(np.uint64))

    def work(new: list[tuple[int, int]]) -> Iterator[NDArray]:
        for rows, own in _batches(*np.array(new, np.int64).reshape(-1, 2).T):
            yield from runs(score(rows), own)

    kind, items = f"{kind} {index.language.code}", list(pairwise(bounds.tolist()))
    return np.concatenate(
        recall(index.memo, kind, items, work, np.float32, lambda rows: hashes[slice(*rows)].tobytes())
    )
