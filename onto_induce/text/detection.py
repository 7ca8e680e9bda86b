"""Sorts documents by language, from their tags or their commonest words."""

from collections import Counter
from collections.abc import Sequence
from functools import cache

import polars as pl

from onto_induce.model import Document, Skipped
from onto_induce.text.general import frequency_bands
from onto_induce.text.language import SUPPORTED, supported_code

# Languages in the Latin script that we cannot analyse but must not mistake for one that we can.
_RIVALS = ("ca", "cs", "da", "fi", "hu", "id", "nb", "pl", "pt", "ro", "sh", "sv", "tr", "vi")
_SLICES, _SLICE = 6, 300  # characters
_COMMON_WORDS = 500
_MOST_USES = 5  # of one word, so that a table full of "de" or "a" decides nothing
_AT_ONCE = 5000  # texts
_CLEAR_LEAD = 9.0  # in Zipf units: about four function words that the runner-up lacks
_OTHER_SCRIPT = "another script"


@cache
def _common_words() -> pl.DataFrame:
    rows = []
    for code in (*SUPPORTED, *_RIVALS):
        bands = frequency_bands(code, small=True)[:400]
        words = [(code, word, 4 - centibels / 100) for centibels, band in enumerate(bands) for word in band]
        rows += words[:_COMMON_WORDS]
    return pl.DataFrame(
        rows, schema={"lang": pl.Enum([*SUPPORTED, *_RIVALS]), "word": pl.String, "weight": pl.Float64}, orient="row"
    )


def _sample(text: str) -> str:
    """Slices from all over the text, since a title page or a licence may be in another language."""
    if (step := len(text) // _SLICES) <= _SLICE:
        return text.lower()
    starts = range((step - _SLICE) // 2, step * _SLICES, step)
    return " ".join(text[start : start + _SLICE] for start in starts).lower()


def _scores(samples: pl.DataFrame) -> pl.DataFrame:
    words = samples.select("index", word=pl.col("text").str.extract_all(r"\p{L}{2,}")).explode("word")
    words = words.group_by("index", "word").agg(uses=pl.len().clip(upper_bound=_MOST_USES))
    weight = (pl.col("weight") + 1).mul(100).round().cast(pl.Int32)  # whole numbers add up alike in any order
    return words.join(_common_words(), on="word").group_by("index", "lang").agg((weight * pl.col("uses")).sum())


def detect(texts: Sequence[str]) -> list[str]:
    """The language of each text. One that says too little takes the language that suits all of them best."""
    samples = pl.DataFrame({"text": list(map(_sample, texts))}, {"text": pl.String}).with_row_index()
    text = pl.col("text")
    foreign = samples.select(text.str.count_matches(r"\p{Latin}") * 2 < text.str.count_matches(r"\p{L}")).to_series()
    latin = samples.filter(~foreign)
    scores = pl.concat(map(_scores, [latin.clear(), *latin.iter_slices(_AT_ONCE)]))
    scores = scores.sort("weight", "lang", descending=[True, False])
    totals = scores.group_by("lang").agg(pl.col("weight").cast(pl.Int64).sum())
    usual = totals.sort("weight", "lang", descending=[True, False])["lang"][0] if len(totals) else "en"
    lead = pl.col("weight").first() - (pl.col("weight") * (pl.col("lang") == usual)).sum()
    best = scores.group_by("index").agg(pl.col("lang").first(), lead=lead).filter(pl.col("lead") >= 100 * _CLEAR_LEAD)
    clear = dict(zip(best["index"], best["lang"], strict=True))
    return [_OTHER_SCRIPT if other else clear.get(n, usual) for n, other in enumerate(foreign)]


def by_language(documents: Sequence[Document]) -> tuple[dict[str, list[Document]], list[Skipped]]:
    """The documents of each language, the language with most text first, and those in languages that we lack."""
    untagged = [document.text for document in documents if not document.lang]
    detected = iter(detect(untagged) if untagged else ())
    groups: dict[str, list[Document]] = {}
    sizes: Counter[str] = Counter()
    skipped = []
    for document in documents:
        tag = document.lang or next(detected)
        if code := supported_code(tag):
            groups.setdefault(code, []).append(document)
            sizes[code] += len(document.text)
        else:
            reason = f"its language ({tag}) is not one of {', '.join(SUPPORTED)}. If that is wrong, give --lang."
            skipped.append(Skipped(document.id, reason))
    return {code: groups[code] for code in sorted(groups, key=lambda code: (-sizes[code], code))}, skipped
