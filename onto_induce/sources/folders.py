"""Which files of a folder are input, and what each is called."""

import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from onto_induce.model import Skipped


class File(NamedTuple):
    path: Path
    name: str  # relative to the source, with forward slashes


def is_hidden(name: str) -> bool:
    """Dot files, and what office programs and file managers leave behind."""
    return name.startswith((".", "~$")) or name.endswith("~") or name in {"__MACOSX", "Thumbs.db", "desktop.ini"}


def _head_has(path: Path, pattern: bytes) -> bool:
    try:
        with path.open("rb") as file:
            return bool(re.search(pattern, file.read(4096)))
    except OSError:
        return False


def _is_output(folder: Path) -> bool:
    """A workspace, or a published site."""
    is_workspace = _head_has(folder / "project.toml", rb"(?m)^format *= *\d")
    return is_workspace or _head_has(folder / "index.html", rb'name="generator" content="onto-induce')


def _printable(name: str) -> str:
    return os.fsencode(name).decode(errors="replace")


def _walk(root: Path, excluded: set[Path]) -> Iterator[File | Skipped]:
    pending, seen = [(root, "")], {root}
    while pending:
        folder, prefix = pending.pop()
        try:
            entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
        except OSError as error:
            yield Skipped(prefix or root.name, f"{error.strerror}. Check its permissions.")
            continue
        for entry in entries:
            path, name = Path(entry.path), prefix + _printable(entry.name)
            real = Path(os.path.realpath(path)) if entry.is_symlink() else path
            if is_hidden(entry.name) or real in excluded or real in seen:
                continue
            if real.is_dir():
                seen.add(real)
                if not _is_output(real):
                    pending.append((real, f"{name}/"))
            elif real.is_file():
                yield File(real, name)
            else:
                yield Skipped(name, "is a broken link, or not a regular file.")


def list_files(sources: Iterable[Path], exclude: Iterable[Path] = ()) -> list[File | Skipped]:
    """The files of each source. Hidden files, `exclude` and the product's own output are passed over."""
    excluded = {Path(path).resolve() for path in exclude}
    found: list[File | Skipped] = []
    for source in sources:
        found += _walk(source.resolve(), excluded) if source.is_dir() else [File(source, _printable(source.name))]
    return found
