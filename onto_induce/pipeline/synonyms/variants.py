"""The variants of concepts' labels that the corpus uses."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from onto_induce.analysis.acronyms import Acronym
from onto_induce.analysis.phrases import Spans
from onto_induce.analysis.variants import order_variants, stands_alone, substitutions
from onto_induce.model import Support
from onto_induce.pipeline.synonyms.names import in_capitals
from onto_induce.pipeline.terminology import Terminology
from onto_induce.text.language import Language
from onto_induce.text.mentions import find
from onto_induce.text.vocabulary import term_keys

_CONFIDENCE = 0.9  # not fitted
_SURE_ACRONYM = 0.8
_REORDERED, _SHORTENED, _SPELLED_OUT = "word order variant", "variant with an acronym", "variant spelled out"


class Variant(NamedTuple):
    label: str
    text: str
    uses: int
    support: Support


def _expansions(acronyms: Sequence[Acronym], language: Language) -> dict[str, str]:
    """The lemmas of the acronyms that have one expansion, or nearly so, and those of that expansion."""
    sure = [a for a in acronyms if a.confidence >= _SURE_ACRONYM and in_capitals(a.short.text)]
    keys = term_keys([phrase.text for a in sure for phrase in (a.short, a.long)], language)
    pairs, uses = Counter(zip(keys[::2], keys[1::2], strict=True)), Counter(keys[::2])
    return {short: long for (short, long), count in pairs.items() if count >= 0.75 * uses[short]}


def _proposals(terminology: Terminology, acronyms: Sequence[Acronym]) -> Iterator[tuple[str, str, str]]:
    """A preferred label, the lemmas of a variant, and the method."""
    language = terminology.index.language
    longs = _expansions(acronyms, language)
    shorts = {long: short for short, long in longs.items()}
    for concept, keys in zip(terminology.concepts, terminology.keys, strict=True):
        label, key = concept.name(), keys[0].lemma
        written = {word.lower(): longs.get(word.lower(), "") for word in label.split() if in_capitals(word)}
        yield from ((label, variant, _REORDERED) for variant in order_variants(key, language))
        yield from ((label, variant, _SHORTENED) for variant in substitutions(key, shorts))
        yield from ((label, variant, _SPELLED_OUT) for variant in substitutions(key, written))


def attested_variants(terminology: Terminology, acronyms: Sequence[Acronym]) -> Iterator[Variant]:
    """Those used as a whole noun phrase: twice or, if too long or peculiar to be there by chance, once."""
    index, proposals = terminology.index, list(_proposals(terminology, acronyms))
    mentions = find(index, [variant for _, variant, _ in proposals], acronyms=False)
    spans = Spans(mentions.first, mentions.stop)
    capitals = spans.total(index.vocabulary.matching(r"\p{Lu}.*\p{Lu}")[index.tokens[spans.positions]]) > 0
    shortened = np.array([method == _SHORTENED for _, _, method in proposals], bool)[mentions.term]
    mentions = mentions.select(stands_alone(index, mentions) & (capitals | ~shortened))
    for number, row, uses in zip(*np.unique(mentions.term, return_index=True, return_counts=True), strict=True):
        label, _, method = proposals[number]
        if uses > 1 or method != _REORDERED or len(label.split()) > 2:
            span = int(mentions.first[row]), int(mentions.stop[row])
            yield Variant(label, index.text(*span), int(uses), Support(_CONFIDENCE, (index.evidence(method, *span),)))
