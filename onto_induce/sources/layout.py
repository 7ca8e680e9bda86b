"""From a tree of elements to paragraphs. Each markup format only says which role its elements play."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import Enum, auto

from onto_induce.sources.content import Unreadable
from onto_induce.sources.plain import join_paragraphs

MAX_DEPTH = 5000

_LINE_END = "\0"  # markup cannot hold it, and a real line end is only a space there


class Role(Enum):
    INLINE = auto()
    SKIP = auto()
    SPACE = auto()
    BREAK = auto()
    BLOCK = auto()
    ITEM = auto()
    TERM = auto()
    DEFINITION = auto()
    ROW = auto()
    CELL = auto()


Event = Role | str | None
"""An element's start, some text, or None for the end of the innermost element."""


def roles(**tags: str) -> dict[str, Role]:
    """A table of roles, as in `roles(block="p div", item="li")`."""
    return {tag: Role[role.upper()] for role, names in tags.items() for tag in names.split()}


@dataclass(slots=True)
class _Box:
    role: Role
    paragraphs: list[str] = field(default_factory=list)
    words: list[str] = field(default_factory=list)
    terms: list[str] = field(default_factory=list)  # those that wait for their definition

    def end_paragraph(self) -> None:
        text = " ".join("".join(self.words).split())
        self.words.clear()
        if _LINE_END in text:
            text = "\n".join(line.strip() for line in text.split(_LINE_END))
        if text:
            self.paragraphs += filter(None, re.split(r"\n\n+", text.strip()))

    def close(self) -> list[str]:
        self.end_paragraph()
        return self.paragraphs + self.terms

    def add(self, role: Role, paragraphs: list[str]) -> None:
        if not paragraphs:
            return
        if role is Role.TERM:
            self.terms.append(", ".join(paragraphs).rstrip(": "))
            return
        if role is Role.ITEM:
            paragraphs[0] = "- " + paragraphs[0].removeprefix("- ")
        elif role is Role.DEFINITION and self.terms:
            paragraphs[0] = f"{', '.join(self.terms)}: {paragraphs[0]}"
            self.terms.clear()
        elif role is Role.CELL:
            paragraphs = [join_paragraphs(paragraphs)]
        elif role is Role.ROW and not any("\n" in cell for cell in paragraphs):
            paragraphs = [" | ".join(paragraphs)]
        self.paragraphs += paragraphs


_FILLERS = {Role.INLINE: "", Role.SKIP: "", Role.SPACE: " ", Role.BREAK: _LINE_END}


def lay_out(events: Iterable[Event]) -> str:
    boxes, opened = [_Box(Role.BLOCK)], []
    for event in events:
        if isinstance(event, str):
            boxes[-1].words.append(event)
        elif event is not None:
            opened.append(event)
            if len(opened) > MAX_DEPTH:
                raise Unreadable(f"nests its elements more than {MAX_DEPTH:,} deep. Save it as plain text.")
            if event in _FILLERS:
                boxes[-1].words.append(_FILLERS[event])
            else:
                boxes[-1].end_paragraph()
                boxes.append(_Box(event))
        elif opened.pop() not in _FILLERS:
            box = boxes.pop()
            boxes[-1].add(box.role, box.close())
    return join_paragraphs(boxes[0].close())
