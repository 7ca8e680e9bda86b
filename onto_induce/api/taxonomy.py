"""Broader links among the terms of a list."""

from dataclasses import dataclass

from onto_induce.analysis.taxonomy.decoding import decode
from onto_induce.analysis.taxonomy.domain import Domain
from onto_induce.analysis.taxonomy.links import score_links
from onto_induce.api.corpus import Sources, Words, load_indexes, word_list
from onto_induce.model import Evidence
from onto_induce.progress import Progress, silent
from onto_induce.text.indexing import build_index
from onto_induce.text.language import get_language
from onto_induce.text.mentions import find


@dataclass(frozen=True, slots=True)
class BroaderLink:
    child: str
    parent: str
    confidence: float
    evidence: tuple[Evidence, ...]


def taxonomy(
    sources: Sources = (),
    *,
    terms: Words,
    lang: str | None = None,
    text_column: str | None = None,
    min_confidence: float = 0.4,
    progress: Progress = silent,
) -> list[BroaderLink]:
    """The direct links among `terms`."""
    names = word_list(terms)
    if sources:
        index = load_indexes(sources, lang=lang, text_column=text_column, progress=progress)[0]
    else:
        index = build_index([], get_language(lang or "en"))
    found = score_links(Domain([[name] for name in names], index, find(index, names)))
    scores, chosen = found.scores, decode(found.scores, min_confidence)
    return [
        BroaderLink(names[scores.pairs.child[n]], names[scores.pairs.parent[n]], float(scores.ancestor[n]), evidence)
        for n, evidence in zip(chosen, found.reasons(chosen), strict=True)
    ]
