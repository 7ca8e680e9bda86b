"""What we know about a language. All of it is data, in `languages/<code>/`."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from enum import IntEnum
from functools import cache
from pathlib import Path
from typing import Any

from onto_induce.errors import InputError

FOLDER = Path(__file__).parent / "languages"
SUPPORTED = tuple(sorted(path.parent.name for path in FOLDER.glob("*/words.toml")))

Rule = tuple[str, str]  # an ending and its replacement


class Kind(IntEnum):
    """The classes of token that need no tagger. Those from DETERMINER on are function words."""

    BREAK = 0  # stands between sentences
    PUNCTUATION = 1
    NUMBER = 2
    WORD = 3
    DETERMINER = 4
    PREPOSITION = 5
    COORDINATOR = 6
    SUBORDINATOR = 7
    PRONOUN = 8
    AUXILIARY = 9
    ADVERB = 10
    NUMERAL = 11


@dataclass(frozen=True, slots=True)
class Inflection:
    regular: tuple[Rule, ...]
    irregular: tuple[Rule, ...]  # these apply only where the dictionary agrees
    endings: tuple[str, ...]  # of both
    uninflected: tuple[str, ...]  # endings that only look inflected
    plural: str  # a word that the dictionary gives for itself with this ending is a lemma
    guess: bool  # whether a regular rule also applies to a word that nobody knows
    exceptions: Mapping[str, str]
    spellings: tuple[Rule, ...]  # regular expressions that map spelling variants to one form


@dataclass(frozen=True, slots=True, eq=False)
class Language:
    code: str
    names: tuple[str, ...]
    head_first: bool  # "cáncer de pulmón", against "lung cancer"
    compounds: bool  # writes compounds as one word
    capital_nouns: bool
    fold_accents: bool
    possessive: str
    elisions: tuple[str, ...]
    abbreviations: frozenset[str]
    connectors: frozenset[str]  # the function words that may stand inside a term
    inner_articles: frozenset[str]  # and those that may follow a connector
    degree_words: frozenset[str]  # what they precede is gradable, so no relational adjective
    vague_modifiers: frozenset[str]  # lemmas such as "following", which make no term of a noun
    agreement: Mapping[str, tuple[str, ...]]
    function_words: Mapping[str, Kind]
    inflection: Inflection
    probes: Mapping[str, tuple[Rule, ...]]
    endings: Mapping[str, tuple[str, ...]]


@cache
def language_data(code: str, topic: str) -> dict[str, Any]:
    """The content of `languages/<code>/<topic>.toml`."""
    return tomllib.loads((FOLDER / code / f"{topic}.toml").read_text("utf-8"))


def _words(table: Mapping[str, Any], key: str) -> tuple[str, ...]:
    return tuple(table.get(key, "").split())


def _rules(table: Mapping[str, Any], key: str) -> tuple[Rule, ...]:
    return tuple((old, new) for old, new in table.get(key, ()))


def supported_code(tag: str) -> str | None:
    """Our code for a tag or name as people write it: `en-GB`, `EN`, `English`."""
    name = tag.strip().lower().replace("_", "-").partition("-")[0]
    if name in SUPPORTED:
        return name
    return next((code for code in SUPPORTED if name in _words(language_data(code, "words"), "names")), None)


@cache
def foreign_words(code: str) -> frozenset[str]:
    """The function words of our other languages that are none in this one."""
    words = {word for other in SUPPORTED for word in _load(other).function_words if len(word) > 1}
    return frozenset(words - _load(code).function_words.keys())


def get_language(tag: str) -> Language:
    if (code := supported_code(tag)) is None:
        raise InputError(f"The language {tag!r} is not supported. Use one of: {', '.join(SUPPORTED)}.")
    return _load(code)


@cache
def _load(code: str) -> Language:
    data = language_data(code, "words")
    inflection, classes = data["inflection"], data["function_words"]
    return Language(
        code=code,
        names=_words(data, "names"),
        head_first=data["head_first"],
        compounds=data.get("compounds", False),
        capital_nouns=data.get("capital_nouns", False),
        fold_accents=data.get("fold_accents", False),
        possessive=data.get("possessive", ""),
        elisions=_words(data, "elisions"),
        abbreviations=frozenset(_words(data, "abbreviations")),
        connectors=frozenset(_words(data, "connectors")),
        inner_articles=frozenset(_words(data, "inner_articles")),
        degree_words=frozenset(_words(data, "degree_words")),
        vague_modifiers=frozenset(_words(data, "vague_modifiers")),
        agreement={ending: _words(data["agreement"], ending) for ending in data.get("agreement", ())},
        function_words={word: Kind[name.upper()] for name in classes for word in _words(classes, name)},
        inflection=Inflection(
            regular=_rules(inflection, "regular"),
            irregular=_rules(inflection, "irregular"),
            endings=tuple(old for name in ("regular", "irregular") for old, _ in _rules(inflection, name)),
            uninflected=_words(inflection, "uninflected"),
            plural=inflection.get("plural", ""),
            guess=inflection.get("guess", False),
            exceptions=inflection.get("exceptions", {}),
            spellings=_rules(inflection, "spellings"),
        ),
        probes={name: _rules(data["probes"], name) for name in data["probes"]},
        endings={name: _words(data["endings"], name) for name in data["endings"]},
    )
