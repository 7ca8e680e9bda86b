"""Parts of speech for an index, from spaCy or Apertium. Only the training of the phrase model needs them."""

import re
import subprocess
from collections.abc import Iterator, Sequence
from enum import IntEnum
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from onto_induce.text.index import Index


class Tag(IntEnum):
    UNKNOWN = 0
    NOUN = 1
    ADJECTIVE = 2
    PARTICIPLE = 3
    VERB = 4
    OTHER = 5


Span = tuple[int, int, Tag]
_PENN = {
    "NN": Tag.NOUN,
    "FW": Tag.NOUN,
    "JJ": Tag.ADJECTIVE,
    "VBN": Tag.PARTICIPLE,
    "VBG": Tag.PARTICIPLE,
    "VB": Tag.VERB,
}
_APERTIUM = {"<n>": Tag.NOUN, "<np>": Tag.NOUN, "<adj>": Tag.ADJECTIVE, "<pp>": Tag.PARTICIPLE, "<vb": Tag.VERB}
_APERTIUM_PAIRS = {"es": "apertium-fr-es/es-fr", "fr": "apertium-fr-es/fr-es", "nl": "apertium-afr-nld/nld-afr"}


def _spacy(texts: Sequence[str], model: str) -> Iterator[list[Span]]:
    import spacy

    for parsed in spacy.load(model, enable=["tok2vec", "tagger"]).pipe(texts, batch_size=32):
        yield [(t.idx, t.idx + len(t), _PENN.get(t.tag_) or _PENN.get(t.tag_[:2], Tag.OTHER)) for t in parsed]


def _apertium(texts: Sequence[str], code: str, folder: Path) -> Iterator[list[Span]]:
    stem = folder / _APERTIUM_PAIRS[code]
    plain = [re.sub(r"[][\\^$/<>@{}*#+~|\0]", " ", text.replace("’", "'")) for text in texts]
    stream = "".join(f"{text} .\n\0" for text in plain)
    for command in (["lt-proc", "-z", f"{stem}.automorf.bin"], ["apertium-tagger", "-zgp", f"{stem}.prob"]):
        stream = subprocess.run(command, input=stream, capture_output=True, text=True, check=True).stdout
    for text, tagged in zip(plain, stream.split("\0"), strict=False):
        spans, end = [], 0
        for surface, reading in re.findall(r"\^([^/$]+)/([^$]*)\$", tagged):
            if (start := text.find(surface, end, end + 200)) >= 0:
                end = start + len(surface)
                tag = next((tag for mark, tag in _APERTIUM.items() if mark in reading), Tag.OTHER)
                spans.append((start, end, Tag.UNKNOWN if reading[0] == "*" or " " in surface else tag))
        yield spans


def tag(index: Index, spacy_model: str, apertium: Path) -> NDArray[np.uint8]:
    """The `Tag` at each position of the index. A hyphenated word has that of its last part."""
    texts, code = [document.text for document in index.documents], index.language.code
    tagged = _spacy(texts, spacy_model) if code == "en" else _apertium(texts, code, apertium)
    tags = np.full(len(index.tokens), Tag.OTHER, np.uint8)
    bounds = index.sentences[np.searchsorted(index.sentence_document, np.arange(len(texts) + 1))]
    last_letter = index.vocabulary.types.str.replace(r"['’]s$", "").str.len_chars().to_numpy().astype(int) - 1
    for text, spans, first, stop in zip(texts, tagged, bounds, bounds[1:], strict=False):
        by_character = np.zeros(len(text) + 1, np.uint8)
        for start, end, its_tag in spans:
            by_character[start:end] = its_tag
        tags[first:stop] = by_character[index.starts[first:stop] + last_letter[index.tokens[first:stop]]]
    tags[index.tokens == 0] = Tag.OTHER
    return tags
