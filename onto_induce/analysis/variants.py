"""Variants of a term by word order, numerals or an acronym: "cancer of the lung", "type II diabetes", "CT scan"."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from onto_induce.analysis.tagging import Tag, tag
from onto_induce.analysis.tagging.tags import WORDS, among
from onto_induce.text.index import Index
from onto_induce.text.language import Language, language_data
from onto_induce.text.mentions import Mentions

_NOT_HEADS = ("empty", "part", "measure")  # "a cup of tea" is no "tea cup", nor "a type of blood" a "blood type"
_ROMAN = dict(enumerate(["i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"], 1))
_NUMERALS = {str(n): roman for n, roman in _ROMAN.items()} | {roman: str(n) for n, roman in _ROMAN.items()}


@cache
def _words(language: Language) -> tuple[list[str], list[str], frozenset[str]]:
    """The words for "of", the articles that may follow them, and the heads that do not allow a change of order."""
    data = language_data(language.code, "definitions")
    of = [word for cue in data["cues"]["of"] for word in cue.split("|")]
    fixed = frozenset(word for name in _NOT_HEADS for word in data["words"][name].split())
    return of, ["", *sorted(language.inner_articles)], fixed


def _is_designator(word: str) -> bool:
    """As in "type 2" and "group b"."""
    return word[0].isdigit() or len(word) == 1 or not word.strip("ivx")


def _variants(words: list[str], language: Language) -> Iterator[list[str]]:
    of, articles, fixed = _words(language)
    links = [[word, article] for word in of for article in articles]
    functions = [at for at, word in enumerate(words) if word in language.function_words]
    if not functions and not language.head_first:
        for cut in range(max(1, len(words) - 2), len(words)):
            if words[-1] not in fixed and not _is_designator(words[-1]):
                yield from (words[cut:] + link + words[:cut] for link in links)
    if any(word in _NUMERALS for word in words[1:]):
        yield [words[0], *(_NUMERALS.get(word, word) for word in words[1:])]
    if len(words) > 2 and not language.head_first:
        if _is_designator(words[1]):
            yield words[2:] + words[:2]
        if _is_designator(words[-1]):
            yield words[-2:] + words[:-2]
    if not functions and language.head_first and len(words) == 3 and not any(map(_is_designator, words)):
        yield [words[0], words[2], words[1]]
    if functions and words[at := functions[0]] in of and at and words[at - 1] not in fixed:
        rest = words[at + 1 + (words[at + 1 : at + 2] != [] and words[at + 1] in articles) :]
        if rest and not any(word in language.function_words for word in rest):
            yield from (words[:at] + link + rest for link in links) if language.head_first else [rest + words[:at]]


def order_variants(key: str, language: Language) -> list[str]:
    """The phrases that would name the same thing as the term with these lemmas, if the corpus had them."""
    found = (" ".join(filter(None, words)) for words in _variants(key.split(), language))
    return [variant for variant in dict.fromkeys(found) if variant != key]


def substitutions(key: str, replacements: Mapping[str, str]) -> Iterator[str]:
    """The lemmas with a run of them, but not all, replaced."""
    words = key.split()
    for first, stop in combinations(range(len(words) + 1), 2):
        if stop - first < len(words) and (new := replacements.get(" ".join(words[first:stop]))):
            yield " ".join([*words[:first], new, *words[stop:]])


def stands_alone(index: Index, mentions: Mentions) -> NDArray[np.bool_]:
    """Whether each mention is a whole noun phrase, unlike "cancer of the lung" in "cancer of the lung lining"."""
    tags, joined = tag(index).tags, (*WORDS, Tag.NUMBER, Tag.MORE)
    return ~among(tags[mentions.first - 1], *joined) & ~among(tags[mentions.stop], Tag.NOUN, Tag.NUMBER, Tag.MORE)


def differ_in_one_ending(first: Sequence[str], second: Sequence[str]) -> bool:
    """As "chronic myeloid leukemia" and "chronic myelogenous leukemia" do. It is no proof of synonymy by itself."""
    if len(first) != len(second):
        return False
    pairs = [(a, b) for a, b in zip(first, second, strict=True) if a != b]
    stem = 5 if len(first) > 2 else 7
    return len(pairs) == 1 and len(first) > 1 and pairs[0][0][:stem] == pairs[0][1][:stem]
