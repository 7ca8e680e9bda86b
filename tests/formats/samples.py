"""A thesaurus that uses every field of the model, and a strategy that draws such thesauri."""

from onto_induce.model import Collection, Concept, Definition, Evidence, Label, Link, Match, Support, Thesaurus

BASE = "https://example.org/pumps/"
QUOTE = Evidence("pattern", 'pumps such as "gear pumps" & <others>\r\n\\', "manual.txt", 120, "en")
SURE = Support(0.93, (QUOTE, Evidence("head word")))
CURATED = Support(1.0, (), "curated")


def thesaurus(*concepts, **fields):
    return Thesaurus(BASE + "scheme", {concept.iri: concept for concept in concepts}, **{"languages": ("en",)} | fields)


def concept(name, *parents, **fields):
    links = tuple(Link(BASE + parent) for parent in parents)
    return Concept(BASE + name, **{"labels": (Label(name.replace("-", " "), "en"),), "broader": links} | fields)


PUMPS = thesaurus(
    concept("machine", notations=("M1",)),
    concept(
        "pump",
        labels=(Label("pump", "en", "pref", SURE), Label("pmup", "en", "hidden"), Label("Pumpe", "de", "pref", SURE)),
        definitions=(Definition("A machine that moves a fluid.", "en", Support(0.00001, (QUOTE,))),),
        broader=(Link(BASE + "machine", CURATED),),
        matches=(Match("closeMatch", "https://example.org/other/pump", SURE),),
        support=SURE,
        frequency=41,
    ),
    concept(
        "gear-pump",
        labels=(Label("gear pump", "en"), Label("GP", "en", "alt", SURE)),
        broader=(Link(BASE + "pump", SURE),),
        related=(Link(BASE + "impeller", SURE),),
    ),
    concept(
        "impeller",
        broader=(Link(BASE + "machine", Support(0.4), is_a=False),),
        related=(Link(BASE + "gear-pump", SURE),),
    ),
    concept("cog-pump", deprecated=True, replaced_by=(BASE + "gear-pump",)),
    title="Pumps",
    description="A draft thesaurus of pumps.",
    languages=("en", "de"),
    collections=(Collection(BASE + "topic-1", (Label("Moving parts", "en"),), (BASE + "pump", BASE + "impeller")),),
    created="2026-01-15",
    license="https://creativecommons.org/publicdomain/zero/1.0/",
    version="1.2",
    generator="onto-induce 0.1.0",
    settings=(("encoder", "none"), ("formula", "a=b")),
)
