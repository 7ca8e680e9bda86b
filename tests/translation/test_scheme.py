"""Several languages in one scheme."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from onto_induce import formats, hierarchy
from onto_induce.api.induce import induce
from onto_induce.model import Collection, Concept, Draft, Label, Link, Suggestion, Support, TermKey, Thesaurus
from onto_induce.pipeline.merging import merged
from onto_induce.pipeline.translations import Equivalence, choose
from onto_induce.workspace import Decision, Workspace

SIZE = 5
IRIS = [f"{code}{n}" for code in ("en", "es", "fr") for n in range(SIZE)]
LANGUAGE = {iri: iri[:2] for iri in IRIS}
numbers, confidences = st.integers(0, SIZE - 1), st.sampled_from([0.2, 0.5, 0.7, 0.95])
links = st.lists(st.tuples(st.sampled_from(["en", "es", "fr"]), numbers, numbers, confidences), max_size=15)
iris = st.sampled_from(IRIS)
any_pair = st.builds(Equivalence, iris, iris, st.builds(Support, confidences), st.just(False))
equivalences = st.lists(any_pair.filter(lambda pair: pair.first[:2] < pair.second[:2]), min_size=4, max_size=20)


def draft_of(broader, related, suggestions):
    def own(iri, found):
        return tuple({b: Link(f"{c}{b}", Support(p)) for c, a, b, p in found if f"{c}{a}" == iri and a != b}.values())

    both = related + [(code, b, a, p) for code, a, b, p in related]
    concepts = {i: Concept(i, (Label(i, i[:2]),), broader=own(i, broader), related=own(i, both)) for i in IRIS}
    thesaurus = Thesaurus("urn:draft:", concepts, collections=(Collection("all", (), tuple(IRIS)),))
    asked = [Suggestion("broader", f"{c}{a}", f"{c}{b}", Support(p)) for c, a, b, p in broader]
    return Draft(thesaurus, {iri: (TermKey(iri[:2], iri),) for iri in IRIS}, (*asked, *suggestions))


@given(links, links, equivalences)
def test_any_merge_gives_a_sound_scheme(broader, related, found):
    groups, suggestions = choose(found, LANGUAGE, 0.6)
    draft = merged(draft_of(broader, related, suggestions), groups)
    concepts, above = draft.thesaurus.concepts, hierarchy.parents(draft.thesaurus)
    assert sorted(label.text for concept in concepts.values() for label in concept.labels) == IRIS
    assert sorted(key.lemma for keys in draft.keys.values() for key in keys) == IRIS
    assert sorted(draft.thesaurus.collections[0].members) == sorted(concepts)
    for iri, concept in concepts.items():
        ancestors = hierarchy.reachable(above, iri)
        assert len({label.lang for label in concept.labels}) == len(concept.labels)
        assert iri not in ancestors
        assert not any(set(above[iri]) & hierarchy.reachable(above, parent) for parent in above[iri])
        for link in concept.related:
            assert link.target not in {iri, *ancestors}
            assert iri in [back.target for back in concepts[link.target].related]
    assert all(s.subject != s.value and {s.subject, s.value} <= set(concepts) for s in draft.suggestions)


def test_the_less_sure_link_of_a_cycle_gives_way():
    same = [Equivalence(f"en{n}", f"es{n}", Support(0.95), False) for n in (0, 1)]
    draft = merged(draft_of([("en", 0, 1, 0.5), ("es", 1, 0, 0.7)], [], []), choose(same, LANGUAGE, 0.6)[0])
    above = hierarchy.parents(draft.thesaurus)
    assert (above["en0"], above["en1"]) == ([], ["en0"])


def test_a_homograph_is_left_to_the_curator():
    groups, (suggestion,) = choose([Equivalence("en0", "es0", Support(0.95), True)], LANGUAGE, 0.6)
    assert (list(groups["en0"]), suggestion.kind) == (["en0"], "translation")


@pytest.fixture(scope="module")
def demo(examples, tmp_path_factory):
    folder = tmp_path_factory.mktemp("demo")
    (folder / "known.tsv").write_text("Spanish\tEnglish\nfagot\tbassoon\n")
    return induce(examples / "corpus", folder / "out", dictionary=folder / "known.tsv")


def named(thesaurus, name):
    (concept,) = (concept for concept in thesaurus.concepts.values() if concept.name("en") == name)
    return concept


def test_equivalent_terms_share_a_concept(demo):
    violin = named(demo.thesaurus, "violin")
    (spanish,) = (label for label in violin.labels if (label.lang, label.kind) == ("es", "pref"))
    assert spanish.text == "violín"
    assert {evidence.lang for evidence in spanish.support.evidence} >= {"en", "es"}
    assert {definition.lang for definition in violin.definitions} == {"en", "es"}
    assert named(demo.thesaurus, "bassoon").name("es") == "fagot"
    assert [label.lang for label in named(demo.thesaurus, "dulzaina").labels] == ["es"]
    assert named(demo.thesaurus, "cymbal").name("es") != "timbal"
    assert demo.validation.conforms


def test_the_termbase_has_both_languages(demo, tmp_path):
    formats.save(demo.thesaurus, tmp_path / "out.tbx")
    assert named(formats.load(tmp_path / "out.tbx"), "violin").name("es") == "violín"


def test_a_doubtful_pair_can_be_accepted(demo):
    pair = next(suggestion for suggestion in demo.suggestions if suggestion.kind == "translation")
    workspace = Workspace.open(demo.folder)
    workspace.record([Decision("accept", "translation", pair.subject, pair.value)])
    labels = workspace.curated().thesaurus.concepts[pair.subject].labels
    assert sorted(label.lang for label in labels if label.kind == "pref") == ["en", "es"]
