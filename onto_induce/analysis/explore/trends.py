"""Frequency over time, Nazar's two measures of its unevenness (2010, section 7.2.2), and emerging terms."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import xlogy

from onto_induce.errors import InputError
from onto_induce.text.index import Index
from onto_induce.text.language import Kind
from onto_induce.text.mentions import Mentions
from onto_induce.wording import one_of

ORDERS = ("dispersion", "tfidf", "emerging", "fading", "frequency")
_MONTHS = {"month": 1, "quarter": 3, "year": 12, "decade": 120}
_MOST_PERIODS = 60  # when their length is left to us
_RECENT = 0.15  # of the periods


@dataclass(frozen=True, slots=True)
class Trend:
    term: str
    frequency: int
    first: str  # the period in which it appears
    peak: str
    dispersion: float  # formula 22: its highest rate, per thousand words, times the periods that all but lack it
    tfidf: float  # formula 21, in the period that has it most
    emergence: float  # above 0 if it is commoner in the last periods than before, and below 0 if rarer
    counts: tuple[int, ...]
    rates: tuple[float, ...]  # per million words


@dataclass(frozen=True, slots=True)
class Trends:
    periods: tuple[str, ...]  # only those that have text
    trends: tuple[Trend, ...]


class Periods(NamedTuple):
    names: list[str]
    of_document: NDArray[np.int64]  # -1 for one with no date
    words: NDArray[np.float64]


def _length(period: str | None, months: NDArray[np.int64], precise: bool) -> int:
    """In months."""
    if period is None:
        lengths = (*((1, 3) if precise else ()), 12, 60, 120, 600)
        return next((length for length in lengths if np.ptp(months) // length < _MOST_PERIODS), 1200)
    if not (length := _MONTHS.get(period.lower()) or (period.isdecimal() and 12 * min(int(period), 9999))):
        raise InputError(f"{period!r} is no period. Use {', '.join(_MONTHS)} or a number of years.")
    if length < 12 and not precise:
        raise InputError("Some documents are dated by their year only. Use --period year, or a longer one.")
    return length


def _name(start: int, length: int) -> str:
    year, month = divmod(start, 12)
    return {1: f"{year}-{month + 1:02}", 3: f"{year}-Q{month // 3 + 1}", 12: str(year)}.get(
        length
    ) or f"{year}-{year + length // 12 - 1}"


def periods(index: Index, period: str | None = None) -> Periods:
    dated = [number for number, document in enumerate(index.documents) if document.date]
    dates = [index.documents[number].date or "" for number in dated]
    if len(set(dates)) < 2:
        raise InputError("The documents need at least two different dates. Give each record a `date` field.")
    months = np.array([12 * int(date[:4]) + int(date[5:7] or 1) - 1 for date in dates])
    length = _length(period, months, all(len(date) > 4 for date in dates))
    starts, which = np.unique(months // length * length, return_inverse=True)
    of_document = np.full(len(index.documents), -1)
    of_document[dated] = which
    words = np.add.reduceat(index.vocabulary.kind[index.tokens] >= Kind.NUMBER, index.sentences[:-1], dtype=np.int64)
    sizes = np.bincount(of_document[index.sentence_document] + 1, words, len(starts) + 1)[1:]
    return Periods([_name(start, length) for start in starts.tolist()], of_document, np.maximum(sizes, 1))


def _emergence(counts: NDArray, words: NDArray) -> NDArray[np.float64]:
    """The log ratio of the recent to the earlier rate, scaled by the root of its log-likelihood ratio."""
    recent = np.arange(len(words)) >= len(words) - max(1, round(_RECENT * len(words)))
    seen = np.array([counts[:, recent].sum(axis=1), counts[:, ~recent].sum(axis=1)])
    expected = np.outer([words[recent].sum(), words[~recent].sum()], counts.sum(axis=1)) / words.sum()
    likelihood = 2 * xlogy(seen, seen / np.maximum(expected, 1e-9)).sum(axis=0)
    late, early = np.log((seen + 1) / (expected + 1))
    return (late - early) * np.sqrt(np.maximum(likelihood, 0))


def trends(index: Index, terms: Sequence[str], mentions: Mentions, time: Periods, rare: int = 1) -> list[Trend]:
    """A trend for each term that dated documents mention. A period with at most `rare` uses all but lacks it."""
    counts = mentions.matrix(time.of_document[index.document_at(mentions.first)] + 1, len(time.names) + 1)
    counts = counts.toarray()[1:].T.astype(np.int64)
    rates, present = counts / time.words * 1e6, np.maximum(1, np.count_nonzero(counts, axis=1))
    dispersion = rates.max(axis=1) / 1000 * (counts <= rare).sum(axis=1)
    tfidf = (1 + np.log(np.maximum(1, counts.max(axis=1)))) * np.log(len(time.names) / present)
    measures = np.column_stack([dispersion, tfidf, _emergence(counts, time.words)]).tolist()
    return [
        Trend(
            term,
            int(own.sum()),
            time.names[(own > 0).argmax()],
            time.names[rate.argmax()],
            d,
            t,
            e,
            tuple(own.tolist()),
            tuple(rate.round(2).tolist()),
        )
        for term, own, rate, (d, t, e) in zip(terms, counts, rates, measures, strict=True)
        if own.any()
    ]


def ordered(found: Sequence[Trend], by: str) -> list[Trend]:
    one_of(by, ORDERS, "sort order")
    if by in ("emerging", "fading"):
        sign = 1 if by == "emerging" else -1
        return sorted((t for t in found if sign * t.emergence > 0), key=lambda t: (-sign * t.emergence, t.term))
    return sorted(found, key=lambda trend: (-getattr(trend, by), trend.term))
