"""The arguments of the verbs that take ontologies: what they read, and where they must not write."""

import os
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from onto_induce import formats
from onto_induce.errors import InputError
from onto_induce.files import PathLike
from onto_induce.formats.loading import Source
from onto_induce.model import Thesaurus


def listed(values: str | Iterable[str]) -> list[str]:
    return [values] if isinstance(values, str) else list(values)


def exported(source: PathLike, name: str = "thesaurus.ttl") -> PathLike:
    """A workspace stands for its export. Any other source stands for itself."""
    return Path(source, name) if Path(source, name).is_file() else source


def load_titled(source: Source, context: PathLike | None, dialect: str | None) -> Thesaurus:
    """A thesaurus with no title is called by its file's name."""
    thesaurus = formats.load(source, context=context, dialect=dialect)
    is_named = isinstance(source, str | os.PathLike) and not thesaurus.title
    return replace(thesaurus, title=Path(str(source)).name) if is_named else thesaurus


def check_output(path: PathLike, inputs: Iterable[object]) -> None:
    """Refuses to replace an input, or a file that a workspace keeps."""
    target = Path(path)
    if not target.exists():
        return
    given = (Path(exported(source)) for source in inputs if isinstance(source, str | os.PathLike))
    if _is_among(target, given):
        raise InputError(f"{path}: is also an input, and would be lost. Write to another file.")
    if _is_among(target, _own_files(target.parent)):
        raise InputError(f"{path}: is one of a workspace's own files, and would be lost. Write to another file.")


def _own_files(folder: Path) -> list[Path]:
    """None, unless the folder is a workspace."""
    if not (folder / "project.toml").is_file():
        return []
    from onto_induce.workspace.folder import DECISIONS, EDITED, EXTRA, IDS, PROJECT, PUBLISHED
    from onto_induce.workspace.guard import OUTPUTS

    return [folder / name for name in (PROJECT, EXTRA, DECISIONS, EDITED, IDS, PUBLISHED, *OUTPUTS)]


def _is_among(path: Path, others: Iterable[Path]) -> bool:
    return any(other.exists() and path.samefile(other) for other in others)
