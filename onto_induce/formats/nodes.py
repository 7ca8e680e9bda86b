"""RDF as plain Python values, which are several times cheaper to build and to look through than a library's terms.

An IRI is a string, a shared blank node is a string that starts with `_:`, a literal is a `Text`,
and a blank node that only one statement mentions is the list of its own properties.
"""

import re
from collections.abc import Collection, Iterable, Iterator
from functools import cache, lru_cache
from typing import Any, NamedTuple, TypeAlias

import pyoxigraph as ox

from onto_induce.errors import InputError
from onto_induce.formats.namespaces import XSD


class Text(NamedTuple):
    value: str
    lang: str = ""
    datatype: str = ""


Value: TypeAlias = "str | Text | Properties"
Properties: TypeAlias = list[tuple[str, Value]]
Node: TypeAlias = tuple[str, Properties]  # an empty subject is a blank node that nothing mentions
Statement: TypeAlias = tuple[str, str, str | Text]

TRUE = Text("true", "", XSD + "boolean")
_STRING = XSD + "string"
NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def clean(text: str) -> str:
    """With a space for each character that XML cannot hold, so that offsets still count and all syntaxes agree."""
    return text if text.isprintable() else NOT_IN_XML.sub(" ", text)


def quoted(text: str) -> str:
    """A string as Turtle and N-Triples write it."""
    text = text.replace("\\", "\\\\").replace('"', '\\"')
    if not text.isprintable():
        text = clean(text).replace("\n", "\\n").replace("\r", "\\r").replace("\t", "\\t")
    return f'"{text}"'


def checked_iri(iri: str) -> str:
    try:
        ox.NamedNode(iri)
    except ValueError as error:
        raise InputError(f"{iri!r} is not an IRI ({error}). Write one like https://example.org/terms/pump.") from error
    return iri


@lru_cache(maxsize=1024)
def checked_lang(lang: str) -> str:
    try:
        ox.Literal("", language=lang)
    except ValueError as error:
        raise InputError(f"{lang!r} is not a language tag. Write one like en or en-GB.") from error
    return lang


def statements(triples: Iterable[ox.Triple | ox.Quad]) -> Iterator[Statement]:
    """Plain statements, with blank nodes numbered as they come. RDF 1.2 triple terms have no plain form."""
    blanks: dict[str, str] = {}

    def blank(node: ox.BlankNode) -> str:
        return blanks.setdefault(node.value, f"_:x{len(blanks) + 1}")

    for triple in triples:
        subject, term = triple.subject, triple.object
        value: str | Text
        if type(term) is ox.NamedNode:
            value = term.value
        elif type(term) is ox.Literal:
            datatype = "" if (lang := term.language) else term.datatype.value
            value = Text(term.value, lang or "", "" if datatype == _STRING else datatype)
        elif type(term) is ox.BlankNode:
            value = blank(term)
        else:
            continue
        name = blank(subject) if type(subject) is ox.BlankNode else subject.value  # type: ignore[union-attr]
        yield name, triple.predicate.value, value


def _term(value: str | Text) -> Any:
    if isinstance(value, str):
        return ox.BlankNode(value[2:]) if value.startswith("_:") else ox.NamedNode(value)
    if value.lang:
        return ox.Literal(clean(value.value), language=value.lang)
    return ox.Literal(clean(value.value), datatype=ox.NamedNode(value.datatype) if value.datatype else None)


def terms(nodes: Iterable[Node], predicates: Collection[ox.NamedNode]) -> Iterator[tuple[Any, ox.NamedNode, Any]]:
    """The triples with these predicates that a parser would read, if the nodes were written."""
    wanted, term = {predicate.value: predicate for predicate in predicates}, cache(_term)
    todo = [(term(subject) if subject else ox.BlankNode(), properties) for subject, properties in nodes]
    for subject, properties in todo:
        for predicate, value in properties:
            if isinstance(value, list):
                todo.append((nested := ox.BlankNode(), value))
            if predicate in wanted:
                yield subject, wanted[predicate], nested if isinstance(value, list) else term(value)


def grouped(found: Iterable[Statement]) -> dict[str, Properties]:
    """The properties of each subject, in the order given."""
    nodes: dict[str, Properties] = {}
    for subject, predicate, value in found:
        nodes.setdefault(subject, []).append((predicate, value))
    return nodes
