"""`onto-induce terms`."""

from typing import Annotated

from typer import Option

from onto_induce.cli import options
from onto_induce.cli.output import print_records, progress_bars, records

_METHODS = "weirdness, log-likelihood, rank-difference, frequency-ratio, termostat or c-value"


def command(
    sources: options.Sources,
    top: options.Top = None,
    min_confidence: options.MinConfidence = None,
    method: Annotated[str | None, Option(help=f"Rank by one published measure: {_METHODS}.")] = None,
    z_score: Annotated[float | None, Option(help="For weirdness: how far above the mean a word must be.")] = None,
    general_corpus: options.GeneralCorpus = None,
    stop_list: options.StopList = None,
    keep_list: options.KeepList = None,
    lang: options.Lang = None,
    text_column: options.TextColumn = None,
    weights: options.WeightsFolder = None,
    style: options.ListFormat = options.Format.table,
) -> None:
    """List the terms of the documents, best first."""
    from onto_induce.api.terms import terms

    with progress_bars() as progress:
        found = terms(
            sources,
            top=top,
            min_confidence=min_confidence,
            method=method,
            z_score=z_score,
            general_corpus=general_corpus,
            stop_list=stop_list,
            keep_list=keep_list,
            lang=lang,
            text_column=text_column,
            weights=weights,
            progress=progress,
        )
    columns = ["term", "score", "confidence", "frequency", "is_name", "lang", "forms"]
    print_records(records(found, columns), columns, style)
