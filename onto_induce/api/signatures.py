"""Topic signatures, and the related links that they suggest."""

import logging
import os
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from onto_induce import files, formats
from onto_induce.analysis.contexts import Contexts, contexts_of
from onto_induce.analysis.senses.induction import Divider
from onto_induce.analysis.signatures import concepts
from onto_induce.analysis.signatures.labelled import labelled_signatures
from onto_induce.analysis.signatures.lexicon import QUERIES, Lexicon
from onto_induce.analysis.signatures.reference import Entry, reference_signatures
from onto_induce.analysis.signatures.relations import METHODS, Relation, relations, word_senses
from onto_induce.analysis.signatures.signature import Signature, for_readers
from onto_induce.analysis.signatures.tagging import concept_contexts
from onto_induce.analysis.signatures.weighting import MEASURES
from onto_induce.api.contexts import ContextsSource, Group, load_contexts, read_records
from onto_induce.api.corpus import Sources, Words, load_indexes, source_list, word_list, workspace_of
from onto_induce.api.listing import lowest
from onto_induce.api.occurrences import load_groups
from onto_induce.api.senses import divide_all
from onto_induce.errors import InputError
from onto_induce.files import PathLike
from onto_induce.model import Document
from onto_induce.progress import Progress, silent
from onto_induce.tables import SUFFIXES, read_table
from onto_induce.text.encoder import Encoder, load_encoder
from onto_induce.text.index import Index
from onto_induce.text.language import supported_code
from onto_induce.text.mentions import find
from onto_induce.weights import Weights
from onto_induce.wording import one_of

WEIGHTINGS = ("fitted", *MEASURES)
MIN_RELATED = 0.4
_MIN_RELATED_OF_TERMS = 0.1  # signatures from relatives seldom name each other, so their links score lower
_FEWEST_DOCUMENTS = 3  # a concept with fewer shares its words with whatever those documents are about
_REFERENCE_WORDS = 450  # where Cuadros's signatures did best

Labels = PathLike | Iterable[tuple[str, str]]
"""A table with `id` and `sense`, and perhaps `term`; or pairs of id and sense."""

log = logging.getLogger(__name__)


def signatures(
    sources: Sources | None = None,
    *,
    reference: "formats.Source | None" = None,
    terms: Words | None = None,
    contexts: ContextsSource | None = None,
    labels: Labels | None = None,
    weighting: str = "fitted",
    query: str = "W",
    top: int | None = None,
    lang: str | None = None,
    text_column: str | None = None,
    encoder: str | None = None,
    weights: PathLike | None = None,
    progress: Progress = silent,
) -> list[Signature]:
    """Signatures of at most `top` words.

    They are for the senses that `labels` give to `contexts`; for those that a `reference` or a workspace lists for
    `terms`, or with no terms for all of its concepts; or else for the senses that are induced for the terms.
    """
    weighting, query = one_of(weighting.lower(), WEIGHTINGS, "weighting"), one_of(query.upper(), QUERIES, "query")
    if labels is not None and (contexts is None or sources or reference is not None):
        raise InputError("--labels gives the senses of --contexts FILE. Give those two alone.")
    if contexts is not None and reference is not None:
        raise InputError("--reference takes documents, not --contexts. Give the contexts file as a SOURCE.")
    model = load_encoder(encoder) if weighting == "fitted" or labels is None else None
    if contexts is not None and labels is not None:
        return _from_labels(load_contexts(contexts, lang), labels, weighting, model, top, progress)
    if contexts is None and (reference := _reference(sources, reference)) is not None:
        index, lexicon = _corpus_and_lexicon(sources, reference, lang, text_column, progress)
        if terms is None:
            return _of_concepts(index, lexicon, weighting, model, top, progress)
        entries = _entries(index, lexicon, terms)
        found = reference_signatures(entries, lexicon, query=query, measure=weighting, encoder=model, progress=progress)
        return [for_readers(signature, index, top or _REFERENCE_WORDS) for own in found for signature in own]
    if contexts is None and terms is None:
        raise InputError("Say whose signatures to build: give a workspace, --reference, --terms or --contexts.")
    groups = load_groups(sources, word_list(terms), contexts, lang=lang, text_column=text_column, progress=progress)
    divided = divide_all([group.contexts for group in groups], Divider(Weights(weights), model), progress)
    return [
        for_readers(signature, group.contexts.index, top)
        for group, (division, senses) in zip(groups, divided, strict=True)
        for signature in labelled_signatures(
            group.term, [s.name for s in senses], group.contexts, np.eye(len(senses))[division.labels], weighting, model
        )
    ]


def related(
    sources: Sources | None = None,
    *,
    reference: "formats.Source | None" = None,
    terms: Words | None = None,
    methods: Sequence[int] = METHODS,
    weighting: str = "tfidf",
    query: str = "W",
    min_confidence: float | None = None,
    top: int | None = None,
    lang: str | None = None,
    text_column: str | None = None,
    encoder: str | None = None,
    progress: Progress = silent,
) -> list[Relation]:
    """`skos:related` links that a thesaurus lacks, from the senses of `terms` or from all of its concepts."""
    weighting = one_of(weighting.lower().replace("fitted", "tfidf"), MEASURES, "weighting")
    query, methods = one_of(query.upper(), QUERIES, "query"), [one_of(m, METHODS, "method") for m in methods]
    if (reference := _reference(sources, reference)) is None:
        raise InputError("Related links join the concepts of a thesaurus. Give a workspace or --reference.")
    index, lexicon = _corpus_and_lexicon(sources, reference, lang, text_column, progress)
    if terms is None:
        mentioned = _mentioned(index, lexicon, load_encoder(encoder), progress)
        words = concepts.concept_signatures(lexicon, mentioned, weighting)
        fewest = min(_FEWEST_DOCUMENTS, len(index.documents) // 5)
        found = {iri: words[iri] for iri, own in mentioned.items() if len(set(own.documents.tolist())) >= fewest}
        iris = list(found)
    else:
        iris = sorted({iri for entry in _entries(index, lexicon, terms) for iri in entry.senses.values()})
        own = concepts.relative_signatures(index, lexicon, iris, query, weighting)
        lexicon.identities(sorted({word for each in own.values() for word in each}))  # in one call
        others = {iri for each in own.values() for senses in word_senses(lexicon, each).values() for iri in senses}
        found = concepts.relative_signatures(index, lexicon, sorted({*iris, *others}), query, weighting) | own
    least = lowest(min_confidence, top, MIN_RELATED if terms is None else _MIN_RELATED_OF_TERMS)
    return [link for link in relations(lexicon, iris, found, methods) if link.confidence >= least][:top]


def _reference(sources: Sources | None, reference: "formats.Source | None") -> "formats.Source | None":
    workspace = workspace_of(source_list(sources or ()))
    return workspace.thesaurus_path if reference is None and workspace else reference


def _corpus_and_lexicon(
    sources: Sources | None, reference: formats.Source, lang: str | None, text_column: str | None, progress: Progress
) -> tuple[Index, Lexicon]:
    """With no documents, the thesaurus's own definitions are all that there is to go by."""
    thesaurus = formats.load(reference)
    if not sources:
        lang = lang or next(filter(None, map(supported_code, thesaurus.languages)), "en")
    index = load_indexes(sources or Document("", "."), lang=lang, text_column=text_column, progress=progress)[0]
    if not (lexicon := Lexicon(thesaurus, index.language)).names:
        raise InputError(f"The reference has no labels in {index.language.code}. Choose another language with --lang.")
    return index, lexicon


def _mentioned(index: Index, lexicon: Lexicon, encoder: Encoder | None, progress: Progress) -> dict[str, Contexts]:
    if not (mentioned := concept_contexts(index, lexicon, encoder, progress)):
        raise InputError(
            "The documents mention no concept of the thesaurus. Give documents on its subject, or --terms."
        )
    return mentioned


def _of_concepts(
    index: Index, lexicon: Lexicon, weighting: str, encoder: Encoder | None, top: int | None, progress: Progress
) -> list[Signature]:
    measure, found = weighting.replace("fitted", "tfidf"), []
    mentioned = _mentioned(index, lexicon, encoder, progress)
    for iri, words in concepts.concept_signatures(lexicon, mentioned, measure, top or concepts.WORDS).items():
        term, label = lexicon.names[iri][0], lexicon.label(iri)
        found.append(for_readers(Signature(term, lexicon.sense_name(iri, term), words, label, iri), index))
    return found


def _wanted_senses(terms: Words) -> dict[str, list[str]]:
    """Each term, with the senses that the table's `sense` column limits it to."""
    wanted: dict[str, list[str]] = {term: [] for term in word_list(terms)}
    if isinstance(terms, str | os.PathLike) and (files.suffix(terms) in SUFFIXES or "\t" in files.read_text(terms)):
        table = read_table(terms)
        for term, sense in table.select("term", "sense").iter_rows() if {"term", "sense"} <= set(table.columns) else ():
            wanted.get(term, []).extend([sense] if sense else [])
    return wanted


def _entries(index: Index, lexicon: Lexicon, terms: Words) -> list[Entry]:
    wanted, entries = _wanted_senses(terms), []
    lexicon.identities(list(wanted))
    for (term, limit), contexts in zip(wanted.items(), contexts_of(index, find(index, list(wanted))), strict=True):
        iris = lexicon.senses(term, nouns=False)
        if limit:
            senses = {sense: _concept_named(sense, term, iris, lexicon) for sense in sorted(limit)}
        else:
            senses = dict(sorted((lexicon.sense_name(iri, term), iri) for iri in lexicon.senses(term) or iris))
        if senses:
            entries.append(Entry(term, senses, contexts))
        else:
            log.warning("The reference has no concept called %r.", term)
    if not entries:
        raise InputError("The reference has none of the terms. Spell them as its labels do.")
    return entries


def _concept_named(sense: str, term: str, iris: Sequence[str], lexicon: Lexicon) -> str:
    for iri in iris:
        if sense in (iri, lexicon.label(iri), *lexicon.concepts[iri].notations):
            return iri
    known = ", ".join(sorted(lexicon.sense_name(iri, term) for iri in iris)[:12]) or "none"
    raise InputError(f"The reference has no sense {sense!r} of {term!r}. Its senses are: {known}.")


def _read_labels(labels: Labels) -> Mapping[tuple[str, str], set[str]]:
    """The senses by term and id. The term is empty where the labels give none."""
    if isinstance(labels, str | os.PathLike):
        records = (record for _, record in read_records(labels, ("id", "sense")))
        rows = [(record.get("term") or "", record["id"], record["sense"]) for record in records]
    else:
        rows = [("", id, sense) for id, sense in labels]
    found = defaultdict(set)
    for term, id, sense in rows:
        if str(sense).strip():
            found[str(term).strip().casefold(), str(id).strip()].add(str(sense).strip())
    return found


def _from_labels(
    groups: Sequence[Group],
    labels: Labels,
    weighting: str,
    encoder: Encoder | None,
    top: int | None,
    progress: Progress,
) -> list[Signature]:
    given, found, used = _read_labels(labels), [], 0
    for done, group in enumerate(groups, 1):
        own = [given.get((group.term.casefold(), id)) or given.get(("", id), set()) for id in group.ids]
        senses, rows = sorted(set().union(*own)), np.flatnonzero(list(map(len, own)))
        if senses:
            table = np.array([[sense in own[row] for sense in senses] for row in rows], float)
            built = labelled_signatures(group.term, senses, group.contexts.select(rows), table, weighting, encoder)
            found += [for_readers(signature, group.contexts.index, top) for signature in built]
        used += len(rows)
        progress("Building signatures", done, len(groups))
    if not used:
        raise InputError(
            "No label belongs to a context. The `id` and `term` of the labels must be those of the contexts."
        )
    if used < len(given):
        log.warning("%d of the %d labelled ids have no context.", len(given) - used, len(given))
    return found
