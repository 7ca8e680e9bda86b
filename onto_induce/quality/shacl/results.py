"""Validation results, and the standard SHACL report made of them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import count
from typing import NamedTuple

from pyoxigraph import BlankNode, Literal, NamedNode, Triple

from onto_induce.quality.shacl.graph import RDF, SH, Graph, Path, Term


class Result(NamedTuple):
    """One `sh:ValidationResult`."""

    shape: Term
    component: Term
    focus: Term
    value: Term
    path: Path | None
    severity: Term
    message: Term


def path_of(graph: Graph, node: Term) -> Path:
    """The SHACL property path that starts at `node`."""
    if isinstance(node, NamedNode):
        return node
    if members := graph.value(node, SH.alternativePath):
        return ("alternative", *(path_of(graph, member) for member in graph.items(members)))
    for operator in ("inverse", "oneOrMore", "zeroOrMore", "zeroOrOne"):
        if inner := graph.value(node, SH[f"{operator}Path"]):
            return (operator, path_of(graph, inner))
    return ("sequence", *(path_of(graph, member) for member in graph.items(node)))


def report_triples(results: Iterable[Result], conforms: bool) -> list[Triple]:
    """Blank nodes are numbered as they appear, so the same results give the same bytes."""
    numbers = count(1)
    structure: list[Triple] = []
    blanks: dict[Term, BlankNode] = defaultdict(lambda: BlankNode(f"b{next(numbers)}"))

    def node(*properties: tuple[NamedNode, Term]) -> BlankNode:
        subject = BlankNode(f"b{next(numbers)}")
        for predicate, value in properties:
            if value is not None:
                structure.append(Triple(subject, predicate, value))
        return subject

    def listed(paths: list[Path]) -> Term:
        return node((RDF.first, written(paths[0])), (RDF.rest, listed(paths[1:]))) if paths else RDF.nil

    def written(path: Path | None) -> Term:
        match path:
            case ("sequence", *paths):
                return listed(paths)
            case ("alternative", *paths):
                return node((SH.alternativePath, listed(paths)))
            case (operator, inner):
                return node((SH[f"{operator}Path"], written(inner)))
        return path

    def properties(result: Result) -> Iterator[tuple[NamedNode, Term]]:
        yield from [(RDF.type, SH.ValidationResult), (SH.resultSeverity, result.severity)]
        for predicate, term in [(SH.focusNode, result.focus), (SH.value, result.value), (SH.sourceShape, result.shape)]:
            yield predicate, blanks[term] if isinstance(term, BlankNode) else term
        yield from [(SH.resultPath, written(result.path)), (SH.resultMessage, result.message)]
        yield SH.sourceConstraintComponent, result.component

    links = [(SH.result, node(*properties(result))) for result in results]
    verdict = [(RDF.type, SH.ValidationReport), (SH.conforms, Literal(conforms))]
    head: list[tuple[NamedNode, Term]] = [*verdict, (SH.conformanceDisallows, SH.Violation), *links]
    return [*(Triple(BlankNode("report"), *pair) for pair in head), *structure]
