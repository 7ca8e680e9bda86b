"""What the model knows of a candidate pair."""

import numpy as np
from numpy.typing import NDArray

from onto_induce.analysis.acronyms.alignment import Letters, Place, align
from onto_induce.analysis.acronyms.candidates import Candidates, Layout, Shapes, glued
from onto_induce.analysis.arrays import Columns
from onto_induce.analysis.phrases import Positions, Spans
from onto_induce.analysis.tagging import Tag, Tagged, tag
from onto_induce.analysis.tagging.grammar import skip
from onto_induce.analysis.tagging.tags import DETERMINERS, FINITE, PREPOSITIONS, WORDS, among
from onto_induce.text.hashing import BASE
from onto_induce.text.index import Index
from onto_induce.text.language import Kind


def _letters(short: Letters, long: Letters) -> Columns:
    found = align(short, long)
    size = np.maximum(short.lengths, 1)
    initials = found["words"] + found["parts"] + found["function_words"]
    matched = initials + found["runs"] + found["same_word"] + found["strays"]
    words, parts = long.total(long.place == Place.WORD), long.total(long.place == Place.PART)
    wanted, opening = short.alphabet(short.code > 0), (long.place == Place.WORD) | (long.place == Place.PART)
    offered, capitals = long.alphabet(opening), short.total(short.capital)
    distinct = np.maximum(np.bitwise_count(wanted), 1)
    anywhere = long.alphabet(long.code > 0)
    first_letter = np.append(short.code, np.uint32(0))[short.firsts]
    return found | {
        "score": found["score"] / size,
        "letters": short.lengths,
        "unmatched": size - matched,
        "matched_share": matched / size,
        "initial_share": initials / size,
        "words_unused": words - found["words"] - found["strays"],
        "parts_unused": parts - found["parts"],
        "words_used_share": found["words"] / np.maximum(words, 1),
        "fit": found["score"] - 5 * (words - found["words"]),
        "spare_words": words + parts - size,
        "spare_capitals": long.total(long.capital & opening) - capitals,
        "any_order": np.bitwise_count(wanted & offered) / distinct,
        "any_order_unused": np.bitwise_count(offered & ~wanted),
        "any_order_fit": 2.0 * np.bitwise_count(wanted & offered) - words,
        "anywhere": np.bitwise_count(wanted & anywhere) / distinct,
        "same_first_letter": first_letter == long.code[long.firsts],
        "first_letter_wanted": (wanted >> (long.code[long.firsts] % 64)) & 1,
        "length_ratio": long.lengths / size,
        "capital_share": capitals / size,
        "letters_unmatched": size - matched - short.total(short.code <= ord("9")),
        "marked_share": (found["words"] + found["parts"]) / np.maximum(words + parts, 1),
        "first_letter_inside": (anywhere >> (first_letter % 64)) & 1,
        "digits": short.total(short.code <= ord("9")),
        "long_capital_share": long.total(long.capital) / long.lengths,
    }


def _words(index: Index, tagged: Tagged, shapes: Shapes, found: Candidates, short: Spans, long: Spans) -> Columns:
    tokens, counts = index.tokens[long.positions], long.tag_counts(tagged.tags)
    content = index.vocabulary.kind[tokens] == Kind.WORD
    own = index.tokens[found.short_first]
    return {
        "tokens": long.lengths,
        "short_tokens": short.lengths,
        "short_zipf": tagged.types.zipf[own],
        "short_is_sure": shapes.sure[own],
        "repeats_short": long.total(tokens == own[long.owner]),
        "short_forms_inside": long.total(shapes.sure[tokens]),
        "title_case": long.total(content & tagged.types.capital[tokens]) / np.maximum(long.total(content), 1),
        "commas": counts[Tag.COMMA],
        "marks": counts[[Tag.COLON, Tag.SEMICOLON, Tag.STOP, Tag.DASH, Tag.QUOTE, Tag.SYMBOL]].sum(0),
        "brackets": counts[Tag.OPEN] + counts[Tag.CLOSE],
        "unbalanced": counts[Tag.OPEN] != counts[Tag.CLOSE],
        "verbs": counts[[*FINITE, Tag.RELATIVE, Tag.CALLED, Tag.ALSO_CALLED, Tag.EXAMPLE, Tag.LINK]].sum(0),
        "determiners": counts[list(DETERMINERS)].sum(0),
        "prepositions": counts[list(PREPOSITIONS)].sum(0),
        "coordinators": counts[Tag.AND] + counts[Tag.OR],
        "numbers": counts[Tag.NUMBER],
        "spaced_words": long.total(~glued(index, long.positions - 1)),
    }


def _edges(index: Index, tagged: Tagged, found: Candidates) -> Columns:
    """The long form's far end, which is the one in doubt, and what lies beyond each end."""
    tags, forward = tagged.tags, found.layout >= Layout.LONG_IN_BRACKETS
    edge = np.where(forward, found.long_stop - 1, found.long_first)
    near = np.where(forward, found.long_first, found.long_stop - 1)
    beyond = np.where(forward, found.long_stop, found.long_first - 1)
    between = np.where(forward, found.short_stop, found.long_stop)
    past_short = np.where(forward, found.short_first - 1, found.short_stop)
    capital = tagged.types.capital
    return {
        **{layout.name.lower(): found.layout == layout for layout in Layout},
        "edge_capital": capital[index.tokens[edge]],
        "edge_zipf": tagged.types.zipf[index.tokens[edge]],
        "edge_noun": tags[edge] == Tag.NOUN,
        "edge_word": among(tags[edge], *WORDS),
        "edge_number": tags[edge] == Tag.NUMBER,
        "edge_participle": tags[edge] == Tag.PARTICIPLE,
        "edge_length": index.vocabulary.length[index.tokens[edge]],
        "near_capital": capital[index.tokens[near]],
        "near_word": among(tags[near], *WORDS),
        "beyond_capital": capital[index.tokens[beyond]] & (index.vocabulary.kind[index.tokens[beyond]] == Kind.WORD),
        "beyond_word": among(tags[beyond], *WORDS),
        "beyond_determiner": among(tags[beyond], *DETERMINERS),
        "beyond_article_of": among(tags[beyond], Tag.DEFINITE) & among(tags[beyond - 1], *PREPOSITIONS),
        "beyond_preposition": among(tags[beyond], *PREPOSITIONS),
        "beyond_coordinator": among(tags[beyond], Tag.AND, Tag.OR),
        "beyond_mark": tags[beyond] <= Tag.SYMBOL,
        "beyond_close": tags[beyond] == Tag.CLOSE,
        "name_goes_on": _name_goes_on(index, tagged, beyond, np.where(forward, 1, -1)),
        "beyond_glued": glued(index, np.minimum(edge, beyond)) & (tags[np.maximum(edge, beyond)] != Tag.CLOSE),
        "beyond_zipf": tagged.types.zipf[index.tokens[beyond]],
        "near_zipf": tagged.types.zipf[index.tokens[near]],
        "gap": np.where(forward, found.long_first, found.short_first) - between,
        "gap_comma": tags[between] == Tag.COMMA,
        "gap_colon": among(tags[between], Tag.COLON, Tag.DASH),
        "short_closed": tags[past_short] == Tag.CLOSE,
        "short_ends_phrase": tags[past_short] <= Tag.SYMBOL,
    }


def _name_goes_on(index: Index, tagged: Tagged, at: Positions, step: Positions) -> NDArray[np.bool_]:
    """Whether only small linking words lie between the long form and another word with a capital."""
    at = skip(tagged.tags, at, step, *PREPOSITIONS, Tag.DEFINITE, Tag.AND, Tag.COMMA)
    return tagged.types.capital[index.tokens[at]] & among(tagged.tags[at], *WORDS)


def agreeing_shares(index: Index, found: Candidates) -> NDArray[np.float32]:
    """How many of the other sites of each short form offer this long form. No other feature looks past a passage."""
    shorts = Spans(found.short_first, found.short_stop).lemma_hashes(index)
    longs = Spans(found.long_first, found.long_stop).lemma_hashes(index)
    opens = np.diff(found.site, prepend=-1) != 0
    _, pair, pairs = np.unique(shorts * BASE * BASE + longs * longs + longs, return_inverse=True, return_counts=True)
    _, same_short = np.unique(shorts, return_inverse=True)
    sites = np.bincount(same_short, opens)[same_short]
    return np.where(sites > 1, (pairs[pair] - 1) / np.maximum(sites - 1, 1), -1).astype(np.float32)


def _rivals(site: Positions, columns: Columns) -> Columns:
    """How each candidate compares with the others of its site."""
    opens = np.diff(site, prepend=-1) != 0
    firsts, group = np.flatnonzero(opens), np.cumsum(opens) - 1
    compared: Columns = {}
    for name in ("score", "fit", "any_order", "any_order_fit"):
        values = columns[name].astype(np.float32)
        compared[f"{name}_behind"] = np.maximum.reduceat(values, firsts)[group] - values
        compared[f"{name}_gained"] = values - np.where(opens, 0, np.roll(values, 1))
    return compared


def describe(index: Index, shapes: Shapes, letters: Letters, found: Candidates, agreeing: NDArray) -> Columns:
    short, long = Spans(found.short_first, found.short_stop), Spans(found.long_first, found.long_stop)
    columns = _letters(letters.of(index, short), letters.of(index, long))
    columns |= _words(index, tag(index), shapes, found, short, long) | _edges(index, tag(index), found)
    return columns | {"agreeing_share": agreeing} | _rivals(found.site, columns)
