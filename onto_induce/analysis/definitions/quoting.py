"""How well a definitional context would serve as a concept's definition, and which of its words to quote.

The fitted model says whether a passage defines at all. A thesaurus asks for more: a definition that is general and
can be read alone. The adjustments for that are set by judgement, in log-odds, and are not fitted.
"""

import math
from typing import NamedTuple

from onto_induce.analysis.definitions import DefinitionalContext
from onto_induce.analysis.tagging import Tag, tag, word_class
from onto_induce.analysis.tagging.grammar import grammar
from onto_induce.analysis.tagging.tags import DETERMINERS, FINITE
from onto_induce.text.index import Index

_METHODS = {
    "primary": "defining sentence",
    "secondary": "defining sentence",
    "naming": "naming phrase",
    "apposition": "apposition",
    "functional": "describing sentence",
    "glossary": "glossary entry",
}
_FAULTS = {
    "no_genus": 0.5,
    "any_verb": 2.0,  # "X affects the skin", against "X consists of" and "X occurs when"
    "fragment": 3.0,
    "aside": 1.0,  # an apposition that does not open with "a"
    "no_article": 2.0,  # "X is small, round and ...", against "Xs are small cells"
    "list": 3.0,
    "runs_on": 0.8,
    "points_back": 2.0,  # "this gene"
    "speaks_to_reader": 0.5,
    "past": 1.5,
    "no_differentia": 2.0,
    "long": 1.0,
    "figures": 1.0,
    "judges": 1.5,  # "an important part of"
    "vague_genus": 2.0,
    "one_case": 1.5,  # "The tumour is a ..."
    "everyday_word": 0.7,  # which is often used in passing
    "in_a_setting": 0.7,  # "In these patients, X is ..."
    "unfinished": 3.0,
}
_MERITS = {"names_document": 1.0, "opens_paragraph": 0.3, "usual_genus": 0.5}
_SECOND_CLAUSE = r"[COMMA COLON] [BUT SUBORDINATOR] | [AND COLON] (?: PRONOUN | COPULA )"
_LONG = 55  # tokens
_EVERYDAY = 4.0  # Zipf


class Quote(NamedTuple):
    text: str
    first: int  # the positions of the whole context
    stop: int
    method: str
    confidence: float


class Quoter:
    def __init__(self, index: Index) -> None:
        self._index, self._tagged = index, tag(index)
        self._vague, self._evaluative = (word_class(index.vocabulary, name) for name in ("vague", "evaluative"))
        self._pointing = word_class(index.vocabulary, "pointing")
        self._titles = {document.id: (document.title or "").lower() for document in index.documents}

    def genus_lemma(self, context: DefinitionalContext) -> int:
        return int(self._index.vocabulary.lemma[self._index.tokens[context.genus_head]])

    def quote(self, context: DefinitionalContext, genus_share: float) -> Quote:
        """The defining noun phrase or, where the definition is none, the whole clause."""
        term, definition = context.term, context.definition
        first, stop = min(term.first, definition.first), max(term.stop, definition.stop)
        whole = context.pattern == "functional" or not self._is_noun_phrase(context)
        if whole and first == term.first and self._tagged.string[first - 1] in DETERMINERS:
            first -= 1
        span = (first, stop) if whole else (definition.first, definition.stop)
        faults = self._wording(context, *span, whole) | self._setting(context, first, stop)
        opening = int(self._index.sentences.searchsorted(first, side="right")) - 1
        merits: dict[str, float] = {
            "names_document": self._names_document(context),
            "opens_paragraph": self._index.opens_paragraph[opening] and first - self._index.sentences[opening] < 2,
            "usual_genus": genus_share,
        }
        odds = math.log(max(context.confidence, 1e-6) / max(1 - context.confidence, 1e-6))
        odds += sum(_MERITS[name] * float(value) for name, value in merits.items())
        odds -= sum(_FAULTS[name] for name, present in faults.items() if present)
        return Quote(self._index.text(*span), first, stop, _METHODS[context.pattern], 1 / (1 + math.exp(-odds)))

    def _names_document(self, context: DefinitionalContext) -> bool:
        return self._titles[context.document] == context.term.text.lower()

    def _is_noun_phrase(self, context: DefinitionalContext) -> bool:
        tags = self._tagged.string[context.definition.first : context.definition.stop]
        has_verb = any(verb in tags.partition(bytes([Tag.RELATIVE]))[0] for verb in FINITE)
        if context.pattern == "naming" and (has_verb or tags[-1] in (Tag.AND, Tag.RELATIVE)):
            return False
        return context.genus is not None or (tags[0] in DETERMINERS and Tag.OF in tags[:6])

    def _wording(self, context: DefinitionalContext, first: int, stop: int, whole: bool) -> dict[str, bool]:
        string, tokens = self._tagged.string, self._index.tokens
        tags, lead = string[first:stop], tokens[context.definition.first : context.definition.first + 5]
        cue = string[context.definition.first - 1]
        bare = string[context.definition.first] not in (*DETERMINERS, Tag.NUMERAL) and context.pattern != "functional"
        return {
            "no_genus": context.genus is None and context.pattern != "functional",
            "any_verb": context.pattern == "functional" and cue not in (Tag.DESCRIBES, Tag.MORE),
            "fragment": whole and (context.pattern in ("apposition", "glossary") or self._is_unnamed(context)),
            "aside": context.pattern == "apposition" and tags[0] != Tag.INDEFINITE,
            "no_article": bare and self._is_description(context),
            "runs_on": grammar(_SECOND_CLAUSE).search(tags) is not None,
            "list": tags.count(Tag.DASH) > 2,
            "points_back": bool(self._pointing[tokens[first:stop]].any()) or tags[0] in (Tag.ANAPHOR, Tag.PRONOUN),
            "speaks_to_reader": Tag.PERSON in tags,
            "past": Tag.WAS in string[first - 1 : stop] or Tag.PAST in tags,
            "no_differentia": not whole and context.differentia is None and len(tags) < 5,
            "long": len(tags) > _LONG,
            "figures": tags.count(Tag.NUMBER) > 1,
            "judges": bool(self._evaluative[lead].any()),
            "vague_genus": context.genus is not None and bool(self._vague[tokens[context.genus_head]]),
        }

    def _is_unnamed(self, context: DefinitionalContext) -> bool:
        """Whether a naming clause lacks "is called", or runs on from another clause."""
        string, definition = self._tagged.string, context.definition
        runs_on = string[definition.stop - 1] in (Tag.AND, Tag.RELATIVE) or definition.stop - definition.first > 30
        has_verb = string[definition.stop] in (Tag.COPULA, Tag.CALLED, Tag.AUXILIARY)
        return context.pattern == "naming" and (runs_on or not has_verb)

    def _is_description(self, context: DefinitionalContext) -> bool:
        """Whether words with no article fail to read as "cells that ..." or "inflammation of ..." do."""
        if context.genus is None or context.differentia is None:
            return True
        tags = self._tagged.string[context.definition.first : context.genus.stop]
        return (
            tags[0] == Tag.ADVERB
            or Tag.AND in tags
            or self._tagged.string[context.genus.stop] in (Tag.COMMA, Tag.AND, Tag.TO)
        )

    def _setting(self, context: DefinitionalContext, first: int, stop: int) -> dict[str, bool]:
        string, term = self._tagged.string, context.term
        before, tags = string[string.rfind(Tag.BREAK, 0, first) + 1 : first], string[first:stop]
        everyday = term.stop - term.first == 1 and self._tagged.types.zipf[self._index.tokens[term.first]] > _EVERYDAY
        article, unbalanced = string[term.first - 1], tags.count(Tag.OPEN) != tags.count(Tag.CLOSE)
        return {
            "one_case": article in (Tag.ANAPHOR, Tag.DETERMINER) or (everyday and article == Tag.DEFINITE),
            "everyday_word": everyday and article != Tag.DEFINITE and not self._names_document(context),
            "in_a_setting": len(before) > 2 and context.pattern in ("primary", "functional"),
            "unfinished": string[stop] == Tag.COLON or unbalanced or Tag.QUESTION in tags,
        }
