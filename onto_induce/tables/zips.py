"""Zip archives, which spreadsheets and office documents are too, read within limits."""

import io
import zipfile
import zlib

from onto_induce import files
from onto_induce.errors import InputError
from onto_induce.files import PathLike

MIN_UNPACKED_LIMIT = 128 << 20
DAMAGED = "is damaged, locked with a password, or not what its name says. Open it and save it again."


def unpacked_limit(packed: int) -> int:
    """The most that so many packed bytes may unpack to. Text shrinks about 4 times, and XML at most 50."""
    return min(files.MAX_BYTES, max(MIN_UNPACKED_LIMIT, 200 * packed))


def list_zip(data: bytes, name: PathLike) -> zipfile.ZipFile:
    try:
        return zipfile.ZipFile(io.BytesIO(data))
    except (zipfile.BadZipFile, NotImplementedError, ValueError) as error:
        raise InputError(f"{name}: {DAMAGED}") from error


def open_zip(data: bytes, name: PathLike) -> zipfile.ZipFile:
    """A zip archive, or an office file in one, that declares a bounded size."""
    archive, limit = list_zip(data, name), unpacked_limit(len(data))
    if sum(member.file_size for member in archive.infolist()) > limit:
        raise InputError(f"{name}: unpacks to more than {limit >> 20:,} MB. Split it, or unpack it first.")
    return archive


def read_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo, name: PathLike) -> bytes:
    """No more than the size that the archive declares, which only deflate lets us hold to."""
    if member.flag_bits & 1:
        raise InputError(f"{name}: is locked with a password. Unpack it first.")
    if member.compress_type not in {zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED}:
        raise InputError(f"{name}: is packed by a method other than deflate. Unpack it first.")
    try:
        with archive.open(member) as file:
            return file.read(member.file_size + 1)
    except (zipfile.BadZipFile, EOFError, zlib.error, ValueError, NotImplementedError, OverflowError) as error:
        raise InputError(f"{name}: {DAMAGED}") from error
