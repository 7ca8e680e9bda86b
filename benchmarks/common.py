"""What the benchmarks share: measuring a process or a call, and reading a corpus."""

import gzip
import json
import os
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

PRODUCT = (sys.executable, "-m", "onto_induce")


class Cost(NamedTuple):
    cpu: float  # seconds, start-up included
    megabytes: int
    wall: float
    output: str

    def __str__(self) -> str:
        return f"{self.cpu:.2f} CPU s, {self.megabytes:,} MB"


def measured(*command: object) -> Cost:
    """A child starts with its parent's peak memory, so build large inputs in a child too."""
    began = time.perf_counter()
    with subprocess.Popen(list(map(str, command)), stdout=subprocess.PIPE, encoding="utf-8") as process:
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"Failed: {' '.join(map(str, command))}")
    return Cost(usage.ru_utime + usage.ru_stime, usage.ru_maxrss >> 10, time.perf_counter() - began, output)


def cpu_seconds(job: Callable[[], object], times: int = 1) -> float:
    """The mean of so many calls in this process."""
    began = time.process_time()
    for _ in range(times):
        job()
    return (time.process_time() - began) / times


def records(corpus: Path) -> list[dict]:
    with gzip.open(corpus, "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]
