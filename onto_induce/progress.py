"""How long jobs report their progress. Warnings go to the `onto_induce` logger."""

from collections.abc import Callable

Progress = Callable[[str, int, int], None]
"""Called with a stage's name, the steps done and the steps in all (0 when unknown)."""


def silent(stage: str, done: int, total: int) -> None:
    """The default: report nothing."""
