"""Times `onto-induce validate` on made-up annotated thesauri, beside rdflib parsing the same file.

    python benchmarks/validation.py [CONCEPTS...]

Each run is a process of its own, start-up included. rdflib is left out above 10,000 concepts.
"""

import os
import random
import subprocess
import sys
import tempfile
from pathlib import Path

from onto_induce import formats
from onto_induce.model import Concept, Definition, Evidence, Label, Link, Support, Thesaurus

BASE = "https://example.org/bench/"


def thesaurus(size, deep=False):
    """A concept, its synonym, its parent and every other definition and related link carry evidence."""
    chance = random.Random(0)

    def support():
        quote = f"A sentence of ordinary length in which the number {chance.randrange(10**6)} supports the statement."
        return Support(round(chance.random(), 3), (Evidence("pattern", quote, "a.txt", chance.randrange(9999), "en"),))

    def concept(n):
        parent = n - 1 if deep else chance.randrange(n // 8 + 1)
        return Concept(
            iri=f"{BASE}c{n}",
            labels=(Label(f"term {n}", "en"), Label(f"synonym {n}", "en", "alt", support())),
            definitions=(Definition(f"The meaning of term {n}.", "en", support()),) * (n % 2),
            broader=(Link(f"{BASE}c{parent}", support()),) * (n > 0),
            related=(Link(f"{BASE}c{n ^ 1}", support()),) * (not deep and size // 2 // 2 * 2 <= n < size // 2 * 2),
            support=support(),
        )

    return Thesaurus(BASE + "scheme", {each.iri: each for each in map(concept, range(size))}, title="Benchmark")


def cost(*arguments):
    """CPU seconds and peak megabytes."""
    process = subprocess.Popen([sys.executable, *map(str, arguments)], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{arguments} failed")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss // 1024


def main():
    if sys.argv[1:2] == ["--write"]:  # in a process of its own, since a child inherits its parent's peak memory
        return formats.save(thesaurus(int(sys.argv[2]), deep=sys.argv[3] == "chain"), sys.argv[4])
    cases = [(int(size), "tree") for size in sys.argv[1:] or (1000, 5000, 10000, 40000)] + [(5000, "chain")]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "thesaurus.ttl")
        for size, form in cases:
            cost(__file__, "--write", size, form, path)
            seconds, memory = cost("-m", "onto_induce", "validate", path)
            line = f"{size:>7,} concepts, {form:5}  validate {seconds:5.2f} s {memory:5} MB"
            if size <= 10000 and form == "tree":
                peer, memory = cost("-c", "import rdflib, sys; rdflib.Graph().parse(sys.argv[1])", path)
                line += f"  rdflib's parse {peer:5.2f} s {memory:5} MB  ratio {seconds / peer:.2f}"
            print(line, flush=True)


if __name__ == "__main__":
    main()
