from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from onto_induce.model import Document
from onto_induce.text import hashing, shards
from onto_induce.text import index as index_module
from onto_induce.text.indexing import build_index
from onto_induce.text.language import SUPPORTED, get_language
from onto_induce.text.mentions import Mentions, combined, find

PIECES = [
    "pump",
    "Pumps",
    "gear",
    "l'eau",
    "The",
    "of",
    "3.5",
    "x-ray",
    ". ",
    ", ",
    "\n",
    "\n\n",
    " ",
    " ",
    "(",
    "é",
    "😀",
]
prose = st.lists(st.sampled_from(PIECES), max_size=40).map("".join)
corpora = st.lists(prose | st.text(max_size=30), max_size=6)


def index_of(*texts, lang="en", **options):
    return build_index([Document(str(n), text) for n, text in enumerate(texts)], get_language(lang), **options)


def sentences(index):
    return index.texts(index.sentences[:-1], index.sentences[1:] - 1)


def contents(index):
    arrays = index.tokens, index.starts, index.sentences, index.sentence_document, index.opens_paragraph
    return [array.tolist() for array in arrays], index.vocabulary.words, index.vocabulary.lemma_words


@given(corpora, st.sampled_from(SUPPORTED))
@example(["", " ", "\x1c\x85"], "en")
def test_offsets_lead_back_to_every_token(texts, lang):
    index = index_of(*texts, lang=lang, keep_repeats=True)
    found = [""] * len(texts)
    for position in np.flatnonzero(index.tokens):
        document, start, end = index.span(position, position + 1)
        assert document.text[start:end] == index.vocabulary.words[index.tokens[position]]
        found[int(document.id)] += document.text[start:end]
    assert ["".join(text.split()) for text in found] == ["".join(text.split()) for text in texts]


@given(corpora, st.booleans())
def test_the_index_does_not_depend_on_its_shards(texts, keep_repeats):
    whole = index_of(*texts, keep_repeats=keep_repeats)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(shards, "SHARD_CHARACTERS", 10)
        assert contents(index_of(*texts, keep_repeats=keep_repeats)) == contents(whole)


@given(before=corpora, after=corpora)
def test_kept_shards_give_the_same_index_as_none(tmp_path_factory, before, after):
    folder = tmp_path_factory.mktemp("shards")
    index_of(*before, folder=folder)
    texts = [*after, *before[1:]]
    assert contents(index_of(*texts, folder=folder)) == contents(index_of(*texts))


def test_only_new_documents_are_tokenised(tmp_path):
    class Watching(ThreadPoolExecutor):
        def submit(self, function, texts, code):
            seen.extend(texts)
            return super().submit(function, texts, code)

    seen = []
    index_of("A gear pump.", "A screw pump.", folder=tmp_path)
    with Watching() as executor:
        index_of("A gear pump.", "A vane pump.", "A screw pump.", folder=tmp_path, executor=executor)
    assert seen == ["A vane pump."]


def test_a_damaged_shard_is_made_again(tmp_path):
    expected = contents(index_of("A gear pump.", folder=tmp_path))
    (path,) = tmp_path.iterdir()
    path.write_bytes(path.read_bytes()[:200])
    assert contents(index_of("A gear pump.", folder=tmp_path)) == expected


@pytest.mark.parametrize(
    "parts",
    [
        ["Dr. Vale saw 3.5 mm of wear, e.g. on Fig. 2.", "It failed."],
        ["Take vitamin A.", "The dose is small."],
        ['He said "stop."', "Then he left."],
        ["Parts:", "\n- rotor", "\n- stator"],
        ["Gear pumps", "\n\nthey are simple."],
        ["This line was wrapped by the editor at the\nright margin and goes on for a while in\nLondon without ending."],
    ],
)
def test_sentences(parts):
    assert sentences(index_of(" ".join(parts))) == [" ".join(part.split()) for part in parts]


def test_repeated_boilerplate_is_indexed_once():
    footer = "All rights are reserved by the publisher."
    index = index_of(f"Pumps move water. {footer}", f"Valves stop water. {footer}")
    assert sentences(index) == ["Pumps move water.", footer, "Valves stop water."]


def test_sentences_in_another_language_are_left_out():
    french, english = "La pompe est sur le sol.", "This part of the manual has not been translated."
    assert sentences(index_of(f"{french} {english}", lang="fr")) == [french]


def test_an_endless_token_is_cut_and_moves_no_offset():
    index = index_of("x" * 100_000 + " pump")
    assert index.vocabulary.length.max() == 200
    assert index.text(2, 3) == "pump"


def test_a_quote_of_a_long_sentence_holds_the_passage_and_its_offset():
    text = "word " * 200 + "gear pump " + "more " * 150
    index = index_of(text)
    mentions = find(index, ["gear pump"])
    evidence = index.evidence("test", mentions.first[0], mentions.stop[0])
    assert "gear pump" in evidence.quote
    assert len(evidence.quote) <= 310
    assert text[evidence.offset :].startswith(evidence.quote)


def mentioned(text, terms, lang="en"):
    index = index_of(text, lang=lang)
    mentions = find(index, terms)
    return index.texts(mentions.first, mentions.stop)


def test_mentions_cross_case_number_spelling_and_hyphens():
    text = "Brain Tumours, a brain-tumor and Wilms' tumor. Data-bases or a database."
    found = mentioned(text, ["brain tumor", "Wilms tumor", "data base"])
    assert found == ["Brain Tumours", "brain-tumor", "Wilms' tumor", "Data-bases", "database"]


def test_mentions_do_not_join_what_is_apart():
    text = "He won a trophy for all. Its gear. Pump 1 2 has ALL."
    assert mentioned(text, ["atrophy", "gear pump", "pump 12", "ALL"]) == ["ALL"]


@pytest.mark.parametrize(
    ("term", "right", "wrong"),
    [
        ("chILD", ["chILD", "ChILD", "CHILD"], ["child", "Child", "children"]),
        ("mRNA", ["mRNA", "mRNAs", "MRNA", "m-RNA"], ["mrna"]),
        ("IgA", ["IgA", "IGA"], ["Iga"]),
        ("PhD", ["PhD", "PhDs", "PHD"], ["phd"]),
        ("CATs", ["CAT", "CATs"], ["cat", "Cats"]),
        ("pH", ["pH", "PH", "ph"], []),
        ("McCune", ["McCune", "MCCUNE", "Mccune"], []),
        ("X-Ray", ["x-ray", "X-rays"], []),
        (["chILD", "child"], ["chILD", "children"], []),
    ],
)
def test_a_short_label_in_mixed_case_needs_its_capitals(term, right, wrong):
    assert mentioned(", ".join(right + wrong), [term]) == right


def test_all_capitals_stand_for_mixed_case_only_in_text_that_has_no_other():
    text = "The CDC counts cDC cells. NEW MRNA VACCINES. Two CATs and a CAT ran."
    assert mentioned(text, ["cDC", "mRNA", "CATs"]) == ["cDC", "MRNA", "CATs", "CAT"]


def test_outermost_mentions():
    index = index_of("small cell lung cancer and lung cancer")
    mentions = find(index, ["cancer", "lung cancer", "cell", "small cell lung cancer"])
    assert mentions.counts().tolist() == [2, 2, 1, 1]
    assert mentions.outermost().term.tolist() == [3, 1]


@given(st.lists(st.sampled_from(["gear", "pump", "oil", "."]), max_size=40), st.integers(1, 3))
def test_mentions_agree_with_a_plain_search_across_blocks(words, length):
    phrase = ["gear", "pump", "gear"][:length]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(index_module, "BLOCK", 4)
        index = index_of(" ".join(words).replace(".", ".\n\n"), keep_repeats=True)
        assert len(find(index, [" ".join(phrase)])) == sum(words[n : n + length] == phrase for n in range(len(words)))


@given(st.lists(st.integers(-(2**31), 2**31 - 1) | st.integers(-2, 2)))
def test_a_stable_order_keeps_ties_as_they_came(keys):
    assert index_module.stable_order(np.array(keys, np.int64)).tolist() == sorted(
        range(len(keys)), key=keys.__getitem__
    )


@given(st.lists(st.lists(st.tuples(st.integers(1, 2**32), st.integers(1, 300)), max_size=5), max_size=4))
def test_combined_mentions_follow_the_text_with_the_longer_first(spans):
    columns = (np.array(some, np.int64).reshape(-1, 2).T for some in spans)
    found = combined(((first, first + length) for first, length in columns), len(spans))
    expected = sorted((first, -length, term) for term, some in enumerate(spans) for first, length in some)
    assert list(zip(found.first, found.first - found.stop, found.term, strict=True)) == expected


@given(st.lists(st.text(max_size=4), max_size=8))
def test_a_hash_does_not_depend_on_the_strings_around_it(strings):
    alone = [hashing.hash_strings([string]).value[0] for string in strings]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(hashing, "_RUNS", 3)
        assert hashing.hash_strings(strings).value.tolist() == alone


@given(st.lists(st.tuples(st.integers(0, 5), st.integers(1, 3)), max_size=8))
def test_a_mention_is_outermost_unless_a_longer_one_holds_it(places):
    spans = [(first, first + length) for first, length in sorted(places, key=lambda place: (place[0], -place[1]))]
    mentions = Mentions(np.zeros(len(spans), np.int32), *np.array(spans, np.int64).reshape(-1, 2).T, 1)
    held = [any(c <= a and b <= d and (a, b) != (c, d) for c, d in spans) for a, b in spans]
    assert (~mentions.are_outermost()).tolist() == held
