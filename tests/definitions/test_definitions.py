import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from onto_induce.analysis.acronyms import find_acronyms
from onto_induce.analysis.aliases import find_aliases
from onto_induce.analysis.definitions import THRESHOLD, contexts, find_definitions
from onto_induce.analysis.definitions.quoting import quotes
from onto_induce.analysis.tagging import Tag
from onto_induce.model import Document
from onto_induce.text.language import SUPPORTED, language_data
from onto_induce.weights import Weights

MODEL = Weights().model("definitions")


def contexts_in(index, model, least):
    return list(contexts(index, find_definitions(index, model, least)))


def best(index):
    return max(contexts_in(index, MODEL, THRESHOLD), key=lambda context: context.confidence)


@pytest.mark.parametrize(
    ("lang", "text", "term", "genus", "pattern"),
    [
        ("en", "An impeller is a rotor that drives a fluid outwards.", "impeller", "rotor", "primary"),
        ("en", "Cavitation refers to the collapse of bubbles in a liquid.", "Cavitation", "collapse", "primary"),
        (
            "en",
            "A volute (from the Latin) is a curved casing that collects water.",
            "volute",
            "curved casing",
            "primary",
        ),
        ("en", "A gear pump is a type of rotary pump with two meshing gears.", "gear pump", "rotary pump", "primary"),
        ("en", "Slurry is a general term for a mixture of solids in water.", "Slurry", "mixture", "primary"),
        (
            "en",
            "Engineers define viscosity as the resistance of a fluid to flow.",
            "viscosity",
            "resistance",
            "secondary",
        ),
        ("en", "A valve that lets water pass one way is called a check valve.", "check valve", "valve", "naming"),
        ("en", "Water enters the diffuser, a ring of vanes that slows the flow.", "diffuser", "ring", "apposition"),
        ("en", "Cavitation occurs when the pressure of a liquid falls too low.", "Cavitation", None, "functional"),
        ("en", "Gasket: a flat seal that fills the gap between two flanges.", "Gasket", "flat seal", "glossary"),
        ("en", "gasket\n\nA flat seal that fills the gap between two flanges.", "gasket", "flat seal", "glossary"),
        ("es", "El rodete es una rueda que impulsa el líquido hacia fuera.", "rodete", "rueda", "primary"),
        (
            "es",
            "La turbina es un tipo de máquina rotativa que extrae energía.",
            "turbina",
            "máquina rotativa",
            "primary",
        ),
        ("es", "Se entiende por caudal el volumen de agua que pasa en un segundo.", "caudal", "volumen", "secondary"),
        (
            "es",
            "La viscosidad se define como la resistencia de un fluido al flujo.",
            "viscosidad",
            "resistencia",
            "primary",
        ),
        ("es", "Rodete: rueda con álabes que impulsa el líquido hacia fuera.", "Rodete", "rueda", "glossary"),
        ("es", "Se denomina cavitación a la formación de burbujas en el agua.", "cavitación", "formación", "secondary"),
        ("es", "El álabe es una pequeña paleta curva que guía el flujo.", "álabe", "paleta curva", "primary"),
        ("de", "Die Bildung von Blasen wird als Kavitation bezeichnet.", "Kavitation", "Bildung", "naming"),
        ("es", "Rodete: rueda con álabes que impulsa el líquido", "Rodete", "rueda", "glossary"),
        ("en", "The volute, a casing, is a duct that collects water.", "volute", "duct", "primary"),
        ("fr", "Une turbine est une machine qui transforme un courant en rotation.", "turbine", "machine", "primary"),
        ("fr", "On appelle débit le volume de liquide qui passe en une seconde.", "débit", "volume", "secondary"),
        ("it", "La turbina è una macchina che trasforma un flusso in rotazione.", "turbina", "macchina", "primary"),
        ("it", "Per portata si intende il volume di liquido che passa in un secondo.", "portata", "volume", "primary"),
        ("de", "Eine Turbine ist eine Maschine, die Strömung in Drehung umsetzt.", "Turbine", "Maschine", "primary"),
        ("de", "Unter Kavitation versteht man die Bildung von Blasen in Wasser.", "Kavitation", "Bildung", "primary"),
        ("nl", "Een turbine is een machine die stroming in draaiing omzet.", "turbine", "machine", "primary"),
        ("nl", "Onder cavitatie verstaat men de vorming van bellen in water.", "cavitatie", "vorming", "primary"),
    ],
)
def test_patterns(index_of, lang, text, term, genus, pattern):
    context = best(index_of(text, lang=lang))
    assert (context.term.text, context.genus and context.genus.text, context.pattern) == (term, genus, pattern)


def test_a_context_has_its_parts_and_their_positions(index_of):
    index = index_of("In hydraulics, an impeller is a vaned rotor that drives a fluid outwards.")
    context = best(index)
    assert context.definition.text == "a vaned rotor that drives a fluid outwards"
    assert context.differentia.text == "that drives a fluid outwards"
    assert index.text(context.genus_head, context.genus_head + 1) == "rotor"


def test_a_title_is_the_term_of_an_opening_noun_phrase(index_of):
    context = best(index_of(Document("g", "A flat seal that fills the gap between two flanges.", title="gasket")))
    assert (context.term.text, context.genus.text) == ("gasket", "flat seal")


@pytest.mark.parametrize("head", ["part", "cause"])
def test_part_whole_and_causal_heads_give_no_genus(index_of, head):
    assert best(index_of(f"The volute is the {head} of the casing that collects the water.")).genus is None


@pytest.mark.parametrize(
    "text",
    [
        "This is a problem that we will meet again.",
        "The pump was running when we arrived on Monday.",
        "What is a volute?",
        "Maintenance\n\nThe pump must be drained before the first frost.",
    ],
)
def test_other_sentences_define_nothing(index_of, text):
    assert contexts_in(index_of(text), MODEL, THRESHOLD) == []


def test_the_fields_of_a_form_are_no_glossary(index_of):
    findings = [
        "a crack in the casing",
        "a leak at the flange",
        "a dent in the shaft",
        "a hole in the hose",
        "a gap in the seal",
    ]
    assert contexts_in(index_of(*(f"Visual inspection: {text}." for text in findings)), MODEL, THRESHOLD) == []


@pytest.mark.parametrize("code", SUPPORTED)
def test_each_language_has_the_main_cues(code):
    data = language_data(code, "definitions")
    assert {name.upper() for name in data["cues"]} <= set(Tag.__members__)
    assert all(data["cues"][name] for name in ("copula", "means", "called", "also_called", "of", "indefinite"))
    assert data["words"].keys() == language_data("en", "definitions")["words"].keys()


PIECES = "a the pump Pump NPSH R & D is called also or of which , . : ( ) [ - ' \" / 3 İ ß\u0301 es llamado un \n \n\n"


@settings(max_examples=25)
@given(
    st.lists(st.lists(st.sampled_from(PIECES.split(" ")), max_size=25), min_size=1, max_size=8),
    st.sampled_from(["en", "es"]),
)
def test_findings_in_any_text_quote_their_own_document(index_of, texts, lang):
    index = index_of(*map(" ".join, texts), lang=lang)
    table = find_definitions(index, MODEL, 0)
    found = [(c.document, (c.term, c.definition, c.genus, c.differentia)) for c in contexts(index, table)]
    found += [(a.document, (a.short, a.long)) for a in find_acronyms(index, Weights().model("acronyms"), 0)]
    found += [(a.document, (a.term, a.alias)) for a in find_aliases(index, Weights().model("aliases"), 0)]
    for document, phrases in found:
        for phrase in filter(None, phrases):
            assert phrase.text == index.text(phrase.first, phrase.stop)
            assert phrase.text in " ".join(index.documents[int(document)].text.split())
    assert all(0 <= confidence <= 1 for confidence in quotes(index, table, 0).confidence)


def test_command(cli, tmp_path):
    (tmp_path / "pumps.txt").write_text("An impeller is a rotor that drives a fluid outwards. We bought two of them.")
    (row,) = map(json.loads, cli("definitions", tmp_path, "--format", "jsonl").out.splitlines())
    assert row.pop("confidence") > 0.5
    assert row == {
        "document": "pumps.txt",
        "term": "impeller",
        "definition": "a rotor that drives a fluid outwards",
        "genus": "rotor",
        "differentia": "that drives a fluid outwards",
        "pattern": "primary",
    }
