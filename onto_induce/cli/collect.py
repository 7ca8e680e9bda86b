"""`onto-induce collect`"""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from onto_induce.cli.output import progress_bars
from onto_induce.errors import command_line

_TERMS_SHOWN = 10


def command(
    urls: Annotated[list[str] | None, Argument(metavar="URL", help="Pages, lists of URLs or sitemaps.")] = None,
    output: Annotated[Path, Option("--output", "-o", help="The JSON Lines file to add to.")] = Path("corpus.jsonl"),
    terms: Annotated[Path | None, Option(metavar="FILE", help="The terms to search for, one a line.")] = None,
    wikipedia: Annotated[str | None, Option(metavar="LANG", help="Search this Wikipedia, such as en.")] = None,
    mediawiki: Annotated[str | None, Option(metavar="URL", help="Search the MediaWiki at this address.")] = None,
    europe_pmc: Annotated[bool, Option("--europe-pmc", help="Search Europe PMC's life-science abstracts.")] = False,
    europe_pmc_url: Annotated[str | None, Option(metavar="URL", help="Search a mirror of Europe PMC's API.")] = None,
    searxng: Annotated[str | None, Option(metavar="URL", help="Search the web through this SearXNG.")] = None,
    per_term: Annotated[int, Option(min=1, metavar="N", help="Documents for each term, from each service.")] = 10,
    context: Annotated[str, Option(metavar="WORDS", help="Words to add to each search, to pick a sense.")] = "",
    full_text: Annotated[bool, Option("--full-text", help="Take Europe PMC's open articles whole.")] = False,
    lang: Annotated[str | None, Option(help="Ask SearXNG for pages in this language.")] = None,
    crawl: Annotated[int, Option(min=0, metavar="N", help="Follow links from each URL to N pages of its site.")] = 0,
    delay: Annotated[float | None, Option(min=0, max=120, metavar="SECONDS", help="Pause between requests.")] = None,
) -> None:
    """Gather documents from the web: about given terms, or from given addresses."""
    from onto_induce.api.collect import collect

    with progress_bars() as progress:
        result = collect(
            output,
            terms=terms or (),
            wikipedia=wikipedia,
            mediawiki=mediawiki,
            europe_pmc=europe_pmc_url or europe_pmc,
            searxng=searxng,
            per_term=per_term,
            context=context,
            full_text=full_text,
            lang=lang,
            urls=urls or (),
            crawl=crawl,
            delay=delay,
            progress=progress,
        )
    words = sum(len(document.text.split()) for document in result.documents)
    print(f"Documents: {len(result.documents):,} ({words:,} words), {result.added:,} of them new in {result.path}")
    if missing := result.not_found:
        more = f" and {len(missing) - _TERMS_SHOWN:,} more" if len(missing) > _TERMS_SHOWN else ""
        print(f"Nothing found for: {', '.join(missing[:_TERMS_SHOWN])}{more}")
    print(f"Next: {command_line('induce', result.path, '-o', 'thesaurus')}")
