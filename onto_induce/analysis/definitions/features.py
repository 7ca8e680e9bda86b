"""What the model knows of a candidate definitional context: its own passage alone, as `score_passages` needs."""

import numpy as np

from onto_induce.analysis.arrays import Columns
from onto_induce.analysis.definitions.candidates import Candidates
from onto_induce.analysis.definitions.patterns import Shape
from onto_induce.analysis.phrases import Spans
from onto_induce.analysis.tagging import Tag, Tagged, word_class
from onto_induce.analysis.tagging.tags import DETERMINERS, FINITE, PREPOSITIONS, WORDS, Tags, among
from onto_induce.text.index import Index

_GROUPS = {
    "word": WORDS,
    "determiner": (Tag.DETERMINER, Tag.NUMERAL),
    "preposition": (Tag.PREPOSITION, Tag.CONNECTOR, Tag.AS),
    "finite": FINITE,
    "naming": (Tag.CALLED, Tag.ALSO_CALLED, Tag.THAT_IS, Tag.THE_TERM, Tag.DEFINES, Tag.INTRODUCES, Tag.MEANS),
    "end": (Tag.BREAK, Tag.STOP, Tag.SEMICOLON),
    "mark": (Tag.COLON, Tag.DASH),
}
_AS_A_SENTENCE = {
    **dict.fromkeys(["copula", "before_opening_copula", "before_phrase_break"], 1),
    **dict.fromkeys(["cue_colon", "cue_dash", "after_term_end", "term_to_cue", "before", "term_capitals"], 0),
    **dict.fromkeys(["before_phrase_mark", "predication_follows", "predication_precedes", "after"], 0),
    "cue_zipf": 7,
}
_LONGEST_COUNTED = 40  # tokens of a definition, or of what precedes it


def _group(name: str) -> tuple[Tag, ...]:
    return _GROUPS.get(name) or (Tag[name.upper()],)


def _at(place: str, tags: Tags, names: str) -> Columns:
    return {f"{place}_{name}": among(tags, *_group(name)) for name in names.split()}


def _within(place: str, spans: Spans, tags: Tags, names: str) -> Columns:
    counts = spans.tag_counts(tags)
    return {f"{place}_{name}s": counts[list(_group(name))].sum(0) for name in names.split()}


class Describer:
    def __init__(self, index: Index, tagged: Tagged) -> None:
        self.index, self.tags, self.types = index, tagged.tags, tagged.types
        self.classes = {name: word_class(index.vocabulary, name) for name in ("empty", "vague", "evaluative")}
        self.classes["relation"] = word_class(index.vocabulary, "part") | word_class(index.vocabulary, "causal")
        self.function = word_class(index.vocabulary, "function")
        self.proper = self.types.capital & (not index.language.capital_nouns)

    def describe(self, found: Candidates) -> Columns:
        """A glossary entry is described as the sentence "X is a Y" would be, which the model was fitted on."""
        entry = found.shape >= Shape.ENTRY
        columns = {shape.name.lower(): found.shape == shape for shape in Shape if shape < Shape.ENTRY}
        columns |= self._term(found) | self._definition(found) | self._genus(found) | self._sentence(found)
        for name, value in _AS_A_SENTENCE.items():
            columns[name][entry] = value
        return columns

    def _term(self, found: Candidates) -> Columns:
        tags, term = self.tags, Spans(found.term_first, found.term_stop)
        tokens, head_first = self.index.tokens[term.positions], self.index.language.head_first
        head = self.index.tokens[found.term_first if head_first else found.term_stop - 1]
        outer = found.term_first - 1 - among(tags[found.term_first - 1], *DETERMINERS, Tag.QUOTE)
        inner = tags[term.positions - 1] != Tag.BREAK
        return {
            "term_length": term.lengths,
            "term_zipf": term.mean(self.types.zipf[tokens]),
            "term_rare_words": term.total(self.types.zipf[tokens] < 3.5),
            "term_head_zipf": self.types.zipf[head],
            "term_first_zipf": self.types.zipf[self.index.tokens[found.term_first]],
            "term_plural": self.types.plural[head],
            "term_verb_lead": self.types.verb[head],
            "term_capitals": term.mean(self.proper[tokens] & inner),
            **{f"term_{name}": term.total(members[tokens]) for name, members in self.classes.items()},
            **_within("term", term, tags, "adjective participle gerund number determiner preposition of and definite"),
            **_at("before_term", tags[found.term_first - 1], "indefinite definite determiner quote the_term"),
            **_at("before_phrase", tags[outer], "break comma and but relative preposition of finite copula mark"),
            **_at("after_term", tags[found.term_stop], "comma open or end adverb also preposition"),
            "term_to_cue": np.clip(found.cue - found.term_stop, -1, 30),
        }

    def _definition(self, found: Candidates) -> Columns:
        tags, body = self.tags, Spans(found.first, np.minimum(found.stop, found.first + _LONGEST_COUNTED))
        tokens, second = self.index.tokens[body.positions], np.minimum(found.first + 1, found.stop)
        opening = "indefinite definite anaphor determiner pronoun noun adjective participle adverb also negation number"
        inside = (
            "finite relative comma and or of was past auxiliary person number when link example anaphor open negation"
        )
        return {
            "length": body.lengths,
            "zipf": body.mean(self.types.zipf[tokens]),
            "capitals": body.mean(self.proper[tokens]),
            "evaluatives": body.total(self.classes["evaluative"][tokens]),
            "modal": among(tags[found.cue - 1], Tag.AUXILIARY),
            "negated": among(tags[found.cue - 1], Tag.NEGATION),
            "cue_tells_function": self.function[self.index.tokens[found.cue]],
            "cue_plural": self.types.plural[self.index.tokens[found.cue]],
            "cue_zipf": self.types.zipf[self.index.tokens[found.cue]],
            **_at("cue", tags[found.cue], "comma colon dash was"),
            **_at("after_cue", tags[np.minimum(found.cue + 1, found.stop)], "more or that_is when"),
            **_at("before_opening", tags[found.first - 1], "copula more"),
            **_at("opening", tags[found.first], f"{opening} preposition to verb relative gerund when link"),
            **_at("second", tags[second], "noun adjective adverb preposition to comma"),
            **_within("definition", body, tags, f"{inside} indefinite participle gerund but"),
        }

    def _genus(self, found: Candidates) -> Columns:
        genus, head = Spans(found.genus_first, found.genus_stop), self.index.tokens[found.head]
        tokens, term_head = self.index.tokens[genus.positions], self.index.tokens[found.term_stop - 1]
        lemma, follower = self.index.vocabulary.lemma, "of relative link participle preposition to comma end finite and"
        verb_after = Spans(found.genus_stop, np.where(found.head > 0, np.minimum(found.stop, found.genus_stop + 12), 0))
        clause = np.cumsum(among(self.tags[verb_after.positions], Tag.RELATIVE, Tag.WHEN, Tag.TO, Tag.SUBORDINATOR))
        before_span = np.append(0, clause)[np.cumsum(verb_after.lengths) - verb_after.lengths]
        subordinate = clause > before_span[verb_after.owner]  # a clause has opened since the genus
        return {
            "genus_length": genus.lengths,
            "genus_zipf": self.types.zipf[head],
            "genus_more_common": self.types.zipf[head] - self.types.zipf[term_head],
            "genus_plural": self.types.plural[head],
            "genus_agrees": self.types.plural[head] == self.types.plural[term_head],
            "genus_capital": self.proper[head],
            "genus_repeats_term": lemma[head] == lemma[term_head],
            "genus_vague": self.classes["vague"][head],
            "genus_evaluative": genus.total(self.classes["evaluative"][tokens]),
            "genus_through_empty_head": found.through_empty_head,
            "genus_is_a": found.is_a,
            "genus_at": np.where(found.head > 0, found.genus_first - found.first, -1),
            "genus_has_verb": verb_after.total(among(self.tags[verb_after.positions], *FINITE) & ~subordinate),
            **_at("after_genus", np.where(found.head > 0, self.tags[found.genus_stop], Tag.SYMBOL), follower),
        }

    def _sentence(self, found: Candidates) -> Columns:
        sentence = self.index.sentence_at(found.first)
        opening, closing = self.index.sentences[sentence], self.index.sentences[sentence + 1] - 1
        start = np.minimum(found.term_first, found.first)
        before = Spans(np.maximum(opening, start - _LONGEST_COUNTED), start)
        whole = Spans(opening, np.minimum(closing, opening + _LONGEST_COUNTED))
        main = found.shape <= Shape.DESCRIBES
        predicate = np.zeros(sentence.max() + 1, np.int64)
        predicate[sentence[main]] = found.cue[main]
        return {
            "predication_follows": predicate[sentence] > found.cue,
            "predication_precedes": (predicate[sentence] < found.cue) & (predicate[sentence] > 0),
            "before": before.lengths,
            "after": closing - np.maximum(found.stop, found.term_stop),
            "sentence_zipf": whole.mean(self.types.zipf[self.index.tokens[whole.positions]]),
            **_within("sentence", whole, self.tags, "naming participle quote symbol open indefinite"),
            "question": self.tags[closing - 1] == Tag.QUESTION,
            "ends_with_colon": self.tags[closing - 1] == Tag.COLON,
            "before_capitals": before.total(self.proper[self.index.tokens[before.positions]]),
            **_at("sentence", self.tags[opening], "example but when subordinator anaphor pronoun"),
            "sentence_preposition": among(self.tags[opening], *PREPOSITIONS),
            **_within("before", before, self.tags, "finite was past person number comma naming example participle"),
        }
