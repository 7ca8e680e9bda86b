"""Scores a draft against a gold ontology."""

import logging
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain

import numpy as np

from onto_induce.errors import InputError
from onto_induce.hierarchy import live
from onto_induce.model import Thesaurus
from onto_induce.quality import bootstrap, measures
from onto_induce.quality.bootstrap import Ratio
from onto_induce.quality.comparison import Comparison
from onto_induce.quality.matching import shared_lexicon
from onto_induce.quality.scores import MEASURES, Evaluation, JudgedLink, Measure, is_rank

_BASELINE = "baseline "
_NOTHING = Ratio(np.full(bootstrap.RESAMPLES + 1, np.nan), 0)
log = logging.getLogger(__name__)


def evaluate(draft: Thesaurus, gold: Thesaurus, langs: Iterable[str] = ()) -> Evaluation:
    """Labels are compared in `langs`, or else in every language that both have."""
    both = Comparison(live(draft), live(gold), shared_lexicon(draft, gold, langs))
    if not both.gold:
        raise InputError(f"{gold.title or gold.iri}: has no concept that is not deprecated. Use another gold.")
    if not both.senses:
        log.warning("The draft and the gold have no label in common. Are they of one domain and language?")
    chosen = both.choose(both.drafted)
    wrong = [(one.text, other.text) for _, one, other, is_right in measures.label_pairs(both) if not is_right]
    return Evaluation(
        draft=draft.title or draft.iri,
        gold=gold.title or gold.iri,
        draft_concepts=len(both.draft),
        gold_concepts=len(both.gold),
        shared_concepts=len(both.senses),
        languages=both.lexicon.languages,
        catch_alls=_names(both, both.truth.catch_alls),
        measures=_measures(both, chosen),
        links=tuple(sorted(_judged_links(both, chosen), key=lambda link: -(link.confidence or 0))),
        missed_links=tuple(sorted(_missed_links(both))),
        wrong_labels=tuple(sorted(wrong)),
    )


def _measures(both: Comparison, chosen: Mapping[str, str]) -> dict[str, Measure]:
    units = {iri: chosen.get(iri, ("draft", iri)) for iri in both.draft}
    gold, copies = measures.gold_shares(both)
    baseline = chain(gold, measures.hierarchy_shares(both, both.head_word_hierarchy(), units))
    shares = chain(
        gold,
        measures.wording_shares(both, chosen, units),
        measures.hierarchy_shares(both, both.drafted, units),
        (share._replace(ratio=_BASELINE + share.ratio) for share in baseline if share.ratio != "coverage"),
    )
    ratios = bootstrap.resample(shares, copies)
    return {name: _measure(name, _ratio(ratios, name), _ratio(ratios, _BASELINE + name)) for name in MEASURES}


def _ratio(ratios: Mapping[str, Ratio], name: str) -> Ratio:
    if name.endswith("_f1"):
        return bootstrap.harmonic_mean(*(_ratio(ratios, name[:-2] + part) for part in ("precision", "recall")))
    return ratios.get(name, _NOTHING)


def _measure(name: str, ours: Ratio, baseline: Ratio) -> Measure:
    draws, base = (ratio.draws * (1 if is_rank(name) else 100) for ratio in (ours, baseline))
    value, other = (None if np.isnan(first) else round(float(first), 2) for first in (draws[0], base[0]))
    return Measure(value, ours.whole, bootstrap.interval(draws), other, bootstrap.interval(draws - base))


def _names(both: Comparison, senses: Iterable[str]) -> tuple[str, ...]:
    return tuple(sorted({both.gold[sense].name(both.lexicon.languages[0]) for sense in senses}))


def _judged_links(both: Comparison, chosen: Mapping[str, str]) -> Iterator[JudgedLink]:
    lang = both.lexicon.languages[0]
    for iri, concept in both.draft.items():
        true = _names(both, both.truth.parents[chosen[iri]]) if iri in chosen else ()
        for link in sorted((link for link in concept.broader if link.target in both.draft), key=lambda k: k.target):
            evidence = link.support.evidence if link.support else ()
            yield JudgedLink(
                child=concept.name(lang),
                parent=both.draft[link.target].name(lang),
                verdict=both.judge(iri, link.target),
                confidence=link.support.confidence if link.support else None,
                gold_parents=true,
                methods=tuple(sorted({each.method for each in evidence if each.method})),
                quote=next((each.quote for each in evidence if each.quote), ""),
                child_iri=iri,
                parent_iri=link.target,
            )


def _missed_links(both: Comparison) -> Iterator[tuple[str, str]]:
    ours, theirs = measures.shared_hierarchies(both, both.drafted)
    for child, parents in theirs.parents.items():
        for parent in set(parents).difference(ours.ancestors(child), both.truth.catch_alls):
            yield _names(both, [child])[0], _names(both, [parent])[0]
