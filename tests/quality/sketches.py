"""Small thesauri from a line for each concept."""

from dataclasses import replace

from onto_induce.model import Concept, Definition, Evidence, Label, Link, Support, Thesaurus


def thesaurus(*lines, lang="en", base="urn:gold:"):
    """Each line is `label|synonym|translation@es < parent 0.9 < other parent`. `#2` tells senses apart."""
    concepts = {}

    def add(name):
        texts = [text.partition("#")[0].partition("@") for text in name.split("|")]
        labels = (
            Label(text, tag or lang, "alt" if at and not tag else "pref") for at, (text, _, tag) in enumerate(texts)
        )
        iri = base + name.split("|")[0].replace(" ", "-")
        if "|" in name or iri not in concepts:
            concepts[iri] = replace(concepts.get(iri, Concept(iri)), labels=tuple(labels))
        return iri

    def link(parent):
        name, sure, confidence = parent.partition(" 0.")
        return Link(add(name), Support(float("." + confidence), (Evidence("pattern", "a quote"),)) if sure else None)

    for line in lines:
        child, *parents = line.split(" < ")
        iri, links = add(child), tuple(map(link, parents))
        concepts[iri] = replace(concepts[iri], broader=concepts[iri].broader + links)
    return Thesaurus(base + "scheme", concepts, languages=(lang,) if lang else ())


def draft(*lines, lang="en"):
    return thesaurus(*lines, lang=lang, base="urn:draft:")


def defined(scheme, **texts):
    """With definitions, by the end of each concept's IRI, less any `#`."""
    concepts = {
        iri: replace(concept, definitions=(Definition(texts[key], "en"),))
        for iri, concept in scheme.concepts.items()
        if (key := iri.rpartition(":")[2].replace("#", "")) in texts
    }
    return replace(scheme, concepts={**scheme.concepts, **concepts})
