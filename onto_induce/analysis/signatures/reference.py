"""Signatures for the senses that a thesaurus lists, with no labelled context and no sense frequency."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray
from scipy.special import softmax

from onto_induce.analysis.arrays import unit
from onto_induce.analysis.contexts import Contexts, Passage, contexts_of, evenly
from onto_induce.analysis.contexts.ridge import gram
from onto_induce.analysis.contexts.vectors import WINDOW, views
from onto_induce.analysis.matrices import unit_rows
from onto_induce.analysis.senses.similarity import neighbours
from onto_induce.analysis.signatures.labelled import fit_signatures, with_vectors
from onto_induce.analysis.signatures.lexicon import Lexicon
from onto_induce.analysis.signatures.signature import Observed, Signature, log_odds
from onto_induce.analysis.signatures.weighting import by_key, collect, collect_texts, weigh
from onto_induce.progress import Progress, silent
from onto_induce.text.encoder import Encoder
from onto_induce.text.index import Index
from onto_induce.text.mentions import Mentions, find

_PER_RELATIVE = 100  # contexts, so that one common relative does not drown the others
_EMBEDDED = 30  # contexts of a sense's relatives
_HYPONYMS = 12  # whose glosses are embedded
_OWN = 250  # contexts of the term itself
_FEWEST_OWN = 20
_TRUST = 0.28  # scales the log-odds so that confidence matches accuracy
_SCALES = {"breadth": 0.7, "gloss words": 12.0, "relative words": 8.0, "glosses": 14.0, "relatives": 5.0}


@dataclass(frozen=True, slots=True)
class Entry:
    """A term, each of its senses' name and concept, and its contexts."""

    term: str
    senses: Mapping[str, str]
    contexts: Contexts


def relative_mentions(index: Index, lexicon: Lexicon, iris: Sequence[str], query: str) -> Mentions:
    """Where each concept's monosemous relatives occur: a turn for each relative, the nearest first."""
    relatives = [lexicon.relatives(iri, query) for iri in iris]
    names = sorted({name for found in relatives for name in found})
    if not names:
        return Mentions(np.zeros(0, np.int32), np.zeros(0, np.int64), np.zeros(0, np.int64), len(iris))
    mentions = find(index, names)
    rows = {name: own[evenly(len(own), _PER_RELATIVE)] for name, own in zip(names, mentions.by_term(), strict=True)}
    chosen = [_in_turns([rows[name] for name in found]) for found in relatives]
    found = mentions.select(np.concatenate(chosen))
    return Mentions(
        np.repeat(np.arange(len(iris), dtype=np.int32), list(map(len, chosen))), found.first, found.stop, len(iris)
    )


def _in_turns(rows: list[NDArray[np.int64]]) -> NDArray[np.int64]:
    rows = [np.zeros(0, np.int64), *rows]
    return np.concatenate(rows)[np.argsort(np.concatenate([np.arange(len(own)) for own in rows]), kind="stable")]


def reference_signatures(
    entries: Sequence[Entry],
    lexicon: Lexicon,
    *,
    query: str = "W",
    measure: str = "fitted",
    encoder: Encoder | None = None,
    progress: Progress = silent,
) -> Iterator[list[Signature]]:
    """The signatures of each entry's senses. The entries' contexts share one index."""
    if not entries:
        return
    iris = [iri for entry in entries for iri in entry.senses.values()]
    every, at = relative_mentions(entries[0].contexts.index, lexicon, iris, query), 0
    for done, entry in enumerate(entries, 1):
        own = every.select(np.arange(*every.term.searchsorted([at, at + len(entry.senses)])))
        relatives = Mentions(own.term - at, own.first, own.stop, len(entry.senses))
        built = zip(_signatures(entry, lexicon, relatives, measure, encoder), entry.senses.values(), strict=True)
        yield [replace(signature, label=lexicon.label(iri), concept=iri) for signature, iri in built]
        at += len(entry.senses)
        progress("Building signatures", done, len(entries))


def _signatures(
    entry: Entry, lexicon: Lexicon, relatives: Mentions, measure: str, encoder: Encoder | None
) -> list[Signature]:
    """`relatives` are numbered as the entry's senses are."""
    own = entry.contexts
    counts, iris = collect(own.index, relatives), list(entry.senses.values())
    weights = weigh(counts, "tfidf" if measure == "fitted" else measure, lexicon.language)
    if measure != "fitted":
        return [Signature(entry.term, *found) for found in zip(entry.senses, by_key(weights, counts.keys), strict=True)]
    said = collect_texts([lexicon.description(iri) for iri in iris], lexicon.language)
    glossed = by_key(_SCALES["gloss words"] * unit_rows(weigh(said, "tfidf", lexicon.language).sqrt()), said.keys)
    related = by_key(_SCALES["relative words"] * unit_rows(weights.sqrt()), counts.keys)
    breadth = _SCALES["breadth"] * np.log1p(
        [len(lexicon.children([i])) + len(lexicon.descendants(i)) / 5 for i in iris]
    )
    parts = zip(entry.senses, map(_added, glossed, related), breadth.tolist(), strict=True)
    seeds = [Signature(entry.term, sense, words, bias=bias) for sense, words, bias in parts]
    if len(seeds) < 2:
        return seeds
    observed = Observed(own.select(own.sample(_OWN)), encoder)
    if encoder:
        seeds = with_vectors(seeds, _seed_vectors(entry, lexicon, observed, relatives, breadth, encoder), encoder)
    if len(observed.contexts) >= _FEWEST_OWN:
        return list(map(_sum, seeds, _learnt(seeds, observed)))
    return [_sum(seed, seed) for seed in seeds]


def _seed_vectors(
    entry: Entry, lexicon: Lexicon, own: Observed, relatives: Mentions, breadth: NDArray, encoder: Encoder
) -> NDArray[np.float64]:
    """Towards the glosses of each sense, and towards its relatives' contexts with the term put in their place."""
    glosses = np.array([_gloss_vector(entry.term, iri, lexicon, encoder) for iri in entry.senses.values()])
    centre = own.vectors.mean(axis=0) if len(own.contexts) else glosses.mean(axis=0)
    offsets = []
    for found in contexts_of(own.contexts.index, relatives):
        passages = found.select(np.arange(min(len(found), _EMBEDDED))).passages(WINDOW)
        vectors = views(encoder, [passage._replace(term=entry.term) for passage in passages]).reshape(-1, len(centre))
        offsets.append(unit((vectors - centre).sum(axis=0)) * len(vectors) / (len(vectors) + 3))
    moved = _SCALES["relatives"] * np.array(offsets)
    return np.column_stack([_SCALES["glosses"] * glosses + moved, breadth - moved @ centre])


def _gloss_vector(term: str, iri: str, lexicon: Lexicon, encoder: Encoder) -> NDArray[np.float32]:
    def mean(texts: list[str]) -> NDArray[np.float32]:
        return unit(views(encoder, [Passage("", text, "") for text in texts])[:, 0].sum(axis=0))

    def entry(other: str) -> str:
        return f"{', '.join(dict.fromkeys([term, *lexicon.names.get(other, ())]))}: {lexicon.gloss(other)}"

    family = [iri, *lexicon.children([iri])[:_HYPONYMS]]
    named = mean([*map(entry, family), *lexicon.quotes(iri)])
    bare = unit(mean([lexicon.gloss(iri)]) + mean([lexicon.gloss(other) for other in family]))
    return np.concatenate([named, bare, named])


def _learnt(seeds: list[Signature], own: Observed) -> list[Signature]:
    """Signatures from the term's own contexts, as the seeds label each of them together with its neighbours."""
    near, scores = neighbours(gram(own.vectors if own.encoder else own.words.matrix), 10), log_odds(seeds, own)
    targets = softmax(2 * (scores[near].mean(axis=1) + scores / 3), axis=-1)
    return fit_signatures(seeds[0].term, [seed.sense for seed in seeds], own, targets)


def _sum(one: Signature, other: Signature) -> Signature:
    return replace(
        one,
        words=_added(one.words, other.words, _TRUST),
        phrases=_added(one.phrases, other.phrases, _TRUST),
        bias=_TRUST * ((one.bias or 0) + (other.bias or 0)),
        vector=tuple(_TRUST * (a + b) for a, b in zip(one.vector, other.vector, strict=True)),
    )


def _added(one: Mapping[str, float], other: Mapping[str, float], scale: float = 1.0) -> dict[str, float]:
    return {key: scale * weight for key, weight in (Counter(one) + Counter(other)).items()}
