"""Reading a user's file, and writing one so that a crash leaves the old one whole."""

import codecs
import gzip
import json
import logging
import os
import shutil
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from onto_induce.errors import InputError

PathLike = str | os.PathLike[str]
MAX_BYTES = 2 << 30

logging.getLogger("bs4.dammit").setLevel(logging.ERROR)  # its complaints name no file, and ours do


def suffix(path: PathLike) -> str:
    """The ending that names the format, in lower case: `.csv` for `Data.CSV.gz`."""
    return Path(Path(path).name.lower().removesuffix(".gz")).suffix


def _is_packed(path: PathLike) -> bool:
    return os.fspath(path).lower().endswith(".gz")


def read_bytes(path: PathLike, limit: int = MAX_BYTES) -> bytes:
    """A file's content, unpacked if its name ends in `.gz`."""
    opener = gzip.open if _is_packed(path) else open
    chunks, size = [], 0
    try:
        with opener(path, "rb") as file:
            while chunk := file.read(1 << 24):
                chunks.append(chunk)
                if (size := size + len(chunk)) > limit:
                    raise InputError(f"{path}: holds more than {limit >> 20:,} MB. Split it into smaller files.")
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise InputError(f"{path}: is not a whole gzip file. Pack or download it again.") from error
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}. Check the path and its permissions.") from error
    return b"".join(chunks)


def decode(data: bytes, name: PathLike, declared: str = "utf-8") -> str:
    """Text in whichever encoding people save our six languages in, or in the one that a web server has `declared`."""
    if json.detect_encoding(data) == "utf-8":  # the usual case needs no slow import
        with suppress(UnicodeDecodeError):
            return data.decode()
    from bs4.dammit import UnicodeDammit

    if data in (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE):  # the library takes these for failures
        return ""
    decoded = UnicodeDammit(data, user_encodings=[json.detect_encoding(data), declared, "cp1252"])
    if not (decoded.original_encoding or "").startswith(("utf", "cp1252", declared.lower())):  # a guess may garble it
        raise InputError(f"{name}: is not text in a known encoding. Save it as UTF-8.")
    return decoded.unicode_markup or ""


def read_text(path: PathLike) -> str:
    return decode(read_bytes(path), path)


def unwritable(path: PathLike, error: OSError) -> InputError:
    return InputError(f"{path}: cannot be written ({error.strerror}). Check the folder and the disk.")


@contextmanager
def replacing(path: PathLike, durable: bool = True) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` only once it is written whole. A `durable` one survives a power cut.

    It keeps the old file's permissions, and a link still leads to it.
    """
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".{target.name}.{os.getpid()}.tmp")
    try:
        with draft.open("wb") as file:
            with suppress(OSError):  # there is no old file, or the disk has no permissions
                shutil.copymode(target, draft)
            yield file
            if durable:
                file.flush()
                os.fsync(file.fileno())
        draft.replace(target)
    except OSError as error:
        raise unwritable(path, error) from error
    finally:
        with suppress(OSError):  # a read-only disk refuses even to delete what is not there
            draft.unlink()


def write_bytes(path: PathLike, data: bytes) -> None:
    """Replace a file's content, packed if its name ends in `.gz`."""
    with replacing(path) as file:
        file.write(gzip.compress(data, 6, mtime=0) if _is_packed(path) else data)


def resource(name: str) -> Path:
    """The folder `shapes` or `vocab`: inside an installed package, and beside it in a checkout."""
    package = Path(__file__).parent
    return package / name if (package / name).is_dir() else package.parent / name
