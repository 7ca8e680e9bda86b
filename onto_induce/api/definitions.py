"""The definitions that documents give."""

from onto_induce.analysis.definitions import THRESHOLD, DefinitionalContext, contexts, find_definitions
from onto_induce.api.corpus import Sources, load_indexes
from onto_induce.api.listing import listed, lowest
from onto_induce.files import PathLike
from onto_induce.progress import Progress, silent
from onto_induce.weights import Weights


def definitions(
    sources: Sources,
    *,
    top: int | None = None,
    min_confidence: float | None = None,
    lang: str | None = None,
    text_column: str | None = None,
    weights: PathLike | None = None,
    progress: Progress = silent,
) -> list[DefinitionalContext]:
    """Each definitional context, with its term, genus and differentia, in the order of the text."""
    model, found = Weights(weights).model("definitions"), list[DefinitionalContext]()
    for index in load_indexes(sources, lang=lang, text_column=text_column, keep_repeats=True, progress=progress):
        progress("Finding definitions", 0, 0)
        found += contexts(index, find_definitions(index, model, lowest(min_confidence, top, THRESHOLD)))
    return listed(found, lambda context: (context.document, context.term.text, context.definition.text), top)
