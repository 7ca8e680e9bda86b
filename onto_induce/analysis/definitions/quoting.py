"""How well a definitional context would serve as a concept's definition, and which of its words to quote.

The fitted model says whether a passage defines at all. A thesaurus asks for more: a definition that is general and
can be read alone. The adjustments for that are set by judgement, in log-odds, and are not fitted.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from onto_induce.analysis.arrays import Columns
from onto_induce.analysis.definitions import Definitions
from onto_induce.analysis.phrases import Positions, Spans
from onto_induce.analysis.tagging import Tag, tag, word_class
from onto_induce.analysis.tagging.grammar import grammar
from onto_induce.analysis.tagging.tags import DETERMINERS, PREPOSITIONS, among
from onto_induce.text.index import Index

Flags = NDArray[np.bool_]

METHODS = {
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
    "cut_off": 6.0,  # "another spelling for", before a block of code
}
_MERITS = {"names_document": 1.0, "opens_paragraph": 0.3, "usual_genus": 0.5}
_SECOND_CLAUSE = r".*? (?: [COMMA COLON] [BUT SUBORDINATOR] | [AND COLON] [PRONOUN COPULA] )"
_MAIN_VERB = r"[^RELATIVE]*? [VERB AUXILIARY COPULA WAS PAST MEANS DESCRIBES]"
_LONG = 55  # tokens
_EVERYDAY = 4.0  # Zipf


class Quotes(NamedTuple):
    """A row for each context."""

    first: Positions  # of the whole context
    stop: Positions
    quoted_first: Positions  # of the defining noun phrase or, where the definition is none, of the whole clause
    quoted_stop: Positions
    confidence: NDArray[np.float64]


def quotes(index: Index, contexts: Definitions, genus_shares: NDArray[np.float64]) -> Quotes:
    """`genus_shares` says how many of the definitions of each context's concept give its genus."""
    table = _Table(index, contexts)
    merits = {
        "names_document": table.names_document,
        "opens_paragraph": index.opens_paragraph[table.sentence] & (table.before < 2),
        "usual_genus": genus_shares,
    }
    sure = contexts.confidence.astype(np.float64)
    odds = np.log(np.maximum(sure, 1e-6) / np.maximum(1 - sure, 1e-6))
    odds += sum(_MERITS[name] * value for name, value in merits.items())
    odds -= sum(_FAULTS[name] * present for name, present in (table.wording() | table.setting()).items())
    return Quotes(table.first, table.stop, *table.quoted, 1 / (1 + np.exp(-odds)))


class _Table:
    """What the faults and merits are read from."""

    def __init__(self, index: Index, contexts: Definitions) -> None:
        self.index, self.tags, self.string = index, tag(index).tags, tag(index).string
        self.term_first, self.term_stop, self.head = contexts.term_first, contexts.term_stop, contexts.head
        self.body_first, self.body_stop = contexts.first, contexts.stop
        self.has_genus, self.has_differentia = contexts.has_genus, contexts.differentia_first < contexts.stop
        self.genus_stop = contexts.genus_stop * self.has_genus
        self.pattern = {name: contexts.pattern == name for name in METHODS}
        titles = np.array([(document.title or "").lower() for document in index.documents], object)
        terms = np.array([term.lower() for term in contexts.term], object)
        self.names_document = titles[index.document_at(contexts.first)] == terms

        self.whole = self.pattern["functional"] | ~self._is_noun_phrase()
        first, self.stop = np.minimum(self.term_first, self.body_first), np.maximum(self.term_stop, self.body_stop)
        self.first = first - (self.whole & (first == self.term_first) & among(self.tags[first - 1], *DETERMINERS))
        self.sentence = index.sentence_at(self.first)
        self.before = self.first - index.sentences[self.sentence]  # tokens
        self.quoted = np.where(self.whole, self.first, self.body_first), np.where(self.whole, self.stop, self.body_stop)

    def _holds(self, first: Positions, stop: Positions, wanted: Tag) -> Flags:
        spans = Spans(first, stop)
        return spans.total(self.tags[spans.positions] == wanted) > 0

    def _uses(self, first: Positions, stop: Positions, name: str) -> Flags:
        spans = Spans(first, stop)
        return spans.total(word_class(self.index.vocabulary, name)[self.index.tokens[spans.positions]]) > 0

    def _fits(self, pattern: str, first: Positions, stop: Positions) -> Flags:
        match, spans = grammar(pattern).match, zip(first.tolist(), stop.tolist(), strict=True)
        return np.array([match(self.string, a, b) is not None for a, b in spans], bool)

    def _is_noun_phrase(self) -> Flags:
        first, stop = self.body_first, self.body_stop
        is_clause = self._fits(_MAIN_VERB, first, stop) | among(self.tags[stop - 1], Tag.AND, Tag.RELATIVE)
        a_kind_of = among(self.tags[first], *DETERMINERS) & self._holds(first, np.minimum(stop, first + 6), Tag.OF)
        return (self.has_genus | a_kind_of) & ~(self.pattern["naming"] & is_clause)

    def wording(self) -> Columns:
        tags, (first, stop), functional = self.tags, self.quoted, self.pattern["functional"]
        counts, vague = Spans(first, stop).tag_counts(tags), word_class(self.index.vocabulary, "vague")
        bare = ~among(tags[self.body_first], *DETERMINERS, Tag.NUMERAL) & ~functional
        return {
            "no_genus": ~self.has_genus & ~functional,
            "any_verb": functional & ~among(tags[self.body_first - 1], Tag.DESCRIBES, Tag.MORE),
            "fragment": self.whole & (self.pattern["apposition"] | self.pattern["glossary"] | self._is_unnamed()),
            "aside": self.pattern["apposition"] & (tags[first] != Tag.INDEFINITE),
            "no_article": bare & self._is_description(),
            "runs_on": self._fits(_SECOND_CLAUSE, first, stop),
            "list": counts[Tag.DASH] > 2,
            "points_back": self._uses(first, stop, "pointing") | among(tags[first], Tag.ANAPHOR, Tag.PRONOUN),
            "speaks_to_reader": counts[Tag.PERSON] > 0,
            "past": (tags[first - 1] == Tag.WAS) | (counts[Tag.WAS] + counts[Tag.PAST] > 0),
            "no_differentia": ~self.whole & ~self.has_differentia & (stop - first < 5),
            "long": stop - first > _LONG,
            "figures": counts[Tag.NUMBER] > 1,
            "judges": self._uses(self.body_first, np.minimum(self.body_first + 5, len(tags)), "evaluative"),
            "vague_genus": self.has_genus & vague[self.index.tokens[self.head]],
            "cut_off": self._is_cut_off(),
        }

    def _is_cut_off(self) -> Flags:
        """Whether the quote ends in a word that needs another, where no punctuation closes the clause.

        A glossary entry needs no full stop, so it may end in a preposition: "the port to listen on".
        """
        vocabulary, stop = self.index.vocabulary, self.quoted[1]
        last, after = self.tags[stop - 1], self.tags[stop]
        stranded = self.pattern["glossary"] & (after == Tag.BREAK)
        dangling = among(last, Tag.INDEFINITE, Tag.DEFINITE, Tag.AND, Tag.OR, Tag.BUT, Tag.SUBORDINATOR)
        dangling |= among(last, *PREPOSITIONS) & ~stranded
        small = vocabulary.matching(r"^\p{Ll}")[self.index.tokens[stop - 1]]  # not "vitamin A"
        return dangling & small & ~among(after, Tag.STOP, Tag.SEMICOLON, Tag.COMMA, Tag.CLOSE)

    def _is_unnamed(self) -> Flags:
        """Whether a naming clause lacks "is called", or runs on from another clause."""
        runs_on = among(self.tags[self.body_stop - 1], Tag.AND, Tag.RELATIVE) | (self.body_stop - self.body_first > 30)
        has_verb = among(self.tags[self.body_stop], Tag.COPULA, Tag.CALLED, Tag.AUXILIARY)
        return self.pattern["naming"] & (runs_on | ~has_verb)

    def _is_description(self) -> Flags:
        """Whether words with no article fail to read as "cells that ..." or "inflammation of ..." do."""
        return (
            ~(self.has_genus & self.has_differentia)
            | (self.tags[self.body_first] == Tag.ADVERB)
            | self._holds(self.body_first, self.genus_stop, Tag.AND)
            | among(self.tags[self.genus_stop], Tag.COMMA, Tag.AND, Tag.TO)
        )

    def setting(self) -> Columns:
        index, tags = self.index, self.tags
        counts = Spans(self.first, self.stop).tag_counts(tags)
        everyday = tag(index).types.zipf[index.tokens[self.term_first]] > _EVERYDAY
        everyday &= self.term_stop - self.term_first == 1
        article, unbalanced = tags[self.term_first - 1], counts[Tag.OPEN] != counts[Tag.CLOSE]
        return {
            "one_case": among(article, Tag.ANAPHOR, Tag.DETERMINER) | (everyday & (article == Tag.DEFINITE)),
            "everyday_word": everyday & (article != Tag.DEFINITE) & ~self.names_document,
            "in_a_setting": (self.before > 2) & (self.pattern["primary"] | self.pattern["functional"]),
            "unfinished": (tags[self.stop] == Tag.COLON) | unbalanced | (counts[Tag.QUESTION] > 0),
        }
