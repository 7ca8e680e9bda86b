"""Looking labels up in a reference."""

from hypothesis import given
from hypothesis import strategies as st

from onto_induce.model import Concept, Label
from onto_induce.quality.matching import Lexicon, Name, lemma_keys

WORDS = [
    "ice",
    "cream",
    "icecream",
    "Mice",
    "mouse",
    "of",
    "a",
    "2",
    "Wilms'",
    "tumours",
    "tumor",
    "(x)",
    "é",
    "C++",
    "",
]
TEXTS = st.lists(st.tuples(st.sampled_from(WORDS), st.sampled_from(" -_")), max_size=3).map(
    lambda parts: "".join(word + gap for word, gap in parts)[:-1]
)


@given(st.lists(TEXTS, max_size=20), st.lists(TEXTS, max_size=20), st.sampled_from(["en", "fr", "pl"]))
def test_a_look_up_finds_all_the_labels_with_the_same_key(ours, theirs, lang):
    reference = [Concept(text, (Label(text, lang),)) for text in theirs]
    hits = Lexicon((lang,)).look_up([Name(text, lang) for text in ours], reference)
    key = dict(zip(ours + theirs, lemma_keys(ours + theirs, lang, joined=True), strict=True))
    expected = {(one, other) for one in ours for other in theirs if key[one] == key[other] != ""}
    assert {(name.text, hit.concept) for name, found in hits.items() for hit in found} == expected
