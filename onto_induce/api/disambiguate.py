"""The sense of each context, or the concepts that documents mention."""

import logging
import os
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from operator import itemgetter
from typing import Generic, TypeVar

import numpy as np

from onto_induce import formats
from onto_induce.analysis.senses.expansions import is_acronym
from onto_induce.analysis.senses.rules import Rule, apply_rules
from onto_induce.analysis.signatures.lexicon import Lexicon
from onto_induce.analysis.signatures.signature import OVERLAPS, Observed, Signature, vote
from onto_induce.analysis.signatures.tagging import Candidates, candidates, choices
from onto_induce.api.contexts import ContextsSource, Group, load_contexts
from onto_induce.api.corpus import Sources, load_indexes, source_list, workspace_of
from onto_induce.api.occurrences import load_groups
from onto_induce.api.rules import read_rules
from onto_induce.api.senses import Use, shown
from onto_induce.api.signature_files import read_signatures
from onto_induce.errors import InputError
from onto_induce.files import PathLike
from onto_induce.formats.building import in_bulk
from onto_induce.model import Thesaurus
from onto_induce.progress import Progress, silent
from onto_induce.text.encoder import Encoder, load_encoder
from onto_induce.text.index import Index
from onto_induce.text.language import Language
from onto_induce.text.vocabulary import term_identities
from onto_induce.wording import one_of

Resource = PathLike | Sequence[Signature]
Item = TypeVar("Item", Rule, Signature)
Answer = tuple[str, str, float] | None  # a sense, its label and the confidence
log = logging.getLogger(__name__)


def _folded(term: str) -> str:
    """Case counts only in an acronym: CAT is not cat."""
    return term if is_acronym(term) else term.lower()


class _ByTerm(Generic[Item]):
    """Rules or signatures, found by a term as it is spelled, or else in any case and inflection."""

    def __init__(self, items: Iterable[Item]) -> None:
        self.items: dict[str, list[Item]] = defaultdict(list)
        for item in items:
            self.items[_folded(item.term)].append(item)
        self._terms: dict[Language, dict[str, str]] = {}

    def of(self, group: Group) -> list[Item]:
        if _folded(group.term) in self.items or not self.items:
            return self.items.get(_folded(group.term), [])
        language, terms = group.contexts.index.language, sorted(self.items)
        if language not in self._terms:
            self._terms[language] = dict(zip(term_identities(terms, language), terms, strict=True))
        known, asked = self._terms[language], term_identities([group.term, group.contexts.forms[0]], language)
        return next((self.items[known[identity]] for identity in asked if identity in known), [])


class _Judge:
    """A rule that fits decides. Otherwise the resources vote, and where none has an opinion the default rule holds."""

    def __init__(
        self, resources: list[list[Signature]], rules: list[Rule], overlap: str | None, encoder: Encoder | None
    ):
        self.resources, self.rules = [_ByTerm(resource) for resource in resources], _ByTerm(rules)
        self.overlap, self.encoder = overlap, encoder
        given = [*(signature.term for resource in resources for signature in resource), *(rule.term for rule in rules)]
        terms = {_folded(term): term for term in sorted(given)}
        self.terms = sorted(terms.values())

    def answers(self, group: Group) -> list[Answer]:
        found: list[Answer] = [None] * len(group.contexts)
        if any(signatures := [resource.of(group) for resource in self.resources]):
            senses, scores = vote(signatures, Observed(group.contexts, self.encoder), self.overlap)
            labels = {signature.sense: signature.label for own in signatures for signature in own}
            best = zip(scores.argmax(axis=1).tolist(), scores.max(axis=1).tolist(), strict=True)
            found = [(senses[n], labels[senses[n]], score) if score else None for n, score in best]
        if rules := self.rules.of(group):
            default = next((rule for rule in rules if rule.is_default), None)
            fitting = (
                rule or (None if answer else default)
                for rule, answer in zip(apply_rules(rules, group.contexts), found, strict=True)
            )
            found = [(r.sense, "", r.confidence) if r else answer for r, answer in zip(fitting, found, strict=True)]
        return found


def disambiguate(
    sources: Sources | None = None,
    *,
    contexts: ContextsSource | None = None,
    signatures: Resource | Sequence[Resource] = (),
    rules: PathLike | Iterable[Rule] | None = None,
    thesaurus: "formats.Source | None" = None,
    overlap: str | None = None,
    min_confidence: float = 0.0,
    lang: str | None = None,
    text_column: str | None = None,
    encoder: str | None = None,
    progress: Progress = silent,
) -> list[Use]:
    """A sense for each context that there is evidence on, in the order of the text or the file.

    In `sources`, the contexts are the mentions of a `thesaurus`'s concepts (a workspace brings its own), or else those
    of the terms that the signatures and rules are for.
    """
    if overlap is not None:
        one_of(overlap, OVERLAPS, "overlap")
    if bool(sources) == (contexts is not None):
        raise InputError("Give either documents or --contexts FILE.")
    resources = _resources(signatures)
    listed = read_rules(rules) if isinstance(rules, str | os.PathLike) else list(rules or ())
    if thesaurus is None and not resources and not listed:
        if not (workspace := workspace_of(source_list(sources or ()))):
            raise InputError("There is nothing to decide by. Give --signatures, --rules or --thesaurus.")
        thesaurus = workspace.thesaurus_path
    judge = _Judge(resources, listed, overlap, _encoder(encoder, resources, thesaurus is not None))
    if thesaurus is None:
        terms = judge.terms if sources else None
        groups = load_groups(sources, terms, contexts, lang=lang, text_column=text_column, progress=progress)
        found = _judged(groups, judge, progress)
    elif contexts is not None:
        found = _in_contexts(load_contexts(contexts, lang), formats.load(thesaurus), judge, progress)
    else:
        loaded = formats.load(thesaurus)
        indexes = load_indexes(sources or (), lang=lang, text_column=text_column, keep_repeats=True, progress=progress)
        found = _in_documents(indexes, loaded, judge, progress)
    with in_bulk():
        uses = [use for _, use in sorted(found, key=itemgetter(0))]
    if not uses:
        log.warning("Nothing was decided: no term of the text has a concept, a signature or a rule that fits.")
    return [use for use in uses if use.confidence >= min_confidence]


def _resources(given: Resource | Sequence[Resource]) -> list[list[Signature]]:
    if isinstance(given, str | os.PathLike):
        return [read_signatures(given)]
    if loose := [item for item in given if isinstance(item, Signature)]:
        return [loose]
    return [resource for item in given if not isinstance(item, Signature) for resource in _resources(item)]


def _encoder(name: str | None, resources: list[list[Signature]], needed: bool) -> Encoder | None:
    wanted = {signature.encoder for resource in resources for signature in resource if signature.vector}
    encoder = load_encoder(name) if wanted or needed else None
    if encoder and (others := sorted(wanted - {encoder.name})):
        log.warning(
            "Some signatures were built with the encoder %s, so only their words count. See --encoder.", others[0]
        )
    return encoder


def _uses(group: Group, answers: Sequence[Answer]) -> Iterator[tuple[int, Use]]:
    for row, id, text, answer in zip(group.rows, group.ids, shown(group.contexts), answers, strict=True):
        if answer:
            yield row, Use(id, group.term, answer[0], round(answer[2], 3), text, answer[1])


def _judged(groups: Sequence[Group], judge: _Judge, progress: Progress) -> Iterator[tuple[int, Use]]:
    for done, group in enumerate(groups, 1):
        yield from _uses(group, judge.answers(group))
        progress("Disambiguating", done, len(groups))


def _tagged(
    groups: Sequence[Group], found: Sequence[Candidates], lexicon: Lexicon, judge: _Judge, progress: Progress
) -> Iterator[tuple[int, Use]]:
    """What the user's rules and signatures leave open, the thesaurus decides."""
    scored = choices(found, lexicon, judge.encoder, progress)
    for group, (iris, _), scores in zip(groups, found, scored, strict=True):
        named = [(lexicon.sense_name(iri, group.term), lexicon.label(iri)) for iri in iris]
        known = {name: pair for pair in named for name in (*pair, pair[1].rpartition(" (")[2].removesuffix(")"))}
        given = judge.answers(group) if len(iris) > 1 else [None] * len(scores)
        likeliest = scores.argmax(axis=1)
        answers: list[Answer] = [
            (*known.get(answer[0], answer[:2]), answer[2]) if answer else (*named[best], sure)
            for answer, best, sure in zip(given, likeliest.tolist(), scores.max(axis=1).tolist(), strict=True)
        ]
        yield from _uses(group, answers)


def _in_documents(
    indexes: Sequence[Index], thesaurus: Thesaurus, judge: _Judge, progress: Progress
) -> Iterator[tuple[int, Use]]:
    for index, before in zip(indexes, np.cumsum([0, *(len(index.tokens) for index in indexes)]), strict=False):
        found = candidates(index, lexicon := Lexicon(thesaurus, index.language))
        groups = [
            Group(c.term(lexicon), (c.contexts.first + before).tolist(), c.contexts.places(), c.contexts) for c in found
        ]
        yield from _tagged(groups, found, lexicon, judge, progress)


def _in_contexts(
    groups: Sequence[Group], thesaurus: Thesaurus, judge: _Judge, progress: Progress
) -> Iterator[tuple[int, Use]]:
    for index in dict.fromkeys(group.contexts.index for group in groups):
        lexicon = Lexicon(thesaurus, index.language)
        own = [group for group in groups if group.contexts.index is index]
        senses = [lexicon.senses(group.term) or lexicon.senses(group.contexts.forms[0]) for group in own]
        known = [
            (group, Candidates(tuple(iris), group.contexts)) for group, iris in zip(own, senses, strict=True) if iris
        ]
        yield from _tagged([group for group, _ in known], [found for _, found in known], lexicon, judge, progress)
        yield from _judged([group for group, iris in zip(own, senses, strict=True) if not iris], judge, progress)
