"""The verb `convert`."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from onto_induce import files
from onto_induce.api.arguments import check_output
from onto_induce.files import PathLike
from onto_induce.formats import Source, conversion, saving
from onto_induce.formats.loading import open_source, source_path


@dataclass(frozen=True, slots=True)
class Conversion:
    """What was written: a number of `triples` where RDF was copied whole, and otherwise of `concepts`."""

    path: Path
    concepts: int | None
    triples: int | None
    lost: Mapping[str, int]  # how many of each kind of statement the output cannot hold


def convert(
    source: Source,
    output: PathLike,
    *,
    to: str | None = None,
    context: PathLike | None = None,
    dialect: str | None = None,
) -> Conversion:
    """Write an ontology in the format that the ending of `output` names, or that `to` does.

    `to` is skos, skos-xl, owl, rdfs, tbx, tbx2, table or graphml. Without it, RDF changes only its syntax, unless
    the ending is `.owl` or `.rdfs`. `context` and `dialect` are as for `load`.
    """
    where = saving.target(output, to)
    check_output(output, inputs=[source_path(source), context])
    opened = open_source(source, context=context, dialect=dialect)
    written = conversion.convert(opened, where, only_syntax=to is None and where.format == "skos")
    files.write_bytes(output, written.data)
    saving.warn_of(written.lost, where.format)
    return Conversion(Path(output), written.concepts, written.triples, written.lost)
