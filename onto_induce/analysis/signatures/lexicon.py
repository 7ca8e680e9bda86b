"""A thesaurus seen as a dictionary: the senses of a name, and the unambiguous relatives of a sense."""

import re
from collections import defaultdict
from collections.abc import Iterable

from onto_induce import hierarchy
from onto_induce.labels import may_be_in, unqualified
from onto_induce.model import Concept, Thesaurus
from onto_induce.text.language import Language
from onto_induce.text.vocabulary import term_identities

QUERIES = ("A", "W")
_SENSE_KEY = re.compile(r"%(\d):")  # WordNet's; the digit is the part of speech
_NOUN = "1"


class Lexicon:
    """The live concepts of a thesaurus under their names in one language. Nothing here depends on their order."""

    def __init__(self, thesaurus: Thesaurus, language: Language) -> None:
        self.language = language
        self.concepts = hierarchy.live(thesaurus)
        self.names = {iri: names for iri, concept in self.concepts.items() if (names := self._names(concept))}
        self.above = {
            iri: [link.target for link in concept.broader if link.target in self.concepts]
            for iri, concept in self.concepts.items()
        }
        self.below = hierarchy.inverse(self.above)
        written = sorted({name for names in self.names.values() for name in names})
        self._identity = dict(zip(written, term_identities(written, language) if written else (), strict=True))
        self._senses: dict[str, list[str]] = defaultdict(list)
        for iri in sorted(self.names):
            for identity in dict.fromkeys(self._identity[name] for name in self.names[iri]):
                self._senses[identity].append(iri)

    def speaks(self, tag: str) -> bool:
        return may_be_in(tag, self.language.code)

    def _names(self, concept: Concept) -> list[str]:
        """Its labels without their qualifiers: "mouse (device)" is written "mouse"."""
        texts = (label.text for label in concept.labels if self.speaks(label.lang) and label.text.strip())
        return list(dict.fromkeys(map(unqualified, texts)))

    def identities(self, names: list[str]) -> list[str]:
        if new := [name for name in names if name not in self._identity]:
            self._identity |= zip(new, term_identities(new, self.language), strict=True)
        return [self._identity[name] for name in names]

    def senses(self, name: str, nouns: bool = True) -> list[str]:
        """The concepts that have this name, in any inflection; only the nouns, if `nouns`."""
        found = self._senses.get(self.identities([name])[0], [])
        return [iri for iri in found if not nouns or self.is_noun(iri)]

    def is_noun(self, iri: str) -> bool:
        """Only WordNet has concepts that are not."""
        key = _SENSE_KEY.search(notations[0]) if (notations := self.concepts[iri].notations) else None
        return not key or key[1] == _NOUN

    def sense_name(self, iri: str, term: str = "") -> str:
        """WordNet's key for the term in this concept, or else the concept's IRI."""
        concept = self.concepts[iri]
        keys = [key for key in concept.notations if _SENSE_KEY.search(key)]
        if not keys:
            return iri
        own, *lemmas = self.identities([term, *(key.partition("%")[0].replace("_", " ") for key in keys)])
        written = [key for key in keys if key.startswith(term.lower().replace(" ", "_") + "%")]
        return written[0] if written else keys[lemmas.index(own) if own in lemmas else 0]

    def label(self, iri: str) -> str:
        return self.concepts[iri].name(self.language.code)

    def children(self, iris: Iterable[str]) -> list[str]:
        return sorted({child for iri in iris for child in self.below.get(iri, ())})

    def descendants(self, iri: str) -> list[str]:
        """Those two and three steps down."""
        second = self.children(self.children([iri]))
        return second + self.children(second)

    def relatives(self, iri: str, query: str) -> list[str]:
        """Section 5.1: the monosemous names of a sense and of its neighbours, the nearest first.

        Query A takes synonyms, hyponyms and hypernyms that have no other sense as nouns. Query W adds further
        hyponyms and siblings, and allows no other sense at all.
        """
        near = [iri, *self.children([iri]), *self.above[iri]]
        near += [*self.descendants(iri), *self.children(self.above[iri])] if query == "W" else []
        names = dict.fromkeys(name for relative in near for name in self.names.get(relative, ()))
        return [name for name in names if len(self.senses(name, nouns=query == "A")) == 1]

    def gloss(self, iri: str) -> str:
        """A concept's definition, or else its names."""
        written = (found.text for found in self.concepts[iri].definitions if self.speaks(found.lang))
        return next(written, ", ".join(self.names.get(iri, ())))

    def quotes(self, iri: str) -> list[str]:
        """The passages that an induced concept was found in."""
        support = self.concepts[iri].support
        return [
            found.quote for found in (support.evidence if support else ()) if found.quote and self.speaks(found.lang)
        ]

    def description(self, iri: str) -> str:
        """All that the thesaurus says of a concept and of those just above and below it."""
        near = [iri, iri, *self.above[iri], *self.children([iri])]
        said = (text for other in near for text in (*self.names.get(other, ()), self.gloss(other)))
        return " . ".join([*said, *self.quotes(iri)])
