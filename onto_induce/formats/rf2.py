"""The files of a SNOMED CT release in Release Format 2, and their active rows."""

import re
import zipfile
import zlib
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple, TypeVar

import polars as pl

from onto_induce import files
from onto_induce.errors import InputError

T = TypeVar("T")
_FILE = re.compile(
    r"x?(?:sct2_(?P<core>Concept|Description|TextDefinition|Relationship)_|der2_cRefset_(?P<refset>Language))"
    r"[A-Za-z]*?(?P<view>Snapshot|Full|Delta)[-_\w]*?(?P<date>\d{8})?\.txt",
    re.IGNORECASE,
)
_TEXTS = ("conceptId", "languageCode", "typeId", "term")
_COLUMNS = {
    "concept": (),
    "description": _TEXTS,
    "textdefinition": _TEXTS,
    "relationship": ("sourceId", "destinationId", "typeId"),
    "language": ("refsetId", "referencedComponentId", "acceptabilityId"),
}


class Part(NamedTuple):
    """One file of a release."""

    name: str
    content: str
    view: str
    date: str
    stamp: tuple[int, int]  # changes when the file does
    read: Callable[[], bytes]


def is_release(folder: Path) -> bool:
    return any(_FILE.fullmatch(path.name) for path in folder.rglob("*2_*"))


def parts(path: Path) -> list[Part]:
    return _chosen(_found(path), path)


def _found(path: Path) -> list[Part]:
    found: list[tuple[str, tuple[int, int], Callable[[], bytes]]] = []
    if path.is_dir():
        for file in filter(Path.is_file, sorted(path.rglob("*2_*"))):
            found.append((str(file), (file.stat().st_size, file.stat().st_mtime_ns), partial(files.read_bytes, file)))
    else:
        for member in _unzip(path, lambda archive: archive.infolist()):
            found.append((f"{path}/{member.filename}", (member.file_size, member.CRC), partial(_member, path, member)))
    named = ((_FILE.fullmatch(re.split(r"[/\\]", name)[-1]), name, stamp, reader) for name, stamp, reader in found)
    return [
        Part(name, (m["core"] or m["refset"]).lower(), m["view"].lower(), m["date"] or "", stamp, reader)
        for m, name, stamp, reader in named
        if m
    ]


def _unzip(path: Path, take: Callable[[zipfile.ZipFile], T]) -> T:
    try:
        with zipfile.ZipFile(path) as archive:
            return take(archive)
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError) as error:
        raise InputError(f"{path}: is a damaged or locked zip file. Download it again.") from error
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}. Check the path and its permissions.") from error


def _member(path: Path, member: zipfile.ZipInfo) -> bytes:
    if member.file_size > files.MAX_BYTES:
        raise InputError(f"{path}: {member.filename} holds more than {files.MAX_BYTES >> 20:,} MB. Use the Snapshot.")
    return _unzip(path, lambda archive: archive.read(member))


def _chosen(parts: Sequence[Part], path: Path) -> list[Part]:
    """The Snapshot, or else the Full files."""
    views = {part.view for part in parts}
    if views == {"delta"}:
        raise InputError(
            f"{path}: is a Delta release, which holds only changes. Give the Snapshot or the Full release."
        )
    chosen = [part for part in parts if part.view == ("snapshot" if "snapshot" in views else "full")]
    for content in ("Concept", "Description", "Relationship"):
        if all(part.content != content.lower() for part in chosen):
            raise InputError(
                f"{path}: has no sct2_{content}_ file, as a SNOMED CT release has. Give the whole release."
            )
    return chosen


def _table(part: Part) -> pl.DataFrame:
    schema = dict.fromkeys(("id", "effectiveTime", "active", *_COLUMNS[part.content]), pl.Int64)
    texts = {"id"} if part.content == "language" else {"languageCode", "term"} & set(schema)
    types = {column: pl.String if column in texts else kind for column, kind in schema.items()}
    try:
        table = pl.read_csv(
            part.read(),
            separator="\t",
            quote_char=None,
            columns=list(types),
            schema_overrides=types,
            infer_schema=False,
        )
    except pl.exceptions.PolarsError as error:
        reason = str(error).partition("\n")[0][:200]
        raise InputError(f"{part.name}: is not an RF2 file ({reason}). Use the release as it was published.") from error
    return table.select(*types).drop_nulls([column for column in types if column != "effectiveTime"])


def active_rows(parts: Sequence[Part], *contents: str) -> pl.DataFrame:
    """The latest version of each row, if that is active. An extension's rows supersede those that it extends."""
    if not (wanted := [part for part in parts if part.content in contents]):
        return pl.DataFrame()
    table = pl.concat(map(_table, wanted))
    if len(wanted) > 1 or wanted[0].view == "full":
        table = table.sort("effectiveTime", nulls_last=True, maintain_order=True).filter(
            pl.col("id").is_last_distinct()
        )
    return table.filter(pl.col("active") == 1).drop("effectiveTime", "active")
