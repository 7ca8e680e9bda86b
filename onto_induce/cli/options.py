"""Options that several commands share."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Argument, Option


class Format(StrEnum):
    table = "table"
    tsv = "tsv"
    jsonl = "jsonl"


Sources = Annotated[list[str], Argument(metavar="SOURCE", help="Files, folders, URLs or a workspace.")]
OptionalSources = Annotated[list[str] | None, Argument(metavar="SOURCE", help="Files, folders, URLs or a workspace.")]
Lang = Annotated[str | None, Option(help="Language of the text: en, es, fr, it, de or nl. Detected if not given.")]
TextColumn = Annotated[str | None, Option(help="The column or field that holds the text, in tables and JSON Lines.")]
ListFormat = Annotated[Format, Option("--format", case_sensitive=False, help="How to print the list.")]
Top = Annotated[int | None, Option(min=1, metavar="N", help="List the best N, whatever their confidence.")]
MinConfidence = Annotated[float | None, Option(min=0, max=1, help="List what is at least this sure.")]
EncoderName = Annotated[str | None, Option("--encoder", metavar="none|MODEL|FOLDER", help="The embedding model.")]
WeightsFolder = Annotated[Path | None, Option("--weights", metavar="DIR", help="Refitted weights to use instead.")]
GeneralCorpus = Annotated[Path | None, Option(metavar="SOURCE", help="Everyday text of your own to compare with.")]
StopList = Annotated[Path | None, Option(metavar="FILE", help="Terms to leave out, one a line.")]
KeepList = Annotated[Path | None, Option(metavar="FILE", help="Terms to keep whatever their score, one a line.")]
Context = Annotated[Path | None, Option(metavar="FILE", help="A local copy of the JSON-LD context.")]
Dialect = Annotated[
    str | None, Option(help="SNOMED CT's preferred terms: en-US, en-GB or a language reference set's id.")
]
Terms = Annotated[list[str] | None, Option("--term", metavar="TERM", help="A term to look at. May be repeated.")]
TermsFile = Annotated[Path | None, Option("--terms", metavar="FILE", help="A list of terms.")]
ContextsFile = Annotated[
    Path | None, Option("--contexts", metavar="FILE", help="Records with id, term, text, start and end.")
]


def all_terms(named: list[str] | None, file: Path | None) -> list[str]:
    """Those of --term, and then those of --terms."""
    from onto_induce.api.corpus import word_list

    return [*(named or ()), *word_list(file)]
