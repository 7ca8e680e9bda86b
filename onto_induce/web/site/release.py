"""What a site publishes: all of the source's statements, and the thesaurus that they describe."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from onto_induce import hierarchy
from onto_induce.errors import InputError
from onto_induce.files import PathLike
from onto_induce.formats import annotations, rdf_reader, skos, syntaxes
from onto_induce.formats.building import file_iri, file_title
from onto_induce.formats.graph import Graph
from onto_induce.formats.loading import RdfSource, open_source
from onto_induce.formats.namespaces import DCTERMS, OWL, PREFIXES, RDF, SKOS, SKOSXL, TYPE
from onto_induce.formats.nodes import Node, Properties, Statement, Text, statements
from onto_induce.model import Thesaurus
from onto_induce.web.site.layout import Layout, base_of, lay_out

_INVERSES = {SKOS + "broader": SKOS + "narrower", SKOS + "narrower": SKOS + "broader"}
_DEEPEST_NESTING = 4


@dataclass(frozen=True)
class Release:
    thesaurus: Thesaurus
    statements: Sequence[Statement]
    graph: Graph  # the same statements, by subject
    extra: Sequence[Statement] = ()  # those of the user's own, which go into the OWL file too

    @cached_property
    def children(self) -> dict[str, list[str]]:
        return hierarchy.children(self.thesaurus)

    @cached_property
    def layout(self) -> Layout:
        concepts = self.thesaurus.concepts
        others = (iri for iri in self.graph.nodes if not iri.startswith("_:") and not self._is_part(iri))
        return lay_out(base_of(concepts), concepts, [self.thesaurus.iri, *others])

    @cached_property
    def prefixes(self) -> dict[str, str]:
        return {"": self.layout.base, **PREFIXES, "skosxl": SKOSXL}

    @cached_property
    def _mentions(self) -> Counter[object]:
        return Counter(value for *_, value in self.statements if isinstance(value, str) and value.startswith("_:"))

    @cached_property
    def _about(self) -> dict[object, list[str]]:
        """The axioms that annotate each subject's statements."""
        return hierarchy.inverse(
            {a: self.graph.iris(a, annotations.SOURCE) for a in self.graph.typed([annotations.AXIOM])}
        )  # type: ignore[return-value]

    @cached_property
    def _inbound(self) -> dict[str, list[Node]]:
        """Hierarchy links that only their other end states."""
        links = {statement: None for statement in self.statements if statement[1] in _INVERSES}
        found: dict[str, list[Node]] = {}
        for subject, predicate, target in links:
            if isinstance(target, str) and (target, _INVERSES[predicate], subject) not in links:
                found.setdefault(target, []).append((subject, [(predicate, target)]))
        return found

    def _is_part(self, node: str) -> bool:
        """Whether a node means nothing without the concept that has it: a blank node, a label or a note."""
        if node.startswith("_:"):
            return True
        return node not in self.thesaurus.concepts and bool(
            self.graph.values(node, SKOSXL + "literalForm", RDF + "value")
        )

    def _nested(self, subject: str, seen: set[str], todo: list[str], depth: int = 0) -> Properties:
        """A subject's properties, with the blank nodes that only it mentions inside them. Other parts join `todo`."""
        properties: Properties = []
        for predicate, value in self.graph.nodes.get(subject, ()):
            if isinstance(value, str) and value not in seen and value in self._parts:
                seen.add(value)
                if self._mentions[value] == 1 and depth < _DEEPEST_NESTING:
                    properties.append((predicate, self._nested(value, seen, todo, depth + 1)))
                    continue
                todo.append(value)
            properties.append((predicate, value))
        return properties

    @cached_property
    def _parts(self) -> set[str]:
        return set(filter(self._is_part, self.graph.nodes))

    def _closure(self, subjects: Iterable[str], seen: set[str]) -> Iterator[Node]:
        for start in subjects:
            todo = [] if start in seen else [start]
            seen.add(start)
            for subject in todo:
                if properties := self._nested(subject, seen, todo):
                    yield "" if subject.startswith("_:") and not self._mentions[subject] else subject, properties

    def description(self, iri: str) -> list[Node]:
        """All that is said of one resource."""
        return [*self._closure([iri, *self._about.get(iri, ())], set()), *self._inbound.get(iri, ())]

    @cached_property
    def nodes(self) -> list[Node]:
        """Every statement. Blank nodes that others mention come last, in case nothing has taken them in."""
        return list(self._closure(sorted(self.graph.nodes, key=lambda node: self._mentions[node] > 0), set()))

    def write(self, nodes: Iterable[Node], syntax: str) -> bytes:
        return syntaxes.write(nodes, syntax, self.prefixes)


def read_skos(source: PathLike, context: PathLike | None, dialect: str | None) -> list[Statement]:
    """A SKOS file's own statements, each once. Any other ontology is turned into SKOS."""
    opened = open_source(source, context=context, dialect=dialect)
    if isinstance(opened, RdfSource):
        graph = Graph(stated := list(dict.fromkeys(statements(opened.triples))))
        if not rdf_reader.holds_classes(graph):
            return stated
        opened = opened.thesaurus(graph)
    return list(statements(skos.triples(opened)))


def release_of(stated: Sequence[Statement], extra: Sequence[Statement], source: PathLike) -> Release:
    """A file that names no scheme gets its base IRI as one, and its own name as the title."""
    graph = Graph(stated)
    thesaurus = rdf_reader.read(graph, file_iri(source))
    if not thesaurus.concepts:
        raise InputError(f"{source}: holds no concepts, so there is nothing to publish.")
    iri = (
        base_of(thesaurus.concepts)
        if thesaurus.iri == file_iri(source) and thesaurus.iri not in graph.nodes
        else thesaurus.iri
    )
    return Release(replace(thesaurus, iri=iri, title=thesaurus.title or file_title(source)), stated, graph, extra)


def stamped(release: Release, *, title: str, license: str, version: str) -> Release:
    """With the title, the licence and the version that the publisher gives in place of the source's own."""
    scheme = release.thesaurus.iri
    given: dict[str, str | Text] = {DCTERMS + "license": license} if license else {}
    given |= {OWL + "versionInfo": Text(version)} if version else {}
    given |= {DCTERMS + "title": annotations.in_main_language(title, release.thesaurus)} if title else {}
    if not given:
        return release
    heads = {scheme, *release.graph.typed([OWL + "Ontology"])}
    kept = [statement for statement in release.statements if not (statement[1] in given and statement[0] in heads)]
    if scheme not in release.graph.nodes:
        given[TYPE] = SKOS + "ConceptScheme"
    old = release.thesaurus
    thesaurus = replace(old, title=title or old.title, license=license or old.license, version=version or old.version)
    kept += [(scheme, predicate, value) for predicate, value in given.items()]
    return Release(thesaurus, kept, Graph(kept), release.extra)
