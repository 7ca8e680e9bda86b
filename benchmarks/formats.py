"""Speed and memory of the readers and writers, and the counts read from published vocabularies.

    python -m benchmarks.formats convert SCRATCH [--concepts 100000]
    python -m benchmarks.formats export SCRATCH [--concepts 20000]
    python -m benchmarks.formats snomed SCRATCH [--concepts 500000]
    python -m benchmarks.formats counts VOCABULARIES

SCRATCH is a folder for the generated files. VOCABULARIES holds files and an `expected.tsv` with the columns
file, concepts and hierarchy_edges, and a `*context.jsonld*` if one is needed.
"""

import argparse
import csv
import os
import random
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks.common import PRODUCT, cpu_seconds, measured
from benchmarks.generated import generated
from onto_induce import InputError, formats
from tests.formats import releases

GENERATE = """import sys; from benchmarks.generated import generated; from onto_induce import formats
formats.save(generated(int(sys.argv[1]), quotes=0).thesaurus, sys.argv[2])"""
LOAD = "import sys; from onto_induce import formats; t = formats.load(sys.argv[1])"
RDFLIB = "import sys, rdflib; rdflib.Graph().parse(sys.argv[1]).serialize(sys.argv[2], sys.argv[3], encoding='utf-8')"


def phrase(chance: random.Random, words: int) -> str:
    return " ".join(f"{chance.getrandbits(chance.randint(12, 36)):x}" for _ in range(words))


def convert(folder: Path, size: int) -> None:
    if not (source := folder / f"scheme-{size}.ttl").exists():
        measured(sys.executable, "-c", GENERATE, size, source)
    for ending, syntax in {".ttl": "turtle", ".rdf": "xml"}.items():
        ours = measured(*PRODUCT, "convert", source, folder / f"ours{ending}")
        peer = measured(sys.executable, "-c", RDFLIB, source, folder / f"rdflib{ending}", syntax)
        print(f"{ending}: {ours}; rdflib {peer}; {peer.cpu / ours.cpu:.1f}x", flush=True)
    for ending in (".nt", ".jsonld", ".owl", ".tbx", ".csv"):
        print(f"{ending}: {measured(*PRODUCT, 'convert', source, folder / f'ours{ending}')}", flush=True)


def export(folder: Path, size: int) -> None:
    thesaurus = generated(size, quotes=2).thesaurus
    for path in (folder / "thesaurus.ttl", folder / "ontology.owl"):
        writing, reading = cpu_seconds(partial(formats.save, thesaurus, path)), cpu_seconds(partial(formats.load, path))
        print(f"{path.name}: written in {writing:.1f} s, read in {reading:.1f} s")


def release_rows(size: int) -> dict[str, Iterator[str]]:
    """3.2 descriptions a concept, each in two reference sets, and 6 relationship rows."""
    chance, first = random.Random(0), 100_000_000
    texts = range(size * 16 // 5)

    def description(n: int) -> str:
        kind = releases.FULL_NAME if n < size else releases.SYNONYM
        return releases.description(n, first + n % size, kind, phrase(chance, 5) + " (finding)" * (n < size))

    def membership(n: int, refset: int) -> str:
        return releases.membership(n, refset, releases.PREFERRED if n < 2 * size else releases.ACCEPTABLE)

    def link(n: int) -> str:
        child, kind = 1 + n % (size - 1), releases.IS_A if n < 3 * size else 363698007
        return releases.link(n, first + child, first + chance.randrange(child), kind, active=int(n < 1.5 * size))

    return {
        "concepts": (releases.concept(first + n) for n in range(size)),
        "descriptions": map(description, texts),
        "language": (membership(n, refset) for n in texts for refset in (releases.US, releases.GB)),
        "links": map(link, range(6 * size)),
    }


def snomed(folder: Path, size: int) -> None:
    if not (archive := folder / f"release-{size}.zip").exists():
        releases.zipped(releases.write_release(archive.with_suffix(""), **release_rows(size)))
    os.environ["XDG_CACHE_HOME"] = str(folder / "cache")
    for cached in (folder / "cache").rglob("*.parquet"):
        cached.unlink()
    steps = {"first load": "", "second load": "", "second load, every concept built": "; list(t.concepts.values())"}
    for step, more in steps.items():
        print(f"{step}: {measured(sys.executable, '-c', LOAD + more, archive)}")
    (full := folder / f"full-{size}").mkdir(exist_ok=True)
    for file in archive.with_suffix("").rglob("*.txt"):
        if not (link := full / file.name.replace("Snapshot", "Full")).exists():
            link.hardlink_to(file)
    print(f"the same rows as a Full folder: {measured(sys.executable, '-c', LOAD, full)}")


def counts(folder: Path, size: int) -> None:
    context = next(folder.glob("*context.jsonld*"), None)
    for row in csv.DictReader((folder / "expected.tsv").read_text("utf-8").splitlines(), delimiter="\t"):
        try:
            read = formats.load(folder / row["file"], context=context)
        except InputError as error:
            print(f"{row['file']}: {error}")
            continue
        found = len(read.concepts), sum(len(c.broader) for c in read.concepts.values()) + len(read.outside_links)
        expected = int(row["concepts"]), int(row["hierarchy_edges"])
        print(f"{row['file']}: {found}", "as expected" if found == expected else f"but expected {expected}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    sizes = {convert: 100_000, export: 20_000, snomed: 500_000, counts: 0}
    jobs = {job.__name__: job for job in sizes}
    parser.add_argument("job", choices=jobs)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--concepts", type=int)
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    jobs[options.job](options.folder, options.concepts or sizes[jobs[options.job]])
