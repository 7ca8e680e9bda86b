import csv
import shutil

import openpyxl
import pytest

from onto_induce import tables
from onto_induce.api.import_edits import import_edits, write_sheet
from onto_induce.errors import InputError
from onto_induce.web.outputs import export
from onto_induce.workspace import Decision
from onto_induce.workspace.queue import review_queue


def fill(workspace, path, what, edits, new=()):
    """Write a sheet and set cells in it. Rows are found by id, or by id and kind."""
    write_sheet(workspace.folder, path, what)
    frame = tables.read_table(path)
    rows = [row | edits.get((row["id"], row.get("kind")), edits.get(row["id"], {})) for row in frame.to_dicts()]
    tables.write_table(path, frame.columns, [[row.get(c, "") for c in frame.columns] for row in [*rows, *new]])
    return path


def recorded(workspace, path):
    imported = import_edits(workspace.folder, path)
    assert imported.skipped == ()
    return [str(decision) for decision in imported.decisions]


ANSWERS = {
    ("valve", "broader"): {"answer": "Yes"},
    ("rotor", "concept"): {"answer": "no"},
    ("rotor", "broader"): {"answer": "FALSCH"},
    ("gear-pump", "broader"): {"correction": "Compressor"},
}
DECIDED = [
    "reject broader gear-pump → displacement-pump",
    "reject broader rotor → part",
    "add broader gear-pump → compressor",
    "accept broader valve → part",
    "reject concept rotor → “rotor”",
]


def test_the_queue_puts_doubt_with_reach_first_and_forgets_what_is_answered(workspace):
    queue = review_queue(workspace.curated())
    order = [(q.kind, q.subject.removeprefix("urn:p:")) for q in queue]
    assert order[0] == ("broader", "valve")
    assert order.index(("concept", "machine")) < order.index(("concept", "compressor"))
    assert [q.value for q in queue if not q.exported] == ["urn:p:part", "pumping unit", "seal"]
    workspace.record([q.answer("accept") for q in queue])
    assert review_queue(workspace.curated()) == []


@pytest.mark.parametrize("name", ["queue.xlsx", "queue.csv", "queue.tsv"])
def test_answers_come_back_once(exported, tmp_path, name):
    path = fill(exported, tmp_path / name, "queue", ANSWERS)
    assert recorded(exported, path) == DECIDED
    assert import_edits(exported.folder, path).decisions == ()
    assert b":rotor" not in exported.thesaurus_path.read_bytes()


def test_a_csv_as_excel_saves_it_in_germany(exported, tmp_path):
    path = fill(exported, tmp_path / "queue.csv", "queue", ANSWERS)
    with path.open(encoding="utf-8-sig", newline="") as file:
        head, *rows = csv.reader(file)
    with path.open("w", encoding="cp1252", newline="") as file:
        csv.writer(file, delimiter=";").writerows([["Prüfung"], [], map(str.upper, head), *reversed(rows), [""] * 11])
    assert recorded(exported, path) == DECIDED


def test_letters_that_a_plain_csv_loses_are_no_edit(exported, tmp_path, draft):
    exported.store_draft(draft({"TNF-α": None, "TNF-β": None, "μ chain": "TNF-α"}, synonyms={"μ chain": ["Igμ", "x"]}))
    tree = fill(exported, tmp_path / "tree.csv", "tree", {})
    queue = fill(exported, tmp_path / "queue.csv", "queue", {("mu-chain", "label"): {"answer": "no"}})
    for path in tree, queue:
        path.write_bytes(path.read_bytes().decode("utf-8-sig").encode("cp1252", "replace"))
    assert recorded(exported, tree) == []
    assert recorded(exported, queue) == ["reject label mu-chain → “Igμ”", "reject label mu-chain → “x”"]


def test_a_workbook_with_truth_values_and_a_cover_sheet(exported, tmp_path):
    write_sheet(exported.folder, path := tmp_path / "queue.xlsx")
    book = openpyxl.load_workbook(path)
    book.active["A2"] = True
    book.create_sheet("Notes", 0)["A1"] = "Read this first"
    book.save(path)
    assert recorded(exported, path) == ["accept broader valve → part"]


@pytest.mark.parametrize("name", ["tree.xlsx", "tree.csv"])
def test_an_untouched_tree_changes_nothing_even_after_other_work(exported, tmp_path, draft, name):
    exported.store_draft(draft({"007": None, "=a|b": "007", "x [1]": "=a|b", "1-2": "x [1]", "TRUE": None}))
    write_sheet(exported.folder, tmp_path / name, "tree")
    exported.record([Decision("rename", "label", exported.names.iri("a-b"), "later", "en")])
    assert recorded(exported, tmp_path / name) == []


def test_edits_to_the_tree(exported, tmp_path):
    edits = {
        "displacement-pump": {"label": "volumetric pump", "synonyms": r"dosing pump | a\|b", "broader": "gear pump"},
        "gear-pump": {"broader": "pump"},
        "valve": {"broader": "fitting | part"},
        "pump": {"definition": "Moves fluids."},
        "rotor": {"merge into": "impeller"},
        "compressor": {"remove": "x"},
    }
    new = [{"label": "fitting", "synonyms": "coupling"}, {"id": "pump", "lang": "es", "label": "bomba"}]
    recorded(exported, fill(exported, tmp_path / "tree.xlsx", "tree", edits, new))
    concepts = exported.curated().thesaurus.concepts
    found = {
        c.name("en"): ([x.text for x in c.labels[1:]], [concepts[x.target].name() for x in c.broader])
        for c in concepts.values()
    }
    assert found["volumetric pump"] == (["displacement pump", "dosing pump", "a|b"], ["gear pump"])
    assert (found["valve"], found["fitting"]) == (([], ["fitting", "part"]), (["coupling"], []))
    assert (found["pump"], found["impeller"]) == ((["bomba"], ["machine"]), (["rotor"], ["part"]))
    assert "compressor" not in found
    assert [x.text for x in concepts[exported.names.iri("pump")].definitions] == ["Moves fluids."]


def test_unclear_cells_are_named_and_the_rest_is_taken(exported, tmp_path, cli):
    with (exported.folder / "decisions.tsv").open("a") as file:
        file.write("1\trename\tlabel\trotor\timpeller\ten\n")
    edits = {
        "valve": {"broader": "impeller"},
        "pump": {"broader": "mashine", "remove": "perhaps", "label": "water pump"},
        "gear-pump": {"id": "", "broader": ""},
    }
    result = cli("import", exported.folder, fill(exported, tmp_path / "tree.csv", "tree", edits))
    assert result.status == 1
    assert all(part in result.out for part in ("1 rename", "“impeller [rotor]”", "“mashine”", "“perhaps”", "already"))


def test_a_sheet_comes_back_without_the_cache(exported, tmp_path, draft):
    path = fill(exported, tmp_path / "queue.csv", "queue", ANSWERS | {("seal", "concept"): {"answer": "yes"}})
    shutil.rmtree(exported.cache)
    assert len(recorded(exported, path)) == len(DECIDED) + 1
    exported.store_draft(draft())
    assert exported.names.iri("seal") in export(exported).thesaurus.concepts


def test_decisions_from_a_colleague(exported, tmp_path):
    (path := tmp_path / "theirs.csv").write_text("action,kind,concept,value\nmove,,valve,part\n")
    assert recorded(exported, path) == ["move valve → part"]


def test_other_tables_and_existing_files_are_refused(exported, tmp_path):
    (path := tmp_path / "a.csv").write_text("term,count\npump,3\n")
    with pytest.raises(InputError, match="not a review sheet"):
        import_edits(exported.folder, path)
    with pytest.raises(InputError, match="exists"):
        write_sheet(exported.folder, path)


def test_a_sheet_can_be_corrected_and_imported_again(exported, tmp_path):
    row = {"label": "shaft", "broader": "prat"}
    assert import_edits(exported.folder, fill(exported, tmp_path / "a.csv", "tree", {}, [row])).skipped
    path = tmp_path / "a.csv"
    path.write_bytes(path.read_bytes().replace(b"prat", b"part"))
    assert recorded(exported, path) == ["move shaft → part"]
    assert recorded(exported, path) == []


def test_a_semicolon_parts_items_unless_a_label_holds_it(exported, tmp_path):
    iri = exported.names.iri
    exported.record([Decision("add", "label", iri("valve"), "tap; small", "en", "alt")])
    edits = {"valve": {"synonyms": "tap; small | cock; stopcock", "broader": "part; machine"}}
    recorded(exported, fill(exported, tmp_path / "a.csv", "tree", edits))
    valve = exported.curated().thesaurus.concepts[iri("valve")]
    assert {label.text for label in valve.labels} == {"valve", "tap; small", "cock", "stopcock"}
    assert {link.target for link in valve.broader} == {iri("part"), iri("machine")}


def test_a_taken_name_is_refused_unless_the_sheet_frees_it(exported, tmp_path):
    names = {"rotor": "impeller", "impeller": "rotor", "compressor": "valve", "gear-pump": "pump", "part": "machine"}
    edits = {id: {"label": name} for id, name in names.items()} | {"valve": {"remove": "x"}}
    imported = import_edits(exported.folder, fill(exported, tmp_path / "tree.csv", "tree", edits))
    assert sorted(skip.source for skip in imported.skipped) == ["rename gear-pump → “pump”", "rename part → “machine”"]
    now = {exported.names.id(iri): concept.name() for iri, concept in exported.curated().thesaurus.concepts.items()}
    assert [now[id] for id in names] == ["impeller", "rotor", "valve", "gear pump", "part"]
