"""Builds the taxonomy of a domain: candidate links, their probabilities, those that are kept, and the reasons."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from onto_induce.analysis.arrays import Ints
from onto_induce.analysis.matrices import row_numbers, sparse
from onto_induce.analysis.taxonomy.decoding import Scores, arrange, decode
from onto_induce.analysis.taxonomy.domain import Domain
from onto_induce.analysis.taxonomy.evidence import Findings, Sources, candidates, with_structure
from onto_induce.analysis.taxonomy.implied import among_first, with_implied_heads
from onto_induce.analysis.taxonomy.pairs import Pairs, cells
from onto_induce.analysis.taxonomy.reference import Reference
from onto_induce.analysis.taxonomy.scoring import Models, score
from onto_induce.model import Evidence

_REASONS = 4


@dataclass(frozen=True, eq=False)
class Taxonomy:
    findings: Findings  # of the terms, and then of the heads that they imply
    sources: Sources
    reference: Reference | None
    scores: Scores
    method: csr_array | None  # the links of the one method that was asked for

    def chosen(self, threshold: float, last_resort: float | None = None) -> Ints:
        """The indexes in `scores` of the links of the hierarchy."""
        if self.method is None:
            return decode(self.scores, threshold, last_resort, self.findings.domain.regime.further_parent)
        order = np.argsort(-self.scores.pairs.of(self.method), kind="stable")
        return arrange(self.scores.pairs, order[self.scores.ancestor[order] >= threshold])

    def reasons(self, indexes: Ints) -> list[tuple[Evidence, ...]]:
        """Why each of these pairs may be a link, the most telling reason first. `indexes` must be sorted."""
        pairs = self.scores.pairs.select(indexes)
        found: list[dict[tuple[str, str], Evidence]] = [{} for _ in indexes]
        for source in [*([self.reference] if self.reference else []), *self.sources.values()]:
            for n, evidence in source.reasons(pairs):
                found[n].setdefault((evidence.quote, "" if evidence.quote else evidence.method), evidence)
        return [tuple(reasons.values())[:_REASONS] or (Evidence("several weak signs"),) for reasons in found]


def _possible(domain: Domain) -> Callable[[Pairs], Pairs]:
    """No term lies under a namesake, nor under another sense of a word than the one that its own mentions hold."""
    _, spelling, senses = np.unique(["".join(words) for words in domain.words], return_inverse=True, return_counts=True)
    held, has_namesake = csr_array(domain.square, dtype=np.float32), senses[spelling] > 1
    for first, stop in domain.index.blocks():
        outer, every = domain.outermost(first, stop), domain.mentions.between(first, stop)
        inner = every.select(has_namesake.take(every.term))
        holder = outer.term[outer.first.searchsorted(inner.first, side="right") - 1]
        held += sparse(holder, inner.term, 1, domain.square)
    by_spelling = sparse(row_numbers(held), spelling[held.indices], held.data, domain.square)

    def among(pairs: Pairs) -> Pairs:
        in_any_sense = cells(by_spelling, pairs.child, spelling[pairs.parent])
        return pairs.select((spelling[pairs.child] != spelling[pairs.parent]) & (2 * pairs.of(held) >= in_any_sense))

    return among


def _still_open(domain: Domain, pairs: Pairs, guess: Scores) -> Pairs:
    """To save time, a pair that the first scorer has all but ruled out is not scored again."""
    return pairs.select(pairs.of(guess.pairs.matrix(guess.ancestor < domain.regime.ruled_out)) == 0)


def build_taxonomy(domain: Domain, models: Models, method: Callable[[Findings], csr_array] | None = None) -> Taxonomy:
    """The domain needs two terms or more."""
    listed, domain = domain.size, domain if method else with_implied_heads(domain)
    findings, possible = Findings(domain, models.space), _possible(domain)
    guess = score([models.first], findings.sources, possible(candidates(findings.sources)))
    reference = None
    if domain.reference and not method:
        together = findings.text.cooccurrence.units["sentence"].terms if findings.text else None
        reference = Reference(domain, domain.reference, guess, together)
        guess = reference.applied(guess)
    sources = with_structure(findings.sources, guess)
    links = method(findings) if method else None
    pairs = _still_open(domain, candidates(sources), guess) if links is None else Pairs.among([links])
    # Alone, the final scorer repeats a wrong first guess too readily.
    scores = score([models.first, models.final], sources, possible(pairs))
    scores = among_first(reference.applied(scores) if reference else scores, listed)
    return Taxonomy(findings, sources, reference, scores, links)
