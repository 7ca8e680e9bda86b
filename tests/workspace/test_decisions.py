import csv
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from onto_induce.errors import InputError
from onto_induce.model import Concept, Label, Suggestion, Support, TermKey
from onto_induce.web.outputs import export
from onto_induce.workspace import Decision, Refused, Workspace


def decide(workspace, action, kind, subject, value="", lang="", detail=""):
    return workspace.record([Decision(action, kind, subject, value, lang, detail).with_iris(workspace.names.iri)])


def concepts(workspace):
    return {workspace.names.id(iri): concept for iri, concept in workspace.curated().thesaurus.concepts.items()}


def parents(workspace, id):
    return [workspace.names.id(link.target) for link in concepts(workspace)[id].broader]


def labels(workspace, id):
    return {label.text: label.kind for label in concepts(workspace)[id].labels}


def induce_again(workspace, draft):
    shutil.rmtree(workspace.cache)
    again = Workspace.prepare(workspace.folder)
    again.store_draft(draft)
    return again


def test_an_accepted_suggestion_is_curated_and_keeps_its_evidence(workspace):
    decide(workspace, "accept", "broader", "valve", "part")
    (link,) = concepts(workspace)["valve"].broader
    assert (link.support.status, link.support.confidence) == ("curated", 1)
    assert link.support.evidence[0].quote == "parts such as valves"
    assert [s.kind for s in workspace.curated().suggestions] == ["concept", "label"]


def test_a_rejected_link_never_comes_back(workspace, draft):
    decide(workspace, "reject", "broader", "impeller", "part")
    decide(workspace, "merge", "concept", "rotor", "impeller")
    assert parents(workspace, "impeller") == []
    assert parents(induce_again(workspace, draft()), "impeller") == []


def test_the_children_of_a_rejected_concept_move_up(workspace):
    decide(workspace, "reject", "broader", "centrifugal-pump", "machine")
    decide(workspace, "reject", "concept", "pump")
    assert "pump" not in concepts(workspace)
    assert (parents(workspace, "displacement-pump"), parents(workspace, "centrifugal-pump")) == (["machine"], [])


@pytest.mark.parametrize(("action", "kind"), [("move", "broader"), ("add", "broader"), ("merge", "concept")])
def test_a_cycle_is_refused_with_its_path(workspace, action, kind):
    with pytest.raises(Refused, match=r"cycle.*gear pump → displacement pump → pump"):
        decide(workspace, action, kind, "pump", "gear-pump")
    assert workspace.decisions() == []


def test_a_new_concept_cannot_be_its_own_parent(workspace):
    with pytest.raises(Refused, match="under itself"):
        decide(workspace, "add", "concept", "", "seal", "en", "seal")


def test_a_step_is_recorded_whole_or_not_at_all(workspace):
    before = workspace.curated()
    step = [Decision("reject", "concept", "urn:p:rotor"), Decision("move", "broader", "urn:p:pump", "urn:p:nothing")]
    with pytest.raises(Refused, match="not a concept"):
        workspace.record(step)
    assert workspace.curated() is before
    refused = []
    assert len(workspace.record(step, refused.append)) == len(refused) == 1


def test_a_decision_outranks_a_later_induced_link(workspace, draft, tree):
    decide(workspace, "move", "broader", "valve", "compressor")
    again = induce_again(workspace, draft(tree | {"compressor": "valve", "valve": "machine"}))
    assert (parents(again, "valve"), parents(again, "compressor")) == (["compressor"], [])
    assert not again.curated().stale


def test_a_move_drops_the_related_link_that_skos_forbids_and_says_so(workspace):
    decide(workspace, "accept", "related", "impeller", "centrifugal-pump")
    decide(workspace, "move", "broader", "part", "centrifugal-pump")
    assert not concepts(workspace)["impeller"].related and not concepts(workspace)["centrifugal-pump"].related
    assert [stale.decision.kind for stale in workspace.curated().stale] == ["related"]
    with pytest.raises(Refused, match="forbids"):
        decide(workspace, "add", "related", "pump", "gear-pump")


def test_merge_moves_labels_children_and_later_decisions(workspace):
    decide(workspace, "merge", "concept", "displacement-pump", "compressor")
    decide(workspace, "define", "definition", "displacement-pump", "Squeezes.", "en")
    assert labels(workspace, "compressor") == {"compressor": "pref", "displacement pump": "alt", "PD pump": "alt"}
    assert parents(workspace, "gear-pump") == ["compressor"]
    assert parents(workspace, "compressor") == ["pump"]  # the link to machine is now implied
    assert concepts(workspace)["compressor"].definitions[0].text == "Squeezes."


def test_rename_keeps_the_identifier_and_the_old_name(workspace):
    decide(workspace, "rename", "label", "displacement-pump", "PD pump", "en")
    decide(workspace, "rename", "label", "pump", "Pump", "en")
    assert labels(workspace, "displacement-pump") == {"PD pump": "pref", "displacement pump": "alt"}
    assert labels(workspace, "pump") == {"Pump": "pref"}
    with pytest.raises(Refused, match="no preferred label"):
        decide(workspace, "reject", "label", "pump", "Pump", "en")


def test_a_definition_replaces_the_induced_one(workspace):
    decide(workspace, "define", "definition", "pump", ' Moves\t"fluids".\r\nOften water.\x0c', "en")
    again = Workspace.open(workspace.folder)
    assert [found.text for found in concepts(again)["pump"].definitions] == ['Moves "fluids".\nOften water.']


def test_an_added_concept_meets_its_term_when_induction_finds_it(workspace, draft, tree):
    (row,) = decide(workspace, "add", "concept", "", "Vane pump", "en", "pump")
    assert (row.subject, parents(workspace, "vane-pump")) == ("urn:p:vane-pump", ["pump"])
    with pytest.raises(Refused, match="already"):
        decide(workspace, "add", "concept", "", "vane pump", "en")
    again = induce_again(workspace, draft(tree | {"vane pump": "pump"}))
    assert [c.frequency for c in concepts(again).values() if c.name().lower() == "vane pump"] == [90]


def test_an_accepted_concept_survives_and_a_stale_decision_is_reported(workspace, draft, caplog):
    decide(workspace, "define", "definition", "seal", "Stops leaks.", "en")
    decide(workspace, "accept", "concept", "seal")
    decide(workspace, "accept", "concept", "valve")
    with (workspace.folder / "decisions.tsv").open("a") as file:  # no draft is left to tell this one's name
        file.write("4\tmove\tbroader\trotor\tpump\n")
    again = induce_again(workspace, replace(draft({"pump": None}), suggestions=()))
    stale = export(again).stale
    assert sorted(concepts(again)) == ["pump", "seal", "valve"]
    assert concepts(again)["seal"].definitions[0].text == "Stops leaks."
    assert [found.decision.step for found in stale] == [4]
    assert "step 4 (move rotor → pump) does not apply" in caplog.text
    assert parents(induce_again(again, draft()), "rotor") == ["pump"]


def test_decisions_follow_a_merge_by_induction_but_a_rejection_does_not(workspace, draft):
    decide(workspace, "move", "broader", "valve", "rotor")
    decide(workspace, "reject", "concept", "compressor")
    synonyms = {"impeller": ["rotor"], "pump": ["compressor"]}
    again = induce_again(workspace, draft(dict.fromkeys(["pump", "impeller", "valve"]), synonyms=synonyms))
    assert (parents(again, "valve"), labels(again, "pump")) == (["impeller"], {"pump": "pref"})


def test_an_accepted_concept_outlives_a_merge_with_a_rejected_one(workspace, draft):
    decide(workspace, "reject", "concept", "impeller")
    decide(workspace, "accept", "concept", "rotor")
    merged = draft({"impeller": None}, synonyms={"impeller": ["rotor"]})
    again = induce_again(workspace, merged)
    assert [concept.name() for concept in concepts(again).values()] == ["rotor"]
    again.undo(1)
    decide(again, "reject", "concept", "impeller")  # this time the curator sees the two as one
    assert concepts(induce_again(again, merged)) == {}


def test_a_wrong_translation_is_split_off(workspace, draft):
    workspace.store_draft(bilingual(draft, joined=True))
    decide(workspace, "split", "label", "pump", "bomba", "es")
    assert (labels(workspace, "pump"), labels(workspace, "bomba")) == ({"pump": "pref"}, {"bomba": "pref"})
    with pytest.raises(Refused, match="no preferred label"):
        decide(workspace, "split", "label", "pump", "pump", "en")


def test_a_synonym_split_off_stays_apart(workspace, draft, tree):
    decide(workspace, "split", "label", "displacement-pump", "PD pump", "en")
    for found in draft(), draft(tree | {"pd pump": None}, synonyms={}), draft():
        workspace = induce_again(workspace, found)
        assert labels(workspace, "displacement-pump") == {"displacement pump": "pref"}
        assert (labels(workspace, "pd-pump"), parents(workspace, "pd-pump")) == ({"PD pump": "pref"}, ["pump"])
        assert len(concepts(workspace)) == len(tree) + 1


def test_split_and_unsplit(workspace, draft):
    valve = frozenset([TermKey("en", "valve")])
    decide(workspace, "split", "concept", "valve")
    assert "next induction" in workspace.curated().stale[0].reason
    shutil.rmtree(workspace.cache)
    assert Workspace.open(workspace.folder).splits() == (valve, frozenset())
    again = induce_again(workspace, draft({"valve/pipe": None, "valve/heart": None}))
    assert (sorted(concepts(again)), again.curated().stale) == (["valve", "valve-heart"], ())
    decide(again, "unsplit", "concept", "valve-heart")
    assert (sorted(concepts(again)), again.splits()) == (["valve"], (frozenset(), valve))


def bilingual(draft, joined):
    found = draft({"pump": None})
    (iri, pump), spanish, key = *found.thesaurus.concepts.items(), Label("bomba", "es"), TermKey("es", "bomba")
    if joined:
        both = {iri: replace(pump, labels=(*pump.labels, spanish))}
        return replace(found, thesaurus=replace(found.thesaurus, concepts=both), keys={iri: (*found.keys[iri], key)})
    apart = replace(found.thesaurus, concepts={iri: pump, "x:b": Concept("x:b", (spanish,))})
    return replace(found, thesaurus=apart, suggestions=(Suggestion("translation", iri, "x:b", Support(0.3)),))


def test_translations(workspace, draft):
    workspace.store_draft(bilingual(draft, joined=False))
    decide(workspace, "accept", "translation", "pump", "bomba")
    assert labels(workspace, "pump") == {"pump": "pref", "bomba": "pref"}
    workspace.undo()
    decide(workspace, "reject", "translation", "pump", "bomba")
    again = induce_again(workspace, bilingual(draft, joined=True))
    assert (labels(again, "pump"), labels(again, "bomba")) == ({"pump": "pref"}, {"bomba": "pref"})


def test_published_concepts_stay_as_deprecated(workspace, draft, tree):
    workspace.record_published(workspace.curated().thesaurus)
    decide(workspace, "add", "concept", "", "never published", "en")
    decide(workspace, "reject", "concept", "never-published")
    decide(workspace, "merge", "concept", "rotor", "impeller")
    decide(workspace, "merge", "concept", "impeller", "valve")
    decide(workspace, "reject", "concept", "displacement-pump")
    workspace.record_published(workspace.curated().thesaurus)
    again = induce_again(workspace, draft({term: above for term, above in tree.items() if term != "compressor"}))
    assert {c.name(): c.replaced_by for c in concepts(again).values() if c.deprecated} == {
        "rotor": ("urn:p:valve",),
        "impeller": ("urn:p:valve",),
        "displacement pump": ("urn:p:pump",),
        "compressor": ("urn:p:machine",),
    }


def test_undo_takes_back_one_step(workspace):
    before = workspace.curated()
    (first,) = decide(workspace, "reject", "concept", "rotor")
    decide(workspace, "rename", "label", "pump", "water pump", "en")
    assert workspace.undo(first.step) == (first,)
    assert "rotor" in concepts(workspace) and concepts(workspace)["pump"].name() == "water pump"
    workspace.undo()
    assert workspace.curated() == before
    with pytest.raises(Refused, match="nothing to undo"):
        workspace.undo()


def test_processes_and_threads_lose_nothing(workspace):
    script = (
        "import sys; from onto_induce.workspace import *; w = Workspace.open(sys.argv[1])\n"
        "for n in range(25): w.record([Decision('add', 'concept', '', f'{sys.argv[2]} {n}', 'en')])"
    )
    others = [subprocess.Popen([sys.executable, "-c", script, workspace.folder, name]) for name in ("a", "b")]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda n: decide(workspace, "add", "concept", "", f"here {n}", "en"), range(25)))
    assert [process.wait() for process in others] == [0, 0]
    assert [decision.step for decision in workspace.decisions()] == list(range(1, 76))
    assert len(concepts(workspace)) == 85


@pytest.mark.parametrize(("encoding", "separator"), [("utf-16", "\t"), ("cp1252", "\t"), ("utf-8-sig", ";")])
def test_the_file_survives_a_spreadsheet(workspace, encoding, separator):
    for text in "007", "1-2", "TRUE", "=sum(a)", 'größe "x"; y', "Mar 3":
        decide(workspace, "rename", "label", "pump", text, "en")
    expected, path = workspace.curated(), workspace.folder / "decisions.tsv"
    with path.open(encoding="utf-8", newline="") as file:
        head, *rows = csv.reader(file, delimiter="\t")
    assert [row[4] for row in rows] == ["“007”", "“1-2”", "“TRUE”", "“=sum(a)”", 'größe "x"; y', "“Mar 3”"]
    with path.open("w", encoding=encoding, newline="") as file:
        table = [[*map(str.title, head), "Why"], *([*row, "agreed"] for row in reversed(rows)), [""] * 8]
        csv.writer(file, delimiter=separator).writerows(table)
    assert workspace.curated() == expected
    decide(workspace, "reject", "concept", "rotor")
    assert path.read_text(encoding="utf-8").count("agreed") == 6


def test_a_row_typed_by_hand(workspace, draft):
    with (workspace.folder / "decisions.tsv").open("a") as file:
        file.write("\tMove\t\tvalve\tpart\n\tadd\tconcept\tshaft\tdrive shaft\ten\tpart\n")
    assert (parents(workspace, "valve"), parents(workspace, "shaft")) == (["part"], ["part"])
    again = induce_again(workspace, draft({"shaft": None}))
    assert [concepts(again)[id].name() for id in ("shaft", "shaft_2")] == ["drive shaft", "shaft"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1\tmvoe\t\tvalve\tpart\n", "row 2: the action is 'mvoe'"),
        ("1\trename\t\tvalve\t\n", "row 2: the value is empty"),
        ("1\tadd\tconcept\tdrive shaft\tdrive shaft\n", "row 2: 'drive shaft' is not an identifier"),
        ("<<<<<<< HEAD\n=======\n>>>>>>> other\n", "merge conflict"),
    ],
)
def test_a_bad_row_is_named_and_nothing_is_lost(workspace, text, message):
    path = workspace.folder / "decisions.tsv"
    path.write_text(content := path.read_text() + text)
    with pytest.raises(InputError, match=message):
        decide(workspace, "reject", "concept", "rotor")
    assert path.read_text() == content


@pytest.mark.parametrize(
    ("decision", "kept"),
    [
        (("rename", "label", "rotor", "runner", "en"), ["rotor"]),
        (("add", "label", "rotor", "rotore", "it"), ["rotor"]),
        (("define", "definition", "seal", "Stops leaks.", "en"), ["seal"]),
        (("move", "broader", "rotor", "valve"), ["rotor", "valve"]),
        (("accept", "broader", "valve", "part"), ["part", "valve"]),
        (("add", "related", "rotor", "valve"), ["rotor", "valve"]),
        (("merge", "concept", "rotor", "impeller"), ["impeller"]),
        (("add", "concept", "shaft", "shaft", "en", "part"), ["part", "shaft"]),
        (("reject", "broader", "rotor", "part"), []),
    ],
)
def test_an_edited_concept_outlasts_the_documents_until_the_edit_is_undone(workspace, draft, decision, kept):
    decide(workspace, *decision)
    before = {id: labels(workspace, id) for id in kept}
    again = induce_again(workspace, replace(draft({"pump": None}), suggestions=()))
    assert {id: labels(again, id) for id in concepts(again) if id != "pump"} == before
    assert not kept or not export(again).stale
    again.undo()
    assert list(concepts(again)) == ["pump"]


def test_a_typed_decision_keeps_its_concept_too(workspace, draft):
    with (workspace.folder / "decisions.tsv").open("a") as file:
        file.write("1\tmove\tbroader\trotor\tpump\n")
    workspace.store_draft(draft({"pump": None}))
    assert parents(workspace, "rotor") == ["pump"]


@pytest.mark.parametrize(
    "steps",
    [
        [("rename", "label", "rotor", "Valve", "en")],
        [("add", "concept", "mine", "valve", "en")],
        [("add", "label", "pump", "bomba", "es"), ("add", "label", "rotor", "bomba", "es")],
        [("add", "label", "rotor", "valve", "en"), ("reject", "label", "rotor", "rotor", "en")],
        [("rename", "label", "rotor", "seal", "en"), ("accept", "concept", "seal")],
        [("reject", "concept", "valve"), ("rename", "label", "rotor", "valve", "en"), ("accept", "concept", "valve")],
    ],
)
def test_no_decision_gives_a_concept_the_name_of_another(workspace, steps):
    for step in steps[:-1]:
        decide(workspace, *step)
    before = workspace.curated()
    with pytest.raises(Refused, match="Merge the two"):
        decide(workspace, *steps[-1])
    assert workspace.curated() == before
