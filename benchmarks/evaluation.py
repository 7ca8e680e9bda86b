"""Times `evaluate` and `align` against a made-up gold of SNOMED CT's size, beside the time to build that gold.

python -m benchmarks.evaluation [GOLD_CONCEPTS]
"""

import random
import resource
import sys
import time
from dataclasses import replace

from wordfreq import top_n_list

from onto_induce.api.align import align
from onto_induce.api.evaluate import evaluate
from onto_induce.formats.building import in_bulk
from onto_induce.model import Concept, Label, Link, Thesaurus

DRAFT = 5000


def gold(size):
    """Three labels a concept, and two parents for two in five."""
    chance, words = random.Random(0), top_n_list("en", 80000)[200:]

    def concept(n):
        texts = (" ".join(chance.choices(words, k=chance.randint(2, 6))) for _ in range(3))
        labels = tuple(Label(text, "en", "alt" if at else "pref") for at, text in enumerate(texts))
        parents = {max(0, n // 5 - chance.randrange(20)) for _ in range(1 + (chance.random() < 0.4))} if n else ()
        return Concept(f"urn:gold:{n}", labels, broader=tuple(Link(f"urn:gold:{parent}") for parent in parents))

    return Thesaurus("urn:gold:", {each.iri: each for each in map(concept, range(size))}, languages=("en",))


def draft(whole):
    def copy(concept):
        links = tuple(Link(link.target.replace("gold", "draft")) for link in concept.broader[:1])
        return replace(concept, iri=concept.iri.replace("gold", "draft"), labels=concept.labels[:1], broader=links)

    concepts = (copy(whole.concepts[f"urn:gold:{n}"]) for n in range(min(DRAFT, len(whole.concepts))))
    return Thesaurus("urn:draft:", {each.iri: each for each in concepts}, languages=("en",))


def timed(title, function, *arguments):
    start = time.process_time()
    result = function(*arguments)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
    print(f"{title:16}{time.process_time() - start:6.1f} CPU s, peak so far {peak:,} MB", flush=True)
    return result


if __name__ == "__main__":
    with in_bulk():
        whole = timed("build the gold", gold, int(sys.argv[1]) if sys.argv[1:] else 500_000)
    for verb in (evaluate, align):
        timed(verb.__name__, verb, draft(whole), whole)
