"""A term's label: the form that a curator would choose, in its natural case and number."""

from collections import Counter

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import Prefix

from onto_induce.analysis.terms.forms import Form
from onto_induce.text.general import general_model
from onto_induce.text.index import Index
from onto_induce.text.language import Kind
from onto_induce.text.lemmas import base_form, dictionary, entry

_FAIR_SHARE = 0.1  # of a term's uses: enough for a singular or a lower-case form to be preferred
_RARE_SINGULAR, _FAR_COMMONER = 0.25, 0.5  # a share of a word's uses, and a difference in Zipf
_SURE_CAPITALS = 3  # uses inside sentences that settle a term's case


def adjective_endings(index: Index) -> dict[int, str]:
    """By lemma, the ending that a noun asks of its adjectives: from its own ending, or the determiners before it."""
    vocabulary, agreement = index.vocabulary, index.language.agreement
    singular = vocabulary.matching(r"^\p{Lu}") & ~vocabulary.inflected
    adjective = (vocabulary.kind == Kind.WORD) & vocabulary.matching(r"^\p{Ll}")
    votes = np.zeros((len(agreement), len(vocabulary.lemmas)))
    for row, cues in zip(votes, agreement.values(), strict=True):
        row += 100 * vocabulary.lemmas.str.contains(f"(?:{'|'.join(c[1:] for c in cues if c[0] == '-')})$").to_numpy()
        after = np.flatnonzero(vocabulary.among(cues)[index.tokens]) + 1
        nouns = index.tokens[after + adjective[index.tokens[after]]]
        row += np.bincount(vocabulary.lemma[nouns[singular[nouns]]], minlength=len(row))
    endings = list(agreement)
    return {lemma: endings[votes[:, lemma].argmax()] for lemma in np.flatnonzero(votes.any(axis=0)).tolist()}


class Labeller:
    """Chooses labels: in the singular where that is natural, with only the capitals that running text keeps."""

    def __init__(self, index: Index) -> None:
        vocabulary, self._language = index.vocabulary, index.language

        def share(types: NDArray[np.bool_]) -> list[float]:
            uses = np.bincount(vocabulary.lemma, index.type_counts * types)
            return (uses / np.maximum(index.lemma_counts, 1))[vocabulary.lemma].tolist()

        self._small, self._uninflected = share(vocabulary.matching(r"^\P{Lu}*$")), share(~vocabulary.inflected)
        self._inflected, self._kind = vocabulary.inflected.tolist(), vocabulary.kind.tolist()
        self._vocabulary, self._words = vocabulary, vocabulary.words
        self._genders = adjective_endings(index)

    def __call__(self, spellings: list[Form], is_name: bool = False) -> str:
        commonest = spellings[0]
        if commonest.text.islower() and not any(self._inflected[token] for token in commonest.tokens):
            return commonest.text
        form = self._usual_case(self._usual_inflection(spellings, is_name), is_name)
        if is_name:
            return form.text
        inner = sum(other.inner_uses for other in spellings)
        words = [self._words[token] for token in form.tokens]
        if not form.text.islower():
            words = self._natural_case(form, inner >= (1 if self._language.capital_nouns else _SURE_CAPITALS))
        if self.is_inflected(form):
            words = self._singular(form, words)
        return self._respelled(form, self._nominative(form, words) if self._genders else words)

    def _heads(self, form: Form) -> range:
        """The words that take the term's number: its head, and in the Romance languages the adjectives after it."""
        stop = next(
            (n for n, token in enumerate(form.tokens) if n and self._kind[token] != Kind.WORD), len(form.tokens)
        )
        return range(stop) if self._language.head_first else range(stop - 1, stop)

    def is_inflected(self, form: Form) -> bool:
        head = form.tokens[self._heads(form)[0]]
        return self._inflected[head] and not self._is_word_of_its_own(head)

    def _is_word_of_its_own(self, token: int) -> bool:
        """An irregular plural far commoner than its singular, both here and in general: "Daten" is not "Datum"."""
        if self._uninflected[token] >= _RARE_SINGULAR:
            return False
        word, language = self._words[token].rpartition("-")[2], self._language
        plural, singular, general = word.lower(), base_form(word, language).lower(), general_model(language.code)
        stem = Prefix.similarity(plural, singular)
        if len(singular) - stem < 2 or plural[-1] == singular[-1]:  # a mere ending, or a changed vowel
            return False
        cuts = range(stem - 2) if language.compounds else range(1)  # a rare compound goes by its last part
        cut = next((cut for cut in cuts if plural[cut:] in general), 0)
        return general.get(plural[cut:], 0) - general.get(singular[cut:], 0) >= _FAR_COMMONER

    def _usual_inflection(self, spellings: list[Form], is_name: bool) -> list[Form]:
        """The case variants of the one inflection to use."""
        if len(spellings) == 1:
            return spellings
        uses: Counter[str] = Counter()
        for form in spellings:
            uses[form.text.lower()] += form.uses
        least = min(_FAIR_SHARE * uses.total(), max(uses.values()), 10)
        fair = (form for form in spellings if uses[form.text.lower()] >= least)
        chosen = min(fair, key=lambda form: (not is_name and self.is_inflected(form), -uses[form.text.lower()]))
        return [form for form in spellings if form.text.lower() == chosen.text.lower()]

    def _usual_case(self, spellings: list[Form], is_name: bool) -> Form:
        if len(spellings) == 1 or is_name or self._language.capital_nouns:
            return max(spellings, key=lambda form: form.inner_uses)
        least = _FAIR_SHARE * sum(form.inner_uses for form in spellings)
        usual = [form for form in spellings if form.inner_uses >= least] or spellings

        def unusual(form: Form) -> tuple[int, int]:
            names_in_lower_case = sum(
                self._words[token].islower() and self._small[token] < _FAIR_SHARE for token in form.tokens
            )
            return names_in_lower_case, sum(map(str.isupper, form.text))

        return min(usual, key=unusual)

    def _is_common_word(self, token: int, shouted: bool) -> bool:
        word = self._words[token]
        if len(word) == 1 or (word.isupper() and len(word) <= 4 and not shouted):
            return False
        if "-" in word and word == word.capitalize() and not self._language.capital_nouns:
            known = dictionary(self._language.code)
            return self._small[token] > _FAIR_SHARE or all(part in known for part in word.lower().split("-"))
        listed = (
            not self._language.capital_nouns and (word.istitle() or shouted) and entry(word.lower(), self._language)
        )
        return self._small[token] > (_FAIR_SHARE if listed else 0.3)

    def _natural_case(self, form: Form, settled: bool) -> list[str]:
        """Common words lose their capitals, unless running text has `settled` that only some of the words have one."""
        words = [self._words[token] for token in form.tokens]
        shouted = form.text.isupper() and len(form.text) > 5
        lowered = [
            w.lower() if self._is_common_word(t, shouted) else w for w, t in zip(words, form.tokens, strict=True)
        ]
        if len(words) == 1 and not form.inner_uses and dictionary(self._language.code).get(small := words[0].lower()):
            return [small] if words[0].istitle() and not self._language.capital_nouns else lowered
        title_case = "".join(lowered).islower() and words[-1][0].isupper() and not self._language.capital_nouns
        return lowered if title_case or not settled else words

    def _singular(self, form: Form, words: list[str]) -> list[str]:
        """A term that occurs only inflected, put in the singular if its head word is usual so."""
        heads, language = self._heads(form), self._language
        bases = [base_form(word, language) if n in heads else word for n, word in enumerate(words)]
        singular, plural = (general_model(language.code).get(some[heads[0]].lower(), 0) for some in (bases, words))
        listed = entry(words[heads[0]].lower(), language, noun=True) is not None  # else "nares" would give "nar"
        usual = self._uninflected[form.tokens[heads[0]]] >= _FAIR_SHARE or (listed and singular > plural)
        last = words[heads[0]].rpartition("-")[2]
        return bases if usual or (language.compounds and not plural and last[1:].islower()) else words

    def _nominative(self, form: Form, words: list[str]) -> list[str]:
        """German adjectives with the ending that their noun's gender calls for, if the corpus shows it."""
        head = self._heads(form)[0]
        ending = self._genders.get(self._vocabulary.lemma[form.tokens[head]])
        if ending is None or words[head] != base_form(words[head], self._language):
            return words
        declined = [n for n in range(head) if self._inflected[form.tokens[n]] and not words[n].istitle()]
        stems = {n: base_form(words[n], self._language).removesuffix("e") for n in declined}
        return [stems[n] + ending if n in stems else word for n, word in enumerate(words)]

    def _respelled(self, form: Form, words: list[str]) -> str:
        """The form's text, with its spacing, and these words in place of its own."""
        parts, end = [], 0
        for token, word in zip(form.tokens, words, strict=True):
            start = form.text.find(self._words[token], end)
            parts += [form.text[end:start], word]
            end = start + len(self._words[token])
        return "".join(parts)
