"""Judges a thesaurus: alone (validation) and against another (evaluation, alignment, comparison)."""

from lazy_loader import attach_stub

# The names in __init__.pyi load on first use, so that validation does not pay for the language data.
__getattr__, __dir__, __all__ = attach_stub(__name__, __file__)
