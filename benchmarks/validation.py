"""Times `onto-induce validate` on made-up annotated thesauri, beside rdflib parsing the same file.

    python -m benchmarks.validation [CONCEPTS...]

Each run is a process of its own, start-up included. rdflib is left out above 10,000 concepts.
"""

import sys
import tempfile
from dataclasses import replace
from pathlib import Path

from benchmarks.common import PRODUCT, measured
from benchmarks.generated import BASE, generated
from onto_induce import formats
from onto_induce.model import Concept, Link

PARSE = "import rdflib, sys; rdflib.Graph().parse(sys.argv[1])"
WRITE = "import sys; from benchmarks.validation import write; write(int(sys.argv[1]), *sys.argv[2:])"


def write(size: int, form: str, path: str) -> None:
    """A `tree` whose leaves are related in pairs, or one `chain` of parents."""

    def linked(n: int, concept: Concept) -> Concept:
        if form == "chain":
            return replace(concept, broader=(Link(f"{BASE}c{n - 1}", concept.support),) if n else ())
        is_paired = size // 2 <= min(n, n ^ 1) and max(n, n ^ 1) < size
        return replace(concept, related=(Link(f"{BASE}c{n ^ 1}", concept.support),) if is_paired else ())

    thesaurus = generated(size, quotes=1).thesaurus
    concepts = {iri: linked(n, concept) for n, (iri, concept) in enumerate(thesaurus.concepts.items())}
    formats.save(replace(thesaurus, concepts=concepts), path)


def main() -> None:
    cases = [(int(size), "tree") for size in sys.argv[1:] or (1000, 5000, 10000, 40000)] + [(5000, "chain")]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "thesaurus.ttl")
        for size, form in cases:
            measured(sys.executable, "-c", WRITE, size, form, path)
            ours = measured(*PRODUCT, "validate", path)
            line = f"{size:,} concepts, {form}: validate {ours}"
            if size <= 10000 and form == "tree":
                peer = measured(sys.executable, "-c", PARSE, path)
                line += f"; rdflib's parse {peer}; ratio {ours.cpu / peer.cpu:.2f}"
            print(line, flush=True)


if __name__ == "__main__":
    main()
