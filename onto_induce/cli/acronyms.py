"""`onto-induce acronyms`."""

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
    """List the acronyms and abbreviations that the documents spell out."""
    from onto_induce.api.acronyms import acronyms

    with progress_bars() as progress:
        found = acronyms(
            sources,
            top=top,
            min_confidence=min_confidence,
            lang=lang,
            text_column=text_column,
            weights=weights,
            progress=progress,
        )
    rows = (
        {"document": a.document, "short": a.short.text, "long": a.long.text, "confidence": a.confidence} for a in found
    )
    print_records(rows, ["document", "short", "long", "confidence"], style)
