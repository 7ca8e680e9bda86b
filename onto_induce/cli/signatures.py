"""`onto-induce signatures`."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from onto_induce.cli import options
from onto_induce.cli.output import print_records, progress_bars, records
from onto_induce.errors import InputError

if TYPE_CHECKING:
    from onto_induce.analysis.signatures.signature import Signature

LINK_COLUMNS = ("label", "related_label", "confidence", "methods", "concept", "related")
_WORDS_SHOWN = 12


def command(
    sources: options.OptionalSources = None,
    reference: Annotated[
        str | None, Option(metavar="ONTOLOGY", help="A thesaurus in any format, or `wordnet`, that lists the senses.")
    ] = None,
    terms: Annotated[
        Path | None, Option(metavar="FILE", help="The terms. A `sense` column limits their senses.")
    ] = None,
    contexts: options.ContextsFile = None,
    labels: Annotated[Path | None, Option(metavar="FILE", help="The sense of each context: id, term, sense.")] = None,
    weighting: Annotated[
        str, Option(help="fitted, tfidf, mi (mutual information) or ar (association ratio).")
    ] = "fitted",
    query: Annotated[str, Option(help="Which monosemous relatives to use: A (the nearest) or W (more).")] = "W",
    top: Annotated[int | None, Option(min=1, metavar="N", help="Keep N words of a signature, or N links.")] = None,
    related: Annotated[
        bool, Option("--related", help="List the skos:related links that the signatures suggest.")
    ] = False,
    methods: Annotated[
        list[int] | None, Option("--method", min=1, max=4, help="With --related: a method that votes. All by default.")
    ] = None,
    min_confidence: options.MinConfidence = None,
    annotations: Annotated[Path | None, Option(metavar="FILE", help="Also write what is listed as RDF.")] = None,
    lang: options.Lang = None,
    text_column: options.TextColumn = None,
    encoder: options.EncoderName = None,
    weights: options.WeightsFolder = None,
    style: options.ListFormat = options.Format.table,
) -> None:
    """List the weighted words that are typical of each sense or concept. Save them with --format jsonl."""
    from onto_induce.api import signatures as api
    from onto_induce.api.arguments import check_output
    from onto_induce.api.signature_files import write_annotations

    if annotations:
        check_output(annotations, [*(sources or ()), reference])
    if related and (contexts or labels):
        raise InputError("Related links join the concepts of a thesaurus. Give a workspace or --reference.")
    with progress_bars() as progress:
        shared: dict = {"reference": reference, "terms": terms, "weighting": weighting, "query": query, "top": top}
        shared |= {"lang": lang, "text_column": text_column, "encoder": encoder, "progress": progress}
        links = (
            api.related(sources, methods=methods or api.METHODS, min_confidence=min_confidence, **shared)
            if related
            else []
        )
        found = [] if related else api.signatures(sources, contexts=contexts, labels=labels, weights=weights, **shared)
    if annotations:
        write_annotations(annotations, found, links)
    if related:
        print_records(records(links, LINK_COLUMNS), LINK_COLUMNS, style)
    else:
        _print(found, style, top)


def _print(found: Sequence["Signature"], style: options.Format, top: int | None) -> None:
    from onto_induce.api.signature_files import listed, to_record

    rows, columns = list(map(to_record, found)), ["term", "sense"]
    columns += ["label"] if any(signature.label for signature in found) else []
    columns += (
        ["words", "phrases", "bias"]
        if style is options.Format.tsv and any(s.bias is not None for s in found)
        else ["words"]
    )
    if style is not options.Format.jsonl:
        most = top or _WORDS_SHOWN if style is options.Format.table else None
        for row, s in zip(rows, found, strict=True):
            row |= {"label": s.label, "bias": s.bias, "phrases": listed(s.phrases.items())}
            row["words"] = listed(s.words.items())[:most]
    print_records(rows, columns, style)
