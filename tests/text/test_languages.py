import pytest
import wordfreq
from hypothesis import given
from hypothesis import strategies as st

from onto_induce import files
from onto_induce.errors import InputError
from onto_induce.model import Document
from onto_induce.text.detection import by_language
from onto_induce.text.general import frequency_bands
from onto_induce.text.language import get_language
from onto_induce.text.vocabulary import term_identities

SENTENCES = {
    "en": "The pump is driven by a motor that stands on the floor, and it has been there for many years.",
    "es": "La bomba se mueve con un motor que está en el suelo, y lleva allí desde hace muchos años.",
    "fr": "La pompe est entraînée par un moteur qui se trouve sur le sol, et elle y est depuis des années.",
    "it": "La pompa è mossa da un motore che si trova sul pavimento, ed è lì da molti anni con gli altri.",
    "de": "Die Pumpe wird von einem Motor angetrieben, der auf dem Boden steht und seit Jahren dort ist.",
    "nl": "De pomp wordt aangedreven door een motor die op de vloer staat, en hij is daar al vele jaren.",
}


@pytest.mark.parametrize(
    ("lang", "one", "other"),
    [
        ("en", "Haemoglobin analyses", "hemoglobin analysis"),
        ("en", "Parkinson's disease", "Parkinson’s Diseases"),
        ("en", "CPUs", "CPU"),
        ("en", "Sjögren syndrome", "Sjogren syndrome"),
        ("en", "organisation centres", "organization center"),
        ("es", "inflamaciones crónicas", "inflamación crónica"),
        ("fr", "chevaux de l’écurie", "cheval de l'écurie"),
        ("it", "malattie croniche", "malattia cronica"),
        ("de", "chronischen Krankheiten", "chronische Krankheit"),
        ("de", "Pumpen", "Pumpe"),
        ("de", "Rotorblätter", "Rotorblatt"),
        ("nl", "elektrische windmolens", "elektrisch windmolen"),
    ],
)
def test_variants_are_one_term(lang, one, other):
    assert len(set(term_identities([one, other], get_language(lang)))) == 1


@pytest.mark.parametrize(
    ("lang", "one", "other"),
    [
        ("en", "baking", "baked"),
        ("en", "AIDS", "aids"),
        ("en", "type 1 diabetes", "type 2 diabetes"),
        ("en", "flour", "flor"),
        ("en", "news", "new"),
        ("es", "puerto", "puerta"),
        ("es", "año", "ano"),
        ("fr", "porte", "porter"),
    ],
)
def test_different_words_stay_apart(lang, one, other):
    assert len(set(term_identities([one, other], get_language(lang)))) == 2


def test_a_mixed_corpus_is_split_by_language():
    groups, skipped = by_language([Document(code, text) for code, text in SENTENCES.items()])
    assert {code: [d.id for d in documents] for code, documents in groups.items()} == {c: [c] for c in SENTENCES}
    assert not skipped


@pytest.mark.parametrize(
    "text",
    [
        "A bomba é movida por um motor que não está no chão, mas também já foi usada com ele há muitos anos.",
        "Насос приводится в движение двигателем, который стоит на полу.",
        "泵由安装在地板上的电动机驱动。",
    ],
)
def test_other_languages_are_skipped_with_the_reason(text):
    groups, (skip,) = by_language([Document("ours", SENTENCES["es"]), Document("other", text)])
    assert list(groups) == ["es"]
    assert skip.source == "other"
    assert "language" in skip.reason


def test_a_foreign_preamble_does_not_decide_the_language():
    text = " ".join([SENTENCES["en"]] * 30 + [SENTENCES["es"]] * 120)
    assert list(by_language([Document("manual", text)])[0]) == ["es"]


def test_a_text_too_short_to_tell_joins_the_main_language():
    groups, _ = by_language([Document("long", SENTENCES["it"]), Document("short", "Rotor B12")])
    assert len(groups["it"]) == 2


@pytest.mark.parametrize("tag", ["EN", "en-GB", "en_US", "English", "eng"])
def test_language_tags_as_people_write_them(tag):
    assert get_language(tag).code == "en"


def test_an_unsupported_language_names_the_supported_ones():
    with pytest.raises(InputError, match="de, en, es"):
        get_language("tlh")


@given(
    st.text(st.characters(exclude_categories=["Cs", "Cc", "Cf", "Cn"])),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32-le"]),
)
def test_unicode_text_is_decoded_as_it_was_written(text, encoding):
    assert files.decode(f"term\t{text}\n".encode(encoding), "list.txt") == f"term\t{text}\n"


def test_windows_text_is_decoded():
    assert files.decode("lengüeta “doble”".encode("cp1252"), "list.txt") == "lengüeta “doble”"


@pytest.mark.parametrize("data", ["the “reed” of Ávila é".encode()[:-1], "très légère".encode("mac-roman")])
def test_an_encoding_is_never_guessed(data):
    with pytest.raises(InputError, match=r"list\.txt: .* Save it as UTF-8"):
        files.decode(data, "list.txt")


@pytest.mark.parametrize("declared", ["ISO-8859-15", "Macintosh", "UTF-16LE"])
def test_a_declared_encoding_is_believed(declared):
    assert files.decode("cœur à 5 €".encode(declared), "page", declared) == "cœur à 5 €"


@pytest.mark.parametrize(("code", "wordlist"), [("en", "best"), ("en", "small"), ("da", "best")])
def test_frequencies_are_those_that_wordfreq_gives(code, wordlist):
    assert frequency_bands(code, small=wordlist == "small") == wordfreq.get_frequency_list(code, wordlist)
