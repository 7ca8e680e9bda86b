"""RDF statements looked up by subject, and the confidence and evidence that they carry."""

from collections.abc import Iterable, Iterator, Mapping
from math import isfinite

from onto_induce.formats import annotations as oi
from onto_induce.formats.namespaces import RDF, TYPE
from onto_induce.formats.nodes import Statement, Text
from onto_induce.model import Evidence, Support

Pairs = list[tuple[str, str | Text]]


class Graph:
    """Statements by subject, in the order of the file."""

    def __init__(self, statements: Iterable[Statement]) -> None:
        self.nodes: dict[str, Pairs] = {}
        self.members: dict[str | Text, dict[str, None]] = {}
        for subject, predicate, value in statements:
            self.nodes.setdefault(subject, []).append((predicate, value))
            if predicate == TYPE:
                self.members.setdefault(value, {})[subject] = None

    def typed(self, kinds: Iterable[str]) -> list[str]:
        return list({iri: None for kind in sorted(kinds) for iri in self.members.get(kind, ())})

    def values(self, subject: str, *predicates: str) -> list[str | Text]:
        """The values of the first predicate, then those of the next."""
        pairs = self.nodes.get(subject, ())
        return [value for wanted in predicates for predicate, value in pairs if predicate == wanted]

    def iris(self, subject: str, *predicates: str) -> list[str]:
        return [value for value in self.values(subject, *predicates) if isinstance(value, str)]

    def texts(self, subject: str, *predicates: str) -> list[Text]:
        return [value for value in self.values(subject, *predicates) if isinstance(value, Text)]

    def items(self, cell: str) -> Iterator[str]:
        """The resources in an RDF list."""
        seen = set()
        while cell not in seen and cell in self.nodes:
            seen.add(cell)
            yield from self.iris(cell, RDF + "first")
            cell = next(iter(self.iris(cell, RDF + "rest")), cell)


def _number(value: object) -> float | None:
    try:
        return number if isinstance(value, Text) and isfinite(number := float(value.value)) else None
    except ValueError:
        return None


def as_integer(value: object) -> int | None:
    return None if value is None or (number := _number(value)) is None else int(number)


def as_text(value: object) -> Text:
    return value if isinstance(value, Text) else Text(value if isinstance(value, str) else "")


def _evidence(pairs: Pairs) -> Evidence:
    get = dict(pairs).get
    quote, method, document = as_text(get(oi.QUOTE)), as_text(get(oi.METHOD)), as_text(get(oi.DOCUMENT))
    return Evidence(method.value, quote.value, document.value, as_integer(get(oi.OFFSET)), quote.lang)


def support_of(graph: Graph, subject: str, last: Mapping[str, str | Text]) -> Support | None:
    if oi.CONFIDENCE not in last or (confidence := _number(last[oi.CONFIDENCE])) is None:
        return None
    evidence = tuple(_evidence(graph.nodes.get(node, [])) for node in graph.iris(subject, oi.EVIDENCE))
    return Support(confidence, evidence, "curated" if as_text(last.get(oi.STATUS)).value == "curated" else "induced")


def statement_supports(graph: Graph) -> dict[tuple[object, ...], Support | None]:
    """By the statement that each annotates."""
    axioms = ((axiom, dict(graph.nodes[axiom])) for axiom in graph.typed([oi.AXIOM]))
    return {
        (last.get(oi.SOURCE), last.get(oi.PROPERTY), last.get(oi.TARGET)): support_of(graph, axiom, last)
        for axiom, last in axioms
        if oi.CONFIDENCE in last
    }
