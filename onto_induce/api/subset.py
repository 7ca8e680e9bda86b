"""The verb `subset`."""

import logging
import os
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from onto_induce import files, hierarchy
from onto_induce.api.arguments import check_output, listed
from onto_induce.errors import InputError
from onto_induce.files import PathLike
from onto_induce.formats import Source, conversion, saving
from onto_induce.formats.building import in_bulk
from onto_induce.formats.loading import open_source, source_path
from onto_induce.labels import may_be_in
from onto_induce.model import Concept, Label, Thesaurus
from onto_induce.progress import Progress, silent
from onto_induce.quality import subset as cutting
from onto_induce.tables import read_list

if TYPE_CHECKING:
    from onto_induce.api.corpus import Sources, Words
    from onto_induce.text.language import Language

logger = logging.getLogger(__name__)


def subset(
    source: Source,
    output: PathLike | None = None,
    *,
    root: str | Iterable[str] = (),
    depth: int | None = None,
    terms: "Words | None" = None,
    corpus: "Sources | None" = None,
    min_frequency: int = 1,
    ancestors: bool = False,
    to: str | None = None,
    lang: str | None = None,
    text_column: str | None = None,
    context: PathLike | None = None,
    dialect: str | None = None,
    progress: Progress = silent,
) -> Thesaurus:
    """The concepts that meet all the conditions given, written to `output` if that is given.

    They lie under a `root` (a label, notation or IRI), at most `depth` levels down, are named in `terms`, and are
    mentioned `min_frequency` times in the `corpus`. The roots are always kept, and with `ancestors` so is all that
    lies between. A concept whose parents are dropped is linked to its nearest kept ancestors.
    """
    names = listed(root)
    if not names and depth is None and terms is None and corpus is None:
        raise InputError("Say what to keep: give --root, --depth, --terms or --corpus.")
    if (depth or 0) < 0:
        raise InputError(f"The depth cannot be {depth}. Give 0 for the roots alone, or more.")
    if output is not None:
        where = saving.target(output, to)
        check_output(output, inputs=[source_path(source), context, terms])
    read = conversion.original(open_source(source, context=context, dialect=dialect))
    whole = read.thesaurus
    with in_bulk():
        roots = [cutting.find(whole, name) for name in names]
        is_cut = names or depth is not None
        scope = kept = cutting.below(whole, roots or hierarchy.roots(whole), depth) if is_cut else set(whole.concepts)
        if terms is not None:
            kept = _named(_among(whole, kept), terms)
        if corpus is not None:
            kept = _attested(_among(whole, kept), corpus, min_frequency, lang, text_column, progress)
        if not kept:
            raise InputError("No concept meets these conditions. Loosen them, or check the language of the terms.")
        part = cutting.restrict(whole, {*roots, *(cutting.with_ancestors(whole, kept) & scope if ancestors else kept)})
    if output is not None:
        if to is None and where.format == "skos" and read.holds_classes:
            where = where._replace(format="owl")
        written = conversion.remodelled(read, where, part)
        files.write_bytes(output, written.data)
        saving.warn_of(written.lost, where.format)
    return part


def _among(thesaurus: Thesaurus, iris: set[str]) -> list[Concept]:
    return [concept for iri, concept in thesaurus.concepts.items() if iri in iris]


def _named(concepts: Sequence[Concept], terms: "Words") -> set[str]:
    found, unknown = cutting.named(concepts, read_list(terms) if isinstance(terms, str | os.PathLike) else terms)
    if unknown:
        logger.warning("Terms that name no concept: %d, such as %s.", len(unknown), ", ".join(map(repr, unknown[:5])))
    return found


def _attested(
    concepts: Sequence[Concept], corpus: "Sources", least: int, lang: str | None, column: str | None, progress: Progress
) -> set[str]:
    from onto_induce.api.corpus import load_indexes
    from onto_induce.text import mentions

    counts = [0] * len(concepts)
    for index in load_indexes(corpus, lang=lang, text_column=column, progress=progress):
        names = [[label.text for label in c.labels if _is_telling(label, index.language)] for c in concepts]
        counts = (mentions.find(index, names).counts() + counts).tolist()
    return {concept.iri for concept, count in zip(concepts, counts, strict=True) if count >= least}


def _is_telling(label: Label, language: "Language") -> bool:
    """Whether a mention in text of this language attests the concept. "In" does not attest indium."""
    if label.kind == "hidden" or not may_be_in(label.lang, language.code):
        return False
    return len(label.text) > 1 and (label.text.isupper() or label.text.lower() not in language.function_words)
