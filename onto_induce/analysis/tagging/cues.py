"""Finds the cue phrases of a language's `definitions.toml`."""

from collections.abc import Iterator
from functools import cache
from itertools import product

import numpy as np
import polars as pl
from numpy.typing import NDArray

from onto_induce.analysis.tagging.tags import Tag, Tags
from onto_induce.text.index import runs, stable_order
from onto_induce.text.language import language_data
from onto_induce.text.vocabulary import Vocabulary

Cue = tuple[tuple[str, ...], ...]  # for each token, the words that may stand there


def _spell_out(phrase: str) -> Iterator[Cue]:
    """`is|are also? called` with and without its optional word."""
    slots = [[tuple(slot.rstrip("?").split("|")), *([()] if slot.endswith("?") else [])] for slot in phrase.split()]
    return (tuple(slot for slot in choice if slot) for choice in product(*slots))


@cache
def _cues(code: str) -> list[tuple[Tag, Cue]]:
    """The shortest first, so that a longer cue overwrites the ones inside it."""
    table = language_data(code, "definitions")["cues"]
    cues = [(Tag[name.upper()], cue) for name in table for phrase in table[name] for cue in _spell_out(phrase)]
    return sorted(cues, key=lambda pair: len(pair[1]))


class Cues:
    """The cues of a language, in terms of one vocabulary."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        cues = _cues(vocabulary.language.code)
        words = sorted({word for _, cue in cues for slot in cue for word in slot})
        number = {word: n for n, word in enumerate(words, 1)}
        self._size = len(words) + 1
        self._number = vocabulary.lower.replace_strict(number, default=0, return_dtype=pl.Int16).to_numpy()
        self._cues = [(tag, [np.array([number[word] for word in slot]) for slot in cue]) for tag, cue in cues]

    def mark(self, tokens: NDArray[np.int32], tags: Tags) -> None:
        """Tag the first token of each cue, and make the others MORE. `tokens` must end with a break."""
        numbers = self._number.take(tokens)
        at = np.flatnonzero(numbers)
        order, counts = at[stable_order(numbers[at])], np.bincount(numbers[at], minlength=self._size)
        places = runs(order, np.append(0, np.cumsum(counts)))
        for tag, slots in self._cues:
            rarest = min(range(len(slots)), key=lambda n: counts[slots[n]].sum())
            firsts = np.concatenate([places[word] for word in slots[rarest]]) - rarest
            for offset, slot in enumerate(slots):
                if offset != rarest and len(firsts):
                    firsts = firsts[np.isin(numbers[firsts + offset], slot)]
            tags[firsts] = tag
            for offset in range(1, len(slots)):
                tags[firsts + offset] = Tag.MORE


def word_class(vocabulary: Vocabulary, name: str) -> NDArray[np.bool_]:
    """For each type, whether it or its lemma is in one of the language's lists of `[words]`."""
    words = language_data(vocabulary.language.code, "definitions")["words"].get(name, "").split()
    listed = vocabulary.among(words)
    return listed | vocabulary.lemmas.is_in(pl.Series(words, dtype=pl.String).implode()).to_numpy()[vocabulary.lemma]
