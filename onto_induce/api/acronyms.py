"""The abbreviations that documents spell out."""

from onto_induce.analysis.acronyms import THRESHOLD, Acronym, find_acronyms
from onto_induce.api.corpus import Sources, load_indexes
from onto_induce.api.listing import listed, lowest
from onto_induce.files import PathLike
from onto_induce.progress import Progress, silent
from onto_induce.weights import Weights


def acronyms(
    sources: Sources,
    *,
    top: int | None = None,
    min_confidence: float | None = None,
    lang: str | None = None,
    text_column: str | None = None,
    weights: PathLike | None = None,
    progress: Progress = silent,
) -> list[Acronym]:
    """Each short form with its long form, once for each document that spells it out, in the order of the text."""
    model, found = Weights(weights).model("acronyms"), []
    for index in load_indexes(sources, lang=lang, text_column=text_column, keep_repeats=True, progress=progress):
        progress("Finding acronyms", 0, 0)
        found += find_acronyms(index, model, lowest(min_confidence, top, THRESHOLD))
    return listed(found, lambda acronym: (acronym.document, acronym.short.text, acronym.long.text.lower()), top)
