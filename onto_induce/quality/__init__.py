"""Judges a thesaurus: alone (validation) and against another (evaluation, alignment, comparison)."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from onto_induce.quality.alignment import align
    from onto_induce.quality.findings import Finding, Report
    from onto_induce.quality.validation import validate

__all__ = ["Finding", "Report", "align", "validate"]
_HOME = {"Finding": "findings", "Report": "findings", "validate": "validation", "align": "alignment"}


def __getattr__(name: str) -> Any:
    """Names load on first use, so that validation does not pay for the language data."""
    if name not in _HOME:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOME[name]}"), name)
