"""The general-language model: how common a word is outside the corpus."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cache
from importlib.metadata import distribution
from itertools import repeat
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from onto_induce.files import read_bytes

if TYPE_CHECKING:
    from onto_induce.text.index import Index

UNSEEN = 0.5  # the Zipf value given to a word that the model lacks; wordfreq's rarest words have 1

GeneralModel = Mapping[str, float]
"""Lower-case words and their Zipf values: log10 of the occurrences in a billion words."""


def frequency_bands(code: str, small: bool = False) -> list[list[str]]:
    """wordfreq's `get_frequency_list`: the words of each centibel. Importing it takes longer than reading its file."""
    import msgpack

    folder = Path(str(distribution("wordfreq").locate_file("wordfreq/data")))
    size = "small" if small or not (folder / f"large_{code}.msgpack.gz").exists() else "large"
    return msgpack.unpackb(read_bytes(folder / f"{size}_{code}.msgpack.gz"))[1:]


@cache
def general_model(code: str) -> GeneralModel:
    """wordfreq's model of a language."""
    model: dict[str, float] = {}
    for centibels, words in enumerate(frequency_bands(code)):
        model.update(zip(words, repeat(9 - centibels / 100)))
    return model


def corpus_model(index: "Index") -> GeneralModel:
    """The model of a general corpus. A word that it lacks keeps wordfreq's value, up to half an occurrence."""
    counts: Counter[str] = Counter()
    for word, count in zip(index.vocabulary.lower, index.type_counts.tolist(), strict=True):
        counts[word.casefold()] += count
    one = 9 - math.log10(index.size + 1)
    unseen = {word: min(value, one + math.log10(0.5)) for word, value in general_model(index.language.code).items()}
    return unseen | {word: one + math.log10(count) for word, count in counts.items() if count}


def zipf(model: GeneralModel, words: Iterable[str]) -> NDArray[np.float32]:
    """The Zipf value of each word. A hyphenated or spaced one is as rare as its rarest part, less one."""

    def parts(word: str) -> float:
        pieces = word.casefold().replace("-", " ").split()
        return max(UNSEEN, min((model.get(piece, UNSEEN) for piece in pieces), default=UNSEEN) - (len(pieces) > 1))

    return np.array([model.get(word) or parts(word) for word in words], dtype=np.float32)
