"""Broader links among the terms of a list."""

import logging
import os
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from onto_induce.analysis.arrays import Ints
from onto_induce.analysis.taxonomy.links import Taxonomy
from onto_induce.analysis.taxonomy.methods import method_named
from onto_induce.api.corpus import Sources, Words, load_indexes, source_list, word_list
from onto_induce.errors import InputError
from onto_induce.files import PathLike
from onto_induce.model import Evidence, Thesaurus
from onto_induce.pipeline.concepts import listed_concepts, read_findings
from onto_induce.pipeline.hierarchy import statements, taxonomy_of
from onto_induce.pipeline.options import Options
from onto_induce.pipeline.synonyms import add_synonyms
from onto_induce.pipeline.terminology import Terminology
from onto_induce.progress import Progress, silent
from onto_induce.text.detection import detect
from onto_induce.text.encoder import load_encoder
from onto_induce.text.index import Index
from onto_induce.text.indexing import build_index
from onto_induce.text.language import get_language, supported_code
from onto_induce.text.mentions import find
from onto_induce.text.vocabulary import term_identities
from onto_induce.weights import Weights
from onto_induce.wording import one_of

MIN_CONFIDENCE = 0.35
MIN_CONFIDENCE_OF_LABELS = 0.2  # with no corpus
LAST_RESORT = 0.2  # for the top of a branch, whose link places all the terms below it
MOST_TERMS = 200_000
_EFFORTS = ("normal", "thorough")
_RUNNERS_UP = 5

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class BroaderLink:
    child: str
    parent: str
    confidence: float  # that the parent is a true ancestor
    direct: float  # that no other term of the list lies between them
    evidence: tuple[Evidence, ...]
    kept: bool = True  # false for a runner-up, which only `explain` lists


def taxonomy(
    sources: Sources = (),
    *,
    terms: Words,
    explain: str | None = None,
    method: str | None = None,
    effort: str = "normal",
    reference: PathLike | Thesaurus | None = None,
    min_confidence: float | None = None,
    top: int | None = None,
    lang: str | None = None,
    text_column: str | None = None,
    encoder: str | None = None,
    weights: PathLike | None = None,
    progress: Progress = silent,
) -> list[BroaderLink]:
    """The direct links among `terms`, surest first, from the documents or else from the labels alone.

    With `explain`, the links and runners-up of that one term. A single `method` lists all its links by default.
    """
    names, is_single = _checked(word_list(terms), terms), method_named(method) is not None
    options = Options(
        terms=tuple(names),
        method=method,
        thorough=one_of(effort.lower(), _EFFORTS, "effort") == "thorough",
        reference=_load(reference),
        encoder=load_encoder(encoder),
        weights=Weights(weights),
        progress=progress,
    )
    terminology = listed_terminology(_index(sources, names, lang, text_column, progress), options)
    spellings = _spellings(terminology, names)
    asked = None if explain is None else _number(explain, terminology)
    if len(spellings) < 2:
        return []
    progress("Building the hierarchy", 0, 0)
    found = taxonomy_of(terminology, options)
    default = 0 if is_single or top else MIN_CONFIDENCE if found.findings.text else MIN_CONFIDENCE_OF_LABELS
    chosen = found.chosen(default, LAST_RESORT) if min_confidence is None else found.chosen(min_confidence)
    shown = chosen if asked is None else _candidates(found, asked, chosen)
    links = [
        BroaderLink(name, spellings[parent][0], support.confidence, round(direct, 3), support.evidence, kept)
        for (child, parent, support), direct, kept in zip(
            statements(found, shown), found.scores.direct[shown].tolist(), np.isin(shown, chosen).tolist(), strict=True
        )
        for name in spellings[child]
    ]
    return sorted(links, key=lambda link: (not link.kept, -link.confidence, link.child, link.parent))[:top]


def listed_terminology(index: Index, options: Options) -> Terminology:
    """The terms of `options` in a fixed order, with the synonyms and definitions that the corpus gives them."""
    found = read_findings(index, options.weights)
    terminology = listed_concepts(index, sorted(options.terms, key=lambda term: (len(term), term)), found)
    return add_synonyms(terminology, found.acronyms, found.aliases, options) if index.size else terminology


def _checked(names: list[str], given: Words) -> list[str]:
    where = f"{given}: " if isinstance(given, str | os.PathLike) else ""
    if not 2 <= len(names) <= MOST_TERMS:
        raise InputError(f"{where}a hierarchy takes from 2 to {MOST_TERMS:,} terms, one a line, not {len(names):,}.")
    return names


def _load(reference: PathLike | Thesaurus | None) -> Thesaurus | None:
    if reference is None:
        return None
    from onto_induce import formats

    return formats.load(reference)


def _index(sources: Sources, names: list[str], lang: str | None, text_column: str | None, progress: Progress) -> Index:
    """Of a corpus in several languages, the one that uses most of the terms."""
    if not (given := source_list(sources)):
        sample = " ".join(sorted(names)[:: len(names) // 100 + 1])
        return build_index([], get_language(lang or supported_code(detect([sample])[0]) or "en"))
    indexes = load_indexes(given, lang=lang, text_column=text_column, progress=progress)
    used = [np.count_nonzero(find(index, names).counts()) for index in indexes]
    if not max(used):
        log.warning("The documents use none of the terms, so the links come from the labels alone.")
    return indexes[int(np.argmax(used))]


def _spellings(terminology: Terminology, names: Sequence[str]) -> list[list[str]]:
    """For each concept, the given terms that it stands for: several if they differ only in case or inflection."""
    given, own = defaultdict(list), [concept.name() for concept in terminology.concepts]
    identities = term_identities([*own, *names], terminology.index.language)
    for identity, name in zip(identities, [*own, *names], strict=True):
        given[identity].append(name)
    return [list(dict.fromkeys(given[identity])) for identity in identities[: len(own)]]


def _number(term: str, terminology: Terminology) -> int:
    own = [concept.name() for concept in terminology.concepts]
    wanted, *identities = term_identities([term, *own], terminology.index.language)
    if wanted not in identities:
        from rapidfuzz.process import extractOne

        raise InputError(f"{term!r} is not among the terms. The nearest is {extractOne(term, own)[0]!r}.")
    return identities.index(wanted)


def _candidates(found: Taxonomy, term: int, chosen: Ints) -> Ints:
    own = np.flatnonzero(found.scores.pairs.child == term)
    best = own[np.argsort(-found.scores.direct[own], kind="stable")[:_RUNNERS_UP]]
    return np.union1d(best, np.intersect1d(own, chosen))
