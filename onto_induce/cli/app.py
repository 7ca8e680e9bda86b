"""The commands, as one Typer application."""

from collections.abc import Iterable
from importlib import import_module
from typing import Annotated

import typer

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
