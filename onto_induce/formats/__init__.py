"""The mapping between `Thesaurus` and the outside formats: a module per format."""

from onto_induce.formats.loading import Source, load, load_triples
from onto_induce.formats.saving import dump, save, to_rdflib

__all__ = ["Source", "dump", "load", "load_triples", "save", "to_rdflib"]
