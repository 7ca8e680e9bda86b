"""A thesaurus that uses every field of the model, and a strategy that draws such thesauri."""

from dataclasses import fields as fields_of
from dataclasses import is_dataclass
from unicodedata import normalize

from hypothesis import strategies as st

from onto_induce.model import Collection, Concept, Definition, Evidence, Label, Link, Match, Support, Thesaurus

BASE = "https://example.org/pumps/"
QUOTE = Evidence("pattern", 'pumps such as "gear pumps" & <others>\n\\', "manual.txt", 120, "en")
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
    outside_links=(("https://example.com/heart", BASE + "pump"),),
    generator="onto-induce 0.1.0",
    settings=(("encoder", "none"), ("formula", "a=b")),
)


def unordered(thesaurus):
    """The concepts, with each list of statements as a set."""

    def statements(value):
        if isinstance(value, tuple):
            return frozenset(map(statements, value))
        return (type(value), *map(statements, astuple_shallow(value))) if is_dataclass(value) else value

    return {iri: statements(concept) for iri, concept in thesaurus.concepts.items()}


def astuple_shallow(value):
    return [getattr(value, field.name) for field in fields_of(value)]


def edges(thesaurus):
    """Pairs of a child's and a parent's name."""
    names = {iri: concept.name() for iri, concept in thesaurus.concepts.items()}
    concepts = thesaurus.concepts.values()
    return {(names[c.iri], names.get(link.target, link.target)) for c in concepts for link in c.broader}


ANY_TEXT = st.text("aZ09 \"'\\<>&|=;,#@]_-\n\r\té漢😀\u2028\x85", min_size=1, max_size=8)
ONE_LINE = ANY_TEXT.map(lambda text: " ".join(normalize("NFC", text).split())).filter(bool)
ANY_CONFIDENCE = st.floats(0, 1)
LANGS = st.sampled_from(["en", "de", "en-gb", ""])


def few(values, unique_by=None, at_least=0):
    return st.lists(values, min_size=at_least, max_size=2, unique_by=unique_by).map(tuple)


@st.composite
def thesauri(draw, texts=ANY_TEXT, confidences=ANY_CONFIDENCE):
    quotes = st.builds(Evidence, texts, texts, texts, st.none() | st.integers(0, 10**9), LANGS)
    evidence = few(quotes | st.builds(Evidence, texts))
    support = st.none() | st.builds(Support, confidences, evidence, st.sampled_from(["induced", "curated"]))
    names = st.sampled_from([BASE + "a", BASE + "b-2", BASE + "ü.(x)", BASE + "d/e?f=1&g", "urn:other:c"])
    iris = draw(st.lists(names, min_size=1, max_size=3, unique=True))
    labels = st.builds(Label, texts, LANGS, st.sampled_from(["pref", "alt", "hidden"]), support)
    labels = few(labels, lambda label: (label.kind == "pref" or label.text, label.lang), at_least=1)
    links = st.builds(Link, st.sampled_from([*iris, "https://example.com/outside"]), support, st.booleans())
    pairs = draw(st.dictionaries(st.frozensets(st.sampled_from(iris), min_size=1, max_size=2), support, max_size=2))
    concepts = [
        Concept(
            iri,
            draw(labels),
            draw(few(st.builds(Definition, texts, LANGS, support), lambda definition: definition.text)),
            draw(few(links, lambda link: link.target)),
            tuple(Link(end, reason) for ends, reason in pairs.items() if iri in ends for end in ends - {iri}),
            draw(st.just(()) | st.tuples(st.builds(Match, st.just("exactMatch"), st.just("urn:x:1"), support))),
            draw(support),
            draw(few(texts, str)),
            draw(st.none() | st.integers(0, 10**6)),
            draw(st.booleans()),
        )
        for iri in iris
    ]
    return thesaurus(*concepts, title=draw(texts), description=draw(texts))
