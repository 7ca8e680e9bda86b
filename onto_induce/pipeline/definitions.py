"""Gives each concept the best definition that the corpus has for it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from onto_induce.analysis.arrays import Ints
from onto_induce.analysis.definitions import DefinitionalContext
from onto_induce.analysis.definitions.quoting import METHODS, Quotes, quotes
from onto_induce.model import Definition, Suggestion, Support
from onto_induce.pipeline.options import Options
from onto_induce.pipeline.terminology import Terminology
from onto_induce.text.index import Index
from onto_induce.text.vocabulary import term_identities

_LEAST_SUGGESTED = 0.25
_RUNNERS_UP = 2


def _by_concept(terminology: Terminology) -> dict[int, list[DefinitionalContext]]:
    """The contexts whose whole term is a mention of each concept, or whose title is one of its labels."""
    mentions = terminology.mentions
    found: dict[int, list[DefinitionalContext]] = defaultdict(list)
    spans = defaultdict(list)
    for context in terminology.definitions:
        spans[context.term.first, context.term.stop].append(context)
    near = mentions.select(np.isin(mentions.first, [first for first, _ in spans]))
    for concept, first, stop in zip(near.term.tolist(), near.first.tolist(), near.stop.tolist(), strict=True):
        found[concept] += spans.get((first, stop), ())
    for concept, context in _titled(terminology):
        found[concept].append(context)
    return found


def _titled(terminology: Terminology) -> Iterator[tuple[int, DefinitionalContext]]:
    if not (titled := [context for context in terminology.definitions if context.term.first == context.term.stop]):
        return
    labels = [(number, label.text) for number, c in enumerate(terminology.concepts) for label in c.labels]
    texts = [text for _, text in labels] + [context.term.text for context in titled]
    identities, owners = term_identities(texts, terminology.index.language), defaultdict(set)
    for (number, _), identity in zip(labels, identities, strict=False):
        owners[identity].add(number)
    for context, identity in zip(titled, identities[len(labels) :], strict=True):
        if len(owners[identity]) == 1:
            yield min(owners[identity]), context


def _genus_shares(index: Index, contexts: Sequence[DefinitionalContext], owners: Ints) -> NDArray[np.float64]:
    """The share of its concept's genera that agree with each context's."""
    heads = np.array([context.genus_head for context in contexts], np.int64)
    has_genus = np.array([context.genus is not None for context in contexts], bool)
    _, same = np.unique(owners << 32 | index.vocabulary.lemma[index.tokens[heads]], return_inverse=True)
    return np.bincount(same, has_genus)[same] / np.maximum(1, np.bincount(owners, has_genus))[owners]


def _ranked(index: Index, found: Quotes, rows: Ints) -> Iterator[tuple[int, str]]:
    """The rows that have distinct quotes, the best first, with those quotes."""
    rows, seen = rows[found.confidence[rows] >= _LEAST_SUGGESTED], set()
    for row in rows[np.argsort(-found.confidence[rows], kind="stable")].tolist():
        text = index.text(found.quoted_first[row], found.quoted_stop[row])
        if text.lower() not in seen:
            seen.add(text.lower())
            yield row, text


def add_definitions(terminology: Terminology, options: Options) -> Terminology:
    """The best is exported if it reaches the threshold. Otherwise it waits for review, with the runners-up."""
    index, concepts, suggestions = terminology.index, list(terminology.concepts), list(terminology.suggestions)
    groups, code = sorted(_by_concept(terminology).items()), index.language.code
    contexts = [context for _, some in groups for context in some]
    owners = np.array([number for number, some in groups for _ in some], np.int64)
    found = quotes(index, contexts, _genus_shares(index, contexts, owners))
    for number, _ in groups:
        concept, rows = concepts[number], np.arange(*owners.searchsorted([number, number + 1]))
        for rank, (row, text) in enumerate(islice(_ranked(index, found, rows), 1 + _RUNNERS_UP)):
            evidence = index.evidence(METHODS[contexts[row].pattern], found.first[row], found.stop[row])
            support = Support(round(confidence := found.confidence.item(row), 3), (evidence,))
            if rank == 0 and confidence >= options.thresholds.definition:
                concepts[number] = replace(concept, definitions=(Definition(text, code, support),))
            else:
                suggestions.append(Suggestion("definition", concept.iri, text, support, code))
    return replace(terminology, concepts=tuple(concepts), suggestions=tuple(suggestions))
