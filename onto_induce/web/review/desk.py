"""What the review page reads from a workspace, and what it writes to it. Knows no HTTP."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from onto_induce import hierarchy
from onto_induce.model import Definition, Link, Match, Suggestion
from onto_induce.web import payload
from onto_induce.web.pages import to_json
from onto_induce.web.payload import Json
from onto_induce.workspace import Curated, Decision, Refused, Stale, Workspace
from onto_induce.workspace.decisions import LINKS
from onto_induce.workspace.queue import Question, review_queue

STEPS_SHOWN = 200


@dataclass(frozen=True, slots=True)
class Filter:
    """Which questions to show or to answer at once. An empty field lets all pass."""

    kind: str = ""
    state: str = ""  # "exported" or "suggested"
    text: str = ""
    under: str = ""  # the IRI at the top of a subtree
    least: float = 0
    most: float = 1


class Snapshot:
    """The lookups over one state of the workspace, each made when it is first needed."""

    def __init__(self, curated: Curated) -> None:
        self.curated, self.concepts = curated, curated.thesaurus.concepts

    @cached_property
    def outline(self) -> str:
        return to_json(payload.outline(self.curated.thesaurus))

    @cached_property
    def children(self) -> dict[str, list[str]]:
        return hierarchy.children(self.curated.thesaurus)

    @cached_property
    def questions(self) -> list[Question]:
        return review_queue(self.curated)

    @cached_property
    def _suggested_names(self) -> dict[str, str]:
        return {s.subject: s.value for s in self.curated.suggestions if s.kind == "concept"}

    def name(self, iri: str) -> str:
        """Of a concept, of one that is only suggested, or else the end of the IRI."""
        if concept := self.concepts.get(iri):
            return concept.name()
        return self._suggested_names.get(iri) or iri.replace("#", "/").rpartition("/")[2]

    def _value(self, statement: Question | Suggestion | Decision) -> str:
        is_concept = statement.links if isinstance(statement, Decision) else statement.kind in LINKS
        return self.name(statement.value) if is_concept else statement.value

    def _wording(self, q: Question) -> str:
        """A question's two ends, in every language that the page may show them in."""
        ends = filter(None, map(self.concepts.get, [q.subject, *[q.value] * (q.kind in LINKS)]))
        names = (label.text for concept in ends for label in concept.labels if label.kind == "pref")
        return "\n".join([self.name(q.subject), self._value(q), *names])

    def matching(self, chosen: Filter) -> list[Question]:
        found = [
            q
            for q in self.questions
            if chosen.kind in ("", q.kind)
            and chosen.state in ("", "exported" if q.exported else "suggested")
            and chosen.least <= round(q.support.confidence, 2) <= chosen.most  # as the page shows it
        ]
        if chosen.under:
            subtree = {chosen.under, *hierarchy.reachable(self.children, chosen.under)}
            found = [q for q in found if q.subject in subtree]
        if text := chosen.text.strip().casefold():
            found = [q for q in found if text in self._wording(q).casefold()]
        return found

    def queue(self, chosen: Filter, limit: int) -> Json:
        found = self.matching(chosen)
        return {"total": len(found), "questions": [self._question(question) for question in found[:limit]]}

    def _statement(self, q: Question | Suggestion) -> Json:
        names = {"subjectName": self.name(q.subject), "valueName": self._value(q)}
        about = {"kind": q.kind, "subject": q.subject, "value": q.value, "lang": q.lang}
        return about | names | {"support": payload.support(q.support), "exported": self._is_exported(q)}

    def _is_exported(self, q: Question | Suggestion) -> bool:
        if isinstance(q, Question):
            return q.exported
        concept = self.concepts[q.subject]
        stated: list[Link | Definition | Match] = [*concept.broader, *concept.definitions, *concept.matches]
        return any(statement.support is q.support for statement in stated)

    def _question(self, question: Question) -> Json:
        concept = self.concepts.get(question.subject)
        return self._statement(question) | {
            "alternatives": [self._statement(other) for other in question.alternatives[:9]],
            "usage": payload.support(concept.support) if concept else None,
            "frequency": concept and concept.frequency,
            "definition": concept.definitions[0].text if concept and concept.definitions else "",
        }

    def concept(self, iri: str) -> Json:
        """The details of a concept, with the support of each link that comes up to it."""
        if iri not in self.concepts:
            raise Refused("That concept is no longer in the thesaurus.")
        waiting = payload.by_subject(s for s in self.curated.suggestions if s.subject == iri).get(iri, [])
        below = {
            child: payload.support(link.support)
            for child in self.children.get(iri, ())
            for link in self.concepts[child].broader
            if link.target == iri
        }
        names = {s.value: self.name(s.value) for s in waiting if s.kind in LINKS}
        return payload.detail(self.concepts[iri], waiting) | {"narrower": below, "names": names}

    def _decision(self, d: Decision) -> Json:
        subject = d.value if d.kind == "concept" and d.value and not d.links else self.name(d.subject)
        return {
            "action": d.action,
            "kind": d.kind,
            "subject": d.subject,
            "subjectName": subject,
            "valueName": self._value(d),
        }

    def history(self, decisions: list[Decision]) -> Json:
        sizes = Counter(decision.step for decision in decisions)
        firsts = {decision.step: decision for decision in reversed(decisions)}

        def row(d: Decision, reason: str = "") -> Json:
            return {"step": d.step, "count": sizes[d.step], "reason": reason, **self._decision(d)}

        return {
            "total": len(decisions),
            "steps": [row(decision) for decision in islice(firsts.values(), STEPS_SHOWN)],
            "stale": [row(*stale) for stale in self.curated.stale[:STEPS_SHOWN]],
        }


class Desk:
    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self._snapshot = Snapshot(workspace.curated())

    def now(self) -> Snapshot:
        """The workspace as it is, with what other processes have decided."""
        curated, snapshot = self.workspace.curated(), self._snapshot
        if snapshot.curated is not curated:
            snapshot = self._snapshot = Snapshot(curated)
        return snapshot

    def decide(self, decisions: Iterable[Decision]) -> Json:
        """Returns once the decisions are on disk."""
        return _receipt(self.workspace.record(decisions))

    def answer_all(self, chosen: Filter, action: str, expected: int) -> Json:
        """Accept or reject what a filter shows, provided that it still shows as many as the curator saw."""
        questions = self.now().matching(chosen)
        if len(questions) != expected:
            raise Refused(f"The filter now shows {len(questions):,} statements, not {expected:,}. Look at them again.")
        refused: list[Stale] = []
        surest_first = sorted(questions, key=lambda question: -question.support.confidence)  # they win any conflict
        rows = self.workspace.record(
            [q.answer("accept" if action == "accept" else "reject") for q in surest_first], refused.append
        )
        reasons = Counter(stale.reason for stale in refused)
        return _receipt(rows) | {"refused": len(refused), "reasons": [reason for reason, _ in reasons.most_common(2)]}

    def undo(self, step: int | None) -> Json:
        return _receipt(self.workspace.undo(step))


def _receipt(rows: tuple[Decision, ...]) -> Json:
    last = rows[-1] if rows else None
    return {"count": len(rows), "step": last and last.step, "subject": last and last.subject}
