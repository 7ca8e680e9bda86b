"""`onto-induce taxonomy`."""

from pathlib import Path
from typing import Annotated

from typer import Option

from onto_induce.cli import options
from onto_induce.cli.output import print_records, progress_bars, records

COLUMNS = ("child", "parent", "confidence")


def command(
    terms: Annotated[Path, Option(metavar="FILE", help="The terms to arrange, one a line.")],
    sources: options.OptionalSources = None,
    lang: options.Lang = None,
    text_column: options.TextColumn = None,
    style: options.ListFormat = options.Format.table,
) -> None:
    """Arrange a list of terms into a hierarchy."""
    from onto_induce.api.taxonomy import taxonomy

    with progress_bars() as progress:
        links = taxonomy(sources or (), terms=terms, lang=lang, text_column=text_column, progress=progress)
    print_records(records(links, COLUMNS), COLUMNS, style)
