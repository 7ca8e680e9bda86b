"""A reference ontology as background knowledge: each term's sense there, and the terms that lie above that sense."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

import numpy as np
from scipy.sparse import csr_array

from onto_induce.analysis.matrices import sparse
from onto_induce.analysis.taxonomy.decoding import Scores
from onto_induce.analysis.taxonomy.domain import Domain
from onto_induce.analysis.taxonomy.pairs import Pairs, present, strongest
from onto_induce.analysis.taxonomy.source import Reasons, Source
from onto_induce.hierarchy import parents, reachable
from onto_induce.labels import may_be_in
from onto_induce.model import Evidence, Thesaurus
from onto_induce.text.language import Language
from onto_induce.text.vocabulary import term_identities

_TRUST = 0.9  # in a link of the reference, once the senses are right
_SILENCE = 0.5  # what is left of our own odds when the reference knows both terms and does not link them
_SENSES = 8


def labelled(reference: Thesaurus, language: Language) -> list[tuple[str, str]]:
    """The IRI and text of each label in the language or in none, of the concepts that stand in a hierarchy."""
    linked = {end for iri, above in parents(reference).items() if above for end in (iri, *above)}
    return [
        (concept.iri, label.text)
        for concept in reference.concepts.values()
        if concept.iri in linked and not concept.deprecated
        for label in concept.labels
        if label.kind != "hidden" and may_be_in(label.lang, language.code)
    ]


def senses(domain: Domain, reference: Thesaurus) -> dict[int, list[str]]:
    """The concepts that share a label with each term, in the reference's own order."""
    known, concepts = labelled(reference, domain.language), defaultdict(list)
    for (iri, _), identity in zip(known, term_identities([text for _, text in known], domain.language), strict=True):
        concepts[identity].append(iri)
    own = [(term, label) for term, labels in enumerate(domain.labels) for label in labels]
    found: dict[int, list[str]] = {}
    for (term, _), identity in zip(own, term_identities([label for _, label in own], domain.language), strict=True):
        if term not in found and identity in concepts:
            found[term] = list(dict.fromkeys(concepts[identity]))[:_SENSES]
    return found


class Reference(Source):
    """`guess` is what the corpus and the labels say without the reference."""

    def __init__(self, domain: Domain, reference: Thesaurus, guess: Scores, together: csr_array | None) -> None:
        self.domain, self.name = domain, reference.title or reference.iri or "reference ontology"
        self.senses, above = senses(domain, reference), parents(reference)
        self.ancestors = {iri: reachable(above, iri) - {iri} for own in self.senses.values() for iri in own}
        signs = guess.pairs.matrix(guess.ancestor) + (0.5 * together if together is not None else 0)
        self.chance = self._sense_chances(strongest(signs.tocsr(), 30))
        self.above = self._links()
        bridged = self.above @ self.above
        self.direct = self.above - self.above.minimum(2 * bridged)
        self.known = np.isin(np.arange(domain.size), list(self.senses))

    def _owners(self, chance: Mapping[tuple[int, str], float]) -> dict[str, list[tuple[int, float]]]:
        owners = defaultdict(list)
        for (term, iri), share in chance.items():
            owners[iri].append((term, share))
        return owners

    def _sense_chances(self, signs: csr_array) -> dict[tuple[int, str], float]:
        """A sense gains from ancestors that the corpus ties to the term, and from kin among the other terms."""
        prior = _normalised(((t, iri), 1 / (n + 1)) for t, own in self.senses.items() for n, iri in enumerate(own))
        chance = prior
        for _ in range(2):
            owners, below = self._owners(prior), defaultdict[str, float](float)
            for (_, iri), share in chance.items():
                for ancestor in self.ancestors[iri]:
                    below[ancestor] += share
            scored = []
            for (term, iri), share in prior.items():
                row = slice(signs.indptr[term], signs.indptr[term + 1])
                sign = dict(zip(signs.indices[row].tolist(), signs.data[row].tolist(), strict=True))
                tied = sum(
                    sign.get(other, 0) for above in sorted(self.ancestors[iri]) for other, _ in owners.get(above, ())
                )
                nearest = sorted(below[above] - chance[term, iri] for above in self.ancestors[iri])[:3]
                kin = np.log1p(max(0, sum(nearest)) / 3) + np.log1p(below.get(iri, 0))
                scored.append(((term, iri), share * np.exp(4 * min(tied, 1.5) + kin)))
            chance = _normalised(scored)
        return chance

    def _links(self) -> csr_array:
        """The probability that a term's sense lies under another's. A parent is often meant in several senses."""
        owners = self._owners(self.chance)
        links: dict[tuple[int, int, str], float] = defaultdict(float)
        for (child, iri), share in self.chance.items():
            for parent, its in (owner for above in self.ancestors[iri] for owner in owners.get(above, ())):
                links[child, parent, iri] = max(links[child, parent, iri], share * its**0.5 * (child != parent))
        keys = sorted(links)
        return sparse(
            [key[0] for key in keys], [key[1] for key in keys], [links[key] for key in keys], self.domain.square
        )

    def applied(self, scores: Scores) -> Scores:
        """The scores with the reference's links added, and lowered where it knows better."""
        own = scores.pairs
        pairs = Pairs.among([own.matrix(np.ones(len(own))), present(self.above)])
        ancestor, direct = (pairs.of(own.matrix(values)) for values in (scores.ancestor, scores.direct))
        above, both = _TRUST * np.minimum(pairs.of(self.above), 1), self.known[pairs.child] & self.known[pairs.parent]
        kept = np.where(both & (above < 0.1), _SILENCE, 1) * (1 - pairs.reverse(self.above).clip(0, _TRUST))
        ancestor = ancestor * kept / (1 - ancestor + ancestor * kept)
        direct = direct * kept * (1 - above) + _TRUST * np.minimum(pairs.of(self.direct), 1)
        ancestor = (1 - (1 - ancestor) * (1 - above)).astype(np.float32)
        return Scores(pairs, ancestor, np.minimum(direct, ancestor).astype(np.float32))

    def reasons(self, pairs: Pairs) -> Reasons:
        evidence = Evidence("reference ontology", document=self.name)
        return ((n, evidence) for n in np.flatnonzero(pairs.of(self.above) > 0.1).tolist())


def _normalised(scored: Iterable[tuple[tuple[int, str], float]]) -> dict[tuple[int, str], float]:
    """Scores of senses as shares of each term's total."""
    scores, totals = dict(scored), defaultdict[int, float](float)
    for (term, _), score in scores.items():
        totals[term] += score
    return {(term, iri): float(score / totals[term]) for (term, iri), score in scores.items()}
