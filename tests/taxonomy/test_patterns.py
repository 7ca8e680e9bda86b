import pytest
from hypothesis import given
from hypothesis import strategies as st

from onto_induce.analysis.taxonomy.patterns import IS_A, NOT_IS_A, find_matches, grammar
from onto_induce.analysis.taxonomy.relations import stated_relations
from onto_induce.text.language import SUPPORTED

TERMS = {
    "en": ["metal", "copper", "zinc"],
    "es": ["metal", "cobre", "zinc"],
    "fr": ["métal", "cuivre", "zinc"],
    "it": ["metallo", "rame", "zinco"],
    "de": ["Metall", "Kupfer", "Zink"],
    "nl": ["metaal", "koper", "zink"],
}
BOTH = [
    ("en", "We buy metals such as copper and zinc."),
    ("en", "We buy such metals as copper, tin or zinc."),
    ("en", "We buy copper, zinc, and other metals."),
    ("en", "Metals, especially copper (Cu) and zinc, conduct heat."),
    ("en", "Types of metal include copper and zinc."),
    ("en", "Common metals:\n- copper\n- zinc\n"),
    ("en", "Copper and zinc are examples of metals."),
    ("en", "We buy metals (e.g. copper, zinc)."),
    ("es", "Compramos metales tales como el cobre y el zinc."),
    ("es", "Compramos cobre, zinc y otros metales."),
    ("fr", "Nous achetons des métaux tels que le cuivre et le zinc."),
    ("fr", "Nous achetons du cuivre, du zinc et d'autres métaux."),
    ("it", "Compriamo metalli quali il rame e lo zinco."),
    ("it", "Compriamo il rame, lo zinco e altri metalli."),
    ("de", "Wir kaufen Metalle wie Kupfer und Zink."),
    ("de", "Kupfer und Zink gehören zu den Metallen."),
    ("nl", "Wij kopen metalen zoals koper en zink."),
    ("nl", "Koper, zink en andere metalen zijn duur."),
]
FIRST = [
    ("en", "Copper is a soft metal that conducts heat."),
    ("en", "Copper (Cu) is a type of metal."),
    ("en", "Copper, a red metal, conducts heat."),
    ("en", "They found a metal called copper."),
    ("es", "El cobre es un metal rojizo."),
    ("fr", "Le cuivre est un métal rouge."),
    ("it", "Il rame è un tipo di metallo."),
    ("de", "Kupfer ist ein weiches Metall."),
    ("nl", "Koper is een soort metaal."),
]


@pytest.mark.parametrize(("lang", "text"), BOTH + FIRST)
def test_each_item_goes_under_the_class(domain_of, links, lang, text):
    domain = domain_of(TERMS[lang], text, lang=lang)
    metal, *kinds = TERMS[lang]
    assert links(domain, find_matches(domain).counts(*IS_A)) == {
        (k, metal) for k in kinds[: 1 + ((lang, text) in BOTH)]
    }


@pytest.mark.parametrize(
    "text",
    [
        "Copper is not a metal.",
        "Copper is a metal detector.",
        "Metals. Such as copper.",
        "Parts of the metal, such as copper, melt first.",
        "We buy metals such as copper wire.",
    ],
)
def test_near_misses_give_no_link(domain_of, links, text):
    domain = domain_of(TERMS["en"], text)
    assert not links(domain, find_matches(domain).counts(*IS_A))


@pytest.mark.parametrize(
    ("lang", "text", "method"),
    [
        ("en", "The piston is a part of the motor.", "part-of pattern"),
        ("en", "The motor consists of a piston and a case.", "part-of pattern"),
        ("en", "Misfire is caused by the piston.", "cause pattern"),
        ("es", "El piston forma parte del motor.", "part-of pattern"),
        ("de", "Der Motor besteht aus einem Piston.", "part-of pattern"),
    ],
)
def test_parts_and_causes_are_related_not_broader(domain_of, links, lang, text, method):
    domain = domain_of(["piston", ["misfire", "motor"]], text, lang=lang)
    matches = find_matches(domain)
    ((one, other, support),) = stated_relations(domain, matches)
    assert (one, other, support.evidence[0].method, support.evidence[0].quote) == (0, 1, method, text)
    assert not links(domain, matches.counts(*IS_A))


def test_a_measure_is_not_a_part(domain_of):
    domain = domain_of(["jam", "large amount", "sugar"], "Jam contains a large amount of sugar.")
    assert not list(stated_relations(domain, find_matches(domain)))


def test_items_of_a_list_are_siblings(domain_of, links):
    domain = domain_of(["tin", "zinc", "lead", "saw"], "Tin, zinc or lead may dull a saw.")
    assert {frozenset(pair) for pair in links(domain, find_matches(domain).siblings)} == {
        frozenset(pair) for pair in [("tin", "zinc"), ("tin", "lead"), ("zinc", "lead")]
    }


@pytest.mark.parametrize("code", SUPPORTED)
def test_every_language_has_every_relation(code):
    assert {pattern.relation for pattern in grammar(code).patterns} == {*IS_A, *NOT_IS_A}


WORDS = ["metal", "copper", "zinc", "such as", "and", "other", "is a", ",", "(", ")", ".", ":", "\n\n", "of", "-", "'"]


@given(st.lists(st.sampled_from(WORDS), max_size=14))
def test_a_match_joins_two_different_terms_that_the_text_has(domain_of, links, words):
    domain = domain_of(TERMS["en"], " ".join(words))
    for child, parent in links(domain, find_matches(domain).counts(*IS_A, *NOT_IS_A)):
        assert child != parent and {child, parent} <= set(words)
