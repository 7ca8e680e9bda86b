import shutil

import pytest
import rdflib
from rdflib import DCTERMS, OWL, RDF, RDFS, SKOS, Literal, Namespace, URIRef

from onto_induce import formats, quality
from onto_induce.api.import_edits import import_edits
from onto_induce.errors import InputError
from onto_induce.web.outputs import export
from onto_induce.workspace import Decision, Workspace

P, C, MY = Namespace("https://pumps.example/id/"), Namespace("https://pumps.example/id-owl/"), Namespace("urn:my:")


def edited(path, add=(), remove=(), to=None):
    graph = rdflib.Graph().parse(path)
    for pattern in remove:
        graph.remove(pattern)
    for triple in add:
        graph.add(triple)
    graph.serialize(to or path, format="xml" if path.suffix == ".owl" else "turtle")
    return to or path


def recorded(workspace, path):
    imported = import_edits(workspace.folder, path)
    assert imported.skipped == ()
    return [str(decision) for decision in imported.decisions]


def en(text):
    return Literal(text, lang="en")


OWN = """@prefix : <https://pumps.example/id/> . @prefix my: <urn:my:> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> . @prefix owl: <http://www.w3.org/2002/07/owl#> .
# my own notes
:pump my:stock 7 ; rdfs:comment "Mine."@en ; a :Stocked ; rdfs:seeAlso <https://pumps.example/wiki> ;
    rdfs:subClassOf [ a owl:Restriction ; owl:onProperty my:hasPart ; owl:someValuesFrom :valve ] .
my:Asset a owl:Class ; rdfs:label "asset"@en .
"""


@pytest.mark.parametrize("name", ["thesaurus.ttl", "ontology.owl"])
@pytest.mark.parametrize("cache", [True, False])
def test_saving_without_edits_changes_nothing(exported, name, cache):
    (exported.folder / "extra.ttl").write_text(OWN)
    exported.record_published(exported.curated().thesaurus)
    exported.record([Decision("merge", "concept", f"{P}rotor", f"{P}impeller")])
    export(exported)
    shutil.rmtree(exported.cache / ("revisions" if not cache else "none"), ignore_errors=True)
    before = (exported.folder / name).read_bytes()
    assert recorded(exported, edited(exported.folder / name)) == []
    assert (exported.folder / "extra.ttl").read_text() == OWN
    assert (exported.folder / name).read_bytes() == before


def test_the_edited_file_is_kept_and_importing_it_again_adds_nothing(exported):
    path = edited(exported.thesaurus_path, [(P.valve, SKOS.broader, P.part), (P.valve, MY.stock, Literal(3))])
    content = path.read_bytes()
    first = import_edits(exported.folder, path)
    assert (len(first.decisions), first.triples_added, first.copy.read_bytes()) == (1, 1, content)
    again = import_edits(exported.folder, first.copy)
    assert (again.decisions, again.triples_added) == ((), 0)
    assert (P.valve, MY.stock, Literal(3)) in rdflib.Graph().parse(path)


def test_an_old_copy_undoes_nothing_that_came_after_it(exported, tmp_path, draft, tree):
    copy = edited(exported.thesaurus_path, [(P.pump, SKOS.altLabel, Literal("pumper"))], to=tmp_path / "copy.ttl")
    exported.store_draft(draft(tree | {"turbine": "machine"}))
    exported.record([Decision("reject", "concept", f"{P}rotor")])
    export(exported)
    assert recorded(exported, copy) == ["add label pump → “pumper”"]
    assert exported.decisions()[-1].lang == "en"


def test_one_end_of_a_link_is_enough_to_remove_it(exported):
    path = edited(exported.thesaurus_path, remove=[(P.part, SKOS.narrower, P.rotor), (P.impeller, SKOS.related, None)])
    assert recorded(exported, path) == ["reject broader rotor → part", "reject related centrifugal-pump → impeller"]


def test_a_branch_is_turned_over(exported):
    links = [(C.machine, RDFS.subClassOf, C["gear-pump"])]
    path = edited(exported.ontology_path, links, [(C.pump, RDFS.subClassOf, None)])
    assert recorded(exported, path) == ["reject broader pump → machine", "add broader machine → gear-pump"]


def test_merges_and_deprecations(exported):
    deprecated = [(P.valve, OWL.deprecated, Literal(True)), (P.valve, DCTERMS.isReplacedBy, P.part)]
    merged = [(P.impeller, SKOS.altLabel, en("rotor"))]
    path = edited(exported.thesaurus_path, deprecated + merged, [(P.rotor, None, None), (None, None, P.rotor)])
    assert recorded(exported, path) == ["merge rotor → impeller", "merge valve → part", "add label impeller → “rotor”"]
    assert formats.load(path).concepts[f"{P}valve"].replaced_by == (f"{P}part",)


def test_a_cycle_is_reported_and_the_rest_is_taken(exported, cli):
    path = edited(exported.thesaurus_path, [(P.machine, SKOS.broader, P.pump), (P.valve, SKOS.broader, P.part)])
    result = cli("import", exported.folder, path)
    assert (result.status, len(exported.decisions())) == (1, 1)
    assert "cycle" in result.out and quality.validate(path).conforms


def test_the_title_goes_to_the_settings_and_its_translation_to_extra(exported):
    titles = [(P.scheme, SKOS.prefLabel, en("Fluids")), (P.scheme, SKOS.prefLabel, Literal("Fluidos", lang="es"))]
    imported = import_edits(
        exported.folder, edited(exported.thesaurus_path, titles, [(P.scheme, SKOS.prefLabel, None)])
    )
    assert (exported.settings.title, imported.triples_added) == ("Fluids", 1)


@pytest.mark.parametrize(("name", "pump"), [("thesaurus.ttl", P.pump), ("ontology.owl", C.pump)])
def test_own_triples_are_added_and_removed(exported, name, pump):
    extra, path = exported.folder / "extra.ttl", exported.folder / name
    extra.write_text(OWN)
    export(exported)
    assert recorded(exported, edited(path, [(pump, SKOS.scopeNote, en("Not hearts."))])) == []
    assert extra.read_text().startswith(OWN)
    assert recorded(exported, edited(path, remove=[(pump, MY.stock, None)])) == []
    predicates = set(rdflib.Graph().parse(extra).predicates(P.pump))
    assert predicates == {SKOS.scopeNote, RDFS.comment, RDF.type, RDFS.seeAlso, RDFS.subClassOf}
    assert [copy.read_text().startswith(OWN) for copy in exported.folder.glob("imported/extra-*")] == [True]


def test_a_note_on_a_link_does_not_keep_the_link_alive(exported):
    graph = rdflib.Graph().parse(exported.thesaurus_path)
    graph.add((graph.value(None, OWL.annotatedSource, P.rotor), RDFS.comment, en("Check.")))
    graph.serialize(exported.thesaurus_path)
    import_edits(exported.folder, exported.thesaurus_path)
    notes = list(rdflib.Graph().parse(exported.folder / "extra.ttl"))
    assert notes == [(P.rotor, SKOS.editorialNote, en("On broader “part”: Check."))]


def test_a_new_concept_keeps_an_iri_of_the_users_own(exported):
    iri = URIRef("https://my.example/Seal")
    new = [(iri, RDF.type, SKOS.Concept), (iri, SKOS.prefLabel, en("lip seal")), (iri, SKOS.broader, P.part)]
    import_edits(exported.folder, edited(exported.thesaurus_path, new))
    assert formats.load(exported.ontology_path).concepts[str(iri)].broader[0].target == f"{P}part"
    assert recorded(exported, edited(exported.ontology_path)) == []


def test_with_no_cache_the_edits_still_reach_the_next_induction(exported, draft):
    path = edited(exported.thesaurus_path, [(P.valve, SKOS.broader, P.part)], [(P.rotor, None, None)])
    shutil.rmtree(exported.cache)
    assert recorded(exported, path) == ["reject concept rotor → “rotor”", "add broader valve → part"]
    again = Workspace.prepare(exported.folder)
    again.store_draft(draft())
    assert f"{P}rotor" not in export(again).thesaurus.concepts


def test_both_outputs_edited_and_no_cache(exported, draft, caplog):
    edited(exported.thesaurus_path, [(P.valve, SKOS.broader, P.part)])
    edited(exported.ontology_path, [(C.rotor, SKOS.altLabel, en("runner"))])
    shutil.rmtree(exported.cache)
    assert recorded(exported, exported.thesaurus_path) == ["add broader valve → part"]
    assert "only additions" in caplog.text and "ontology.owl: has been edited" in caplog.text
    assert recorded(exported, exported.ontology_path) == ["add label rotor → “runner”"]
    Workspace.prepare(exported.folder)


def test_a_file_from_before_the_base_changed(exported, tmp_path):
    copy = edited(exported.ontology_path, [(C.valve, RDFS.subClassOf, C.part)], to=tmp_path / "copy.owl")
    exported.change_settings(base_iri="https://new.example/")
    (decision,) = import_edits(exported.folder, copy).decisions
    assert (decision.subject, decision.value) == ("https://new.example/valve", "https://new.example/part")


def test_a_file_cut_short_or_from_elsewhere_is_refused(exported, tmp_path, draft):
    exported.store_draft(draft({f"term {n}": None for n in range(30)}))
    export(exported)
    cut = edited(exported.thesaurus_path, remove=[(P[f"term-{n}"], None, None) for n in range(20)])
    with pytest.raises(InputError, match="lacks 20 of the 30"):
        import_edits(exported.folder, cut)
    (tmp_path / "other.ttl").write_text(f"<urn:a> a <{SKOS.Concept}> .")
    with pytest.raises(InputError, match="shares no concept"):
        import_edits(exported.folder, tmp_path / "other.ttl")
    assert len(import_edits(exported.folder, cut, force=True).decisions) == 20


def test_a_concept_whose_new_name_is_taken_keeps_its_old_one(exported):
    old, new = ((P["displacement-pump"], SKOS.prefLabel, name) for name in (None, en("pump")))
    imported = import_edits(exported.folder, edited(exported.thesaurus_path, [new], [old]))
    assert (imported.decisions, len(imported.skipped)) == ((), 2)
