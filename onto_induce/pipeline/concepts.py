"""The first stage: concepts from the corpus's best terms, or from the user's list."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from onto_induce.analysis.acronyms import Acronym, find_acronyms
from onto_induce.analysis.aliases import Alias, find_aliases
from onto_induce.analysis.definitions import Definitions, find_definitions
from onto_induce.analysis.quotes import good_quotes
from onto_induce.analysis.taxonomy.skeleton import skeleton
from onto_induce.analysis.terms import examples
from onto_induce.analysis.terms.concepts import Signs, choose, concept_confidence
from onto_induce.analysis.terms.features import tabulate
from onto_induce.analysis.terms.forms import Form, forms
from onto_induce.analysis.terms.labels import Labeller
from onto_induce.analysis.terms.ranking import rank
from onto_induce.model import Concept, Evidence, Label, Suggestion, Support, TermKey
from onto_induce.pipeline.options import Options
from onto_induce.pipeline.terminology import Terminology, provisional_iri
from onto_induce.text.index import Index
from onto_induce.text.mentions import Mentions, find
from onto_induce.text.vocabulary import term_identities, term_keys
from onto_induce.weights import Weights

_SUGGESTED = 0.2  # runners-up offered for review, as a share of the concepts
_MOST_DEFINITIONS = 150_000  # bounds the memory that a huge corpus needs
_LONGEST_TITLE = 100  # characters


@dataclass(frozen=True, slots=True)
class Findings:
    """What the documents say outright about their terms."""

    acronyms: list[Acronym]
    aliases: list[Alias]
    definitions: Definitions


def read_findings(index: Index, weights: Weights) -> Findings:
    return Findings(
        find_acronyms(index, weights.model("acronyms")),
        find_aliases(index, weights.model("aliases")),
        find_definitions(index, weights.model("definitions"), most=_MOST_DEFINITIONS),
    )


def signs(index: Index, found: Findings) -> Signs:
    titles = {document.title for document in index.documents if document.title}
    defined, analytical = found.definitions, found.definitions.select(found.definitions.has_genus)
    genera = index.texts(analytical.genus_first, analytical.genus_stop)
    return Signs(
        titles=[(title, 1.0) for title in sorted(titles) if len(title) <= _LONGEST_TITLE],
        defined=list(zip(defined.term.tolist(), defined.confidence.tolist(), strict=True)),
        genera=list(zip(genera, analytical.confidence.tolist(), strict=True)),
        renamed=[(a.long.text, a.confidence) for a in found.acronyms]
        + [(a.term.text, a.confidence) for a in found.aliases],
        short_forms=[(acronym.short.text, acronym.confidence) for acronym in found.acronyms],
    )


def _variants(index: Index, label: str, spellings: Sequence[Form], labeller: Labeller) -> Iterator[Label]:
    """Other spellings and hyphenations that the corpus uses more than once. Inflections are not labels."""
    if len(spellings) < 2:
        return
    bare = [form for form in spellings if not any(map(index.vocabulary.inflected.item, form.tokens))]
    if not any(form.text.lower() == label.lower() for form in bare):
        return  # the label is itself inflected, so these would only be its singulars
    seen = {label.lower().replace("’", "'")}
    for form in bare:
        plain = form.text.lower().replace("’", "'")
        if plain not in seen and form.uses > 1:
            seen.add(plain)
            text = labeller([other for other in spellings if other.text.lower() == form.text.lower()])
            text = text.lower() if label.islower() else text
            evidence = index.evidence("spelling variant", form.first, form.first + len(form.tokens))
            yield Label(text, index.language.code, "alt", Support(round(1 - 0.2 / form.uses, 3), (evidence,)))


def _concepts(
    index: Index, mentions: Mentions, names: Sequence[str | bool], confidence: Sequence[float], method: str
) -> tuple[list[Concept], list[TermKey]]:
    """`names` holds each concept's given label, or else whether it is a proper name."""
    code, labeller, spellings = index.language.code, Labeller(index), forms(index, mentions)
    labels = [
        name if isinstance(name, str) else labeller(some, name) for name, some in zip(names, spellings, strict=True)
    ]
    keys = [TermKey(code, lemma) for lemma in term_keys(labels, index.language)]
    quoted = good_quotes(index, mentions, method)
    quotes = [(quoted.get(term, Evidence(method)),) for term in range(mentions.terms)]
    columns = keys, labels, spellings, confidence, quotes, mentions.counts().tolist()
    concepts = [
        Concept(
            iri=provisional_iri(key),
            labels=(Label(label, code), *_variants(index, label, some, labeller)),
            support=Support(round(sure, 3), evidence),
            frequency=count,
        )
        for key, label, some, sure, evidence, count in zip(*columns, strict=True)
    ]
    return concepts, keys


def _distinct(phrases: Sequence[str], index: Index) -> list[str]:
    """The first of the phrases that differ only in case, inflection or spelling."""
    firsts: dict[str, str] = {}
    for identity, phrase in zip(term_identities(phrases, index.language), phrases, strict=True):
        firsts.setdefault(identity, phrase)
    return list(firsts.values())


def listed_concepts(index: Index, terms: Sequence[str], found: Findings) -> Terminology:
    """A concept for each of the user's terms, spelled as given."""
    labels = _distinct(terms, index)
    mentions = find(index, labels)
    concepts, keys = _concepts(index, mentions, labels, [1.0] * len(labels), "term list")
    return Terminology(index, tuple(concepts), tuple((key,) for key in keys), mentions, found.definitions)


def extracted_concepts(index: Index, found: Findings, options: Options, most: int) -> Terminology:
    """The must-keep terms, those of the user's own thesaurus, and the best others. Runners-up become suggestions."""
    inherited = skeleton(index, options.reference, most // 2) if options.reference else []
    stopped = set(term_identities(options.stop, index.language))
    identities = term_identities(inherited, index.language)
    inherited = [name for name, identity in zip(inherited, identities, strict=True) if identity not in stopped]
    said, keep = signs(index, found), _distinct([*options.keep, *inherited], index)
    ranking = rank(tabulate(index, options.general.get(index.language.code), said.phrases()), options.weights)
    table, threshold = ranking.table, options.thresholds.concept
    confidence = concept_confidence(ranking, said, options.weights.model("concepts"), options.names)
    confidence[table.marks([*options.stop, *keep])] = -1
    chosen = choose(table, confidence, said, threshold, max(0, most - len(keep)))
    rest = np.setdiff1d(np.flatnonzero(confidence >= threshold / 2), chosen)
    rows: NDArray[np.int64] = np.concatenate(
        [chosen, rest[np.argsort(-confidence[rest], kind="stable")][: int(_SUGGESTED * len(chosen))]]
    )

    mentions = find(index, [*keep, *examples(table, rows)], acronyms=False)
    names = [*keep, *((ranking.name[rows] > 0.5) & options.names).tolist()]
    concepts, keys = _concepts(index, mentions, names, [1.0] * len(keep) + confidence[rows].tolist(), "term extraction")
    size = len(keep) + len(chosen)
    suggestions = [
        Suggestion("concept", c.iri, c.name(), c.support, c.labels[0].lang) for c in concepts[size:] if c.support
    ]
    own = mentions.select(mentions.term < size)
    return Terminology(
        index=index,
        concepts=tuple(concepts[:size]),
        keys=tuple((key,) for key in keys[:size]),
        mentions=Mentions(own.term, own.first, own.stop, size),
        definitions=found.definitions,
        suggestions=tuple(suggestions),
    )
