"""`onto-induce explore`."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Annotated, Any

from typer import Option, Typer

from onto_induce.cli import options
from onto_induce.cli.options import ContextsFile, Format, Terms, TermsFile, all_terms
from onto_induce.cli.output import print_records, progress_bars, records

command = Typer(no_args_is_help=True, help="Look into a corpus: concordances, collocates, graphs, trends and maps.")

Term = Annotated[str, Option(metavar="TERM", help="The word or phrase, in any of its inflections.")]
Picture = Annotated[Path | None, Option("--output", "-o", metavar="FILE", help="Also draw it, as .svg or .html.")]
Where = Annotated[
    list[str] | None,
    Option(metavar="CONDITION", help="Only documents with FIELD=VALUE, date>=1900... May be repeated."),
]
Top = Annotated[int | None, Option(min=1, metavar="N", help="List only the first N.")]
_BARS = " ▁▂▃▄▅▆▇█"
_CONTEXT_WIDTH = 48  # characters


def _run(name: str, picture: Path | None, *arguments: object, **settings: object) -> Any:
    from onto_induce.api import explore
    from onto_induce.api.arguments import check_output

    if picture:
        check_output(picture, [source for given in arguments if isinstance(given, list) for source in given])
    function: Callable[..., Any] = getattr(explore, name)
    with progress_bars() as progress:
        result = function(*arguments, **settings, progress=progress)
    if picture:
        explore.draw(result, picture)
    return result


def _bars(values: Sequence[float]) -> str:
    return "".join(_BARS[-int(-(len(_BARS) - 1) * value // (max(values) or 1))] for value in values)


@command.command()
def kwic(
    sources: options.Sources,
    term: Term,
    sort: Annotated[str, Option(help="By the words on the right or left, or by form, date or document.")] = "right",
    words: Annotated[int, Option(min=1, max=200, help="Words on each side.")] = 8,
    where: Where = None,
    top: Top = None,
    picture: Picture = None,
    lang: options.Lang = None,
    text_column: options.TextColumn = None,
    style: options.ListFormat = Format.table,
) -> None:
    """List each occurrence of a term with the words around it."""
    chosen = {"sort": sort.lower(), "words": words, "where": where or (), "top": top}
    found = _run("kwic", picture, sources, term, **chosen, lang=lang, text_column=text_column)
    columns = ["left", "term", "right", "document", "offset", *(["date"] if any(x.date for x in found.lines) else [])]
    rows = records(found.lines, columns)
    if style is Format.table:
        width = _CONTEXT_WIDTH * words // 8
        sides = ({"left": x.left[-width:].rjust(width), "right": x.right[:width].ljust(width)} for x in found.lines)
        rows = ({**row, **side} for row, side in zip(rows, sides, strict=True))
    print_records(rows, columns, style)


@command.command()
def collocates(
    sources: options.Sources,
    term: Term,
    top: Annotated[int, Option(min=1, metavar="N", help="Collocates on each side.")] = 15,
    min_frequency: Annotated[int, Option(min=1, help="The fewest times that a collocate must be there.")] = 3,
    sort: Annotated[str, Option(help="By strength, mi, frequency or dispersion.")] = "strength",
    function_words: Annotated[bool, Option("--function-words", help="List prepositions and the like instead.")] = False,
    where: Where = None,
    picture: Picture = None,
    lang: options.Lang = None,
    text_column: options.TextColumn = None,
    style: options.ListFormat = Format.table,
) -> None:
    """List the words that stand to the left and right of a term, and the fixed phrases that they make."""
    chosen = {"top": top, "min_frequency": min_frequency, "sort": sort.lower(), "function_words": function_words}
    found = _run("collocates", picture, sources, term, **chosen, where=where or (), lang=lang, text_column=text_column)
    columns = [
        "side",
        "word",
        "frequency",
        "mutual_information",
        "dispersion",
        "histogram",
        "spread",
        "peaks",
        "phrase",
    ]
    rows = records(found.collocates, columns)
    if style is Format.table:
        bars = (_bars(collocate.histogram) for collocate in found.collocates)
        rows = ({**row, "histogram": f"[{bar[:5]}·{bar[5:]}]"} for row, bar in zip(rows, bars, strict=True))
    print_records(rows, columns, style)


@command.command()
def graph(
    sources: options.Sources,
    term: Term,
    window: Annotated[int, Option(min=1, max=200, help="Words on each side that make a context.")] = 15,
    max_nodes: Annotated[int, Option(min=1, max=300, help="The most nodes.")] = 30,
    min_frequency: Annotated[int, Option(min=1, help="The fewest contexts of a node.")] = 4,
    min_information: Annotated[float, Option(help="The least mutual information of a node, in bits.")] = 4.0,
    numbers: Annotated[bool, Option("--numbers", help="Let numbers be nodes.")] = False,
    outliers: Annotated[bool, Option("--outliers", help="Keep nodes that only one document has.")] = False,
    method: Annotated[str, Option(help="How to find the senses: nazar, hyperlex or combined (slower).")] = "nazar",
    where: Where = None,
    picture: Annotated[
        Path | None, Option("--output", "-o", metavar="FILE", help="Also write .svg, .html or .graphml.")
    ] = None,
    lang: options.Lang = None,
    text_column: options.TextColumn = None,
    encoder: options.EncoderName = None,
    weights: options.WeightsFolder = None,
    style: options.ListFormat = Format.table,
) -> None:
    """List the nodes of a term's co-occurrence graph, each with its sense."""
    from onto_induce.analysis.cooccurrence import GraphSettings

    settings = GraphSettings(window, max_nodes, min_frequency, min_information, numbers, outliers)
    chosen = {"method": method.lower(), "where": where or (), "encoder": encoder, "weights": weights}
    found = _run("graph", picture, sources, term, settings, **chosen, lang=lang, text_column=text_column)
    columns = ["word", "frequency", "information", "sense", "neighbours"]
    print_records(records(found.nodes, columns), columns, style)


@command.command()
def referential(
    sources: options.Sources,
    background: Annotated[
        list[str], Option(metavar="SOURCE", help="The corpus that graphs come from. May be repeated.")
    ],
    terms: Terms = None,
    terms_file: TermsFile = None,
    top: Annotated[int, Option(min=1, max=1000, metavar="N", help="With no terms given, rank the text's best N.")] = 30,
    picture: Picture = None,
    lang: options.Lang = None,
    text_column: options.TextColumn = None,
    style: options.ListFormat = Format.table,
) -> None:
    """Rank the expressions of a text by how surely they refer to something."""
    from onto_induce.analysis.explore.referential import COEFFICIENTS

    wanted = all_terms(terms, terms_file)
    found = _run("referential", picture, sources, background, wanted, top=top, lang=lang, text_column=text_column)
    columns = ["term", "score", "contexts", *COEFFICIENTS]
    print_records(records(found, [*columns, "ranks"]), columns, style)


@command.command()
def trends(
    sources: options.Sources,
    terms: Terms = None,
    terms_file: TermsFile = None,
    period: Annotated[str | None, Option(help="month, quarter, year, decade or a number of years.")] = None,
    sort: Annotated[
        str | None, Option(help="emerging (with no terms given), fading, dispersion, tfidf or frequency.")
    ] = None,
    top: Top = None,
    picture: Picture = None,
    lang: options.Lang = None,
    text_column: options.TextColumn = None,
    style: options.ListFormat = Format.table,
) -> None:
    """Show how often terms are used over time. With no terms given, list those that are emerging."""
    chosen = {"period": period, "sort": sort and sort.lower(), "top": top}
    found = _run("trends", picture, sources, all_terms(terms, terms_file), **chosen, lang=lang, text_column=text_column)
    columns = ["term", "frequency", "first", "peak", "dispersion", "tfidf", "emergence"]
    rows, span = records(found.trends, columns), f"{found.periods[0]} to {found.periods[-1]}"
    pairs = list(zip(rows, found.trends, strict=True))
    if style is Format.table:
        print_records([{**row, span: _bars(trend.rates)} for row, trend in pairs], [*columns, span], style)
    elif style is Format.tsv:
        rates = [{**row, **dict(zip(found.periods, trend.rates, strict=True))} for row, trend in pairs]
        print_records(rates, [*columns, *found.periods], style)
    else:
        series = [
            {**row, "periods": found.periods, "counts": trend.counts, "rates": trend.rates} for row, trend in pairs
        ]
        print_records(series, columns, style)


@command.command()
def change(
    split: Annotated[str, Option(metavar="YEAR", help="The year or date at which the second period starts.")],
    sources: options.OptionalSources = None,
    contexts: ContextsFile = None,
    terms: Terms = None,
    terms_file: TermsFile = None,
    top: Top = None,
    picture: Picture = None,
    lang: options.Lang = None,
    text_column: options.TextColumn = None,
    encoder: options.EncoderName = None,
    style: options.ListFormat = Format.table,
) -> None:
    """Measure how far the meaning of terms moved between two periods."""
    chosen = {"split": split, "contexts": contexts, "top": top, "encoder": encoder}
    found = _run("change", picture, sources, all_terms(terms, terms_file), **chosen, lang=lang, text_column=text_column)
    columns = ["term", "change", "before", "after", "words_before", "words_after"]
    print_records(records(found, columns), columns, style)


@command.command("map")
def word_map(
    sources: options.Sources,
    terms: Terms = None,
    terms_file: TermsFile = None,
    method: Annotated[str, Option(help="mds, correspondence, factor or discriminant.")] = "mds",
    mates: Annotated[int, Option(min=1, max=50, metavar="N", help="Word mates of each term.")] = 8,
    groups: Annotated[
        Path | None, Option(metavar="FILE", help="A table of word and group, to part the mates by.")
    ] = None,
    picture: Picture = None,
    lang: options.Lang = None,
    text_column: options.TextColumn = None,
    style: options.ListFormat = Format.table,
) -> None:
    """Place near-synonyms and the words that they keep company with on one plane."""
    chosen = {"method": method.lower(), "mates": mates, "groups": groups}
    found = _run(
        "word_map", picture, sources, all_terms(terms, terms_file), **chosen, lang=lang, text_column=text_column
    )
    columns = ["word", "kind", "x", "y", "group", "terms"]
    print_records(records(found.points, columns), columns, style)
