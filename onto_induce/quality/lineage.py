"""A thesaurus's hierarchy, with the ancestors of each concept worked out once."""

from collections import Counter
from collections.abc import Container, Iterator, Mapping
from functools import cached_property

from onto_induce.hierarchy import reachable
from onto_induce.model import Concept

CATCH_ALL = 0.9  # a concept above this share of the concepts that have a parent


class Lineage:
    def __init__(self, parents: Mapping[str, tuple[str, ...]]) -> None:
        self.parents = parents
        self._ancestors: dict[tuple[str, ...], tuple[str, ...]] = {(): ()}  # by parents, which siblings share

    @classmethod
    def of(cls, concepts: Mapping[str, Concept]) -> "Lineage":
        """Links that leave `concepts` are dropped. A concept's surest parent comes first."""

        def parents(concept: Concept) -> tuple[str, ...]:
            links = concept.broader
            if len(links) > 1:
                links = tuple(sorted(links, key=lambda k: (-(k.support.confidence if k.support else 1), k.target)))
            return tuple(link.target for link in links if link.target in concepts)

        return cls({iri: parents(concept) for iri, concept in concepts.items()})

    def ancestors(self, iri: str) -> tuple[str, ...]:
        """In no particular order."""
        known = self._ancestors
        if (parents := self.parents.get(iri, ())) not in known:
            higher = [known.get(self.parents.get(parent, ())) for parent in parents]
            found = reachable(self.parents, iri) if None in higher else set(parents).union(*higher)  # type: ignore[arg-type]
            known[parents] = tuple(found)
        return known[parents]

    def upwards(self, iri: str, stop: Container[str] = ()) -> Iterator[str]:
        """The ancestors, nearest first. The walk goes no higher than a concept in `stop`."""
        seen, queue = {iri}, [iri]
        for node in queue:
            for parent in self.parents.get(node, ()) if node == iri or node not in stop else ():
                if parent not in seen:
                    seen.add(parent)
                    queue.append(parent)
                    yield parent

    def among(self, kept: Mapping[str, str]) -> "Lineage":
        """Only the `kept` concepts, renamed as it says. Links bridge the others, and none follows from the rest."""
        nearest: dict[str, set[str]] = {name: set() for name in kept.values()}
        for iri, name in kept.items():
            nearest[name] |= {kept[above] for above in self.upwards(iri, kept) if above in kept} - {name}
        bridged = Lineage({name: tuple(sorted(above)) for name, above in nearest.items()})
        return Lineage({name: bridged._unimplied(above) for name, above in bridged.parents.items()})

    def _unimplied(self, parents: tuple[str, ...]) -> tuple[str, ...]:
        if len(parents) < 2:
            return parents
        above = {parent: set(self.ancestors(parent)) for parent in parents}
        return tuple(p for p in parents if not any(p in above[q] and q not in above[p] for q in parents))

    @cached_property
    def descendants(self) -> Counter[str]:
        """How many concepts lie below each."""
        siblings = Counter(self.parents.values())
        counts: Counter[str] = Counter()
        for parents, child in {parents: iri for iri, parents in self.parents.items()}.items():
            if (size := siblings[parents]) == 1:
                counts.update(self.ancestors(child))
            else:
                for ancestor in self.ancestors(child):
                    counts[ancestor] += size
        return counts

    @cached_property
    def catch_alls(self) -> frozenset[str]:
        """An indirect link to one of these is true but says nothing."""
        placed = sum(map(bool, self.parents.values()))
        return frozenset(iri for iri, size in self.descendants.items() if size > CATCH_ALL * placed)
