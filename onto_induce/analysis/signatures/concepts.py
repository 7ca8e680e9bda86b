"""Signatures that set each concept of a thesaurus against all the others."""

from collections.abc import Mapping, Sequence

import numpy as np
from scipy.sparse import csr_array

from onto_induce.analysis.contexts import Bag, Contexts, evenly
from onto_induce.analysis.contexts.vectors import WINDOW
from onto_induce.analysis.cooccurrence import windows
from onto_induce.analysis.signatures.lexicon import Lexicon
from onto_induce.analysis.signatures.reference import relative_mentions
from onto_induce.analysis.signatures.signature import Weighted
from onto_induce.analysis.signatures.weighting import by_key, collect, collect_texts, pooled, weigh
from onto_induce.text.index import Index
from onto_induce.text.mentions import Mentions

WORDS = 50
_MOST_CONTEXTS = 300  # of a concept


def _joined(parts: Sequence[Contexts]) -> Mentions:
    owners = np.repeat(np.arange(len(parts), dtype=np.int32), list(map(len, parts)))
    return Mentions(
        owners, np.concatenate([p.first for p in parts]), np.concatenate([p.stop for p in parts]), len(parts)
    )


def _phrase_counts(index: Index, sample: Mentions, phrases: Mentions, names: list[str]) -> Bag:
    """How often each concept is mentioned by several words near each of the others."""
    opens = np.full(len(index.tokens), -1, np.int32)
    opens[phrases.first] = phrases.term
    owner, positions = windows(index, sample, WINDOW)
    rows, columns = sample.term[owner], opens[positions]
    found = (columns >= 0) & (columns != rows)
    counts = csr_array((np.ones(found.sum()), (rows[found], columns[found])), shape=(sample.terms, sample.terms))
    return Bag(counts, names, names)


def concept_signatures(
    lexicon: Lexicon, mentioned: Mapping[str, Contexts], measure: str, top: int = WORDS
) -> dict[str, Weighted]:
    """From each concept's own contexts. A name of several words counts as one word, and its own names do not count."""
    parts, names = list(mentioned.values()), [lexicon.names[iri] for iri in mentioned]
    index, every = parts[0].index, _joined(parts)
    sample = _joined([part.select(evenly(len(part), _MOST_CONTEXTS)) for part in parts])
    phrases = every.select(every.stop - every.first > 1)
    counts = pooled(
        collect(index, sample, skipped=phrases),
        _phrase_counts(index, sample, phrases, [own[0] for own in names]),
    )
    found = by_key(weigh(counts, measure, lexicon.language), counts.keys, top + 5)
    identity = dict(zip(counts.keys, lexicon.identities(counts.words), strict=True))
    return {
        iri: dict([(key, weight) for key, weight in weights.items() if weight and identity[key] not in own][:top])
        for iri, weights, own in zip(mentioned, found, map(set, map(lexicon.identities, names)), strict=True)
    }


def relative_signatures(
    index: Index, lexicon: Lexicon, iris: Sequence[str], query: str, measure: str
) -> dict[str, Weighted]:
    """From what the thesaurus says of each concept, and from the contexts of its monosemous relatives."""
    said = collect_texts([lexicon.description(iri) for iri in iris], lexicon.language)
    counts = pooled(
        collect(index, relative_mentions(index, lexicon, iris, query)), said._replace(matrix=5 * said.matrix)
    )
    return dict(zip(iris, by_key(weigh(counts, measure, lexicon.language), counts.keys, WORDS), strict=True))
