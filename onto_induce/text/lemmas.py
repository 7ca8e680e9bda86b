"""Lemmas for terms: number, case and spelling are levelled, but "baking" and "baked" stay apart.

simplemma's dictionary alone would take a noun to a verb, so it only confirms what the language's endings propose.
"""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from functools import cache, partial

import polars as pl
from rapidfuzz.distance import Prefix

from onto_induce.text.general import general_model
from onto_induce.text.language import Language, Rule, get_language
from onto_induce.text.memo import Known

_SHORTEST_STEM = 3
_SHORTEST_COMPOUND_PART = 4
_LONGEST_ACRONYM = 4
_LONGEST_WORD = 60
_PLURAL_ACRONYM = re.compile(r"[A-Z0-9]{2,}s")
_PARTS = re.compile("[^-‐‑]+|^[-‐‑]+$")


@cache
def dictionary(code: str) -> Mapping[str, str]:
    """simplemma's word forms and their dictionary entries."""
    from simplemma.strategies import DefaultDictionaryFactory

    return DefaultDictionaryFactory().get_dictionary(code)


def without_accents(text: str) -> str:
    if text.isascii():
        return text
    return "".join(char for char in unicodedata.normalize("NFD", text) if not unicodedata.combining(char))


def rewrite(word: str, rules: Sequence[Rule]) -> list[str]:
    """The word with each ending that fits replaced."""
    return [word[: len(word) - len(old)] + new for old, new in rules if word.endswith(old)]


def entry(word: str, language: Language, noun: bool = False) -> str | None:
    """The dictionary's entry for a lower-case word, in lower case. German lists its nouns apart, with a capital."""
    known = dictionary(language.code)
    found = known.get(word)
    if language.capital_nouns and (noun or not found):
        found = known.get(word.capitalize()) or found
    return found.lower() if found else None


def _skeleton(word: str) -> str:
    """Blind to the stem changes that go with an ending: accents, umlauts, doubled letters and final devoicing."""
    return re.sub(r"(.)\1", r"\1", without_accents(word)).replace("v", "f").replace("z", "s")


def _uninflect(word: str, language: Language, capital: bool) -> str:
    rules = language.inflection
    if word in rules.exceptions:
        return rules.exceptions[word]
    if not word.endswith(rules.endings):
        return word
    regular = [form for form in rewrite(word, rules.regular) if len(form) >= _SHORTEST_STEM]
    proposed = regular + rewrite(word, rules.irregular)
    if not proposed or word in language.function_words:
        return word
    found = entry(word, language, capital)
    if rules.plural and found != word and entry(word + rules.plural, language, capital) == word:
        return word  # "Pumpe" has a plural of its own, though it is also a form of "Pump"
    if found and (found == word or found in proposed or _skeleton(found) in map(_skeleton, proposed)):
        return found
    if not found and language.compounds:
        for cut in range(_SHORTEST_STEM, len(word) - _SHORTEST_COMPOUND_PART + 1):
            if entry(word[cut:], language):
                return word[:cut] + _uninflect(word[cut:], language, capital)
    if not regular or word.endswith(rules.uninflected):
        return word
    general = general_model(language.code)
    best = max(regular, key=lambda form: general.get(form, 0))
    if best in general:
        return best if general[best] > general.get(word, 0) - 1 else word
    return best if rules.guess and word not in general else word


def base_form(word: str, language: Language) -> str:
    """A word without its inflection, in its own spelling and case. Of a hyphenated one, the last part changes."""
    start = word.rfind("-") + 1
    part = word[start:]
    base = _part_lemma(part, language)
    stem = Prefix.similarity(part.lower(), base)
    changed = base.capitalize() if stem == 0 and part.istitle() else part[:stem] + base[stem:]
    return word[:start] + changed


def _part_lemma(part: str, language: Language) -> str:
    lower = part.lower()
    if language.possessive and lower.endswith(language.possessive) and lower not in language.function_words:
        return lower.removesuffix(language.possessive)
    if _PLURAL_ACRONYM.fullmatch(part):
        return lower[:-1]
    if not part.isalpha() or len(part) > _LONGEST_WORD or (part.isupper() and len(part) <= _LONGEST_ACRONYM):
        return lower
    return _uninflect(lower, language, part[0].isupper())


def respell(words: pl.Series, language: Language) -> pl.Series:
    """Lower-case words in the one spelling that their variants share."""
    if language.fold_accents:
        words = words.str.normalize("NFKD").str.replace_all(r"(\w)\p{M}+", "${1}")
    if not (rules := language.inflection.spellings):
        return words
    changing, spelling = words.str.contains("|".join(pattern for pattern, _ in rules)).arg_true(), pl.first()
    for pattern, replacement in rules if len(changing) else ():
        spelling = spelling.str.replace_all(pattern, replacement)
    return words.clone().scatter(changing, words.gather(changing).to_frame().select(spelling).to_series())


def _lemmas(words: Sequence[str], language: Language) -> list[str]:
    split = [_PARTS.findall(word.replace("’", "'").replace("ʼ", "'")) for word in words]
    parts = list({part for some in split for part in some})
    respelled = respell(pl.Series([_part_lemma(part, language) for part in parts], dtype=pl.String), language)
    lemma = dict(zip(parts, respelled.to_list(), strict=True)).__getitem__
    return [" ".join(map(lemma, some)) for some in split]


@cache
def lemmatiser(code: str) -> Known:
    """Takes tokens to their lemmas."""
    return Known(partial(_lemmas, language=get_language(code)))


def lemmatise(words: Iterable[str], language: Language) -> dict[str, str]:
    """The lemma of each token. The parts of a hyphenated word are lemmatised one by one and joined by spaces."""
    distinct = list(dict.fromkeys(words))
    return dict(zip(distinct, lemmatiser(language.code)(distinct), strict=True))
