"""Turns SHACL results into findings that a curator can read: one for each thing to fix, named by its label."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal

import pyoxigraph as ox

from onto_induce.formats import rdf
from onto_induce.quality.shacl.graph import CHECK, DCTERMS, OI, OWL, RDFS, SH, SKOS, XSD, Graph, Term
from onto_induce.quality.shacl.results import Result, report_triples
from onto_induce.quality.shacl.setwise import clashing

Severity = Literal["violation", "warning", "info"]
_SEVERITIES: dict[Term, Severity] = {SH.Violation: "violation", SH.Warning: "warning", SH.Info: "info"}
_LABELS = (SKOS.prefLabel, RDFS.label, DCTERMS.title, SKOS.altLabel)
_STATEMENT = (OWL.annotatedSource, OWL.annotatedProperty, OWL.annotatedTarget)
NAMING = {*_LABELS, *_STATEMENT, OI.evidence}


@dataclass(frozen=True, slots=True)
class Finding:
    """One thing to fix."""

    check: str  # S13, cycle, orphan..., or the name of a user's shape
    severity: Severity
    message: str
    focus: str  # the IRI at fault; empty for a label or a blank node
    name: str  # what a person calls the focus
    values: tuple[str, ...] = ()  # the labels, or the other concepts, that are at fault
    unit: str = "concept"  # what one finding of this check is: a concept, a link, a label...


@dataclass(frozen=True, slots=True)
class Report:
    """Data conforms when it has no violation. Violations come first among the findings."""

    conforms: bool
    findings: tuple[Finding, ...]
    concepts: int = 0  # SKOS concepts or, if there are none, named classes
    results: tuple[Result, ...] = field(default=(), repr=False, compare=False)

    @property
    def violations(self) -> tuple[Finding, ...]:
        return tuple(finding for finding in self.findings if finding.severity == "violation")

    @property
    def warnings(self) -> tuple[Finding, ...]:
        return tuple(finding for finding in self.findings if finding.severity != "violation")

    def counts(self) -> dict[str, int]:
        """The number of findings of each check that has some."""
        return dict(Counter(finding.check for finding in self.findings))

    def shacl(self, syntax: str = "turtle") -> bytes:
        """The standard `sh:ValidationReport`, in `turtle`, `rdfxml`, `ntriples` or `jsonld`."""
        prefixes = {"sh": SH.base, "check": CHECK.base, "skos": SKOS.base, "oi": OI.base}
        return rdf.serialize(report_triples(self.results, self.conforms), syntax, prefixes)


def summarize(results: Iterable[Result], shapes: Graph, data: Graph, concepts: int) -> Report:
    def order(result: Result) -> tuple[object, ...]:
        terms = (result.focus, result.value, result.shape, result.component, result.message)
        severity = list(_SEVERITIES.values()).index(_severity(result))
        return severity, _natural(_check(result)), name(data, result.focus).casefold(), *map(_stable, terms)

    ordered = sorted(set(results), key=order)
    groups: dict[object, list[Result]] = {}
    for result in ordered:
        ends = {result.focus, result.value} if _unit(shapes, result) in ("link", "label") else {result.focus}
        groups.setdefault((_check(result), result.severity, result.message, frozenset(ends)), []).append(result)
    findings = tuple(_finding(group, shapes, data) for group in groups.values())
    return Report(all(finding.severity != "violation" for finding in findings), findings, concepts, tuple(ordered))


def name(data: Graph, term: Term) -> str:
    """A resource's label, a literal as Turtle spells it, or the statement that a blank node annotates."""
    if isinstance(term, ox.Literal):
        is_text = term.language or term.datatype == XSD.string
        return f'"{term.value}"' + (f"@{term.language}" if term.language else "") if is_text else term.value
    for predicate in _LABELS:
        if labels := [text for text in data.values(term, predicate) if isinstance(text, ox.Literal) and text.value]:
            return min(labels, key=lambda label: (not (label.language or "en").startswith("en"), str(label))).value
    if isinstance(term, ox.NamedNode):
        return term.value
    holder = min(data.values(term, ("inverse", OI.evidence)), key=str, default=term)
    source, verb, target = (data.value(holder, predicate) for predicate in _STATEMENT)
    ends = [end if end and not isinstance(end, ox.BlankNode) else None for end in (source or holder, verb, target)]
    words = [_local(end) if end is verb else name(data, end) for end in ends if end]
    return ("evidence for " if holder != term else "") + (" ".join(words) or "a blank node")


def _finding(group: list[Result], shapes: Graph, data: Graph) -> Finding:
    first = group[0]
    faults = {value for result in group for value in _at_fault(result, data)}
    values = tuple(sorted(_full_name(data, value, among=faults | {first.focus}) for value in faults))
    message = first.message.value if first.message else f"Fails {_local(first.component)}."
    focus = first.focus.value if isinstance(first.focus, ox.NamedNode) else ""
    return Finding(
        _check(first), _severity(first), message, focus, name(data, first.focus), values, _unit(shapes, first)
    )


def _full_name(data: Graph, term: Term, among: set[Term]) -> str:
    """With the IRI where the label does not tell it from the others."""
    label = name(data, term)
    is_clear = not any(isinstance(other, ox.Literal) for other in among) or not isinstance(term, ox.NamedNode)
    return label if is_clear or label == term.value else f"{label} <{term.value}>"


def _at_fault(result: Result, data: Graph) -> set[Term]:
    """SHACL gives no value when there are too many of them, but a curator needs to see them."""
    if result.value is not None:
        return set() if result.path is None and result.value == result.focus else {result.value}
    if result.path is None or not _stable(result.shape).startswith(f"<{CHECK.base}"):
        return set()
    values = data.values(result.focus, result.path)
    return clashing(values) if result.component == SH.UniqueLangConstraintComponent else values


def _check(result: Result) -> str:
    if isinstance(result.shape, ox.NamedNode):
        local = _local(result.shape)
        return local.partition("-")[0] if result.shape.value.startswith(CHECK.base) else local
    constraint = _local(result.component).removesuffix("ConstraintComponent")
    return f"{_local(result.path)} {constraint}" if isinstance(result.path, ox.NamedNode) else constraint


def _severity(result: Result) -> Severity:
    return _SEVERITIES.get(result.severity, "violation")


def _unit(shapes: Graph, result: Result) -> str:
    if unit := shapes.value(result.shape, CHECK.counts):
        return str(unit.value)
    return "concept" if shapes.values(result.shape, SH.message) else "resource"


def _local(term: Term) -> str:
    return re.split(r"[/#]", term.value.rstrip("/#"))[-1]


def _natural(check: str) -> str:
    return re.sub(r"\d+", lambda digits: digits[0].zfill(6), check)


def _stable(term: Term) -> str:
    return "" if term is None or isinstance(term, ox.BlankNode) else str(term)
