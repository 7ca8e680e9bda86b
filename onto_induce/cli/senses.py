"""`onto-induce senses`."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from onto_induce.cli import options
from onto_induce.cli.output import Record, print_records, progress_bars, records
from onto_induce.wording import printable

if TYPE_CHECKING:
    from onto_induce.api.senses import TermSenses

USE_COLUMNS = ("id", "term", "sense", "confidence", "context")
SENSE_COLUMNS = ("term", "sense", "size", "ambiguity", "keywords", "examples", "rules")


def command(
    sources: options.OptionalSources = None,
    terms: options.Terms = None,
    terms_file: options.TermsFile = None,
    contexts: options.ContextsFile = None,
    method: Annotated[str, Option(help="combined, nazar or hyperlex.")] = "combined",
    min_confidence: Annotated[
        float | None, Option(min=0, max=1, help="Split a term if that is at least this sure. 0 forces a split.")
    ] = None,
    sample: Annotated[int, Option(min=10, max=3000, help="The most contexts of a term to cluster.")] = 300,
    summary: Annotated[bool, Option("--summary", help="List the senses only, not the contexts.")] = False,
    rules: Annotated[Path | None, Option(metavar="FILE", help="Write the rules to a .tsv, .csv or .xlsx.")] = None,
    lang: options.Lang = None,
    text_column: options.TextColumn = None,
    encoder: options.EncoderName = None,
    weights: options.WeightsFolder = None,
    style: options.ListFormat = options.Format.table,
) -> None:
    """Find the meanings of a term, and say which one each of its contexts has."""
    from onto_induce.api.arguments import check_output
    from onto_induce.api.rules import write_rules
    from onto_induce.api.senses import senses

    if rules:
        check_output(rules, [*(sources or ()), contexts, terms_file])
    with progress_bars() as progress:
        found = senses(
            sources,
            options.all_terms(terms, terms_file),
            contexts=contexts,
            method=method.lower(),
            min_confidence=min_confidence,
            sample=sample,
            lang=lang,
            text_column=text_column,
            encoder=encoder,
            weights=weights,
            progress=progress,
        )
    if rules:
        write_rules(rules, [rule for term in found for rule in term.rules])
    if not summary:
        print_records(records((use for term in found for use in term.uses), USE_COLUMNS), USE_COLUMNS, style)
    if style is options.Format.table:
        print(*(printable(line) for term in found for line in _description(term)), sep="\n")
    elif summary:
        print_records([record for term in found for record in _sense_records(term)], SENSE_COLUMNS, style)


def _sense_records(term: "TermSenses") -> Iterator[Record]:
    for sense in term.senses:
        rules = [str(rule) for rule in term.rules if rule.sense == sense.name]
        examples = [example.quote for example in sense.examples]
        values = term.term, sense.name, sense.size, term.ambiguity, sense.keywords, examples, rules
        yield dict(zip(SENSE_COLUMNS, values, strict=True))


def _description(term: "TermSenses") -> Iterator[str]:
    count = "one sense" if len(term.senses) == 1 else f"{len(term.senses)} senses"
    yield from ("", f"{term.term}: {count} (ambiguity {term.ambiguity:.2f})")
    for sense in term.senses:
        yield f"  {sense.name} ({sense.size:,} of {len(term.uses):,}): {', '.join(sense.keywords)}"
        yield from (f'    "{example.quote}"' for example in sense.examples)
    if len(term.senses) > 1:
        yield "  Rules, of which the first that fits decides:"
        yield from (f"    {rule} ({rule.confidence:.2f})" for rule in term.rules)
