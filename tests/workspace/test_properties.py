"""Whatever a curator does, and whatever induction finds next, the thesaurus stays sound."""

from collections import Counter

from hypothesis import given, settings
from hypothesis import strategies as st

from onto_induce import hierarchy, quality
from onto_induce.workspace import Decision, Refused, Workspace
from onto_induce.workspace.curation import Curation
from onto_induce.workspace.editor import names_of
from onto_induce.workspace.ids import Namespace, Registry, identify

TERMS = ["machine", "pump", "centrifugal pump", "displacement pump", "gear pump", "part", "impeller", "valve", "seal"]
NAMES = Namespace("urn:p:")

iris = st.sampled_from([NAMES.iri(term.replace(" ", "-")) for term in [*TERMS, "pd-pump"]])
texts = st.sampled_from(["pump", "Pump", "PD pump", "seal", "valve", "007", "=a", 'x "y"\tz'])
langs = st.sampled_from(["en", "en", "es"])
verdicts = st.sampled_from(["accept", "reject"])
one = st.just
links = st.builds(Decision, verdicts, st.sampled_from(["broader", "broader", "related", "translation"]), iris, iris)
decisions = st.one_of(
    links,
    st.builds(Decision, one("move"), one("broader"), iris, iris | one("")),
    st.builds(Decision, one("merge"), one("concept"), iris, iris),
    st.builds(Decision, st.sampled_from(["accept", "reject", "reject", "split", "unsplit"]), one("concept"), iris),
    st.builds(Decision, one("add"), one("concept"), one("") | iris, texts, langs, iris | one("")),
    st.builds(Decision, st.sampled_from(["accept", "reject", "rename", "split"]), one("label"), iris, texts, langs),
    st.builds(Decision, one("add"), one("label"), iris, texts, langs, st.sampled_from(["pref", "alt", "hidden"])),
    st.builds(Decision, st.sampled_from(["define", "accept", "reject"]), one("definition"), iris, texts, langs),
    st.builds(Decision, verdicts, one("match"), iris, one("https://other.example/pump"), one(""), one("exactMatch")),
)
sequences = st.lists(decisions, min_size=8, max_size=30)


@st.composite
def trees(draw):
    terms = draw(st.permutations(TERMS))[: draw(st.integers(3, len(TERMS)))]
    loose = ("impeller", "centrifugal pump")  # these two are related, so neither may be above the other
    return {t: draw(st.sampled_from([None, *(p for p in terms[:n] if p not in loose)])) for n, t in enumerate(terms)}


def assert_sound(thesaurus):
    parents = hierarchy.parents(thesaurus)
    live = {iri for iri, concept in thesaurus.concepts.items() if not concept.deprecated}
    for iri, concept in thesaurus.concepts.items():
        above, related = hierarchy.reachable(parents, iri), {link.target for link in concept.related}
        assert iri not in above | related and not above & related
        assert {*above, *related, *concept.replaced_by} <= live
        assert all(iri in [back.target for back in thesaurus.concepts[other].related] for other in related)
        assert set(Counter(label.lang for label in concept.labels if label.kind == "pref").values()) == {1}
        assert len({(label.text, label.lang) for label in concept.labels}) == len(concept.labels)
        assert len({match.target for match in concept.matches}) == len(concept.matches)


@settings(max_examples=200)
@given(sequences, trees(), st.sampled_from([{}, {"pump": ["valve"]}, {"impeller": ["part", "PD pump"]}]))
def test_any_decisions_keep_it_sound_now_and_after_new_documents(draft, sequence, later_tree, synonyms):
    registry = Registry()
    found = identify(draft(), registry, NAMES)
    state, published = Curation(found, registry, NAMES, []), found.draft.thesaurus.concepts
    for decision in sequence:
        before = state.result(published)
        try:
            state = state.extended([decision])
        except Refused:
            assert state.extended([decision], lambda stale: None).result(published) == before
        assert_sound(state.result(published).thesaurus)
        names = [name for concept in state.editor.concepts.values() for name in names_of(concept)]
        assert len(set(names)) == len(names)
    assert Curation(found, registry, NAMES, state.decisions).result(published) == state.result(published)
    edited = state.drafted(iri for d in state.decisions for iri in d.relies_on)
    found = identify(draft(later_tree, synonyms=synonyms), registry, NAMES)
    later = Curation(found, registry, NAMES, state.decisions, edited)
    assert_sound(later.result(published).thesaurus)
    assert published.keys() <= later.result(published).thesaurus.concepts.keys()
    for decision in sequence:
        later = later.extended([decision], lambda stale: None)
    assert_sound(later.result(published).thesaurus)
    assert Curation(later.found, registry, NAMES, later.decisions, edited).result(published) == later.result(published)


@settings(max_examples=10)
@given(sequences)
def test_the_file_replays_the_same_and_undo_restores(tmp_path_factory, draft, sequence):
    workspace = Workspace.prepare(tmp_path_factory.mktemp("out"), base_iri=NAMES.base)
    workspace.store_draft(draft())
    history = [workspace.curated()]
    for decision in sequence:
        if workspace.record([decision], lambda stale: None):
            history.append(workspace.curated())
    assert quality.validate(history[-1].thesaurus).conforms
    assert Workspace.open(workspace.folder).curated() == history.pop()
    while history:
        workspace.undo()
        assert workspace.curated() == history.pop()
