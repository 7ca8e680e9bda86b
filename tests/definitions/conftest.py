import pytest

from onto_induce.model import Document
from onto_induce.text.indexing import build_index
from onto_induce.text.language import get_language


@pytest.fixture(scope="session")
def index_of():
    """Index texts or documents. A text's id is its place among them."""

    def build(*texts, lang="en"):
        documents = [Document(str(n), text) if isinstance(text, str) else text for n, text in enumerate(texts)]
        return build_index(documents, get_language(lang), keep_repeats=True)

    return build
