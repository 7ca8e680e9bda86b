"""Unpacking that comes to an end."""

import gzip
import io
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
    chunks, size, packed = [], 0, io.BytesIO(data)
    try:
        with gzip.open(packed) as file:
            while chunk := file.read(1 << 22):
                allowance.spend(len(chunk))
                Allowance(packed.tell()).spend(size := size + len(chunk))  # shows an endless file early
                chunks.append(chunk)
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise Unreadable("is not a whole gzip file. Pack or download it again.") from error
    return b"".join(chunks)
