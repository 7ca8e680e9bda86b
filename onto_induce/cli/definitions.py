"""`onto-induce definitions`."""

from onto_induce.cli import options
from onto_induce.cli.output import print_records, progress_bars


def command(
    sources: options.Sources,
    top: options.Top = None,
    min_confidence: options.MinConfidence = None,
    lang: options.Lang = None,
    text_column: options.TextColumn = None,
    weights: options.WeightsFolder = None,
    style: options.ListFormat = options.Format.table,
) -> None:
    """List the definitions in the documents, each with its term and genus."""
    from onto_induce.api.definitions import definitions

    with progress_bars() as progress:
        found = definitions(
            sources,
            top=top,
            min_confidence=min_confidence,
            lang=lang,
            text_column=text_column,
            weights=weights,
            progress=progress,
        )
    rows = (
        {
            "document": context.document,
            "term": context.term.text,
            "definition": context.definition.text,
            "genus": context.genus.text if context.genus else "",
            "differentia": context.differentia.text if context.differentia else "",
            "pattern": context.pattern,
            "confidence": context.confidence,
        }
        for context in found
    )
    narrow = ["document", "term", "genus", "confidence", "definition"]  # the long text last
    every = ["document", "term", "definition", "genus", "differentia", "pattern", "confidence"]
    print_records(rows, narrow if style is options.Format.table else every, style)
