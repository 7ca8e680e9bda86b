import pytest

from onto_induce.analysis.aliases import find_aliases
from onto_induce.weights import Weights


def pairs(index, least=0.6):
    return [(alias.term.text, alias.alias.text) for alias in find_aliases(index, Weights().model("aliases"), least)]


@pytest.mark.parametrize(
    ("lang", "text", "term", "aliases"),
    [
        ("en", "The check valve, also called a clack valve, stops backflow.", "check valve", ["clack valve"]),
        ("en", "Graphite (also known as plumbago or black lead) is soft.", "Graphite", ["plumbago", "black lead"]),
        ("en", "The cello, or violoncello, is held between the knees.", "cello", ["violoncello"]),
        ("en", "The violin, also called the fiddle, is small.", "violin", ["fiddle"]),
        ("en", "Kerosene is also known as paraffin.", "Kerosene", ["paraffin"]),
        ("en", "Kerosene is a fuel. It is also called paraffin.", "Kerosene", ["paraffin"]),
        ("en", "Another name for kerosene is paraffin.", "kerosene", ["paraffin"]),
        ("es", "El rodete, también llamado impulsor, gira deprisa.", "rodete", ["impulsor"]),
        (
            "es",
            "La válvula de retención, también conocida como válvula antirretorno, se cierra sola.",
            "válvula de retención",
            ["válvula antirretorno"],
        ),
        ("fr", "Le graphite, aussi appelé plombagine, est tendre.", "graphite", ["plombagine"]),
        ("it", "La grafite, detta anche piombaggine, è tenera.", "grafite", ["piombaggine"]),
        ("de", "Der Graphit, auch Reißblei genannt, ist weich.", "Graphit", ["Reißblei"]),
        ("de", "Der Graphit (auch Reißblei) ist weich.", "Graphit", ["Reißblei"]),
        ("nl", "Grafiet, ook wel potlood genoemd, is zacht.", "Grafiet", ["potlood"]),
    ],
)
def test_stated_aliases(index_of, lang, text, term, aliases):
    assert pairs(index_of(text, lang=lang)) == [(term, alias) for alias in aliases]


@pytest.mark.parametrize(
    "text",
    [
        "It is coated with a polymer called nylon.",
        "Use brass, bronze, or steel for the shaft.",
        "This form, also called flake graphite, is rare.",
        "Kerosene (KEH-ruh-seen) burns well.",
    ],
)
def test_what_is_no_alias(index_of, text):
    assert pairs(index_of(text)) == []


def test_a_pronoun_does_not_reach_into_another_document(index_of):
    assert pairs(index_of("Kerosene is a fuel.", "It is also called plumbago."), least=0) == []
