"""Heads that a list implies but lacks, such as "disorder" beside "skin disorder" and "brain disorder".

They are scored as terms and then taken out. Else what the text says of a disorder would go to one of its kinds.
"""

from collections import Counter
from dataclasses import replace

import numpy as np

from onto_induce.analysis.taxonomy.decoding import Scores
from onto_induce.analysis.taxonomy.domain import Domain
from onto_induce.analysis.taxonomy.heads import head_word
from onto_induce.analysis.taxonomy.pairs import Pairs, strongest
from onto_induce.text.mentions import Mentions, find

_LEAST_KINDS = 3


def with_implied_heads(domain: Domain) -> Domain:
    """The heads follow the domain's own terms, which keep their numbers."""
    kinds = Counter(head_word(words, domain.language) for words in domain.words)
    heads = sorted(head for head, count in kinds.items() if count >= _LEAST_KINDS and head.isalpha())
    heads = [head for head, terms in zip(heads, domain.named(heads), strict=True) if not terms]
    if not heads:
        return domain
    own, new = domain.mentions, find(domain.index, heads)
    at = own.first.searchsorted(new.first, side="right")  # one word is never the longer of two mentions
    term = np.insert(own.term, at, new.term + domain.size)
    first, stop = np.insert(own.first, at, new.first), np.insert(own.stop, at, new.stop)
    labels = [*domain.labels, *([head] for head in heads)]
    return replace(domain, labels=labels, mentions=Mentions(term, first, stop, len(labels)))


def among_first(scores: Scores, count: int) -> Scores:
    """The scores of the first `count` terms alone. A path through one of the others becomes a link."""
    if count == scores.pairs.size:
        return scores
    ancestor, direct = (scores.pairs.matrix(values) for values in (scores.ancestor, scores.direct))
    own, others = slice(count), slice(count, None)
    ancestor = ancestor[own, own].maximum(strongest(ancestor[own, others], 1) @ ancestor[others, own])
    direct = direct[own, own] + direct[own, others] @ direct[others, own]
    pairs = Pairs.among([ancestor])
    return Scores(pairs, pairs.of(ancestor), np.minimum(pairs.of(direct), pairs.of(ancestor)))
