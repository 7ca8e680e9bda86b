"""Measures `align` where the right WordNet synset of each term is known.

    python -m benchmarks.alignment SET_DIR... [--drafts DIR] [--weights DIR]

A set holds terms.txt, corpus.jsonl.gz and a gold.ttl whose IRIs end in WordNet 3.0 synsets. What is aligned is the
hierarchy that `onto-induce taxonomy` induces for the terms, not the gold's. --drafts keeps those between runs.
"""

import argparse
import tempfile
from pathlib import Path

from benchmarks.common import PRODUCT, measured
from onto_induce import formats
from onto_induce.api.align import align
from onto_induce.quality.matching import Lexicon


def induced(folder, drafts):
    """A child/parent table, with a row for the terms that got no parent too."""
    path = drafts / f"{folder.name}.tsv"
    if not path.exists():
        arguments = ["taxonomy", folder / "corpus.jsonl.gz", "--terms", folder / "terms.txt", "--format", "tsv"]
        links = measured(*PRODUCT, *arguments).output
        path.write_text(links + (folder / "terms.txt").read_text("utf-8"), "utf-8")
    return formats.load(path)


def line(title, verdicts, size):
    precision, recall = (sum(verdicts) / max(1, whole) for whole in (len(verdicts), size))
    return f"  {title:34}{len(verdicts):5} links, {precision:6.1%} right, recall {recall:6.1%}"


def measure(folder, drafts, wordnet, weights):
    draft, gold = induced(folder, drafts), formats.load(folder / "gold.ttl")
    answers = {concept.name(): iri.rpartition("/")[2] for iri, concept in gold.concepts.items()}
    lexicon = Lexicon(("en",))
    names = [lexicon.names(concept)[0] for concept in draft.concepts.values()]
    hits = lexicon.look_up(names, [concept for iri, concept in wordnet.concepts.items() if iri.endswith("-n")])
    ambiguous = {name.text for name, found in hits.items() if len({hit.concept for hit in found}) > 1}
    first = {name.text: found[0].concept.endswith(answers[name.text]) for name, found in hits.items()}
    links = [link for link in align(draft, wordnet, weights=weights).links if link.kind != "broadMatch"]
    right = {link.subject_label: link.target.endswith(answers[link.subject_label]) for link in links}
    print(f"{folder.name}: {len(answers)} terms, {len(ambiguous)} with several noun senses")
    for kind in ("exactMatch", "closeMatch"):
        print(line(kind, [right[link.subject_label] for link in links if link.kind == kind], len(answers)))
    for title, verdicts in (("both", right), ("first noun sense", first)):
        print(line(title, list(verdicts.values()), len(answers)))
        print(line(f"{title}, ambiguous terms", [verdicts[t] for t in ambiguous & verdicts.keys()], len(ambiguous)))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", nargs="+", type=Path)
    parser.add_argument("--drafts", type=Path)
    parser.add_argument("--weights", type=Path)
    options, wordnet = parser.parse_args(), formats.load("wordnet")
    with tempfile.TemporaryDirectory() as scratch:
        for folder in options.sets:
            measure(folder, options.drafts or Path(scratch), wordnet, options.weights)


if __name__ == "__main__":
    main()
