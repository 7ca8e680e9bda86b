import json
import subprocess
import sys
from importlib.util import find_spec

import numpy as np
import pytest
import rdflib
from rdflib.namespace import SKOS

from onto_induce import formats, quality
from onto_induce.analysis.translation import best_translations
from onto_induce.analysis.translation.embeddings import MODEL, is_multilingual
from onto_induce.analysis.translation.rounds import judge_pairs
from onto_induce.api.translate import add_language, translate
from onto_induce.errors import InputError
from onto_induce.model import Document
from onto_induce.text.encoder import Encoder, load_encoder
from onto_induce.weights import Weights

SCHEME = """@prefix : <https://example.org/> . @prefix skos: <http://www.w3.org/2004/02/skos/core#> .
@prefix xl: <http://www.w3.org/2008/05/skos-xl#> .
:scheme a skos:ConceptScheme .
:violin a skos:Concept ; skos:prefLabel "violin"@en-GB ; :note _:b1 ; skos:broader :strings . _:b1 :by "a curator" .
:strings a skos:Concept ; skos:prefLabel "string instrument"@en, "cordófono"@es .
:flute a skos:Concept ; skos:prefLabel "flute"@en ; skos:altLabel "flauta"@es .
:clarinet a skos:Concept ; xl:prefLabel :label . :label a xl:Label ; xl:literalForm "clarinet"@en .
:theremin a skos:Concept ; skos:prefLabel "theremin"@en .
"""
EX = rdflib.Namespace("https://example.org/")


def best(sides, seed=(), encoder=None):
    found = best_translations(*sides, judge_pairs(*sides, seed, Weights(), encoder), None, 0.5)
    return {translation.source: translation for translation in found}


def test_cognates_and_phrases_are_found_and_what_is_absent_is_not(sides):
    found = best(sides)
    assert found["violin"].target == "violín"
    assert found["Electric guitars"].target == "guitarra eléctrica"
    assert found["percussion instrument"].target == "instrumento de percusión"
    assert "theremin" not in found


def test_evidence_quotes_both_corpora(sides):
    source, target, *reasons = best(sides)["xylophone"].evidence
    for side, evidence, word in zip(sides, (source, target), ("xylophone", "xilófono"), strict=True):
        (text,) = (document.text for document in side.index.documents if document.id == evidence.document)
        assert word in evidence.quote
        assert text[evidence.offset :].split()[:2] == evidence.quote.split()[:2]
    assert "similar spelling" in [reason.method for reason in reasons]


def test_the_dictionary_gives_what_spelling_cannot(corpora):
    (found,) = translate(*corpora, terms=["bellows"], dictionary=[("bellows", "fuelles")])
    assert (found.target, found.evidence[2].method) == ("fuelle", "seed dictionary")


def test_a_compound_translates_a_phrase():
    english = "The wind turbine is high. Every wind turbine has a motor. The wind drives the turbine. A motor is loud."
    german = "Die Windturbine ist hoch. Jede Windturbine hat einen Motor. Der Wind treibt die Turbine. Der Wind weht."
    sides = Document("en", english, "en"), Document("de", german, "de")
    assert translate(*sides, terms=["wind turbine"], top=1)[0].target == "Windturbine"
    assert translate(*sides[::-1], terms=["Windturbine"], top=1)[0].target == "wind turbine"


@pytest.mark.parametrize("method", ["combined", "nazar"])
@pytest.mark.parametrize("text", ["12 34.", "Hola."])
def test_odd_terms_and_tiny_corpora(method, text):
    terms = ["of the", "?", "42", "a " * 50, "house", "Houses"]
    found = translate(Document("a", text, "en"), Document("b", text, "es"), terms=terms, method=method)
    assert found == []


def test_the_command_ranks_each_term_and_both_sides_may_be_one_folder(cli, examples, tmp_path):
    (tmp_path / "terms.txt").write_text("guitar\nGuitars\nsitar\n")
    folder = examples / "corpus"
    result = cli(
        "translate", folder, "--target", folder, "--terms", tmp_path / "terms.txt", "--top", 2, "--format", "jsonl"
    )
    rows = [json.loads(line) for line in result.out.splitlines()]
    assert [(row["source"], row["rank"]) for row in rows] == [
        (t, n) for t in ("guitar", "Guitars", "sitar") for n in (1, 2)
    ]
    assert rows[0]["target"] == rows[2]["target"] == "guitarra"
    assert rows[0]["confidence"] + rows[1]["confidence"] <= 1.0001
    assert MODEL in result.err


def test_nazars_method_searches_with_the_translated_graph():
    def corpus(code, *sentences):
        return [Document(f"{n}-{m}", text.format(n), code) for n in range(8) for m, text in enumerate(sentences)]

    english = corpus("en", "The wizard {} stirs the cauldron with a ladle.", "A sailor {} mends the sail with twine.")
    spanish = corpus(
        "es", "El hechicero {} remueve el caldero con cucharón.", "Un marinero {} cose la vela con bramante."
    )
    seed = [("cauldron", "caldero"), ("ladle", "cucharón"), ("sail", "vela"), ("twine", "bramante")]
    found = translate(english, spanish, terms=["sailor"], dictionary=seed, method="nazar", top=15)
    targets = [translation.target for translation in found]
    assert "marinero" in targets
    assert "hechicero" not in targets


def test_bad_requests_name_the_remedy(cli, corpora, tmp_path):
    english, spanish = corpora
    (tmp_path / "d.tsv").write_text("en\tfr\nbow\tarchet\n")
    with pytest.raises(InputError, match="same language"):
        translate(english, english, terms=["bow"])
    with pytest.raises(InputError, match="no translations from en to es"):
        translate(english, spanish, terms=["bow"], dictionary=tmp_path / "d.tsv")
    with pytest.raises(InputError, match="empty"):
        translate(english, spanish, terms=[" "])
    assert cli("translate", english, "--target", spanish).status == 2


@pytest.mark.parametrize("with_corpus", [True, False])
def test_a_language_is_added_and_no_triple_is_lost(corpora, tmp_path, with_corpus):
    (tmp_path / "in.ttl").write_text(SCHEME, "utf-8")
    new = add_language(tmp_path / "in.ttl", corpora[1], tmp_path / "out.ttl", sources=corpora[:with_corpus])
    before, after = (rdflib.Graph().parse(tmp_path / name) for name in ("in.ttl", "out.ttl"))
    assert all(triple in after for triple in before if not any(isinstance(term, rdflib.BNode) for term in triple))
    assert list(after.predicate_objects(after.value(EX.violin, EX.note))) == [(EX.by, rdflib.Literal("a curator"))]
    assert (EX.violin, SKOS.prefLabel, rdflib.Literal("violín", "es")) in after
    assert len(list(after.objects(EX.clarinet, rdflib.URIRef("http://www.w3.org/2008/05/skos-xl#prefLabel")))) == 2
    assert set(new.added) == {str(EX.violin), str(EX.clarinet)}
    assert new.untranslated == (str(EX.flute), str(EX.theremin))
    (label,) = (label for label in formats.load(new.path).concepts[str(EX.violin)].labels if label.lang == "es")
    assert label.support.evidence
    assert len(quality.validate(new.path).violations) <= len(quality.validate(tmp_path / "in.ttl").violations)


def test_the_thesaurus_is_not_overwritten(corpora, tmp_path):
    (tmp_path / "in.ttl").write_text(SCHEME, "utf-8")
    with pytest.raises(InputError, match="also an input"):
        add_language(tmp_path / "in.ttl", corpora[1], tmp_path / "in.ttl")


def test_the_plain_command_leaves_the_extra_alone(corpora, tmp_path, monkeypatch):
    monkeypatch.delenv("ONTO_INDUCE_ENCODER")
    code = (
        "import sys; from onto_induce.api.translate import translate; translate(*sys.argv[1:], terms=['viola']);"
        "assert not {'torch', 'sentence_transformers', 'onnxruntime'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code, *corpora], check=True)


def test_an_encoder_of_one_language_is_told_apart():
    letters = Encoder("letters", "", lambda text: np.bincount([ord(c) % 64 for c in text], minlength=64).astype("f"))
    assert not is_multilingual(letters, "en", "es")


@pytest.fixture(scope="module")
def multilingual():
    from huggingface_hub import try_to_load_from_cache

    if not find_spec("sentence_transformers") or not isinstance(
        try_to_load_from_cache(MODEL, "model.safetensors"), str
    ):
        pytest.skip(f"needs pip install '.[encoders]' and the downloaded model {MODEL}")
    return load_encoder(MODEL)


def test_a_vector_does_not_depend_on_its_batch(multilingual):
    alone, batched = multilingual.embed("arco"), multilingual.embed_batch(["a much longer text " * 9, "arco"])[1]
    assert np.allclose(alone, batched, atol=1e-4)


def test_the_encoder_finds_what_spelling_cannot(multilingual, corpora):
    (found,) = translate(*corpora, terms=["keyboard"], encoder=MODEL)
    assert found.target == "teclado"
    assert "multilingual encoder" in [evidence.method for evidence in found.evidence]
