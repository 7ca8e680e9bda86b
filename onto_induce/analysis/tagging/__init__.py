"""Guesses a class for every token with no trained tagger, so that patterns can be regular expressions over classes."""

from dataclasses import dataclass

import numpy as np

from onto_induce.analysis.tagging import context
from onto_induce.analysis.tagging.cues import Cues, word_class
from onto_induce.analysis.tagging.tags import Tag, Tags
from onto_induce.analysis.tagging.words import WordTypes, word_types
from onto_induce.text.index import Index, once_per_index

__all__ = ["Tag", "Tagged", "tag", "word_class"]


@dataclass(frozen=True, slots=True)
class Tagged:
    tags: Tags  # for each position of the index
    string: bytes  # the same, for regular expressions
    types: WordTypes


@once_per_index
def tag(index: Index) -> Tagged:
    types, cues = word_types(index.vocabulary, index.memo), Cues(index.vocabulary)
    tags, head_first = types.tag.take(index.tokens), index.language.head_first
    for first, stop in index.blocks():
        cues.mark(index.tokens[first:stop], tags[first:stop])
        context.join_marks(index, first, stop, tags[first:stop])
        context.mark_names(index, index.tokens[first:stop], types, tags[first:stop])
    leads = context.verb_leads(index, types, tags)
    for first, stop in index.blocks():
        tokens = index.tokens[first:stop]
        lead, plural, capital = leads.take(tokens), types.plural.take(tokens), types.capital.take(tokens)
        context.mark_verbs(lead, plural, capital, tags[first:stop], head_first)
        context.mark_heads(tags[first:stop], head_first)
    string = tags.tobytes()
    return Tagged(np.frombuffer(string, np.uint8), string, types)
