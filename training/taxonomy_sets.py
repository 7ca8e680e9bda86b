"""Makes more training sets for the taxonomy, by cutting branches out of WordNet and other vocabularies.

DATA is a folder of public corpora and vocabularies, laid out as the tables below expect. The corpus "dictionary" needs
Debian's dict-gcide. A set made from WordNet gets a hypernymy space of its own, fitted without its branch, so that the
space is no better there than on a new domain.
The space for general use is written to the top of the output folder.
"""

import argparse
import gzip
import json
import random
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from pathlib import Path

from onto_induce import formats
from onto_induce.api.corpus import load_indexes
from onto_induce.hierarchy import inverse, parents, reachable
from onto_induce.model import Thesaurus
from onto_induce.quality.subset import restrict
from onto_induce.tables import write_table
from onto_induce.text.index import Index
from onto_induce.text.mentions import find
from training.dictionary import read_entries
from training.taxonomy_space import Branches, default_encoder, fit_space, left_out, nouns, save_space

# Food, computing, medicine and the sciences: the domains that are kept for measuring.
MEDICINE = "01024392 01326291 03247620 05220461 05263850 14051917 14052403 14299637"
MEASURED = f"00021265 07555863 03082979 06566077 06128570 06898352 05996646 14034177 {MEDICINE}"
CORPORA = {
    "textbooks": ["defs-deft/corpus", "general-en/abc", "defs-wcl/corpus"],
    "travel": ["general-en/oanc-travel"],
    "encyclopedia": ["general-en/wikisplit", "defs-wcl/corpus", "defs-deft/corpus"],
    "cases": ["biling-medical-en-es/source"],
}
# A domain, a set's name, its roots, and its corpus if it has one.
BRANCHES = [
    ("nature", "organisms", "00015388 00017222", "textbooks"),
    ("nature", "places", "04341686 09287968 09225146", "travel"),
    ("nature", "society", "07950920 06362953 07020895 06282651", "encyclopedia"),
    ("nature", "mammals", "01861778", None),
    ("nature", "trees", "13104059", None),
    ("nature", "sports", "00523513 00455599", None),
    ("nature", "feelings", "00026192", None),
    ("nature", "documents", "06362953", None),
    ("nature", "buildings", "02913152", None),
    ("nature", "animals", "00015388", "dictionary"),
    ("nature", "plants", "00017222", "dictionary"),
    ("nature", "works", "04341686 06362953 07020895", "dictionary"),
    ("work", "chemistry", "14818238 14622893 14580897", "textbooks"),
    ("work", "people", "00007846", "encyclopedia"),
    ("work", "artifacts", "03575240", "textbooks"),
    ("work", "vehicles", "04524313", None),
    ("work", "clothing", "03051540", None),
    ("work", "tools", "04451818", None),
    ("work", "workers", "09632518", None),
    ("work", "minerals", "14662574 14696793 14625458", None),
    ("work", "finance", "13329641 13252973", None),
    ("work", "instruments", "03575240 03051540", "dictionary"),
    ("work", "substances", "14818238 14622893 14580897", "dictionary"),
    ("work", "occupations", "09632518 09605289 09623038", "dictionary"),
    ("medicine", "cases", MEDICINE, "cases"),
    ("medicine", "ailments", MEDICINE, "dictionary"),
]
VOCABULARIES = [("science", "physh.ttl"), ("science", "uat-2020.rdf"), ("qualities", "pato.obo")]
OPEN = {"textbooks": "general", "travel": "general", "cases": "medicine"}  # corpora whose own terms are judged
_LEAVES = 450
_LEAST_MENTIONS = 3


def _roots(offsets: str) -> list[str]:
    return [f"{offset}-n" for offset in offsets.split()]


def write_set(folder: Path, labels: Mapping[str, str], above: Mapping[str, list[str]]) -> None:
    """The concepts whose label is theirs alone, each under its nearest ancestors among them."""
    uses = Counter(label.lower() for label in labels.values())
    kept = {iri for iri, label in labels.items() if uses[label.lower()] == 1}
    ancestors = {iri: reachable(above, iri) & kept - {iri} for iri in kept}
    nearest = {iri: found.difference(*(ancestors[other] for other in found)) for iri, found in ancestors.items()}
    edges = sorted((labels[child], labels[parent]) for child, found in nearest.items() for parent in found)
    folder.mkdir(parents=True, exist_ok=True)
    write_table(folder / "gold.tsv", ["child", "parent"], edges)
    (folder / "terms.txt").write_text("".join(f"{term}\n" for term in sorted({*sum(edges, ())})), "utf-8")


def sampled(thesaurus: Thesaurus, concepts: Collection[str]) -> dict[str, str]:
    """The labels of the inner concepts and of some leaves."""
    inner, draw = inverse(parents(thesaurus)), random.Random(0).random
    kept = [iri for iri in sorted(concepts) if len(inner.get(iri, ())) > 1 or draw() < _LEAVES / len(concepts)]
    return {iri: thesaurus.concepts[iri].name("en") for iri in kept if not thesaurus.concepts[iri].deprecated}


def _plain_nouns(wordnet: Thesaurus, concepts: Collection[str]) -> Iterator[tuple[str, str]]:
    """The labels whose first sense is one of the concepts. A verb or adjective too must be a large class."""
    first: dict[str, str] = {}
    is_noun, children = set(nouns(wordnet)), inverse(parents(wordnet))
    other = {label.text for c in wordnet.concepts.values() if c.iri not in is_noun for label in c.labels}
    for iri in nouns(wordnet):
        for label in wordnet.concepts[iri].labels:
            first.setdefault(label.text.lower(), iri)
    for iri in sorted(concepts):
        for text in (label.text for label in wordnet.concepts[iri].labels):
            if len(text) > 2 and first.get(text) == iri and (text not in other or len(children.get(iri, ())) > 12):
                yield iri, text


def attested(index: Index, labels: list[tuple[str, str]]) -> list[tuple[str, str]]:
    """The concepts and labels that the corpus uses, the commonest last."""
    counts = find(index, [text for _, text in labels]).counts()
    return [labels[n] for n in counts.argsort(kind="stable") if counts[n] >= _LEAST_MENTIONS]


def _joined(data: Path, corpus: str) -> bytes:
    return b"".join((data / f"{part}.jsonl.gz").read_bytes() for part in CORPORA[corpus])


def _entries(wordnet: Thesaurus, concepts: Collection[str]) -> bytes:
    """The dictionary's entries for the concepts' labels, in all their senses."""
    words = {label.text for iri in concepts for label in wordnet.concepts[iri].labels}
    records = ({"title": word, "text": f"{word}\n\n{text}"} for word, text in read_entries().items() if word in words)
    return gzip.compress("\n".join(map(json.dumps, records)).encode(), mtime=0)


def _write_corpus(folder: Path, corpus: bytes) -> Index:
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "corpus.jsonl.gz").write_bytes(corpus)
    return load_indexes(folder / "corpus.jsonl.gz", lang="en")[0]


def write_branch(wordnet: Thesaurus, concepts: Collection[str], corpus: str | None, data: Path, folder: Path) -> None:
    if corpus:
        index = _write_corpus(folder, _entries(wordnet, concepts) if corpus == "dictionary" else _joined(data, corpus))
        labels = dict(attested(index, list(_plain_nouns(wordnet, concepts))))
    else:
        labels = {iri: text for iri, text in sampled(wordnet, concepts).items() if text.islower()}
    write_set(folder, labels, parents(wordnet))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("-o", "--output", type=Path, required=True, help="gets a folder DOMAIN/SET for each set")
    options = parser.parse_args()
    wordnet, encoder, output = formats.load("wordnet"), default_encoder(), options.output
    medicine = left_out(wordnet, _roots(MEDICINE))
    measured = left_out(wordnet, _roots(MEASURED), options.data.glob("tax-*/**/terms.txt"))
    save_space(fit_space(Branches(wordnet, measured, encoder)), output)
    for domain in ("nature", "work"):
        roots = [root for own, _, offsets, _ in BRANCHES if own == domain for root in _roots(offsets)]
        save_space(fit_space(Branches(wordnet, measured | left_out(wordnet, roots), encoder), 1200), output / domain)
    for domain, name, offsets, corpus in BRANCHES:
        concepts = left_out(wordnet, _roots(offsets)) - (set() if domain == "medicine" else measured)
        write_branch(wordnet, concepts, corpus, options.data, output / domain / name)
    for corpus, domain in OPEN.items():
        folder = output / domain / f"open-{corpus}"
        allowed = [iri for iri in nouns(wordnet) if iri not in measured or (domain == "medicine" and iri in medicine)]
        labels = [(iri, label.text) for iri in allowed for label in wordnet.concepts[iri].labels]
        used = {iri for iri, _ in attested(_write_corpus(folder, _joined(options.data, corpus)), labels)}
        formats.save(restrict(wordnet, used), folder / "gold.ttl")
    for domain, file in VOCABULARIES:
        vocabulary = formats.load(options.data / "vocabularies" / f"{file}.gz")
        write_set(output / domain / Path(file).stem, sampled(vocabulary, vocabulary.concepts), parents(vocabulary))


if __name__ == "__main__":
    main()
