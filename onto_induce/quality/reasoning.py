"""Asks HermiT, through owlready2, whether an ontology is consistent and all its classes can have members."""

import shutil
from collections.abc import Iterable, Iterator
from io import BytesIO

import owlready2
import pyoxigraph as ox

from onto_induce.errors import InputError
from onto_induce.formats import rdf
from onto_induce.quality.shacl.graph import CHECK, OI, OWL, RDF, SH, Term
from onto_induce.quality.shacl.results import Result

_ONTOLOGY = "https://w3id.org/onto-induce/reasoning"
_OWLREADY = "http://www.lesfleursdunormal.fr/static/_downloads/owlready_ontology.owl#"
_INCONSISTENT = "The ontology contradicts itself. Protégé's reasoner can explain which axioms clash."
_UNSATISFIABLE = "A class can have no member. Check its superclasses for disjoint ones."


def reason(triples: list[ox.Triple]) -> list[Result]:
    if not shutil.which(owlready2.JAVA_EXE):
        raise InputError(
            "Reasoning needs Java, which was not found. Install it (Debian: apt install default-jre-headless; "
            "macOS: brew install openjdk; Windows: adoptium.net), or leave out --reason."
        )
    world = owlready2.World()
    try:
        data = BytesIO(rdf.serialize(_logical(triples), "ntriples"))
        world.get_ontology(_ONTOLOGY).load(fileobj=data, only_local=True, format="ntriples")
        owlready2.sync_reasoner_hermit(world, debug=0, ignore_unsupported_datatypes=True)
        empty = [kind.iri for kind in world.inconsistent_classes() if kind is not owlready2.Nothing]
        return [_result("unsatisfiable", ox.NamedNode(iri), _UNSATISFIABLE) for iri in empty]
    except owlready2.OwlReadyInconsistentOntologyError:
        named = (s for s, p, o in triples if p == RDF.type and o == OWL.Ontology)
        return [_result("inconsistent", next(named, ox.BlankNode()), _INCONSISTENT)]
    except (owlready2.OwlReadyError, TypeError) as error:
        cause = " ".join(str(error).removeprefix("Java error message is:").partition("\n\tat ")[0].split())
        raise InputError(f"HermiT cannot reason over this ontology ({cause}). It must be in OWL 2 DL.") from error
    finally:
        world.close()


def _logical(triples: Iterable[ox.Triple]) -> Iterator[ox.Triple]:
    """Without our annotations, and without what makes owlready2 fetch an ontology or import a Python module."""
    for triple in triples:
        _, predicate, value = triple
        if predicate != OWL.imports and value != OWL.Ontology and not predicate.value.startswith((_OWLREADY, OI.base)):
            yield triple


def _result(check: str, focus: Term, message: str) -> Result:
    return Result(CHECK[check], CHECK.HermiT, focus, None, None, SH.Violation, ox.Literal(message, language="en"))
