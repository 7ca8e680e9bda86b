"""The verb `validate`."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from onto_induce import files
from onto_induce.api.arguments import check_output, exported
from onto_induce.errors import InputError
from onto_induce.files import PathLike
from onto_induce.formats import rdf
from onto_induce.quality import validation
from onto_induce.quality.findings import Report

if TYPE_CHECKING:
    import rdflib


def validate(
    data: validation.Data,
    *,
    shapes: "PathLike | rdflib.Graph | Iterable[PathLike | rdflib.Graph]" = (),
    reason: bool = False,
    context: PathLike | None = None,
    report: PathLike | None = None,
) -> Report:
    """Check a file, a workspace, an rdflib graph or a `Thesaurus` against the SKOS integrity conditions and more.

    `shapes` adds SHACL shapes of your own, `reason` runs HermiT, and `context` is a local copy of a JSON-LD
    context. `report` names a file for the standard SHACL report. Defects do not raise: see `Report.conforms`.
    """
    is_one = isinstance(shapes, str | os.PathLike) or rdf.is_graph(shapes)
    own: list[PathLike | rdflib.Graph] = [shapes] if is_one else list(shapes)  # type: ignore[list-item,arg-type]
    if isinstance(data, str | os.PathLike):
        data = exported(data, "ontology.owl" if reason else "thesaurus.ttl")
    if report is not None:
        check_output(report, inputs=[data, context, *own])
        if files.suffix(report) not in rdf.SUFFIXES or Path(report).suffix.lower() == ".gz":
            raise InputError(f"{report}: the SHACL report is RDF. End its name in .ttl, .rdf, .nt or .jsonld.")
    found = validation.validate(data, shapes=own, reason=reason, context=context)
    if report is not None:
        files.write_bytes(report, found.shacl(rdf.SUFFIXES[files.suffix(report)]))
    return found
