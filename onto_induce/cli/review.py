"""`onto-induce review`."""

import gc
import signal
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

from onto_induce.errors import InputError, command_line
from onto_induce.wording import plural


def command(
    folder: Annotated[Path, Argument(metavar="DIR", help="A workspace that `induce` made.")],
    port: Annotated[int, Option(min=0, max=65535, show_default=False, help="The port. Any free one if not given.")] = 0,
    browser: Annotated[bool, Option("--open/--no-open", help="Open the page in your browser.")] = True,
    queue: Annotated[Path | None, Option(metavar="FILE", help="Write the queue as a spreadsheet instead.")] = None,
    tree: Annotated[Path | None, Option(metavar="FILE", help="Write the tree as a spreadsheet instead.")] = None,
) -> None:
    """Accept, reject and edit the draft in a local page, or in a spreadsheet."""
    if not (queue or tree):
        return _serve(folder, port, browser)
    if queue == tree:
        raise InputError(f"{queue}: cannot hold both the queue and the tree. Name a file for each.")
    from onto_induce.api.import_edits import write_sheet

    sheets: dict[Literal["queue", "tree"], Path | None] = {"queue": queue, "tree": tree}
    for kind, path in sheets.items():
        if path:
            rows = write_sheet(folder, path, kind)
            print(f"Wrote {plural(rows, 'row')} to {path}. When it is edited: {command_line('import', folder, path)}")


def _serve(folder: Path, port: int, browser: bool) -> None:
    import webbrowser

    from onto_induce.api.review import review

    with review(folder, port=port) as server:
        gc.freeze()  # scanning a large draft for cycles would hold up an answer for a second
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        print(f"Review {folder} at {server.url}\nDecisions are saved as you make them. Stop with Ctrl+C.", flush=True)
        with suppress(KeyboardInterrupt):
            if browser and sys.stdout.isatty():
                webbrowser.open(server.url)
            while True:
                time.sleep(3600)
        print("Stopping, once the exports are up to date.", file=sys.stderr)
