"""`onto-induce convert`"""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from onto_induce.cli.options import Context, Dialect
from onto_induce.wording import plural

ONTOLOGY_HELP = "SKOS, OWL, OBO, TBX, WN-LMF, a table, a SNOMED CT release, a workspace, or `wordnet`."
To = Annotated[
    str | None,
    Option(metavar="FORMAT", help="skos, skos-xl, owl, rdfs, tbx, tbx2, table or graphml. Else the ending decides."),
]


def command(
    source: Annotated[str, Argument(metavar="IN", help=ONTOLOGY_HELP)],
    output: Annotated[
        Path, Argument(metavar="OUT", help="Ends in .ttl, .rdf, .owl, .nt, .jsonld, .tbx, .csv, .tsv, .xlsx, .graphml.")
    ],
    to: To = None,
    context: Context = None,
    dialect: Dialect = None,
) -> None:
    """Write a thesaurus or ontology in another format, and say what that format cannot hold."""
    from onto_induce.api.convert import convert

    done = convert(source, output, to=to, context=context, dialect=dialect)
    number, noun = (done.concepts or 0, "concept") if done.triples is None else (done.triples, "triple")
    print(f"Wrote {plural(number, noun)} to {output}.")
