"""Writes a thesaurus in the format that is asked for, and says what that format cannot hold."""

import logging
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple

import pyoxigraph as ox

from onto_induce import files
from onto_induce.errors import InputError
from onto_induce.files import PathLike
from onto_induce.formats import graphml, owl, rdf, skos, syntaxes, table, tbx
from onto_induce.formats.building import in_bulk
from onto_induce.formats.nodes import Statement, statements
from onto_induce.model import Thesaurus

if TYPE_CHECKING:
    import rdflib

logger = logging.getLogger(__name__)

RDF_FORMATS = ("skos", "skos-xl", "owl", "rdfs")
_SYNTAXES = {  # the default first
    **dict.fromkeys(RDF_FORMATS, ("turtle", "rdfxml", "ntriples", "jsonld")),
    "owl": ("rdfxml", "turtle", "ntriples", "jsonld"),
    "tbx": ("xml",),
    "tbx2": ("xml",),
    "table": ("csv", "tsv", "xlsx"),
    "graphml": ("xml",),
}
_ENDINGS = {ending: ("skos", syntax) for ending, syntax in rdf.SUFFIXES.items()}
_ENDINGS |= {".owl": ("owl", "rdfxml"), ".rdfs": ("rdfs", "rdfxml"), ".tbx": ("tbx", "xml")}
_ENDINGS |= {".graphml": ("graphml", "xml")} | {f".{syntax}": ("table", syntax) for syntax in _SYNTAXES["table"]}

_LOSSES_SHOWN = 20
_RDF_ONLY = {"notations", "replacements", "collections", "facts about the whole scheme"}
_RDF_ONLY |= {"confidences of matches", "links from outside concepts"}
_TEXT_DETAILS = {"matches", "confidences of labels", "confidences of definitions"}
_CANNOT_HOLD = {
    "tbx": _RDF_ONLY | {"frequencies"},
    "tbx2": _RDF_ONLY | {"frequencies"},
    "table": _RDF_ONLY | _TEXT_DETAILS | {"frequencies", "related links", "confidences of concepts"},
    "graphml": _RDF_ONLY | _TEXT_DETAILS,
}


class Target(NamedTuple):
    format: str
    syntax: str


def target(path: PathLike, to: str | None = None) -> Target:
    """What to write to a file of this name. `to` overrides the format that the ending suggests."""
    ending = files.suffix(path)
    if to is None and ending not in _ENDINGS:
        raise InputError(f"{path}: its ending names no format. End it in {', '.join(_ENDINGS)}, or give --to.")
    usual, syntax = _ENDINGS.get(ending, ("", None))
    to = _format(to or usual)
    if ending == ".xml" and to not in (*RDF_FORMATS, "table"):
        return Target(to, "xml")
    if syntax and (syntax not in _SYNTAXES[to] or (syntax == "xml" and not to.startswith(usual))):
        raise InputError(f"{path}: a {ending} file cannot hold {to}. Change the ending, or leave out --to.")
    return Target(to, syntax or _SYNTAXES[to][0])


def _format(to: str) -> str:
    if (name := to.lower().replace("skosxl", "skos-xl")) not in _SYNTAXES:
        raise InputError(f"{to!r} is not a format that can be written. Choose {', '.join(_SYNTAXES)}.")
    return name


def dump(thesaurus: Thesaurus, to: str = "skos", syntax: str | None = None, extra: Iterable[ox.Triple] = ()) -> bytes:
    """A thesaurus as skos, skos-xl, owl, rdfs, tbx, tbx2, table or graphml. RDF takes the user's `extra` triples too.

    The syntax is turtle, rdfxml (the default for owl), ntriples or jsonld, and for a table csv, tsv or xlsx.
    """
    known = _SYNTAXES[to := _format(to)]
    if syntax and syntax not in known:
        raise InputError(f"{to} cannot be written as {syntax!r}. Choose {', '.join(known)}.")
    return render(thesaurus, Target(to, syntax or known[0]), list(statements(extra)))


def to_rdflib(thesaurus: Thesaurus, to: str = "skos") -> "rdflib.Graph":
    """The graph of the skos, skos-xl, owl or rdfs export, with its confidences, evidence and prefixes."""
    import rdflib

    if _format(to) not in RDF_FORMATS:
        raise InputError(f"{to} is not RDF, so it makes no graph. Choose {', '.join(RDF_FORMATS)}.")
    return rdflib.Graph(bind_namespaces="core").parse(data=dump(thesaurus, to, "turtle"), format="turtle")


def render(thesaurus: Thesaurus, where: Target, extra: Sequence[Statement] = (), keep_iris: bool = False) -> bytes:
    to, syntax = where
    with in_bulk():
        match to:
            case "skos" | "skos-xl":
                nodes, prefixes = skos.nodes(thesaurus, extra, to != "skos"), skos.prefixes(thesaurus, to != "skos")
            case "owl":
                nodes, prefixes = owl.nodes(thesaurus, extra, keep_iris), owl.prefixes(thesaurus, keep_iris)
            case "rdfs":
                nodes, prefixes = owl.rdfs_nodes(thesaurus, extra), owl.prefixes(thesaurus, keep_iris=True)
            case "table":
                return table.dump(thesaurus, f".{syntax}")
            case "graphml":
                return graphml.dump(thesaurus)
            case _:
                return tbx.dump(thesaurus, 2 if to == "tbx2" else 3)
        return syntaxes.write(nodes, syntax, prefixes)


def save(thesaurus: Thesaurus, path: PathLike, to: str | None = None) -> None:
    """Write the format that the file's ending, or `to`, names, with a warning if something does not fit in it."""
    where = target(path, to)
    files.write_bytes(path, render(thesaurus, where))
    warn_of(losses(thesaurus, where.format), where.format)


def warn_of(lost: dict[str, int], to: str) -> None:
    if lost:
        listed = ", ".join(f"{what} ({number:,})" for what, number in list(lost.items())[:_LOSSES_SHOWN])
        listed += f" and {len(lost) - _LOSSES_SHOWN} more kinds" if len(lost) > _LOSSES_SHOWN else ""
        logger.warning("Left out, as the %s output cannot hold them: %s.", to, listed)


def losses(thesaurus: Thesaurus, to: str) -> dict[str, int]:
    """How many of each kind of statement the format cannot hold."""
    if to not in _CANNOT_HOLD:
        return {}
    return {what: number for what, number in inventory(thesaurus).items() if number and what in _CANNOT_HOLD[to]}


def inventory(thesaurus: Thesaurus) -> Counter[str]:
    """The statements that some format cannot hold, by kind. A confidence stands for its evidence as well."""
    counts = Counter[str]()
    for concept in thesaurus.concepts.values():
        counts["related links"] += len(concept.related)
        counts["matches"] += len(concept.matches)
        counts["notations"] += len(concept.notations)
        counts["frequencies"] += concept.frequency is not None
        counts["replacements"] += len(concept.replaced_by)
        counts["confidences of concepts"] += concept.support is not None
        for field in ("labels", "definitions", "matches"):
            counts[f"confidences of {field}"] += sum(value.support is not None for value in getattr(concept, field))
    facts = (thesaurus.description, thesaurus.created, thesaurus.license, thesaurus.version, thesaurus.generator)
    counts["links from outside concepts"] = len(thesaurus.outside_links)
    counts["collections"] = len(thesaurus.collections)
    counts["facts about the whole scheme"] = sum(map(bool, facts)) + len(thesaurus.settings)
    return counts
