"""Where shards are tokenised: on this machine's cores, or on a Dask cluster."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError, Executor, Future, ThreadPoolExecutor
from contextlib import contextmanager
from typing import TypeVar

from onto_induce.errors import InputError

Result = TypeVar("Result")
_UNDER_WAY = 64


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def in_order(executor: Executor, function: Callable[..., Result], calls: Iterable[tuple]) -> Iterator[Result]:
    """Like `executor.map`, but with only so many calls under way, so that results never pile up."""
    pending: deque[Future[Result]] = deque()
    for arguments in calls:
        pending.append(executor.submit(function, *arguments))
        if len(pending) >= _UNDER_WAY:
            yield pending.popleft().result()
    while pending:
        yield pending.popleft().result()


@contextmanager
def open_executor(scheduler: str | None = None) -> Iterator[Executor]:
    """Threads, since Polars and NumPy work outside the interpreter's lock; or the cluster of a Dask scheduler."""
    if scheduler is None:
        with ThreadPoolExecutor(cores()) as threads:
            yield threads
        return
    try:
        from distributed import Client, KilledWorker
    except ImportError as error:
        raise InputError("--scheduler needs Dask. In the project's folder, run: pip install '.[cluster]'") from error
    try:
        client = Client(scheduler, set_as_default=False)
        client.wait_for_workers(1, timeout=60)
    except (OSError, ValueError) as error:
        raise InputError(f"{scheduler}: no Dask scheduler with a worker answers there. Check the address.") from error
    with client:
        try:
            yield client.get_executor(pure=False)
        except (KilledWorker, CancelledError) as error:
            raise InputError(f"{scheduler}: the cluster failed. Check that its workers have this version.") from error
