"""A small generated corpus in which "mouse" has two senses and every other word one."""

import json
import random
import re
import zlib

import numpy as np

from onto_induce.analysis.contexts import contexts_of
from onto_induce.model import Concept, Definition, Document, Label, Link, Thesaurus
from onto_induce.text.encoder import Encoder
from onto_induce.text.indexing import build_index
from onto_induce.text.language import get_language
from onto_induce.text.mentions import find

NOUNS = {
    "animal": "cheese whiskers burrow nest owl grain litter tail fur barn predator seed",
    "device": "keyboard cursor screen button cable laptop driver pointer scroll wheel icon window",
}
DEFINITIONS = {
    "animal": "A mouse is a small rodent that lives in a burrow and eats grain.",
    "device": "A mouse is a pointing device that moves the cursor on the screen.",
}
FRAMES = (
    "The {0} is near the {1}, and the {2} is on the {3}.",
    "Without the {0} there is no {1} for the {2} or the {3}.",
    "Each {0} has a {1} and a {2} beside the {3}.",
)
BASE = "https://example.org/"


def sentence(draw, topic, term=None):
    words = draw.sample(NOUNS[topic].split(), 4)
    if term:
        words[draw.randrange(1, 3)] = term
    return draw.choice(FRAMES).format(*words)


def documents(animal=14, device=10, term="mouse", seed=0):
    """Each has the term twice. The animal documents are from the 1900s, and the others from the 1990s."""
    found = []
    for topic, count, year in (("animal", animal, 1900), ("device", device, 1990)):
        for n in range(count):
            draw = random.Random(f"{seed} {topic} {n}")
            lines = [sentence(draw, topic, term if line in (1, 5) else None) for line in range(7)]
            text = " ".join([DEFINITIONS[topic]] * (n == 0 and term == "mouse") + lines)
            found.append(Document(f"{topic}-{n}", text, "en", date=str(year + n % 10), fields=(("topic", topic),)))
    return found


def topic_of(id):
    return id.partition("-")[0]


def index_of(texts, code="en"):
    found = [text if isinstance(text, Document) else Document(str(n), text) for n, text in enumerate(texts)]
    return build_index(found, get_language(code), keep_repeats=True)


def contexts(texts, term, code="en"):
    index = index_of(texts, code)
    return contexts_of(index, find(index, [term]))[0]


def write_lines(path, records):
    path.write_text("".join(json.dumps(record) + "\n" for record in records))
    return path


def write_corpus(path, found):
    return write_lines(path, ({"id": d.id, "text": d.text, "date": d.date, **dict(d.fields)} for d in found))


def context_records(found, term="mouse"):
    spans = ((d, re.search(term, d.text).span()) for d in found)
    return [{"id": d.id, "term": term, "text": d.text, "start": a, "end": b, "date": d.date} for d, (a, b) in spans]


def rows(result):
    assert result.status == 0, result.err
    return [json.loads(line) for line in result.out.splitlines()]


def concept(name, labels, definition="", broader=()):
    named = tuple(Label(text, "en", "alt" if n else "pref") for n, text in enumerate(labels))
    defined = (Definition(definition, "en"),) if definition else ()
    return Concept(BASE + name, named, defined, tuple(Link(BASE + parent) for parent in broader))


def thesaurus(*more):
    found = [
        concept("animal", ["animal"]),
        concept("rodent", ["rodent"], "A gnawing animal.", ["animal"]),
        concept("mouse-animal", ["mouse (animal)", "mouse"], "A small rodent with whiskers and a tail.", ["rodent"]),
        concept("vole", ["vole"], broader=["rodent"]),
        concept("owl", ["owl"], broader=["animal"]),
        concept("peripheral", ["peripheral"]),
        concept("mouse-device", ["mouse (device)", "mouse"], "A device that moves a cursor.", ["peripheral"]),
        concept("keyboard", ["keyboard"], broader=["peripheral"]),
        concept("cursor", ["cursor"]),
        *more,
    ]
    return Thesaurus(BASE + "scheme", {c.iri: c for c in found}, languages=("en",))


def toy_encoder(passages=None):
    """Each word's vector is its own plus the mean of its text, and the nouns of one topic point the same way.

    Each text whose pieces are asked for is added to `passages`.
    """
    topics = {noun: topic for topic, nouns in NOUNS.items() for noun in nouns.split()}

    def direction(word):
        return np.random.default_rng(zlib.crc32(word.encode())).standard_normal(24, np.float32)

    def pieces(text):
        words = list(re.finditer(r"\w+|$", text.lower()))
        vectors = np.array([direction(w[0]) / 3 + (w[0] in topics) * direction(topics.get(w[0], "")) for w in words])
        return vectors + vectors.mean(axis=0), [word.span() for word in words]

    def noted(text):
        passages.append(text)
        return pieces(text)

    return Encoder("toy", "0", lambda text: pieces(text)[0].sum(axis=0), pieces=pieces if passages is None else noted)
