"""`onto-induce disambiguate`."""

from pathlib import Path
from typing import Annotated

from typer import Option

from onto_induce.cli import options
from onto_induce.cli.output import print_records, progress_bars, records


def command(
    sources: options.OptionalSources = None,
    contexts: options.ContextsFile = None,
    signatures: Annotated[
        list[Path] | None, Option(metavar="FILE", help="What `signatures` wrote. Several files vote.")
    ] = None,
    rules: Annotated[
        Path | None, Option(metavar="FILE", help="A table of rules, as `senses --rules` writes it.")
    ] = None,
    thesaurus: Annotated[
        str | None, Option("--thesaurus", "--reference", metavar="ONTOLOGY", help="Tag the text with its concepts.")
    ] = None,
    overlap: Annotated[str | None, Option(help="Count shared words by `occurrence` or by `weight`.")] = None,
    min_confidence: options.MinConfidence = None,
    lang: options.Lang = None,
    text_column: options.TextColumn = None,
    encoder: options.EncoderName = None,
    style: options.ListFormat = options.Format.table,
) -> None:
    """Choose a sense for each context, or tag documents with the concepts of a thesaurus."""
    from onto_induce.api.disambiguate import disambiguate

    with progress_bars() as progress:
        found = disambiguate(
            sources,
            contexts=contexts,
            signatures=signatures or (),
            rules=rules,
            thesaurus=thesaurus,
            overlap=overlap and overlap.lower(),
            min_confidence=min_confidence or 0,
            lang=lang,
            text_column=text_column,
            encoder=encoder,
            progress=progress,
        )
    columns = ["id", "term", "sense", *(["label"] if any(use.label for use in found) else []), "confidence", "context"]
    print_records(records(found, columns), columns, style)
