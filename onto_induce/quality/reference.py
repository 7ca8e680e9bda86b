"""The ontology that a thesaurus is aligned to, and what its branches and its wording say of a candidate sense."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from math import log, sqrt
from typing import NamedTuple

import numpy as np

from onto_induce.hierarchy import live
from onto_induce.model import Thesaurus
from onto_induce.quality.lineage import Lineage
from onto_induce.quality.matching import Lexicon, Name, commonness, content_words

Pair = tuple[str, str]  # a concept and a reference concept
Row = dict[str, float]

_REGIONS = {"near": 5, "wide": 200}  # branches much smaller than this count for little


class Reference:
    def __init__(self, thesaurus: Thesaurus, lexicon: Lexicon) -> None:
        self.concepts, self.lexicon = live(thesaurus), lexicon
        self.lineage = Lineage.of(self.concepts)
        # A wordnet's readers put each word's commonest sense first. An export sorts that order away.
        is_wordnet = "wordnet" in (thesaurus.title + thesaurus.iri).lower()
        self.is_ranked = is_wordnet and list(self.concepts) != sorted(self.concepts)

    def line(self, iri: str) -> set[str]:
        """The ancestors that say something about a concept."""
        return set(self.lineage.ancestors(iri)) - self.lineage.catch_alls

    def gloss(self, iri: str) -> list[Name]:
        """A concept's definitions, and its own and its parents' names."""
        around = (self.concepts[other] for other in (iri, *self.lineage.parents[iri]))
        names = (name for concept in around for name in self.lexicon.names(concept))
        return [*self.lexicon.definitions(self.concepts[iri]), *names]


class Said(NamedTuple):
    """What a thesaurus says of one of its concepts."""

    matched: list[Name]  # the names by which it has candidates, whose words prove nothing more
    definitions: list[Name]
    context: list[Name]  # its own and its neighbours' names


def domain_features(reference: Reference, belief: Mapping[Pair, float]) -> dict[Pair, Row]:
    """How thickly the other concepts fall in the branches above a sense, against what is usual here."""
    lineage = reference.lineage
    own: dict[str, Counter[str]] = defaultdict(Counter)
    for (iri, target), weight in belief.items():
        own[iri].update(dict.fromkeys((target, *lineage.ancestors(target)), weight))
    mass: Counter[str] = Counter()
    for weights in own.values():
        mass.update(weights)

    def densities(iri: str, target: str) -> list[float]:
        branches = [
            (max(0.0, mass[top] - own[iri][top]) + 0.01, lineage.descendants[top])
            for top in sorted({target} | reference.line(target))
        ]
        best = [max(log(weight / (size + least)) for weight, size in branches) for least in _REGIONS.values()]
        return [*best, log(max(weight for weight, _ in branches) / len(own))]

    table = np.array([densities(*pair) for pair in belief]).reshape(-1, 3)
    usual = np.average(table, axis=0, weights=list(belief.values())) if belief else 0
    rows = (dict(zip((*_REGIONS, "branch"), row, strict=True)) for row in (table - usual).tolist())
    return dict(zip(belief, rows, strict=True))


class _Words:
    """The content words of some texts, each weighted by its rarity. Sums are sorted, to be the same in any order."""

    def __init__(self, texts: Iterable[Name]) -> None:
        self._of = content_words(texts)
        words = ((word, text.lang) for text in sorted(self._of) for word in self._of[text])
        self.rarity = {word: max(0.5, 6.5 - commonness(Name(word, lang))) for word, lang in words}

    def bag(self, texts: Iterable[Name]) -> set[str]:
        return set().union(*map(self._of.__getitem__, texts))

    def weight(self, bag: Iterable[str]) -> float:
        return sum(sorted(self.rarity[word] for word in bag))


def wording_features(
    reference: Reference, pairs: Sequence[Pair], said: Mapping[str, Said], names: Mapping[str, list[Name]]
) -> dict[Pair, Row]:
    """The words around a sense, against the concept's definitions, its neighbours' labels, and all the `names`."""
    glosses = {target: reference.gloss(target) for _, target in pairs}
    lists = (*glosses.values(), *(each.definitions for each in said.values()), *names.values())
    words = _Words(text for texts in lists for text in texts)
    topic = Counter(word for own in names.values() for word in words.bag(own))
    theirs = {target: words.bag(texts) for target, texts in glosses.items()}
    bags = {iri: [words.bag(texts) for texts in each] for iri, each in said.items()}

    def row(iri: str, target: str) -> Row:
        matched, defined, context = bags[iri]
        other, sides = theirs[target] - matched, {"definition": defined - matched, "context": context - matched}
        size = words.weight(other) + 5
        found = {k: words.weight(ours & other) / sqrt((words.weight(ours) + 5) * size) for k, ours in sides.items()}
        found["topic"] = sum(sorted(words.rarity[word] * log(1 + topic[word]) for word in other)) / size
        return found | {"both_defined": bool(said[iri].definitions and reference.concepts[target].definitions)}

    rows = {pair: row(*pair) for pair in pairs}
    usual = float(np.median([each["topic"] for each in rows.values()])) if rows else 0
    return {pair: each | {"topic": each["topic"] / (usual + 0.05)} for pair, each in rows.items()}
