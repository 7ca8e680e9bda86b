import zlib

import numpy as np
import pytest

from onto_induce.analysis.taxonomy.domain import Domain
from onto_induce.model import Document
from onto_induce.text.encoder import Encoder
from onto_induce.text.indexing import build_index
from onto_induce.text.language import get_language
from onto_induce.text.mentions import find


@pytest.fixture(scope="session")
def domain_of():
    def make(terms, *texts, lang="en", **settings):
        documents = [text if isinstance(text, Document) else Document(f"d{n}", text) for n, text in enumerate(texts)]
        index = build_index(documents, get_language(lang), keep_repeats=True)
        labels = [[term] if isinstance(term, str) else term for term in terms]
        return Domain(labels, index, find(index, labels), **settings)

    return make


@pytest.fixture(scope="session")
def links():
    """The cells of a matrix of scores, by label."""
    return lambda domain, scores: {
        (domain.labels[child][0], domain.labels[parent][0]) for child, parent in zip(*scores.nonzero(), strict=True)
    }


@pytest.fixture
def word_encoder():
    """Sums a fixed random vector for each word."""

    def embed(text):
        seeds = [zlib.crc32(word.encode()) for word in text.lower().split() or [""]]
        return sum(np.random.default_rng(seed).standard_normal(64, np.float32) for seed in seeds)

    return Encoder("words", "0", embed)
