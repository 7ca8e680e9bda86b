"""The contexts of named terms, from documents or from a contexts file."""

import logging
import os
from collections.abc import Sequence

from onto_induce.analysis.contexts import Contexts, contexts_of
from onto_induce.api.contexts import ContextsSource, Group, load_contexts
from onto_induce.api.corpus import Sources, load_indexes
from onto_induce.errors import InputError
from onto_induce.progress import Progress, silent
from onto_induce.tables import read_list
from onto_induce.text.index import Index
from onto_induce.text.mentions import find

Terms = str | Sequence[str]
TermsOrFile = Terms | os.PathLike[str]
"""A string is one term here, so a file is given as a `Path`."""

log = logging.getLogger(__name__)


def term_list(terms: TermsOrFile | None) -> list[str]:
    terms = read_list(terms) if isinstance(terms, os.PathLike) else terms
    spaced = (" ".join(term.split()) for term in ([terms] if isinstance(terms, str) else terms or ()))
    return list(dict.fromkeys(filter(None, spaced)))


def occurrences(indexes: Sequence[Index], terms: Sequence[str]) -> dict[str, Contexts]:
    """The contexts of each term that occurs, in the language that has most of them."""
    if not terms:
        raise InputError("No term was given. Name one with --term.")
    by_language = zip(*(contexts_of(index, find(index, terms)) for index in indexes), strict=True)
    found = {term: max(contexts, key=len) for term, contexts in zip(terms, by_language, strict=True)}
    if missing := [term for term in terms if not len(found[term])]:
        message = f"The documents do not mention {', '.join(map(repr, missing[:10]))}{'...' * (len(missing) > 10)}."
        if len(missing) == len(terms):
            raise InputError(f"{message} Check the spelling; `onto-induce terms` lists what they do mention.")
        log.warning(message)
    return {term: contexts for term, contexts in found.items() if len(contexts)}


def load_groups(
    sources: Sources | None,
    terms: TermsOrFile | None,
    contexts: ContextsSource | None,
    *,
    lang: str | None = None,
    text_column: str | None = None,
    progress: Progress = silent,
) -> list[Group]:
    """The terms' contexts in `sources`, or else those of `contexts`, of which `terms` may choose some."""
    wanted = term_list(terms)
    if bool(sources) == (contexts is not None):
        raise InputError("Give either documents and --term, or --contexts FILE.")
    if contexts is not None:
        groups = [group for group in load_contexts(contexts, lang) if not wanted or group.term in wanted]
        if not groups:
            raise InputError(f"No context has the term {wanted[0]!r}. Spell it as their `term` field does.")
        return groups
    if not wanted:
        raise InputError("No term was given. Name one with --term.")
    indexes = load_indexes(sources or (), lang=lang, text_column=text_column, keep_repeats=True, progress=progress)
    groups, at = [], 0
    for term, found in occurrences(indexes, wanted).items():
        groups.append(Group(term, list(range(at, at := at + len(found))), found.places(), found))
    return groups
