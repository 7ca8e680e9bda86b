"""What a reader is given, and what it gives back."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from onto_induce import files
from onto_induce.errors import InputError
from onto_induce.model import Document, Skipped

UNNAMED = "file"
"""A stand-in for functions that put a name in their errors, since a reason does not repeat the name."""


def reason(error: InputError) -> str:
    return re.sub(rf"^{UNNAMED}\S*: ", "", str(error))


class Unreadable(InputError):
    """A file or page that must be skipped. The message is the reason, without the name."""


@dataclass(frozen=True, slots=True)
class Content:
    """The bytes of a file, of an archive's member or of a web page."""

    name: str
    suffix: str  # names the format
    data: bytes
    text_column: str | None = None
    encoding: str = "utf-8"  # as a web server declares it

    def text(self) -> str:
        return files.decode(self.data, UNNAMED, self.encoding)


Found = Iterator[Document | Skipped]
Reader = Callable[[Content], Found]
