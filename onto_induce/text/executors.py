"""Where shards are tokenised: on this machine's cores, or on a Dask cluster."""

import os
from collections.abc import Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import contextmanager

from onto_induce.errors import InputError


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def open_executor(scheduler: str | None = None) -> Iterator[Executor]:
    """Threads, since Polars and NumPy work outside the interpreter's lock; or the cluster of a Dask scheduler."""
    if scheduler is None:
        with ThreadPoolExecutor(cores()) as threads:
            yield threads
        return
    try:
        from distributed import Client
    except ImportError as error:
        raise InputError("--scheduler needs Dask. In the project's folder, run: pip install '.[cluster]'") from error
    try:
        client = Client(scheduler, set_as_default=False)
        client.wait_for_workers(1, timeout=60)
    except (OSError, ValueError) as error:
        raise InputError(f"{scheduler}: no Dask scheduler with a worker answers there. Check the address.") from error
    with client:
        yield client.get_executor(pure=False)
