"""Gives each concept the best definition that the corpus has for it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby, islice

import numpy as np
from numpy.typing import NDArray

from onto_induce.analysis.arrays import Ints
from onto_induce.analysis.definitions import Definitions
from onto_induce.analysis.definitions.quoting import METHODS, Quotes, quotes
from onto_induce.model import Definition, Suggestion, Support
from onto_induce.pipeline.options import Options
from onto_induce.pipeline.terminology import Terminology
from onto_induce.text.index import Index, stable_order
from onto_induce.text.vocabulary import term_identities

_LEAST_SUGGESTED = 0.25
_RUNNERS_UP = 2


def _by_concept(terminology: Terminology) -> tuple[Ints, Ints]:
    """Concepts, in order, and the contexts whose whole term is a mention of each, or whose title is a label of it."""
    mentioned, rows = terminology.definitions.of(terminology.mentions)
    titled = np.array(list(_titled(terminology)), np.int64).reshape(-1, 2)
    owners, rows = np.vstack([np.column_stack([terminology.mentions.term[mentioned], rows]), titled]).T
    order = stable_order(owners)
    return owners[order], rows[order]


def _titled(terminology: Terminology) -> Iterator[tuple[int, int]]:
    found = terminology.definitions
    if not (titled := np.flatnonzero(found.term_first == found.term_stop).tolist()):
        return
    labels = [(number, label.text) for number, c in enumerate(terminology.concepts) for label in c.labels]
    texts = [text for _, text in labels] + found.term[titled].tolist()
    identities, owners = term_identities(texts, terminology.index.language), defaultdict(set)
    for (number, _), identity in zip(labels, identities, strict=False):
        owners[identity].add(number)
    for row, identity in zip(titled, identities[len(labels) :], strict=True):
        if len(owners[identity]) == 1:
            yield min(owners[identity]), row


def _genus_shares(index: Index, contexts: Definitions, owners: Ints) -> NDArray[np.float64]:
    """The share of its concept's genera that agree with each context's."""
    _, same = np.unique(owners << 32 | index.vocabulary.lemma[index.tokens[contexts.head]], return_inverse=True)
    has_genus = contexts.has_genus
    return np.bincount(same, has_genus)[same] / np.maximum(1, np.bincount(owners, has_genus))[owners]


def _distinct(index: Index, found: Quotes, rows: Iterable[int]) -> Iterator[tuple[int, str]]:
    """The rows whose quotes no earlier one has, with those quotes."""
    seen = set()
    for row in rows:
        text = index.text(found.quoted_first.item(row), found.quoted_stop.item(row))
        if text.lower() not in seen:
            seen.add(text.lower())
            yield row, text


def add_definitions(terminology: Terminology, options: Options) -> Terminology:
    """The best is exported if it reaches the threshold. Otherwise it waits for review, with the runners-up."""
    index, concepts, suggestions = terminology.index, list(terminology.concepts), list(terminology.suggestions)
    (owners, own), code = _by_concept(terminology), index.language.code
    contexts = terminology.definitions.select(own)
    found = quotes(index, contexts, _genus_shares(index, contexts, owners))
    ranked = np.lexsort((-found.confidence, owners))
    for number, rows in groupby(ranked[found.confidence[ranked] >= _LEAST_SUGGESTED].tolist(), owners.item):
        concept = concepts[number]
        for rank, (row, text) in enumerate(islice(_distinct(index, found, rows), 1 + _RUNNERS_UP)):
            evidence = index.evidence(METHODS[contexts.pattern[row]], found.first.item(row), found.stop.item(row))
            support = Support(round(confidence := found.confidence.item(row), 3), (evidence,))
            if rank == 0 and confidence >= options.thresholds.definition:
                concepts[number] = replace(concept, definitions=(Definition(text, code, support),))
            else:
                suggestions.append(Suggestion("definition", concept.iri, text, support, code))
    return replace(terminology, concepts=tuple(concepts), suggestions=tuple(suggestions))
