"""What a curator needs in order to recognise a sense: a name, key words and examples."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from onto_induce.analysis.contexts import Bag, Contexts, word_bag
from onto_induce.analysis.contexts.bags import rarity
from onto_induce.analysis.contexts.vectors import WINDOW
from onto_induce.analysis.definitions import Definitions
from onto_induce.analysis.senses.induction import Division
from onto_induce.analysis.tagging import Tag, tag
from onto_induce.model import Evidence

KEYWORDS = 10
_NAMING = 5  # key nouns that are telling enough to be a name
_EXAMPLES = 3
_SURE_DEFINITION = 0.6


@dataclass(frozen=True, slots=True)
class Sense:
    name: str
    size: int  # contexts
    keywords: tuple[str, ...]
    examples: tuple[Evidence, ...]


def keyness(contexts: Contexts, bag: Bag, own: NDArray[np.bool_]) -> NDArray[np.float64]:
    """High for a rare word that many documents of the sense have near the term, and few of the other senses."""

    def share(rows: NDArray[np.bool_]) -> NDArray:
        _, document, copies = np.unique(contexts.documents[rows], return_inverse=True, return_counts=True)
        return copies[document] ** -0.5 @ bag.presence()[np.flatnonzero(rows)] / max(1, np.sqrt(copies).sum())

    inside, outside = share(own), share(~own)
    return inside * np.log((inside + 0.02) / (outside + 0.02)) * np.sqrt(rarity(contexts.index, bag.words))


def _genera(contexts: Contexts, definitions: Definitions) -> list[tuple[int, str]]:
    """The row of each context that a definition is about, with the head word of its genus."""
    sure = definitions.select(definitions.has_genus & (definitions.confidence >= _SURE_DEFINITION))
    (rows, which), index = sure.of(contexts.mentions), contexts.index
    return list(zip(rows.tolist(), index.vocabulary.types.gather(index.tokens[sure.head[which]]), strict=True))


def _is_noun(contexts: Contexts, word: str) -> bool:
    index = contexts.index
    return (
        len(word) > 2
        and word.isalpha()
        and tag(index).types.tag[index.vocabulary.types.search_sorted(word)] == Tag.NOUN
    )


def describe(
    contexts: Contexts,
    division: Division,
    expansions: Sequence[str] = (),
    definitions: Definitions | None = None,
    terms: Mapping[str, str] | None = None,
) -> list[Sense]:
    """A sense is named by its long form, else by the genus of its definitions, else by its best key noun.

    A key word that is one of the domain's `terms`, which are labels by lemma, is preferred.
    """
    bag, senses = word_bag(contexts, WINDOW), list[Sense]()
    genera, labels = _genera(contexts, definitions) if definitions else [], division.labels
    longs = [(row, long) for row, long in enumerate(expansions) if long]
    for sense in range(division.count):
        scores = keyness(contexts, bag, own := labels == sense)
        best = [column for column in np.argsort(-scores, kind="stable")[:KEYWORDS] if scores[column] > 0]
        keywords = tuple(bag.words[column] for column in best)
        nouns = [(bag.keys[column], bag.words[column]) for column in best if _is_noun(contexts, bag.words[column])]
        names = [*_typical(longs, own), *_typical(genera, own)]
        names += [terms[key] for key, _ in nouns[:_NAMING] if terms and key in terms]
        names += [*(word for _, word in nouns), *keywords, f"sense {sense + 1}"]
        name = next(name for name in names if name.lower() not in {other.name.lower() for other in senses})
        typical = own * division.membership * (1e-6 + bag.matrix @ np.maximum(scores, 0))
        senses.append(Sense(name, int(own.sum()), keywords, _examples(contexts, typical)))
    return senses


def _typical(named: Sequence[tuple[int, str]], own: NDArray[np.bool_]) -> list[str]:
    """The names that the sense's contexts have more often than the others do, the commonest first."""
    inside, everywhere = Counter(name for row, name in named if own[row]), Counter(name for _, name in named)
    return sorted((name for name in inside if 2 * inside[name] > everywhere[name]), key=lambda n: (-inside[n], n))


def _examples(contexts: Contexts, typical: NDArray) -> tuple[Evidence, ...]:
    """The most typical whole sentences, from different documents where there are enough."""
    index, sentence = contexts.index, contexts.index.sentence_at(contexts.first)
    typical = typical * np.minimum(index.sentences[sentence + 1] - index.sentences[sentence], 15) ** 2
    order = np.argsort(-typical, kind="stable")[: min(50, np.count_nonzero(typical))]
    order = np.append(order[np.sort(np.unique(contexts.documents[order], return_index=True)[1])], order)
    found = {(example := contexts.evidence("sense", row)).quote: example for row in order[: 3 * _EXAMPLES]}
    return tuple(found.values())[:_EXAMPLES]
