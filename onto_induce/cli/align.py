"""`onto-induce align`"""

import sys
from collections import Counter
from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from onto_induce.cli.evaluate import Langs, Roots
from onto_induce.cli.options import Context, Dialect, Format, MinConfidence, Top, WeightsFolder
from onto_induce.cli.output import print_records, records

COLUMNS = ("subject_label", "kind", "target_label", "confidence", "subject", "target", "reasons")
_READABLE = ("subject_label", "kind", "target_label", "confidence", "target")


class Style(StrEnum):
    table = "table"
    tsv = "tsv"
    jsonl = "jsonl"
    sssom = "sssom"
    rdf = "rdf"
    turtle = "turtle"


def command(
    file: Annotated[str, Argument(metavar="FILE", help="A thesaurus in any format, or a workspace.")],
    reference: Annotated[str, Option(metavar="ONTOLOGY", help="What to link to: a file, a folder or `wordnet`.")],
    output: Annotated[
        Path | None, Option("--output", "-o", metavar="FILE", help="Write the links as SSSOM (.tsv) or RDF (.ttl...).")
    ] = None,
    root: Roots = None,
    lang: Langs = None,
    min_confidence: MinConfidence = None,
    top: Top = None,
    style: Annotated[Style | None, Option("--format", case_sensitive=False, help="How to print the links.")] = None,
    context: Context = None,
    dialect: Dialect = None,
    weights: WeightsFolder = None,
) -> None:
    """Propose mapping links from a thesaurus to a reference ontology."""
    from onto_induce.api.align import align

    result = align(
        file,
        reference,
        root=root or (),
        lang=lang or (),
        min_confidence=min_confidence,
        top=top,
        output=output,
        context=context,
        dialect=dialect,
        weights=weights,
    )
    if style in (Style.sssom, Style.rdf, Style.turtle):
        sys.stdout.write((result.sssom() if style is Style.sssom else result.rdf()).decode())
    elif style or not output:
        listing = Format(style or Style.table)
        print_records(records(result.links, COLUMNS), _READABLE if listing is Format.table else COLUMNS, listing)
    kinds = ", ".join(f"{count:,} {kind}" for kind, count in Counter(link.kind for link in result.links).most_common())
    summary = f"Linked {len(result.links):,} of {len(result.thesaurus.concepts):,} concepts to {result.reference}"
    print(summary + (f": {kinds}." if kinds else ".") + (f" Wrote {output}." if output else ""), file=sys.stderr)
