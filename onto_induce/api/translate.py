"""Translations of terms, and a new language for a thesaurus."""

import logging
import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

from onto_induce import files
from onto_induce.analysis.translation import METHODS, THRESHOLD, Translation, best_translations
from onto_induce.analysis.translation.concepts import Labelled, labelled_side, names
from onto_induce.analysis.translation.embeddings import ADVICE, is_multilingual
from onto_induce.analysis.translation.nazar import nazar_scores
from onto_induce.analysis.translation.rounds import Judged, judge_pairs
from onto_induce.analysis.translation.seeds import Seed, basic_vocabulary
from onto_induce.analysis.translation.side import Side, build_side
from onto_induce.api.corpus import Sources, Words, load_indexes, source_list, word_list
from onto_induce.api.listing import lowest
from onto_induce.errors import InputError
from onto_induce.files import PathLike
from onto_induce.formats.building import in_bulk
from onto_induce.formats.dictionaries import from_pairs, read_dictionary
from onto_induce.model import Concept, Document, Label, Support, Thesaurus
from onto_induce.progress import Progress, silent
from onto_induce.text.encoder import Encoder, load_encoder
from onto_induce.text.index import Index
from onto_induce.text.language import get_language, supported_code
from onto_induce.weights import Weights
from onto_induce.wording import one_of

if TYPE_CHECKING:
    from onto_induce.formats import Source

DictionarySource = PathLike | Iterable[tuple[str, str]]
"""A file, or pairs of a source and a target word."""

_MANY_DOUBTFUL = 0.1  # of the terms

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class NewLanguage:
    """What `add_language` wrote."""

    path: Path
    lang: str
    added: dict[str, Translation]  # by the concept's IRI
    untranslated: tuple[str, ...]  # the concepts that still have no preferred label in the language


def _index(sources: Sources, lang: str | None, other: str | None, text_column: str | None, progress: Progress) -> Index:
    """The documents in `lang`, or else in the main language that is not the `other`. Both sides may be one folder."""
    found = {index.language.code: index for index in load_indexes(sources, text_column=text_column, progress=progress)}
    if lang is None:
        return next((index for code, index in found.items() if code != other), next(iter(found.values())))
    if (code := get_language(lang).code) in found:
        return found[code]
    return load_indexes(sources, lang=lang, text_column=text_column, progress=progress)[0]


def _corpora(
    sources: Sources, target: Sources, lang: str | None, target_lang: str | None, column: str | None, progress: Progress
) -> tuple[Index, Index]:
    source = _index(sources, lang, get_language(target_lang).code if target_lang else None, column, progress)
    other = _index(target, target_lang, source.language.code, column, progress)
    if source.language is other.language:
        raise InputError(
            f"Both corpora are in the same language ({source.language.code}). Give --target documents in another, "
            "or name the languages with --lang and --target-lang."
        )
    return source, other


def _seed(dictionary: DictionarySource | None, source: Index, target: Index) -> Seed:
    if dictionary is None:
        return []
    codes = source.language.code, target.language.code
    if not isinstance(dictionary, str | os.PathLike):
        return from_pairs(dictionary).pairs(*codes)
    found = read_dictionary(dictionary)
    if not (pairs := found.pairs(*codes)):
        has = ", ".join(found.languages)
        raise InputError(
            f"{dictionary}: has no translations from {codes[0]} to {codes[1]} (it has {has}). Give one that does."
        )
    return pairs


def _encoder(name: str | None, source: Index, target: Index) -> Encoder | None:
    """Only one that the user names: the default encoder knows English alone."""
    encoder = load_encoder(name or os.environ.get("ONTO_INDUCE_ENCODER") or "none")
    if encoder and not is_multilingual(encoder, source.language.code, target.language.code):
        log.warning("The encoder %s does not know both languages, so it is not used.", encoder.name)
        return None
    return encoder


def _judged(
    source: Side, target: Index, seed: Seed, weights: Weights, encoder: Encoder | None, progress: Progress
) -> tuple[Side, Judged]:
    progress("Finding candidates", 0, 0)
    candidates = build_side(target, weights)
    judged = judge_pairs(source, candidates, seed, weights, encoder, progress)
    terms = set(source.same[: len(source.given)].tolist())
    doubtful = terms.difference(judged.pairs.source[judged.confidence >= THRESHOLD].tolist())
    if len(doubtful) > _MANY_DOUBTFUL * len(terms):
        log.info(
            "No sure translation for %s of %s terms. %s",
            f"{len(doubtful):,}",
            f"{len(terms):,}",
            "" if encoder else ADVICE,
        )
    return candidates, judged


@in_bulk()
def translate(
    sources: Sources,
    target: Sources,
    *,
    terms: Words,
    dictionary: DictionarySource | None = None,
    top: int | None = None,
    min_confidence: float | None = None,
    method: str = "combined",
    lang: str | None = None,
    target_lang: str | None = None,
    text_column: str | None = None,
    encoder: str | None = None,
    weights: PathLike | None = None,
    progress: Progress = silent,
) -> list[Translation]:
    """For each term in turn, its translations in the `target` documents: the sure one, if any, or the best `top`."""
    one_of(method, METHODS, "translation method")
    if not (given := word_list(terms)):
        raise InputError("The list of terms is empty. Give one term a line.")
    models = Weights(weights)
    source_index, target_index = _corpora(sources, target, lang, target_lang, text_column, progress)
    seed, source = _seed(dictionary, source_index, target_index), build_side(source_index, models, given)
    if method == "nazar":
        candidates = build_side(target_index, models)
        seed = seed or basic_vocabulary(source.language.code, candidates.language.code)
        pairs, scores = nazar_scores(source, candidates, seed, progress)
        judged, top = Judged(pairs, {}, scores), top or (1 if min_confidence is None else None)
    else:
        chosen = _encoder(encoder, source_index, target_index)
        candidates, judged = _judged(source, target_index, seed, models, chosen, progress)
    return best_translations(source, candidates, judged, top, lowest(min_confidence, top, THRESHOLD))


def _own_text(thesaurus: Thesaurus, lang: str | None, target_lang: str | None) -> list[Document]:
    """A thesaurus's labels and definitions, which stand in for a source corpus."""
    codes = [
        code
        for tag in thesaurus.languages
        if (code := supported_code(tag)) != supported_code(target_lang or "") and code
    ]
    code = get_language(lang).code if lang else next(iter(codes), None)
    texts = {
        iri: [
            *names(concept, code or ""),
            *(d.text for d in concept.definitions if supported_code(d.lang) in (code, None)),
        ]
        for iri, concept in thesaurus.concepts.items()
    }
    return [Document(iri, "\n\n".join(some), code) for iri, some in texts.items() if some]


def _labels_in(concept: Concept, code: str, kinds: Sequence[str] = ("pref", "alt", "hidden")) -> list[str]:
    return [label.text for label in concept.labels if supported_code(label.lang) == code and label.kind in kinds]


def _assigned(
    thesaurus: Thesaurus, source: Labelled, found: Sequence[Translation], code: str
) -> Iterator[tuple[str, Translation]]:
    """The surest first: one label for each concept that lacks one, and no label for two concepts."""
    concepts, row = thesaurus.concepts, {term: n for n, term in enumerate(source.side.given)}
    taken = {text.casefold() for concept in concepts.values() for text in _labels_in(concept, code, ["pref"])}
    done = {iri for iri, concept in concepts.items() if _labels_in(concept, code, ["pref"])}
    for translation in sorted(found, key=lambda translation: -translation.confidence):
        term = source.side.same[row[translation.source]]
        owners = [iri for iri in source.owners[term] if source.preferred[iri] == term]
        # Homographs have one term between them, and nothing says which of them it is used for.
        if len(owners) != 1 or owners[0] in done:
            continue
        text = translation.target.casefold()
        if text not in taken and text not in map(str.casefold, _labels_in(concepts[owners[0]], code)):
            done.add(owners[0])
            taken.add(text)
            yield owners[0], translation


@in_bulk()
def add_language(
    thesaurus: "Source",
    target: Sources,
    output: PathLike,
    *,
    sources: Sources = (),
    dictionary: DictionarySource | None = None,
    min_confidence: float | None = None,
    lang: str | None = None,
    target_lang: str | None = None,
    text_column: str | None = None,
    encoder: str | None = None,
    weights: PathLike | None = None,
    progress: Progress = silent,
) -> NewLanguage:
    """Write the thesaurus with a preferred label in the language of `target` for each concept that has a sure one.

    RDF keeps all its triples. Without `sources`, the thesaurus's own labels and definitions are the source corpus.
    """
    from onto_induce.api.arguments import check_output
    from onto_induce.formats import conversion, relabelling, saving
    from onto_induce.formats.loading import RdfSource, open_source, source_path

    where, models, opened = saving.target(output), Weights(weights), open_source(thesaurus)
    check_output(output, [source_path(thesaurus), dictionary])
    triples = list(opened.triples) if isinstance(opened, RdfSource) else []
    scheme, graph = conversion.original(
        replace(opened, triples=iter(triples)) if isinstance(opened, RdfSource) else opened
    )
    documents = source_list(sources) or _own_text(scheme, lang, target_lang)
    source_index, target_index = _corpora(documents, target, lang, target_lang, text_column, progress)
    own, code = source_index.language.code, target_index.language.code
    live = [c for c in scheme.concepts.values() if not c.deprecated and not c.iri.startswith("_:")]
    source = labelled_side(source_index, live, models)
    if not source.owners:
        raise InputError(f"The thesaurus has no labels in {own}. Give source documents in its language, or use --lang.")
    known = [
        (a, b) for concept in live for a in names(concept, own) for b in _labels_in(concept, code, ["pref", "alt"])
    ]
    seed, chosen = (
        [*_seed(dictionary, source_index, target_index), *known],
        _encoder(encoder, source_index, target_index),
    )
    candidates, judged = _judged(source.side, target_index, seed, models, chosen, progress)
    found = best_translations(source.side, candidates, judged, None, lowest(min_confidence, None, THRESHOLD))
    added = dict(sorted(_assigned(scheme, source, found, code)))
    labels = {
        iri: Label(t.target, code, "pref", Support(round(t.confidence, 3), t.evidence)) for iri, t in added.items()
    }

    if isinstance(opened, RdfSource) and graph is not None:
        opened = replace(opened, triples=chain(triples, relabelling.label_triples(graph, labels)))
    else:
        opened = relabelling.with_labels(scheme, labels)
    written = conversion.convert(opened, where, only_syntax=True)
    files.write_bytes(output, written.data)
    saving.warn_of(written.lost, where.format)
    lacking = (c.iri for c in live if c.iri not in added and not _labels_in(c, code, ["pref"]))
    return NewLanguage(Path(output), code, added, tuple(sorted(lacking)))
