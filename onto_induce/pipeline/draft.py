"""The stages in their order: from indexes to one draft thesaurus."""

import logging
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from onto_induce.errors import InputError
from onto_induce.model import Draft, TermKey, Thesaurus
from onto_induce.pipeline.concepts import extracted_concepts, listed_concepts, read_findings
from onto_induce.pipeline.definitions import add_definitions
from onto_induce.pipeline.hierarchy import add_hierarchy
from onto_induce.pipeline.options import Options
from onto_induce.pipeline.related import add_related
from onto_induce.pipeline.senses import split_senses
from onto_induce.pipeline.synonyms import add_synonyms
from onto_induce.pipeline.terminology import Terminology, draft_key
from onto_induce.pipeline.translations import join_languages
from onto_induce.text.index import Index
from onto_induce.text.mentions import find

LEAST_WORDS = 300
MOST_CONCEPTS = 5000  # unless the user sets a limit

log = logging.getLogger(__name__)


def _large_enough(indexes: Sequence[Index]) -> list[Index]:
    if max(index.size for index in indexes) < LEAST_WORDS:
        raise InputError(
            f"The corpus is too small to learn from: it needs {LEAST_WORDS} words, repeated sentences aside, and "
            f"has {indexes[0].size}. Add documents (good results start near 20,000 words), or give your own --terms."
        )
    for index in indexes:
        if index.size < LEAST_WORDS:
            log.warning("Left out the text in %s: %d words are too few to learn from.", index.language.code, index.size)
    return [index for index in indexes if index.size >= LEAST_WORDS]


def _share_out(terms: Sequence[str], indexes: Sequence[Index]) -> list[tuple[str, ...]]:
    """Each of the user's terms goes to the language that uses it most, and an unused one to the main language."""
    if len(indexes) == 1 or not terms:
        return [tuple(terms)] * len(indexes)
    home = np.argmax([find(index, terms).counts() for index in indexes], axis=0)
    return [tuple(term for term, its in zip(terms, home, strict=True) if its == n) for n in range(len(indexes))]


def _terminology(index: Index, options: Options) -> Terminology:
    def announce(stage: str, done: int) -> None:
        options.progress(f"{stage} ({index.language.code})", done, 1)

    announce("Finding terms", 0)
    found = read_findings(index, options.weights)
    if options.terms:
        terminology = listed_concepts(index, options.terms, found)
    else:
        terminology = extracted_concepts(index, found, options, options.max_concepts or MOST_CONCEPTS)
    terminology = add_synonyms(terminology, found.acronyms, found.aliases, options)
    announce("Finding terms", 1)
    stages = {
        "Telling senses apart": split_senses,
        "Choosing definitions": add_definitions,
        "Building the hierarchy": add_hierarchy,
        "Relating concepts": add_related,
    }
    for name, stage in stages.items():
        announce(name, 0)
        terminology = stage(terminology, options) if terminology.concepts else terminology
        announce(name, 1)
    return terminology


def _assemble(parts: Sequence[Terminology]) -> Draft:
    suggestions = tuple(suggestion for part in parts for suggestion in part.suggestions)
    keys: dict[str, tuple[TermKey, ...]] = {
        s.subject: (draft_key(s.subject),) for s in suggestions if s.kind == "concept"
    }
    keys |= {concept.iri: its for part in parts for concept, its in zip(part.concepts, part.keys, strict=True)}
    thesaurus = Thesaurus(
        iri="urn:draft:",
        concepts={concept.iri: concept for part in parts for concept in part.concepts},
        languages=tuple(part.index.language.code for part in parts if part.concepts),
        collections=tuple(collection for part in parts for collection in part.collections),
    )
    return Draft(thesaurus, keys, suggestions)


def _options_by_language(indexes: Sequence[Index], options: Options) -> Iterator[tuple[Index, Options]]:
    """Each language gets its own terms, and a share of the room that is left under the limit on concepts."""
    listed = len(options.terms) + len(options.keep)
    room = max(0, (options.max_concepts or MOST_CONCEPTS + listed) - listed)
    shares = np.sqrt([index.size + 1 for index in indexes])
    limits = np.diff(np.round(room * np.cumsum(shares) / shares.sum()), prepend=0).astype(int).tolist()
    lists = _share_out(options.terms, indexes), _share_out(options.keep, indexes)
    for index, limit, terms, keep in zip(indexes, limits, *lists, strict=True):
        if (most := limit + len(terms) + len(keep)) and (terms or not options.terms):
            yield index, replace(options, terms=terms, keep=keep, max_concepts=most)


def build_draft(indexes: Sequence[Index], options: Options) -> Draft:
    """Induce each language apart, the main one first. Then join them."""
    indexes = indexes if options.terms else _large_enough(indexes)
    parts = [_terminology(index, its) for index, its in _options_by_language(indexes, options)]
    draft = join_languages(_assemble(parts), parts, options)
    if not draft.thesaurus.concepts:
        raise InputError(
            "No term in the corpus has enough evidence to become a concept. Add documents of running text on one "
            "subject, or give your own --terms."
        )
    return draft
