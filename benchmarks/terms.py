"""Term extraction beside YAKE and JATE: the tables of docs/terms.md.

    python -m benchmarks.terms DATA --peers PYTHON [--weights FOLDER]

DATA holds `terms-acter/LANG-DOMAIN/{corpus.jsonl.gz,gold.tsv}` for quality, and `tax-*-en/corpus.jsonl.gz` for speed.
PYTHON has yake, jate and a spaCy model. FOLDER has a folder of weights for each DOMAIN, fitted without it.
"""

import argparse
import json
from collections.abc import Iterator
from pathlib import Path
from statistics import fmean

from benchmarks.common import PRODUCT, Cost, measured, records
from onto_induce.analysis.terms.measures import MEASURES

LANGUAGES = ("en", "fr", "nl")
LARGE = 1_000_000  # words


def ours(corpus: Path, *options: object) -> Cost:
    return measured(*PRODUCT, "terms", corpus, "--top", 10_000, "--format", "jsonl", *options)


def scores(listing: str, gold_file: Path) -> tuple[float, float]:
    """Precision in the first 100 distinct forms, and F1 in as many as the gold has."""
    gold = {line.split("\t")[0] for line in gold_file.read_text("utf-8").splitlines()[1:]}
    forms = (" ".join(form.lower().split()) for line in listing.splitlines() for form in json.loads(line)["forms"])
    hits = [form in gold for form in dict.fromkeys(forms)][: len(gold)]
    return sum(hits[:100]), 200 * sum(hits) / (len(gold) + len(hits))


def quality(options: argparse.Namespace) -> Iterator[str]:
    def listing(system: str, folder: Path) -> str:
        corpus = folder / "corpus.jsonl.gz"
        if system in ("yake", "jate"):
            return measured(options.peers, Path(__file__).with_name("peers.py"), system, corpus, options.spacy).output
        weights = ["--weights", options.weights / folder.name[3:]] if options.weights else []
        return ours(corpus, *weights, *(["--method", system] if system != "default" else [])).output

    yield "| | " + " | ".join(f"{lang} F1 | {lang} P@100" for lang in LANGUAGES) + " |\n|---|" + "--:|" * 6
    for system in ("default", *MEASURES, "jate", "yake"):
        cells = []
        for lang in LANGUAGES:
            folders = sorted(options.data.glob(f"terms-acter/{lang}-*")) if lang == "en" or system != "jate" else []
            found = [scores(listing(system, folder), folder / "gold.tsv") for folder in folders]
            cells += [f"{fmean(pair[n] for pair in found):.1f}" if found else "" for n in (1, 0)]
        yield f"| {system} | {' | '.join(cells)} |"


def speed(options: argparse.Namespace) -> Iterator[str]:
    yield "| Corpus | Words | `terms` | YAKE | Times as fast | Memory against YAKE's |\n|---|" + "--:|" * 5
    for corpus in sorted(options.data.glob("tax-*-en/corpus.jsonl.gz")):
        if (words := sum(len(record["text"].split()) for record in records(corpus))) >= LARGE:
            own, peer = ours(corpus), measured(options.peers, Path(__file__).with_name("peers.py"), "yake", corpus)
            cells = f"{words:,}", f"{own.cpu:.1f} s", f"{peer.cpu:.1f} s", f"{peer.cpu / own.cpu:.1f}"
            yield f"| {corpus.parent.name} | {' | '.join(cells)} | {own.megabytes / peer.megabytes:.2f} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--peers", required=True)
    parser.add_argument("--weights", type=Path)
    parser.add_argument("--spacy", default="en_core_web_sm", help="JATE's model")
    parser.add_argument("--only", choices=["quality", "speed"])
    options = parser.parse_args()
    for table in (quality, speed):
        if options.only in (None, table.__name__):
            print(*table(options), "", sep="\n", flush=True)


if __name__ == "__main__":
    main()
