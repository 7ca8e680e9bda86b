"""`onto-induce evaluate`"""

import sys
from collections.abc import Iterator
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from onto_induce.cli.options import Context, Dialect, Format
from onto_induce.cli.output import Record, print_records

if TYPE_CHECKING:
    from onto_induce.quality.scores import Evaluation

COLUMNS = ("measure", "value", "low", "high", "baseline", "count")
Roots = Annotated[
    list[str] | None,
    Option(metavar="CONCEPT", help="Use only this branch: a label, an IRI or a code. May be repeated."),
]
Langs = Annotated[
    list[str] | None, Option(metavar="CODE", help="Compare only labels in this language. May be repeated.")
]


class Style(StrEnum):
    table = "table"
    json = "json"
    html = "html"
    tsv = "tsv"
    jsonl = "jsonl"


def command(
    file: Annotated[str, Argument(metavar="FILE", help="A thesaurus in any format, or a workspace.")],
    gold: Annotated[str, Option(metavar="ONTOLOGY", help="The ontology to trust: a file, a folder or `wordnet`.")],
    root: Roots = None,
    lang: Langs = None,
    style: Annotated[Style, Option("--format", case_sensitive=False, help="What to print.")] = Style.table,
    output: Annotated[Path | None, Option("--output", "-o", metavar="FILE", help="Also write .json or .html.")] = None,
    fail_under: Annotated[
        list[str] | None,
        Option(metavar="[MEASURE=]N", help="Exit with 1 under N percent (of edge_f1). May be repeated."),
    ] = None,
    context: Context = None,
    dialect: Dialect = None,
) -> None:
    """Score a thesaurus against an ontology that you trust."""
    from onto_induce.api.evaluate import check_floors, evaluate, read_floors, render

    floors = read_floors(fail_under or ())
    result = evaluate(file, gold, root=root or (), lang=lang or (), output=output, context=context, dialect=dialect)
    if style is Style.table:
        print(*_table(result), sep="\n")
    elif style in (Style.json, Style.html):
        sys.stdout.write(render(result, style))
    else:
        print_records(_records(result), COLUMNS, Format(style))
    check_floors(result, floors)


def _records(result: "Evaluation") -> Iterator[Record]:
    for name, measure in result.measures.items():
        values = (name, measure.value, *(measure.interval or (None, None)), measure.baseline, measure.count)
        yield dict(zip(COLUMNS, values, strict=True))


def _table(result: "Evaluation") -> Iterator[str]:
    from onto_induce.quality.scores import GROUPS

    ours, shared, theirs = result.draft_concepts, result.shared_concepts, result.gold_concepts
    yield f"Of {ours:,} concepts, {shared:,} are among the gold's {theirs:,}."
    right, wrong, trivial, unknown = result.outcomes().values()
    yield (
        f"Of {len(result.links):,} links, {right:,} are right, {wrong:,} are wrong, {trivial:,} are true but say "
        f"nothing, and of {unknown:,} the gold cannot tell."
    )
    for title, names in GROUPS.items():
        measures = {name: result.measures[name] for name in names}
        if any(measure.value is not None for measure in measures.values()):
            yield f"\n{title:42}{'value':>7}{'95% interval':>16}{'head word':>11}{'out of':>11}"
        for name, measure in measures.items():
            if measure.value is not None:
                interval = "{:.1f} to {:.1f}".format(*measure.interval) if measure.interval else ""
                baseline = "" if measure.baseline is None else f"{measure.baseline:.1f}"
                yield f"  {name:40}{measure.value:7.1f}{interval:>16}{baseline:>11}{measure.count:11,}"
    yield "\nValues are percentages, except ranks."
    if (error := result.calibration_error()) is not None:
        yield f"Confidence is {error:.1f} points from precision on average."
    if unmeasured := [name for name, measure in result.measures.items() if measure.value is None]:
        yield f"Nothing to count for: {', '.join(unmeasured)}."
