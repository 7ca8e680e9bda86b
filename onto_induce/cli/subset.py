"""`onto-induce subset`"""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from onto_induce.cli.convert import ONTOLOGY_HELP, To
from onto_induce.cli.options import Context, Dialect, Lang, TextColumn
from onto_induce.cli.output import progress_bars
from onto_induce.wording import plural


def command(
    source: Annotated[str, Argument(metavar="ONTOLOGY", help=ONTOLOGY_HELP)],
    output: Annotated[Path, Option("--output", "-o", metavar="FILE", help="Where to write it, as for `convert`.")],
    root: Annotated[
        list[str] | None, Option(metavar="CONCEPT", help="Keep what is under this label, code or IRI. May be repeated.")
    ] = None,
    depth: Annotated[int | None, Option(min=0, metavar="N", help="Keep N levels under the roots.")] = None,
    terms: Annotated[Path | None, Option(metavar="FILE", help="Keep the concepts that this list names.")] = None,
    corpus: Annotated[
        list[str] | None, Option(metavar="SOURCE", help="Keep what these documents mention. May be repeated.")
    ] = None,
    min_frequency: Annotated[int, Option(min=1, metavar="N", help="The mentions that --corpus needs.")] = 1,
    ancestors: Annotated[bool, Option("--ancestors", help="Keep the concepts above too, instead of bridging.")] = False,
    to: To = None,
    lang: Lang = None,
    text_column: TextColumn = None,
    context: Context = None,
    dialect: Dialect = None,
) -> None:
    """Cut a part out of an ontology: by root, depth, a list of terms, or what a corpus mentions."""
    from onto_induce.api.subset import subset

    with progress_bars() as progress:
        part = subset(
            source,
            output,
            root=root or (),
            depth=depth,
            terms=terms,
            corpus=corpus or None,
            min_frequency=min_frequency,
            ancestors=ancestors,
            to=to,
            lang=lang,
            text_column=text_column,
            context=context,
            dialect=dialect,
            progress=progress,
        )
    print(f"Wrote {plural(len(part.concepts), 'concept')} to {output}.")
