"""The public verbs, a module each. They read inputs, call the layers below and return typed values."""

from lazy_loader import attach

__getattr__, __dir__, __all__ = attach(__name__, ["explore"])
