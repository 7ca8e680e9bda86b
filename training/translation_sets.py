"""Makes bilingual sets for `training.translation` from ACTER's corpora, FreeDict and the lists in translation_pairs/.

The lists are model-labelled. The corruption texts are translations of one another, so each side gets other documents.
"""

import argparse
import gzip
import json
from pathlib import Path

from onto_induce.api.corpus import load_indexes
from onto_induce.formats.dictionaries import read_dictionary
from onto_induce.tables import read_table, write_table
from onto_induce.text.mentions import find

PAIRS = Path(__file__).parent / "translation_pairs"
SETS = (("equi", "en", "fr"), ("equi", "en", "nl"), ("corp", "fr", "en"), ("corp", "nl", "en"))
_FREEDICT = {"fr": "eng-fra", "nl": "eng-nld"}
_LEAST_USES = 3


def _documents(acter: Path, domain: str, code: str, half: int) -> bytes:
    parts = (gzip.decompress((acter / f"{code}-{domain}" / f"{n}.jsonl.gz").read_bytes()) for n in ("corpus", "extra"))
    lines = [line for part in parts for line in part.splitlines()]
    kept = [line for line in lines if domain != "corp" or int(json.loads(line)["id"][-2:]) % 2 == half]
    return gzip.compress(b"\n".join(kept), mtime=0)


def _gold(folder: Path, domain: str, source: str, target: str) -> list[tuple[str, str]]:
    """The listed pairs of which both sides occur in their corpus."""
    rows = read_table(PAIRS / f"{domain}.tsv").select(source, target).rows()
    pairs = sorted({(s, t) for left, right in rows for s in left.split("|") for t in right.split("|") if s and t})
    uses = [
        find(load_indexes(folder / f"{side}.jsonl.gz")[0], [pair[n] for pair in pairs]).counts()
        for n, side in enumerate(("source", "target"))
    ]
    return [pair for pair, *counts in zip(pairs, *uses, strict=True) if min(counts) >= _LEAST_USES]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("acter", type=Path, help="ACTER, with a folder for each LANG-DOMAIN")
    parser.add_argument("freedict", type=Path, help="the folder with freedict-eng-fra.index and freedict-eng-nld.index")
    parser.add_argument("-o", "--output", type=Path, required=True)
    options = parser.parse_args()
    for domain, source, target in SETS:
        folder = options.output / f"{domain}-{source}-{target}"
        folder.mkdir(parents=True, exist_ok=True)
        for half, (side, code) in enumerate((("source", source), ("target", target))):
            (folder / f"{side}.jsonl.gz").write_bytes(_documents(options.acter, domain, code, half))
        gold = _gold(folder, domain, source, target)
        name = _FREEDICT.get(source) or _FREEDICT[target]
        seed = read_dictionary(options.freedict / f"freedict-{name}.index").pairs(source, target)
        write_table(folder / "gold.tsv", ["source", "target"], gold)
        write_table(folder / "seed.tsv", ["source", "target"], seed)


if __name__ == "__main__":
    main()
