"""Phrases that messages and pages share."""

from collections.abc import Collection
from typing import TypeVar

from onto_induce.errors import InputError

Choice = TypeVar("Choice")


def plural(count: int, noun: str) -> str:
    """`1 concept`, `1,200 classes`."""
    ending = "es" if noun.endswith("s") else "s"
    return f"{count:,} {noun}" + ("" if count == 1 else ending)


def one_of(value: Choice, choices: Collection[Choice], name: str) -> Choice:
    """The value, or an error that lists the choices. `name` says what it is, as in "taxonomy method"."""
    if value not in choices:
        raise InputError(f"There is no {name} {value!r}. Use one of: {', '.join(map(str, choices))}.")
    return value


def printable(text: str) -> str:
    """Text that cannot break a line or steer a terminal."""
    return text if text.isprintable() else "".join(c if c.isprintable() else " " for c in text)
