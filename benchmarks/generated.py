"""The made-up thesaurus that the benchmarks of formats, validation, curation and publishing share."""

import random

from onto_induce.formats.building import in_bulk
from onto_induce.model import Concept, Definition, Draft, Evidence, Label, Link, Suggestion, Support, TermKey, Thesaurus

BASE = "https://vocab.example.com/generated/"
ROOTS = 40


def generated(size: int, *, quotes: int) -> Draft:
    """A random tree, in which `c7` has a parent of a lower number, a synonym, a definition and a suggested parent.

    The concept and each of those statements has so many `quotes`. With none, they have no confidence either.
    """
    chance = random.Random(size)
    names = [f"{''.join(chance.choices('abcdefghilmnoprstu', k=7))} unit {number}" for number in range(size)]

    def support(*terms: str) -> Support:
        said = (f"In plant {chance.random()}, a {' or any '.join(terms)} is checked every week." for _ in range(quotes))
        return Support(round(chance.random(), 3), tuple(Evidence("pattern", quote, "a.txt", 0, "en") for quote in said))

    def why(*terms: str) -> Support | None:
        return support(*terms) if quotes else None

    def concept(number: int, name: str) -> Concept:
        parents = [chance.randrange(number // 2)] if number >= ROOTS else []
        labels = Label(name, "en"), Label(name.upper(), "en", "alt", why(name))
        links = tuple(Link(f"{BASE}c{parent}", why(name, names[parent])) for parent in parents)
        definition = Definition(f"A unit that is known as {name}.", "en", why(name))
        return Concept(f"{BASE}c{number}", labels, (definition,), links, support=why(name), frequency=size - number)

    with in_bulk():
        concepts = {f"{BASE}c{number}": concept(number, name) for number, name in enumerate(names)}
        guesses = (Suggestion("broader", iri, f"{BASE}c{chance.randrange(ROOTS)}", support("unit")) for iri in concepts)
        keys = {iri: (TermKey("en", name),) for iri, name in zip(concepts, names, strict=True)}
        return Draft(Thesaurus(BASE + "scheme", concepts, "Generated", languages=("en",)), keys, tuple(guesses))
