import gzip

import pytest

from onto_induce import formats
from onto_induce.errors import InputError
from onto_induce.formats.dictionaries import read_dictionary
from onto_induce.model import Concept, Label, Thesaurus
from onto_induce.tables import write_table

PAIRS = [("bow", "arco"), ("house", "casa"), ("house", "hogar"), ("reed", "caña")]
DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"


@pytest.mark.parametrize(
    ("name", "text", "encoding"),
    [
        ("a.tsv", "source\ttarget\nbow\tarco\nhouse\tcasa\nhouse\thogar\nreed\tcaña\n", "utf-8"),
        ("a.tsv", "bow\tarco\nhouse\tcasa, hogar\n\nreed\tcaña (f.)\n", "utf-8-sig"),
        ("a.txt", "arco\tbow\ncasa | hogar\thouse\ncaña\treed\n", "utf-16"),
        ("a.csv", "My glossary\nSpanish;Note;EN\narco;x;bow\ncasa;;house\nhogar;;house\ncaña;;reed\n", "cp1252"),
        ("a.csv", "Term,Translation\nbow,arco\nhouse,casa\nhouse,hogar\nreed,caña\n", "utf-8"),
    ],
)
def test_tables_as_people_save_them(tmp_path, name, text, encoding):
    (tmp_path / name).write_bytes(text.encode(encoding))
    found = read_dictionary(tmp_path / name)
    assert [pair for pair in found.pairs("en", "es") if pair[0] != "term"] == PAIRS
    assert ("caña", "reed") in found.pairs("es", "en")


def test_a_workbook_of_three_languages(tmp_path):
    write_table(tmp_path / "a.xlsx", ["fr", "en", "es"], [["archet", "bow", "arco"], ["anche", "reed", ""]])
    found = read_dictionary(tmp_path / "a.xlsx")
    assert found.pairs("es", "fr") == [("arco", "archet")]
    assert found.pairs("en", "de") == []
    assert len(found.all_pairs()) == 8


@pytest.mark.parametrize("name", ["a.ttl", "a.tbx"])
def test_thesauri_and_termbases(tmp_path, name):
    labels = Label("house", "en-GB"), Label("casa", "es"), Label("hogar", "es", "alt"), Label("kasa", "es", "hidden")
    concept = Concept("https://example.org/house", labels)
    formats.save(Thesaurus("https://example.org/scheme", {concept.iri: concept}, languages=("en",)), tmp_path / name)
    assert read_dictionary(tmp_path / name).pairs("en", "es") == PAIRS[1:3]


def test_freedict_in_tei(tmp_path):
    (tmp_path / "spa-eng.tei").write_text(
        """<TEI xmlns="http://www.tei-c.org/ns/1.0"><text><body><entry><form><orth>caña</orth><pron>kaɲa</pron></form>
        <sense><cit type="trans"><quote>reed</quote></cit>
        <cit type="example"><quote>una caña</quote><cit type="trans"><quote>a beer</quote></cit></cit></sense>
        </entry></body></text></TEI>""",
        "utf-8",
    )
    assert read_dictionary(tmp_path / "spa-eng.tei").pairs("en", "es") == [("reed", "caña")]


@pytest.fixture
def dictd(tmp_path):
    articles = {
        "00databaseinfo": "00-database-info\nAbout this file\n",
        "bow": "bow /bou/\narco <masc> [mus.]\n",
        "reed": 'reed /riːd/\ncaña\n      "a dry reed"  - una caña seca\n see: {reeds}\n',
        "house": "house /haus/\n1. casa\n2. hogar\n",
    }
    text, index = b"", ""
    for word, article in articles.items():
        places = (DIGITS[n // 64] + DIGITS[n % 64] for n in (len(text), len(article.encode())))
        index += "\t".join([word, *places]) + "\n"
        text += article.encode()
    (tmp_path / "freedict-eng-spa.index").write_text(index)
    (tmp_path / "freedict-eng-spa.dict.dz").write_bytes(gzip.compress(text))
    return tmp_path / "freedict-eng-spa"


@pytest.mark.parametrize("ending", [".index", ".dict.dz"])
def test_freedict_in_dictd(dictd, ending):
    assert read_dictionary(f"{dictd}{ending}").pairs("en", "es") == PAIRS


def test_a_broken_or_halved_dictd_dictionary_is_refused(dictd):
    body = dictd.with_suffix(".dict.dz")
    body.write_bytes(body.read_bytes()[:30])
    with pytest.raises(InputError, match="not a whole dictd"):
        read_dictionary(body)
    body.unlink()
    with pytest.raises(InputError, match="both in one folder"):
        read_dictionary(f"{dictd}.index")


@pytest.mark.parametrize("text", ["", "bow\nreed\n", "en\tes\n", "en\tes\nbow\t\n"])
def test_a_table_without_translations_is_refused(tmp_path, text):
    (tmp_path / "a.tsv").write_text(text)
    with pytest.raises(InputError, match=r"a\.tsv: holds no translations"):
        read_dictionary(tmp_path / "a.tsv")
