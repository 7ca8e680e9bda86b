"""A draft with its decisions applied, in order. They outrank induction, and a later one outranks an earlier one."""

import copy
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from onto_induce import hierarchy
from onto_induce.model import Concept, Label, Suggestion, TermKey, Thesaurus
from onto_induce.workspace import actions
from onto_induce.workspace.decisions import LINKS, Decision, Refused, Stale, checked
from onto_induce.workspace.editor import Editor, Key, Name, curated, is_curated, key, names_of, without
from onto_induce.workspace.ids import ADDED, Identified, Namespace, Registry, added_key, whole

_NOT_SPLIT = "the senses appear at the next induction, if the documents show more than one."

Givers = dict[tuple[Name, str], int]
"""For a name and a concept, the number of the decision that gave it that name."""


@dataclass(frozen=True, slots=True)
class Curated:
    """The thesaurus to export, the suggestions that are still open, and the decisions that could not be applied."""

    thesaurus: Thesaurus
    suggestions: tuple[Suggestion, ...] = ()
    stale: tuple[Stale, ...] = ()


class Splits(NamedTuple):
    """The terms that induction must, and must not, split into senses. Their `sense` is empty."""

    forced: frozenset[TermKey]
    forbidden: frozenset[TermKey]


def _taken(name: str, wanted: str) -> str:
    return f"there is a concept “{name}” already. Merge the two, or tell them apart: “{wanted} (…)”."


def _about_senses(decision: Decision) -> bool:
    return decision.kind == "concept" and decision.action in ("split", "unsplit")


def _terms(decision: Decision, registry: Registry, names: Namespace) -> set[TermKey]:
    """The terms of a concept that have been split before, or else the term that it was first known by."""
    keys = [key for key in registry.keys(names.id(decision.subject)) if key.sense != ADDED]
    return set(map(whole, [key for key in keys if key.sense] or keys[:1]))


def splits(decisions: Iterable[Decision], registry: Registry, names: Namespace) -> Splits:
    last = {term: d.action for d in filter(_about_senses, decisions) for term in _terms(d, registry, names)}
    forced = frozenset(term for term, action in last.items() if action == "split")
    return Splits(forced, frozenset(last) - forced)


class Curation:
    """The state after some decisions. It never changes: `extended` gives the next state."""

    def __init__(
        self,
        found: Identified,
        registry: Registry,
        names: Namespace,
        decisions: Sequence[Decision],
        edited: Mapping[str, Concept] | None = None,
    ) -> None:
        """`edited` has the names of concepts that decisions rely on, in case the draft no longer does."""
        self.found, self.registry, self.names, self.edited = found, registry, names, edited or {}
        self.decisions = list(decisions)
        self.splits = splits(decisions, registry, names)
        self.editor = Editor(found)
        self.stale: list[Stale] = []
        self._part_from_rejected()
        for decision in decisions:
            self._prepare(decision)
        self._recall_edited()
        for decision in decisions:
            try:
                self._apply(decision)
            except Refused as reason:
                self.stale.append(Stale(decision, str(reason)))

    def _verdicts(self) -> dict[str, Decision]:
        """The last acceptance or rejection of each concept."""
        return {d.subject: d for d in self.decisions if d.kind == "concept" and d.action in ("accept", "reject")}

    def _part_from_rejected(self) -> None:
        """An accepted concept does not go down with a rejected one that induction has merged it into."""
        last = {iri: d.action for iri, d in self._verdicts().items()}
        for iri, host in self.found.absorbed.items():
            if (last.get(iri), last.get(host)) == ("accept", "reject"):
                del self.editor.absorbed[iri]

    def _accepted_within(self, host: str) -> list[Decision]:
        parts = [iri for iri, now in self.editor.absorbed.items() if now == host]
        verdicts = self._verdicts() if parts else {}
        return [verdicts[iri] for iri in parts if iri in verdicts and verdicts[iri].action == "accept"]

    def _prepare(self, d: Decision) -> None:
        """Take back what induction has done since: losing an accepted concept, or joining a rejected translation."""
        editor = self.editor
        if d.creates:
            editor.absorbed.pop(d.subject, None)
        known = d.subject in editor.concepts or d.subject in editor.dormant or d.subject in editor.absorbed
        if (d.action, d.kind) == ("accept", "concept") and d.value and not known:
            editor.dormant[d.subject] = Concept(d.subject, (Label(d.value, d.lang, "pref", curated()),))
        if (d.action, d.kind) == ("reject", "translation") and editor.resolve(d.subject) == editor.resolve(d.value):
            self._separate(d.value if d.value in editor.absorbed else d.subject)

    def _recall_edited(self) -> None:
        """A concept that the draft has lost comes back with the first decision that changes it."""
        editor, added = self.editor, {d.subject for d in self.decisions if d.creates}
        for iri in dict.fromkeys(iri for d in self.decisions for iri in d.relies_on if iri in self.edited):
            if not any(iri in known for known in (editor.concepts, editor.dormant, editor.absorbed, added)):
                labels = tuple(replace(label, support=curated()) for label in self.edited[iri].labels)
                editor.dormant[iri] = Concept(iri, labels, support=curated())

    def drafted(self, iris: Iterable[str]) -> dict[str, Concept]:
        """Those of these concepts that the draft has or suggests, with their names there."""
        concepts, suggested, found = self.found.draft.thesaurus.concepts, self.editor.suggested, {}
        for iri in iris:
            if iri in concepts:
                found[iri] = Concept(iri, concepts[iri].labels)
            elif suggestion := suggested.get(key("concept", iri)):
                found[iri] = Concept(iri, (Label(suggestion.value, suggestion.lang),))
        return found

    def _separate(self, iri: str) -> None:
        """Give an absorbed concept its language's labels and definitions back."""
        editor, langs = self.editor, [key.lang for key in self.registry.keys(self.names.id(iri))[:1]]
        both = editor.concepts.get(editor.resolve(iri), Concept(iri))
        labels = tuple(label for label in both.labels if label.lang in langs)
        if 0 < len(labels) < len(both.labels):
            definitions = tuple(found for found in both.definitions if found.lang in langs)
            del editor.absorbed[iri]
            editor.put(Concept(iri, labels, definitions, both.broader, support=both.support))
            others = tuple(found for found in both.definitions if found not in definitions)
            editor.put(replace(both, labels=tuple(x for x in both.labels if x not in labels), definitions=others))

    def _apply(self, d: Decision) -> None:
        if d.creates and d.detail:
            parent = replace(d, action="accept", kind="broader", value=self.editor.resolve(d.detail), detail="")
            if parent.value == d.subject:
                raise Refused(f"“{d.value}” cannot be under itself.")
            if self.editor.strict:
                self.editor.clear_way(self.editor.find(d.detail).iri, d.subject)
            actions.apply(self.editor, d)
            actions.apply(self.editor, parent)
        elif _about_senses(d):
            self.editor.find(d.subject)
            self.editor.changes += 1
            for term in sorted(_terms(d, self.registry, self.names) & self.splits.forbidden):
                self._join_senses(term)
        else:
            actions.apply(self.editor, d)

    def _join_senses(self, term: TermKey) -> None:
        iris = dict.fromkeys(self.editor.resolve(self.names.iri(id)) for id in self.registry.sense_ids(term))
        live = [iri for iri in iris if iri in self.editor.concepts]
        for other in live[1:]:
            actions.merge(self.editor, other, live[0])

    def new_iri(self, label: str, lang: str, leaving: str = "") -> str:
        """The IRI for a concept that a curator adds. A suggested or rejected one of that name keeps its own.

        `leaving` is the concept that the label is being taken from.
        """
        editor, own = self.editor, added_key(label, lang)
        if (known := editor.called(label, lang)) and known.iri != leaving:
            if known.iri in editor.concepts:
                raise Refused(_taken(known.name(lang), label))
            return known.iri
        iri = self.names.iri(self.registry.ids.get(own, ""))
        used = any(iri in known for known in (editor.concepts, editor.removed, editor.merged, editor.absorbed))
        return iri if iri and not used else self.names.iri(self.registry.mint(label, own))

    def _spelled_out(self, d: Decision) -> list[Decision]:
        """The rows for a new decision, with what they need in order to outlast the draft."""
        editor = self.editor
        if d.creates:
            iri = d.subject or self.new_iri(d.value, d.lang)
            self.registry.reserve(self.names.id(iri), d.value, d.lang)
            return [replace(d, subject=iri)]
        if (d.action, d.kind) == ("accept", "concept") and self.names.id(d.subject) in self.registry.age:
            self._prepare(d)  # an answer to a question from an earlier draft
        iri = editor.resolve(d.subject)
        concept = editor.removed.get(iri) or editor.find(iri)
        if d.kind == "concept" and d.action in ("accept", "reject"):
            label = min(concept.labels, key=lambda label: (label.kind != "pref", label.lang != d.lang))
            row = checked(replace(d, subject=iri, value=label.text, lang=label.lang))
            within = self._accepted_within(iri) if d.action == "reject" else []
            return [row, *(replace(part, action="reject", step=d.step, notes=()) for part in within)]
        if (d.action, d.kind) == ("split", "label"):
            parent = next((link.target for link in concept.broader), "")
            return [d, Decision("add", "concept", self.new_iri(d.value, d.lang, iri), d.value, d.lang, parent, d.step)]
        if (d.action, d.kind) == ("accept", "label") and not d.detail:
            preferred = any((x.text, x.lang, x.kind) == (d.value, d.lang, "pref") for x in concept.labels)
            return [replace(d, detail="pref" if preferred else "")]
        return [d]

    def _reaches_back(self, d: Decision) -> bool:
        """Whether a new decision may change what earlier ones do, so that all must be applied again."""
        revives = d.kind == "concept" and d.action in ("accept", "add")
        return _about_senses(d) or (revives and (bool(self.stale) or d.subject in self.found.absorbed))

    def extended(self, new: Iterable[Decision], skip: Callable[[Stale], None] | None = None) -> "Curation":
        """The state after one more step. With `skip`, decisions that are refused or change nothing are left out."""
        wanted, clashing = dict(enumerate(new)), list[Stale]()
        while True:
            after, refused, givers = self._tried(wanted, keep_idle=not skip)
            if not (clashes := dict(self._name_clashes(after.editor, givers, wanted))):
                break
            clashing += [Stale(wanted.pop(number), reason) for number, reason in sorted(clashes.items())]
        for stale in (*clashing, *refused):
            if not skip:
                raise Refused(stale.reason[:1].upper() + stale.reason[1:])
            skip(stale)
        if any(map(self._reaches_back, after.decisions[len(self.decisions) :])):
            return Curation(self.found, self.registry, self.names, after.decisions, self.edited)
        return after

    def _tried(self, new: Mapping[int, Decision], keep_idle: bool) -> tuple["Curation", list[Stale], Givers]:
        """The state after numbered decisions, those that were refused, and those that gave names."""
        after, refused, givers = copy.copy(self), [], Givers()
        after.editor, after.decisions = self.editor.copy(), list(self.decisions)
        after.editor.strict = True
        step = self.decisions[-1].step + 1 if self.decisions else 1
        for number, decision in new.items():
            try:
                rows, changes = after._spelled_out(checked(replace(decision, step=step))), after.editor.changes
                for row in rows:
                    after._apply(row)
                after.decisions += rows if keep_idle or after.editor.changes > changes else []
            except Refused as refusal:
                refused.append(Stale(decision, str(refusal)))
            givers |= dict.fromkeys(after.editor.christened, number)
            after.editor.christened.clear()
        return after, refused, givers

    def _name_clashes(self, after: Editor, givers: Givers, new: Mapping[int, Decision]) -> Iterator[tuple[int, str]]:
        """The decisions that give a concept another's name. Only a step's end counts, so two may swap theirs."""
        for (name, iri), number in givers.items():
            bearers = sorted(after.bearers(name), key=lambda bearer: givers.get((name, bearer), -1))
            if iri in bearers[max(1, len(self.editor.bearers(name))) :]:
                yield number, _taken(after.concepts[bearers[0]].name(name[1]), after.concepts[iri].name(name[1]))
                for other, d in new.items() if new[number].action == "rename" else ():
                    drops_name = (d.value.casefold(), d.lang) in names_of(self.editor.concepts.get(iri))
                    if (d.action, d.kind, d.subject) == ("reject", "label", iri) and drops_name:
                        yield other, "the concept keeps this name, as its new one is taken."

    def result(self, published: Mapping[str, Concept]) -> Curated:
        """What to export, given the concepts that have ever been published."""
        editor, draft = self.editor, self.found.draft.thesaurus
        concepts = dict(editor.concepts)
        stale = [*self.stale, *_tidy(editor, concepts), *self._waiting()]
        groups = [
            replace(group, members=members)
            for group in draft.collections
            if (members := tuple(dict.fromkeys(m for m in map(editor.resolve, group.members) if m in concepts)))
        ]
        former = {**published, **editor.markers}
        concepts |= {iri: _deprecated(former[iri], editor, former) for iri in sorted(former.keys() - concepts.keys())}
        thesaurus = replace(draft, concepts=concepts, collections=tuple(groups))
        return Curated(thesaurus, tuple(_open(editor)), tuple(stale))

    def _waiting(self) -> Iterator[Stale]:
        if self.splits.forced:
            done = {whole(key) for keys in self.found.draft.keys.values() for key in keys if key.sense}
            for d in filter(_about_senses, self.decisions):
                if d.action == "split" and _terms(d, self.registry, self.names) & self.splits.forced - done:
                    yield Stale(d, _NOT_SPLIT)


def _affected(editor: Editor) -> list[Concept]:
    """The concepts at or under a change, where they have links that the change could clash with."""
    seen = hierarchy.reachable({**editor.below, "": editor.shifted}, "")
    concepts = filter(None, map(editor.concepts.get, sorted(seen)))
    return [concept for concept in concepts if concept.related or len(concept.broader) > 1]


def _tidy(editor: Editor, concepts: dict[str, Concept]) -> Iterator[Stale]:
    """Drop the induced links that decisions made redundant, and related links within one line of descent (S27)."""
    affected = _affected(editor)
    parents = {iri: [link.target for link in c.broader] for iri, c in concepts.items()} if affected else {}
    for concept in affected:
        iri = concept.iri
        higher = {above for parent in parents[iri] for above in hierarchy.reachable(parents, parent)}
        implied = [link.target for link in concept.broader if link.target in higher and not is_curated(link.support)]
        clashes = [link.target for link in concept.related if link.target in higher or link.target in parents[iri]]
        if implied or clashes:
            related = without(concepts[iri].related, *clashes)
            concepts[iri] = replace(concept, broader=without(concept.broader, *implied), related=related)
        for other in clashes:
            concepts[other] = replace(concepts[other], related=without(concepts[other].related, iri))
            if decision := editor.decided.get(key("related", iri, other)):
                names = f"“{concept.name()}” is now under “{concepts[other].name()}”"
                yield Stale(decision, f"{names}, and SKOS forbids relating the two as well.")


def _open(editor: Editor) -> Iterator[Suggestion]:
    """The suggestions that no decision has answered, about the concepts that they now concern."""
    merged, removed, decided, settled = editor.merged, editor.removed, editor.decided, editor.settled
    moved: set[Key] = set()
    for statement, s in editor.suggested.items():
        if statement in decided or (s.kind == "concept" and s.subject not in editor.dormant):
            continue
        if s.subject in merged or s.value in merged:
            value = editor.resolve(s.value) if s.kind in LINKS else s.value
            s = replace(s, subject=editor.resolve(s.subject), value=value)
            statement = key(s.kind, s.subject, s.value, s.lang)
            if s.subject == s.value or any(statement in known for known in (decided, editor.suggested, moved)):
                continue
            moved.add(statement)
        if not (s.subject in removed or s.value in removed or (s.kind, s.subject, statement[3]) in settled):
            yield s


def _deprecated(old: Concept, editor: Editor, former: Mapping[str, Concept]) -> Concept:
    """The marker for a concept that is gone. What absorbed it replaces it, or else the nearest concepts above it."""
    seen: set[str] = set()
    level, heirs = [editor.resolve(old.iri)], []
    while level and not (heirs := [iri for iri in level if iri in editor.concepts]):
        seen |= set(level)
        gone = filter(None, (editor.removed.get(iri) or former.get(iri) for iri in level))
        level = sorted({editor.resolve(link.target) for concept in gone for link in concept.broader} - seen)
    labels = tuple(Label(label.text, label.lang) for label in old.labels if label.kind == "pref")
    return Concept(old.iri, labels, deprecated=True, replaced_by=tuple(heirs))
