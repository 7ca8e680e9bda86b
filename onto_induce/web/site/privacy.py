"""Keeps the corpus out of a release. It works on statements, so that a file is treated as a workspace is."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from onto_induce.formats import annotations as oi
from onto_induce.formats.graph import Graph
from onto_induce.formats.namespaces import OI, SKOS
from onto_induce.formats.nodes import Statement

_PRIVATE = {oi.QUOTE, oi.DOCUMENT, oi.OFFSET, OI + "setting"}  # settings name the user's files
_DEFINITION = SKOS + "definition"


@dataclass(frozen=True, slots=True)
class Withheld:
    """How many quotes, document names and quoted definitions were left out."""

    quotes: int = 0
    documents: int = 0
    definitions: int = 0


def _quoted_definitions(graph: Graph) -> Iterator[str]:
    """The axioms of definitions that no curator has accepted, unless their evidence shows that they quote nothing."""
    for axiom in graph.typed([oi.AXIOM]):
        statuses = {text.value for text in graph.texts(axiom, oi.STATUS)}
        if _DEFINITION in graph.iris(axiom, oi.PROPERTY) and "induced" in statuses:
            evidence = graph.iris(axiom, oi.EVIDENCE)
            if not evidence or any(graph.values(node, oi.QUOTE, oi.DOCUMENT) for node in evidence):
                yield axiom


def without_corpus(statements: Sequence[Statement]) -> tuple[list[Statement], Withheld]:
    graph = Graph(statements)
    axioms = list(_quoted_definitions(graph))
    nodes = {*axioms, *(node for axiom in axioms for node in graph.iris(axiom, oi.EVIDENCE))}
    definitions = {
        (subject, _DEFINITION, text)
        for axiom in axioms
        for subject in graph.iris(axiom, oi.SOURCE)
        for text in graph.values(axiom, oi.TARGET)
    }
    for axiom in graph.typed([oi.AXIOM]):  # an editor may have put a second axiom on the same definition
        last = dict(graph.nodes[axiom])
        if (last.get(oi.SOURCE), last.get(oi.PROPERTY), last.get(oi.TARGET)) in definitions:
            nodes.add(axiom)
    kept = [s for s in statements if s[1] not in _PRIVATE and s[0] not in nodes and s not in definitions]
    quotes = sum(predicate == oi.QUOTE for _, predicate, _ in statements)
    documents = {value for _, predicate, value in statements if predicate == oi.DOCUMENT}
    return kept, Withheld(quotes, len(documents), len(definitions))
