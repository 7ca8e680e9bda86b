"""What changed between two versions of a thesaurus."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Literal, get_args

from onto_induce.hierarchy import live
from onto_induce.labels import normalised
from onto_induce.model import Concept, Thesaurus

ChangeKind = Literal["added", "removed", "moved", "renamed"]


@dataclass(frozen=True, slots=True)
class Change:
    """`old` and `new` are preferred labels if the concept was renamed, and otherwise the names of its parents.

    A removed concept that was replaced has its successors as `new`.
    """

    change: ChangeKind
    concept: str
    iri: str
    old: tuple[str, ...] = ()
    new: tuple[str, ...] = ()


def diff(old: Thesaurus, new: Thesaurus) -> tuple[Change, ...]:
    """Concepts are paired by IRI, then by a name that only they have. A deprecated concept counts as removed."""
    before, after = live(old), live(new)
    became = {iri: iri for iri in before if iri in after} | _paired_by_name(old, new)
    kept = set(became.values())
    changes = [Change("added", _name(new, iri), iri, new=_parents(new, iri)) for iri in after if iri not in kept]
    for iri in before:
        if iri in became:
            changes += _changes(old, new, iri, became)
        else:
            successors = new.concepts[iri].replaced_by if iri in new.concepts else ()
            changes.append(Change("removed", _name(old, iri), iri, _parents(old, iri), _names(new, successors)))
    return tuple(sorted(changes, key=lambda c: (get_args(ChangeKind).index(c.change), c.concept.casefold(), c.iri)))


def _name(thesaurus: Thesaurus, iri: str) -> str:
    concept = thesaurus.concepts.get(iri)
    return concept.name(thesaurus.main_language) if concept else iri


def _names(thesaurus: Thesaurus, iris: Iterable[str]) -> tuple[str, ...]:
    return tuple(sorted(_name(thesaurus, iri) for iri in iris))


def _parents(thesaurus: Thesaurus, iri: str) -> tuple[str, ...]:
    return _names(thesaurus, (link.target for link in thesaurus.concepts[iri].broader))


def _paired_by_name(old: Thesaurus, new: Thesaurus) -> dict[str, str]:
    """For tables, which have no IRIs, and for a thesaurus that moved to another base IRI."""
    was, now = _unpaired(old, new), _unpaired(new, old)
    paired: dict[str, str] = {}
    taken: set[str] = set()
    for key, iri in sorted(was.items()):
        if key in now and iri not in paired and now[key] not in taken:
            paired[iri] = now[key]
            taken.add(now[key])
    return paired


def _unpaired(thesaurus: Thesaurus, other: Thesaurus) -> dict[tuple[int, str], str]:
    """The concepts that `other` lacks, by what could identify them: the IRI within the scheme, and then the name."""
    base = thesaurus.iri.removesuffix("scheme") if thesaurus.iri.endswith("scheme") and thesaurus.generator else None
    alone = [iri for iri in live(thesaurus) if iri not in other.concepts]
    keys = [((0, iri.removeprefix(base)), iri) for iri in alone if base]
    keys += [((1, _name(thesaurus, iri).casefold()), iri) for iri in alone]
    keys += [((2, repr((_name(thesaurus, iri), _parents(thesaurus, iri)))), iri) for iri in alone]
    uses = Counter(key for key, _ in keys)
    return {key: iri for key, iri in keys if uses[key] == 1}


def _preferred(concept: Concept) -> dict[str, set[str]]:
    texts: dict[str, set[str]] = {}
    for label in concept.labels:
        if label.kind == "pref":
            texts.setdefault(label.lang, set()).add(normalised(label.text))
    return texts


def _changes(old: Thesaurus, new: Thesaurus, iri: str, became: Mapping[str, str]) -> Iterator[Change]:
    """A label in a language that the other version lacks is a translation, not a new name."""
    was, now = old.concepts[iri], new.concepts[became[iri]]
    name = _name(new, now.iri)
    if {became.get(link.target, link.target) for link in was.broader} != {link.target for link in now.broader}:
        yield Change("moved", name, now.iri, _parents(old, iri), _parents(new, now.iri))
    before, after = _preferred(was), _preferred(now)
    if not before.keys() & after.keys():
        before = {"": {normalised(_name(old, iri))} if was.labels else set()}
        after = {"": {normalised(name)} if now.labels else set()}
    if langs := sorted(lang for lang in before.keys() & after.keys() if before[lang] != after[lang]):
        texts = (tuple(text for lang in langs for text in sorted(side[lang])) for side in (before, after))
        yield Change("renamed", name, now.iri, *texts)
