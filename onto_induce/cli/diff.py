"""`onto-induce diff`"""

from collections import Counter
from typing import Annotated

from typer import Argument, Option

from onto_induce.cli.convert import ONTOLOGY_HELP
from onto_induce.cli.options import Context, Dialect, Format, ListFormat
from onto_induce.cli.output import print_records, records
from onto_induce.errors import CheckFailed

COLUMNS = ("change", "concept", "old", "new", "iri")


def command(
    old: Annotated[str, Argument(metavar="OLD", help=ONTOLOGY_HELP)],
    new: Annotated[str, Argument(metavar="NEW", help="The later version, in any of those formats.")],
    check: Annotated[bool, Option("--check", help="Exit with status 1 if anything changed.")] = False,
    context: Context = None,
    dialect: Dialect = None,
    style: ListFormat = Format.table,
) -> None:
    """List the concepts that were added, removed, moved and renamed."""
    from onto_induce.api.diff import diff

    changes = diff(old, new, context=context, dialect=dialect)
    counts = Counter(change.change for change in changes)
    summary = ", ".join(f"{number:,} {kind}" for kind, number in counts.items())
    if changes or style is not Format.table:
        print_records(records(changes, COLUMNS), COLUMNS, style)
    if style is Format.table:
        print(f"\n{summary}." if changes else "No concept was added, removed, moved or renamed.")
    if check and changes:
        raise CheckFailed(f"{new} differs from {old}: {summary}.")
