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
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path

from onto_induce import InputError, formats
from onto_induce.formats.building import assemble, in_bulk
from onto_induce.model import Concept, Definition, Evidence, Label, Link, Support, Thesaurus
from tests.formats import releases

BASE = "https://example.org/benchmark/"
LOAD = "import sys; from onto_induce import formats; t = formats.load(sys.argv[1])"
RDFLIB = "import sys, rdflib; rdflib.Graph().parse(sys.argv[1]).serialize(sys.argv[2], sys.argv[3], encoding='utf-8')"


def measured(*arguments: object) -> tuple[float, int]:
    """CPU seconds and peak megabytes of a whole Python process."""
    process = subprocess.Popen([sys.executable, *map(str, arguments)], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"{arguments} failed")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss >> 10


def phrase(chance: random.Random, words: int) -> str:
    return " ".join(f"{chance.getrandbits(chance.randint(12, 36)):x}" for _ in range(words))


def invented(size: int, annotated: bool) -> Thesaurus:
    """Three labels, a definition and a parent a concept. If annotated, three statements each have two quotes."""
    chance = random.Random(0)

    def support() -> Support | None:
        quotes = (Evidence("pattern", phrase(chance, 20), "manual.txt", chance.randrange(9999), "en") for _ in "12")
        return Support(round(chance.random(), 3), tuple(quotes)) if annotated else None

    def concept(number: int) -> Concept:
        labels = (Label(phrase(chance, 2), "en"), Label(phrase(chance, 2), "de"))
        return Concept(
            f"{BASE}c{number}",
            (*labels, Label(phrase(chance, 3), "en", "alt", support())),
            (Definition(phrase(chance, 12), "en", support()),),
            (Link(f"{BASE}c{chance.randrange(number)}", support()),) if number else (),
        )

    with in_bulk():
        return assemble(BASE + "scheme", map(concept, range(size)))


def convert(folder: Path, size: int) -> None:
    if not (source := folder / f"scheme-{size}.ttl").exists():
        code = f"from benchmarks.formats import *; formats.save(invented({size}, False), sys.argv[1])"
        measured("-c", code, source)
    for ending, syntax in {".ttl": "turtle", ".rdf": "xml"}.items():
        ours = measured("-m", "onto_induce", "convert", source, folder / f"ours{ending}")
        peer = measured("-c", RDFLIB, source, folder / f"rdflib{ending}", syntax)
        print(
            f"{ending}: {ours[0]:.1f} s, {ours[1]} MB; rdflib {peer[0]:.1f} s, {peer[1]} MB; {peer[0] / ours[0]:.1f}x"
        )
    for name in ("ours.nt", "ours.jsonld", "ours.owl", "ours.tbx", "ours.csv"):
        print("{}: {:.1f} s, {} MB".format(name[4:], *measured("-m", "onto_induce", "convert", source, folder / name)))


def export(folder: Path, size: int) -> None:
    thesaurus = invented(size, True)
    for path in (folder / "thesaurus.ttl", folder / "ontology.owl"):
        start = time.process_time()
        formats.save(thesaurus, path)
        written = time.process_time()
        formats.load(path)
        print(f"{path.name}: written in {written - start:.1f} s, read in {time.process_time() - written:.1f} s")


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
        print("{}: {:.2f} s, {} MB".format(step, *measured("-c", LOAD + more, archive)))
    (full := folder / f"full-{size}").mkdir(exist_ok=True)
    for file in archive.with_suffix("").rglob("*.txt"):
        if not (link := full / file.name.replace("Snapshot", "Full")).exists():
            link.hardlink_to(file)
    print("the same rows as a Full folder: {:.2f} s, {} MB".format(*measured("-c", LOAD, full)))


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
