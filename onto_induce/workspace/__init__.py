"""The output folder: settings, identifiers, decisions, the cached draft and guarded outputs."""

from onto_induce.workspace.curation import Curated, Splits
from onto_induce.workspace.decisions import Decision, Refused, Stale
from onto_induce.workspace.folder import Workspace, is_workspace
from onto_induce.workspace.settings import PLACEHOLDER_IRI, Settings, Thresholds

__all__ = [
    "PLACEHOLDER_IRI",
    "Curated",
    "Decision",
    "Refused",
    "Settings",
    "Splits",
    "Stale",
    "Thresholds",
    "Workspace",
    "is_workspace",
]
