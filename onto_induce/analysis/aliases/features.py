"""What the model knows of a candidate alias."""

from typing import NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray

from onto_induce.analysis.aliases.patterns import Shape
from onto_induce.analysis.arrays import Columns
from onto_induce.analysis.phrases import Positions, Spans
from onto_induce.analysis.tagging import Tag, Tagged, word_class
from onto_induce.analysis.tagging.grammar import skip
from onto_induce.analysis.tagging.tags import DETERMINERS, ENDS, FINITE, PREPOSITIONS, WORDS, among
from onto_induce.text.index import Index

_STATED = (Shape.ALSO_CALLED, Shape.OTHER_NAME, Shape.ANAPHORIC)


class Candidates(NamedTuple):
    """The fields of `Found`, as columns."""

    shape: Positions
    cue: Positions
    term_first: Positions
    term_stop: Positions
    first: Positions
    stop: Positions
    rank: Positions


def _side(index: Index, tagged: Tagged, name: str, firsts: Positions, stops: Positions) -> Columns:
    spans, types, vocabulary = Spans(firsts, stops), tagged.types, index.vocabulary
    tokens, head = index.tokens[spans.positions], index.tokens[firsts if index.language.head_first else stops - 1]
    generic = np.logical_or.reduce([word_class(vocabulary, kind) for kind in ("empty", "part", "causal", "vague")])
    columns = {
        "length": spans.lengths,
        "zipf": spans.mean(types.zipf[tokens]),
        "first_zipf": types.zipf[index.tokens[firsts]],
        "head_zipf": types.zipf[head],
        "plural": types.plural[head],
        "generic": spans.total(generic[tokens]),
        "prepositions": spans.total(among(tagged.tags[spans.positions], *PREPOSITIONS)),
        "articles": spans.total(tagged.tags[spans.positions] == Tag.DEFINITE),
        "numbers": spans.total(vocabulary.matching(r"\p{N}")[tokens]),
        "acronym": spans.mean(vocabulary.matching(r"\p{Lu}.*\p{Lu}")[tokens]),
        "ends_with_noun": tagged.tags[stops - 1] == Tag.NOUN,
        "opens_with_noun": tagged.tags[firsts] == Tag.NOUN,
        "opens_with_participle": among(tagged.tags[firsts], Tag.PARTICIPLE, Tag.GERUND, Tag.VERB),
    }
    return {f"{name}_{key}": column for key, column in columns.items()}


def _surroundings(index: Index, tagged: Tagged, found: Candidates) -> Columns:
    tags = tagged.tags
    before, after = tags[found.term_first - 1], tags[skip(tags, found.stop, 1, Tag.QUOTE)]
    outer = skip(tags, found.term_first - 1, -1, *DETERMINERS, Tag.QUOTE)
    after_opener = (
        (before == Tag.DEFINITE) & among(tags[outer], *WORDS, Tag.COMMA) & (tags[found.term_stop] == Tag.COPULA)
    )
    earlier = Spans(np.maximum(found.term_first - 5, 0), found.term_first)
    return {
        "rank": found.rank,
        "after_and": tags[found.first - 1] == Tag.AND,
        "alias_new_article": among(tags[found.first - 1], Tag.INDEFINITE, Tag.DEFINITE)
        & (tags[found.first - 1] != before),
        "in_brackets": (tags[found.cue] == Tag.OPEN) | (tags[found.cue - 1] == Tag.OPEN),
        "term_to_alias": np.where(found.shape >= Shape.OTHER_NAME, 3, found.first - found.term_stop),
        "term_cut_short": among(before, *WORDS, Tag.NUMBER),
        "cut_word_zipf": among(before, *WORDS) * tagged.types.zipf[index.tokens[found.term_first - 1]],
        "term_indefinite": before == Tag.INDEFINITE,
        "term_definite": before == Tag.DEFINITE,
        "term_anaphor": among(before, Tag.ANAPHOR, Tag.DETERMINER),
        "term_opens": among(tags[outer], Tag.BREAK, Tag.DASH, Tag.COLON)
        | (found.shape == Shape.OTHER_NAME)
        | after_opener,
        "term_after_of": tags[outer] == Tag.OF,
        "term_after_preposition": among(tags[outer], *PREPOSITIONS),
        "term_in_phrase": among(tags[outer], *PREPOSITIONS) & among(tags[outer - 1], *WORDS),
        "term_after_verb": among(tags[outer], *FINITE),
        "term_after_coordinator": among(tags[outer], Tag.AND, Tag.OR),
        "term_after_comma": tags[outer] == Tag.COMMA,
        "commas_before": earlier.total(tags[earlier.positions] == Tag.COMMA),
        "alias_closed": after == Tag.CLOSE,
        "alias_then_comma": after == Tag.COMMA,
        "alias_ends_sentence": among(after, *ENDS),
        "alias_runs_on": after > Tag.SYMBOL,
        "alias_then_or": after == Tag.OR,
    }


def _agreement(index: Index, found: Candidates) -> Columns:
    """What the two names share, and what the rest of the corpus says of them."""
    lemma, tokens = index.vocabulary.lemma, index.tokens
    sides = Spans(found.term_first, found.term_stop), Spans(found.first, found.stop)
    term, alias = (side.lemma_hashes(index) for side in sides)
    words = [side.owner * len(index.vocabulary.lemmas) + lemma[tokens[side.positions]] for side in sides]
    shared = sides[0].total(np.isin(words[0], words[1]))
    rows = pl.DataFrame({"term": term, "alias": alias, "site": found.first, "stated": np.isin(found.shape, _STATED)})
    rows = rows.with_columns(low=pl.min_horizontal("term", "alias"), high=pl.max_horizontal("term", "alias"))
    counts = rows.select(
        pair_uses=pl.len().over("low", "high"),
        pair_stated=pl.col("stated").sum().over("low", "high"),
        pair_reversed=pl.len().over("low", "high") - pl.len().over("term", "alias"),
        share_of_alias=pl.len().over("term", "alias") / pl.col("site").n_unique().over("alias"),
        share_of_term=pl.len().over("term", "alias") / pl.len().over("term"),
    )
    heads = (found.term_first, found.first) if index.language.head_first else (found.term_stop - 1, found.stop - 1)
    term_head, alias_head = (lemma[tokens[head]] for head in heads)
    return {name: counts[name].to_numpy() for name in counts.columns} | {
        "term_words_shared": shared / sides[0].lengths,
        "alias_words_shared": shared / sides[1].lengths,
        "same_head": term_head == alias_head,
        "longer_by": sides[0].lengths - sides[1].lengths,
        "head_count_ratio": np.log(index.lemma_counts[term_head] / index.lemma_counts[alias_head]),
    }


def _is_plain(columns: Columns) -> NDArray[np.bool_]:
    """Whether "also called" stands between a whole subject and a name that ends clearly."""
    whole = columns["term_opens"] & (columns["term_generic"] + columns["term_articles"] == 0)
    return columns["stated"] & whole & (~columns["alias_runs_on"] | columns["alias_then_or"])


def describe(index: Index, tagged: Tagged, found: Candidates) -> Columns:
    term = _side(index, tagged, "term", found.term_first, found.term_stop)
    alias = _side(index, tagged, "alias", found.first, found.stop)
    shapes = {shape.name.lower(): found.shape == shape for shape in (Shape.CALLED, Shape.OR, Shape.BRACKETS)}
    stated = np.isin(found.shape, _STATED)
    both = {
        "same_number": term["term_plural"] == alias["alias_plural"],
        "stated": stated,
    }
    columns = shapes | term | alias | both | _surroundings(index, tagged, found) | _agreement(index, found)
    return columns | {"plain": _is_plain(columns)}
