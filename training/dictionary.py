"""Reads the nouns of Webster's 1913 dictionary from GCIDE, as Debian's dict-gcide installs it."""

import gzip
import re
from collections import defaultdict
from functools import cache
from pathlib import Path

GCIDE = Path("/usr/share/dictd/gcide.dict.dz")
_NOUN = re.compile(
    r"(?P<word>[A-Z][A-Za-z -]+) \\[^\\]+\\(?: \([^\n]*?\))?,? n\.(?:; pl\.[^\[]*?\}\.)?(?P<body>.*)", re.S
)
_BRACKETS = re.compile(r"\[(?:[^\[\]]|\[[^\[\]]*\])*\]")  # etymologies and sources
_ASIDES = re.compile(r"^\s*\d+\.|\([A-Z][\w. &]*\)|--[A-Z].*|[{}]")  # numbers, subjects, authors and links
_QUOTATION = re.compile(r" {7}|\s*Syn:")


def _paragraphs(body: str) -> list[str]:
    """Without those that GCIDE took from WordNet, which would give its hierarchy away."""
    own = (part for part in body.split("\n\n") if "WordNet" not in part and not _QUOTATION.match(part))
    plain = (_ASIDES.sub("", _BRACKETS.sub("", " ".join(part.split()))).split() for part in own)
    return [" ".join(words) for words in plain if len(words) > 2]


@cache
def read_entries(path: Path = GCIDE) -> dict[str, str]:
    """The text under each headword, which is in lower case."""
    entries = defaultdict(list)
    for entry in re.split(r"\n\n(?=\S)", gzip.decompress(path.read_bytes()).decode("latin-1")):
        if found := _NOUN.match(entry):
            entries[found["word"].lower()] += _paragraphs(found["body"])
    return {word: "\n\n".join(paragraphs) for word, paragraphs in entries.items() if paragraphs}
