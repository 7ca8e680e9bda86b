"""Other people's formats, on miniature files."""

import gzip
import socket
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from onto_induce import InputError, formats
from onto_induce.formats import wordnet
from tests.formats.samples import edges

DATA = Path(__file__).parent / "data"
SAMPLES = sorted(path.name for path in DATA.iterdir() if path.name != "context.json")
RDF_XML = """<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"
xmlns:skos="http://www.w3.org/2004/02/skos/core#">
<skos:Concept rdf:about="https://example.org/a"><skos:prefLabel>{}</skos:prefLabel></skos:Concept>
</rdf:RDF>"""
NOUNS = """  1 An invented database in the format of WordNet 3.0
00000010 06 n 01 machine 0 001 ~ 00000030 n 0000 | a device with parts
00000020 06 n 01 pump 1 000 | a light shoe
00000030 06 n 02 pump 0 fluid_mover 0 001 @ 00000010 n 0000 | a machine; it moves fluids; "the pump runs"
00000040 06 n 01 Old_Bess 0 001 @i 00000030 n 0000 | a famous pump
"""
SENSES = "fluid_mover%1:06:00:: 00000030 1 1\npump%1:06:00:: 00000030 1 7\npump%1:06:01:: 00000020 2 0\n"


@pytest.fixture(autouse=True)
def no_network(monkeypatch):
    monkeypatch.setattr(socket.socket, "connect", lambda *_: pytest.fail("a reader used the network"))


def load(name, folder=DATA):
    return formats.load(folder / name, context=DATA / "context.json")


def written(folder, name, content):
    (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder / name


def named(thesaurus, name):
    return next(concept for concept in thesaurus.concepts.values() if concept.name("en") == name)


def labels(concept):
    return [(label.kind, label.text, label.lang) for label in concept.labels]


def test_skos_xl_narrower_links_and_untyped_concepts():
    pumps = load("pumps-xl.ttl")
    assert edges(pumps) == {("pump", "machine"), ("valve", "machine")}
    assert labels(named(pumps, "pump")) == [("pref", "pump", "en"), ("pref", "Förderpumpe", "de")]
    assert [link.target for link in named(pumps, "valve").related] == ["https://example.org/pumps/pump"]


def test_owl_with_entities_imports_and_a_defined_class():
    pumps = load("protege.owl")
    assert edges(pumps) == {("pump", "machine"), ("https://example.org/pumps#GearPump", "pump")}
    assert named(pumps, "pump").definitions[0].text == "Fördert eine Flüssigkeit."


def test_owl_xml():
    assert edges(load("pumps.owx")) == {("Förderpumpe", "https://example.org/pumps/machine")}


def test_a_link_from_an_imported_class_is_kept_apart(tmp_path):
    owl, rdfs = "http://www.w3.org/2002/07/owl#", "http://www.w3.org/2000/01/rdf-schema#"
    own = formats.load(written(tmp_path, "a.ttl", f"<urn:a> a <{owl}Class> . <urn:b> <{rdfs}subClassOf> <urn:a> ."))
    assert (list(own.concepts), own.outside_links) == (["urn:a"], (("urn:b", "urn:a"),))


def test_rdfs_needs_no_declarations(tmp_path):
    path = written(tmp_path, "a.owl", "<urn:a> <http://www.w3.org/2000/01/rdf-schema#subClassOf> <urn:b> .")
    assert edges(formats.load(path)) == {("urn:a", "urn:b")}


def test_a_remote_context_needs_a_local_copy():
    assert [concept.name() for concept in load("pumps.jsonld").concepts.values()] == ["machine", "Förderpumpe"]
    with pytest.raises(InputError, match=r"example\.invalid/context\.jsonld.*--context"):
        formats.load(DATA / "pumps.jsonld")


def test_obo():
    pumps = load("pumps.obo")
    assert edges(pumps) == {("pump", "machine"), ("{2,3}-gear pump", "pump")}
    assert list(pumps.concepts)[1:] == ["http://purl.obolibrary.org/obo/PU_2", "https://example.org/ex/3"]
    pump = named(pumps, "pump")
    assert labels(pump) == [("pref", "pump", "en"), ("alt", "fluid mover", "en"), ("hidden", "device", "en")]
    assert pump.definitions[0].text == 'A machine that "moves" a fluid! Düsseldorf.'


def test_tbx_2():
    pumps = load("pumps-v2.tbx")
    assert edges(pumps) == {("pump", "machine"), ("gear pump", "pump")}
    assert labels(named(pumps, "pump")) == [
        ("hidden", "pumpe", "en"),
        ("pref", "pump", "en"),
        ("alt", "fluid mover", "en"),
        ("pref", "Förderpumpe", "de-de"),
        ("hidden", "", "fr"),
    ]
    assert named(pumps, "pump").definitions[0].text == "A machine that moves a fluid."


def test_tbx_3_with_categories_as_tags():
    pump = named(load("pumps-dct.tbx"), "pump")
    assert labels(pump) == [("alt", "fluid mover", "en"), ("pref", "pump", "en")]
    assert pump.definitions[0].text == "A machine that moves a fluid."


def test_a_table_names_its_parents_in_any_case():
    pumps = load("pumps.csv")
    assert edges(pumps) == {("pump", "machine"), ("gear pump", "pump"), ("gear pump", "gear drive")}
    assert len(pumps.concepts) == 5
    assert [label.text for label in named(pumps, "pump").labels] == ["pump", "fluid mover", "Förderpumpe"]
    assert named(pumps, "pump").broader[0].support.confidence == 0.9


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", "My pumps\n\nTerm;Broader;Confidence\npump;machine;0,9\n"),
        ("a.csv", "Parent,Child\nmachine,pump\n"),
        ("a.csv", "id,label,parent_id\n1,machine,\n2,pump,1\n"),
        ("a.csv", "id,label,parent\n2,pump,1\n1,machine,\n"),
        ("a.csv", "id,child,parent\n1,pump,machine\n2,pump,Machine\n"),
        ("a.tsv", "pump\tmachine\n"),
        ("a.taxo", "0\tpump\tmachine\n"),
        ("a.txt", "hyponym\thypernym\npump\tmachine\n"),
    ],
)
def test_tables_as_people_lay_them_out(tmp_path, name, content):
    pumps = formats.load(written(tmp_path, name, content))
    assert (edges(pumps), len(pumps.concepts)) == ({("pump", "machine")}, 2)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", "child,parent\npump,machine\nTotal,\n"),
        ("a.csv", "child;parent;confidence;uses\npump;machine;0,9;1200\n\nGesamt:;;0,9;1.200\n"),
        ("a.csv", "id,label,parent_id\n1,machine,\n2,pump,1\nGrand Total,,1\n"),
        ("a.csv", "child,parent\npump,machine\nTOTAL,=COUNTA(B2:B2)\n"),
        ("a.tsv", "pump\tmachine\nTotal\t1\n"),
    ],
)
def test_a_row_of_totals_is_no_concept(tmp_path, caplog, name, content):
    pumps = formats.load(written(tmp_path, name, content))
    assert (edges(pumps), len(pumps.concepts)) == ({("pump", "machine")}, 2)
    assert "is taken for a sum" in caplog.text


@pytest.mark.parametrize(
    "content",
    [
        "child,parent\npump,machine\ntotal,amount\n",
        "child,parent,definition\nnet total,Total | amount,\ntotal,,\n",
        "child,parent,definition\npump,machine,\ntotal,,The whole amount.\n",
        "child,parent\ntotal,\npump,machine\n",
        "id,label,parent_id\n1,machine,\n2,total,1\n",
    ],
)
def test_a_concept_may_be_called_total(tmp_path, content):
    pumps = formats.load(written(tmp_path, "a.csv", content))
    assert "total" in [concept.name() for concept in pumps.concepts.values()]


def test_a_no_break_space_does_not_part_a_concept(tmp_path):
    path = written(tmp_path, "a.csv", "child,parent\ngear pump,pump\nlobe pump,gear\xa0pump\n")
    assert edges(formats.load(path)) == {("gear pump", "pump"), ("lobe pump", "gear pump")}


def test_wn_lmf_keeps_sense_keys_and_the_order_of_lemmas_and_senses():
    pumps = load("pumps-lmf.xml")
    assert edges(pumps) == {("pump", "machine"), ("pump", "https://example.org/pw/id/other-shoe")}
    first = named(pumps, "pump")
    assert labels(first) == [("pref", "pump", "en"), ("alt", "fluid mover", "en")]
    assert first.notations == ("pump%1:06:00::", "fluid_mover%1:06:00::")
    assert named(pumps, "machine").matches[0].target == "http://globalwordnet.org/ili/i1"


def test_a_wordnet_database_is_found_by_name(tmp_path, monkeypatch):
    monkeypatch.setenv("WNSEARCHDIR", str(tmp_path))
    with pytest.raises(InputError, match="apt-get install wordnet-base"):
        formats.load("wordnet")
    written(tmp_path, "data.noun", NOUNS)
    written(tmp_path, "data.adj", "00000010 00 s 01 galore(ip) 0 000 | in plenty\n")
    written(tmp_path, "index.sense", SENSES)
    pumps = formats.load("WordNet")
    assert edges(pumps) == {("pump", "machine"), ("Old Bess", "pump")}
    first = named(pumps, "pump")
    assert (first.notations, first.frequency) == (("pump%1:06:00::", "fluid_mover%1:06:00::"), 8)
    assert first.definitions[0].text == "a machine; it moves fluids"
    assert named(pumps, "galore").iri == "http://wordnet-rdf.princeton.edu/wn30/00000010-s"


def test_the_installed_wordnet():
    try:
        folder = wordnet.installed()
    except InputError:
        pytest.skip("needs WordNet: apt-get install wordnet-base wordnet-sense-index")
    synsets = formats.load(folder)
    assert len(synsets.concepts) > 117_000
    assert {("dog", "canine"), ("dog", "domestic animal")} <= edges(synsets)
    assert named(synsets, "dog").notations[0] == "dog%1:05:00::"


@pytest.mark.parametrize("name", SAMPLES)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_windows_encodings_line_ends_and_gzip_change_nothing(tmp_path, name, encoding):
    text = (DATA / name).read_text("utf-8").replace("\n", "\r\n")
    if text.startswith("<?xml"):
        declared = {"utf-8-sig": "UTF-8", "utf-16": "UTF-16", "cp1252": "windows-1252"}[encoding]
        text = f'<?xml version="1.0" encoding="{declared}"?>' + text.partition("?>")[2]
    written(tmp_path, name + ".gz", gzip.compress(text.encode(encoding)))
    assert load(name + ".gz", tmp_path) == load(name)


LAUGHS = '<!ENTITY e0 "ha">' + "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.ttl", "<urn:a> <urn:b> <urn:c> .\n\n<urn:a> <urn:b> ; .", "a.ttl, line 3: is not valid Turtle"),
        ("a.nt", "<urn:a> <urn:b> <urn:c> .\n<urn:a b> <urn:b> <urn:c> .", "a.nt, line 2"),
        ("a.ttl", "<urn:a> <urn:b> <urn:c> .", "holds no concepts"),
        ("a.nt", "<urn:a> <urn:b> " + "<<( <urn:a> <urn:b> " * 100 + "<urn:c>" + " )>>" * 100, "nests triple terms"),
        ("a.ttl", " \n", "is empty"),
        ("a.rdf", RDF_XML.removesuffix("</rdf:RDF>"), "line 4: is not well-formed XML"),
        ("a.rdf", f"<!DOCTYPE rdf:RDF [{LAUGHS}]>" + RDF_XML.format("&e9;"), "entities expand without bound"),
        ("a.tbx", f"<!DOCTYPE martif [{LAUGHS}]><martif>&e9;</martif>", "entities expand without bound"),
        ("a.rdf", RDF_XML.format("<a>" * 300 + "</a>" * 300), "256 deep"),
        ("a.jsonld", '{"@id":\n oops}', "line 2: is not JSON"),
        ("a.jsonld", '{"urn:p":' * 500 + "1" + "}" * 500, "nests JSON"),
        ("a.jsonld", "[" * 100_000, "nests JSON"),
        ("a.owl", "<!DOCTYPE html><html><p>Not found", "is a web page"),
        ("a.owl", "Prefix(:=<urn:a>)\nOntology()", "functional or Manchester"),
        ("a.obo", "[Term]\nid: A:1\nno colon", "a.obo, line 3"),
        ("a.obo", "[Term]\nname: pump", "'pump' has no id"),
        ("a.csv", "colour,size\nred,3", "names child and parent. Its columns are colour, size"),
        ("a.tsv", "colour\tsize\tweight\nred\t3\t4", "names child and parent"),
        ("a.csv", "child,parent,confidence\npump,machine,high", "row of 'pump' has the confidence 'high'"),
        ("a.csv", "id,label,parent\n1,pump,\n2,pump,\n3,heel,pump", "'pump' could be 1 or 2"),
        ("a.pdf", "%PDF-1.7", "no known ontology format"),
    ],
    ids=lambda value: value[:20],
)
def test_bad_input_is_explained(tmp_path, name, content, message):
    with pytest.raises(InputError, match=message):
        formats.load(written(tmp_path, name, content))


def test_an_entity_cannot_read_another_file(tmp_path):
    other = written(tmp_path, "other.txt", "private")
    path = written(
        tmp_path, "a.rdf", f'<!DOCTYPE rdf:RDF [<!ENTITY x SYSTEM "{other.as_uri()}">]>' + RDF_XML.format("&x;")
    )
    with pytest.raises(InputError, match="'x' not defined"):
        formats.load(path)


PIECES = st.sampled_from(
    [b"", b" ", b"\n", b"\t", b"\\", b'"', b"<", b":", b"#", b"%", b"|", b"[", b"{", b"\xff", b"\0"]
)
DAMAGE = st.lists(st.tuples(st.floats(0, 1), st.integers(0, 20), PIECES), min_size=1, max_size=3)


def damaged(data, damage):
    for place, length, piece in damage:
        at = int(place * len(data))
        data = data[:at] + piece + data[at + length :]
    return data


@pytest.mark.parametrize("name", SAMPLES)
@settings(max_examples=60)
@given(damage=DAMAGE)
def test_a_damaged_file_is_read_or_refused(tmp_path, name, damage):
    written(tmp_path, name, damaged((DATA / name).read_bytes(), damage))
    try:
        thesaurus = load(name, tmp_path)
    except InputError as error:
        assert name in str(error)
    else:
        assert formats.dump(thesaurus)


@given(DAMAGE, DAMAGE)
def test_a_damaged_wordnet_is_read_or_refused(tmp_path, nouns, senses):
    written(tmp_path, "data.noun", damaged(NOUNS.encode(), nouns))
    written(tmp_path, "index.sense", damaged(SENSES.encode(), senses))
    try:
        assert formats.load(tmp_path).concepts
    except InputError as error:
        assert str(tmp_path) in str(error)
