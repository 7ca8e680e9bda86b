"""Outputs that prove they are untouched, and that replace the old ones all together.

Each output ends in a comment with the checksum of the rest. That needs no other file, so it holds after a crash,
without the cache, and in any clone or older commit. An editor changes the content or drops the comment.
"""

import hashlib
import re
import shutil
from collections.abc import Mapping
from pathlib import Path

from onto_induce import files
from onto_induce.errors import InputError, command_line

THESAURUS, ONTOLOGY, REPORT = OUTPUTS = "thesaurus.ttl", "ontology.owl", "report.html"
IMPORTED = "imported"

_SEAL = re.compile(rb"(?:#|<!--) Written by onto-induce, checksum ([0-9a-f]{32})(?: -->)?\s*\Z")


def checksum(data: bytes) -> str:
    """Blind to line ends, which git may convert."""
    return hashlib.sha256(data.replace(b"\r\n", b"\n") if b"\r" in data else data).hexdigest()[:32]


def sealed(name: str, data: bytes) -> bytes:
    body = data if data.endswith(b"\n") and not data.endswith(b"\n\n") else data.rstrip(b"\n") + b"\n"
    seal = f"Written by onto-induce, checksum {checksum(body)}"
    return body + (f"# {seal}\n" if name == THESAURUS else f"<!-- {seal} -->\n").encode()


def is_sealed(data: bytes) -> bool:
    seal = _SEAL.search(data, max(0, len(data) - 200))
    return seal is not None and seal[1].decode() == checksum(data[: seal.start()])


def _copy_path(output: Path, data: bytes) -> Path:
    """Where an edited output is kept once it has been imported."""
    return output.parent / IMPORTED / f"{output.stem}-{checksum(data)[:12]}{output.suffix}"


def keep_copy(path: Path) -> Path:
    data = path.read_bytes()
    copy = _copy_path(path, data)
    copy.parent.mkdir(exist_ok=True)
    with files.replacing(copy) as file:
        file.write(data)
    return copy


def _is_edited(output: Path) -> bool:
    data = output.read_bytes() if output.exists() else b""
    return bool(data) and not is_sealed(data) and not _copy_path(output, data).exists()


def check(folder: Path) -> None:
    """Refuse to go on if an output holds edits that exist nowhere else."""
    for output in filter(_is_edited, (folder / name for name in OUTPUTS)):
        remedy = f"Keep the edits with `{command_line('import', folder, output)}`, or delete the file to drop them."
        remedy = "Move it elsewhere, or delete it." if output.name == REPORT else remedy
        raise InputError(f"{output}: has been edited since it was written, so it was left as it is. {remedy}")


def finish(folder: Path) -> None:
    """Move a whole set of new outputs into place, if a run was stopped while doing so."""
    ready = folder / ".outputs-ready"
    if ready.is_dir():
        check(folder)
        _move_in(ready)


def _move_in(ready: Path) -> None:
    for new in sorted(ready.iterdir()):
        new.replace(ready.parent / new.name)
    ready.rmdir()


def write(folder: Path, contents: Mapping[str, bytes]) -> None:
    """Replace the outputs. None changes until all are on the disk."""
    finish(folder)
    staging = folder / ".outputs-partial"
    shutil.rmtree(staging, ignore_errors=True)
    try:
        staging.mkdir()
        for name, data in contents.items():
            with files.replacing(staging / name) as file:
                file.write(sealed(name, data) if name in OUTPUTS else data)
        check(folder)
        ready = staging.rename(folder / ".outputs-ready")
    finally:
        shutil.rmtree(staging, ignore_errors=True)
    _move_in(ready)
