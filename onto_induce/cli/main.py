"""The `onto-induce` entry point: finds the command, and turns errors into messages and exit statuses."""

import errno
import gc
import io
import logging
import os
import sys
from collections.abc import Iterable
from importlib import import_module
from typing import Annotated

import typer

from onto_induce.errors import CheckFailed, OntoInduceError
from onto_induce.version import __version__

# Each command is `command` in the module of its name: a function, or a Typer app for a group.
PANELS = {
    "Build": ["induce", "review", "import", "publish"],
    "Analyse": ["terms", "acronyms", "definitions", "taxonomy", "senses", "signatures", "disambiguate", "translate"],
    "Corpus": ["explore", "collect"],
    "Ontologies": ["validate", "evaluate", "convert", "subset", "align", "diff"],
}
COMMANDS = {name: panel for panel, names in PANELS.items() for name in names}


def _show_version(asked: bool) -> None:
    if asked:
        print(f"onto-induce {__version__}")
        raise typer.Exit


def _root(
    version: Annotated[bool, typer.Option("--version", callback=_show_version, help="Show the version.")] = False,
) -> None:
    """Turn documents into a SKOS thesaurus and an OWL ontology. Start with: onto-induce induce FOLDER -o DIR"""


def build_app(names: Iterable[str] = COMMANDS) -> typer.Typer:
    app = typer.Typer(callback=_root, no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
    for name in names:
        module = f"onto_induce.cli.{'import_edits' if name == 'import' else name}"
        command = import_module(module).command
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=name, rich_help_panel=COMMANDS[name])
        else:
            app.command(name, rich_help_panel=COMMANDS[name])(command)
    return app


class _Notices(logging.Handler):
    """Prints to whatever standard error is now, so that a notice appears above a progress bar."""

    def emit(self, record: logging.LogRecord) -> None:
        prefix = "Warning: " if record.levelno >= logging.WARNING else ""
        print(prefix + record.getMessage(), file=sys.stderr)


def run(arguments: list[str]) -> int:
    """Run one command line and return its exit status."""
    logger, notices = logging.getLogger("onto_induce"), _Notices()
    logger.setLevel(logging.INFO)
    logger.addHandler(notices)
    try:
        named = [name for name in arguments[:1] if name in COMMANDS]
        build_app(named or COMMANDS)(arguments, prog_name="onto-induce")
    except SystemExit as stop:
        return int(stop.code or 0)
    except OntoInduceError as error:
        print(f"Error: {error}", file=sys.stderr)
        return 1 if isinstance(error, CheckFailed) else 2
    except OSError as error:
        where = f"{error.filename}: " if error.filename else ""
        remedy = ". Free some space, and run it again." if error.errno in (errno.ENOSPC, errno.EDQUOT) else ""
        print(f"Error: {where}{error.strerror or error}{remedy}", file=sys.stderr)
        return 2
    except MemoryError:
        print("Error: out of memory. Use fewer documents, or a machine with more memory.", file=sys.stderr)
        return 2
    finally:
        logger.removeHandler(notices)
    return 0


def main() -> None:
    # Our matrices are small: extra BLAS threads only spin, and they can change the last digit of a sum.
    for variable in ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS"):
        os.environ.setdefault(variable, "1")
    gc.set_threshold(200_000, 50, 100)  # we make millions of small values, and next to no cycles
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    status = run(sys.argv[1:])
    gc.freeze()  # spares a last collection at exit
    sys.exit(status)
