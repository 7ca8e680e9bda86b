"""The sources of evidence, one at a time."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from onto_induce.analysis.matrices import sparse
from onto_induce.analysis.translation import matrices, spelling, support
from onto_induce.analysis.translation.compounds import splitter
from onto_induce.analysis.translation.matrices import Pairs
from onto_induce.analysis.translation.profiles import foreign_contexts
from onto_induce.analysis.translation.seeds import basic_vocabulary, rows_of, shared_acronyms
from onto_induce.analysis.translation.side import build_side, with_apostrophes
from onto_induce.model import Document
from onto_induce.text.indexing import build_index
from onto_induce.text.language import SUPPORTED, get_language, language_data
from onto_induce.weights import Weights

groups = st.lists(st.tuples(st.integers(0, 4), st.floats(-9, 9, width=32)), min_size=1)


def index_of(code, text):
    return build_index([Document("a", text)], get_language(code))


def side_of(code, text, terms=()):
    return build_side(index_of(code, text), Weights(), terms)


@given(groups)
def test_shares_leave_room_for_no_answer(rows):
    group, logits = map(np.array, zip(*rows, strict=True))
    assert (np.bincount(group, matrices.shares(logits, group)) < 1).all()


@given(groups)
def test_the_highest_other_value(rows):
    group, values = map(np.array, zip(*rows, strict=True))
    expected = [max([0, *(v for m, (g, v) in enumerate(rows) if g == rows[n][0] and m != n)]) for n in range(len(rows))]
    assert matrices.highest_other(values, group).tolist() == expected


@given(st.integers(0, 999), st.integers(1, 60), st.integers(1, 8))
def test_best_cells_are_the_highest(seed, columns, count):
    scores = np.random.default_rng(seed).random((3, columns), np.float32) + 1
    best = matrices.best_cells(scores, count)
    assert set(best.target[best.source == 1]) == set(np.argsort(-scores[1])[:count])


def test_learned_spellings_are_levelled():
    assert len(set(spelling.levelled(["haemorrhagia", "hemorragia", "Emorragìa"]))) == 1


def test_a_difference_that_other_pairs_show_costs_less():
    left = ["densiti", "gravity", "cavity", "quality", "vanity", "hospital"]
    right = ["densidad", "gravidad", "cavidad", "qualidad", "vanidad", "hospikop"]
    left = spelling.levelled(left)
    pairs = Pairs(np.arange(6), np.arange(6))
    cognates = spelling.Cognates(left, spelling.levelled(right), pairs)
    before, after = (cognates.likeness(np.array([0, *[trust] * 4, 0])).diagonal() for trust in (0.0, 1.0))
    assert after[0] > before[0] + 0.2
    assert after[5] == before[5]


def test_the_language_knows_a_closer_cognate_than_the_corpus():
    assert spelling.best_in_language(spelling.levelled(["diarrhea", "xqzwv"]), "es").tolist() == [1, 0]


@pytest.mark.parametrize(
    ("code", "text", "word", "parts"),
    [
        ("de", "Die Energie aus dem Wind treibt die Anlage.", "windenergieanlage", ("wind", "energie", "anlage")),
        ("de", "Die Leistung und die Kurve.", "leistungskurve", ("leistung", "kurve")),
        ("nl", "Het paard heeft een lange rug en de rug is sterk.", "paardenrug", ("paard", "rug")),
        ("nl", "Hij is een ver dienen.", "verdienen", ("verdienen",)),
        ("en", "The gear is in the box.", "gearbox", ("gearbox",)),
    ],
)
def test_compounds(code, text, word, parts):
    assert splitter(index_of(code, text))(word) == parts


def test_words_are_ordered_from_the_head():
    side = side_of("en", "The turbine has blades.", ["wind turbine blades", "angle of attack", "inside leg"])
    words = [[side.words.texts[word] for word in row if word >= 0] for row in side.whole[:3]]
    assert words == [["blade", "turbine", "wind"], ["angle", "attack"], ["leg", "inside"]]


def test_terms_get_their_apostrophes_back():
    assert with_apostrophes("crohn s disease", get_language("en")) == "crohn's disease"
    assert with_apostrophes("protein s", get_language("en")) == "protein s"
    assert with_apostrophes("angle d attaque", get_language("fr")) == "angle d'attaque"


def test_a_word_without_its_accent_counts_for_the_word_with_it():
    side = side_of("es", "Tuvo un sincope ayer. Otro sincope hoy. El síncope fue breve.")
    bare, accented = rows_of(side, ["sincope", "síncope"])
    assert (bare, side.traits["frequency"][accented], side.labels([accented])) == (-1, 3, ["síncope"])


def test_an_acronym_is_shared_in_any_order_of_its_letters():
    source = side_of("en", "We used magnetic resonance imaging (MRI) on all.", ["magnetic resonance imaging"])
    term = "imagerie par résonance magnétique"
    target = side_of("fr", f"Nous avons utilisé une {term} (IRM) pour tous.", [term])
    assert shared_acronyms(source, target).toarray()[0, 0] > 0


def test_quotations_from_the_source_language_are_told_apart():
    side = side_of("fr", "Le vent fait tourner les pales de cette machine, voir the effect of the wake on all of them.")
    foreign = foreign_contexts(side, get_language("en"))
    assert foreign[rows_of(side, ["vent", "wake"])].tolist() == [0, 1]


def test_back_translation_and_taxonomies_are_seen():
    # Sources and targets: 0 and 1 are parents, and 2 is a child of 0 on both sides.
    above = sparse([2], [0], 1, (3, 3))
    pairs = Pairs(np.array([0, 0, 1, 2]), np.array([0, 1, 1, 2]))
    found = support.features(pairs, np.array([0, 0, 5, 5], np.float32), (above, above))
    assert found["children_share"][0] > found["children_share"][1] == 0
    assert found["backward"][0] > found["backward"][1]
    assert found["parents_agree"][3] > 0


@pytest.mark.parametrize("code", SUPPORTED)
def test_every_language_has_its_data(code):
    data = language_data(code, "translation")
    assert data["negative_prepositions"]
    assert ("linking_elements" in data) == get_language(code).compounds
    assert len(basic_vocabulary("en", code)) > 200
