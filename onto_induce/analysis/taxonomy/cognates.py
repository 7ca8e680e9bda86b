"""Respells labels for an encoder that knows only English: "inflamación crónica" as "chronic inflammation"."""

from collections.abc import Sequence
from functools import cache

import polars as pl

from onto_induce.text.general import general_model
from onto_induce.text.language import Language, language_data

_SHORTEST = 4  # letters of a skeleton; shorter ones agree by chance
_LEAST_ZIPF = 1.5


def _skeletons(words: pl.Series, code: str) -> pl.Series:
    """Words without the spellings that set a language apart from its neighbours."""
    words = words.str.to_lowercase().str.normalize("NFKD").str.replace_all(r"\p{M}", "")
    for pattern, replacement in language_data(code, "taxonomy")["cognates"] + language_data("en", "taxonomy")["sounds"]:
        words = words.str.replace_all(pattern, replacement)
    return words.str.replace_many({letter * 2: letter for letter in "bcdfglmnprst"})


@cache
def _english() -> dict[str, str]:
    """The commonest English word of each skeleton."""
    words = [word for word, zipf in general_model("en").items() if zipf >= _LEAST_ZIPF and len(word) > _SHORTEST][::-1]
    return dict(zip(_skeletons(pl.Series(words), "en"), words, strict=True))


def in_english(phrases: Sequence[str], language: Language) -> list[str]:
    """Each phrase's content words in English order, and in English where a word has a cognate."""
    split = [[word for word in phrase.split() if word.lower() not in language.function_words] for phrase in phrases]
    words, english = sorted({word for phrase in split for word in phrase}), _english()
    skeletons = zip(words, _skeletons(pl.Series(words, dtype=pl.String), language.code), strict=True)
    cognate = {
        word: english.get(skeleton, word) if len(skeleton) >= _SHORTEST else word for word, skeleton in skeletons
    }
    return [" ".join(cognate[word] for word in phrase[:: -1 if language.head_first else 1]) for phrase in split]
