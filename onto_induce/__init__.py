"""Induce a thesaurus from documents, then validate, evaluate, review and publish it."""

from importlib import import_module
from typing import Any

from onto_induce.version import __version__ as __version__

# Names load on first use, so that importing the package costs nothing.
_HOMES = {
    "errors": ["CheckFailed", "InputError", "OntoInduceError"],
    "model": ["Concept", "Document", "Evidence", "Label", "Thesaurus"],
    "formats": ["load", "save"],
    "workspace": ["Decision", "Workspace"],
    "api.acronyms": ["acronyms"],
    "api.align": ["align"],
    "api.collect": ["collect"],
    "api.convert": ["convert"],
    "api.definitions": ["definitions"],
    "api.diff": ["diff"],
    "api.evaluate": ["evaluate"],
    "api.import_edits": ["import_edits", "write_sheet"],
    "api.induce": ["induce"],
    "api.publish": ["publish"],
    "api.review": ["review"],
    "api.subset": ["subset"],
    "api.taxonomy": ["taxonomy"],
    "api.terms": ["terms"],
    "api.validate": ["validate"],
}
_HOME = {name: module for module, names in _HOMES.items() for name in names}
__all__ = sorted(_HOME)


def __getattr__(name: str) -> Any:
    if name not in _HOME:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOME[name]}"), name)


def __dir__() -> list[str]:
    return __all__
