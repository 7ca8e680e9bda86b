"""`onto-induce taxonomy`."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from onto_induce.cli import options
from onto_induce.cli.output import print_records, progress_bars
from onto_induce.wording import printable

if TYPE_CHECKING:
    from onto_induce.api.taxonomy import BroaderLink

_METHODS = "heads, patterns, nazar, gillam, aguilar or embeddings"


def command(
    terms: Annotated[Path, Option(metavar="FILE", help="The terms to arrange, one a line.")],
    sources: options.OptionalSources = None,
    explain: Annotated[str | None, Option(metavar="TERM", help="Show why this term got its parents.")] = None,
    method: Annotated[str | None, Option(help=f"Use one method alone: {_METHODS}.")] = None,
    effort: Annotated[str, Option(metavar="normal|thorough", help="Thorough adds slower evidence.")] = "normal",
    reference: Annotated[
        str | None, Option(metavar="ONTOLOGY", help="Background knowledge: a file, or wordnet.")
    ] = None,
    top: options.Top = None,
    min_confidence: options.MinConfidence = None,
    lang: options.Lang = None,
    text_column: options.TextColumn = None,
    encoder: options.EncoderName = None,
    weights: options.WeightsFolder = None,
    style: options.ListFormat = options.Format.table,
) -> None:
    """Arrange a list of terms into a hierarchy, from documents or from the terms alone."""
    from onto_induce.api.taxonomy import taxonomy

    with progress_bars() as progress:
        links = taxonomy(
            sources or (),
            terms=terms,
            explain=explain,
            method=method,
            effort=effort,
            reference=reference,
            min_confidence=min_confidence,
            top=top,
            lang=lang,
            text_column=text_column,
            encoder=encoder,
            weights=weights,
            progress=progress,
        )
    if explain is not None and style is options.Format.table:
        print("\n".join(map(printable, _explanation(links))) or f"No parent was considered for {explain}.")
    else:
        columns = ["child", "parent", "confidence", *(["direct", "kept"] if explain is not None else [])]
        print_records(map(asdict, links), columns, style)


def _explanation(links: Sequence["BroaderLink"]) -> Iterator[str]:
    for link in links:
        verdict = "kept" if link.kept else "not kept"
        yield f"{link.child} -> {link.parent}: {verdict} (ancestor {link.confidence:.2f}, direct {link.direct:.2f})"
        for reason in link.evidence:
            quote, source = f': "{reason.quote}"' if reason.quote else "", f" ({reason.document})"
            yield f"    {reason.method}{quote}{source if reason.document else ''}"
