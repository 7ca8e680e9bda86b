"""Time `explore` on a cached workspace, as a share of the time that indexing its corpus takes.

    python -m benchmarks.explore CORPUS TERM...

Start-up is left out of both: imports and language data are loaded by a first, untimed call.
"""

import sys
import tempfile
from collections.abc import Callable
from functools import partial

from benchmarks.common import PRODUCT, cpu_seconds, measured
from onto_induce.api import explore
from onto_induce.api.corpus import load_indexes


def seconds(job: Callable[[], object]) -> float:
    job()
    return cpu_seconds(job)


def main(corpus: str, *terms: str) -> None:
    indexing = seconds(partial(load_indexes, corpus))
    print(f"indexing: {indexing:.2f} CPU s")
    with tempfile.TemporaryDirectory() as scratch:
        measured(*PRODUCT, "induce", corpus, "-o", workspace := f"{scratch}/workspace")
        for name in ("kwic", "collocates", "graph"):
            for term in terms:
                cost = seconds(partial(getattr(explore, name), workspace, term))
                whole = measured(*PRODUCT, "explore", name, workspace, "--term", term).cpu
                print(f"{name} {term}: {cost:.3f} CPU s, {cost / indexing:.2f} of indexing; the command {whole:.2f}")


if __name__ == "__main__":
    main(*sys.argv[1:])
