"""Cognates. Which differences of spelling are regular between the two languages is learnt from known pairs."""

from collections.abc import Iterable, Sequence
from string import ascii_lowercase

import numpy as np
import polars as pl
from numpy.typing import NDArray
from rapidfuzz.distance import Indel, LCSseq, Levenshtein, Prefix
from rapidfuzz.process import cdist, cpdist
from scipy.sparse import csr_array

from onto_induce.analysis.arrays import Columns
from onto_induce.analysis.matrices import sparse
from onto_induce.analysis.translation.matrices import Pairs, best_cells
from onto_induce.analysis.translation.side import Side
from onto_induce.text.general import general_model
from onto_induce.weights.models import Floats

# Greek and Latin stems, as the six languages write them: "phthisis", "tisis", "Phthise".
_LEVELLED = (
    {"ph": "f", "ae": "e", "oe": "e", "æ": "e", "œ": "e", "qu": "c", "k": "c", "z": "c", "h": "", "y": "i"},
    {2 * letter: letter for letter in ascii_lowercase},
)
_ALIKE = 0.55  # below this, differences are not worth telling apart
_NEAREST = 6
_BLOCK = 128
_START = 3  # letters
_LEAST_ZIPF = 1.3
_SHORTEST_STEM = 4
_LARGEST_FAMILY = 40


def _levelled(texts: Iterable[str]) -> pl.Series:
    words = pl.Series(list(texts), dtype=pl.String).str.to_lowercase().str.normalize("NFKD")
    words = words.str.replace_all(r"[^\p{L}\p{N}]", "")
    for letters in _LEVELLED:
        words = words.str.replace_many(letters)
    return words


def levelled(texts: Iterable[str]) -> list[str]:
    return _levelled(texts).to_list()


def best_in_language(words: Sequence[str], code: str) -> Floats:
    """How alike each levelled word is to the nearest word of a language that starts as it does.

    A lookalike is seldom the translation if the language has a closer cognate that the corpus does not use.
    """
    known = _levelled(word for word, value in general_model(code).items() if value >= _LEAST_ZIPF).unique()
    groups = pl.DataFrame({"word": known}).group_by(start=pl.col("word").str.head(_START)).agg("word")
    wanted = pl.DataFrame({"own": pl.Series(words, dtype=pl.String)}).with_row_index()
    wanted = wanted.group_by(start=pl.col("own").str.head(_START)).agg("index", "own")
    best = np.zeros(len(words), np.float32)
    for _, rows, own, others in wanted.join(groups, on="start").iter_rows():
        best[rows] = cdist(own, others, scorer=Indel.normalized_similarity, dtype=np.float32).max(axis=1)
    return best


def levelled_rows(side: Side) -> NDArray[np.object_]:
    """Each phrase as one levelled string, its head first."""
    words = np.array([*levelled(side.words.texts), ""], object)
    return words[side.whole].sum(axis=1)


def nearest(sources: Sequence[str], targets: Sequence[str]) -> tuple[Pairs, Floats]:
    """The few targets that are spelt most like each source, and how alike they are."""
    found, lengths = [], [np.array([len(text) for text in texts], np.float32) for texts in (sources, targets)]
    for start in range(0, max(1, len(sources)), _BLOCK):
        block = slice(start, start + _BLOCK)
        scores = cdist(sources[block], targets, scorer=LCSseq.similarity, dtype=np.float32)
        scores /= np.maximum(lengths[0][block, None], 0.5) / 2 + lengths[1] / 2
        best = best_cells(scores, _NEAREST, _ALIKE)
        found.append((best.source + start, best.target, scores[best]))
    source, target, values = (np.concatenate(column) for column in zip(*found, strict=True))
    return Pairs(source, target), values


def relatives(words: Sequence[str]) -> csr_array:
    """Levelled words that differ only in their endings, as "pulmon" and "pulmonar" do; 1 on the diagonal."""
    table = pl.DataFrame({"word": pl.Series(words, dtype=pl.String)}).with_row_index()
    table = table.with_columns(size=pl.col("word").str.len_chars().cast(pl.Int32))
    stems = pl.concat(
        table.with_columns(stem=pl.col("word").str.head(pl.col("size") - cut), cut=cut).filter(
            pl.col("size") - cut >= _SHORTEST_STEM + (cut > 3)
        )
        for cut in range(6)
    ).filter(pl.len().over("stem") <= _LARGEST_FAMILY)
    cuts = pl.col("cut"), pl.col("cut_right")
    near = stems.join(stems, on="stem").filter(pl.min_horizontal(cuts) <= 1, pl.col("index") != pl.col("index_right"))
    may_be_chance = (pl.min_horizontal(cuts) > 0) & (pl.col("stem").str.len_chars() < 6)
    likeness = 0.97 - 0.06 * pl.sum_horizontal(cuts) - 0.15 * may_be_chance
    near = near.group_by("index", "index_right").agg(likeness=likeness.max())
    every, shape = np.arange(len(words)), (len(words), len(words))
    return sparse(near["index"], near["index_right"], near["likeness"], shape) + sparse(every, every, 1, shape)


def _differences(source: str, target: str) -> list[tuple[str, int]]:
    """Each stretch in which the words differ, marked if it opens or ends them, and its length."""
    found, left, right = [], 0, 0
    for a, b, size in Levenshtein.editops(source, target).as_matching_blocks():
        if a > left or b > right:
            place = "$" if not size else "^" if not left and not right else ""
            found.append((f"{source[left:a]}>{target[right:b]}{place}", max(a - left, b - right)))
        left, right = a + size, b + size
    return found


class Cognates:
    """Pairs of words that look alike, as the differences between them."""

    def __init__(self, sources: Sequence[str], targets: Sequence[str], pairs: Pairs) -> None:
        self.pairs, self._shape = pairs, (len(sources), len(targets))
        words = [(sources[s], targets[t]) for s, t in zip(*(side.tolist() for side in pairs), strict=True)]
        kinds: dict[str, int] = {}
        rows = [
            (n, kinds.setdefault(kind, len(kinds)), size)
            for n, pair in enumerate(words)
            for kind, size in _differences(*pair)
        ]
        self._pair, self._kind, self._size = np.array(rows, np.int64).reshape(-1, 3).T
        self._length = np.array([max(len(a), len(b), 1) for a, b in words])

    def likeness(self, trust: Floats) -> csr_array:
        """From 0 to 1. A difference costs the less, the more of the other pairs that show it are trusted."""
        own = trust[self._pair]
        good = np.bincount(self._kind, own)[self._kind] - own
        regular = good / (good + 0.15 * (np.bincount(self._kind)[self._kind] - 1 - good) + 1)
        cost = np.bincount(self._pair, self._size * (1 - 0.9 * regular), len(self._length))
        return sparse(*self.pairs, np.maximum(1 - cost / self._length, 0.01), self._shape)


def features(sources: NDArray[np.object_], targets: NDArray[np.object_], likeness: Floats, best: Floats) -> Columns:
    """Of levelled phrases, pair by pair. For words, `likeness` comes from `Cognates`, `best` from the language."""
    letters = cpdist(sources, targets, scorer=Indel.normalized_similarity, dtype=np.float32)
    start = cpdist(sources, targets, scorer=Prefix.similarity, dtype=np.float32)
    return {
        "letters": np.maximum(letters, 0.4),
        "many_letters": np.maximum(letters, 0.75),
        "cognate": np.maximum(likeness, 0.5),
        "close_cognate": np.maximum(likeness, 0.8),
        "all_letters": letters == 1,
        "other_start": (start == 0) * np.maximum(letters - 0.4, 0),
        "closer_cognate": np.clip(best - letters, 0, 0.15) * np.clip((letters - 0.45) / 0.2, 0, 1),
        "has_cognate": np.maximum(best, 0.8),
        "same_start": np.minimum(start, 7),
    }


def beyond_chance(found: Columns) -> Columns:
    """Likeness says the more, the longer and the more learned the term is."""
    alike = np.maximum(np.maximum(found["cognate"], found["letters"]) - 0.75, 0)
    return {
        "long_cognate": alike * np.maximum(found["source_letters"] - np.log(5), 0),
        "rare_cognate": alike * found["rarity"],
    }
