"""Decides which names are those of one concept."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from onto_induce.analysis.variants import differ_in_one_ending
from onto_induce.model import Support
from onto_induce.pipeline.synonyms.names import Claim, Name, Names

Reason = Claim | Support
_MAIN_SENSE = 0.6  # the share of defining documents that makes an expansion the acronym's meaning everywhere else


@dataclass(eq=False)
class Group:
    """The names of one concept, and the concepts of the input that they came from."""

    concepts: list[int]
    names: dict[Name, Reason | None]  # why each belongs here; nothing for a concept's own label
    units: list[Name]  # a name for each part that only an alias joined to the others
    acronyms: dict[Name, list[Claim]] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Sense:
    """One meaning of an acronym: its expansions, which differ little, and the documents that give them."""

    claims: list[Claim]

    @property
    def documents(self) -> set[str]:
        return set().union(*(claim.documents for claim in self.claims))


class Grouping:
    """Starts with a group for each concept. Unless `merging`, groups gain names but never join."""

    def __init__(self, labels: Sequence[Sequence[Name]], names: Names, merging: bool) -> None:
        self.groups = [Group([number], dict.fromkeys(own), [own[0]]) for number, own in enumerate(labels)]
        self.home = {name: group for group in reversed(self.groups) for name in group.names}
        self.main_sense: dict[Name, Name] = {}  # of each acronym that has one
        self.defining: dict[Name, set[str]] = {}  # the documents that spell out each acronym
        self._names, self._merging = names, merging
        self._unit: dict[Name, Name] = {name: group.units[0] for name, group in self.home.items()}

    def alive(self) -> list[Group]:
        return [group for group in self.groups if group.names]

    def join(self, name: Name, other: Name, reason: Reason, as_alias: bool = False) -> bool:
        """Put two names in one group, if either has a group and merging allows."""
        if name not in self.home:
            name, other = other, name
        group, absorbed = self.home.get(name), self.home.get(other)
        if group is None or group is absorbed or (absorbed and not self._merging):
            return group is not None and group is absorbed
        absorbed = absorbed or Group([], {other: None}, [other])
        group.concepts += absorbed.concepts
        group.names[name] = group.names[name] or reason
        for moved, why in absorbed.names.items():
            group.names[moved], self.home[moved] = why or reason, group
            self._unit[moved] = self._unit.get(moved, moved) if as_alias else self._unit[name]
        group.units += absorbed.units if as_alias else []
        absorbed.names = {}
        return True

    def _senses(self, claims: Sequence[Claim]) -> list[Sense]:
        """The meanings of one acronym, the commonest first. A worse cut of an expansion is no meaning of its own."""
        senses: list[Sense] = []
        for claim in sorted(claims, key=lambda claim: (not claim.explicit, -len(claim.statements))):
            words = self._names.words(claim.main)
            for sense in senses:
                known = self._names.words(sense.claims[0].main)
                same_home = claim.main in self.home and self.home[claim.main] is self.home.get(sense.claims[0].main)
                if same_home or differ_in_one_ending(words, known) or sorted(words) == sorted(known):
                    sense.claims.append(claim)
                    break
                if _overlaps(words, known) or not claim.explicit:
                    break
            else:
                senses.append(Sense([claim]))
        return sorted(senses, key=lambda sense: -len(sense.documents))

    def expand_acronyms(self, claims: Iterable[Claim], room: int) -> dict[Name, list[Sense]]:
        """Join each acronym that is a concept to its commonest expansion, and make up to `room` concepts of others."""
        by_short = defaultdict(list)
        for claim in claims:
            by_short[claim.other].append(claim)
        senses = {short: self._senses(found) for short, found in by_short.items()}
        for short, (first, *others) in senses.items():
            self.defining[short] = set().union(*(claim.documents for claim in by_short[short]))
            counts = [len(sense.documents) for sense in (first, *others)]
            if counts[0] >= _MAIN_SENSE * sum(counts):
                self.main_sense[short] = first.claims[0].main
            if short in self.home and not self.join(first.claims[0].main, short, first.claims[0]):
                self.main_sense.pop(short, None)
        room += len(self.groups) - len(self.alive())
        for short, meanings in senses.items():
            for sense in meanings:
                lead = sense.claims[0]
                if short in self.home and self._merging and room > 0 and self._deserves_concept(sense):
                    self.groups.append(Group([], {lead.main: lead}, [lead.main]))
                    self.home[lead.main], self._unit[lead.main], room = self.groups[-1], lead.main, room - 1
                for claim in sense.claims[1:]:
                    self.join(lead.main, claim.main, claim)
        return senses

    def _deserves_concept(self, sense: Sense) -> bool:
        return not any(claim.main in self.home for claim in sense.claims) and sense.claims[0].confidence >= 0.8

    def attach_acronyms(self, senses: dict[Name, list[Sense]]) -> None:
        """Give each group its acronyms. If one spells its name, any that does not is likely to mean something else."""
        for short, meanings in senses.items():
            for claim in (claim for sense in meanings for claim in sense.claims):
                if (group := self.home.get(claim.main)) and (self._merging or self.home.get(short, group) is group):
                    group.acronyms.setdefault(short, []).append(claim)
        for group in self.alive():
            loose = [short for short, claims in group.acronyms.items() if not any(c.explicit for c in claims)]
            if len(loose) < len(group.acronyms):
                for short in set(loose).difference(group.names):
                    del group.acronyms[short]

    def join_aliases(self, claims: Sequence[Claim], senses: dict[Name, list[Sense]]) -> None:
        """Join aliases, the surest first, and again for those whose names had no group at first.

        A group must keep a centre that the text ties directly to each of its other parts, so chains stay short.
        Only a concept can be the centre that unites two others.
        """
        pairs = [(self._meant(claim, senses.get(claim.main, ())), claim.other) for claim in claims]
        tied = {frozenset(self._unit.get(name, name) for name in pair) for pair in pairs}
        concepts = {group.units[0] for group in self.alive()}
        one_pass = list(zip(claims, pairs, strict=True))
        for claim, (name, other) in [*one_pass, *one_pass]:
            if name in senses or other in senses or self.home.get(name) is self.home.get(other):
                continue
            units = [unit for n in (name, other) for unit in (self.home[n].units if n in self.home else [n])]
            centres = concepts.intersection(units) if len(concepts.intersection(units)) > 1 else units
            if any(all(a == b or {a, b} in tied for b in units) for a in centres) and self._may_be_one(name, other):
                self.join(name, other, claim, as_alias=True)

    def _meant(self, claim: Claim, senses: Sequence[Sense]) -> Name:
        """The claim's main name or, for an acronym, its expansion in the claim's documents."""
        local = (sense.claims[0].main for sense in senses if sense.documents & claim.documents)
        return next(local, self.main_sense.get(claim.main, claim.main))

    def _may_be_one(self, name: Name, other: Name) -> bool:
        """A kind is no synonym of its genus, "type 2 diabetes" of "diabetes", whatever one sentence says."""
        sides = [[self._names.words(n) for n in (self.home[n].names if n in self.home else [n])] for n in (name, other)]
        return not any(
            self._names.is_kind_of(a, b) or self._names.is_kind_of(b, a) or _renumbered(a, b)
            for a in sides[0]
            for b in sides[1]
        )


def _overlaps(first: list[str], second: list[str]) -> bool:
    """Whether one starts or ends the other."""
    size = min(len(first), len(second))
    return first[-size:] == second[-size:] or first[:size] == second[:size]


def _renumbered(first: list[str], second: list[str]) -> bool:
    """Whether two names differ in a number alone."""
    different = set(first) ^ set(second)
    return len(different) == 2 and all(word[0].isdigit() for word in different)
