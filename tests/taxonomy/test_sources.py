import numpy as np
import pytest
from scipy.sparse import csr_array

from onto_induce.analysis.taxonomy import nazar
from onto_induce.analysis.taxonomy.evidence import Findings, candidates, describe
from onto_induce.analysis.taxonomy.methods import method_named
from onto_induce.analysis.taxonomy.pairs import Pairs
from onto_induce.analysis.taxonomy.scoring import Models, prior
from onto_induce.analysis.taxonomy.space import Space
from onto_induce.model import Document
from onto_induce.weights import Weights


def findings(domain):
    return Findings(domain, Space.plain(64))


def test_nazar_finds_the_chain_from_co_occurrence_alone(domain_of, links):
    fish, birds = ["chub", "sucker", "dace"], ["wren", "lark", "tern"]
    texts = [
        f"The {kind} lives near the {group}, says the animal book."
        for kind, group in zip(fish + birds, ["fish"] * 3 + ["bird"] * 3, strict=True)
    ]
    domain = domain_of([*fish, *birds, "fish", "bird", "animal"], *texts * 3, "Nothing happens here. " * 40)
    found = links(domain, method_named("nazar")(findings(domain)))
    assert {("chub", "fish"), ("wren", "bird"), ("fish", "animal")} <= found
    assert not found & {("fish", "chub"), ("animal", "fish"), ("chub", "bird")}


def test_nazar_scores_by_formulas_12_to_14():
    lists = csr_array(np.array([[0, 4, 6], [0, 0, 2], [0, 0, 0]], np.float32))
    scores = nazar.second_order(lists, nazar.dispersion(lists), csr_array((3, 3)))
    assert scores.toarray()[0] == pytest.approx([0, 0, np.log(1 + 6 * 2 / 3)])
    assert nazar.second_order(lists, nazar.dispersion(lists), csr_array(np.ones((3, 3))))[0, 2] > 25
    assert nazar.generality(lists).tolist() == [0, 1, 3]


def test_gillam_unites_collocation_trees_and_patterns(domain_of, links):
    fillers = ["wires", "films", "rods", "coils", "pipes", "gases", "salts", "acids", "foams"]
    text = " ".join(f"The carbon nanotubes touch {word}." for word in fillers * 3)
    terms = ["nanotube", "carbon nanotube", "boron nanotube", "nanostructure"]
    domain = domain_of(terms, text, "Boron nanotubes exist. We grow nanostructures such as nanotubes.")
    found = links(domain, method_named("gillam")(findings(domain)))
    assert found == {("carbon nanotube", "nanotube"), ("nanotube", "nanostructure")}


def test_only_a_relational_adjective_makes_a_subcategory(domain_of, links):
    text = "La enfermedad renal avanza. Es una enfermedad peligrosa, muy peligrosa. " + "Nada pasa hoy. " * 30
    domain = domain_of(["enfermedad", "enfermedad renal", "enfermedad peligrosa"], text, lang="es")
    assert links(domain, findings(domain).text.collocates.subcategories) == {("enfermedad renal", "enfermedad")}


def test_a_title_is_what_the_text_points_back_to(domain_of, links):
    domain = domain_of(["gout", "disorder"], Document("d", "This disorder hurts the toes.", title="Gout"))
    assert links(domain, findings(domain).text.layout.pointed) == {("gout", "disorder")}


def test_a_heading_stands_over_its_section(domain_of, links):
    domain = domain_of(["soup", "borscht"], "Borscht is not meant here.", "Start.\n\nSOUPS\n\nServe borscht hot.")
    assert ("soup", "borscht") in links(domain, findings(domain).text.layout.section)


@pytest.mark.parametrize("texts", [(), ("A cat is a pet. Cats, dogs and other pets sleep.",), ("cat",)])
def test_every_feature_is_finite(domain_of, word_encoder, texts):
    terms = ["cat", "dog", "pet", "house cat", "of", "42", "?!", "a very long name " * 9]
    sources = findings(domain_of(terms, *texts, encoder=word_encoder, thorough=True)).sources
    pairs = candidates(sources)
    assert all(len(values) == len(pairs) and np.isfinite(values).all() for values in describe(sources, pairs).values())


def test_the_prior_counts_against_unsupported_modifiers_and_smaller_families(domain_of):
    disorders = [f"{organ} disorder" for organ in ["brain", "skin", "eye", "liver", "bone"]]
    syndromes = [f"{name} syndrome" for name in ["Down", "Rett", "Marfan", "Turner", "Lynch"]]
    terms = ["syndrome", "diabetes mellitus", "brain atrophy", *disorders, *syndromes]
    pairs = Pairs(np.array([0, 2, 2, 8]), np.array([1, 3, 4, 0]), len(terms))
    assert (prior(describe(findings(domain_of(terms)).sources, pairs)) < 0).tolist() == [True, False, True, False]


def test_a_term_fits_the_class_whose_modifier_its_texts_use(domain_of, word_encoder):
    ills = {"joint": ["gout", "bursitis"], "skin": ["acne", "eczema"], "heart": ["angina", "arrhythmia"]}
    terms = [*(ill for own in ills.values() for ill in own), *(f"{part} disorder" for part in ills)]
    texts = [f"With {ill}, the {part} hurts." for part, own in ills.items() for ill in own]
    subjects = findings(domain_of(terms, *texts, encoder=word_encoder)).sources["subjects"]
    pairs = Pairs(np.arange(6).repeat(3), np.tile([6, 7, 8], 6), len(terms))
    assert subjects.fit(pairs).reshape(6, 3).argmax(axis=1).tolist() == [0, 0, 1, 1, 2, 2]


def test_a_head_is_trusted_where_the_text_confirms_it(domain_of):
    terms = ["cancer", "fish", "lung cancer", "skin cancer", "star fish", "jelly fish", "animal"]
    texts = [f"{term.capitalize()} is a kind of {'cancer' if 'cancer' in term else 'animal'}." for term in terms[2:6]]
    found = describe(findings(domain_of(terms, *texts)).sources, Pairs(np.array([2, 2, 4]), np.array([0, 1, 1]), 7))
    assert np.sign(found["confirmation.lift"]).tolist() == [1, 0, -1]


@pytest.mark.parametrize("stage", ["first", "final"])
def test_a_scorer_gives_in_one_pass_what_its_two_models_give(stage):
    scorer, random = getattr(Models.load(Weights()), stage), np.random.default_rng(0)
    columns = {name: random.random(20, np.float32) for name in scorer.ancestor.features}
    assert np.allclose(scorer.logits(columns, 20), [model.logit(columns) for model in scorer], atol=1e-3)
