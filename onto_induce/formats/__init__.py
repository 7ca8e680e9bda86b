"""The mapping between `Thesaurus` and the outside formats: a module per format."""

from onto_induce.formats.loading import load
from onto_induce.formats.saving import dump, save

__all__ = ["dump", "load", "save"]
