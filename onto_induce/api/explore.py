"""Ways to look into a corpus. `draw` makes a picture of any of their results."""

import logging
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from onto_induce import files
from onto_induce.analysis.contexts import Contexts, contexts_of
from onto_induce.analysis.cooccurrence import GraphSettings, term_graph
from onto_induce.analysis.explore import collocates as collocation
from onto_induce.analysis.explore import filters, maps
from onto_induce.analysis.explore import trends as trending
from onto_induce.analysis.explore.change import FEWEST, Change
from onto_induce.analysis.explore.change import change as measure_change
from onto_induce.analysis.explore.concordance import Concordance, concordance
from onto_induce.analysis.explore.graph import Graph, coloured
from onto_induce.analysis.explore.referential import Referential, rank_referential
from onto_induce.analysis.senses.induction import GRAPH_METHODS, Divider, graph_senses
from onto_induce.api.contexts import ContextsSource
from onto_induce.api.corpus import Sources, load_indexes
from onto_induce.api.occurrences import Terms, TermsOrFile, load_groups, occurrences, term_list
from onto_induce.errors import InputError
from onto_induce.files import PathLike
from onto_induce.progress import Progress, silent
from onto_induce.tables import read_table
from onto_induce.text.encoder import load_encoder
from onto_induce.text.index import Index
from onto_induce.text.mentions import find
from onto_induce.text.vocabulary import term_identities
from onto_induce.weights import Weights

if TYPE_CHECKING:
    from onto_induce.web.figures import Result

_GRAPH_CONTEXTS = 2000
_CANDIDATES = 3000  # terms that are searched for trends or for change
log = logging.getLogger(__name__)


def _contexts(indexes: Sequence[Index], term: str, where: Terms) -> Contexts:
    (found,) = occurrences(indexes, term_list(term)).values()
    return filters.where(found, term_list(where))


def _best_terms(index: Index, top: int) -> list[str]:
    from onto_induce.analysis.terms import rank_terms

    found = rank_terms(index, Weights(), top=2 * top)
    return [term.term for term in found if term.noun_phrase >= 0.5][:top]


def kwic(
    sources: Sources,
    term: str,
    *,
    words: int = 8,
    sort: str = "right",
    where: Terms = (),
    top: int | None = None,
    lang: str | None = None,
    text_column: str | None = None,
    progress: Progress = silent,
) -> Concordance:
    """Each occurrence with `words` on each side, in the documents that meet conditions such as "date>=1900"."""
    indexes = load_indexes(sources, lang=lang, text_column=text_column, keep_repeats=True, progress=progress)
    return concordance(term, _contexts(indexes, term, where), words, sort, top)


def collocates(
    sources: Sources,
    term: str,
    *,
    top: int = 15,
    min_frequency: int = 3,
    sort: str = "strength",
    function_words: bool = False,
    where: Terms = (),
    lang: str | None = None,
    text_column: str | None = None,
    progress: Progress = silent,
) -> collocation.Collocates:
    """The `top` words on each side of a term."""
    indexes = load_indexes(sources, lang=lang, text_column=text_column, progress=progress)
    return collocation.collocates(term, _contexts(indexes, term, where), top, min_frequency, sort, function_words)


def graph(
    sources: Sources,
    term: str,
    settings: GraphSettings | None = None,
    *,
    method: str = "nazar",
    where: Terms = (),
    lang: str | None = None,
    text_column: str | None = None,
    encoder: str | None = None,
    weights: PathLike | None = None,
    progress: Progress = silent,
) -> Graph:
    """A term's co-occurrence graph, with the senses that `method` finds."""
    divider = Divider(Weights(weights), method=method)
    contexts = _contexts(load_indexes(sources, lang=lang, text_column=text_column, progress=progress), term, where)
    if len(contexts) > _GRAPH_CONTEXTS:
        contexts = contexts.select(contexts.sample(_GRAPH_CONTEXTS))
    found = term_graph(contexts.index, contexts.mentions, settings)
    if not found.nodes:
        log.warning("No word recurs enough in the %d contexts of %r. Try a lower --min-frequency.", len(contexts), term)
        return Graph(term, len(contexts), (), (), ())
    if method in GRAPH_METHODS:
        return coloured(term, found, graph_senses(found, method)[0])
    from onto_induce.api.senses import divide_all

    ((division, senses),) = divide_all([contexts], replace(divider, encoder=load_encoder(encoder)))
    return coloured(term, found, division.labels, [sense.name for sense in senses])


def referential(
    sources: Sources,
    background: Sources,
    terms: TermsOrFile | None = None,
    *,
    top: int = 30,
    lang: str | None = None,
    text_column: str | None = None,
    progress: Progress = silent,
) -> list[Referential]:
    """The `terms` of a text, or else its `top` extracted ones, from the most to the least referential."""
    text = load_indexes(sources, lang=lang, text_column=text_column, keep_repeats=True, progress=progress)[0]
    indexes = load_indexes(background, lang=lang, text_column=text_column, progress=progress)
    if not (same := [index for index in indexes if index.language.code == text.language.code]):
        raise InputError(f"The background has no text in the language of the document ({text.language.code}).")
    if not (candidates := term_list(terms) or _best_terms(text, top)):
        raise InputError("No term was found in the text. Name some with --term.")
    return rank_referential(candidates, text, same[0])


def trends(
    sources: Sources,
    terms: TermsOrFile | None = None,
    *,
    period: str | None = None,
    sort: str | None = None,
    top: int | None = None,
    lang: str | None = None,
    text_column: str | None = None,
    progress: Progress = silent,
) -> trending.Trends:
    """The given terms over time, or else the 20 extracted ones that `sort` puts first: by default, those emerging."""
    index = load_indexes(sources, lang=lang, text_column=text_column, keep_repeats=True, progress=progress)[0]
    time, given = trending.periods(index, period), term_list(terms)
    if undated := np.count_nonzero(time.of_document < 0):
        log.warning("Left out %d of the %d documents, which have no date.", undated, len(index.documents))
    names = list(occurrences([index], given)) if given else _best_terms(index, _CANDIDATES)
    mentions = find(index, names)
    found = trending.trends(index, names, mentions if given else mentions.outermost(), time)
    if sort or not given:
        found = trending.ordered(found, sort or "emerging")
    return trending.Trends(tuple(time.names), tuple(found[: top or (None if given else 20)]))


def change(
    sources: Sources | None = None,
    terms: TermsOrFile | None = None,
    *,
    split: int | str,
    contexts: ContextsSource | None = None,
    top: int | None = None,
    lang: str | None = None,
    text_column: str | None = None,
    encoder: str | None = None,
    progress: Progress = silent,
) -> list[Change]:
    """How far each term moved from before the year or date `split` to after, the farthest first.

    With documents and no terms, the 50 best terms that both periods use are measured.
    """
    if not re.fullmatch(r"\d{4}(-\d\d){0,2}", split := str(split).strip().zfill(4)):
        raise InputError(f"{split!r} is no year or date. Write it as 1900 or 1900-06-30.")
    if sources and contexts is None and not terms:
        index = load_indexes(sources, lang=lang, text_column=text_column, progress=progress)[0]
        names = _best_terms(index, _CANDIDATES)
        every = zip(names, (_by_period(own, split) for own in contexts_of(index, find(index, names))), strict=True)
        found = [(name, dated) for name, dated in every if np.bincount(dated[1], minlength=2).min() >= 4 * FEWEST][:50]
    else:
        groups = load_groups(sources, terms, contexts, lang=lang, text_column=text_column, progress=progress)
        found = [(group.term, _by_period(group.contexts, split)) for group in groups]
    model, changes = load_encoder(encoder), {}
    for term, dated in found:
        changes[term] = measure_change(term, *dated, model)
        progress("Comparing periods", len(changes), len(found))
    if not any(changes.values()):
        raise InputError(f"No term has enough dated contexts on both sides of {split}. Check `date` and --split.")
    if thin := [term for term, measured in changes.items() if not measured]:
        log.warning("Left out, with under %d contexts in a period: %s.", FEWEST, ", ".join(thin[:20]))
    return sorted(filter(None, changes.values()), key=lambda found: (-found.change, found.term))[:top]


def _by_period(contexts: Contexts, split: str) -> tuple[Contexts, np.ndarray]:
    """The dated contexts, and whether each is from `split` on."""
    dates = np.array([contexts.index.documents[number].date or "" for number in contexts.documents.tolist()], str)
    return contexts.select(dates != ""), dates[dates != ""] >= split.removesuffix("-01-01").removesuffix("-01")


def word_map(
    sources: Sources,
    terms: TermsOrFile,
    *,
    method: str = "mds",
    mates: int = 8,
    groups: PathLike | Mapping[str, str] | None = None,
    lang: str | None = None,
    text_column: str | None = None,
    progress: Progress = silent,
) -> maps.WordMap:
    """Near-synonyms and `mates` words for each, on a plane. `groups` gives mates the groups to part them by."""
    index = load_indexes(sources, lang=lang, text_column=text_column, progress=progress)[0]
    if len(found := occurrences([index], term_list(terms))) < 2:
        raise InputError("A map needs two terms or more that the documents mention. Repeat --term.")
    table, given = maps.word_mates(list(found.values()), mates), None
    if groups is not None:
        if not isinstance(groups, Mapping):
            groups = dict(read_table(groups, columns=["word", "group"]).select("word", "group").iter_rows())
        identities = term_identities([*groups, *table.words], index.language)
        known = dict(zip(identities, groups.values(), strict=False))
        given = [known.get(identity, "") for identity in identities[len(groups) :]]
    return maps.word_map(list(found), table, method, given)


def draw(result: "Result", path: PathLike) -> None:
    """Write a result as `.svg` or as a self-contained `.html` page, or a graph as `.graphml`."""
    from onto_induce.web import figures

    data = figures.render(result, Path(path).suffix.lower(), path)
    files.write_bytes(path, data)
