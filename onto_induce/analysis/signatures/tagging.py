"""Where a text mentions the concepts of a thesaurus, and which concepts each mention could be."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy.special import softmax

from onto_induce.analysis.contexts import Contexts
from onto_induce.analysis.contexts.doubt import doubtful
from onto_induce.analysis.signatures.lexicon import Lexicon
from onto_induce.analysis.signatures.reference import Entry, reference_signatures
from onto_induce.analysis.signatures.signature import Observed, Signature, log_odds
from onto_induce.progress import Progress, silent
from onto_induce.text.encoder import Encoder
from onto_induce.text.index import Index
from onto_induce.text.language import Kind
from onto_induce.text.memo import Memo
from onto_induce.text.mentions import find

_SAME_DOCUMENT = 2.0  # log-odds for a concept, in a document that also has an unambiguous name for it


class Candidates(NamedTuple):
    """The mentions that could be any of the same concepts."""

    iris: tuple[str, ...]
    contexts: Contexts

    def term(self, lexicon: Lexicon) -> str:
        """The name that the concepts share."""
        first, *others = (lexicon.names[iri] for iri in self.iris)
        shared = set(lexicon.identities(first)).intersection(*map(lexicon.identities, others))
        return next((name for name in first if lexicon.identities([name])[0] in shared), first[0])


def candidates(index: Index, lexicon: Lexicon) -> list[Candidates]:
    """Only the longest of nested names counts, and a name that is a function word never does."""
    iris = sorted(filter(lexicon.is_noun, lexicon.names))
    if not iris:
        return []
    mentions = find(index, [lexicon.names[iri] for iri in iris]).outermost()
    tokens = index.tokens[mentions.first]
    word = (index.vocabulary.kind[tokens] == Kind.WORD) | index.vocabulary.matching(r"^\p{Lu}{2}")[tokens]
    mentions = mentions.select(word | (mentions.stop - mentions.first > 1))
    table = pl.DataFrame({"first": mentions.first, "stop": mentions.stop, "concept": mentions.term})
    spans = table.group_by("first", "stop", maintain_order=True).agg(pl.col("concept").unique().sort())
    groups = spans.group_by("concept", maintain_order=True).agg("first", "stop")
    return [
        Candidates(tuple(iris[n] for n in concepts), Contexts(index, np.array(first), np.array(stop)))
        for concepts, first, stop in groups.iter_rows()
    ]


def choices(
    found: Sequence[Candidates], lexicon: Lexicon, encoder: Encoder | None, progress: Progress = silent
) -> list[NDArray[np.float64]]:
    """For each group, the probability of each of its concepts in each of its contexts."""
    sure = {iris[0]: contexts.documents for iris, contexts in found if len(iris) == 1}
    unsure = [n for n, group in enumerate(found) if len(group.iris) > 1]
    entries = [Entry(found[n].term(lexicon), {iri: iri for iri in found[n].iris}, found[n].contexts) for n in unsure]
    memo = Memo()  # for the contexts that a term's signatures are learnt from
    encoder = encoder and replace(encoder, memo=memo)
    built = reference_signatures(entries, lexicon, encoder=encoder)
    scores = [np.ones((len(group.contexts), 1)) for group in found]
    for done, (n, signatures) in enumerate(zip(unsure, built, strict=True), 1):
        iris, contexts = found[n]
        named = np.transpose([np.isin(contexts.documents, sure.get(iri, ())) for iri in iris])
        scores[n] = _probabilities(signatures, contexts, _SAME_DOCUMENT * named, encoder)
        memo.used.clear()
        progress("Disambiguating", done, len(unsure))
    return scores


def _probabilities(
    signatures: Sequence[Signature], contexts: Contexts, prior: NDArray, encoder: Encoder | None
) -> NDArray[np.float64]:
    found = softmax(log_odds(signatures, Observed(contexts)) + prior, axis=-1)
    if encoder:
        rows = doubtful(found.max(axis=1))
        found[rows] = softmax(log_odds(signatures, Observed(contexts.select(rows), encoder)) + prior[rows], axis=-1)
    return found


def concept_contexts(
    index: Index, lexicon: Lexicon, encoder: Encoder | None, progress: Progress = silent
) -> dict[str, Contexts]:
    """The contexts of each concept that the text mentions, in the order of the IRIs."""
    found, parts = candidates(index, lexicon), defaultdict(list)
    for (iris, contexts), scores in zip(found, choices(found, lexicon, encoder, progress), strict=True):
        for number in np.unique(best := scores.argmax(axis=1)):
            parts[iris[number]].append(np.array([contexts.first, contexts.stop])[:, best == number])
    return {iri: Contexts(index, *np.hstack(parts[iri])) for iri in sorted(parts)}
