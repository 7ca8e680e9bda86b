"""Rules that tell senses apart by word form and collocates (Bindi et al. 1994, section 4). The first that fits wins."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from onto_induce.analysis.contexts import Contexts, word_bag
from onto_induce.analysis.cooccurrence import windows
from onto_induce.text.language import Kind
from onto_induce.text.vocabulary import term_keys

SLOTS = ("form", "before", "after", "near")
NEAR = 15  # words on each side
_ADJACENT = 4  # tokens that a phrase before or after the term may have
_PRECISE = 0.9
_MOST_CUES = 12  # for each sense


@dataclass(frozen=True, slots=True)
class Rule:
    """It fits where one word of each filled slot is found. With no slot filled, it is the term's default."""

    term: str
    sense: str
    form: tuple[str, ...] = ()  # of the term; a form in lower case also fits it in capitals
    before: tuple[str, ...] = ()
    after: tuple[str, ...] = ()
    near: tuple[str, ...] = ()
    confidence: float = 1.0

    @property
    def is_default(self) -> bool:
        return not any(getattr(self, slot) for slot in SLOTS)

    def __str__(self) -> str:
        leads = zip(
            ("written", "after", "before", "near"), (self.form, self.before, self.after, self.near), strict=True
        )
        tests = [f"{lead} {' | '.join(words)}" for lead, words in leads if words]
        return f"{' and '.join(tests) or 'otherwise'} -> {self.sense}"


class _Surroundings(NamedTuple):
    """Lemmas, with a space on each side of each."""

    form: str
    before: str
    after: str
    near: str


def _surroundings(contexts: Contexts) -> list[_Surroundings]:
    vocabulary = contexts.index.vocabulary

    def lemmas(tokens: NDArray) -> list[str]:
        return vocabulary.lemmas.gather(vocabulary.lemma[tokens]).to_list()

    def joined(steps: range) -> list[str]:
        return [f" {' '.join(row)} " for row in zip(*(lemmas(contexts.beside(step)) for step in steps), strict=True)]

    owner, positions = windows(contexts.index, contexts.mentions, NEAR)
    words, bounds = lemmas(contexts.index.tokens[positions]), owner.searchsorted(np.arange(len(contexts) + 1))
    near = [f" {' '.join(words[a:b])} " for a, b in pairwise(bounds)]
    sides = joined(range(-_ADJACENT, 0)), joined(range(1, _ADJACENT + 1))
    return list(map(_Surroundings, contexts.forms, *sides, near))


def apply_rules(rules: Sequence[Rule], contexts: Contexts) -> list[Rule | None]:
    """For each context, the first rule with conditions that fits it."""
    rules = [rule for rule in rules if not rule.is_default]
    words = sorted({word for rule in rules for word in (*rule.before, *rule.after, *rule.near)})
    keys = term_keys(words, contexts.index.language) if words else []
    key = {word: f" {lemmas} " for word, lemmas in zip(words, keys, strict=True)}

    def fits(rule: Rule, at: _Surroundings) -> bool:
        return (
            (not rule.form or at.form in rule.form or at.form.lower() in rule.form)
            and (not rule.before or any(at.before.endswith(key[word]) for word in rule.before))
            and (not rule.after or any(at.after.startswith(key[word]) for word in rule.after))
            and (not rule.near or any(key[word] in at.near for word in rule.near))
        )

    return [next((rule for rule in rules if fits(rule, at)), None) for at in _surroundings(contexts)]


def _cues(contexts: Contexts) -> Iterator[tuple[str, str, Sequence[int]]]:
    """Each slot and word that a rule could test, with the contexts that have it."""
    vocabulary, rows = contexts.index.vocabulary, defaultdict(list)
    for row, form in enumerate(contexts.forms):
        for spelling in sorted({form, form.lower()}):
            rows["form", spelling].append(row)
    for slot, step in (("before", -1), ("after", 1)):
        tokens = contexts.beside(step)
        for row in np.flatnonzero(np.isin(vocabulary.kind[tokens], [Kind.WORD, Kind.PREPOSITION])).tolist():
            rows[slot, vocabulary.lower[int(tokens[row])]].append(row)
    yield from ((slot, word, found) for (slot, word), found in sorted(rows.items()))
    bag = word_bag(contexts, NEAR)
    columns = bag.matrix.tocsc()
    for word, a, b in zip(bag.words, columns.indptr, columns.indptr[1:], strict=False):
        yield "near", word, columns.indices[a:b]


def _deciding(cues: list[tuple[str, str, Sequence[int]]], own: NDArray[np.bool_]) -> Iterator[tuple[str, str, NDArray]]:
    """The precise cues of one sense that cover most of its contexts, each adding some that the others miss."""
    by_chance = np.log(0.05) / np.log(min(own.mean(), 0.99))  # a cue of a large sense needs more contexts to count
    precise = [cue for cue in cues if own[cue[2]].mean() >= _PRECISE and own[cue[2]].sum() >= min(by_chance, 6)]
    left = own.copy()
    for _ in range(_MOST_CUES):
        gains = [left[rows].sum() for *_, rows in precise]
        if max(gains, default=0) < 2:
            return
        slot, word, rows = precise.pop(int(np.argmax(gains)))
        left[rows] = False
        yield slot, word, np.asarray(rows)


def learn_rules(term: str, contexts: Contexts, labels: NDArray[np.int64], names: Sequence[str]) -> list[Rule]:
    """A rule for each sense and slot that has deciding words, the surest first, and then the default."""
    cues, rules = [cue for cue in _cues(contexts) if len(cue[2]) > 1] if len(names) > 1 else [], []
    left = np.ones(len(contexts), bool)
    for sense, name in enumerate(names):
        chosen = list(_deciding(cues, labels == sense))
        for slot in SLOTS:
            if found := [(word, rows) for own, word, rows in chosen if own == slot]:
                rows = np.unique(np.concatenate([rows for _, rows in found]))
                left[rows] = False
                words: dict = {slot: tuple(word for word, _ in found)}
                rules.append(Rule(term, name, **words, confidence=_reliability(labels[rows] == sense)))
    usual = int(np.bincount(labels[left], minlength=1).argmax())
    default = Rule(term, names[usual], confidence=_reliability(labels[left] == usual))
    return [*sorted(rules, key=lambda rule: -rule.confidence), default]


def _reliability(right: NDArray[np.bool_]) -> float:
    return round(float((right.sum() + 1) / (len(right) + 2)), 3)
