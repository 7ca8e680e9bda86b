"""Corrects the tags of words by their neighbours."""

import numpy as np
from numpy.typing import NDArray

from onto_induce.analysis.tagging.cues import word_class
from onto_induce.analysis.tagging.tags import DETERMINERS, ENDS, FINITE, PREPOSITIONS, WORDS, Tag, Tags, among
from onto_induce.analysis.tagging.words import WordTypes
from onto_induce.text.index import Index
from onto_induce.text.language import Kind

Flags = NDArray[np.bool_]

_POSSIBLE_VERB = -1.25
_LIKELY_VERB = -0.3


def before(values: NDArray) -> NDArray:
    """What precedes each token of a block. A block ends with a break, which thus precedes its first token too."""
    return np.roll(values, 1)


def after(values: NDArray) -> NDArray:
    return np.roll(values, -1)


def verb_leads(index: Index, types: WordTypes, tags: Tags) -> NDArray[np.float32]:
    """Each type's verb lead, moved by how this corpus uses it: after an article, or where only verbs stand."""
    nominal, verbal = np.ones(len(types.tag)), np.ones(len(types.tag))
    for first, stop in index.blocks():
        tokens, block = index.tokens[first:stop], tags[first:stop]
        left, right = before(block), after(block)
        as_noun = among(left, Tag.INDEFINITE, Tag.DEFINITE, Tag.OF) | among(right, Tag.COPULA, Tag.WAS)
        as_verb = among(left, Tag.AUXILIARY, Tag.PRONOUN, Tag.PERSON) | among(right, Tag.INDEFINITE, Tag.DEFINITE)
        nominal += np.bincount(tokens[as_noun], minlength=len(nominal))
        verbal += np.bincount(tokens[as_verb & ~as_noun], minlength=len(verbal))
    known = np.where(word_class(index.vocabulary, "function") & index.language.head_first, 0, -np.inf)
    return (np.maximum(types.verb, known) + 0.6 * np.log10(verbal / nominal)).astype(np.float32)


def join_marks(index: Index, first: int, stop: int, tags: Tags) -> None:
    """A mark that is part of a word: the apostrophe of "Wilms' tumour", the slash of "I/O"."""
    vocabulary, tokens, starts = index.vocabulary, index.tokens[first:stop], index.starts[first:stop]
    word = among(tags, *WORDS) | vocabulary.matching(r"^\p{Lu}$").take(tokens)
    at = np.flatnonzero(vocabulary.among(["'", "/", "&"]).take(tokens) & before(word))
    at = at[starts[at] == starts[at - 1] + vocabulary.length[tokens[at - 1]]]
    glued = starts[at + 1] == starts[at] + 1
    possessive = vocabulary.matching("s$")[tokens[at - 1]] & (tags[at] == Tag.QUOTE)
    tags[at[(glued | possessive) & word[at + 1]]] = Tag.MORE


def mark_names(index: Index, tokens: NDArray[np.int32], types: WordTypes, tags: Tags) -> None:
    """Capitals inside a sentence make a noun of a function word: "vitamin A", "ALL"."""
    vocabulary = index.vocabulary
    small = vocabulary.matching(r"\p{Ll}")
    at = np.flatnonzero((vocabulary.matching(r"^\p{Lu}{1,4}$") & (vocabulary.kind > Kind.WORD)).take(tokens))
    beside_small = small[tokens[at - 1]] | small[tokens[at + 1]]
    inside = np.where(vocabulary.length[tokens[at]] == 1, tags[at - 1] == Tag.NOUN, beside_small)
    tags[at[inside | ((tags[at - 1] == Tag.OPEN) & (tags[at + 1] == Tag.CLOSE))]] = Tag.NOUN
    if index.language.capital_nouns:
        word, capital = among(tags, *WORDS), types.capital[tokens]
        tags[word & capital & ~((before(tags) == Tag.BREAK) & after(word & capital))] = Tag.NOUN
        tags[(tags == Tag.NOUN) & ~capital] = Tag.ADJECTIVE
        tags[word & ~capital & (before(tags) == Tag.NOUN) & ~after(word)] = Tag.VERB


def mark_verbs(lead: NDArray[np.float32], plural: Flags, capital: Flags, tags: Tags, head_first: bool) -> None:
    """A word that may be a verb is one where a verb would stand."""
    opens = among(before(tags), Tag.BREAK, Tag.COLON) & among(after(tags), Tag.INDEFINITE, Tag.DEFINITE)
    at = np.flatnonzero((lead > _POSSIBLE_VERB) & among(tags, Tag.NOUN, Tag.ADJECTIVE) & (~capital | opens))
    left, right, likely = tags[at - 1], tags[at + 1], lead[at] > _LIKELY_VERB
    agrees = (plural[at] != plural[at - 1]) | (left != Tag.NOUN) | head_first
    has_subject = among(left, Tag.NOUN, Tag.GERUND, Tag.CLOSE, Tag.QUOTE, Tag.COMMA, Tag.ADVERB, Tag.ALSO, Tag.AND)
    has_subject |= head_first & among(left, Tag.ADJECTIVE, Tag.PARTICIPLE)
    has_object = among(right, *DETERMINERS, Tag.PRONOUN, Tag.PERSON, Tag.NUMERAL)
    ends_subject = among(right, *FINITE, *ENDS, Tag.OF, Tag.COMMA, Tag.OPEN, Tag.CLOSE, Tag.RELATIVE, Tag.COLON)
    in_noun_phrase = among(tags[at - 2], *DETERMINERS) & among(left, Tag.ADVERB, Tag.QUOTE)
    expected = among(left, Tag.PRONOUN, Tag.PERSON, Tag.RELATIVE, Tag.AUXILIARY, Tag.NEGATION, Tag.TO)
    follows = has_subject & ~in_noun_phrase & (has_object | (likely & agrees & ~ends_subject))
    tags[at[opens[at] | follows | (expected & (has_object | (likely & ~among(right, *FINITE))))]] = Tag.VERB
    twice = np.flatnonzero((tags == Tag.VERB) & (after(tags) == Tag.VERB) & (before(tags) == Tag.NOUN))
    tags[twice] = Tag.NOUN


def mark_heads(tags: Tags, head_first: bool) -> None:
    """A noun phrase needs a head: "an adhesive for", "a social gathering", "un tejido"."""
    left, right = before(tags), after(tags)
    opened = among(left, *DETERMINERS, Tag.OF)
    if head_first:
        tags[(opened | (left == Tag.BREAK)) & among(tags, Tag.ADJECTIVE, Tag.PARTICIPLE)] = Tag.NOUN
        return
    closed = among(right, *ENDS, *FINITE, *PREPOSITIONS, Tag.RELATIVE, Tag.OPEN, Tag.CLOSE, Tag.LINK, Tag.CALLED)
    opened |= among(left, Tag.ADJECTIVE, Tag.BREAK) | (before(opened) & (left == Tag.PARTICIPLE))
    tags[opened & closed & among(tags, Tag.ADJECTIVE, Tag.GERUND)] = Tag.NOUN
    subject = among(right, Tag.COPULA, Tag.MEANS, Tag.DESCRIBES) & among(left, *WORDS)
    tags[subject & among(tags, Tag.ADJECTIVE, Tag.GERUND)] = Tag.NOUN
