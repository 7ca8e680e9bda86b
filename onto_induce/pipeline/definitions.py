"""Gives each concept the best definition that the corpus has for it."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from onto_induce.analysis.definitions import DefinitionalContext
from onto_induce.analysis.definitions.quoting import Quote, Quoter
from onto_induce.model import Definition, Suggestion, Support
from onto_induce.pipeline.options import Options
from onto_induce.pipeline.terminology import Terminology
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


def _ranked(contexts: Sequence[DefinitionalContext], quoter: Quoter) -> list[Quote]:
    """The distinct quotes, the best first. Of two as good, the one with the genus that more of them give."""
    votes = Counter(quoter.genus_lemma(context) for context in contexts if context.genus)
    quotes = [quoter.quote(context, votes[quoter.genus_lemma(context)] / max(1, votes.total())) for context in contexts]
    distinct: dict[str, Quote] = {}
    for quote in sorted(quotes, key=lambda quote: -quote.confidence):
        distinct.setdefault(quote.text.lower(), quote)
    return [quote for quote in distinct.values() if quote.confidence >= _LEAST_SUGGESTED]


def add_definitions(terminology: Terminology, options: Options) -> Terminology:
    """The best is exported if it reaches the threshold. Otherwise it waits for review, with the runners-up."""
    index, concepts, suggestions = terminology.index, list(terminology.concepts), list(terminology.suggestions)
    quoter, code = Quoter(index), index.language.code
    for number, contexts in sorted(_by_concept(terminology).items()):
        concept = concepts[number]
        for rank, quote in enumerate(_ranked(contexts, quoter)[: 1 + _RUNNERS_UP]):
            support = Support(round(quote.confidence, 3), (index.evidence(quote.method, quote.first, quote.stop),))
            if rank == 0 and quote.confidence >= options.thresholds.definition:
                concepts[number] = replace(concept, definitions=(Definition(quote.text, code, support),))
            else:
                suggestions.append(Suggestion("definition", concept.iri, quote.text, support, code))
    return replace(terminology, concepts=tuple(concepts), suggestions=tuple(suggestions))
