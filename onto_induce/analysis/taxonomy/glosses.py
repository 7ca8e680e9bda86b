"""For a thorough run: each term embedded with its definition or contexts, and in a frame that asks for a class."""

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from onto_induce.analysis.arrays import Columns, Floats, ranks
from onto_induce.analysis.matrices import with_values
from onto_induce.analysis.taxonomy.domain import Domain
from onto_induce.analysis.taxonomy.embeddings import Embeddings
from onto_induce.analysis.taxonomy.pairs import Pairs, strongest
from onto_induce.analysis.taxonomy.source import Source
from onto_induce.analysis.taxonomy.vectors import centred, nearest, products

_LONGEST = 32  # tokens of a definition
_WINDOW = 8  # tokens on each side of a mention
_MENTIONS = 3


def _glosses(domain: Domain, definitions: pl.DataFrame | None) -> list[str]:
    """Each label with its surest definition, or else with a few of its contexts."""
    index, mentions, texts = domain.index, domain.mentions.outermost(), [[labels[0] + ":"] for labels in domain.labels]
    if definitions is not None:
        best = definitions.sort("weight", descending=True, maintain_order=True).unique("child", keep="first")
        for child, first, stop in best.filter(pl.col("weight") > 0.3).select("child", "first", "stop").iter_rows():
            texts[child].append(index.text(first, min(stop, first + _LONGEST)))
    undefined = np.array([len(text) == 1 for text in texts])[mentions.term]
    mentions = mentions.select(undefined & (ranks(mentions.term, mentions.first * 0.6180339887 % 1) < _MENTIONS))
    sentence = index.sentence_at(mentions.first)
    first = np.maximum(mentions.first - _WINDOW, index.sentences[sentence])
    stop = np.minimum(mentions.stop + _WINDOW, index.sentences[sentence + 1] - 1)
    for term, text in zip(mentions.term, index.texts(first, stop), strict=True):
        texts[term].append(text)
    return [" ".join(text) for text in texts]


class Glosses(Source):
    def __init__(self, domain: Domain, definitions: pl.DataFrame | None, embeddings: Embeddings) -> None:
        assert domain.encoder
        self.embeddings = embeddings
        framed = domain.encoder.encode([f"a kind of {labels[0]}" for labels in domain.labels], domain.progress)
        glosses = (
            framed if definitions is None else domain.encoder.encode(_glosses(domain, definitions), domain.progress)
        )
        self.vectors = {"framed": centred(framed), "gloss": centred(glosses)}
        self.up = embeddings.space.place(glosses)[0]

    def proposals(self) -> list[csr_array]:
        return [nearest(self.up, self.embeddings.down, 6)]

    @property
    def likeness(self) -> dict[str, csr_array]:
        near = strongest(nearest(self.vectors["gloss"], self.vectors["gloss"], 12), 12)
        return {"gloss": with_values(near, near.data**3)}

    @property
    def profiles(self) -> dict[str, Floats]:
        return {"gloss": self.vectors["gloss"]}

    def features(self, pairs: Pairs) -> Columns:
        child, parent, gloss = pairs.child, pairs.parent, self.vectors["gloss"]
        return {
            **{name: products(vectors, child, vectors, parent) for name, vectors in self.vectors.items()},
            "to_label": products(gloss, child, self.vectors["framed"], parent),
            "from_label": products(self.vectors["framed"], child, gloss, parent),
            "upward": products(self.up, child, self.embeddings.down, parent),
        }
