"""What a word's shape and the general language say about it, in place of a tagger."""

from enum import IntEnum
from functools import partial

import numpy as np
import polars as pl
from numpy.typing import NDArray

from onto_induce.analysis.probes import commonest_form
from onto_induce.text.general import GeneralModel, general_model, zipf
from onto_induce.text.index import Index
from onto_induce.text.language import Kind, Language
from onto_induce.text.lemmas import entry
from onto_induce.text.memo import recall_columns

Columns = dict[str, NDArray[np.float32]]


class Neighbour(IntEnum):
    """What may stand beside a phrase."""

    BREAK = 0
    COMMA = 1
    STOP = 2
    OPENING = 3
    CLOSING = 4
    SYMBOL = 5
    FORMULA = 6  # an operator or a lone small letter
    NUMBER = 7
    NOUN = 8  # a content word that is none of the next three
    CAPITAL = 9
    ADJECTIVE = 10
    VERB = 11
    DETERMINER = 12
    CONNECTOR = 13
    PREPOSITION = 14
    COORDINATOR = 15
    SUBORDINATOR = 16
    PRONOUN = 17
    AUXILIARY = 18
    ADVERB = 19
    DEGREE = 20


def _head_features(lemmas: pl.DataFrame, language: Language) -> dict[str, NDArray]:
    """A hyphenated word takes its part of speech from the end where its head is."""
    everyday = general_model(language.code)
    head = lemmas["lemma"].str.extract("^([^ ]*)" if language.head_first else "([^ ]*)$")
    entries = pl.Series([entry(word, language, noun=True) for word in head.to_list()], dtype=pl.String)
    own = zipf(everyday, head.to_list())
    features = {
        "listed": entries.is_not_null().to_numpy(),
        "derived": (entries != head).fill_null(False).to_numpy(),
        "entry_longer": (entries.str.len_chars() > head.str.len_chars()).fill_null(False).to_numpy(),
    }
    for name, rules in language.probes.items():
        found = commonest_form(head, rules, everyday, 0.0)
        features[f"{name}_probe"] = np.where(found > 0, np.clip(found - own, -2.5, 1.5), -3)
    for name, endings in language.endings.items():
        features[f"{name}_ending"] = head.str.contains(rf"\w\w(?:{'|'.join(endings)})$").to_numpy()
    return features


def lemma_features(index: Index, general: GeneralModel | None) -> Columns:
    """For each lemma."""
    language, lemmas, counts = index.language, index.vocabulary.lemmas, index.lemma_counts
    everyday = general_model(language.code)

    # A lemma is as common in the general language as its commonest form in the corpus.
    common = np.zeros(len(lemmas), np.float32)
    np.maximum.at(common, index.vocabulary.lemma, zipf(general or everyday, index.vocabulary.lower.to_list()))
    features = {
        "zipf": common,
        "weirdness": np.log10((counts + 0.5) * 1e9 / (index.size + 1)) - common,
        "letters": np.log(lemmas.str.len_chars().to_numpy() + 1),
        "hyphens": lemmas.str.count_matches(" ", literal=True).clip(0, 3).to_numpy(),
        "digits": lemmas.str.contains("[0-9]").to_numpy(),
        "odd": lemmas.str.contains(r"[^\p{L}0-9 ]").to_numpy(),
    }
    work = partial(_head_features, language=language)
    features |= recall_columns(index.memo, f"heads {language.code}", lemmas.to_frame("lemma"), work)
    return {name: column.astype(np.float32) for name, column in features.items()}


def neighbours(index: Index, lemmas: Columns) -> NDArray[np.uint8]:
    """The `Neighbour` that each word type is."""
    vocabulary = index.vocabulary
    by_kind = {Kind.PUNCTUATION: Neighbour.SYMBOL, Kind.WORD: Neighbour.NOUN, Kind.NUMERAL: Neighbour.NUMBER}
    role = np.array([by_kind.get(kind) or Neighbour[kind.name] for kind in Kind], np.uint8)[vocabulary.kind]
    word = vocabulary.kind == Kind.WORD
    noun = (lemmas["noun_ending"] > 0) | (lemmas["noun_probe"] > np.maximum(-1, lemmas["adjective_probe"] + 0.5))
    adjective = ((lemmas["adjective_ending"] > 0) | (lemmas["adjective_probe"] > -1.5)) & ~noun
    verb = (lemmas["derived"] > 0) & ~adjective | (lemmas["verb_probe"] > np.maximum(-0.5, lemmas["noun_probe"] + 0.2))
    role[word & adjective[vocabulary.lemma]] = Neighbour.ADJECTIVE
    role[word & verb[vocabulary.lemma]] = Neighbour.VERB
    role[word & ((lemmas["adverb_ending"] > 0) & (lemmas["noun_probe"] < -2))[vocabulary.lemma]] = Neighbour.ADVERB
    role[word & vocabulary.matching(r"^\p{Lu}")] = Neighbour.NOUN if index.language.capital_nouns else Neighbour.CAPITAL
    role[vocabulary.among(index.language.connectors)] = Neighbour.CONNECTOR
    role[vocabulary.among(index.language.degree_words)] = Neighbour.DEGREE
    in_formulas = vocabulary.matching(r"^(?:[\p{Sm}\p{Co}\p{Ll}_^·]|\p{Greek}.?.?)$")
    role[in_formulas & (vocabulary.kind <= Kind.WORD)] = Neighbour.FORMULA
    marks = {Neighbour.COMMA: ",;", Neighbour.STOP: ".!?:", Neighbour.OPENING: '([“«"', Neighbour.CLOSING: ")]”»"}
    for mark, characters in marks.items():
        role[vocabulary.among(list(characters))] = mark
    return role
