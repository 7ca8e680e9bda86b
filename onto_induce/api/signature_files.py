"""Signatures as records, and as annotations in RDF."""

import math
import re
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from typing import Any

from onto_induce import files
from onto_induce.analysis.signatures.relations import Relation
from onto_induce.analysis.signatures.signature import Signature
from onto_induce.api.contexts import Record, read_records
from onto_induce.errors import InputError
from onto_induce.files import PathLike

FORMAT = 1
_ANNOTATED_WORDS = 20
_WEIGHTED = re.compile(r"(.+?)\s*\(([-+]?[\d.]+(?:e[-+]?\d+)?)\)")


def to_record(signature: Signature) -> Record:
    """For JSON Lines, without the fields that are empty."""
    fields = {name: value for name, value in asdict(signature).items() if value or value == 0 or name == "words"}
    return fields | {"format": FORMAT}


def listed(weighted: Iterable[tuple[str, float]]) -> list[str]:
    return [f"{word} ({weight:g})" for word, weight in weighted]


def _number(value: Any) -> float:
    if not math.isfinite(number := float(value)):
        raise ValueError(value)
    return number


def _weighted(value: Any) -> dict[str, float]:
    """An object of weights, or a list or a cell of words that each may have one."""
    if isinstance(value, dict):
        return {word: _number(weight) for word, weight in value.items()}
    if isinstance(value, str):
        parts = re.split(r"\s+\|\s+" if " | " in value else r"\s*[,;|]\s*", value.strip())
        value = [found.groups() if (found := _WEIGHTED.fullmatch(part)) else part for part in parts if part]
    return {str(word): _number(weight) for word, weight in ((x, 1) if isinstance(x, str) else x for x in value)}


def _signature(record: Record, place: str) -> Signature:
    try:
        if int(record.get("format") or FORMAT) > FORMAT:
            raise InputError(f"{place}: was written by a later version of onto-induce. Upgrade it.")
        return Signature(
            term=str(record["term"]).strip(),
            sense=str(record["sense"]).strip(),
            words=_weighted(record["words"]),
            label=str(record.get("label") or ""),
            concept=str(record.get("concept") or ""),
            lang=str(record.get("lang") or ""),
            bias=None if record.get("bias") in (None, "") else _number(record["bias"]),
            phrases=_weighted(record.get("phrases") or {}),
            vector=tuple(map(_number, record.get("vector") or ())),
            encoder=str(record.get("encoder") or ""),
        )
    except (TypeError, ValueError, OverflowError) as error:
        raise InputError(f'{place}: has a weight that is no number. Write `words` as {{"river": 0.8}}.') from error


def read_signatures(path: PathLike) -> list[Signature]:
    """From JSON Lines or a table."""
    found: dict[tuple[str, str], Signature] = {}
    for place, record in read_records(path, ("term", "sense", "words")):
        signature = _signature(record, place)
        if found.setdefault((signature.term, signature.sense), signature) is not signature:
            raise InputError(f"{place}: repeats the sense {signature.sense!r}. Put each resource in its own file.")
    if not found:
        raise InputError(f"{path}: holds no signatures. Write some with `onto-induce signatures --format jsonl`.")
    return list(found.values())


def write_annotations(path: PathLike, signatures: Iterable[Signature] = (), related: Iterable[Relation] = ()) -> None:
    """`oi:topicSignature` on each signature's concept, and `skos:related` both ways, in the syntax of the ending."""
    import pyoxigraph as ox

    from onto_induce.formats import rdf
    from onto_induce.formats.namespaces import OI, SKOS

    def triples() -> Iterator[ox.Triple]:
        for found in signatures:
            if not found.concept:
                raise InputError("Only the signatures of concepts can be annotations. Give a workspace or --reference.")
            if words := listed(list(found.words.items())[:_ANNOTATED_WORDS]):
                text = ox.Literal(", ".join(words), language=found.lang or None)
                yield ox.Triple(ox.NamedNode(found.concept), ox.NamedNode(OI + "topicSignature"), text)
        for link in related:
            for one, other in ((link.concept, link.related), (link.related, link.concept)):
                yield ox.Triple(ox.NamedNode(one), ox.NamedNode(SKOS + "related"), ox.NamedNode(other))

    if files.suffix(path) not in rdf.SUFFIXES:
        raise InputError(f"{path}: its ending names no RDF syntax. End it in .ttl, .rdf, .nt or .jsonld.")
    files.write_bytes(path, rdf.serialize(dict.fromkeys(triples()), rdf.SUFFIXES[files.suffix(path)]))
