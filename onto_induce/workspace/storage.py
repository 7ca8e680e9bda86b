"""Drafts and thesauri as JSON, a concept a line. Values are lists in the order of their fields."""

import json
from collections.abc import Iterator
from dataclasses import fields, is_dataclass, replace
from functools import cache
from operator import attrgetter
from typing import Any

from onto_induce import model
from onto_induce.model import Concept, Draft, Support, Thesaurus

VERSION = 1


@cache
def _values(kind: Any) -> Any:
    return attrgetter(*(field.name for field in fields(kind))) if is_dataclass(kind) else kind.item  # a NumPy number


def _plain(value: Any) -> Any:
    return _values(value.__class__)(value)


def _lines(draft: Draft) -> Iterator[object]:
    yield VERSION, len(draft.thesaurus.concepts)
    yield replace(draft.thesaurus, concepts={})
    yield draft.suggestions
    yield dict(draft.keys)
    yield from draft.thesaurus.concepts.values()


def dumps(draft: Draft) -> bytes:
    encode = json.JSONEncoder(default=_plain, separators=(",", ":"), check_circular=False).encode
    return "".join(f"{encode(line)}\n" for line in _lines(draft)).encode()


def _support(row: Any) -> Support | None:
    return row and Support(row[0], tuple([model.Evidence(*evidence) for evidence in row[1]]), *row[2:])


def _statements(kind: Any, rows: Any, at: int) -> Any:
    """Values whose field number `at` is their support."""
    return tuple([kind(*row[:at], _support(row[at]), *row[at + 1 :]) for row in rows])


def _frozen(value: Any) -> Any:
    return tuple(map(_frozen, value)) if isinstance(value, list) else value


def _concept(row: Any) -> Concept:
    iri, labels, definitions, broader, related, matches, support, *rest = row
    return Concept(
        iri,
        _statements(model.Label, labels, 3),
        _statements(model.Definition, definitions, 2),
        _statements(model.Link, broader, 1),
        _statements(model.Link, related, 1),
        _statements(model.Match, matches, 2),
        _support(support),
        *map(_frozen, rest),
    )


def loads(data: bytes) -> Draft | None:
    """The stored draft, or None if it is damaged or from another release."""
    try:
        version, scheme, suggestions, keys, *rows = map(json.loads, data.splitlines())
        if version != [VERSION, len(rows)]:
            return None
        head = Thesaurus(*map(_frozen, scheme))
        stored: Any = head.collections
        groups = tuple(model.Collection(iri, _statements(model.Label, names, 3), rest) for iri, names, rest in stored)
        return Draft(
            replace(head, concepts={concept.iri: concept for concept in map(_concept, rows)}, collections=groups),
            {iri: tuple([model.TermKey(*key) for key in found]) for iri, found in keys.items()},
            _statements(model.Suggestion, suggestions, 3),
        )
    except (ValueError, TypeError, IndexError, AttributeError):
        return None
