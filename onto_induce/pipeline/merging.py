"""Groups of equivalent concepts become one concept each, and all that pointed at them follows."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

import numpy as np

from onto_induce.analysis.taxonomy.decoding import arrange
from onto_induce.analysis.taxonomy.pairs import Pairs
from onto_induce.hierarchy import in_line
from onto_induce.model import Concept, Draft, Link, Suggestion, Support

Groups = Mapping[str, Mapping[str, Support | None]]
"""For each concept: the members of its group, and why each belongs."""

Links = dict[str, dict[str, Link]]  # by the concept that holds them and by their target

_MOST_EVIDENCE = 6


def _pooled(supports: Iterable[Support | None]) -> Support | None:
    """As sure as the surest, with the evidence of all."""
    found = sorted(filter(None, supports), key=lambda support: -support.confidence)
    evidence = dict.fromkeys(each for support in found for each in support.evidence[: _MOST_EVIDENCE // len(found)])
    return replace(found[0], evidence=tuple(evidence)) if len(found) > 1 else next(iter(found), None)


def _joined(members: Sequence[Concept], why: Mapping[str, Support | None]) -> Concept:
    """The preferred labels of the later languages carry the support for the translation."""
    main, *others = members
    labels = [
        replace(label, support=why[other.iri]) if label.kind == "pref" else label
        for other in others
        for label in other.labels
    ]
    return replace(
        main,
        labels=(*main.labels, *labels),
        definitions=tuple(definition for member in members for definition in member.definitions),
        matches=tuple(dict.fromkeys(match for member in members for match in member.matches)),
        support=_pooled(member.support for member in members),
        frequency=sum(member.frequency or 0 for member in members) if others else main.frequency,
    )


def _redirected(links: Iterable[tuple[str, Link]], home: Mapping[str, str]) -> Links:
    """A link that several languages state becomes one."""
    found: Links = {iri: {} for iri in home.values()}
    for holder, link in links:
        own, target = found[home[holder]], home.get(link.target, link.target)
        if twin := own.get(target):
            own[target] = Link(target, _pooled([twin.support, link.support]), twin.is_a or link.is_a)
        elif target != home[holder]:
            own[target] = replace(link, target=target)
    return found


def _hierarchy(stated: Links) -> Links:
    """Without the least sure link of each cycle, and without links that a longer path implies."""
    links = [(child, link) for child, own in stated.items() for link in own.values()]
    number = {iri: n for n, iri in enumerate(stated)}
    ends = np.array([(number[child], number[link.target]) for child, link in links], np.int64).reshape(-1, 2)
    order = np.argsort([-link.support.confidence if link.support else -1 for _, link in links], kind="stable")
    above: Links = {iri: {} for iri in stated}
    for n in arrange(Pairs(ends[:, 0], ends[:, 1], len(number)), order):
        child, link = links[n]
        above[child][link.target] = link
    return above


def _suggestions(
    found: Iterable[Suggestion], home: Mapping[str, str], above: Links, related: Links
) -> Iterator[Suggestion]:
    """Each once, and none that the merged scheme already states or rules out."""
    seen = set()
    for old in sorted(found, key=lambda suggestion: -suggestion.support.confidence):
        links = old.kind in ("broader", "related", "translation")
        new = replace(
            old,
            subject=home.get(old.subject, old.subject),
            value=home.get(old.value, old.value) if links else old.value,
        )
        key = new.kind, new.lang, *(sorted if new.kind == "related" else list)((new.subject, new.value))
        settled = links and new.kind != "translation" and in_line(above, new.subject, new.value)
        if (
            key not in seen
            and not settled
            and not (new.kind == "related" and new.value in related.get(new.subject, ()))
        ):
            seen.add(key)
            yield new


def merged(draft: Draft, groups: Groups) -> Draft:
    """Each group lives on under the IRI of its member that comes first in the draft."""
    concepts = draft.thesaurus.concepts
    place = {iri: n for n, iri in enumerate(concepts)}
    home = {iri: min(groups[iri], key=place.__getitem__) for iri in concepts}
    members = {iri: sorted(groups[iri], key=place.__getitem__) for iri in concepts if home[iri] == iri}
    above = _hierarchy(_redirected(((c.iri, link) for c in concepts.values() for link in c.broader), home))
    related = _redirected(((c.iri, link) for c in concepts.values() for link in c.related), home)
    joined = {
        iri: replace(
            _joined([concepts[member] for member in its], groups[iri]),
            broader=tuple(above[iri].values()),
            related=tuple(link for link in related[iri].values() if not in_line(above, iri, link.target)),
        )
        for iri, its in members.items()
    }
    collections = tuple(
        replace(collection, members=tuple(dict.fromkeys(home.get(iri, iri) for iri in collection.members)))
        for collection in draft.thesaurus.collections
    )
    keys = {iri: its for iri, its in draft.keys.items() if iri not in concepts}
    keys |= {iri: tuple(key for member in its for key in draft.keys.get(member, ())) for iri, its in members.items()}
    thesaurus = replace(draft.thesaurus, concepts=joined, collections=collections)
    return Draft(thesaurus, keys, tuple(_suggestions(draft.suggestions, home, above, related)))
