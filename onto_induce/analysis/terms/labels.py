"""How a term is written: its forms in the text, and the one that a curator would choose as its label."""

from collections import Counter
from typing import NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray
from rapidfuzz.distance import Prefix

from onto_induce.text.general import general_model
from onto_induce.text.hashing import hash_runs
from onto_induce.text.index import Index, ranges
from onto_induce.text.language import Kind
from onto_induce.text.lemmas import dictionary, entry
from onto_induce.text.mentions import Mentions

_FAIR_SHARE = 0.1  # of a term's uses: enough for a singular or a lower-case form to be preferred
_SURE_CAPITALS = 3  # uses inside sentences that settle a term's case


class Form(NamedTuple):
    text: str
    tokens: list[int]
    uses: int
    inner_uses: int  # not at the start of a sentence or list item, where a capital says nothing
    first: int  # where it first occurs


def _spellings(index: Index, mentions: Mentions) -> pl.DataFrame:
    length = mentions.stop - mentions.first
    inner = (index.vocabulary.kind >= Kind.WORD) | index.vocabulary.among([","])
    columns = {
        "term": mentions.term,
        "spelling": hash_runs(index.tokens[ranges(mentions.first, length)], length).value,
        "uses": np.ones(len(mentions), np.uint32),
        "inner": inner[index.tokens[mentions.first - 1]],
        "first": mentions.first,
        "stop": mentions.stop,
    }
    return _added_up(pl.DataFrame(columns))


def _added_up(spellings: pl.DataFrame) -> pl.DataFrame:
    return spellings.group_by("term", "spelling").agg(pl.sum("uses", "inner"), pl.min("first", "stop"))


def forms(index: Index, mentions: Mentions) -> list[list[Form]]:
    """The distinct spellings of each term, the commonest first. A possessive is one only if there is no other."""
    table = _added_up(pl.concat(_spellings(index, chunk) for chunk in mentions.chunks()))
    table = table.sort("uses", "first", descending=[True, False])
    first, stop = table["first"].to_numpy(), table["stop"].to_numpy()
    tokens = index.tokens[ranges(first, stop - first)].tolist()
    ends = np.cumsum(stop - first).tolist()
    found: list[list[Form]] = [[] for _ in range(mentions.terms)]
    for (term, _, uses, inner, a, b), text, end in zip(table.rows(), index.texts(first, stop), ends, strict=True):
        found[term].append(Form(text, tokens[end - (b - a) : end], uses, inner, a))
    owning = index.vocabulary.lower.str.ends_with("'s").to_list()
    return [[form for form in some if not owning[form.tokens[-1]]] or some for some in found]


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
        return self._respelled(form, words)

    def _heads(self, form: Form) -> range:
        """The words that take the term's number: its head, and in the Romance languages the adjectives after it."""
        stop = next(
            (n for n, token in enumerate(form.tokens) if n and self._kind[token] != Kind.WORD), len(form.tokens)
        )
        return range(stop) if self._language.head_first else range(stop - 1, stop)

    def is_inflected(self, form: Form) -> bool:
        return self._inflected[form.tokens[self._heads(form)[0]]]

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
        return min(usual, key=lambda form: sum(map(str.isupper, form.text)))

    def _is_common_word(self, token: int, shouted: bool) -> bool:
        word = self._words[token]
        if len(word) == 1 or (word.isupper() and len(word) <= 4 and not shouted):
            return False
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
        """A term that occurs only in the plural, put in the singular if its head word is usual so."""
        heads, general = self._heads(form), general_model(self._language.code)
        lemmas = [self._vocabulary.lemma_words[self._vocabulary.lemma[token]] for token in form.tokens]
        head, plural = lemmas[heads[0]], words[heads[0]].lower()
        usual = self._uninflected[form.tokens[heads[0]]] >= _FAIR_SHARE or general.get(head, 0) > general.get(plural, 9)
        agrees_unseen = self._language.compounds and len(words) > 1  # German and Dutch adjectives would have to change
        if not usual or agrees_unseen or any(" " in lemmas[n] for n in heads):
            return words
        return [
            word[: (stem := Prefix.similarity(word.lower(), lemma))] + lemma[stem:] if n in heads else word
            for n, (word, lemma) in enumerate(zip(words, lemmas, strict=True))
        ]

    def _respelled(self, form: Form, words: list[str]) -> str:
        """The form's text, with its spacing, and these words in place of its own."""
        parts, end = [], 0
        for token, word in zip(form.tokens, words, strict=True):
            start = form.text.find(self._words[token], end)
            parts += [form.text[end:start], word]
            end = start + len(self._words[token])
        return "".join(parts)
