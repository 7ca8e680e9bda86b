"""What a listing of findings holds: all that pass the threshold, or the best `top`."""

from collections.abc import Callable, Hashable, Iterable
from typing import Protocol, TypeVar


class _Finding(Protocol):
    @property
    def confidence(self) -> float: ...


Finding = TypeVar("Finding", bound=_Finding)


def lowest(min_confidence: float | None, top: int | None, default: float) -> float:
    """The confidence that a finding needs."""
    if min_confidence is not None:
        return min_confidence
    return 0.0 if top else default


def listed(found: Iterable[Finding], key: Callable[[Finding], Hashable], top: int | None) -> list[Finding]:
    """The surest finding of each key, in the order given or, for `top`, the best first."""
    best: dict[Hashable, Finding] = {}
    for finding in found:
        if best.setdefault(key(finding), finding).confidence < finding.confidence:
            best[key(finding)] = finding
    return sorted(best.values(), key=lambda finding: -finding.confidence)[:top] if top else list(best.values())
