"""Results that are remembered under the content they were worked out from, so that none can be out of date."""

import hashlib
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

import numpy as np
from numpy.typing import DTypeLike, NDArray

Item = TypeVar("Item")


@dataclass(frozen=True, slots=True)
class Memo:
    """Arrays as bytes, by key. What is `used` is all that the next run needs to be given as `earlier`."""

    earlier: dict[bytes, bytes] = field(default_factory=dict)
    used: dict[bytes, bytes] = field(default_factory=dict)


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
    keys = [hashlib.sha256(b"%b\0%b" % (kind.encode(), content(item))).digest()[:16] for item in items]
    memo.used.update((key, memo.earlier.pop(key)) for key in keys if key in memo.earlier)
    new = {key: item for key, item in zip(keys, items, strict=True) if key not in memo.used}
    made = (np.asarray(array, dtype).tobytes() for array in work(list(new.values())))
    memo.used.update(zip(new, made, strict=True))
    return [np.frombuffer(memo.used[key], dtype) for key in keys]
