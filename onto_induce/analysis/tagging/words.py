"""A guess at each word type's class, from its ending and from how common its related forms are."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
import polars as pl
from numpy.typing import NDArray

from onto_induce.analysis.arrays import Columns, Floats
from onto_induce.analysis.probes import commonest_form
from onto_induce.analysis.tagging.tags import Tag, Tags
from onto_induce.text.general import UNSEEN, general_model
from onto_induce.text.language import Kind, Language, Rule
from onto_induce.text.memo import Memo, recall_columns
from onto_induce.text.vocabulary import Vocabulary

_BY_KIND = {
    Kind.BREAK: Tag.BREAK,
    Kind.PUNCTUATION: Tag.SYMBOL,
    Kind.WORD: Tag.NOUN,
    Kind.COORDINATOR: Tag.AND,
}
_MARKS = {
    Tag.COMMA: ",",
    Tag.OPEN: "([{",
    Tag.CLOSE: ")]}",
    Tag.COLON: ":=",
    Tag.SEMICOLON: ";",
    Tag.DASH: "-–—‐‑―",
    Tag.QUOTE: "\"'“”‘’«»„`*_",
    Tag.STOP: ".!…",
    Tag.QUESTION: "?¿",
}
_ABSENT = -5.0  # the lead of a related form that does not exist


@dataclass(frozen=True, slots=True)
class WordTypes:
    """What is known of each type before its neighbours are seen."""

    tag: Tags
    zipf: Floats
    verb: Floats  # how much commoner its verb forms are than itself, in Zipf units
    plural: NDArray[np.bool_]  # or a verb that ends like one
    capital: NDArray[np.bool_]


def _zipf(words: pl.Series, language: Language) -> Floats:
    model = general_model(language.code)
    return np.array([model.get(word, UNSEEN) for word in words.to_list()], np.float32)


def _commonest(words: pl.Series, rules: Sequence[Rule], language: Language) -> Floats:
    return commonest_form(words, rules, general_model(language.code), _ABSENT, least_stem=2)


def _ends(words: pl.Series, language: Language, name: str) -> NDArray[np.bool_]:
    return words.str.contains(f"^.{{2,}}(?:{'|'.join(language.endings[name])})$").to_numpy()


def _open_classes(forms: pl.DataFrame, language: Language) -> Columns:
    """The tag and the verb lead of lower-case words, given with their uninflected forms."""
    words, bases = forms["word"], forms["base"]
    own = np.maximum(_zipf(words, language), _zipf(bases, language))
    noun, verb, adjective = (
        _commonest(bases, language.probes[name], language) - own for name in ("noun", "verb", "adjective")
    )
    stem = _commonest(words, [(new, old) for old, new in language.probes["adjective"]], language)
    verb_stem = _commonest(words, [(new, old) for old, new in language.probes["verb"]], language)
    bare = (words == bases).to_numpy() | language.head_first
    like_adjective = (adjective > np.maximum(-1.9, noun)) | (_ends(bases, language, "adjective") & (noun < -1.4))
    classes = {
        Tag.ADVERB: _ends(words, language, "adverb") & (stem > 1.5) & (noun < -2.2),
        Tag.PARTICIPLE: _ends(bases, language, "participle") & bare & ((noun < -1.5) | language.head_first),
        Tag.GERUND: _ends(words, language, "gerund") & ((verb_stem > 1) | (noun < -1.5)),
        Tag.ADJECTIVE: like_adjective & bare & ~_ends(bases, language, "noun"),
    }
    tags = np.select(list(classes.values()), list(classes), Tag.NOUN).astype(np.uint8)
    return {"tag": tags, "verb": np.maximum(verb, _ABSENT)}


def word_types(vocabulary: Vocabulary, memo: Memo | None = None) -> WordTypes:
    language = vocabulary.language
    tag = np.array([_BY_KIND[kind] if kind in _BY_KIND else Tag[kind.name] for kind in Kind], np.uint8)[vocabulary.kind]
    for mark, characters in _MARKS.items():
        tag[vocabulary.among(list(characters))] = mark
    tag[vocabulary.among(language.connectors)] = Tag.CONNECTOR

    last = vocabulary.lower.str.extract(r"(\p{L}+)$").fill_null("")
    base = vocabulary.lemmas.gather(vocabulary.lemma).str.extract(r"(\p{L}+)$").fill_null("")
    open_class = (vocabulary.kind == Kind.WORD) & ~vocabulary.matching(r"^\P{Ll}{1,4}s?$|\p{N}")
    forms = pl.DataFrame({"word": last, "base": base}).filter(open_class)
    distinct = forms.unique("word", keep="first", maintain_order=True).sort("word")
    row = distinct["word"].search_sorted(forms["word"]).to_numpy()
    verb = np.full(len(tag), _ABSENT, np.float32)
    found = recall_columns(memo, f"open classes {language.code}", distinct, partial(_open_classes, language=language))
    tag[open_class], verb[open_class] = found["tag"][row], found["verb"][row]
    verb[vocabulary.matching("[-'’]")] = _ABSENT
    plural = (last.str.len_chars() > base.str.len_chars()).to_numpy() & (tag == Tag.NOUN)
    return WordTypes(tag, _zipf(vocabulary.lower, language), verb, plural, vocabulary.matching(r"^\p{Lu}"))
