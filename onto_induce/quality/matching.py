"""Finds the concepts of a reference that bear a label, whatever its inflection, spelling or hyphenation."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import compress
from typing import NamedTuple

import polars as pl

from onto_induce.errors import InputError
from onto_induce.labels import QUALIFIER
from onto_induce.model import Concept, Label, Thesaurus
from onto_induce.text.general import general_model
from onto_induce.text.language import Kind, Language, get_language, supported_code
from onto_induce.text.vocabulary import term_identities, term_keys

_DESIGNATOR = re.compile(r"\d+\w?|\w|[ivx]{2,4}")
_SHORTEST_COMPOUND_HEAD = 4
_PREFIX = 12  # letters


class Name(NamedTuple):
    """A label or other text, in the language that it is compared in."""

    text: str
    lang: str


class Hit(NamedTuple):
    """A label of the reference that a name matches."""

    concept: str
    label: Label
    is_literal: bool  # equal but for letter case


@cache
def base_language(tag: str) -> str:
    return supported_code(tag) or tag.lower().partition("-")[0]


@cache
def _language(code: str) -> Language | None:
    return get_language(code) if supported_code(code) else None


def lemma_keys(texts: Sequence[str], lang: str, joined: bool = False) -> list[str]:
    """The lemmas of each text, spaced or `joined`. In a language that we do not know, its lower-case words."""
    bare = pl.Series(texts, dtype=pl.String).str.normalize("NFC").str.replace(QUALIFIER, "").str.replace_all("_", " ")
    if (language := _language(lang)) is None or not texts:
        return bare.str.to_lowercase().str.extract_all(r"\w+").list.join("" if joined else " ").to_list()
    return (term_identities if joined else term_keys)(bare.to_list(), language)


def keys_of(names: Iterable[Name], joined: bool = False) -> dict[Name, str]:
    by_language: dict[str, list[Name]] = {}
    for name in dict.fromkeys(names):
        by_language.setdefault(name.lang, []).append(name)
    return {
        name: key
        for lang, group in by_language.items()
        for name, key in zip(group, lemma_keys([name.text for name in group], lang, joined), strict=True)
    }


def content_words(texts: Iterable[Name]) -> dict[Name, frozenset[str]]:
    """The lemmas of each text that are neither function words nor punctuation."""

    def words(key: str, lang: str) -> frozenset[str]:
        function_words = language.function_words if (language := _language(lang)) else {}
        return frozenset(word for word in key.split() if word[0].isalpha() and word not in function_words)

    return {text: words(key, text.lang) for text, key in keys_of(texts).items()}


def commonness(name: Name) -> float:
    """The Zipf value of a single word in general language, and 0 for a phrase."""
    return general_model(name.lang).get(name.text.lower(), 0.0) if supported_code(name.lang) == name.lang else 3.0


@cache
def _stops(lang: str) -> frozenset[str]:
    """What ends the head of a phrase."""
    kinds = language.function_words if (language := _language(lang)) else {}
    return frozenset({",", *(word for word, kind in kinds.items() if kind == Kind.PREPOSITION)})


def heads(key: str, lang: str) -> Iterator[str]:
    """The shorter phrases that have the same head as a lemma key, longest first."""
    language, words = _language(lang), key.split()
    if language and language.head_first:
        yield from (" ".join(words[:end]) for end in range(len(words) - 1, 0, -1))
        return
    end = next((at for at, word in enumerate(words) if 0 < at < len(words) - 1 and word in _stops(lang)), len(words))
    if end > 1 and _DESIGNATOR.fullmatch(words[end - 1]):  # "vitamin c", "diabetes type 2"
        yield from (" ".join(words[:cut]) for cut in (end - 1, end - 2) if cut)
    yield from (" ".join(words[start:end]) for start in range(end == len(words), end))
    if language and language.compounds and words:
        last = words[end - 1]
        yield from (last[cut:] for cut in range(3, len(last) - _SHORTEST_COMPOUND_HEAD + 1))


@dataclass(frozen=True, slots=True)
class Lexicon:
    """How the labels of two thesauri are compared. An untagged label counts as in the first of `languages`."""

    languages: tuple[str, ...]

    def names(self, concept: Concept, hidden: bool = True) -> list[Name]:
        """In the order of `languages`, and in each the preferred label first."""
        labels = (label for label in concept.labels if hidden or label.kind != "hidden")
        ranked = sorted(labels, key=lambda label: label.kind != "pref")
        names = [Name(label.text, self.language(label.lang)) for label in ranked if label.text.strip()]
        return list(dict.fromkeys(name for lang in self.languages for name in names if name.lang == lang))

    def definitions(self, concept: Concept) -> list[Name]:
        texts = (Name(definition.text, self.language(definition.lang)) for definition in concept.definitions)
        return [text for text in texts if text.lang in self.languages]

    def language(self, tag: str) -> str:
        return base_language(tag) if tag else self.languages[0]

    def look_up(self, names: Collection[Name], reference: Collection[Concept]) -> dict[Name, list[Hit]]:
        """The labels that each name matches, in the reference's order. Names that match none are left out."""
        owners = [concept.iri for concept in reference for _ in concept.labels]
        labels = [label for concept in reference for label in concept.labels]
        tags = {tag: self.language(tag) for tag in {label.lang for label in labels}}
        identity = keys_of(names, joined=True)
        found: dict[tuple[str, str], list[int]] = {}
        for lang in self.languages:
            wanted = {key for name, key in identity.items() if name.lang == lang and key}
            rows = [row for row, label in enumerate(labels) if tags[label.lang] == lang] if wanted else []
            rows = list(compress(rows, _could_match([labels[row].text for row in rows], wanted, lang)))
            for row, key in zip(rows, lemma_keys([labels[row].text for row in rows], lang, joined=True), strict=True):
                if key in wanted:
                    found.setdefault((lang, key), []).append(row)
        return {
            name: [Hit(owners[row], labels[row], _literal(labels[row].text) == _literal(name.text)) for row in matched]
            for name, key in identity.items()
            if (matched := found.get((name.lang, key)))
        }


def shared_lexicon(thesaurus: Thesaurus, reference: Thesaurus, langs: Iterable[str] = ()) -> Lexicon:
    """The languages asked for, or else those that both have, the thesaurus's main one first."""
    ours, theirs = _languages(thesaurus), _languages(reference)
    asked = [base_language(lang) for lang in langs]
    usable = [lang for lang in asked or ours or theirs or ["en"] if lang in (ours or [lang])]
    if common := tuple(dict.fromkeys(lang for lang in usable if lang in (theirs or [lang]))):
        return Lexicon(common if theirs or asked else common[:1])
    raise InputError(
        f"No label can be compared{' in ' + ', '.join(asked) if asked else ''}: the thesaurus is in "
        f"{', '.join(ours) or 'no stated language'} and the reference in {', '.join(theirs) or 'no stated language'}. "
        "Use a language that both have."
    )


def _languages(thesaurus: Thesaurus) -> list[str]:
    """None if most labels are untagged: the few tags then say nothing of the rest."""
    tags = [label.lang for concept in thesaurus.concepts.values() for label in concept.labels]
    if 2 * tags.count("") > len(tags):
        return []
    used = set(tags) - {""}
    return list(
        dict.fromkeys(map(base_language, [*(tag for tag in thesaurus.languages if tag in used), *sorted(used)]))
    )


def _could_match(texts: list[str], keys: set[str], lang: str) -> list[bool]:
    """Whether each text's first word begins one of the joined keys. That spares most of a large reference."""
    firsts = pl.Series(texts, dtype=pl.String).str.extract(r"^[^\s_]*", 0)
    distinct, starts = firsts.unique(), {key[:end] for key in keys for end in range(min(len(key), _PREFIX) + 1)}
    possible = [key[:_PREFIX] in starts for key in lemma_keys(distinct.to_list(), lang, joined=True)]
    return firsts.is_in(distinct.filter(pl.Series(possible, dtype=pl.Boolean)).implode()).to_list()


def _literal(text: str) -> str:
    return re.sub(r"[\s_]+", " ", text).strip().casefold()
