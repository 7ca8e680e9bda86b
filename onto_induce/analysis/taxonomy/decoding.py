"""From scored pairs to a hierarchy with no cycle and no link that other links imply.

Terms choose their parents from the top down. A link is taken when it is expected to do more good than harm: as a
direct link, and through the ancestors that it gives to the term and to all the terms below it.
"""

from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from onto_induce.analysis.arrays import Floats, Ints
from onto_induce.analysis.taxonomy.pairs import Pairs, present, strongest
from onto_induce.hierarchy import reachable, unimplied

# A statement raises the expected F1 when its probability is over half the F1 that is reached.
_BREAK_EVEN = 0.18
_ANCESTOR = 0.5  # what an ancestor is worth beside a direct link, as there are more of them
_TRUST, _TRUSTED = 0.3, 0.7  # a term's surest parent also gains or loses by how far it is over this probability
FURTHER_PARENT = 0.05  # what a link must gain for each parent that the term has already
_ROOT, _FEW = 0.3, 50  # a share and a number of terms: to lie under a term above more than both says little,
_ROOT_PARENT = 0.25  # so a leaf's link to it must be this likely to be direct
_IN_LINE = 0.6  # the probability that one of two parents is above the other, from which a term takes only one
_CERTAIN = 0.8  # a link this likely to be direct, as those of a reference are, is kept whatever it gains
_DEPTH = 8  # levels that count towards the size of a branch
_FAINT = 0.02  # a probability that is taken as none


@dataclass(frozen=True, eq=False)
class Scores:
    """For each pair, the probability that the parent is an ancestor of the child, and that it is a direct one."""

    pairs: Pairs
    ancestor: Floats
    direct: Floats

    def select(self, which: NDArray) -> Self:
        return type(self)(self.pairs.select(which), self.ancestor[which], self.direct[which])


class _Link(NamedTuple):
    number: int  # of its pair
    parent: int
    ancestor: float
    direct: float


class _Term:
    """`size` counts the term and those that will be placed below it, and `right` those that belong there."""

    def __init__(self, size: float, right: float, is_root: bool) -> None:
        self.size, self.right, self.is_root = size, right, is_root
        self.chances: dict[int, float] = {}  # that each candidate is an ancestor
        self.options: list[_Link] = []
        self.links: list[_Link] = []
        self.above: dict[int, float] = {}  # the ancestors that its links give it, with their probabilities

    def reached(self, link: _Link, parent: "_Term") -> dict[int, float]:
        """The ancestors that a link would add. Each is judged by the path to it and by its own pair."""
        found = {link.parent: link.ancestor}
        for higher, step in parent.above.items():
            own = self.chances.get(higher, 0)
            if higher not in self.above and (chance := (own + max(own, link.ancestor * step)) / 2) > _FAINT:
                found[higher] = chance
        return found

    def repeats(self, link: _Link, terms: list["_Term"]) -> bool:
        """Whether the term has the parent already, or one that may be in line with it, as near-synonyms seem to be."""
        if link.parent in self.above:
            return True
        parent = terms[link.parent]
        return any(
            old.parent not in parent.above
            and terms[old.parent].chances.get(link.parent, 0) + parent.chances.get(old.parent, 0) > _IN_LINE
            for old in self.links
        )

    def gain(self, link: _Link, terms: list["_Term"], further: float) -> float:
        parent = terms[link.parent]
        added = [chance for higher, chance in self.reached(link, parent).items() if not terms[higher].is_root]
        gain = link.direct - _BREAK_EVEN + _ANCESTOR * (self.right * sum(added) - self.size * _BREAK_EVEN * len(added))
        if not self.links:
            return gain + _TRUST * (link.ancestor - _TRUSTED)
        displaced = [old for old in self.links if old.parent in parent.above]
        gain -= further * (len(self.links) - len(displaced))
        return gain - sum(old.direct - _BREAK_EVEN + _TRUST * max(old.ancestor - link.ancestor, 0) for old in displaced)


def _branch_sizes(scores: Scores) -> tuple[Floats, Floats]:
    """If each term took its likeliest parent: the terms in each branch, and how many are expected to belong there."""
    best = scores.pairs.of(strongest(scores.pairs.matrix(scores.direct * scores.ancestor), 1)) > 0
    steps = scores.pairs.matrix(scores.ancestor * best).T.tocsr()
    size = right = np.ones(scores.pairs.size, np.float32)
    for _ in range(_DEPTH):
        size, right = 1 + present(steps) @ size, 1 + steps @ right
    return size, right


def _terms(scores: Scores, threshold: float, last_resort: float | None) -> list[_Term]:
    pairs, ancestor, direct = scores.pairs, scores.ancestor, scores.direct
    is_root = np.bincount(pairs.parent, ancestor, pairs.size) > max(_ROOT * pairs.size, _FEW)
    upward = ancestor > pairs.reverse(pairs.matrix(ancestor))
    telling = ~is_root[pairs.parent] | (direct >= _ROOT_PARENT)
    size, right = _branch_sizes(scores.select(upward & telling & (ancestor >= threshold) & (direct >= _BREAK_EVEN)))
    least = np.where(size > 1, threshold if last_resort is None else min(threshold, last_resort), threshold)
    allowed = upward & (ancestor >= least[pairs.child]) & (telling | (size[pairs.child] > 2))
    terms = list(map(_Term, size.tolist(), right.tolist(), is_root.tolist()))
    used = np.flatnonzero(allowed | (ancestor > _FAINT) & (size[pairs.parent] > 1))
    columns = pairs.child[used], allowed[used], used, pairs.parent[used], ancestor[used], direct[used]
    for child, is_allowed, number, parent, chance, directness in zip(*(own.tolist() for own in columns), strict=True):
        terms[child].chances[parent] = chance
        if is_allowed:
            terms[child].options.append(_Link(number, parent, chance, directness))
    return terms


def decode(scores: Scores, threshold: float, last_resort: float | None = None, further: float = FURTHER_PARENT) -> Ints:
    """The indexes of the pairs to keep. Each is an ancestor with a probability of `threshold` or more.

    For a term with a child to carry along, `last_resort` is enough.
    """
    terms = _terms(scores, threshold, last_resort)
    for term in sorted(terms, key=lambda term: -term.right):
        options = term.options
        while options := [link for link in options if not term.repeats(link, terms)]:
            gain, _, link = max((term.gain(link, terms, further), -link.number, link) for link in options)
            if gain <= 0:
                break
            term.above |= term.reached(link, terms[link.parent])
            term.links.append(link)
    certain = {link.number for term in terms for link in term.options if link.direct >= _CERTAIN}
    chosen = np.array(sorted(certain.union(link.number for term in terms for link in term.links)), np.int64)
    order = chosen[np.argsort(-(scores.direct * scores.ancestor)[chosen], kind="stable")]
    return arrange(scores.pairs, order)


def arrange(pairs: Pairs, order: Ints) -> Ints:
    """Take pairs in this order, but none that closes a cycle. Those that a longer path implies are then left out."""
    above: dict[int, dict[int, int]] = defaultdict(dict)
    for n, child, parent in zip(order.tolist(), pairs.child[order].tolist(), pairs.parent[order].tolist(), strict=True):
        if child not in reachable(above, parent):
            above[child][parent] = n
    return np.array(
        sorted(above[child][parent] for child in list(above) for parent in unimplied(above, child)), np.int64
    )
