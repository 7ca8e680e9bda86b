"""Runs a peer on a corpus, and prints the forms of its terms as JSON Lines, best first.

    python benchmarks/peers.py yake|jate CORPUS.jsonl.gz [SPACY_MODEL]

Run it in an environment of its own: YAKE is under the AGPL, and is no dependency of ours.
"""

import json
import sys
import tempfile
from pathlib import Path

from common import records

TOP = 10_000


def yake_terms(texts: list[str], lang: str) -> list[list[str]]:
    import yake

    # Its pairwise removal of near-duplicates is off, which makes it faster for a long list.
    extractor = yake.KeywordExtractor(lan=lang, n=3, top=TOP, dedup_lim=1.0)
    return [[term] for term, _ in extractor.extract_keywords("\n\n".join(texts))]


def jate_terms(texts: list[str], model: str) -> list[list[str]]:
    import jate

    with tempfile.TemporaryDirectory() as folder:
        for number, text in enumerate(texts):
            Path(folder, f"{number}.txt").write_text(text, "utf-8")
        found = jate.extract_corpus(folder, model=model, min_frequency=1)
    return [sorted(term.surface_forms) or [term.string] for term in found][:TOP]


if __name__ == "__main__":
    peer, corpus, model = [*sys.argv[1:], "en_core_web_sm"][:3]
    documents = records(Path(corpus))
    texts = [document["text"] for document in documents]
    for forms in jate_terms(texts, model) if peer == "jate" else yake_terms(texts, documents[0].get("lang", "en")):
        print(json.dumps({"forms": forms}))
