"""Cuts a part out of an ontology, and bridges over the concepts that are dropped."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from onto_induce import hierarchy
from onto_induce.errors import InputError
from onto_induce.labels import folded
from onto_induce.model import Concept, Evidence, Link, Support, Thesaurus
from onto_induce.wording import printable

_CHOICES_SHOWN = 12


def _identifiers(concept: Concept) -> tuple[str, ...]:
    return concept.iri, *concept.notations, re.split("[/#]", concept.iri)[-1]


def find(thesaurus: Thesaurus, name: str) -> str:
    """The IRI of the one concept that has `name` as its IRI, its label, its notation or the end of its IRI."""
    if name in thesaurus.concepts:
        return name
    key, concepts = folded(name), thesaurus.concepts.values()
    found = [concept for concept in concepts if any(folded(label.text) == key for label in concept.labels)]
    found = [concept for concept in found if not concept.deprecated] or found
    preferred = [c for c in found if any(n.kind == "pref" and folded(n.text) == key for n in c.labels)]
    found = preferred or found or [concept for concept in concepts if name in _identifiers(concept)]
    if not found:
        raise InputError(f"No concept is called {name!r}. Give a concept's label, notation or IRI.")
    if len(found) > 1:
        choices = "".join(f"\n  {concept.iri}  {_hint(thesaurus, concept)}" for concept in found[:_CHOICES_SHOWN])
        raise InputError(f"{len(found)} concepts are called {name!r}. Give the IRI of one:{choices}")
    return found[0].iri


def _hint(thesaurus: Thesaurus, concept: Concept) -> str:
    above = [thesaurus.concepts[link.target].name() for link in concept.broader if link.target in thesaurus.concepts]
    hint = (
        concept.definitions[0].text if concept.definitions else f"under {', '.join(above)}" if above else "at the top"
    )
    return printable(f"{concept.name()}: {hint}"[:80])


def below(thesaurus: Thesaurus, roots: Iterable[str], depth: int | None = None) -> set[str]:
    """The roots, and what lies at most `depth` levels under one."""
    children = hierarchy.children(thesaurus)
    level = set(roots)
    found = set(level)
    while level and depth != 0:
        level = {child for iri in level for child in children.get(iri, ())} - found
        found |= level
        depth = depth and depth - 1
    return found


def branch(reference: Thesaurus, roots: Sequence[str]) -> Thesaurus:
    """The named concepts and all below them, in the reference's order. With no root, the whole."""
    concepts = dict(reference.concepts.items())
    reference = replace(reference, concepts=concepts)
    if not roots:
        return reference
    tops = [find(reference, root) for root in roots]
    kept = below(reference, tops)
    title = f"{reference.title or reference.iri} under {', '.join(concepts[top].name() for top in tops)}"
    return replace(reference, title=title, concepts={iri: concept for iri, concept in concepts.items() if iri in kept})


def named(concepts: Iterable[Concept], terms: Iterable[str]) -> tuple[set[str], list[str]]:
    """The concepts that have one of the terms as a label, a notation or an IRI, and the terms that name none."""
    wanted = {folded(term): term for term in terms}
    found, used = set(), set()
    for concept in concepts:
        names = (concept.iri, *concept.notations, *(label.text for label in concept.labels))
        if hits := wanted.keys() & map(folded, names):
            found.add(concept.iri)
            used |= hits
    return found, [term for key, term in wanted.items() if key not in used]


def with_ancestors(thesaurus: Thesaurus, iris: Iterable[str]) -> set[str]:
    return hierarchy.closure(hierarchy.parents(thesaurus), iris) & thesaurus.concepts.keys()


def restrict(thesaurus: Thesaurus, kept: Collection[str]) -> Thesaurus:
    """Only the `kept` concepts. Whatever lay above one of them still does, if it is kept."""
    dropped = thesaurus.concepts.keys() - kept
    concepts = {iri: thesaurus.concepts[iri] for iri in thesaurus.concepts if iri not in dropped}
    direct = {iri: [link for link in c.broader if link.target not in dropped] for iri, c in concepts.items()}
    bridges: dict[str, list[Link]] = {}
    for iri, link in _bridges(thesaurus, concepts):
        if all(link.target != other.target for other in direct[iri]):
            bridges.setdefault(iri, []).append(link)
    above = {iri: [link.target for link in direct[iri] + bridges.get(iri, [])] for iri in concepts}
    for iri, concept in concepts.items():
        concepts[iri] = replace(
            concept,
            broader=(*direct[iri], *(link for link in bridges.get(iri, ()) if _keeps_link(above, iri, link.target))),
            related=tuple(link for link in concept.related if link.target not in dropped),
            replaced_by=tuple(successor for successor in concept.replaced_by if successor not in dropped),
        )
    groups = (replace(c, members=tuple(m for m in c.members if m not in dropped)) for c in thesaurus.collections)
    return replace(thesaurus, concepts=concepts, collections=tuple(g for g in groups if g.members), outside_links=())


def _keeps_link(above: dict[str, list[str]], child: str, parent: str) -> bool:
    """Takes the link out of `above` if the other links imply it."""
    above[child].remove(parent)
    if parent in hierarchy.reachable(above, child):
        return False
    above[child].append(parent)
    return True


def _bridges(thesaurus: Thesaurus, kept: Mapping[str, Concept]) -> Iterator[tuple[str, Link]]:
    """A link for each pair of kept concepts that a path of dropped ones joins, along the shortest such path."""
    children: dict[str, list[tuple[str, Link]]] = {}
    for iri in sorted(with_ancestors(thesaurus, kept)):
        for link in thesaurus.concepts[iri].broader:
            children.setdefault(link.target, []).append((iri, link))
    for top in sorted(kept):
        paths = [(iri, link) for iri, link in children.get(top, ()) if iri not in kept]
        seen = {top, *(iri for iri, _ in paths)}
        for iri, upper in paths:
            for child, lower in children.get(iri, ()):
                if child not in seen:
                    seen.add(child)
                    if child in kept:
                        yield child, _joined(lower, upper)
                    else:
                        paths.append((child, _joined(lower, upper)))


def _joined(lower: Link, upper: Link) -> Link:
    """As sure as both steps together. Their quotes speak of the dropped concept, so they do not carry over."""
    steps = [link.support for link in (lower, upper) if link.support]
    if not steps:
        return Link(upper.target, None, lower.is_a and upper.is_a)
    confidence = round(steps[0].confidence * (steps[1].confidence if len(steps) > 1 else 1), 4)
    is_curated = all(step.status == "curated" for step in steps)
    support = Support(confidence, (Evidence("bridged over dropped concepts"),), "curated" if is_curated else "induced")
    return Link(upper.target, support, lower.is_a and upper.is_a)
