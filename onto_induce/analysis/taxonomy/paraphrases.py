"""Classes that the text names in other words than the list: "a genetic condition" for "hereditary disease"."""

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from onto_induce.analysis.arrays import Columns, Floats, unit
from onto_induce.analysis.matrices import row_numbers, sparse, with_values
from onto_induce.analysis.tagging import Tag, tag
from onto_induce.analysis.tagging.tags import WORDS, among
from onto_induce.analysis.taxonomy.domain import Domain
from onto_induce.analysis.taxonomy.embeddings import Embeddings
from onto_induce.analysis.taxonomy.pairs import Pairs, shares, strongest
from onto_induce.analysis.taxonomy.source import Reasons, Source, of_both, quotes
from onto_induce.analysis.taxonomy.vectors import nearest, products

_MODIFIERS = 3  # words beside a head that are each tried with it
_LEAST_WEIGHT = 1.0
_SPARE_PHRASES = 400  # embedded beyond one for every ten terms
_COSINES = {"close": 0.65, "loose": 0.5}  # from which a phrase starts to count as a term


def _phrases(domain: Domain, classes: pl.DataFrame) -> pl.DataFrame:
    """For each row, its `head` alone and with each of its modifiers, as a `phrase`."""
    index, head = domain.index, classes["head"].to_numpy()
    tags, lemmas = tag(index).tags, index.vocabulary.lemmas.gather(index.vocabulary.lemma)
    step = 1 if domain.language.head_first else -1
    found, going = [classes.with_columns(phrase=lemmas.gather(index.tokens[head]))], np.arange(len(head))
    for distance in range(1, _MODIFIERS + 1):
        at = head[going] + step * distance
        going, at = (values[among(tags[at], *WORDS, Tag.COMMA)] for values in (going, at))
        word = tags[at] != Tag.COMMA
        parts = [lemmas.gather(index.tokens[positions]) for positions in (head[going[word]], at[word])][::step]
        found.append(classes[going[word]].with_columns(phrase=parts[0] + " " + parts[1]))
    return pl.concat(found)


def _modifier_fit(domain: Domain, phrases: list[str], embeddings: Embeddings, near: csr_array) -> Floats:
    """Whether a term near a phrase says no more than it does: "dried fruit" is near "fruit" and "canned fruit" too."""
    words = [phrase.split(" ") for phrase in phrases]
    modifiers = domain.embed([" ".join(w[1:] if domain.language.head_first else w[:-1]) for w in words])
    phrase, term = row_numbers(near), near.indices
    cosine = products(unit(modifiers - embeddings.word_centre), phrase, embeddings.modifiers, term)
    has_modifier = np.array([len(w) > 1 for w in words])[phrase]
    heads = domain.embed([w[0] if domain.language.head_first else w[-1] for w in words])
    alike = products(unit(heads - embeddings.word_centre), phrase, embeddings.words, embeddings.lexicon.head[term])
    fit = has_modifier * np.clip((cosine - 0.25) / 0.25, 0, 1) * np.clip(alike / 0.4, 0, 1)
    return np.where(embeddings.modified[term], fit, 1)


class Paraphrases(Source):
    """`classes` has the `child`, `weight` and `head` position of each phrase that a term is put under."""

    def __init__(self, domain: Domain, classes: pl.DataFrame, stated: csr_array, embeddings: Embeddings) -> None:
        self.index, self.labels, self.as_parent = domain.index, embeddings.raw, embeddings.down
        found = _phrases(domain, classes)
        totals = found.group_by("phrase").agg(pl.col("weight").sum().round(3)).filter(pl.col("weight") >= _LEAST_WEIGHT)
        totals = totals.sort("weight", "phrase", descending=[True, False]).head(_SPARE_PHRASES + domain.size // 10)
        self.found = found.join(totals.select("phrase").with_row_index("number"), on="phrase", maintain_order="left")
        vectors = domain.embed([*totals["phrase"], ""])
        shape = domain.size, len(vectors)
        self.said = sparse(self.found["child"], self.found["number"], self.found["weight"], shape).log1p()
        near = nearest(vectors, self.labels, 8, own=True)
        fit = _modifier_fit(domain, [*totals["phrase"], ""], embeddings, near)
        self.means = {
            name: with_values(near, fit * np.clip((near.data - at) / 0.15, 0, 1)) for name, at in _COSINES.items()
        }
        self.means["best"] = strongest(self.means["loose"].multiply(near).tocsr(), 1)
        self.scores = {name: self.said @ means for name, means in self.means.items()}
        self.stated = stated.maximum(self.scores["close"])
        self.mean = unit(self.said @ (vectors - self.labels.mean(axis=0)))
        self.up = shares(self.said) @ embeddings.space.place(vectors)[0]

    def proposals(self) -> list[csr_array]:
        return [strongest(sum(self.scores.values()), 8)]

    @property
    def profiles(self) -> dict[str, Floats]:
        return {"classes": self.mean}

    def features(self, pairs: Pairs) -> Columns:
        found = {name: np.log1p(pairs.of(scores)) for name, scores in self.scores.items()}
        return found | {
            "reversed": np.log1p(pairs.reverse(self.scores["close"])),
            "share": pairs.of(shares(self.scores["loose"], 0.5)),
            "stated": np.log1p(pairs.of(self.stated)),
            "stated_share": pairs.of(shares(self.stated, 0.5)),
            **of_both(
                "stated_kinds", np.log1p(with_values(self.stated, np.minimum(self.stated.data, 1)).sum(axis=0)), pairs
            ),
            "cosine": products(self.mean, pairs.child, self.labels, pairs.parent),
            "upward": products(self.up, pairs.child, self.as_parent, pairs.parent),
            **of_both("said", np.log1p(self.said.sum(axis=1)), pairs),
            **of_both("named", np.log1p(self.scores["best"].sum(axis=0)), pairs),
        }

    def reasons(self, pairs: Pairs) -> Reasons:
        best = self.means["best"]
        meant = pl.DataFrame({"number": row_numbers(best).astype(np.uint32), "parent": best.indices})
        found = self.found.join(meant.filter(best.data > 0.6), on="number")
        found = found.with_columns(first="head", stop=pl.col("head") + 1, method=pl.lit("class named in the text"))
        return quotes(self.index, found, pairs, 1)
