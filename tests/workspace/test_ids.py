from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from onto_induce.workspace import Workspace, storage
from onto_induce.workspace.ids import Namespace, Registry, identify, slug


def names(draft, registry):
    found = identify(draft, registry, Namespace("p:")).draft
    return {concept.name(): iri[2:] for iri, concept in found.thesaurus.concepts.items()}


def test_every_provisional_iri_is_replaced(workspace):
    curated = workspace.curated()
    assert "urn:draft" not in repr(curated)
    assert curated.thesaurus.collections[0].members == ("urn:p:impeller", "urn:p:rotor")
    assert [(s.subject, s.value) for s in curated.suggestions[:2]] == [
        ("urn:p:seal", "seal"),
        ("urn:p:valve", "urn:p:part"),
    ]


def test_order_and_provisional_iris_play_no_part(draft):
    tree = {"c++": None, "c#": None, "c": None}
    first, second, other = Registry(), Registry(), draft(tree, prefix="urn:z:")
    backwards = replace(other.thesaurus, concepts=dict(reversed(other.thesaurus.concepts.items())))
    assert names(draft(tree), first) == names(replace(other, thesaurus=backwards), second)
    assert first.rows == second.rows


def test_a_concept_is_found_through_any_key(draft):
    registry = Registry()
    names(draft({"tumour": None}, synonyms={"tumour": ["neoplasm"]}), registry)
    assert names(draft({"neoplasm": None}), registry) == {"neoplasm": "tumour"}


def test_in_a_merge_the_older_stays_and_parting_restores_both(draft):
    registry, apart = Registry(), draft({"tumour": None, "neoplasm": None})
    names(apart, registry)
    merged = identify(draft({"neoplasm": None}, synonyms={"neoplasm": ["tumour"]}), registry, Namespace("p:"))
    assert (list(merged.draft.thesaurus.concepts), merged.absorbed) == (["p:tumour"], {"p:neoplasm": "p:tumour"})
    assert names(apart, registry) == {"tumour": "tumour", "neoplasm": "neoplasm"}


def test_a_synonym_that_leaves_gets_its_own_identifier(draft):
    registry = Registry()
    names(draft({"tumour": None}, synonyms={"tumour": ["cyst"]}), registry)
    assert names(draft({"cyst": None, "tumour": None}), registry) == {"tumour": "tumour", "cyst": "cyst"}


def test_in_a_split_the_main_sense_keeps_it(draft):
    registry = Registry()
    names(draft({"bank": None}), registry)
    split = {"bank (money)": "bank", "bank (river)": "bank-river"}
    assert names(draft({"bank/money": None, "bank/river": None}), registry) == split
    assert names(draft({"bank/river": None, "bank/money": None}), registry) == split
    assert names(draft({"bank/money": None, "bank/shore": None}), registry)["bank (shore)"] == "bank-river"
    assert identify(draft({"bank": None}), registry, Namespace("p:")).absorbed == {"p:bank-river": "p:bank"}


def test_a_shared_acronym_identifies_neither(draft):
    registry, synonyms = Registry(), {"mass spectrometry": ["MS"], "multiple sclerosis": ["MS"]}
    names(draft({"multiple sclerosis": None}, synonyms=synonyms), registry)
    both = names(draft(dict.fromkeys(synonyms), synonyms=synonyms), registry)
    assert both == {name: name.replace(" ", "-") for name in synonyms}


@pytest.mark.parametrize(
    ("label", "expected"),
    [
        ("Größe der Pumpe", "grosse-der-pumpe"),
        ("TNF-α", "tnf-alpha"),
        ("cœur", "coeur"),
        ("../index", "c-index"),
        ("scheme", "c-scheme"),
        ("3D print", "c-3d-print"),
        ("March 2020", "c-march-2020"),
        ("泵", "c"),
    ],
)
def test_slugs(label, expected):
    assert slug(label) == expected


TERMS = st.lists(st.sampled_from(["a", "a/x", "a/y", "b", "b/x", "c", "d", "A!", "e"]), unique=True, min_size=1)
RUNS = st.tuples(TERMS, st.dictionaries(st.sampled_from("abcd"), st.lists(st.sampled_from("abcdef"), max_size=2)))


@given(st.lists(RUNS, min_size=1, max_size=6))
def test_identifiers_are_distinct_and_a_second_run_changes_nothing(draft, runs):
    registry = Registry()
    for terms, synonyms in runs:
        before, found = list(registry.rows), draft(dict.fromkeys(terms), synonyms=synonyms)
        first = identify(found, registry, Namespace("p:"))
        reread = Registry(registry.rows)
        assert len(first.draft.thesaurus.concepts) == len(terms)
        assert registry.rows[: len(before)] == before
        assert identify(found, reread, Namespace("p:")) == first
        assert reread.rows == registry.rows


@pytest.mark.parametrize(
    "words",
    [
        ["007", "=sum", '"q"', "true", "“x”", "a  b", "e\u0301", "id", "'=x"],
        ["TNF-α", "TNF-β", "μ chain"],
        ["贩韩播浆"],
    ],
)
def test_identifiers_survive_a_new_base_and_awkward_terms(tmp_path, draft, tree, words):
    terms = tree | dict.fromkeys(words)
    first = Workspace.prepare(tmp_path, base_iri="urn:a:")
    first.store_draft(draft(terms))
    old, stored = list(first.curated().thesaurus.concepts), (tmp_path / "ids.tsv").read_bytes()
    second = Workspace.prepare(tmp_path, base_iri="urn:b:")
    second.store_draft(draft(terms))
    assert list(second.curated().thesaurus.concepts) == [iri.replace("urn:a:", "urn:b:") for iri in old]
    assert (tmp_path / "ids.tsv").read_bytes() == stored


def test_the_cache_gives_the_draft_back_or_nothing(draft):
    data = storage.dumps(draft())
    assert storage.loads(data) == draft()
    assert all(storage.loads(data[:end]) is None for end in (0, 1, 50, len(data) - 9, data.rindex(b"\n", 0, -1) + 1))
