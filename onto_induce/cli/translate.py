"""`onto-induce translate`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

from onto_induce.cli import options
from onto_induce.cli.output import Record, print_records, progress_bars, records
from onto_induce.errors import InputError

if TYPE_CHECKING:
    from onto_induce.analysis.translation import Translation

COLUMNS = ("source", "target", "rank", "confidence")


def _record(translation: "Translation") -> Record:
    (record,) = records([translation], [*COLUMNS, "lang"])
    evidence = records(translation.evidence, ["method", "quote", "document", "offset", "lang"])
    return {**record, "evidence": list(evidence)}


def command(
    target: Annotated[list[str], Option(metavar="SOURCE", help="Documents in the other language. May be repeated.")],
    sources: options.OptionalSources = None,
    terms: Annotated[Path | None, Option(metavar="FILE", help="The terms to translate, one a line.")] = None,
    thesaurus: Annotated[Path | None, Option(metavar="FILE", help="Or a SKOS file to add the language to.")] = None,
    output: Annotated[Path | None, Option("--output", "-o", metavar="FILE", help="Where to write that.")] = None,
    dictionary: Annotated[Path | None, Option(metavar="FILE", help="A table, TBX, SKOS or FreeDict file.")] = None,
    top: Annotated[int | None, Option(min=1, metavar="N", help="List each term's best N, however unsure.")] = None,
    min_confidence: options.MinConfidence = None,
    method: Annotated[str, Option(metavar="combined|nazar", help="All the evidence, or Nazar's method.")] = "combined",
    lang: options.Lang = None,
    target_lang: Annotated[str | None, Option(help="Language of the target documents. Detected if not given.")] = None,
    text_column: options.TextColumn = None,
    encoder: options.EncoderName = None,
    weights: options.WeightsFolder = None,
    style: options.ListFormat = options.Format.table,
) -> None:
    """Find translations of terms in documents of another language, or add a language to a thesaurus."""
    if bool(terms) == bool(thesaurus) or bool(thesaurus) != bool(output):
        raise InputError("Give either --terms FILE, or --thesaurus FILE with -o FILE.")
    if terms and not sources:
        raise InputError("Name the documents in the terms' own language too: translate SOURCE --target SOURCE.")
    if thesaurus and (top or method != "combined"):
        raise InputError("--top and --method are for a list of --terms. Leave them out with --thesaurus.")
    from onto_induce.api.translate import add_language, translate

    shared: dict[str, Any] = {"dictionary": dictionary, "min_confidence": min_confidence, "encoder": encoder}
    shared |= {"lang": lang, "target_lang": target_lang, "text_column": text_column, "weights": weights}
    if thesaurus and output:
        with progress_bars() as progress:
            new = add_language(thesaurus, target, output, sources=sources or (), progress=progress, **shared)
        print_records(({"concept": iri, **_record(found)} for iri, found in new.added.items()), COLUMNS, style)
        counts = f"{len(new.added):,} new labels in {new.lang}; {len(new.untranslated):,} concepts have none"
        print(f"Wrote {new.path}: {counts}.", file=sys.stderr)
    else:
        with progress_bars() as progress:
            listed = translate(
                sources or (), target, terms=terms or (), top=top, method=method, progress=progress, **shared
            )
        print_records(map(_record, listed), COLUMNS, style)
