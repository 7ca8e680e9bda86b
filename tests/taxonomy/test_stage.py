from dataclasses import replace

import numpy as np
import pytest

from onto_induce import hierarchy
from onto_induce.analysis.taxonomy.links import build_taxonomy
from onto_induce.analysis.taxonomy.scoring import Models
from onto_induce.api.corpus import load_indexes
from onto_induce.model import Concept, Label, Link, Thesaurus
from onto_induce.pipeline.draft import build_draft
from onto_induce.pipeline.options import Options
from onto_induce.weights import Weights


@pytest.fixture(scope="module")
def indexes(examples):
    return load_indexes(examples / "corpus/en")


@pytest.fixture(scope="module")
def draft(indexes):
    return build_draft(indexes, Options())


def test_only_sure_links_are_is_a(draft):
    thresholds = Options().thresholds
    links = [link for concept in draft.thesaurus.concepts.values() for link in concept.broader]
    assert {link.is_a for link in links} == {True, False}
    assert all(link.support.confidence >= (thresholds.is_a if link.is_a else thresholds.broader) for link in links)


def test_related_links_are_mutual_and_never_join_an_ancestor(draft):
    concepts, above = draft.thesaurus.concepts, hierarchy.parents(draft.thesaurus)
    related = {(concept.iri, link.target) for concept in concepts.values() for link in concept.related}
    assert related and all((b, a) in related and b not in hierarchy.reachable(above, a) for a, b in related)


def test_the_top_of_the_tree_is_short(draft):
    roots, groups = hierarchy.roots(draft.thesaurus), draft.thesaurus.collections
    grouped = [member for group in groups for member in group.members]
    assert len(roots) > 45 >= len(groups) + len(roots) - len(grouped)
    assert len(set(grouped)) == len(grouped) and set(grouped) < set(roots)
    assert len({group.labels[0].text for group in groups}) == len(groups)


def test_unplaced_concepts_keep_their_best_guesses(draft):
    guesses = [suggestion for suggestion in draft.suggestions if suggestion.kind == "broader"]
    assert guesses and {guess.subject for guess in guesses} <= set(hierarchy.roots(draft.thesaurus))


def test_an_own_thesaurus_is_a_skeleton_to_extend(indexes):
    links = {
        "clarinet": "blown device",
        "blown device": "sound source",
        "sound source": None,
        "tractor": "sound source",
    }
    own = {iri: Concept(iri, (Label(iri, "en"),), broader=(Link(up),) if up else ()) for iri, up in links.items()}
    thesaurus = build_draft(indexes, Options(reference=Thesaurus("urn:own", own))).thesaurus
    iris, above = {concept.name(): iri for iri, concept in thesaurus.concepts.items()}, hierarchy.parents(thesaurus)
    assert {iris["blown device"], iris["sound source"]} <= hierarchy.reachable(above, iris["bass clarinet"])
    assert "tractor" not in iris


def test_a_term_goes_only_under_the_sense_that_its_mentions_hold(domain_of):
    domain = domain_of(
        ["magic cookie", ["cookie (cake)", "cookie"], "cookie (data)"], "Eat a cookie. Send a magic cookie."
    )
    mentions = replace(domain.mentions, term=np.array([1, 0, 2], np.int32))
    found = build_taxonomy(replace(domain, mentions=mentions), Models.load(Weights()))
    pairs = found.scores.pairs.select(found.chosen(0.2))
    assert (pairs.child.tolist(), pairs.parent.tolist()) == ([0], [2])
