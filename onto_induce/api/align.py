"""The verb `align`."""

from collections.abc import Iterable
from pathlib import Path

from onto_induce import files
from onto_induce.api.arguments import check_output, listed, load_titled
from onto_induce.api.listing import lowest
from onto_induce.errors import InputError
from onto_induce.files import PathLike
from onto_induce.formats import rdf
from onto_induce.formats.building import in_bulk
from onto_induce.formats.loading import Source
from onto_induce.quality.alignment import MIN_CONFIDENCE, propose, with_matches
from onto_induce.quality.mapping_set import Alignment
from onto_induce.quality.matching import shared_lexicon
from onto_induce.quality.subset import branch
from onto_induce.weights import Weights


def align(
    thesaurus: Source,
    reference: Source,
    *,
    root: str | Iterable[str] = (),
    lang: str | Iterable[str] = (),
    min_confidence: float | None = None,
    top: int | None = None,
    output: PathLike | None = None,
    context: PathLike | None = None,
    dialect: str | None = None,
    weights: PathLike | None = None,
) -> Alignment:
    """Propose exactMatch, closeMatch and broadMatch links from a thesaurus to a reference ontology.

    `root` keeps only those branches of the reference, and `lang` only labels in those languages. `top` asks for
    the surest links whatever their confidence. `output` names a file for the links: SSSOM if it ends in `.tsv`,
    and otherwise RDF. `context` and `dialect` are as for `load`.
    """
    ending = Path(output or "").suffix.lower()
    if output is not None:
        check_output(output, inputs=[thesaurus, reference, context])
        if ending not in (".tsv", *rdf.SUFFIXES):
            raise InputError(f"{output}: links are written as SSSOM or RDF. End the name in .sssom.tsv or .ttl.")
    least = lowest(min_confidence, top, MIN_CONFIDENCE)
    with in_bulk():
        ours, whole = (load_titled(source, context, dialect) for source in (thesaurus, reference))
        theirs = branch(whole, listed(root))
        lexicon = shared_lexicon(ours, theirs, listed(lang))
        links = tuple(propose(ours, theirs, lexicon, least, Weights(weights))[:top])
    result = Alignment(with_matches(ours, links, whole), whole.title or whole.iri, links)
    if output is not None:
        files.write_bytes(output, result.sssom() if ending == ".tsv" else result.rdf(rdf.SUFFIXES[ending]))
    return result
