import pytest

from onto_induce.analysis.taxonomy.cognates import in_english
from onto_induce.analysis.taxonomy.heads import label_relations
from onto_induce.text.language import get_language


@pytest.mark.parametrize(
    ("lang", "child", "parent", "relation"),
    [
        ("en", "lung cancers", "Cancer", "head"),
        ("en", "cancer of the lung", "cancer", "head"),
        ("en", "spinal ataxia type 2", "ataxia", "head"),
        ("en", "vitamin B12", "vitamin", "head"),
        ("en", "relational data base", "database", "head"),
        ("en", "acute myeloid leukemia", "acute leukaemia", "same_head"),
        ("en", "biochemistry", "chemistry", "compound"),
        ("en", "cancer screening", "cancer", "modifier"),
        ("es", "cáncer de pulmón", "cáncer", "head"),
        ("es", "cáncer de pulmón", "pulmón", "modifier"),
        ("fr", "pompe centrifuge", "pompe", "head"),
        ("de", "Wasserleitung", "Leitung", "head"),
        ("de", "Arbeitspumpe", "Pumpe", "head"),
        ("de", "Vorleitung", "Leitung", "compound"),
        ("nl", "windturbine", "turbine", "head"),
    ],
)
def test_relations_between_labels(domain_of, links, lang, child, parent, relation):
    domain = domain_of([child, parent], lang=lang)
    found = {name: links(domain, scores) for name, scores in label_relations(domain).items()}
    assert found[relation] == {(child, parent)}
    assert bool(found["head"]) == (relation == "head")


def test_a_synonym_lends_its_head(domain_of, links):
    domain = domain_of([["CML", "chronic myeloid leukemia"], "leukemia"])
    assert links(domain, label_relations(domain)["synonym_head"]) == {("CML", "leukemia")}


@pytest.mark.parametrize(
    ("lang", "label", "english"),
    [
        ("es", "inflamación crónica", "chronic inflammation"),
        ("es", "queratitis", "keratitis"),
        ("es", "hueso", "hueso"),
        ("fr", "moteur électrique", "electric motor"),
        ("it", "vibrazione", "vibration"),
        ("de", "Elektrizität", "electricity"),
        ("nl", "isolatie", "isolation"),
    ],
)
def test_cognates_are_respelled(lang, label, english):
    assert in_english([label], get_language(lang)) == [english]
