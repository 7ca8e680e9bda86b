"""Corrects the model's confidence for the kind of text at hand.

The model was fitted on textbooks and encyclopaedias. In case reports, recipes or statutes a comma, a bracket or a
colon after a noun seldom opens a definition, and nothing in the sentence itself shows that.
"""

import numpy as np
from numpy.typing import NDArray

from onto_induce.analysis.definitions.candidates import Candidates
from onto_induce.analysis.definitions.patterns import Shape
from onto_induce.analysis.phrases import Spans
from onto_induce.analysis.tagging import Tag, tag
from onto_induce.analysis.tagging.tags import among
from onto_induce.text.hashing import hash_runs
from onto_induce.text.index import Index
from onto_induce.weights.models import sigmoid

_EXPLICIT = (Shape.MEANS, Shape.DEFINES, Shape.INTRODUCES)
_EXPOSITORY = 0.04  # sure definitions a sentence, from which the model needs no correction
_SURE = 0.75
_MOST_DOUBT = 2.5  # log-odds
_MOST_ENTRIES = 3  # with one headword


def _is_field(index: Index, found: Candidates) -> NDArray[np.bool_]:
    """A headword that opens many different entries is a form's field or a standing heading: "Physical exam: ..."."""
    rows = np.flatnonzero(np.isin(found.shape, [Shape.ENTRY, Shape.COLON]))
    terms, lemma = Spans(found.term_first[rows], found.term_stop[rows]), index.vocabulary.lemma
    _, term = np.unique(hash_runs(lemma[index.tokens[terms.positions]], terms.lengths).value, return_inverse=True)
    size = len(index.vocabulary.lemmas)
    genera = np.unique(term * size + lemma[index.tokens[found.head[rows]]]) // size
    field = np.zeros(len(found.shape), bool)
    field[rows] = np.bincount(genera)[term] > _MOST_ENTRIES
    return field


def _said_of_subject(found: Candidates, confidence: NDArray[np.floating]) -> NDArray[np.floating]:
    """For an aside, the confidence of "X is a Y" about the same words: "A golem (from the Hebrew) is a being"."""
    subjects, subject = np.unique(found.term_first, return_inverse=True)
    main, surest = (found.shape <= Shape.MEANS) & (confidence > 0.5), np.zeros(len(subjects))
    np.maximum.at(surest, subject[main], confidence[main])
    return surest[subject] * ((found.shape >= Shape.APPOSITION) & (found.shape <= Shape.COLON))


def adjusted(index: Index, found: Candidates, confidence: NDArray[np.floating]) -> NDArray[np.float32]:
    """Lower for the fields of forms and, the rarer sure definitions are, for those that no word announces."""
    field, tags = _is_field(index, found), tag(index).tags
    sentences = len(index.sentences) - 1
    entry = found.shape >= Shape.ENTRY
    analytical = (entry | (found.shape == Shape.COPULA)) & (tags[found.first] == Tag.INDEFINITE)
    explicit = np.isin(found.shape, _EXPLICIT)
    glossary = entry & (entry.sum() > 4 * field.sum())
    sure = (confidence >= _SURE) & ~field & (analytical | explicit | glossary)
    doubt = np.clip(np.log(_EXPOSITORY * (sentences + 25) / (sure.sum() + 1)), 0, _MOST_DOUBT)
    announced = explicit | analytical | among(tags[found.cue], Tag.CALLED, Tag.DESCRIBES)
    confidence = confidence * (1 - _said_of_subject(found, confidence))
    odds = np.log(np.clip(confidence, 1e-6, None) / np.clip(1 - confidence, 1e-6, None))
    return sigmoid(odds - doubt * np.where(announced, 0, 1) - _MOST_DOUBT * field)
