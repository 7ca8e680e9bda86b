"""The reference concepts that a concept might be, and the evidence for each: labels, neighbours, domain, wording."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import cached_property
from math import log
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from onto_induce.hierarchy import inverse
from onto_induce.model import Concept
from onto_induce.quality.lineage import Lineage
from onto_induce.quality.matching import Hit, Name, commonness
from onto_induce.quality.reference import Pair, Reference, Row, Said, domain_features, wording_features

_NEIGHBOURS = 30  # of each kind; more add time and no evidence
_COMPARED = ("labels", "ancestors", "children", "siblings", "near", "wide", "branch", "definition", "context", "topic")


class Found(NamedTuple):
    """One name of a concept that names a reference concept too."""

    name: Name
    hit: Hit
    rank: int  # of that concept among the name's senses, from 0


class Candidates:
    """`pairs` and the columns of `features` are in one order."""

    def __init__(self, concepts: Mapping[str, Concept], reference: Reference, hits: Mapping[Name, list[Hit]]) -> None:
        self.concepts, self.reference = concepts, reference
        self.names = {iri: reference.lexicon.names(concept) for iri, concept in concepts.items()}
        self.found = {iri: found for iri in sorted(concepts) if (found := _found(self.names[iri], hits))}
        self.pairs: list[Pair] = [(iri, target) for iri, found in self.found.items() for target in sorted(found)]
        self.hierarchy = Lineage.of(concepts)
        self.children = inverse(dict(sorted(self.hierarchy.parents.items())))

    @cached_property
    def features(self) -> dict[str, NDArray[np.float32]]:
        prior = _normalised({pair: self._prior(*pair) for pair in self.pairs})
        first = domain_features(self.reference, prior)
        belief = _normalised({pair: prior[pair] * np.exp(first[pair]["near"]) for pair in self.pairs})
        domain, said = domain_features(self.reference, belief), {iri: self._said(iri) for iri in self.found}
        wording = wording_features(self.reference, self.pairs, said, self.names)
        rows = {
            pair: {"prior": prior[pair], **self._labels(*pair), **domain[pair], **wording[pair]} for pair in self.pairs
        }
        for iri, found in self.found.items():
            for target, row in self._neighbours(iri).items():
                rows[iri, target] |= row
            _add_leads([rows[iri, target] for target in found])
        names = next(iter(rows.values()), {})
        return {name: np.array([row[name] for row in rows.values()], np.float32) for name in names}

    def _prior(self, iri: str, target: str) -> float:
        ranks = (found.rank if self.reference.is_ranked else 0 for found in self.found[iri][target])
        return sum(1 / (1 + rank) for rank in ranks) ** 1.5

    @cached_property
    def _is_capitalised(self) -> bool:
        """Whether capitals are the thesaurus's style, and so tell nothing of names."""
        firsts = [names[0].text[0] for names in self.names.values() if names]
        return sum(map(str.isupper, firsts)) > 0.7 * len(firsts)

    def _labels(self, iri: str, target: str) -> Row:
        matches, names, other = self.found[iri][target], self.names[iri], self.reference.concepts[target]
        best = matches[0]
        ours, theirs = best.name.text, best.hit.label.text
        capital = ours[0].isupper() and not self._is_capitalised
        known = {found.name for each in self.found[iri].values() for found in each}
        usage = [self.reference.concepts[rival].frequency or 0 for rival in self.found[iri]]
        return {
            "labels": len(matches),
            "labels_missed": len(known) - len(matches),
            "our_preferred": best.name == next(name for name in names if name.lang == best.name.lang),
            "their_preferred": any(found.hit.label.kind == "pref" for found in matches),
            "their_hidden": all(found.hit.label.kind == "hidden" for found in matches),
            "literal": best.hit.is_literal,
            "only_acronym": all(_is_acronym(f.name.text) or _is_acronym(f.hit.label.text) for f in matches),
            "acronym_clash": _is_acronym(ours) != _is_acronym(theirs),
            "case_clash": 0 if self._is_capitalised else capital - theirs[0].isupper() * self._names_have_capitals,
            "words": max(len(found.name.text.replace("-", " ").split()) for found in matches),
            "length": max(len(found.name.text) for found in matches),
            "commonness": min(commonness(found.name) for found in matches),
            "rivals": len(usage) - 1,
            "rank": min(found.rank for found in matches) if self.reference.is_ranked else -1,
            "usage": ((other.frequency or 0) + 1) / (sum(usage) + len(usage)) if self.reference.is_ranked else -1,
            "is_placed": bool(self.reference.lineage.parents[target] or self.reference.lineage.descendants[target]),
        }

    @cached_property
    def _names_have_capitals(self) -> bool:
        labels = [matches[0].hit.label.text for found in self.found.values() for matches in found.values()]
        return sum(label[0].isupper() for label in labels) < 0.7 * len(labels)

    def _said(self, iri: str) -> Said:
        concept = self.concepts[iri]
        related = sorted(link.target for link in concept.related if link.target in self.names)
        around = (*self.hierarchy.parents[iri], *self.children.get(iri, ())[:_NEIGHBOURS], *related[:_NEIGHBOURS])
        return Said(
            matched=[matches[0].name for matches in self.found[iri].values()],
            definitions=self.reference.lexicon.definitions(concept),
            context=[name for other in around for name in self.names[other][:2]] + self.names[iri],
        )

    def _senses(self, iris: Iterable[str]) -> list[dict[str, list[Found]]]:
        return [self.found[iri] for iri in iris if iri in self.found][:_NEIGHBOURS]

    def _neighbours(self, iri: str) -> dict[str, Row]:
        """For each sense, the neighbours that the reference places alike, and those that it knows but does not."""
        lineage, parents = self.reference.lineage, self.hierarchy.parents[iri]
        siblings = (other for parent in parents for other in self.children[parent][: 3 * _NEIGHBOURS] if other != iri)
        related = sorted(link.target for link in self.concepts[iri].related)

        def close(senses: Iterable[str]) -> set[str]:
            above = {parent for sense in senses for parent in lineage.parents[sense]}
            return above.union(senses, *map(lineage.parents.__getitem__, above)) - lineage.catch_alls

        upper = [set(senses) - lineage.catch_alls for senses in self._senses(self.hierarchy.upwards(iri))]
        lower = [set().union(*map(lineage.ancestors, each)) for each in self._senses(self.children.get(iri, ()))]
        beside = [close(senses) for senses in self._senses([*siblings, *related])]
        rows = {}
        for target in self.found[iri]:
            line, near = self.reference.line(target), close([target])
            agree = {
                "ancestors": [not line.isdisjoint(senses) for senses in upper if senses],
                "children": [target in above for above in lower],
                "siblings": [not near.isdisjoint(others) for others in beside],
            }
            rows[target] = {kind: sum(votes) / (len(votes) + 1) for kind, votes in agree.items()}
            rows[target] |= {f"{kind}_against": log(1 + votes.count(False)) for kind, votes in agree.items()}
        return rows


def _found(names: Iterable[Name], hits: Mapping[Name, list[Hit]]) -> dict[str, list[Found]]:
    """By reference concept. Inflections of one label count once."""
    found: dict[str, dict[object, Found]] = {}
    for name in names:
        closest = sorted(hits.get(name, ()), key=lambda hit: not hit.is_literal)
        senses = {concept: rank for rank, concept in enumerate(dict.fromkeys(h.concept for h in hits.get(name, ())))}
        for concept, hit in {hit.concept: hit for hit in reversed(closest)}.items():
            found.setdefault(concept, {}).setdefault(hit.label, Found(name, hit, senses[concept]))
    return {concept: list(matches.values()) for concept, matches in found.items()}


def _normalised(weights: Mapping[Pair, float]) -> dict[Pair, float]:
    totals: dict[str, float] = defaultdict(float)
    for (iri, _), weight in weights.items():
        totals[iri] += weight
    return {pair: weight / totals[pair[0]] for pair, weight in weights.items()}


def _add_leads(rivals: list[Row]) -> None:
    """Adds how far each sense is ahead of the best other one."""
    for name in _COMPARED:
        best = sorted((row[name] for row in rivals), reverse=True)[:2]
        for row in rivals:
            row[f"{name}_lead"] = row[name] - (best[-1] if row[name] == best[0] else best[0])


def _is_acronym(text: str) -> bool:
    return len(text) <= 6 and sum(map(str.isupper, text)) > max(1, len(text) / 2)
