"""What an acronym stands for in each document, which is the surest sign of its sense."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

import numpy as np
from rapidfuzz import fuzz

from onto_induce.analysis.acronyms import Acronym
from onto_induce.analysis.contexts import Contexts, contexts_of
from onto_induce.text.lemmas import without_accents
from onto_induce.text.mentions import find

_ALIKE = 94  # percent
_STEM = 4  # letters
_LONGEST = 8  # characters


def is_acronym(form: str) -> bool:
    return len(form) <= _LONGEST and sum(map(str.isupper, form)) >= 2


def _wordings(longs: Iterable[str]) -> dict[str, list[str]]:
    """Long forms, grouped under the commonest wording of each name."""
    counts = Counter(longs)
    groups: dict[str, list[str]] = defaultdict(list)
    for long in sorted(counts, key=lambda long: (-counts[long], long.swapcase())):
        groups[next((name for name in groups if _alike(long, name)), long)].append(long)
    return groups


def _alike(one: str, other: str) -> bool:
    """Wordings of one name differ in their spacing, their endings or an added word."""
    words = [re.findall(r"\w+", without_accents(long.lower())) for long in (one, other)]
    mine, theirs = ({word[:_STEM] for word in own} for own in words)
    return mine <= theirs or theirs <= mine or fuzz.ratio(*map("".join, words)) >= _ALIKE


def expansions(terms: Sequence[Contexts], acronyms: Iterable[Acronym]) -> list[list[str]]:
    """For each context of each term, the long form that its document uses most, or "". The terms share one index."""
    found = [[""] * len(contexts) for contexts in terms]
    spelled = defaultdict(list)
    for acronym in acronyms:
        spelled[acronym.short.text.removesuffix("s")].append(acronym)
    names = [(n, *group) for n, term in enumerate(terms) for group in _wordings(_own(term, spelled)).items()]
    if not names:
        return found
    index = terms[0].index
    uses: dict[int, list] = defaultdict(list)
    for (n, name, _), long in zip(names, contexts_of(index, find(index, [forms for *_, forms in names])), strict=True):
        uses[n].append((name, np.bincount(long.documents, minlength=len(index.documents))[terms[n].documents]))
    for n, named in uses.items():
        counts = np.array([np.zeros(len(terms[n])), *(count for _, count in named)])
        found[n] = [["", *(name for name, _ in named)][best] for best in counts.argmax(axis=0)]
    return found


def _own(contexts: Contexts, spelled: dict[str, list[Acronym]]) -> list[str]:
    """The long forms that the term's own documents give it."""
    shorts = sorted({form.removesuffix("s") for form in set(contexts.forms)} & spelled.keys())
    documents = {contexts.index.documents[n].id for n in contexts.documents.tolist()} if shorts else set()
    return [acronym.long.text for short in shorts for acronym in spelled[short] if acronym.document in documents]
