"""Fits the taxonomy's two scorers.

A set is a folder with `terms.txt` and `gold.tsv` (child, parent), and perhaps `corpus.jsonl.gz`. Where it has a corpus
and `gold.ttl`, the corpus's own terms are examples too. Its domain is the name of the folder above it, or is given as
DOMAIN=FOLDER. A hypernymy space in that folder above takes the place of the general one.
"""

import shutil
import zlib
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from onto_induce import formats
from onto_induce.analysis.matrices import sparse
from onto_induce.analysis.taxonomy.domain import Domain
from onto_induce.analysis.taxonomy.evidence import Findings, Sources, candidates, describe, with_structure
from onto_induce.analysis.taxonomy.implied import with_implied_heads
from onto_induce.analysis.taxonomy.pairs import Pairs, present
from onto_induce.analysis.taxonomy.scoring import Scorer, model_name, score
from onto_induce.analysis.taxonomy.space import FILE, Space
from onto_induce.analysis.taxonomy.structure import Structure
from onto_induce.api.corpus import load_indexes
from onto_induce.api.taxonomy import listed_terminology
from onto_induce.hierarchy import parents, reachable
from onto_induce.model import Thesaurus
from onto_induce.pipeline.concepts import extracted_concepts, read_findings
from onto_induce.pipeline.hierarchy import domain_of
from onto_induce.pipeline.options import Options
from onto_induce.pipeline.synonyms import add_synonyms
from onto_induce.tables import read_list, read_table
from onto_induce.text.index import Index
from onto_induce.text.indexing import build_index
from onto_induce.text.language import get_language
from onto_induce.text.vocabulary import term_identities
from onto_induce.weights import Weights
from training.fitting import arguments, save
from training.taxonomy_network import Rows, fit_scorer
from training.taxonomy_space import default_encoder

_EXTRACTED = 3000
_SMALL = 500  # terms
_ROWS = 9000  # drawn from an example of weight one
ENCODED = ("embeddings", "paraphrases", "wording", "subjects", "coherence", "glosses")
# The runs that one model has to serve: the sources that each lacks, and its share of the weight.
_RUNS = {"normal": (("glosses",), 0.6), "thorough": ((), 0.25), "no encoder": (ENCODED, 0.25)}


@dataclass(frozen=True, eq=False)
class Truth:
    ancestor: csr_array
    direct: csr_array
    known: NDArray[np.bool_]  # terms that the gold has

    def judged(self, pairs: Pairs, with_roots: bool = False) -> NDArray[np.bool_]:
        """That nearly every term lies under a root teaches nothing to a scorer that cannot tell which that is."""
        is_root = (self.ancestor.sum(axis=0) > 0.9 * self.known.sum()) & (not with_roots)
        return self.known[pairs.child] & self.known[pairs.parent] & ~is_root[pairs.parent]


@dataclass(frozen=True, eq=False)
class Example:
    name: str
    domain: str
    sources: Sources
    truth: Truth
    weight: float

    @cached_property
    def first_rows(self) -> Rows:
        return rows(self, self.sources)

    def without(self, names: Collection[str]) -> "Example":
        return replace(self, sources={name: source for name, source in self.sources.items() if name not in names})


def truth_of(domain: Domain, labels: Iterable[tuple[str, str]], above: Mapping[str, Sequence[str]]) -> Truth:
    """From the gold's concepts with their labels, and their parents. A link is right in any sense of its ends."""
    concepts, texts = zip(*labels, strict=True)
    own = [(term, label) for term, its in enumerate(domain.labels) for label in its[:1]]
    terms, named = defaultdict(list), defaultdict(set)
    for (term, _), identity in zip(own, term_identities([label for _, label in own], domain.language), strict=True):
        terms[identity].append(term)
    for concept, identity in zip(concepts, term_identities(texts, domain.language), strict=True):
        named[concept].update(terms.get(identity, ()))
    links = {
        (child, parent)
        for concept, children in list(named.items())
        for ancestor in (reachable(above, concept) if children else ())
        for child in children
        for parent in named.get(ancestor, ())
        if child != parent
    }
    ancestor = sparse(*zip(*links, strict=True), 1, domain.square)
    known = np.isin(np.arange(domain.size), list(set().union(*named.values())))
    return Truth(ancestor, ancestor - ancestor.multiply(present(ancestor @ ancestor)), known)


def _thinned(terms: Sequence[str]) -> list[str]:
    """Without most of the words that other terms begin or end with. Real lists often lack them: "disorder", "fruit"."""
    ends = {word for term in terms if " " in term for word in (term.split()[0], term.split()[-1])}
    return [term for term in terms if term not in ends or zlib.crc32(term.encode()) % 3 == 0]


def _listed(folder: Path, terms: Sequence[str], index: Index, options: Options) -> tuple[Domain, Truth]:
    options = replace(options, terms=tuple(terms))
    domain, above = with_implied_heads(domain_of(listed_terminology(index, options), options)), defaultdict(list)
    for child, parent in read_table(folder / "gold.tsv").select("child", "parent").iter_rows():
        above[child].append(parent)
    return domain, truth_of(domain, ((term, term) for term in options.terms), above)


def _extracted(gold: Thesaurus, index: Index, options: Options) -> tuple[Domain, Truth]:
    found = read_findings(index, options.weights)
    terminology = extracted_concepts(index, found, options, _EXTRACTED)
    domain = with_implied_heads(domain_of(add_synonyms(terminology, found.acronyms, found.aliases, options), options))
    labels = ((concept.iri, label.text) for concept in gold.concepts.values() for label in concept.labels)
    return domain, truth_of(domain, labels, parents(gold))


def read_set(given: Path, weights: Weights) -> Iterator[Example]:
    field, _, path = str(given).rpartition("=")
    folder, options = Path(path), Options(encoder=default_encoder(), thorough=True, weights=weights)
    field, corpus, gold = field or folder.parent.name, folder / "corpus.jsonl.gz", folder / "gold.ttl"
    space = Space.read(folder.parent / FILE if (folder.parent / FILE).exists() else weights.path(FILE))
    index = load_indexes(corpus)[0] if corpus.exists() else build_index([], get_language("en"))
    if (folder / "terms.txt").exists():
        terms = read_list(folder / "terms.txt")
        domain, truth = _listed(folder, terms, index, options)
        weight = (1 if corpus.exists() else 0.35) * (2 if gold.exists() else 1)
        yield Example(folder.name, field, Findings(domain, space).sources, truth, weight)
        quick = replace(options, thorough=False)
        if len(terms) < _SMALL:
            sources = Findings(replace(domain, thorough=False), Space.plain(len(space.hidden))).sources
            yield Example(f"{folder.name}, another encoder", field, sources, truth, weight / 5)
        domain, truth = _listed(folder, _thinned(terms), index, quick)
        yield Example(f"{folder.name}, thinned", field, Findings(domain, space).sources, truth, weight / 2)
    if corpus.exists() and gold.exists():
        domain, truth = _extracted(formats.load(gold), index, options)
        yield Example(f"{folder.name}, extracted", field, Findings(domain, space).sources, truth, 1)


def runs(examples: Iterable[Example]) -> list[Example]:
    """Each example as it would be in each kind of run."""
    return [
        replace(example.without(lacks), weight=example.weight * share)
        for example in examples
        for lacks, share in (_RUNS.values() if "glosses" in example.sources else [((), 1)])
    ]


def rows(example: Example, sources: Sources) -> Rows:
    """A weighted sample of the candidates that the gold can judge, richer in right ones than they are."""
    pairs, truth = candidates(sources), example.truth
    labels = np.column_stack([pairs.of(truth.ancestor), pairs.of(truth.direct)])
    structure = sources.get("structure")
    chance = truth.judged(pairs, with_roots=isinstance(structure, Structure) and structure.rooted) * (
        1 + labels @ [1, 2]
    )
    chance = np.minimum(1, chance * _ROWS * example.weight / max(chance.sum(), 1))
    drawn = np.random.default_rng(0).random(len(pairs)) < chance
    columns = {name: values[drawn] for name, values in describe(sources, pairs).items()}
    return Rows(columns, labels[drawn], example.weight / chance[drawn] / truth.known.sum())


def final_sources(example: Example, first: Scorer) -> Sources:
    return with_structure(example.sources, score([first], example.sources, candidates(example.sources)))


def fit(examples: Sequence[Example], members: tuple[int, int] = (3, 5)) -> tuple[Scorer, Scorer]:
    """The first scorer and the final one, each the mean of so many networks."""
    first = fit_scorer([example.first_rows for example in examples], members[0])
    return first, fit_scorer([rows(example, final_sources(example, first)) for example in examples], members[1])


def write(scorers: tuple[Scorer, Scorer], folder: Path) -> None:
    for stage, scorer in zip(("first", "final"), scorers, strict=True):
        for output, model in scorer._asdict().items():
            save(model, folder, model_name(stage, output))


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--held-out", nargs="*", default=[], metavar="DOMAIN", help="also write DIR/without-DOMAIN")
    options = parser.parse_args()
    weights = Weights(options.output if any(options.output.glob("*.json")) else None)
    examples = runs(example for given in options.sets for example in read_set(given, weights))
    write(fit(examples), options.output)
    for field in options.held_out:
        folder = options.output / f"without-{field}"
        write(fit([example for example in examples if example.domain != field]), folder)
        shutil.copy(weights.path(FILE), folder)


if __name__ == "__main__":
    main()
