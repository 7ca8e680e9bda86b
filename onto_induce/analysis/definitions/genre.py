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
from onto_induce.text.index import Index
from onto_induce.weights.models import sigmoid

_EXPLICIT = (Shape.MEANS, Shape.DEFINES, Shape.INTRODUCES)
_ANY_VERB = (Shape.VERB, Shape.PASSIVE)
_EXPOSITORY = 0.04  # sure definitions a sentence, from which the model needs no correction
_SURE = 0.75
_MOST_DOUBT = 2.5  # log-odds
_MOST_ENTRIES = 3  # with one headword


def _is_field(index: Index, found: Candidates) -> NDArray[np.bool_]:
    """A headword that opens many different entries is a form's field or a standing heading: "Physical exam: ..."."""
    rows = np.flatnonzero(np.isin(found.shape, [Shape.ENTRY, Shape.COLON]))
    terms, lemma = Spans(found.term_first[rows], found.term_stop[rows]), index.vocabulary.lemma
    _, term = np.unique(terms.lemma_hashes(index), return_inverse=True)
    size = len(index.vocabulary.lemmas)
    genera = np.unique(term * size + lemma[index.tokens[found.head[rows]]]) // size
    field = np.zeros(len(found.shape), bool)
    field[rows] = np.bincount(genera)[term] > _MOST_ENTRIES
    return field


def _stronger_rival(found: Candidates, confidence: NDArray[np.floating]) -> NDArray[np.floating]:
    """The confidence of a better pattern about the same words, if it is sure: a subject has one definition.

    "is a" outranks an aside ("A golem (from the Hebrew) is a being"), and an aside outranks any other verb.
    """
    subjects, subject = np.unique(found.term_first, return_inverse=True)
    aside = (found.shape >= Shape.APPOSITION) & (found.shape <= Shape.COLON)
    rival = np.zeros(len(subject))
    for stronger, weaker in (found.shape <= Shape.MEANS, aside), (aside, np.isin(found.shape, _ANY_VERB)):
        sure, surest = stronger & (confidence > 0.5), np.zeros(len(subjects))
        np.maximum.at(surest, subject[sure], confidence[sure])
        rival[weaker] = surest[subject[weaker]]
    return rival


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
    announced = explicit | analytical | among(tags[found.cue], Tag.CALLED, Tag.DESCRIBES, Tag.AS)
    confidence = confidence * (1 - _stronger_rival(found, confidence))
    odds = np.log(np.clip(confidence, 1e-6, None) / np.clip(1 - confidence, 1e-6, None))
    return sigmoid(odds - np.where(announced, 0, doubt) - _MOST_DOUBT * field)
