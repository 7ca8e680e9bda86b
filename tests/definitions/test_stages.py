from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from onto_induce.analysis.acronyms import find_acronyms
from onto_induce.analysis.aliases import find_aliases
from onto_induce.model import Document
from onto_induce.pipeline.concepts import listed_concepts, read_findings
from onto_induce.pipeline.definitions import add_definitions
from onto_induce.pipeline.options import Options
from onto_induce.pipeline.synonyms import add_synonyms

MINERALS = ["graphite", "plumbago", "galena", "pyrite", "gypsum", "selenite", "fluorite"]


@pytest.fixture(scope="session")
def stages(index_of):
    """Both stages, on concepts that stand for extracted ones unless `terms` is among the options."""

    def run(concepts, *texts, lang="en", **settings):
        index, options = index_of(*texts, lang=lang), Options(**settings)
        found = read_findings(index, options.weights)
        terminology = add_synonyms(listed_concepts(index, concepts, found), found.acronyms, found.aliases, options)
        return add_definitions(terminology, options)

    return run


def labels(terminology):
    return [[label.text for label in concept.labels] for concept in terminology.concepts]


def test_word_order_variants_merge_with_their_keys_and_mentions(stages):
    result = stages(
        ["cancer of the lung", "lung cancer"], "Lung cancer is common. We treat lung cancer. He had cancer of the lung."
    )
    assert labels(result) == [["lung cancer", "cancer of the lung"]]
    assert [key.lemma for key in result.keys[0]] == ["lung cancer", "cancer of the lung"]
    assert result.concepts[0].frequency == len(result.mentions) == 3
    assert [label.kind for label in result.concepts[0].labels] == ["pref", "alt"]


def test_spanish_variants_differ_in_the_article(stages):
    text = "El cáncer de pulmón crece. Hay cáncer del pulmón. Trata el cáncer de pulmón."
    assert labels(stages(["cáncer de pulmón"], text, lang="es")) == [["cáncer de pulmón", "cáncer del pulmón"]]


@pytest.mark.parametrize(
    "terms",
    [
        ["type 1 diabetes", "type 2 diabetes"],
        ["hypotension", "hypertension"],
        ["cup of tea", "tea cup"],
        ["blood type", "type of blood"],
    ],
)
def test_similar_terms_stay_apart(stages, terms):
    assert labels(stages(terms, "We saw {0}, {1}, {0} and {1}.".format(*terms))) == [[term] for term in terms]


def test_a_kind_is_not_merged_with_its_genus(stages):
    result = stages(["diabetes", "type 2 diabetes"], "Type 2 diabetes, also called diabetes, is common.")
    assert labels(result) == [["diabetes"], ["type 2 diabetes"]]


@pytest.mark.parametrize("concepts", [["TDH", "total dynamic head"], ["TDH"], ["total dynamic head"]])
def test_the_long_form_is_preferred(stages, concepts):
    result = stages(concepts, "Find the total dynamic head (TDH) first. The TDH is high.", "A low TDH is better.")
    assert labels(result) == [["total dynamic head", "TDH"]]
    assert result.keys[0][0].lemma == "total dynamic head"
    assert result.concepts[0].frequency == 4
    assert "(TDH)" in result.concepts[0].labels[1].support.evidence[0].quote


@pytest.mark.parametrize("known", [["multiple sclerosis", "mass spectrometry"], []])
def test_an_acronym_with_two_expansions_belongs_to_two_concepts(stages, known):
    texts = "She has multiple sclerosis (MS). Her MS is mild.", "We used mass spectrometry (MS) here.", "MS is hard."
    result = stages([*known, "MS"], *texts)
    assert labels(result) == [["multiple sclerosis", "MS"], ["mass spectrometry", "MS"]]
    documents = result.index.document_at(result.mentions.first)
    assert [documents[rows].tolist() for rows in result.mentions.by_term()] == [[0, 0, 0], [1, 1]]


def test_an_acronym_is_not_the_word_that_it_spells(stages):
    result = stages(["cat", "computed axial tomography"], "The cat had computed axial tomography (CAT). The cat slept.")
    assert labels(result) == [["cat"], ["computed axial tomography", "CAT"]]
    assert result.concepts[1].frequency == 2


def test_an_alias_does_not_follow_an_acronym_to_its_other_meaning(stages):
    texts = (
        "Retinitis pigmentosa (RP) is rare.",
        "Relapsing polychondritis (RP) is rare.",
        "Relapsing polychondritis (RP) hurts.",
    )
    assert len(stages(["retinitis pigmentosa", "relapsing polychondritis"], *texts).concepts) == 2


def test_an_acronym_inside_a_label_gives_a_variant(stages):
    result = stages(["computed tomography scan"], "We use computed tomography (CT) daily. She had a CT scan.")
    assert labels(result) == [["computed tomography scan", "CT scan"]]


def test_the_users_terms_gain_labels_but_never_merge(stages):
    terms = ("graphite", "plumbago", "TDH")
    text = "Graphite, also called plumbago or black lead, is soft. Find the total dynamic head (TDH) first."
    assert labels(stages(terms, text, terms=terms)) == [
        ["graphite", "black lead"],
        ["plumbago"],
        ["TDH", "total dynamic head"],
    ]


def test_a_stopped_name_is_no_label(stages):
    assert labels(stages(["graphite"], "Graphite, also called plumbago, is soft.", stop=("Plumbago",))) == [
        ["graphite"]
    ]


def test_a_label_under_the_threshold_is_suggested(stages):
    strict = replace(Options().thresholds, label=0.999)
    result = stages(["graphite"], "Graphite, also called plumbago, is soft.", thresholds=strict)
    assert labels(result) == [["graphite"]]
    assert [(s.subject, s.value) for s in result.suggestions if s.kind == "label"] == [
        (result.concepts[0].iri, "plumbago")
    ]


@pytest.mark.parametrize(("uses", "confidence", "joined"), [(5, 0.8, True), (150, 0.8, False), (150, 0.95, True)])
def test_a_very_common_name_joins_a_rare_term_only_when_sure(index_of, uses, confidence, joined):
    filler = " ".join(f"Sample {n} held the mineral in a box." for n in range(uses))
    index, options = index_of("Graphite, also called mineral, is soft.", filler), Options()
    found = read_findings(index, options.weights)
    stated = find_aliases(index, options.weights.model("aliases"), 0)
    aliases = [replace(alias, confidence=confidence) for alias in stated]
    result = add_synonyms(listed_concepts(index, ["graphite"], found), [], aliases, options)
    assert labels(result) == [["graphite", "mineral"] if joined else ["graphite"]]
    assert [suggestion.value for suggestion in result.suggestions] == ([] if joined else ["mineral"])


@pytest.mark.parametrize(("documents", "joined"), [(1, False), (2, True)])
def test_an_everyday_concept_takes_a_rare_name_only_from_two_documents(index_of, documents, joined):
    filler = " ".join(f"Ward {n} saw a disease last week." for n in range(150))
    index, options = index_of(*["The disease is also called lipidosis."] * documents, filler), Options()
    found = read_findings(index, options.weights)
    aliases = [replace(alias, confidence=0.8) for alias in find_aliases(index, options.weights.model("aliases"), 0)]
    result = add_synonyms(listed_concepts(index, ["disease"], found), [], aliases, options)
    assert labels(result) == [["disease", "lipidosis"] if joined else ["disease"]]


@pytest.mark.parametrize(
    ("long", "short", "confidence", "joined"),
    [
        ("operator", "OR", 0.75, False),
        ("lookuprule", "LOOKUP", 0.75, False),
        ("exclusive lock", "EXCLUSIVE", 0.75, False),
        ("operating room", "OR", 0.75, True),
        ("catalase", "CAT", 0.75, True),
        ("testosterone", "TEST", 0.95, True),
    ],
)
def test_a_keyword_is_no_acronym(index_of, long, short, confidence, joined):
    index, options = index_of(f"We use the {long} ({short}) here."), Options()
    stated = find_acronyms(index, options.weights.model("acronyms"), 0)
    acronyms = [replace(acronym, confidence=confidence) for acronym in stated]
    result = add_synonyms(listed_concepts(index, [long], read_findings(index, options.weights)), acronyms, [], options)
    assert labels(result) == [[long, short] if joined else [long]]
    assert [suggestion.value for suggestion in result.suggestions] == ([] if joined else [short])


def test_chains_of_aliases_do_not_snowball(stages):
    result = stages(MINERALS, *(f"The {a} is also called {b}." for a, b in pairwise(MINERALS)))
    assert 1 < max(map(len, labels(result))) <= 3


@settings(max_examples=12)
@given(st.lists(st.permutations(MINERALS), max_size=6), st.integers(0, len(MINERALS)))
def test_no_label_key_or_mention_is_lost(stages, orders, size):
    texts = [f"The {a}, also called {b} or {c} (X{c[0].upper()}), is soft." for a, b, c, *_ in orders] or ["Nothing."]
    result = stages(MINERALS[:size], *texts)
    found = [text for own in labels(result) for text in own if text in MINERALS]
    assert len(found) == len(set(found)) and set(found) >= set(MINERALS[:size])
    assert {key.lemma for keys in result.keys for key in keys} >= set(MINERALS[:size])
    assert result.mentions.counts().tolist() == [concept.frequency for concept in result.concepts]
    assert (np.diff(result.mentions.first) >= 0).all()


def test_the_general_definition_wins_and_the_runner_up_is_suggested(stages):
    texts = (
        "In old mines, an impeller is a wheel that moves air.",
        "An impeller is a rotor that drives a fluid outwards.",
    )
    result = stages(["impeller"], *texts)
    (definition,) = result.concepts[0].definitions
    assert (definition.text, definition.lang) == ("a rotor that drives a fluid outwards", "en")
    assert (definition.support.evidence[0].document, definition.support.evidence[0].quote) == ("1", texts[1])
    assert [s.value for s in result.suggestions if s.kind == "definition"] == ["a wheel that moves air"]


@pytest.mark.parametrize(
    "text",
    [
        "The impeller was a casting that cracked in 1998 after 300 hours.",
        "An impeller is an important factor in this choice.",
        "A bronze impeller is a rotor that resists sea water.",
    ],
)
def test_a_remark_is_no_definition(stages, text):
    assert stages(["impeller"], text).concepts[0].definitions == ()


@pytest.mark.parametrize(
    ("text", "whole"),
    [
        ("An impeller is a rotor that drives a fluid towards\n\nSee the figure.", False),
        ("An impeller is a rotor that drives a fluid and\n\nSee the figure.", False),
        ("An impeller is a rotor that the fluid passes through.", True),
        ("An impeller is a rotor that drives a fluid into chamber A", True),
        ("Impeller: a rotor that the fluid passes through", True),
    ],
)
def test_a_definition_that_is_cut_off_is_not_offered(stages, text, whole):
    result = stages(["impeller"], text)
    assert bool(result.concepts[0].definitions or result.suggestions) == whole


def test_a_functional_definition_is_quoted_with_its_subject(stages):
    text = "Cavitation occurs when the pressure of a liquid falls below its vapour pressure"
    assert [d.text for d in stages(["cavitation"], f"{text}.").concepts[0].definitions] == [text]


def test_a_definition_reaches_a_concept_by_an_alias_or_a_title(stages):
    entry = Document("g", "A flat seal that fills the gap between two flanges.", title="Gaskets")
    result = stages(
        ["gasket", "graphite"],
        entry,
        "Graphite is also called plumbago. Plumbago is a mineral that consists of carbon.",
    )
    assert [c.definitions[0].text for c in result.concepts] == [entry.text[:-1], "a mineral that consists of carbon"]


def test_an_alias_keeps_the_capitals_of_its_names(stages):
    text = "The screw pump, also called the Water Snail pump, lifts water. A snail is slow in water, as a snail is."
    assert labels(stages(["screw pump"], text)) == [["screw pump", "Water Snail pump"]]
