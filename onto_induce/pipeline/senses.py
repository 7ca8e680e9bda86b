"""The stage that turns a term with several meanings into a concept for each."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from onto_induce.analysis.contexts import Contexts, contexts_of
from onto_induce.analysis.senses.description import Sense, describe
from onto_induce.analysis.senses.induction import Divider, Division, ranked, spread
from onto_induce.analysis.senses.screen import Topics, confirmed, find_topics, promise
from onto_induce.model import Concept, Evidence, Label, Suggestion, Support, TermKey
from onto_induce.pipeline.options import Options
from onto_induce.pipeline.terminology import Terminology, provisional_iri
from onto_induce.text.general import general_model, zipf
from onto_induce.text.mentions import Mentions
from onto_induce.text.vocabulary import term_identities, term_keys

_FEWEST = 8  # mentions outside longer terms
_DOUBT = 0.25  # a term that is less ambiguous than this, by its words or by its embeddings, is left at once
_RAREST = 2.0  # Zipf; rarer words hardly ever have two senses
_WINDOW = 15
_KEY_WORDS = 4  # of a sense, by any of which a later run finds it again


class _Effort(NamedTuple):
    sample: int  # contexts of a term that are clustered
    tests: int
    misses: int  # how far the tests that end in no split may outnumber the others before the stage gives up


_NORMAL, _THOROUGH = _Effort(32, 40, 6), _Effort(100, 500, 100)


class _Split(NamedTuple):
    """The senses of one concept. The division covers all of its mentions."""

    division: Division
    senses: list[Sense]
    homes: dict[str, int]  # the sense that keeps each synonym


def split_senses(terminology: Terminology, options: Options) -> Terminology:
    """Run it before any stage that links concepts. The main sense takes the place of the concept, and its IRI."""
    if not len(terminology.mentions):
        return terminology
    splitter, effort = _Splitter(terminology, options), _THOROUGH if options.thorough else _NORMAL
    free = [n for n, keys in enumerate(terminology.keys) if options.forbidden_splits.isdisjoint(keys)]
    forced = {n for n in free if not options.forced_splits.isdisjoint(terminology.keys[n])}
    found = {n: splitter.force(n) for n in sorted(forced)}
    misses = 0
    for n in splitter.screen([n for n in free if n not in forced])[: effort.tests]:
        found[n] = splitter.test(n, effort.sample)
        misses = max(0, misses - 1) if found[n] else misses + 1
        if misses >= effort.misses:
            break
    splits = {n: split for n, split in sorted(found.items()) if split}
    return _within(_apply(terminology, splits), options.max_concepts) if splits else terminology


class _Splitter:
    def __init__(self, terminology: Terminology, options: Options) -> None:
        index = terminology.index
        self.terminology, self.threshold = terminology, options.thresholds.sense
        self.divider = Divider(options.weights, options.encoder, threshold=0, sample=_THOROUGH.sample, window=_WINDOW)
        self.topics: Topics = find_topics(index)
        self.every = contexts_of(index, terminology.mentions)
        self.alone = contexts_of(index, terminology.mentions.outermost())
        self.labels = {keys[0].lemma: c.name() for c, keys in zip(terminology.concepts, terminology.keys, strict=True)}
        self.zipf = zipf(general_model(index.language.code), [concept.name() for concept in terminology.concepts])

    def screen(self, numbers: Sequence[int]) -> list[int]:
        """The single words that are worth a test, the likeliest first."""
        names = [concept.name() for concept in self.terminology.concepts]
        words = [n for n in numbers if len(self.alone[n]) >= _FEWEST and names[n].isalpha() and len(names[n]) > 1]
        words = [n for n in words if names[n].lower() not in self.terminology.index.language.function_words]
        words = [n for n in words if self.zipf[n] >= _RAREST]
        scores = dict(zip(words, promise(self.topics, [self.alone[n] for n in words], self.zipf[words]), strict=True))
        return sorted((n for n in scores if scores[n] > 0), key=lambda n: (-scores[n], names[n]))

    def test(self, number: int, sample: int) -> _Split | None:
        contexts = self._bare(number, self.alone[number])
        if len(contexts) < _FEWEST:
            return None
        divider, topics = replace(self.divider, sample=sample, threshold=_DOUBT), self.topics.of(contexts)
        division = replace(divider, encoder=None).divide(contexts, topics=topics)
        if divider.encoder and division.ambiguity >= _DOUBT:
            division = divider.divide(contexts, topics=topics)
        division = confirmed(self.topics, contexts, division, self.zipf[number])
        return self._split(number, contexts, division) if division.ambiguity >= self.threshold else None

    def force(self, number: int) -> _Split | None:
        """The curator knows that there are senses, so the best division is taken, however unsure."""
        contexts = self._bare(number, self.alone[number])
        contexts = contexts if len(contexts) >= _FEWEST else self.every[number]
        return self._split(number, contexts, self.divider.divide(contexts, topics=self.topics.of(contexts)))

    def _names(self, contexts: Contexts) -> NDArray[np.str_]:
        """Which of its names each mention of a concept uses."""
        forms, which = np.unique(contexts.forms, return_inverse=True)
        return np.array(term_identities(forms.tolist(), contexts.index.language))[which] if len(forms) else forms

    def _bare(self, number: int, contexts: Contexts) -> Contexts:
        """The mentions of the preferred label. Its synonyms would pass for senses."""
        (own,) = term_identities([self.terminology.concepts[number].name()], contexts.index.language)
        return contexts.select(self._names(contexts) == own) if len(contexts) else contexts

    def _split(self, number: int, tested: Contexts, division: Division) -> _Split | None:
        """Extends the division to the mentions inside longer terms, and to each synonym as a whole."""
        if division.count < 2:
            return None
        every, concept = self.every[number], self.terminology.concepts[number]
        rows = every.first.searchsorted(tested.first)
        labels, membership = spread(every, rows, division.labels, self.topics.of(every))
        names, homes = self._names(every), {}
        own, *identities = term_identities([concept.name(), *(x.text for x in concept.labels)], every.index.language)
        for label, identity in zip(concept.labels, identities, strict=True):
            if identity != own:
                homes[label.text] = labels[names == identity] = np.bincount(
                    labels[names == identity], minlength=1
                ).argmax()
        whole = ranked(labels, membership, division.ambiguity, division.method)
        renumbered = dict(zip(labels.tolist(), whole.labels.tolist(), strict=True))
        if whole.count < 2:
            return None
        typical = replace(whole, membership=membership * np.where(np.isin(np.arange(len(every)), rows), 1, 0.1))
        senses = describe(every, typical, definitions=self.terminology.definitions, terms=self.labels)
        return _Split(whole, senses, {text: renumbered.get(int(home), 0) for text, home in homes.items()})


def _sense_keys(term: TermKey, split: _Split, terminology: Terminology) -> list[list[TermKey]]:
    """Each sense's name and its own key words, so that it keeps its identifier when new documents rename it."""
    named = [[sense.name, *sense.keywords] for sense in split.senses]
    lemmas = [list(dict.fromkeys(term_keys(words, terminology.index.language))) for words in named]
    shared = {lemma for n, own in enumerate(lemmas) for other in lemmas[:n] for lemma in own if lemma in other}
    firsts = [own[0] for own in lemmas]
    firsts = [first + (f" {n + 1}" if first in firsts[:n] else "") for n, first in enumerate(firsts)]
    others = ([lemma for lemma in own[1:] if lemma not in shared][:_KEY_WORDS] for own in lemmas)
    return [[term._replace(sense=word) for word in (first, *more)] for first, more in zip(firsts, others, strict=True)]


def _sense_concepts(concept: Concept, split: _Split, keys: Sequence[Sequence[TermKey]]) -> Iterator[Concept]:
    for number, sense in enumerate(split.senses):
        reason = Evidence(f"word sense, used with {', '.join(sense.keywords[:5]) or 'other words'}")
        support = Support(round(split.division.ambiguity, 3), (reason, *sense.examples[:1]))
        kept = [label for label in concept.labels if split.homes.get(label.text, number) == number]
        bare = [replace(x, kind="alt", support=support) if x.kind == "pref" else x for x in kept]
        yield replace(
            concept,
            iri=provisional_iri(keys[number][0]) if number else concept.iri,
            labels=(Label(f"{concept.name()} ({sense.name})", keys[number][0].lang, "pref", support), *bare),
            support=concept.support and replace(concept.support, evidence=sense.examples),
            frequency=sense.size,
        )


def _apply(terminology: Terminology, splits: dict[int, _Split]) -> Terminology:
    concepts, keys, mentions = list(terminology.concepts), list(terminology.keys), terminology.mentions
    term, rows = mentions.term.copy(), mentions.by_term()
    for n, split in splits.items():
        (name,) = term_keys([concepts[n].name()], terminology.index.language)
        own = next((key for key in keys[n] if key.lemma == name), keys[n][0])
        main_keys, *other_keys = sense_keys = _sense_keys(own, split, terminology)
        main, *others = _sense_concepts(concepts[n], split, sense_keys)
        term[rows[n]] = np.array([n, *range(len(concepts), len(concepts) + len(others))])[split.division.labels]
        concepts[n], keys[n] = main, (*main_keys, *(key for key in keys[n] if key != own))
        concepts += others
        keys += map(tuple, other_keys)
    mentions = Mentions(term, mentions.first, mentions.stop, len(concepts))
    return replace(terminology, concepts=tuple(concepts), keys=tuple(keys), mentions=mentions)


def _within(terminology: Terminology, limit: int | None) -> Terminology:
    """New senses take the room of the least sure concepts, which then wait for review."""
    concepts, keys = terminology.concepts, terminology.keys
    spare = [(c.support.confidence, n) for n, c in enumerate(concepts) if c.support and not keys[n][0].sense]
    dropped = [n for sure, n in sorted(spare) if sure < 1][: max(0, len(concepts) - (limit or len(concepts)))]
    kept, gone = np.setdiff1d(np.arange(len(concepts)), dropped), [concepts[n] for n in dropped]
    iris, mentions = {concept.iri for concept in gone}, terminology.mentions
    renumbered = np.full(len(concepts), -1, np.int32)
    renumbered[kept] = np.arange(len(kept))
    mentions = mentions.select(renumbered[mentions.term] >= 0) if dropped else mentions
    waiting = [Suggestion("concept", c.iri, c.name(), c.support, c.labels[0].lang) for c in gone if c.support]
    return replace(
        terminology,
        concepts=tuple(concepts[n] for n in kept),
        keys=tuple(keys[n] for n in kept),
        mentions=Mentions(renumbered[mentions.term], mentions.first, mentions.stop, len(kept)),
        suggestions=(*(s for s in terminology.suggestions if iris.isdisjoint([s.subject, s.value])), *waiting),
    )
