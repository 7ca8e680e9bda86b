"""Evidence from the words of two labels: a lung cancer is a cancer, and biochemistry is chemistry."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from scipy.sparse import csr_array

from onto_induce.analysis.matrices import sparse
from onto_induce.analysis.taxonomy.domain import Domain, Name
from onto_induce.text.language import Kind, Language, language_data

Words = tuple[str, ...]
RELATIONS = ("head", "synonym_head", "same_head", "compound", "modifier")
_DESIGNATOR = re.compile(r"\w{0,2}\d\w{0,3}|[ivx]{1,4}[a-d]?|\w|\W")  # "2", "1a", "iv", "b"
_SHORTEST_PART = 3  # letters on each side of the joint of a compound


def nucleus(words: Words, language: Language) -> Words:
    """A label without what follows its head: "risk of fire" gives "risk", and "ataxia type 2" "ataxia"."""
    if len(words) == 1:
        return words
    stops = (n for n, word in enumerate(words[1:-1], 1) if language.function_words.get(word) == Kind.PREPOSITION)
    words = words[: next(stops, len(words))]
    words = words[: next((n for n in range(1, len(words) - 1) if _numbers(words[n], words[n + 1], language)), None)]
    while len(words) > 1 and _DESIGNATOR.fullmatch(words[-1]):
        words = words[:-1]
    return words


def _numbers(word: str, following: str, language: Language) -> bool:
    return (
        bool(_DESIGNATOR.fullmatch(following)) and word in language_data(language.code, "taxonomy")["numbered"].split()
    )


def head_word(words: Words, language: Language) -> str:
    return words[0] if language.head_first else nucleus(words, language)[-1]


def _headed_parts(words: Words, language: Language) -> Iterator[Words]:
    """The shorter runs of words that hold the head."""
    head = 0 if language.head_first else len(nucleus(words, language)) - 1
    for first in range(head + 1):
        for stop in range(head + 1, len(words) + 1):
            if stop - first < len(words):
                yield words[first:stop]


def _endings(word: str) -> list[str]:
    return [word[cut:] for cut in range(_SHORTEST_PART, len(word) - _SHORTEST_PART + 1)]


def _by_rarest_word(names: Sequence[Name]) -> dict[str, list[int]]:
    counts = Counter(word for name in names for word in name.words)
    filed = defaultdict(list)
    for n, name in enumerate(names):
        filed[min(name.words, key=counts.__getitem__)].append(n)
    return filed


def _relations(domain: Domain) -> Iterator[tuple[str, int, int]]:
    names, language = domain.names, domain.language
    spelled = defaultdict(list)
    for name in names:
        spelled["".join(name.words)].append(name)
    filed = _by_rarest_word(names)
    heads = [head_word(name.words, language) for name in names]
    bags = [frozenset(name.words) for name in names]
    for name, head, bag in zip(names, heads, bags, strict=True):
        for part in _headed_parts(name.words, language):
            for other in spelled.get("".join(part), ()):
                yield "head" if name.preferred and other.preferred else "synonym_head", name.term, other.term
        for ending in _endings(head):
            yield from (("compound", name.term, other.term) for other in spelled.get(ending, ()))
        for n in (n for word in bag for n in filed.get(word, ()) if bags[n] < bag):
            yield "same_head" if heads[n] == head else "modifier", name.term, names[n].term


def label_relations(domain: Domain) -> dict[str, csr_array]:
    """For each of RELATIONS, the pairs whose labels stand in it. docs/taxonomy.md gives an example of each."""
    found: dict[str, set[tuple[int, int]]] = {relation: set() for relation in RELATIONS}
    for relation, child, parent in _relations(domain):
        if child != parent:
            found[relation].add((child, parent))
    return {
        relation: sparse([child for child, _ in pairs], [parent for _, parent in pairs], 1, domain.square)
        for relation, pairs in found.items()
    }
