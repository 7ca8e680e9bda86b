"""Curation in other editors: sheets go out, and sheets and edited exports come back as decisions."""

import logging
from dataclasses import replace
from pathlib import Path
from typing import Literal

from onto_induce.errors import InputError, command_line
from onto_induce.files import PathLike
from onto_induce.web.outputs import export
from onto_induce.workspace import Workspace, guard, sheets
from onto_induce.workspace.importing import Imported, import_file

logger = logging.getLogger(__name__)


def import_edits(workspace: PathLike, edited: PathLike, *, force: bool = False) -> Imported:
    """Record the edits in a review sheet, or in an edited thesaurus.ttl or ontology.owl, and export again.

    They are one step in decisions.tsv. Edits that cannot be taken come back in `skipped`, and the rest still count.
    `force` takes a file from which most concepts have been deleted.
    """
    opened = Workspace.open(workspace)
    imported = import_file(opened, Path(edited), force)
    try:
        guard.check(opened.folder)
    except InputError as other_edits:
        logger.warning("%s", other_edits)
        return imported
    if not opened.has_draft:
        logger.warning("The cache is empty. Run `%s` to update the exports.", command_line("induce", workspace))
        return imported
    export(opened)
    return replace(imported, exported=True)


def write_sheet(workspace: PathLike, path: PathLike, what: Literal["queue", "tree"] = "queue") -> int:
    """Write the review queue or the tree to a new xlsx, CSV or TSV file, and return the number of rows."""
    return sheets.write_sheet(Workspace.open(workspace), path, what)
