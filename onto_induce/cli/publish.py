"""`onto-induce publish`."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from onto_induce.cli.options import Context, Dialect
from onto_induce.cli.output import progress_bars
from onto_induce.wording import plural

if TYPE_CHECKING:
    from onto_induce.api.publish import Publication


def command(
    source: Annotated[Path, Argument(metavar="DIR_OR_FILE", help="A workspace, or a SKOS file.")],
    site: Annotated[Path | None, Option("--output", "-o", metavar="SITE", help="The folder for the site.")] = None,
    url: Annotated[str, Option(metavar="ADDRESS", help="Where the site will be served, if not at the base IRI.")] = "",
    title: Annotated[str, Option(help="The title, in place of the source's own.")] = "",
    license: Annotated[str, Option(metavar="IRI", help="The licence, in place of the source's own.")] = "",
    version: Annotated[str, Option(help="The release's version, in place of the source's own.")] = "",
    evidence: Annotated[
        bool, Option("--evidence", help="Also publish quotes, document names and all definitions.")
    ] = False,
    previous: Annotated[
        Path | None, Option(metavar="SITE_OR_FILE", help="List the changes since this release.")
    ] = None,
    validate: Annotated[bool, Option("--validate/--no-validate", help="Refuse data that fails validation.")] = True,
    allow_placeholder: Annotated[bool, Option("--allow-placeholder", help="Accept the placeholder base IRI.")] = False,
    context: Context = None,
    dialect: Dialect = None,
    endpoint: Annotated[str, Option(metavar="URL", help="Upload to this SPARQL Graph Store.")] = "",
    graph: Annotated[
        str, Option(metavar="IRI", help="The named graph to replace. The scheme's IRI if not given.")
    ] = "",
) -> None:
    """Build a static linked-data site, or upload to a triple store."""
    from onto_induce.api.publish import publish

    with progress_bars() as progress:
        done = publish(
            source,
            site,
            url=url,
            title=title,
            license=license,
            version=version,
            evidence=evidence,
            previous=previous,
            validate=validate,
            allow_placeholder=allow_placeholder,
            context=context,
            dialect=dialect,
            endpoint=endpoint,
            graph=graph,
            progress=progress,
        )
    print(*_summary(done), sep="\n")


def _summary(done: "Publication") -> Iterator[str]:
    concepts, withheld = plural(done.concepts, "concept"), done.withheld
    if done.site:
        yield f"Published {concepts} to {done.site}, in {done.files:,} files."
    if done.graph:
        yield f"Uploaded {concepts} to the graph <{done.graph}>."
    if done.changes:
        yield f"changes.html lists {plural(done.changes, 'change')} since the previous release."
    if withheld.quotes or withheld.documents or withheld.definitions:
        yield (
            f"Left out {plural(withheld.quotes, 'quote')}, {plural(withheld.documents, 'document name')} and "
            f"{plural(withheld.definitions, 'quoted definition')} that no curator has accepted. "
            "--evidence includes them."
        )
    if done.site:
        yield f"Open {done.site / 'index.html'} to look at it." + (
            f" Serve it at {done.address}" if done.address else ""
        )
