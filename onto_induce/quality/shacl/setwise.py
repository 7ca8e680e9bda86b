"""Runs the part of SHACL that `shapes/` uses, one shape against all of its nodes at a time.

It knows nothing of SKOS: the shapes alone say what is valid. A shape that uses more of SHACL than this is refused,
and tests hold the results equal to pySHACL's.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from decimal import Decimal
from functools import cache
from operator import ge, le

from pyoxigraph import BlankNode, Literal, NamedNode

from onto_induce.quality.shacl.ancestry import Ancestry
from onto_induce.quality.shacl.graph import RDF, RDFS, SH, XSD, Graph, Path, Term
from onto_induce.quality.shacl.results import Result, path_of

_TARGETS = ("targetClass", "targetSubjectsOf", "targetObjectsOf")
_ON_VALUES = ("class", "datatype", "nodeKind", "in", "pattern", "minInclusive", "maxInclusive", "not", "or", "and")
_ON_SETS = ("minCount", "maxCount", "qualifiedMaxCount", "uniqueLang", "hasValue")
_CONSTRAINTS = (*_ON_VALUES, "node", *_ON_SETS, "disjoint")
_PATHS = ("path", "inversePath", "alternativePath", "oneOrMorePath")
_RULES = ("rule", "order", "condition", "subject", "predicate", "object")
_KNOWN = {
    SH[name] for name in (*_TARGETS, *_CONSTRAINTS, *_PATHS, *_RULES, "qualifiedValueShape", "severity", "message")
}
_KINDS = {SH.Literal: (Literal,), SH.BlankNode: (BlankNode,), SH.BlankNodeOrIRI: (BlankNode, NamedNode)}
_WHOLE = ("integer", "int", "long", "short", "byte", "nonNegativeInteger", "positiveInteger")
_NUMBERS = {XSD.decimal: Decimal, XSD.double: float, XSD.float: float, **{XSD[name]: int for name in _WHOLE}}


def mentioned(shapes: Graph) -> set[NamedNode]:
    """Every predicate that Core shapes could look at. Triples with another predicate cannot change the result."""
    terms = (term for predicate in shapes.predicates() for term in shapes.objects(predicate))
    return {RDF.type, RDFS.subClassOf, *(term for term in terms if isinstance(term, NamedNode))}


def run(shapes: Graph, data: Graph) -> list[Result]:
    """Add what the shapes' rules infer to `data`, then validate it."""
    if unknown := {p.value for p in shapes.predicates() if p.value.startswith(SH.base) and p not in _KNOWN}:
        raise NotImplementedError(f"The set-wise engine does not know {', '.join(sorted(unknown))}.")
    engine = _Engine(shapes, data)
    for shape in sorted(shapes.relation(SH.rule), key=lambda shape: int(shapes.value(shape, SH.order).value)):
        engine.infer(shape)
    targeting = {shape for target in _TARGETS for shape in shapes.subjects(SH[target])}
    return [result for shape in targeting for result in engine.results(shape)]


class _Engine:
    def __init__(self, shapes: Graph, data: Graph) -> None:
        self.shapes, self.data = shapes, data
        self.ancestry = cache(lambda path: Ancestry(data.relation(path)))

    def targets(self, shape: Term) -> set[Term]:
        finders = zip(_TARGETS, (self.data.instances, self.data.subjects, self.data.objects), strict=True)
        return set().union(*(find(term) for name, find in finders for term in self.shapes.values(shape, SH[name])))

    def infer(self, shape: Term) -> None:
        """Apply triple rules about `sh:this`, whose object is a constant or a path."""
        for rule in self.shapes.values(shape, SH.rule):
            nodes, target = self.targets(shape), self.shapes.value(rule, SH.object)
            for condition in self.shapes.values(rule, SH.condition):
                nodes -= self.failing(condition, nodes)
            path = self.path(target)
            pairs = [(node, value) for node in nodes for value in (self.data.values(node, path) if path else [target])]
            self.data.add(self.shapes.value(rule, SH.predicate), pairs)

    def path(self, shape: Term) -> Path | None:
        node = self.shapes.value(shape, SH.path)
        return None if node is None else path_of(self.shapes, node)

    def results(self, shape: Term) -> Iterator[Result]:
        path, severity = self.path(shape), self.shapes.value(shape, SH.severity) or SH.Violation
        message = self.shapes.value(shape, SH.message)
        for name, focus, value in self.failures(shape, self.targets(shape)):
            component = SH[f"{name[0].upper()}{name[1:]}ConstraintComponent"]
            yield Result(shape, component, focus, value, path, severity, message)

    def failing(self, shape: Term, nodes: set[Term]) -> set[Term]:
        return {focus for _, focus, _ in self.failures(shape, nodes)}

    def failures(self, shape: Term, nodes: set[Term]) -> Iterator[tuple[str, Term, Term]]:
        path = self.path(shape)
        for name in _CONSTRAINTS if nodes else ():
            for argument in self.shapes.values(shape, SH[name]):
                yield from ((name, *breach) for breach in self.breaches(shape, path, name, argument, nodes))

    def breaches(
        self, shape: Term, path: Path | None, name: str, argument: Term, nodes: set[Term]
    ) -> Iterable[tuple[Term, Term]]:
        """The focus nodes that break one constraint, each with the value at fault if there is one."""
        if path is None:
            return ((node, node) for node in self.bad_values(name, argument, nodes))
        if name == "disjoint":
            others, reaches = self.data.relation(argument), self.reaches(path)
            return ((node, other) for node in others.keys() & nodes for other in others[node] if reaches(node, other))
        if isinstance(path, NamedNode) and self.plainly_holds(path, name, argument, nodes):
            return ()
        relation = self.data.relation(path)
        if name in _ON_SETS:
            return ((node, None) for node in self.bad_sets(shape, name, argument, nodes, relation))
        held = [(node, values) for node in nodes if (values := relation.get(node))]
        bad = self.bad_values(name, argument, set().union(*(values for _, values in held)))
        return ((node, value) for node, values in held for value in values & bad) if bad else ()

    def plainly_holds(self, predicate: NamedNode, name: str, argument: Term, nodes: set[Term]) -> bool:
        """A look at all the uses of a predicate, which spares grouping them by node when all is well."""
        subjects = self.data.subjects(predicate)
        if name == "minCount":
            return argument.value == "1" and nodes.issubset(subjects)
        if name == "maxCount":
            return argument.value != "0" and len(set(subjects)) == len(subjects)
        return name not in _ON_SETS and not self.bad_values(name, argument, set(self.data.objects(predicate)))

    def reaches(self, path: Path) -> Callable[[Term, Term], bool]:
        """Tests one value at a time, so that a transitive path is never listed."""
        match path:
            case ("oneOrMore", ("inverse", step)):
                return lambda node, value: self.ancestry(step).is_above(node, value)
            case ("oneOrMore", step):
                return lambda node, value: self.ancestry(step).is_above(value, node)
            case ("sequence", first, ("oneOrMore", _) as rest):
                starts, reaches = self.data.relation(first), self.reaches(rest)
                return lambda node, value: any(reaches(start, value) for start in starts.get(node, ()))
        relation = self.data.relation(path)
        return lambda node, value: value in relation.get(node, ())

    def bad_sets(
        self, shape: Term, name: str, argument: Term, nodes: set[Term], relation: dict[Term, set[Term]]
    ) -> Iterable[Term]:
        if name == "hasValue":
            return (node for node in nodes if argument not in relation.get(node, ()))
        limit = 1 if name == "uniqueLang" else int(argument.value)
        if name == "minCount":
            return (node for node in nodes if len(relation.get(node, ())) < limit)
        crowded = {node: values for node, values in relation.items() if len(values) > limit and node in nodes}
        if name == "uniqueLang":
            return (node for node, values in crowded.items() if clashing(values))
        if name == "qualifiedMaxCount":
            bad = self.failing(self.shapes.value(shape, SH.qualifiedValueShape), set().union(*crowded.values()))
            return (node for node, values in crowded.items() if len(values - bad) > limit)
        return crowded

    def bad_values(self, name: str, argument: Term, values: set[Term]) -> set[Term]:
        match name:
            case "class":
                return values - self.data.instances(argument)
            case "in":
                return values - set(self.shapes.items(argument))
            case "node":
                return self.failing(argument, values)
            case "not":
                return values - self.failing(argument, values)
            case "and":
                return set().union(*(self.failing(member, values) for member in self.shapes.items(argument)))
            case "or":
                for member in self.shapes.items(argument):
                    values = self.failing(member, values)
                return values
        passes = _test(name, argument)
        return {value for value in values if not passes(value)}


def _test(name: str, argument: Term) -> Callable[[Term], object]:
    match name:
        case "nodeKind":
            kinds = _KINDS[argument]
            return lambda term: isinstance(term, kinds)
        case "datatype" if argument == XSD.string:
            return lambda term: isinstance(term, Literal) and term.datatype == argument
        case "pattern":
            search = re.compile(argument.value).search
            return lambda term: isinstance(term, Literal | NamedNode) and search(term.value)
        case "minInclusive" | "maxInclusive":
            return lambda term: _compares(term, ge if name == "minInclusive" else le, int(argument.value))
    raise NotImplementedError(f"The set-wise engine does not know this use of sh:{name}.")


def _compares(term: Term, compare: Callable[[Term, int], bool], bound: int) -> bool:
    try:
        return isinstance(term, Literal) and compare(_NUMBERS[term.datatype](term.value), bound)
    except (KeyError, ValueError, ArithmeticError):
        return False


def clashing(values: Iterable[Term]) -> set[Term]:
    """The literals that share their language tag with another."""
    tagged = [value for value in values if isinstance(value, Literal) and value.language]
    uses = Counter(value.language for value in tagged)
    return {value for value in tagged if uses[value.language] > 1}
