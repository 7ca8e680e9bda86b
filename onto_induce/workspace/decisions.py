"""A curator's decision, and its row in `decisions.tsv`."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Literal, NamedTuple, get_args

from onto_induce.errors import InputError
from onto_induce.model import LabelKind, MatchKind, StatementKind
from onto_induce.workspace import rows
from onto_induce.workspace.ids import Namespace, local_name
from onto_induce.workspace.settings import absolute_iri, language_tag

Action = Literal["accept", "reject", "add", "move", "merge", "split", "unsplit", "rename", "define"]

COLUMNS = ("step", "action", "kind", "concept", "value", "lang", "detail")
NEEDS = ("action", "kind", "concept", "value")
LINKS = ("broader", "related", "translation")
MAX_TEXT = 20_000

_ANY = get_args(StatementKind)
_KINDS: dict[str, tuple[str, ...]] = {  # what each action applies to, the usual kind first
    "accept": _ANY,
    "reject": _ANY,
    "add": _ANY,
    "move": ("broader",),
    "merge": ("concept",),
    "split": ("concept", "label"),
    "unsplit": ("concept",),
    "rename": ("label",),
    "define": ("definition",),
}
_DETAILS = {
    "label": get_args(LabelKind),
    "match": get_args(MatchKind),
    "broader": ("loose",),
    "concept": ("deprecate",),
}
_CONTROLS = dict.fromkeys([*range(9), *range(11, 32), *range(127, 160), *range(0xD800, 0xE000), 0xFFFE, 0xFFFF], " ")


class Refused(InputError):
    """A decision that cannot be applied. The message is the reason."""


@dataclass(frozen=True, slots=True)
class Decision:
    """One edit of the concept with the IRI `subject`.

    `value` is another concept's IRI for a link, a translation, a move or a merge, an outside IRI for a match, and
    text otherwise. `detail` is a label's kind, a match's kind, "loose" for a broader link that is no subclass,
    "deprecate" to leave a marker for a rejected or merged concept, or the parent of an added concept.
    """

    action: Action
    kind: StatementKind
    subject: str
    value: str = ""
    lang: str = ""
    detail: str = ""
    step: int = 0  # decisions that were recorded together share a step, and are undone together
    notes: tuple[tuple[str, str], ...] = field(default=(), compare=False)  # the user's own columns

    @property
    def links(self) -> bool:
        """Whether `value` is a concept."""
        return self.kind in LINKS or self.action == "merge"

    @property
    def creates(self) -> bool:
        return (self.action, self.kind) == ("add", "concept")

    @property
    def relies_on(self) -> list[str]:
        """The concepts that a curator must want kept, to decide this."""
        if self.action in ("reject", "split", "unsplit"):
            return []
        return list(filter(None, [self.subject, self.value * self.links, self.detail * self.creates]))

    def with_iris(self, convert: Callable[[str], str]) -> "Decision":
        return replace(
            self,
            subject=convert(self.subject),
            value=convert(self.value) if self.links else self.value,
            detail=convert(self.detail) if self.creates else self.detail,
        )

    def __str__(self) -> str:
        short = self.with_iris(local_name)
        value = short.value if self.links else f"“{short.value[:60]}”"
        kind = self.kind if len(_KINDS.get(self.action, "")) > 1 else ""
        return " ".join(filter(None, [self.action, kind, short.subject, self.value and f"→ {value}"]))


class Stale(NamedTuple):
    """A decision that does not apply, and why."""

    decision: Decision
    reason: str


def clean_text(text: str, kind: str) -> str:
    """Text as the file keeps it. Only a definition may have several lines."""
    lines = unicodedata.normalize("NFC", text.translate(_CONTROLS)).split("\n")
    words = [" ".join(line.split()) for line in lines]
    return "\n".join(words).strip() if kind == "definition" else " ".join(filter(None, words))


def _choice(value: str, choices: Iterable[str], what: str) -> Any:
    known = {choice.lower(): choice for choice in choices}
    if value.lower() not in known:
        raise Refused(f"the {what} is {value!r}, but must be {', '.join(known.values()) or 'empty'}.")
    return known[value.lower()]


def _valid(value: str, check: Callable[[str], str]) -> str:
    try:
        return value and check(value)
    except ValueError as wanted:
        raise Refused(f"{value!r} must be {wanted}.") from None


def checked(decision: Decision) -> Decision:
    """The decision in its normal form, if it is well formed."""
    action = _choice(decision.action, _KINDS, "action")
    kinds = _KINDS[action]
    kind = _choice(decision.kind or (kinds[0] if kinds is not _ANY else ""), kinds, "kind")
    value, detail = clean_text(decision.value, kind), decision.detail
    if len(value) > MAX_TEXT:
        raise Refused(f"the text has more than {MAX_TEXT:,} characters. Shorten it.")
    if not value and action not in ("move", "define") and (kind != "concept" or action in ("add", "merge")):
        raise Refused("the value is empty. Give the text, or the other concept.")
    if detail and (action, kind) != ("add", "concept"):
        detail = _choice(detail, _DETAILS.get(kind, ()), "detail")
    value = _valid(value, absolute_iri) if kind == "match" else value
    lang = _valid(decision.lang, language_tag)
    return replace(decision, action=action, kind=kind, value=value, lang=lang, detail=detail)


def _parse(row: rows.Row, step: int) -> Decision:
    cells: dict[str, Any] = dict.fromkeys(COLUMNS, "") | row
    if not re.fullmatch(r'[^\s<>"{}|\\^`]+', cells["concept"]):
        raise Refused(f"{cells['concept']!r} is not an identifier. Give one as in ids.tsv, such as gear-pump.")
    if not (number := re.fullmatch(r"(\d{0,9})([.,]0*)?", cells["step"])):
        raise Refused(f"the step is {cells['step']!r}, but must be a whole number, or empty.")
    notes = tuple((column, cell) for column, cell in row.items() if column not in COLUMNS)
    return checked(Decision(*(cells[column] for column in COLUMNS[1:]), int(number[1] or step), notes))  # type: ignore[call-arg]


def _parse_all(path: Path) -> Iterator[Decision]:
    last = 0
    for number, row in enumerate(rows.read(path, NEEDS), 2):
        try:
            decision = _parse(row, last + 1)
        except Refused as error:
            raise InputError(f"{path}, row {number}: {error}") from error
        last = max(last, decision.step)
        yield decision


def read(path: Path, names: Namespace) -> list[Decision]:
    """The decisions in the order of their steps, however the rows have been sorted."""
    return sorted((decision.with_iris(names.iri) for decision in _parse_all(path)), key=lambda found: found.step)


def write(path: Path, decisions: list[Decision], names: Namespace) -> None:
    own = list(dict.fromkeys(column for decision in decisions for column, _ in decision.notes))

    def row(d: Decision) -> list[object]:
        value, detail = names.id(d.value) if d.links else d.value, names.id(d.detail) if d.creates else d.detail
        notes = [dict(d.notes).get(column, "") for column in own]
        return [d.step, d.action, d.kind, names.id(d.subject), value, d.lang, detail, *notes]

    rows.write(path, [*COLUMNS, *own], map(row, decisions))
