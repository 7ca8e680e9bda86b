"""Gives concepts their synonyms, and merges the concepts that are one.

Only the text's own word joins two names: a change of word order, an acronym beside its expansion, or a stated alias.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from onto_induce.analysis.acronyms import Acronym
from onto_induce.analysis.aliases import Alias
from onto_induce.analysis.variants import order_variants, stands_alone
from onto_induce.model import Suggestion, Support
from onto_induce.pipeline.options import Options
from onto_induce.pipeline.synonyms.assembly import Assembler, Usage
from onto_induce.pipeline.synonyms.groups import Grouping
from onto_induce.pipeline.synonyms.names import Claim, Names, Statement, gather, in_capitals
from onto_induce.pipeline.terminology import Terminology
from onto_induce.text.general import general_model
from onto_induce.text.mentions import find

__all__ = ["add_synonyms"]

_VARIANT_CONFIDENCE = 0.9  # not fitted
_VARIANT_USES = 2  # as a whole noun phrase
_LEAST_SUGGESTED = 0.3
_COMMON_WORD = 3.5  # Zipf


def _is_label(short: str, code: str) -> bool:
    """One letter, or an everyday word in small letters, abbreviates only within its own text."""
    rare = general_model(code).get(short.lower(), 0) < _COMMON_WORD
    return in_capitals(short) or (sum(map(str.isalnum, short)) > 2 and rare)


def _variants(terminology: Terminology) -> list[tuple[str, str, Support]]:
    """Each preferred label with each of its word-order variants that the corpus uses."""
    index = terminology.index
    pairs = [
        (concept.name(), variant)
        for concept, keys in zip(terminology.concepts, terminology.keys, strict=True)
        for variant in order_variants(keys[0].lemma, index.language)
    ]
    mentions = find(index, [variant for _, variant in pairs], acronyms=False)
    mentions = mentions.select(stands_alone(index, mentions))
    found, counts = [], mentions.counts()
    for number, row in zip(*np.unique(mentions.term, return_index=True), strict=True):
        if counts[number] >= _VARIANT_USES:
            span = int(mentions.first[row]), int(mentions.stop[row])
            support = Support(_VARIANT_CONFIDENCE, (index.evidence("word order variant", *span),))
            found.append((pairs[number][0], index.text(*span), support))
    return found


def _suggestions(claims: Sequence[Claim], assembler: Assembler, result: Terminology) -> Iterator[Suggestion]:
    """For each claim that was not followed, its other name as a label of the concept that has one of them."""
    home, index = assembler.grouping.home, result.index
    iris = {group: concept.iri for group, concept in zip(assembler.groups, result.concepts, strict=True)}
    offers = {}
    for claim in claims:
        name, other = (claim.main, claim.other) if claim.main in home else (claim.other, claim.main)
        if (group := home.get(name)) and other not in group.names and other not in group.acronyms:
            offers.setdefault((iris[group], other), claim)
    usage = Usage(index, sorted({other for _, other in offers}), assembler.names)
    for (iri, other), claim in offers.items():
        yield Suggestion("label", iri, usage.label(other), claim.support(index), index.language.code)


def add_synonyms(
    terminology: Terminology, acronyms: Sequence[Acronym], aliases: Sequence[Alias], options: Options
) -> Terminology:
    """Run it before any stage that links concepts. With the user's own terms it adds labels and merges nothing."""
    language, threshold = terminology.index.language, options.thresholds.label
    shortened = [Statement(a.document, a.long, a.short, "acronym", a.confidence) for a in acronyms]
    shortened = [statement for statement in shortened if _is_label(statement.other.text, language.code)]
    renamed = [Statement(a.document, a.term, a.alias, a.pattern, a.confidence) for a in aliases]
    variants, labels = _variants(terminology), [[label.text for label in c.labels] for c in terminology.concepts]
    stated = (phrase.text for statement in shortened + renamed for phrase in (statement.main, statement.other))
    others = [*(text for _, text, _ in variants), *(s.value for s in terminology.suggestions), *options.stop]
    names = Names([*(text for own in labels for text in own), *stated, *others], language)
    stopped = {names.of[text] for text in options.stop}
    expansions, synonyms = (
        [claim for claim in claims if stopped.isdisjoint((claim.main, claim.other))]
        for claims in (gather(shortened, names, ordered=True), gather(renamed, names, ordered=False))
    )

    grouping = Grouping([[names.of[text] for text in own] for own in labels], names, merging=not options.terms)
    for label, variant, support in variants:
        if names.of[variant] not in stopped:
            grouping.join(names.of[label], names.of[variant], support)
    room = options.max_concepts - len(labels) if options.max_concepts else len(expansions)
    senses = grouping.expand_acronyms([claim for claim in expansions if claim.confidence >= threshold], room)
    refused = grouping.join_aliases([claim for claim in synonyms if claim.confidence >= threshold], senses)
    grouping.attach_acronyms(senses)

    assembler = Assembler(terminology, grouping, names, keep_preferred=bool(options.terms))
    result = assembler.terminology()
    doubtful = [claim for claim in expansions + synonyms if _LEAST_SUGGESTED <= claim.confidence < threshold]
    taken = {name for group in assembler.groups for name in (*group.names, *group.acronyms)}
    earlier = (s for s in result.suggestions if s.kind != "concept" or names.of[s.value] not in taken)
    return replace(result, suggestions=(*earlier, *_suggestions(refused + doubtful, assembler, result)))
