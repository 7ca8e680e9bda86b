"""Where the checks read a workspace's exports, and where they must not write."""

import os
from collections.abc import Iterable
from pathlib import Path

from onto_induce.errors import InputError
from onto_induce.files import PathLike


def exported(source: PathLike, name: str = "thesaurus.ttl") -> PathLike:
    """A workspace stands for its export. Any other source stands for itself."""
    return Path(source, name) if Path(source, name).is_file() else source


def check_output(path: PathLike, inputs: Iterable[object]) -> None:
    paths = (exported(source) for source in inputs if isinstance(source, str | os.PathLike) and Path(source).exists())
    if Path(path).exists() and any(map(Path(path).samefile, paths)):
        raise InputError(f"{path}: is also an input, and would be lost. Write to another file.")
