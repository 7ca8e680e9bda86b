"""`onto-induce import`"""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from onto_induce.errors import CheckFailed

if TYPE_CHECKING:
    from onto_induce.workspace.importing import Imported


def _summary(imported: "Imported") -> Iterator[str]:
    actions = Counter(decision.action for decision in imported.decisions)
    if actions:
        counts = ", ".join(f"{count:,} {action}" for action, count in sorted(actions.items()))
        yield f"Recorded as step {imported.decisions[0].step} of decisions.tsv: {counts}."
    else:
        yield "No new decisions."
    if imported.triples_added or imported.triples_removed:
        yield f"Your own triples, in extra.ttl: {imported.triples_added:,} added, {imported.triples_removed:,} removed."
    if imported.settings:
        yield f"Changed in project.toml: {', '.join(imported.settings)}."
    if imported.copy:
        yield f"Your edited file is kept as {imported.copy}."
    if imported.exported:
        yield "thesaurus.ttl, ontology.owl and report.html are up to date."
    yield from (f"Not taken: {skipped.source}: {skipped.reason}" for skipped in imported.skipped)


def command(
    workspace: Annotated[Path, Argument(metavar="DIR", help="The workspace.")],
    edited: Annotated[
        Path, Argument(metavar="EDITED_FILE", help="A queue or tree sheet, or an edited thesaurus.ttl or ontology.owl.")
    ],
    force: Annotated[bool, Option("--force", help="Take a file from which most concepts were deleted.")] = False,
) -> None:
    """Take edits made in a spreadsheet or in Protégé back as decisions."""
    from onto_induce.api.import_edits import import_edits

    imported = import_edits(workspace, edited, force=force)
    print("\n".join(_summary(imported)))
    if imported.skipped:
        raise CheckFailed(f"{edited}: {len(imported.skipped):,} of its edits could not be taken. All others were.")
