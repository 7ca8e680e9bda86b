"""The senses of terms."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, partial

from onto_induce.analysis.acronyms import find_acronyms
from onto_induce.analysis.contexts import Contexts
from onto_induce.analysis.definitions import find_definitions
from onto_induce.analysis.senses.common import divide_sparingly
from onto_induce.analysis.senses.description import Sense, describe
from onto_induce.analysis.senses.expansions import expansions, is_acronym
from onto_induce.analysis.senses.induction import SAMPLE, THRESHOLD, Divider, Division
from onto_induce.analysis.senses.rules import Rule, learn_rules
from onto_induce.api.contexts import ContextsSource, Group
from onto_induce.api.corpus import Sources
from onto_induce.api.occurrences import TermsOrFile, load_groups
from onto_induce.files import PathLike
from onto_induce.progress import Progress, silent
from onto_induce.text.encoder import load_encoder
from onto_induce.weights import Weights

_SHOWN = 7  # words on each side of a listed occurrence


@dataclass(frozen=True, slots=True)
class Use:
    """The sense that a term has in one context."""

    id: str
    term: str
    sense: str
    confidence: float
    context: str
    label: str = ""  # a name for a sense that is an identifier


@dataclass(frozen=True, slots=True)
class TermSenses:
    term: str
    ambiguity: float  # the probability that it has more than one sense
    senses: tuple[Sense, ...]  # the largest first
    rules: tuple[Rule, ...]
    uses: tuple[Use, ...]  # in the order of the text or the file


def senses(
    sources: Sources | None = None,
    terms: TermsOrFile | None = None,
    *,
    contexts: ContextsSource | None = None,
    method: str = "combined",
    min_confidence: float | None = None,
    sample: int = SAMPLE,
    lang: str | None = None,
    text_column: str | None = None,
    encoder: str | None = None,
    weights: PathLike | None = None,
    progress: Progress = silent,
) -> list[TermSenses]:
    """The senses of each term. One is split if its ambiguity reaches `min_confidence`; 0 forces a split."""
    models, threshold = Weights(weights), THRESHOLD if min_confidence is None else min_confidence
    Divider(method=method)  # a wrong name is refused before the long work
    groups = load_groups(sources, terms, contexts, lang=lang, text_column=text_column, progress=progress)
    divider = Divider(models, load_encoder(encoder) if method == "combined" else None, method, threshold, sample)
    divided = divide_all([group.contexts for group in groups], divider, progress)
    return [_term_senses(group, *found) for group, found in zip(groups, divided, strict=True)]


def divide_all(
    terms: Sequence[Contexts], divider: Divider, progress: Progress = silent
) -> list[tuple[Division, list[Sense]]]:
    """Each term's division and its senses."""
    definitions, found = cache(partial(find_definitions, model=divider.weights.model("definitions"))), []
    for contexts, longs in zip(terms, long_forms(terms, divider.weights), strict=True):
        division = divide_sparingly(divider, contexts, longs)
        defined = definitions(contexts.index) if division.count > 1 else None
        found.append((division, describe(contexts, division, longs, defined)))
        progress("Finding senses", len(found), len(terms))
    return found


def long_forms(terms: Sequence[Contexts], weights: Weights) -> list[list[str]]:
    """For each context of each term, what its document says that the term stands for, or nothing."""
    found = {contexts: [""] * len(contexts) for contexts in terms}
    acronyms = [contexts for contexts in terms if any(map(is_acronym, set(contexts.forms)))]
    for index in dict.fromkeys(contexts.index for contexts in acronyms):
        own = [contexts for contexts in acronyms if contexts.index is index]
        found |= zip(own, expansions(own, find_acronyms(index, weights.model("acronyms"))), strict=True)
    return [found[contexts] for contexts in terms]


def shown(contexts: Contexts) -> list[str]:
    """A short passage for each context, with the occurrence in square brackets."""
    return [f"{left}[{term}]{right}" for left, term, right in contexts.passages(_SHOWN)]


def _term_senses(group: Group, division: Division, found: list[Sense]) -> TermSenses:
    names = [sense.name for sense in found]
    columns = group.rows, group.ids, division.labels.tolist(), division.confidence.tolist(), shown(group.contexts)
    rows = sorted(zip(*columns, strict=True))
    uses = tuple(Use(id, group.term, names[sense], round(sure, 3), text) for _, id, sense, sure, text in rows)
    rules = learn_rules(group.term, group.contexts, division.labels, names)
    return TermSenses(group.term, round(division.ambiguity, 3), tuple(found), tuple(rules), uses)
