"""The main job at several sizes: the table of docs/scale.md.

    python -m benchmarks.scale CORPUS.jsonl.gz SCRATCH --peers PYTHON [--times 10 30]

Larger corpora are grown from CORPUS. Each further copy swaps words within bands of like frequency and ending, and
coins new ones in place of rare ones, so that words and phrases keep arriving as they do in real text.
"""

import argparse
import gzip
import json
import os
import random
import re
import shutil
import sys
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

from benchmarks.common import PRODUCT, Cost, measured, records

WORD = re.compile(r"([A-Za-z]{4,})")
STABLE = 150  # the commonest words stay, since they carry the grammar


def substitutions(counts: Counter, seed: int) -> dict[str, str]:
    chance, bands = random.Random(seed), defaultdict(list)
    for word, count in counts.most_common()[STABLE:]:
        if chance.random() < 0.6:
            bands[count.bit_length(), word[-2:], word[0].isupper()].append(word)
    swapped = {a: b for band in bands.values() for a, b in zip(band, chance.sample(band, len(band)), strict=True)}
    words = list(counts)
    coined = (word for word in words if counts[word] < 10 and chance.random() < 0.35)
    return swapped | {word: word[:3] + chance.choice(words)[1:4].lower() + word[-3:] for word in coined}


def grown(documents: list[dict], copies: range) -> Iterator[dict]:
    parts = [WORD.split(document["text"]) for document in documents]
    counts = Counter(word for split in parts for word in split[1::2])
    for copy in copies:
        table = substitutions(counts, copy) if copy else {}
        for document, split in zip(documents, parts, strict=True):
            title = WORD.split(document.get("title") or "")
            text, title = ("".join(map(table.get, words, words)) for words in (split, title))
            yield document | {"id": f"{copy}-{document['id']}", "text": text, "title": title}


def write(path: Path, documents: Iterator[dict]) -> None:
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        with gzip.open(path, "wt", encoding="utf-8", compresslevel=1) as file:
            file.writelines(json.dumps(document) + "\n" for document in documents)


def induce(scratch: Path, *sources: Path, again: bool = False) -> Cost:
    if not again:
        shutil.rmtree(scratch / "out", ignore_errors=True)
    return measured(*PRODUCT, "induce", *sources, "-o", scratch / "out")


def index_seconds(cores: int, files: list[str]) -> None:
    """Prints the wall time of indexing alone. Runs in a process of its own, on that many cores."""
    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:cores])
    from onto_induce.api.corpus import load_documents
    from onto_induce.text.indexing import build_index
    from onto_induce.text.language import get_language

    code, documents = next(iter(load_documents(files).items()))
    began = time.perf_counter()
    index = build_index(documents, get_language(code))
    print(time.perf_counter() - began, index.size, len(index.vocabulary.lemmas))


def indexing(cores: int, files: list[Path]) -> list[str]:
    call = f"from benchmarks.scale import index_seconds; index_seconds({cores}, {list(map(str, files))})"
    return measured(sys.executable, "-c", call).output.split()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("scratch", type=Path)
    parser.add_argument("--peers", help="a Python that has yake")
    parser.add_argument("--times", type=int, nargs="*", default=[10, 31])
    options = parser.parse_args()
    documents, scratch = records(options.corpus), options.scratch
    words = sum(len(document["text"].split()) for document in documents)
    files = [scratch / "corpus" / f"{copy}.jsonl.gz" for copy in range(max(options.times, default=1))]
    for copy, path in enumerate(files):
        write(path, grown(documents, range(copy, copy + 1)))
    write(scratch / "more.jsonl.gz", grown(documents[::100], range(1000, 1001)))

    print(f"--help: {min(measured(*PRODUCT, '--help').cpu for _ in range(5)):.2f} CPU s")
    first = induce(scratch, files[0])
    print(f"induce, {words:,} words: {first.cpu:.1f} CPU s, {first.megabytes:,} MB", flush=True)
    second = induce(scratch, files[0], scratch / "more.jsonl.gz", again=True)
    shares = f"{second.cpu / first.cpu:.2f} of the first in CPU time, {second.wall / first.wall:.2f} by the clock"
    print(f"again with 1% more documents: {shares}", flush=True)
    if options.peers:
        peer = measured(options.peers, Path(__file__).with_name("peers.py"), "yake", options.corpus)
        print(f"of YAKE's: {first.cpu / peer.cpu:.2f} in CPU time, {first.megabytes / peer.megabytes:.2f} in memory")
    for times in options.times:
        cost = induce(scratch, *files[:times])
        print(
            f"induce, {times * words:,} words: {cost.cpu / first.cpu:.1f} times the time, {cost.megabytes:,} MB",
            flush=True,
        )
    (one, size, lemmas), (two, _, _) = (indexing(cores, files[:10]) for cores in (1, 2))
    print(f"two cores index {int(size):,} words ({int(lemmas):,} lemmas) {float(one) / float(two):.2f} times as fast")


if __name__ == "__main__":
    main()
