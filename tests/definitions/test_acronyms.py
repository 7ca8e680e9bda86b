import json
from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from onto_induce.analysis.acronyms import find_acronyms
from onto_induce.analysis.acronyms.alignment import Letters, Place, align
from onto_induce.weights import Weights

MODEL = Weights().model("acronyms")
WORDS = ["rotary", "vane", "pump", "thermal", "bearing", "seal", "hydraulic", "flow", "gauge", "nozzle", "coupling"]


def pairs(index):
    return [(acronym.short.text, acronym.long.text) for acronym in find_acronyms(index, MODEL)]


@pytest.mark.parametrize(
    ("lang", "text", "short", "long"),
    [
        ("en", "We check the net positive suction head (NPSH) first.", "NPSH", "net positive suction head"),
        ("en", "They fitted two variable frequency drives (VFDs) there.", "VFDs", "variable frequency drives"),
        ("en", "The BEP (best efficiency point) lies further right.", "BEP", "best efficiency point"),
        ("en", "Ask the Department of Energy (DOE; see below) for it.", "DOE", "Department of Energy"),
        ("en", "It is lined with polytetrafluoroethylene (PTFE) now.", "PTFE", "polytetrafluoroethylene"),
        ("en", "Work out the total dynamic head, or TDH, next.", "TDH", "total dynamic head"),
        ("en", "TDH: total dynamic head", "TDH", "total dynamic head"),
        ("en", "Spending on research and development (R&D) rose.", "R&D", "research and development"),
        ("en", "We added 4,4'-diaminodiphenyl sulfone (DDS) to it.", "DDS", "4,4'-diaminodiphenyl sulfone"),
        ("es", "Lo dice la Organización Mundial de la Salud (OMS).", "OMS", "Organización Mundial de la Salud"),
        ("fr", "On fait une imagerie par résonance magnétique (IRM).", "IRM", "imagerie par résonance magnétique"),
        ("it", "Cresce il prodotto interno lordo (PIL) del paese.", "PIL", "prodotto interno lordo"),
        ("de", "Wir messen mit dem Elektrokardiogramm (EKG) weiter.", "EKG", "Elektrokardiogramm"),
        ("nl", "Dit volgt uit de collectieve arbeidsovereenkomst (CAO).", "CAO", "collectieve arbeidsovereenkomst"),
    ],
)
def test_layouts(index_of, lang, text, short, long):
    assert pairs(index_of(text, lang=lang)) == [(short, long)]


@pytest.mark.parametrize(
    "text",
    [
        "The seal failed twice (see above).",
        "The pump was sold in Ohio (USA) last year.",
        "Output fell sharply (p < 0.05) in winter (2019).",
        "Open the valve (Fig. 3) and wait.",
    ],
)
def test_other_brackets_hold_no_acronym(index_of, text):
    assert pairs(index_of(text)) == []


@settings(max_examples=10)
@given(st.lists(st.sampled_from(WORDS), min_size=3, max_size=5, unique=True))
def test_initials_find_their_words(index_of, words):
    short, long = "".join(word[0] for word in words).upper(), " ".join(words)
    assert pairs(index_of(f"Then we replaced the {long} ({short}) with care.")) == [(short, long)]


def test_command_lists_a_pair_once_for_each_document(cli, tmp_path):
    sentence = "The total dynamic head (TDH) is what the pump has to overcome. "
    (tmp_path / "a.txt").write_text(2 * sentence)
    (tmp_path / "b.txt").write_text(sentence + "Mind the best efficiency point (BEP) too.")
    rows = [json.loads(line) for line in cli("acronyms", tmp_path, "--format", "jsonl").out.splitlines()]
    assert [(row["document"], row["short"]) for row in rows] == [("a.txt", "TDH"), ("b.txt", "TDH"), ("b.txt", "BEP")]
    assert len(cli("acronyms", tmp_path, "--format", "jsonl", "--top", 1).out.splitlines()) == 1
    assert (
        cli("acronyms", tmp_path, "--format", "tsv", "--min-confidence", 1).out == "document\tshort\tlong\tconfidence\n"
    )


def letters_of(texts):
    """Each text is a list of letters with their places."""
    code, place = np.array([pair for text in texts for pair in text], np.uint32).reshape(-1, 2).T
    return Letters(code, place.astype(np.uint8), code == 0, np.array(list(map(len, texts))))


def best_score(short, long):
    """By trying every way to match some letters of `short`, in order, with letters of `long`."""

    def gain(letter, at, last):
        own = [2, 11, 12, 7][long[at][1]] + 3 * (letter == at == 0)
        same_part = last and all(place == Place.INSIDE for _, place in long[last[1] + 1 : at + 1])
        in_last_word = all(place < Place.WORD for _, place in long[at + 1 :])
        return in_last_word + ((8 if at == last[1] + 1 else 6) if same_part and last[0] == letter - 1 else own)

    def best(last):
        starts = (last[0] + 1, last[1] + 1) if last else (0, 0)
        following = product(range(starts[0], len(short)), range(starts[1], len(long)))
        return max((gain(n, at, last) + best((n, at)) for n, at in following if short[n][0] == long[at][0]), default=0)

    return best(None)


LETTERS = st.lists(st.tuples(st.sampled_from(b"abcd!"), st.sampled_from(Place)), min_size=1, max_size=7)


@given(st.lists(st.tuples(LETTERS.map(lambda text: text[:3]), LETTERS), min_size=1, max_size=4))
def test_an_alignment_is_the_best_there_is(both):
    both = [(short, [(long[0][0], Place.WORD), *long[1:]]) for short, long in both]
    assert align(*map(letters_of, zip(*both, strict=True)))["score"].tolist() == [best_score(*pair) for pair in both]
