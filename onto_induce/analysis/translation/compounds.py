"""Compounds that German and Dutch write as one word, split into words that the corpus or the language knows."""

import math
from collections.abc import Callable
from functools import cache

from onto_induce.text.general import general_model
from onto_induce.text.index import Index
from onto_induce.text.language import language_data

Splitter = Callable[[str], tuple[str, ...]]

_SHORTEST_PART = 3  # letters
_SHORTEST_PARTICLE = 5  # a function word: binnen-, not aan-
_LONGEST_WORD = 50
_MOST_PARTS = 4
_COMMON = 4.0  # the Zipf value at which the language vouches for a part that the corpus lacks
_LEAST_GAIN = 0.3  # by which the parts' mean Zipf value must pass the whole word's


def splitter(index: Index) -> Splitter:
    """Splits a lemma where its parts are commoner than the whole (after Koehn and Knight), and else keeps it."""
    language = index.language
    if not language.compounds:
        return lambda word: (word,)
    general, links = general_model(language.code), language_data(language.code, "translation")["linking_elements"]
    counts = dict(zip(index.vocabulary.lemma_words, index.lemma_counts.tolist(), strict=True))

    def commonness(word: str) -> float:
        here = math.log10(counts[word] * 1e9 / max(index.size, 1e5)) if counts.get(word) else 0.0
        return max(here, general.get(word, 0.0))

    def is_part(word: str) -> bool:
        if len(word) < (_SHORTEST_PARTICLE if word in language.function_words else _SHORTEST_PART):
            return False
        uses, zipf = counts.get(word, 0), general.get(word, 0.0)
        return uses > 1 and zipf > 3.5 if len(word) == _SHORTEST_PART else uses > 0 or zipf >= _COMMON

    def score(parts: tuple[str, ...]) -> float:
        return sum(map(commonness, parts)) / len(parts) - _LEAST_GAIN * (len(parts) - 1)

    def modifiers(start: str) -> list[tuple[str, ...]]:
        stems = [start.removesuffix(link) for link in ("", *links.split()) if start.endswith(link)]
        return [parts for stem in stems if len(parts := split(stem)) > 1 or is_part(stem)]

    @cache
    def split(word: str) -> tuple[str, ...]:
        if len(word) > _LONGEST_WORD:
            return (word,)
        cuts = [cut for cut in range(_SHORTEST_PART, len(word)) if is_part(word[cut:])]
        ways = [(*parts, word[cut:]) for cut in cuts for parts in modifiers(word[:cut]) if len(parts) < _MOST_PARTS]
        best = max(ways, key=score, default=(word,))
        # A compound can be the corpus's commonest word, so the whole counts by the general language alone.
        return best if score(best) > general.get(word, 0.0) + 1 else (word,)

    return split
