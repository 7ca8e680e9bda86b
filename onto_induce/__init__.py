"""Induce a thesaurus from documents, then validate, evaluate, review and publish it."""

from lazy_loader import attach_stub

from onto_induce.version import __version__ as __version__

# The public names are listed in __init__.pyi. Each loads on first use, so that importing the package costs nothing.
__getattr__, __dir__, __all__ = attach_stub(__name__, __file__)
