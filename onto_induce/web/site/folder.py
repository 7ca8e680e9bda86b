"""Writes a site into a folder, and replaces or deletes only what an earlier run wrote and nobody has changed."""

import logging
import os
import re
from collections.abc import Iterable
from contextlib import suppress
from hashlib import sha256
from pathlib import Path, PurePosixPath

from onto_induce import files
from onto_induce.errors import InputError

MANIFEST = ".onto-induce-files"
FORMAT = 1
ADAPTABLE = {".htaccess", ".nojekyll", "nginx.conf", "assets/style.css", "assets/icon.svg"}  # the user's version stays
_HEADER = f"onto-induce site, format {FORMAT}\n"
_ENTRY = re.compile(r"([0-9a-f]{32}) (.+)")
_LARGE = 1 << 16
_READ_BACK = "changes.json", "downloads/"  # the next release needs these whole

logger = logging.getLogger(__name__)


def _digest(data: bytes) -> str:
    return sha256(data).hexdigest()[:32]


class SiteFolder:
    """The manifest lists each file with its checksum. A file is listed before it is written, so a run may be killed."""

    def __init__(self, path: Path) -> None:
        if path.exists() and not path.is_dir():
            raise InputError(f"{path}: is a file. Give a folder for the site.")
        self.path, self._last_folder = path, ""
        self.written = self._read_manifest()

    def _read_manifest(self) -> dict[str, set[str]]:
        manifest = self.path / MANIFEST
        header, *lines = (manifest.read_text("utf-8", "replace") if manifest.exists() else _HEADER).split("\n")
        if header and header + "\n" != _HEADER:
            raise InputError(f"{manifest}: is damaged, or from a later release. Upgrade, or publish to a new folder.")
        written: dict[str, set[str]] = {}
        for entry in filter(None, map(_ENTRY.fullmatch, lines)):
            if not Path(entry[2]).anchor and ".." not in Path(entry[2]).parts:
                written.setdefault(entry[2], {_digest(b"")}).add(entry[1])  # a killed run may leave a file empty
        return written

    def _checksum(self, name: str) -> str | None:
        """None if nothing is there, and "" for anything but a plain file."""
        path = self.path / name
        try:
            return "" if path.is_symlink() else _digest(path.read_bytes())
        except FileNotFoundError:
            return None
        except OSError:
            return ""

    def own(self, name: str) -> Path | None:
        """A file of the last run, if it is still as that run wrote it."""
        return self.path / name if self._checksum(name) in self.written.get(name, ()) else None

    def check(self, names: Iterable[str]) -> dict[str, str]:
        """The checksums of the files that are there already. Refuses if someone else's file is in the way."""
        present = {n: s for n in (names if self.path.exists() else ()) if (s := self._checksum(n)) is not None}
        foreign = [n for n, s in present.items() if s not in self.written.get(n, ()) and n not in ADAPTABLE]
        if foreign:
            others = f" and {len(foreign) - 1:,} more" if foreign[1:] else ""
            raise InputError(
                f"{self.path / foreign[0]}{others}: would be replaced, but publish did not write it, or it has been "
                "edited since. Move it away, or publish to another folder."
            )
        return present

    def write(self, present: dict[str, str], contents: Iterable[tuple[str, bytes]]) -> int:
        """Write what differs from `present`, the result of `check`. Returns the number of files in the site."""
        self.path.mkdir(parents=True, exist_ok=True)
        now: dict[str, str] = {}
        with (self.path / MANIFEST).open("ab", buffering=0) as manifest:
            manifest.write(b"\n" if manifest.tell() else _HEADER.encode())
            for name, data in contents:
                now[name], old = _digest(data), present.get(name)
                if old not in (None, now[name], *self.written.get(name, ())):
                    logger.warning("%s is your own version, and was left as it is.", self.path / name)
                elif old != now[name]:
                    manifest.write(f"{now[name]} {name}\n".encode())
                    self._put(name, data)
        for name in self.written.keys() - now.keys():
            self._remove(name)
        files.write_bytes(
            self.path / MANIFEST, (_HEADER + "".join(f"{now[name]} {name}\n" for name in sorted(now))).encode()
        )
        return len(now)

    def _put(self, name: str, data: bytes) -> None:
        """With plain strings, since making a `Path` would take longer than writing a page."""
        path = f"{self.path}/{name}"
        if (folder := path.rpartition("/")[0]) != self._last_folder:
            os.makedirs(folder, exist_ok=True)  # noqa: PTH103
            self._last_folder = folder
        if len(data) >= _LARGE or name.startswith(_READ_BACK):
            files.write_bytes(path, data)
            return
        try:
            with open(path, "wb", _LARGE) as file:  # noqa: PTH123
                file.write(data)
        except OSError as error:
            with suppress(OSError):  # half a page would pass for the user's own
                Path(path).unlink()
            raise files.unwritable(path, error) from error

    def _remove(self, name: str) -> None:
        if path := self.own(name):
            path.unlink()
            with suppress(OSError):  # the first folder that still holds something ends the climb
                for parent in PurePosixPath(name).parents[:-1]:
                    (self.path / parent).rmdir()
        elif (self.path / name).exists():
            logger.warning(
                "%s is no longer part of the site, but was kept because it has been edited.", self.path / name
            )
