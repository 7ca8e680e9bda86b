"""The value that the pipeline's stages pass along."""

from dataclasses import dataclass, field

from onto_induce.analysis.definitions import Definitions
from onto_induce.model import Collection, Concept, Suggestion, TermKey
from onto_induce.text.index import Index
from onto_induce.text.mentions import Mentions


@dataclass(frozen=True, slots=True)
class Terminology:
    """The concepts of one language. `keys` and the term numbers of `mentions` follow the order of `concepts`."""

    index: Index
    concepts: tuple[Concept, ...]
    keys: tuple[tuple[TermKey, ...], ...]
    mentions: Mentions
    definitions: Definitions = field(default_factory=Definitions.none)  # all that the corpus holds, of any term
    collections: tuple[Collection, ...] = ()
    suggestions: tuple[Suggestion, ...] = ()


def provisional_iri(key: TermKey) -> str:
    """What a concept is called until the workspace gives it its identifier."""
    return "urn:draft:" + ":".join(key)


def draft_key(iri: str) -> TermKey:
    """The key behind the provisional IRI of a term that was not split."""
    _, _, lang, lemma = iri.removesuffix(":").split(":", 3)
    return TermKey(lang, lemma)
