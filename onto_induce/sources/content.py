"""What a reader is given, and what it gives back."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from onto_induce import files
from onto_induce.errors import InputError
from onto_induce.model import Document, Skipped


class Unreadable(InputError):
    """A file or page that must be skipped. The message is the reason, without the name."""


@dataclass(frozen=True, slots=True)
class Content:
    """The bytes of a file, of an archive's member or of a web page."""

    name: str
    suffix: str  # names the format
    data: bytes
    text_column: str | None = None

    @property
    def label(self) -> str:
        """A stand-in name for functions that put one in their errors."""
        return f"file{self.suffix}"

    def text(self) -> str:
        return files.decode(self.data, self.label)


Found = Iterator[Document | Skipped]
Reader = Callable[[Content], Found]
