"""Unpacking that comes to an end."""

import gzip
import io
import zipfile
import zlib

from onto_induce.sources.content import Unreadable
from onto_induce.tables import unpacked_limit

MAX_NESTING = 4
MAX_MEMBERS = 1_000_000


class Endless(Unreadable):
    """Refuses the outermost archive, however deep inside it the limit is passed."""


class Allowance:
    """What one file may unpack to, the archives inside it included."""

    def __init__(self, packed: int) -> None:
        self.limit = self.left = unpacked_limit(packed)
        self.members = min(MAX_MEMBERS, 1000 + packed // 20)

    def spend(self, size: int, members: int = 0) -> None:
        self.left -= size
        self.members -= members
        if self.left < 0:
            raise Endless(f"unpacks to more than {self.limit >> 20:,} MB. If that is right, unpack it first.")
        if self.members < 0:
            raise Endless("unpacks to too many files for its size. If that is right, unpack it first.")


def gunzip(data: bytes, allowance: Allowance) -> bytes:
    chunks = []
    try:
        with gzip.open(io.BytesIO(data)) as file:
            while chunk := file.read(1 << 22):
                allowance.spend(len(chunk))
                chunks.append(chunk)
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise Unreadable("is not a whole gzip file. Pack or download it again.") from error
    return b"".join(chunks)


def read_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    """No more than the size that the archive declares, which only deflate lets us hold to."""
    if member.flag_bits & 1:
        raise Unreadable("is locked with a password. Unpack it first.")
    if member.compress_type not in {zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED}:
        raise Unreadable("is packed by a method other than deflate. Unpack it first.")
    try:
        with archive.open(member) as file:
            return file.read(member.file_size + 1)
    except (zipfile.BadZipFile, EOFError, zlib.error) as error:
        raise Unreadable("is damaged. Pack or download it again.") from error
