"""Results that are remembered under the content they were worked out from, so that none can be out of date."""

import hashlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import filterfalse
from typing import TypeVar

import numpy as np
import polars as pl
from numpy.typing import DTypeLike, NDArray

Item = TypeVar("Item")
_MOST_KNOWN = 1_000_000


@dataclass(frozen=True, slots=True)
class Memo:
    """Arrays as bytes, by key. What is `used` is all that the next run needs to be given as `earlier`."""

    earlier: dict[bytes, bytes] = field(default_factory=dict)
    used: dict[bytes, bytes] = field(default_factory=dict)


class Known:
    """What a function of strings has answered so far in this process, for one that is quick only in bulk."""

    def __init__(self, work: Callable[[list[str]], Iterable[str]]) -> None:
        self._work = work
        self._answers: dict[str, str] = {}

    def __call__(self, texts: Sequence[str]) -> list[str]:
        answers = self._with_room()
        if new := list(dict.fromkeys(filterfalse(answers.__contains__, texts))):
            answers.update(zip(new, self._work(new), strict=True))
        return list(map(answers.__getitem__, texts))

    def learn(self, texts: Sequence[str], answers: Sequence[str]) -> None:
        self._with_room().update(zip(texts, answers, strict=True))

    def _with_room(self) -> dict[str, str]:
        if len(self._answers) > _MOST_KNOWN:
            self._answers = {}  # not cleared, as another thread may be reading it
        return self._answers


def _key(kind: str, content: bytes) -> bytes:
    return hashlib.sha256(b"%b\0%b" % (kind.encode(), content)).digest()[:16]


def recall(
    memo: Memo | None,
    kind: str,
    items: Sequence[Item],
    work: Callable[[list[Item]], Iterable[NDArray]],
    dtype: DTypeLike,
    content: Callable[[Item], bytes] = lambda item: ascii(item).encode(),
) -> list[NDArray]:
    """A flat array for each item. `work` makes those that the memo lacks.

    An item's array may depend on `kind` and on the item's `content`, and on nothing else.
    """
    if memo is None:
        return [np.asarray(array, dtype).ravel() for array in work(list(items))]
    keys = [_key(kind, content(item)) for item in items]
    memo.used.update((key, memo.earlier.pop(key)) for key in keys if key in memo.earlier)
    new = {key: item for key, item in zip(keys, items, strict=True) if key not in memo.used}
    made = (np.asarray(array, dtype).tobytes() for array in work(list(new.values())))
    memo.used.update(zip(new, made, strict=True))
    return [np.frombuffer(memo.used[key], dtype) for key in keys]


def recall_columns(
    memo: Memo | None, kind: str, words: pl.DataFrame, work: Callable[[pl.DataFrame], Mapping[str, NDArray]]
) -> dict[str, NDArray]:
    """`recall` for items too many and too cheap to have a key each: the distinct rows of `words`, kept as one table."""
    if memo is None:
        return dict(work(words))
    key, on = _key(kind, b""), words.columns
    known = [pl.read_ipc(stored)] if (stored := memo.earlier.pop(key, None)) else []
    new = words.join(known[0], on, how="anti") if known else words
    made = new.hstack(pl.DataFrame(work(new)))
    table = words.join(pl.concat([*known, made]), on, maintain_order="left") if known else made
    memo.used[key] = table.write_ipc(None).getvalue()
    return {column.name: column.to_numpy() for column in table.drop(on)}
