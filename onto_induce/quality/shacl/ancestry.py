"""Answers "is this an ancestor of that?" without listing the ancestors, which takes quadratic time in a deep tree."""

from collections.abc import Collection, Hashable, Iterator, Mapping
from typing import Generic, TypeVar

from onto_induce.hierarchy import inverse

Node = TypeVar("Node", bound=Hashable)


class Ancestry(Generic[Node]):
    """Interval labels over the strongly connected components of a hierarchy, in depth-first post-order.

    What lies below a component has numbers from `lowest` to its own. Those from `first` on were found through it
    and are surely below it, so a search is needed only for the ones in between.
    """

    def __init__(self, above: Mapping[Node, Collection[Node]]) -> None:
        below = inverse(above)
        self._above = above
        self._number: dict[Node, int] = {}
        self._first: list[int] = []
        self._lowest: list[int] = []
        for members, first in _components(below, starts=[*(node for node in below if not above.get(node)), *below]):
            self._number.update(dict.fromkeys(members, len(self._first)))
            self._first.append(first)
            self._lowest.append(first)
            children = (child for member in members for child in below.get(member, ()))
            self._lowest[-1] = min([first, *(self._lowest[self._number[child]] for child in children)])

    def is_above(self, ancestor: Node, node: Node) -> bool:
        """Whether one or more steps lead from `node` up to `ancestor`."""
        if (top := self._number.get(ancestor)) is None:
            return False
        seen, todo = set(), list(self._above.get(node, ()))
        while todo:
            number = self._number[step := todo.pop()]
            if self._first[top] <= number <= top:
                return True
            if self._lowest[top] <= number <= top and step not in seen:
                seen.add(step)
                todo += self._above.get(step, ())
        return False


def _components(edges: Mapping[Node, list[Node]], starts: list[Node]) -> Iterator[tuple[list[Node], int]]:
    """Tarjan's algorithm without recursion: each component, and how many were complete when it was entered."""
    low: dict[Node, float] = {}
    pending: list[Node] = []
    complete = 0

    def enter(node: Node) -> tuple[Node, Iterator[Node], int, int]:
        low[node] = len(pending)
        pending.append(node)
        return node, iter(edges.get(node, ())), len(pending) - 1, complete

    for start in starts:
        path = [] if start in low else [enter(start)]
        while path:
            node, children, position, before = path[-1]
            for child in children:
                if child not in low:
                    path.append(enter(child))
                    break
                low[node] = min(low[node], low[child])
            else:
                path.pop()
                if low[node] < position:
                    low[path[-1][0]] = min(low[path[-1][0]], low[node])
                    continue
                members, pending[position:] = pending[position:], []
                low.update(dict.fromkeys(members, float("inf")))
                complete += 1
                yield members, before
