"""Lists of terms that a Python caller gives as values. The workspace keeps each as a file, for later runs."""

import hashlib
import os
from collections.abc import Iterable, Mapping, Set
from pathlib import Path
from typing import Any

from onto_induce.errors import InputError
from onto_induce.tables import dump_table

FOLDER = "lists"
_SETTINGS = ("terms", "stop_list", "keep_list")


def as_files(changes: Mapping[str, Any], workspace: Path) -> tuple[dict[str, Any], dict[Path, bytes]]:
    """The settings with a path for each list, and those files' content. A name follows from the content."""
    settings, contents = dict(changes), dict[Path, bytes]()
    for name in _SETTINGS:
        given = settings.get(name)
        if isinstance(given, str | os.PathLike) or not isinstance(given, Iterable):
            continue
        terms = sorted(given, key=str) if isinstance(given, Set) else list(given)
        if not all(isinstance(term, str) for term in terms):
            raise InputError(f"{name} must be a path, or a list of strings.")
        data = dump_table(".tsv", ["term"], ([term] for term in terms))
        path = workspace / FOLDER / f"{name}-{hashlib.sha256(data).hexdigest()[:8]}.tsv"
        settings[name] = path if terms else None
        contents |= {path: data} if terms else {}
    return settings, contents
