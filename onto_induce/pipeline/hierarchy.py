"""The stage that links concepts into a hierarchy, and groups by topic those that it cannot place."""

from collections import defaultdict
from dataclasses import replace

import numpy as np

from onto_induce.analysis.arrays import Ints
from onto_induce.analysis.taxonomy.domain import Domain
from onto_induce.analysis.taxonomy.links import Taxonomy, build_taxonomy
from onto_induce.analysis.taxonomy.methods import method_named
from onto_induce.analysis.taxonomy.relations import stated_relations
from onto_induce.analysis.taxonomy.scoring import Models
from onto_induce.hierarchy import in_line, reachable
from onto_induce.model import Concept, Link, Suggestion, Support
from onto_induce.pipeline.options import Options
from onto_induce.pipeline.terminology import Terminology
from onto_induce.pipeline.topics import topic_collections

Statement = tuple[int, int, Support]  # about two concepts, by number
_LEAST_GUESS = 0.12
_GUESSES = 2  # for each concept with no parent


def domain_of(terminology: Terminology, options: Options) -> Domain:
    def labels(concept: Concept) -> list[str]:
        code = terminology.index.language.code
        others = (label.text for label in concept.labels if label.kind == "alt" and label.lang == code)
        return [concept.name(code), *others]

    return Domain(
        labels=[labels(concept) for concept in terminology.concepts],
        index=terminology.index,
        mentions=terminology.mentions,
        definitions=terminology.definitions,
        encoder=options.encoder,
        reference=options.reference,
        extracted=not options.terms,
        thorough=options.thorough,
        progress=options.progress,
    )


def taxonomy_of(terminology: Terminology, options: Options) -> Taxonomy:
    return build_taxonomy(domain_of(terminology, options), Models.load(options.weights), method_named(options.method))


def statements(taxonomy: Taxonomy, indexes: Ints) -> list[Statement]:
    """Scored pairs with their confidence and evidence."""
    scores = taxonomy.scores.select(indexes)
    columns = scores.pairs.child.tolist(), scores.pairs.parent.tolist(), scores.ancestor.tolist()
    return [
        (child, parent, Support(min(round(confidence, 3), 0.999), evidence))
        for child, parent, confidence, evidence in zip(*columns, taxonomy.reasons(indexes), strict=True)
    ]


def _guesses(taxonomy: Taxonomy, chosen: Ints) -> Ints:
    """The best candidates of the terms that were given no parent."""
    scores = taxonomy.scores
    worth = (scores.ancestor >= _LEAST_GUESS) & ~np.isin(scores.pairs.child, scores.pairs.child[chosen])
    return np.flatnonzero(worth & (scores.pairs.rank(scores.direct * scores.ancestor * worth) < _GUESSES))


def add_hierarchy(terminology: Terminology, options: Options) -> Terminology:
    concepts, thresholds = terminology.concepts, options.thresholds
    if len(concepts) < 2:
        return terminology
    taxonomy = taxonomy_of(terminology, options)
    chosen, text = taxonomy.chosen(thresholds.broader), taxonomy.findings.text
    stated = list(stated_relations(taxonomy.findings.domain, text.matches)) if text else []
    stated = [(one, other, support) for one, other, support in stated if max(one, other) < len(concepts)]
    not_is_a = {frozenset((one, other)) for one, other, _ in stated}
    above, broader, related = defaultdict(list), defaultdict(list), defaultdict(list)
    for child, parent, support in statements(taxonomy, chosen):
        is_a = support.confidence >= thresholds.is_a and frozenset((child, parent)) not in not_is_a
        above[child].append(parent)
        broader[child].append(Link(concepts[parent].iri, support, is_a))
    suggestions = [
        Suggestion("broader", concepts[child].iri, concepts[parent].iri, support)
        for child, parent, support in statements(taxonomy, _guesses(taxonomy, chosen))
        if child not in reachable(above, parent)
    ]
    for one, other, support in (found for found in stated if not in_line(above, *found[:2])):
        if support.confidence >= thresholds.related:
            related[one].append(Link(concepts[other].iri, support))
            related[other].append(Link(concepts[one].iri, support))
        else:
            suggestions.append(Suggestion("related", concepts[one].iri, concepts[other].iri, support))
    return replace(
        terminology,
        concepts=tuple(
            replace(c, broader=tuple(broader[n]), related=tuple(related[n])) for n, c in enumerate(concepts)
        ),
        collections=(*terminology.collections, *topic_collections(terminology, taxonomy.findings, above)),
        suggestions=(*terminology.suggestions, *suggestions),
    )
