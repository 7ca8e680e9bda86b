"""Reads what RDF says of a thesaurus as a whole: its title, languages, licence and what made it."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from onto_induce.formats.annotations import MIDNIGHT
from onto_induce.formats.graph import Graph
from onto_induce.formats.namespaces import DC, DCTERMS, OI, OWL, RDFS, SKOS
from onto_induce.formats.nodes import Text
from onto_induce.model import Thesaurus


def with_metadata(thesaurus: Thesaurus, graph: Graph, heads: Sequence[str]) -> Thesaurus:
    """Each fact comes from the first of the `heads`, the scheme and the ontologies, that states it."""

    def texts(*predicates: str) -> list[Text]:
        return next((found for head in heads if (found := graph.texts(head, *predicates))), [])

    languages = _languages(texts) or thesaurus.languages

    def text(*predicates: str) -> str:
        found = texts(*predicates)
        return min(found, key=lambda text: (text.lang not in languages[:1], text.lang != "en")).value if found else ""

    licences = (iri for head in heads for iri in graph.iris(head, DCTERMS + "license") if not iri.startswith("_:"))
    settings = (setting.value.partition("=") for setting in texts(OI + "setting"))
    return replace(
        thesaurus,
        title=text(DCTERMS + "title", DC + "title", SKOS + "prefLabel", RDFS + "label"),
        description=text(DCTERMS + "description", DC + "description", SKOS + "definition", RDFS + "comment"),
        languages=languages,
        created=text(DCTERMS + "created").removesuffix(MIDNIGHT),
        license=next(licences, ""),
        version=text(OWL + "versionInfo"),
        generator=text(OI + "generator"),
        settings=tuple((name, value) for name, _, value in settings),
    )


def _languages(texts: Callable[[str], list[Text]]) -> tuple[str, ...]:
    """Of other people's values, only two-letter codes are taken for language tags."""
    stated = [text.value for text in texts(DCTERMS + "language")]
    if not texts(OI + "generator"):
        return tuple(lang for lang in stated if len(lang) == 2)
    titled = [text.lang for text in texts(DCTERMS + "title")]
    if len(titled) == 1:  # an editor may have sorted our list, but the title is in the main language
        stated.sort(key=lambda lang: lang not in titled)
    return tuple(stated)
