import pytest

from onto_induce.analysis.translation.side import build_side
from onto_induce.api.corpus import load_indexes
from onto_induce.weights import Weights

TERMS = ["violin", "Electric guitars", "percussion instrument", "string", "xylophone", "theremin", "drum"]


@pytest.fixture(scope="session")
def corpora(examples):
    return examples / "corpus" / "en", examples / "corpus" / "es"


@pytest.fixture(scope="session")
def sides(corpora):
    english, spanish = (load_indexes(folder)[0] for folder in corpora)
    return build_side(english, Weights(), TERMS), build_side(spanish, Weights())
