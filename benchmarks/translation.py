"""Accuracy, abstention and speed of `translate` on a bilingual set.

The folder holds source.jsonl.gz, target.jsonl.gz, seed.tsv and gold.tsv (`source`, `target`, perhaps `non_cognate`).
"""

import argparse
import resource
import subprocess
import sys
import tempfile
from collections import defaultdict
from dataclasses import replace
from pathlib import Path
from statistics import fmean

from onto_induce.analysis.translation import THRESHOLD, Translation
from onto_induce.analysis.translation.side import with_apostrophes
from onto_induce.api.corpus import load_indexes
from onto_induce.api.translate import translate
from onto_induce.model import Document
from onto_induce.tables import read_table
from onto_induce.text.index import Index
from onto_induce.text.mentions import find
from onto_induce.text.vocabulary import term_identities

Gold = dict[str, list[str]]


def without(index: Index, phrases: list[str]) -> list[Document]:
    """The documents with every mention of these phrases blanked out."""
    texts, mentions = {document.id: list(document.text) for document in index.documents}, find(index, phrases)
    for first, stop in zip(mentions.first, mentions.stop, strict=True):
        document, start, end = index.span(first, stop)
        texts[document.id][start:end] = "…".ljust(end - start)
    return [replace(document, text="".join(texts[document.id])) for document in index.documents]


def right_ranks(found: list[Translation], gold: Gold, index: Index) -> dict[str, int]:
    """The best rank of a right answer, for each term that has one."""
    pairs = [(source, target) for source, targets in gold.items() for target in targets]
    right = set(zip((s for s, _ in pairs), term_identities([t for _, t in pairs], index.language), strict=True))
    answers = zip(found, term_identities([each.target for each in found], index.language), strict=True)
    return {each.source: each.rank for each, identity in reversed(list(answers)) if (each.source, identity) in right}


def report_accuracy(found: list[Translation], gold: Gold, hard: set[str], index: Index) -> None:
    ranks = right_ranks(found, gold, index)
    for name, terms in (("all", set(gold)), ("non-cognates", hard)):
        shares = (f"P@{k} {100 * fmean(ranks.get(term, 99) <= k for term in terms):.1f}" for k in (1, 15) if terms)
        print(f"{name} ({len(terms)}):", *shares)
    firsts = [each for each in found if each.rank == 1]
    for low, high in ((0, THRESHOLD), (THRESHOLD, 0.9), (0.9, 1.01)):
        if band := [each for each in firsts if low <= each.confidence < high]:
            right = fmean(ranks.get(each.source) == 1 for each in band)
            mean = fmean(each.confidence for each in band)
            print(f"{len(band)} first answers of mean confidence {mean:.2f}: {right:.0%} right")


def report_abstention(found: list[Translation], gold: Gold, index: Index, reduced: Index) -> None:
    left = dict(zip(gold, find(reduced, list(gold.values())).counts(), strict=True))
    answered, ranks = {each.source for each in found}, right_ranks(found, gold, index)
    absent, present = [term for term in gold if not left[term]], [term for term in gold if left[term]]
    print(f"{len(absent)} terms lost their translations: no answer for {fmean(t not in answered for t in absent):.0%}")
    right = fmean(term in ranks for term in present if term in answered)
    print(f"{len(present)} kept them: an answer for {fmean(t in answered for t in present):.0%}, {right:.0%} right")
    print("Answers all the same:", "; ".join(f"{e.source} = {e.target}" for e in found if not left[e.source]))


def cpu_seconds(*arguments: object) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run([sys.executable, "-m", "onto_induce", *map(str, arguments)], check=True, capture_output=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def report_speed(source: Path, target: Path, seed: Path, gold: Gold) -> None:
    with tempfile.TemporaryDirectory() as folder:
        (terms := Path(folder, "terms.txt")).write_text("\n".join(gold), "utf-8")
        own = cpu_seconds("translate", source, "--target", target, "--terms", terms, "--dictionary", seed, "--top", 15)
    peer = cpu_seconds("terms", source) + cpu_seconds("terms", target)
    print(f"translate {own:.1f} CPU s; terms on both corpora {peer:.1f}; ratio {own / peer:.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", choices=["accuracy", "abstention", "speed"])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--method", default="combined")
    parser.add_argument("--encoder", default="none")
    parser.add_argument("--no-dictionary", action="store_true")
    options = parser.parse_args()
    source, target, seed = (options.folder / name for name in ("source.jsonl.gz", "target.jsonl.gz", "seed.tsv"))
    index, rows = load_indexes(target, keep_repeats=True)[0], read_table(options.folder / "gold.tsv").to_dicts()
    gold: Gold = defaultdict(list)
    for row in rows:
        answers = filter(None, [row["target"], *row.get("target_variants", "").split("|")])
        gold[row["source"]] += [with_apostrophes(answer, index.language) for answer in answers]
    settings = {"terms": gold, "method": options.method, "encoder": options.encoder}
    settings["dictionary"] = None if options.no_dictionary else seed
    if options.measure == "accuracy":
        hard = {row["source"] for row in rows if row.get("non_cognate") == "1"}
        report_accuracy(translate(source, target, top=15, **settings), gold, hard, index)
    elif options.measure == "abstention":
        documents = without(index, [answer for term in sorted(gold)[::3] for answer in gold[term]])
        report_abstention(translate(source, documents, **settings), gold, index, load_indexes(documents)[0])
    else:
        report_speed(source, target, seed, gold)


if __name__ == "__main__":
    main()
