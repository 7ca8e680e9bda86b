import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from onto_induce import Document, InputError, terms
from onto_induce.analysis.terms import candidates
from onto_induce.analysis.terms import examples as written
from onto_induce.analysis.terms.doubts import plausible
from onto_induce.analysis.terms.features import tabulate
from onto_induce.analysis.terms.forms import forms
from onto_induce.analysis.terms.labels import Labeller
from onto_induce.analysis.terms.measures import MEASURES
from onto_induce.text import index as index_module
from onto_induce.text.indexing import build_index
from onto_induce.text.language import get_language
from onto_induce.text.mentions import find


def index_of(text, lang="en"):
    return build_index([Document("text", text)], get_language(lang), keep_repeats=True)


def frequencies(text, **options):
    table = tabulate(index_of(text), **options)
    return dict(zip(written(table, slice(None)), table.frequency.tolist(), strict=True))


@pytest.fixture(scope="module")
def english(examples):
    return examples / "corpus" / "en"


def test_candidates_keep_whole_terms_and_no_fragments():
    found = frequencies("Patients with heart disease (95% CI) took vitamin A. An analysis of variance on trisomy 21.")
    assert {"vitamin A", "trisomy 21", "analysis of variance", "heart disease"} <= set(found)
    assert not {"Patients with heart", "% CI", "analysis of", "21", "of variance"} & set(found)


@pytest.mark.parametrize(
    ("lang", "text", "doubtful", "sound"),
    [
        ("en", "Use the following command, or a shell command.", "following command", "shell command"),
        ("en", "So Pmax = k × Pmax + x holds. The rotor turns in the wind of the sea.", "Pmax", "rotor"),
        ("en", "Add an L to it or an l. " + "It is as it is. " * 20 + "We write in C, as C has it.", "L", "C"),
        ("fr", "Les supports de disque amovibles et les disques durs.", "disque amovibles", "disques durs"),
    ],
)
def test_what_only_looks_like_a_term_is_doubted(lang, text, doubtful, sound):
    table = tabulate(index_of(text, lang))
    assert plausible(table)[table.rows([doubtful, sound])] == pytest.approx([0.1, 1])


def test_a_template_counts_once():
    template = "The Global Registry gives the following list of signs and symptoms for {}.\n\n"
    found = frequencies("".join(template.format(name) for name in ["gout", "mumps", "croup", "gout flare"]))
    assert found["Global Registry"] == 1
    assert found["croup"] == 1


def test_a_large_table_drops_the_rarest_unless_they_are_wanted():
    text = "Gear pump, gear pump, oil seal."
    assert set(frequencies(text, most=4)) == {"Gear", "pump", "Gear pump"}
    assert "oil seal" in frequencies(text, most=4, wanted=["oil seals"])


@given(st.lists(st.sampled_from(["gear", "pump", "of", "the", "3", ",", ".\n\n"]), max_size=9))
def test_counts_do_not_depend_on_blocks(words):
    expected = frequencies(" ".join(words))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(index_module, "BLOCK", 2)
        assert frequencies(" ".join(words)) == expected


@given(st.text(max_size=60))
def test_any_text_gives_a_listing(text):
    found = terms(Document("text", f"pump {text}", "en"), top=50)
    assert all(0 <= term.confidence <= 1 and term.forms and term.term for term in found)
    assert all(len(term.term.split()) <= candidates.LONGEST for term in found)


@pytest.mark.parametrize(
    ("lang", "text", "label"),
    [
        ("en", "Gear Pumps\n\nGear pumps wear. A gear pump leaks.", "gear pump"),
        (
            "en",
            "Down syndrome\n\nIn Down syndrome, as Down syndrome goes, some Down syndrome sits down.",
            "Down syndrome",
        ),
        ("en", "The tension rods are long. One rod is bent.", "tension rod"),
        ("en", "Pear-and-cheese salad\n\nServe it cold.", "pear-and-cheese salad"),
        ("en", "The child has anteverted nares.", "anteverted nares"),
        ("en", "Sitar\n\nIt has strings.", "sitar"),
        ("en", "We ran two CT scans, then a CT scan.", "CT scan"),
        ("en", "GEAR PUMP\n\nThe gear turns in the pump.", "gear pump"),
        ("en", "In restless legs syndrome, a leg moves.", "restless legs syndrome"),
        ("es", "Las enfermedades crónicas duran. Es una enfermedad.", "enfermedad crónica"),
        ("en", "Two brain tumours grew. A tumour is rare.", "brain tumour"),
        ("de", "Mit der virtuellen Konsole. Die Konsole ist da.", "virtuelle Konsole"),
        ("de", "In den fernen Depots. Das Depot ist da.", "fernes Depot"),
        ("de", "Mit den Kernel-Modulen geht es.", "Kernel-Modul"),
        ("de", "Die Pumpen laufen. Eine Pumpe steht.", "Pumpe"),
    ],
)
def test_labels_have_their_natural_case_and_number(lang, text, label):
    index = index_of(text, lang)
    assert Labeller(index)(forms(index, find(index, [label]))[0]) == label


@pytest.mark.parametrize(
    ("lang", "plural", "singular", "uses", "label"),
    [
        ("de", "Daten", "Datum", 80, "Daten"),
        ("de", "Daten", "Datum", 15, "Datum"),
        ("de", "Messwertdaten", "Wert", 80, "Messwertdaten"),
        ("de", "Viren", "Virus", 80, "Virus"),
        ("en", "symptoms", "symptom", 80, "symptom"),
        ("en", "calories", "calorie", 80, "calorie"),
    ],
)
def test_an_irregular_plural_stays_if_its_singular_is_rare(lang, plural, singular, uses, label):
    index = index_of(", ".join([plural] * uses + [singular] * 12), lang)
    assert Labeller(index)(forms(index, find(index, [plural]))[0]) == label


def test_the_first_screen_is_made_of_the_domains_terms(english):
    found = terms(english, top=40)
    names = [term.term for term in found]
    assert {"oboe", "clarinet", "woodwind instrument", "soundboard"} <= set(names)
    assert [term.score for term in found] == sorted((term.score for term in found), reverse=True)
    assert {"reed", "reeds"} <= set(found[names.index("reed")].forms)


def test_stop_and_keep_lists(english):
    names = [term.term for term in terms(english, top=30, stop_list=["Oboes"], keep_list=["hand"])]
    assert names[0] == "hand"
    assert "oboe" not in names


def test_a_general_corpus_makes_its_words_ordinary(english):
    def score(**options):
        return next(t.score for t in terms(english, method="frequency-ratio", **options) if t.term == "clarinet")

    everyday = " ".join(f"It is the house of number {n} that we have seen." for n in range(400))
    assert score(general_corpus=Document("general", everyday + " The clarinet is here.", "en")) < score() - 3


@pytest.mark.parametrize("method", MEASURES)
def test_each_measure_ranks_alone(english, method):
    found = terms(english, method=method, top=60)
    assert [term.score for term in found] == sorted((term.score for term in found), reverse=True)
    assert {term.term for term in found} & {"instrument", "reed", "soundboard", "woodwind instrument"}


def test_a_higher_z_score_selects_fewer_words(english):
    assert len(terms(english, method="weirdness", z_score=1)) < len(terms(english, method="weirdness", z_score=0))


def test_an_unknown_measure_names_the_known_ones(english):
    with pytest.raises(InputError, match="c-value"):
        terms(english, method="tfidf")


def test_the_command_lists_each_language_apart(cli, examples):
    status, out, _ = cli("terms", examples / "corpus", "--top", 5, "--format", "jsonl")
    rows = [json.loads(line) for line in out.splitlines()]
    assert status == 0
    assert [row["lang"] for row in rows] == ["en"] * 5 + ["es"] * 5
    assert {"term", "confidence", "frequency", "forms", "is_name"} <= set(rows[0])


def test_names_are_marked_and_acronyms_of_common_nouns_are_not(english):
    text = (
        "It was built in Cremona for the court. Makers left Cremona later, and few stayed in Cremona. "
        "The tension control bolt (TCB) holds the head. Tighten the TCB by hand, and never oil a TCB."
    )
    is_name = {term.term: term.is_name for term in terms([english, Document("more", text)], top=5000)}
    assert (is_name["Cremona"], is_name["TCB"], is_name["oboe"]) == (True, False, False)
