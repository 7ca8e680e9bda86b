"""The terms of a corpus."""

from onto_induce.analysis.terms import Term, rank_terms
from onto_induce.api.corpus import Sources, Words, load_general, load_indexes, word_list
from onto_induce.files import PathLike
from onto_induce.progress import Progress, silent
from onto_induce.weights import Weights


def terms(
    sources: Sources,
    *,
    top: int | None = None,
    min_confidence: float | None = None,
    method: str | None = None,
    z_score: float | None = None,
    general_corpus: Sources | None = None,
    stop_list: Words | None = None,
    keep_list: Words | None = None,
    lang: str | None = None,
    text_column: str | None = None,
    weights: PathLike | None = None,
    progress: Progress = silent,
) -> list[Term]:
    """The terms of the documents, best first and names included. Each language is ranked apart, the main one first."""
    models, stop, keep = Weights(weights), word_list(stop_list), word_list(keep_list)
    general = load_general(general_corpus, progress)
    found = []
    for index in load_indexes(sources, lang=lang, text_column=text_column, progress=progress):
        progress("Ranking terms", 0, 0)
        found += rank_terms(
            index,
            models,
            top=top,
            min_confidence=min_confidence,
            method=method,
            z_score=z_score,
            general=general.get(index.language.code),
            stop=stop,
            keep=keep,
        )
    return found
