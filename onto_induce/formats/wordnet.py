"""WordNet's database folder. A synset is a concept, and its sense keys are its notations.

The concepts come in an order that keeps each word's senses in rank, the commonest first, as far as one order can.
"""

import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

from onto_induce import files
from onto_induce.errors import InputError
from onto_induce.formats.building import assemble
from onto_induce.model import Concept, Definition, Label, Link, Thesaurus

Senses = dict[tuple[str, str], tuple[str, int, int]]  # by synset and lemma: the sense key, its rank, its count
_FILES = {"noun": "n", "verb": "v", "adj": "a", "adv": "r"}
_KEY_TYPES = dict(zip("12345", "nvars", strict=True))
_PLACES = (
    "/usr/share/wordnet",
    "/usr/share/wordnet-3.0/dict",
    "/usr/local/WordNet-3.0/dict",
    "/opt/homebrew/opt/wordnet/dict",
    "~/nltk_data/corpora/wordnet",
)
_EXAMPLES = re.compile(r'[;:,]\s*(e\.g\.,?\s*)?".*')


def database_in(folder: Path) -> Path | None:
    return next((place for place in (folder, folder / "dict") if (place / "data.noun").is_file()), None)


def installed() -> Path:
    """The copy that `WNSEARCHDIR` or `WNHOME` names, or else the one that a package manager put in place."""
    named = [os.environ[variable] for variable in ("WNSEARCHDIR", "WNHOME") if os.environ.get(variable)]
    for place in named or _PLACES:
        if found := database_in(Path(place).expanduser()):
            return found
    raise InputError(
        f"WordNet is not installed{f' in {named[0]}' if named else ''}. On Debian or Ubuntu, run `apt-get install "
        "wordnet-base wordnet-sense-index`. Elsewhere, download it from https://wordnet.princeton.edu and set "
        "WNSEARCHDIR to its dict folder, or give a WN-LMF file."
    )


def read_database(folder: Path) -> Thesaurus:
    texts = {path: files.read_text(path) for kind in _FILES if (path := folder / f"data.{kind}").is_file()}
    stated = re.search(r"WordNet (\d\.\d)", texts[folder / "data.noun"][:4000])
    version = stated[1] if stated else ""
    base = f"http://wordnet-rdf.princeton.edu/wn{version.replace('.', '')}/"
    senses = _senses(folder / "index.sense")
    concepts = [concept for path, text in texts.items() for concept in _synsets(text, path, base, senses)]
    ranked: dict[tuple[str, str], list[str]] = {}
    for synset, lemma in sorted(senses, key=lambda sense: senses[sense][1]):
        ranked.setdefault((lemma, synset[-1].replace("s", "a")), []).append(base + synset)
    thesaurus = assemble(base + "scheme", in_rank(concepts, ranked.values()))
    return replace(thesaurus, title=f"WordNet {version}".strip(), version=version)


def _lines(text: str) -> Iterator[tuple[int, str]]:
    """Without the licence, which is indented."""
    return ((number, line) for number, line in enumerate(text.splitlines(), 1) if line[:1].strip())


def _damaged(path: Path, number: int) -> InputError:
    return InputError(f"{path}, line {number}: is not in WordNet's database format. Install WordNet again.")


def _senses(path: Path) -> Senses:
    senses: Senses = {}
    for number, line in _lines(files.read_text(path) if path.is_file() else ""):
        try:
            key, offset, rank, count = line.split()
            lemma, _, code = key.partition("%")
            senses[f"{offset}-{_KEY_TYPES[code[:1]]}", lemma] = key, int(rank), int(count)
        except (ValueError, KeyError) as error:
            raise _damaged(path, number) from error
    return senses


def _synsets(text: str, path: Path, base: str, senses: Senses) -> Iterator[Concept]:
    for number, line in _lines(text):
        try:
            yield _synset(line, base, senses)
        except (ValueError, IndexError) as error:
            raise _damaged(path, number) from error


def _synset(line: str, base: str, senses: Senses) -> Concept:
    head, gloss = line.split("|", 1)
    fields = head.split()
    synset, end = f"{int(fields[0]):08}-{fields[2]}", 4 + 2 * int(fields[3], 16)
    words = [re.sub(r"\((a|p|ip)\)$", "", word) if word[-1] == ")" else word for word in fields[4:end:2]]
    pointers = range(end + 1, end + 1 + 4 * int(fields[end]), 4)
    found = [senses[sense] for word in words if (sense := (synset, word.lower())) in senses]
    return Concept(
        base + synset,
        tuple(Label(word.replace("_", " "), "en", "alt" if at else "pref") for at, word in enumerate(words)),
        (Definition(_EXAMPLES.sub("", gloss).strip(), "en"),),
        tuple(Link(f"{base}{fields[at + 1]}-{fields[at + 2]}") for at in pointers if fields[at] in ("@", "@i")),
        notations=tuple(key for key, _, _ in found),
        frequency=sum(count for _, _, count in set(found)) or None,
    )


def in_rank(concepts: Iterable[Concept], rankings: Iterable[list[str]]) -> Iterator[Concept]:
    """Each concept after those that outrank it as a sense of some word, except where words disagree."""
    waiting = {concept.iri: concept for concept in concepts}
    outranked_by: dict[str, list[str]] = {}
    for ranking in rankings:
        for first, second in pairwise(ranking):
            outranked_by.setdefault(second, []).append(first)
    for start in list(waiting):
        path = [waiting.pop(start)] if start in waiting else []
        while path:
            before = next((iri for iri in outranked_by.get(path[-1].iri, ()) if iri in waiting), None)
            if before:
                path.append(waiting.pop(before))
            else:
                yield path.pop()
