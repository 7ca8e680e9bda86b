"""Definitional contexts, after Aguilar and Acosta (2016): a term, a cue, a genus and a differentia."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from onto_induce.analysis.arrays import Columns, best_of_each
from onto_induce.analysis.definitions.candidates import Candidates, find_candidates
from onto_induce.analysis.definitions.features import Describer
from onto_induce.analysis.definitions.genre import adjusted
from onto_induce.analysis.definitions.patterns import Pattern, Shape
from onto_induce.analysis.phrases import Phrase, phrases
from onto_induce.analysis.tagging import Tag, tag
from onto_induce.analysis.tagging.grammar import skip
from onto_induce.text.index import Index
from onto_induce.weights.models import Model

__all__ = ["THRESHOLD", "DefinitionalContext", "Pattern", "described_candidates", "find_definitions"]

THRESHOLD = 0.3
_LOOSE = (Tag.STOP, Tag.COMMA, Tag.COLON, Tag.DASH, Tag.OPEN)  # at the end of a definition


@dataclass(frozen=True, slots=True)
class DefinitionalContext:
    document: str
    term: Phrase  # a document's title has no positions: its `first` and `stop` are equal
    definition: Phrase
    genus: Phrase | None  # none in a functional definition, or after a part-whole or causal head
    genus_head: int  # the position of its head word, or -1
    differentia: Phrase | None
    pattern: Pattern
    confidence: float


def described_candidates(index: Index) -> Iterator[tuple[Candidates, Columns]]:
    """The candidates of each stretch of the corpus, with their features."""
    describer = Describer(index, tag(index))
    return ((found, describer.describe(found)) for found in find_candidates(index))


def _contexts(index: Index, found: Candidates, confidence: list[float]) -> Iterator[DefinitionalContext]:
    tags = tag(index).tags
    stop = np.maximum(skip(tags, found.stop - 1, -1, *_LOOSE), found.first) + 1
    rest = np.where(found.is_a, skip(tags, found.genus_stop, 1, *_LOOSE[:-1], Tag.QUOTE), stop)
    genus_first, genus_stop = (np.where(found.is_a, edge, stop) for edge in (found.genus_first, found.genus_stop))
    terms = phrases(index, found.term_first, found.term_stop)
    documents = [index.documents[number] for number in index.document_at(found.first).tolist()]
    return map(
        DefinitionalContext,
        (document.id for document in documents),
        (term if term.text else term._replace(text=d.title or "") for term, d in zip(terms, documents, strict=True)),
        phrases(index, found.first, stop),
        (genus if genus.text else None for genus in phrases(index, genus_first, genus_stop)),
        np.where(found.is_a, found.head, -1).tolist(),
        (differentia if differentia.text else None for differentia in phrases(index, np.minimum(rest, stop), stop)),
        map({shape: shape.pattern for shape in Shape}.__getitem__, found.shape.tolist()),
        confidence,
    )


def find_definitions(
    index: Index, model: Model, min_confidence: float = 0.1, most: int | None = None
) -> list[DefinitionalContext]:
    """The definitional contexts of a corpus, or the `most` surest of them, in the order of the text."""
    parts, sure = [np.zeros((len(Candidates._fields), 0), np.int64)], [np.zeros(0, np.float32)]
    for found, features in described_candidates(index):
        parts.append(np.stack(found))
        sure.append(model.predict(features))
    table = np.concatenate(parts, axis=1)
    confidence = adjusted(index, Candidates(*table), np.concatenate(sure))
    best = best_of_each(Candidates(*table).cue, confidence)
    best = best[confidence[best] >= min_confidence]
    best = best[np.sort(np.argsort(-confidence[best], kind="stable")[:most])]
    return list(_contexts(index, Candidates(*table[:, best]), confidence[best].tolist()))
