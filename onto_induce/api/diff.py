"""The verb `diff`."""

from onto_induce.files import PathLike
from onto_induce.formats import Source, load
from onto_induce.quality import diff as comparison
from onto_induce.quality.diff import Change


def diff(
    old: Source, new: Source, *, context: PathLike | None = None, dialect: str | None = None
) -> tuple[Change, ...]:
    """The concepts that were added, removed, moved and renamed. The two versions may be in different formats."""
    return comparison.diff(*(load(source, context=context, dialect=dialect) for source in (old, new)))
