"""`onto-induce induce`."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from onto_induce.cli import options
from onto_induce.cli.output import progress_bars
from onto_induce.cli.validate import describe, verdict
from onto_induce.errors import CheckFailed, command_line

if TYPE_CHECKING:
    from onto_induce.api.induce import Induction


def command(
    sources: options.Sources,
    output: Annotated[Path | None, Option("--output", "-o", metavar="DIR", help="The workspace to write.")] = None,
    terms: Annotated[Path | None, Option(metavar="FILE", help="Use these terms and find no others.")] = None,
    max_concepts: Annotated[int | None, Option(min=1, metavar="N", help="At most N concepts (5,000).")] = None,
    base_iri: Annotated[str | None, Option(metavar="IRI", help="Where the concepts' IRIs begin.")] = None,
    title: Annotated[str | None, Option(help="The thesaurus's name.")] = None,
    reference: Annotated[str | None, Option(metavar="ONTOLOGY", help="An ontology to learn from and map to.")] = None,
    dictionary: Annotated[Path | None, Option(metavar="FILE", help="Known translations, for mixed languages.")] = None,
    names: Annotated[bool | None, Option(help="Keep the names of people, places and organisations.")] = None,
    stop_list: options.StopList = None,
    keep_list: options.KeepList = None,
    general_corpus: options.GeneralCorpus = None,
    method: Annotated[str | None, Option(help="Build the hierarchy by one method of `taxonomy` alone.")] = None,
    effort: Annotated[str | None, Option(metavar="normal|thorough", help="Thorough adds slower evidence.")] = None,
    lang: Annotated[
        str | None, Option(metavar="CODE,...", help="Of en, es, fr, it, de and nl, the main one first. Else detected.")
    ] = None,
    text_column: options.TextColumn = None,
    crawl: Annotated[int | None, Option(min=0, metavar="N", help="Follow links to N pages of each site.")] = None,
    encoder: options.EncoderName = None,
    weights: options.WeightsFolder = None,
    scheduler: Annotated[str | None, Option(metavar="ADDRESS", help="Index on this Dask cluster.")] = None,
) -> None:
    """Turn documents into a SKOS thesaurus, an OWL ontology and a report. Options are saved in DIR/project.toml."""
    from onto_induce.api.induce import induce

    with progress_bars() as progress:
        done = induce(
            sources,
            output,
            terms=terms,
            max_concepts=max_concepts,
            base_iri=base_iri,
            title=title,
            reference=reference,
            dictionary=dictionary,
            names=names,
            stop_list=stop_list,
            keep_list=keep_list,
            general_corpus=general_corpus,
            method=method,
            effort=effort,
            lang=lang,
            text_column=text_column,
            crawl=crawl,
            encoder=encoder,
            weights=weights,
            scheduler=scheduler,
            progress=progress,
        )
    print(*_summary(done), sep="\n")
    if not done.validation.conforms:
        print(*describe(done.validation, limit=10), sep="\n")
        raise CheckFailed(f"{done.folder / 'thesaurus.ttl'} was written, but does not conform.")


def _summary(done: "Induction") -> Iterator[str]:
    concepts = [concept for concept in done.thesaurus.concepts.values() if not concept.deprecated]
    counts = {
        "concept" if len(concepts) == 1 else "concepts": len(concepts),
        "with a broader concept": sum(bool(concept.broader) for concept in concepts),
        "with a definition": sum(bool(concept.definitions) for concept in concepts),
        "synonyms and acronyms": sum(label.kind == "alt" for concept in concepts for label in concept.labels),
        "related links": sum(len(concept.related) for concept in concepts) // 2,
        "suggestions to review": len(done.suggestions),
    }
    if retired := len(done.thesaurus.concepts) - len(concepts):
        counts["more kept as deprecated"] = retired
    skipped = f", {len(done.skipped):,} skipped" if done.skipped else ""
    yield f"Documents: {done.documents:,} ({done.words:,} words; {', '.join(done.thesaurus.languages)}){skipped}"
    yield from (f"{count:>8,} {name}" for name, count in counts.items())
    yield verdict(done.validation)
    yield f"""
Next:
  Browse the draft     {done.folder / "report.html"}
  Open it in Protégé   {done.folder / "ontology.owl"} (OWL) or {done.folder / "thesaurus.ttl"} (SKOS)
  Correct it           {command_line("review", done.folder)}
  Run it again         {command_line("induce", done.folder)}"""
