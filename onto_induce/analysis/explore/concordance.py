"""Key word in context."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from onto_induce.analysis.contexts import Contexts
from onto_induce.text.language import Kind
from onto_induce.wording import one_of

ORDERS = ("right", "left", "form", "date", "document")


class Line(NamedTuple):
    document: str
    offset: int  # of the term in the document's text
    date: str | None
    left: str
    term: str  # as it is written here
    right: str


@dataclass(frozen=True, slots=True)
class Concordance:
    term: str
    total: int  # occurrences, of which `lines` may hold only the first
    lines: tuple[Line, ...]


def _alphabetical(contexts: Contexts, tokens: NDArray[np.int32]) -> NDArray[np.int64]:
    """A rank for each token: words without regard to case or accents, then numbers, marks and the sentence's edge."""
    vocabulary = contexts.index.vocabulary
    types, which = np.unique(tokens, return_inverse=True)
    words = vocabulary.types.gather(types).str.to_lowercase().str.normalize("NFD").str.replace_all(r"\p{M}", "")
    later = Kind.WORD - np.minimum(vocabulary.kind[types], Kind.WORD).astype(np.int64)
    return (words.rank("dense").to_numpy().astype(np.int64) + later * len(types))[which]


def _order(contexts: Contexts, by: str) -> NDArray[np.int64]:
    one_of(by, ORDERS, "sort order")
    if by == "document" or not len(contexts):
        return np.arange(len(contexts))
    if by == "date":
        return np.argsort([contexts.index.documents[n].date or "~" for n in contexts.documents.tolist()], kind="stable")
    steps = (-3, -2, -1) if by == "left" else (3, 2, 1)
    keys = [_alphabetical(contexts, contexts.beside(step)) for step in steps]
    return np.lexsort(keys + ([np.unique(contexts.forms, return_inverse=True)[1]] if by == "form" else []))


def concordance(
    term: str, contexts: Contexts, words: int = 8, by: str = "right", top: int | None = None
) -> Concordance:
    shown, index = contexts.select(_order(contexts, by)[:top]), contexts.index
    documents = [index.documents[number] for number in shown.documents.tolist()]
    places = zip(documents, index.starts[shown.first].tolist(), shown.passages(words), strict=True)
    lines = (Line(d.id, start, d.date, left.rstrip(), form, right.lstrip()) for d, start, (left, form, right) in places)
    return Concordance(term, len(contexts), tuple(lines))
