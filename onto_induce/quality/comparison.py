"""A draft laid beside a gold ontology: which concepts correspond, and what the gold says of a link."""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cached_property, partial
from typing import Literal

from onto_induce.model import Concept
from onto_induce.quality.lineage import Lineage
from onto_induce.quality.matching import Hit, Lexicon, Name, heads, keys_of

Verdict = Literal["direct", "ancestor", "trivial", "reversed", "synonyms", "siblings", "unrelated", "unknown"]
RIGHT: tuple[Verdict, ...] = ("direct", "ancestor")
WRONG: tuple[Verdict, ...] = ("reversed", "synonyms", "siblings", "unrelated")


def _closest(hits: list[Hit]) -> frozenset[str]:
    """A gold that has both "glasses" and "glass" means two things. Hidden labels are the last resort."""

    def closeness(hit: Hit) -> tuple[bool, bool]:
        return hit.label.kind != "hidden", hit.is_literal

    best = max(map(closeness, hits))
    return frozenset(hit.concept for hit in hits if closeness(hit) == best)


class Comparison:
    """A draft concept's `senses` are all the gold concepts that one of its labels names."""

    def __init__(self, draft: Mapping[str, Concept], gold: Mapping[str, Concept], lexicon: Lexicon) -> None:
        self.draft, self.gold, self.lexicon = dict(sorted(draft.items())), gold, lexicon
        self.drafted, self.truth = Lineage.of(self.draft), Lineage.of(gold)
        self.names = {iri: lexicon.names(concept) for iri, concept in self.draft.items()}
        hits = lexicon.look_up([name for names in self.names.values() for name in names], gold.values())
        self.bearers = {name: _closest(found) for name, found in hits.items()}
        senses = ((iri, self._borne(names)) for iri, names in self.names.items())
        self.senses = {iri: found for iri, found in senses if found}

    def _borne(self, names: Iterable[Name]) -> frozenset[str]:
        return frozenset().union(*(self.bearers.get(name, ()) for name in names))

    @cached_property
    def linked(self) -> dict[str, frozenset[str]]:
        """The senses that have a place in the gold's hierarchy. Of the others it can tell nothing."""
        truth = self.truth
        placed = (
            (iri, [s for s in senses if truth.parents[s] or truth.descendants[s]])
            for iri, senses in self.senses.items()
        )
        return {iri: frozenset(senses) for iri, senses in placed if senses}

    def above(self, iri: str) -> set[str]:
        """The gold's ancestors of any sense of a draft concept."""
        return set().union(*map(self.truth.ancestors, self.senses.get(iri, ())))

    def parents(self, iri: str) -> set[str]:
        return set().union(*(self.truth.parents[sense] for sense in self.senses.get(iri, ())))

    def judge(self, child: str, parent: str) -> Verdict:
        """The kindest verdict that any pair of senses allows."""
        if child not in self.linked or parent not in self.linked:
            return "unknown"
        lower, upper = self.linked[child], self.linked[parent]
        if upper & self.parents(child):
            return "direct"
        if above := upper & self.above(child):
            return "ancestor" if above - self.truth.catch_alls else "trivial"
        if lower & upper:
            return "synonyms"
        if lower & self.above(parent):
            return "reversed"
        return "siblings" if self.parents(child) & self.parents(parent) else "unrelated"

    def choose(self, hierarchy: Lineage) -> dict[str, str]:
        """One sense for each concept: the one under which the gold confirms most of `hierarchy` around it."""
        support: Counter[tuple[str, str]] = Counter()
        ambiguous = {iri for iri, senses in self.senses.items() if len(senses) > 1}
        for iri, senses in self.senses.items() if ambiguous else ():
            others = (self.senses.keys() if iri in ambiguous else ambiguous) & set(hierarchy.ancestors(iri))
            for sense in senses if others else ():
                above = set(self.truth.ancestors(sense))
                pairs = [(other, upper) for other in others for upper in self.senses[other] & above]
                support.update(pairs)
                support[iri, sense] += len(pairs)

        def merit(iri: str, sense: str) -> tuple[object, ...]:
            named = [sense in self.bearers.get(name, ()) for name in self.names[iri]]
            return sense == iri, support[iri, sense], sum(named), named, self.truth.descendants[sense], sense

        return {iri: max(senses, key=partial(merit, iri)) for iri, senses in self.senses.items()}

    @cached_property
    def keys(self) -> dict[Name, str]:
        """The lemmas of the draft's labels, and of the labels of their senses and all that is above those."""
        near = set().union(*self.senses.values(), *map(self.above, self.senses))
        theirs = (name for iri in near for name in self.gold_names(iri))
        return keys_of([*(name for names in self.names.values() for name in names), *theirs])

    def gold_names(self, iri: str) -> list[Name]:
        return self.lexicon.names(self.gold[iri])

    def head_word_hierarchy(self) -> Lineage:
        """The baseline: each concept under the one whose preferred label is the longest head of its own."""
        preferred = {iri: names[0] for iri, names in self.names.items() if names}
        owners = {(self.keys[name], name.lang): iri for iri, name in reversed(preferred.items())}

        def parent(name: Name) -> tuple[str, ...]:
            found = (owners.get((head, name.lang)) for head in heads(self.keys[name], name.lang))
            return next(((iri,) for iri in found if iri), ())

        return Lineage({iri: parent(preferred[iri]) if iri in preferred else () for iri in self.draft})
