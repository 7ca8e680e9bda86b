"""Co-occurrence graphs (Nazar 2010, chapter 6): the informative phrases around a term, and how they meet."""

from collections import Counter
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from onto_induce.text.general import GeneralModel, general_model, zipf
from onto_induce.text.index import Index, ranges
from onto_induce.text.language import Kind
from onto_induce.text.mentions import Mentions

_LONGEST_NODE = 3  # words
_FEW_DOCUMENTS = 30  # in a smaller sample, a phrase from one document is no outlier
_NESTED = 0.8  # a phrase gives way to a longer one that accounts for this share of its contexts


@dataclass(frozen=True, slots=True)
class GraphSettings:
    """The parameters of section 6.2.1."""

    window: int = 15  # words on each side
    max_nodes: int = 30
    min_frequency: int = 4  # contexts
    min_information: float = 4.0  # bits against the general language; it rises until `max_nodes` are left
    numbers: bool = False
    outliers: bool = False  # keep phrases that only one document has


@dataclass(frozen=True, slots=True)
class TermGraph:
    """A term's neighbourhood. Every node has an arc to the term, and to the nodes that share a context with it."""

    nodes: tuple[str, ...]  # the commonest spelling of each
    information: NDArray[np.float64]  # bits
    contexts: csr_array  # occurrences of the term by nodes, 1 where the node is in the window

    @property
    def frequency(self) -> NDArray[np.int64]:
        return np.asarray(self.contexts.sum(axis=0), np.int64)

    def arcs(self) -> csr_array:
        """The share of contexts that hold both nodes; formula 8 is its logarithm. The diagonal is the term's arc."""
        return csr_array(self.contexts.T @ self.contexts) / max(1, self.contexts.shape[0])


def windows(index: Index, occurrences: Mentions, words: int) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """The positions of the words around each occurrence, across sentences but within its document.

    Returns which occurrence each belongs to, and the position.
    """
    document = index.document_at(occurrences.first)
    opening, closing = (
        index.sentences[index.sentence_document.searchsorted(document, side)] for side in ("left", "right")
    )
    steps, found = np.arange(2 * words + 4), []
    for positions in (occurrences.first[:, None] - 1 - steps, occurrences.stop[:, None] + steps):
        inside = (positions >= opening[:, None]) & (positions < closing[:, None])
        word = inside & (index.vocabulary.kind[index.tokens.take(positions, mode="clip")] >= Kind.NUMBER)
        found.append(np.where(word & (word.cumsum(axis=1) <= words), positions, -1))
    table = np.hstack([found[0][:, ::-1], found[1]])
    return np.nonzero(table >= 0)[0], table[table >= 0]


def _phrases(index: Index, context: NDArray, positions: NDArray, numbers: bool) -> tuple[NDArray, ...]:
    """The context, start, length and hash of each n-gram that starts and ends with a content word."""
    tokens = index.tokens[positions]
    kind, (value, shift) = index.vocabulary.kind[tokens], index.vocabulary.hashed
    content = (kind == Kind.WORD) | (numbers & (kind == Kind.NUMBER))
    inner = content | index.vocabulary.among(index.language.connectors)[tokens]
    goes_on = np.append((np.diff(positions) == 1) & (np.diff(context) == 0) & inner[1:], False)
    at = np.flatnonzero(content)
    hashes, found = value[tokens[at]], []
    for length in range(1, _LONGEST_NODE + 1):
        whole = content[at + length - 1]
        found.append((context[at[whole]], positions[at[whole]], np.full(whole.sum(), length), hashes[whole]))
        going = goes_on[at + length - 1]
        at = at[going]
        hashes = hashes[going] * shift[tokens[at + length]] + value[tokens[at + length]]
    return tuple(np.concatenate(column) for column in zip(*found, strict=True))


def _presence(rows: NDArray, columns: NDArray, shape: tuple[int, int]) -> csr_array:
    return (csr_array((np.ones(len(rows), np.float32), (rows, columns)), shape=shape) > 0).astype(np.float32)


def term_graph(
    index: Index, occurrences: Mentions, settings: GraphSettings | None = None, general: GeneralModel | None = None
) -> TermGraph:
    """The graph of the term that has these occurrences."""
    settings, vocabulary = settings or GraphSettings(), index.vocabulary
    owner, positions = windows(index, occurrences, settings.window)
    context, first, length, hashes = _phrases(index, owner, positions, settings.numbers)
    distinct, example, node = np.unique(hashes, return_index=True, return_inverse=True)
    contexts = _presence(context, node, (len(occurrences), len(distinct)))
    frequency = contexts.sum(axis=0)
    documents = index.document_at(occurrences.first)
    spread = _presence(documents[context], node, (len(index.documents), len(distinct))).sum(axis=0)
    outlier = (spread < 2) & (not settings.outliers and len(np.unique(documents)) > _FEW_DOCUMENTS)
    own = np.isin(
        distinct, vocabulary.hashed.value[index.tokens[ranges(occurrences.first, occurrences.stop - occurrences.first)]]
    )
    kept = np.flatnonzero((frequency >= settings.min_frequency) & ~outlier & ~own)

    # A phrase is as informative as the mean of its content words.
    tokens = index.tokens[ranges(first[example[kept]], length[example[kept]])]
    phrase, content = np.repeat(np.arange(len(kept)), length[example[kept]]), vocabulary.kind[tokens] <= Kind.WORD
    rarity = 9 - zipf(general or general_model(index.language.code), vocabulary.lower.gather(tokens))
    mean_rarity = np.bincount(phrase, rarity * content, len(kept)) / np.bincount(phrase, content, len(kept))
    information = np.log2(frequency[kept] / max(1, len(positions))) + mean_rarity * np.log2(10)

    order = np.argsort(-frequency[kept] * information, kind="stable")
    order = order[information[order] >= settings.min_information][: 3 * settings.max_nodes]
    names = [_commonest(index, first[node == n], length[node == n]) for n in kept[order]]
    free = _not_nested(names, frequency[kept[order]])[: settings.max_nodes]
    return TermGraph(tuple(names[n] for n in free), information[order[free]], contexts[:, kept[order[free]]])


def _commonest(index: Index, first: NDArray, length: NDArray) -> str:
    """Headings give common words capitals, so a spelling in lower case counts for more."""
    step = max(1, len(first) // 20)
    counts = Counter(index.texts(first[::step], (first + length)[::step]))
    return max(counts, key=lambda text: (counts[text] * (4 if text.islower() else 1), text))


def _not_nested(names: list[str], frequency: NDArray) -> list[int]:
    longer = [(n, f" {name.lower()} ") for n, name in enumerate(names) if " " in name]
    return [
        n
        for n, name in enumerate(names)
        if not any(
            m != n and f" {name.lower()} " in text and frequency[m] >= _NESTED * frequency[n] for m, text in longer
        )
    ]
