"""Evidence from the encoder: near labels, near words, and a space in which a term lies near its parent."""

from collections.abc import Mapping
from functools import cached_property, reduce

import numpy as np
from scipy.sparse import csr_array

from onto_induce.analysis.arrays import Columns, Floats, ranks, unit
from onto_induce.analysis.matrices import in_order, row_numbers, with_values
from onto_induce.analysis.taxonomy.domain import Domain
from onto_induce.analysis.taxonomy.lexicon import Lexicon
from onto_induce.analysis.taxonomy.pairs import Pairs, relative, strongest
from onto_induce.analysis.taxonomy.source import Reasons, Source, of_both
from onto_induce.analysis.taxonomy.space import Space
from onto_induce.analysis.taxonomy.vectors import centred, nearest, nearest_among, products
from onto_induce.model import Evidence
from onto_induce.text.general import general_model, zipf

_NEAR = 20
_RARE = 3.3  # Zipf


def _log_total(scores: csr_array) -> Floats:
    return np.log(with_values(scores, np.exp(scores.data)).sum(axis=1) + 1e-9)


def _word_vectors(domain: Domain, lexicon: Lexicon) -> Floats:
    """To save time, a rare word that only one term has takes that term's vector."""
    owners = lexicon.bags.T.tocsr()
    common = zipf(general_model(domain.language.code), lexicon.words) >= _RARE
    wanted = np.flatnonzero((np.diff(owners.indptr) > 1) | common)
    vectors = domain.vectors[owners.indices[owners.indptr[:-1]]]
    vectors[wanted] = domain.embed([lexicon.words[n] for n in wanted])
    return vectors


class Embeddings(Source):
    def __init__(self, domain: Domain, lexicon: Lexicon, space: Space) -> None:
        self.lexicon, self.raw, self.space, self.fitted = lexicon, domain.vectors, space, bool(space.hidden.any())
        self.vectors, words = centred(self.raw), _word_vectors(domain, lexicon)
        self.near = nearest(self.vectors, self.vectors, _NEAR)
        self.density = self.near.sum(axis=1) / _NEAR
        self.up, self.down = space.place(self.raw)
        self.above = nearest(self.up, self.down, _NEAR)
        word_up, word_down = space.place(words)
        self.head_up, self.head_down = word_up[lexicon.head], word_down[lexicon.head]
        self.modifier_down = word_down[lexicon.modifiers[:, 0]]
        self.modified = lexicon.modified
        self.total = _log_total(self.above)
        self.chance = with_values(self.above, np.exp(self.above.data - self.total[row_numbers(self.above)]))
        self.words, self.word_centre = centred(words), words.mean(axis=0)
        alike = nearest(self.words, self.words, 8)
        self.alike = with_values(alike, np.clip((alike.data - 0.35) / 0.4, 0, 1))
        self.akin = lexicon.bags @ self.alike + lexicon.bags
        self.modifiers = unit(reduce(np.add, (self.words.take(column, axis=0) for column in lexicon.modifiers.T)))

    def proposals(self) -> list[csr_array]:
        hubs = np.sort(np.argsort(-self.chance.sum(axis=0), kind="stable")[: 20 + len(self.raw) // 25])
        among_hubs = nearest_among(self.up, hubs, self.down[hubs], 10)
        return [strongest(self.chance, 12), among_hubs]

    def long_shots(self) -> list[csr_array]:
        return [strongest(self.near, 5)]

    @cached_property
    def likeness(self) -> dict[str, csr_array]:
        return {"meaning": strongest(self.near, 12).power(3)}

    @property
    def profiles(self) -> dict[str, Floats]:
        return {"meaning": self.vectors}

    def features(self, pairs: Pairs) -> Columns:
        child, parent, head = pairs.child, pairs.parent, self.lexicon.head
        cosine, upward = (
            products(self.vectors, child, self.vectors, parent),
            products(self.up, child, self.down, parent),
        )
        near_rank = with_values(self.near, 1 / (1 + ranks(row_numbers(self.near), self.near.data)))
        head_cosine = products(self.words, head[child], self.words, head[parent])
        akin = self.lexicon.coverage("akin", pairs, self.akin)
        modified = self.modified[parent]
        # What a parent's modifiers add to its head. "Brain disorder" is near every disorder, but through its head.
        gain = upward * modified - products(self.up, child, self.head_down, parent, modified)
        found = {
            "fitted": np.full(len(pairs), self.fitted),
            "cosine": cosine,
            "raw_cosine": products(self.raw, child, self.raw, parent),
            "rank": pairs.of(near_rank),
            "rank_reversed": pairs.reverse(near_rank),
            "upward": upward,
            "upward_share": upward - self.total[child],
            "upward_lead": upward - products(self.up, parent, self.down, child),
            "head_upward": products(self.head_up, child, self.down, parent),
            "head_cosine": head_cosine,
            "modifier_cosine": products(self.vectors, child, self.modifiers, parent, modified),
            "modifier_gain": gain,
            "narrower": np.maximum(head_cosine - 0.3, 0) * modified * ~self.modified[child],
            "rival": np.maximum(head_cosine - 0.3, 0) * modified * (1 - np.minimum(akin["akin_modifier"], 1)),
            "head_loss": np.minimum(upward - products(self.up, child, self.modifier_down, parent, modified), 0)
            * modified,
            "modifier_loss": np.minimum(gain, 0),
            "modifiers_cosine": products(
                self.modifiers, child, self.modifiers, parent, self.modified[child] & modified
            ),
            **akin,
            **of_both("density", self.density, pairs),
            **of_both("total", self.total, pairs),
            **of_both("generality", self.down[:, -1], pairs),
            **of_both("centrality", self.raw @ unit(self.raw.mean(axis=0, keepdims=True))[0], pairs),
            **of_both("pull", np.log(0.1 + self.chance.sum(axis=0)), pairs),
        }
        return found

    def reasons(self, pairs: Pairs) -> Reasons:
        return ((n, Evidence("close in meaning")) for n in np.flatnonzero(pairs.of(self.chance) > 0.08).tolist())


class Wording(Source):
    """The meaning of the words that are used of a term, against the meaning of a parent's label."""

    def __init__(self, embeddings: Embeddings, said: Mapping[str, csr_array]) -> None:
        self.labels, self.lexicon = embeddings.vectors, embeddings.lexicon
        self.modifiers, self.modified = embeddings.modifiers, embeddings.modified
        said = {name: relative(strongest(found, 30)) for name, found in said.items()}
        self.vectors = {name: unit(found @ embeddings.words) for name, found in said.items()}
        self.worded = {name: np.diff(found.indptr) > 0 for name, found in said.items()}
        self.akin = {name: in_order(found @ embeddings.alike) for name, found in said.items()}

    def proposals(self) -> list[csr_array]:
        return [strongest(nearest(self.vectors["said"], self.labels, 4), 4)]

    @property
    def profiles(self) -> dict[str, Floats]:
        return {name: centred(vectors) for name, vectors in self.vectors.items()}

    def features(self, pairs: Pairs) -> Columns:
        found = {}
        for name, vectors in self.vectors.items():
            child, parent, worded = pairs.child, pairs.parent, self.worded[name][pairs.child]
            found[f"{name}_cosine"] = products(vectors, child, self.labels, parent, worded)
            found[f"{name}_both"] = products(vectors, child, vectors, parent, worded & self.worded[name][parent])
            found[f"{name}_modifiers"] = products(
                vectors, child, self.modifiers, parent, worded & self.modified[parent]
            )
            covered = self.lexicon.coverage(f"{name}_akin", pairs, self.akin[name])
            found |= {key: np.log1p(values) for key, values in covered.items()}
        return found
