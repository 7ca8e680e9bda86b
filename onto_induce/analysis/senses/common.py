"""The senses of a term that may have too many contexts to embed them all."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from onto_induce.analysis.contexts import Contexts, doubt
from onto_induce.analysis.contexts.vectors import views
from onto_induce.analysis.senses.induction import Divider, Division, by_expansions, ranked, spread
from onto_induce.text.memo import Memo


def divide_sparingly(divider: Divider, contexts: Contexts, expansions: Sequence[str]) -> Division:
    """As `Divider.divide`, but outside the sample a context is embedded only if its words leave a doubt."""
    encoder = divider.encoder and replace(divider.encoder, memo=Memo())  # the sample is embedded once
    divider = replace(divider, encoder=encoder)
    if not encoder or len(contexts) <= doubt.ALWAYS or by_expansions(contexts, expansions):
        return divider.divide(contexts, expansions)
    rows = contexts.sample(divider.sample)
    found = divider.divide(contexts.select(rows), [expansions[row] for row in rows])
    if found.count == 1:
        return replace(found, labels=np.zeros(len(contexts), np.int64), membership=np.ones(len(contexts)))
    labels, membership = spread(contexts, rows, found.labels, None)
    chosen = np.union1d(rows, doubt.doubtful(membership))
    embedded = contexts.select(chosen)
    topics = views(encoder, embedded.passages(divider.window)).reshape(len(chosen), -1)
    labels[chosen], membership[chosen] = spread(embedded, chosen.searchsorted(rows), found.labels, topics)
    return ranked(labels, membership, found.ambiguity, found.method)
