"""The decisions that turn what was exported into what an editor saved."""

from collections.abc import Collection, Iterator, Mapping
from typing import Any

from onto_induce import hierarchy
from onto_induce.model import Concept, Thesaurus
from onto_induce.workspace.decisions import LINKS, Decision
from onto_induce.workspace.revisions import Fact, facts


def _decision(action: Any, fact: Fact) -> Decision:
    kind: Any = fact.kind
    return Decision(action, kind, fact.subject, fact.value, fact.lang, "" if action == "reject" else fact.detail)


def _ends(fact: Fact) -> set[str]:
    return {fact.subject, fact.value} if fact.kind in LINKS else {fact.subject}


def _endings(gone: set[str], lost: list[Fact], added: list[Fact], new: Mapping[str, Concept]) -> Iterator[Decision]:
    """A concept that is gone was merged if it names a successor, or if its name has passed to another concept."""
    takers = {(f.value, f.lang): f.subject for f in added if f.kind == "label"}
    heirs = {f.subject: takers[f[2:4]] for f in lost if f.detail == "pref" and f[2:4] in takers}
    for iri in sorted(gone):
        marker = "deprecate" if iri in new else ""
        successors = [other for other in new.get(iri, Concept(iri)).replaced_by if other in new and other not in gone]
        if heir := next(iter(successors), heirs.get(iri)):
            yield Decision("merge", "concept", iri, heir, detail=marker)
        else:
            yield Decision("reject", "concept", iri, detail=marker)


def _label_decisions(added: list[Fact], dropped: list[Fact], fresh: Collection[str]) -> Iterator[Decision]:
    """New names first, so that no concept is ever without one."""
    for fact in sorted(added, key=lambda fact: fact.detail != "pref"):
        renames = fact.detail == "pref" and fact.subject not in fresh
        yield _decision("rename", fact._replace(detail="")) if renames else _decision("add", fact)
    yield from (_decision("reject", fact) for fact in dropped)


def _parent_decisions(added: list[Fact], lost: list[Fact], new: Thesaurus) -> Iterator[Decision]:
    """From the top down, so that turning a branch over makes no cycle on the way."""
    parents, moved = hierarchy.parents(new), {fact.subject for fact in lost}
    for fact in sorted(added, key=lambda fact: len(hierarchy.reachable(parents, fact.subject))):
        yield _decision("move" if fact.subject in moved and len(parents[fact.subject]) == 1 else "add", fact)


def _tagged(fact: Fact, lang: str) -> Fact:
    """Text that was typed without a language is in the main one."""
    return fact._replace(lang=fact.lang or lang) if fact.kind in ("label", "definition") else fact


def _creation(concept: Concept, lang: str) -> Decision:
    name = min(concept.labels, key=lambda label: label.kind != "pref")
    return Decision("add", "concept", concept.iri, name.text, name.lang or lang)


def decisions(old: Collection[Fact], new: Thesaurus) -> Iterator[Decision]:
    lang = new.main_language
    now = {fact if fact in old else _tagged(fact, lang) for fact in facts(new)}
    before, after = ({fact.subject for fact in found if fact.kind == "concept"} for found in (old, now))
    gone, fresh = before - after, after - before
    added = sorted(fact for fact in now if fact not in old and _ends(fact) <= after)
    lost = sorted(fact for fact in old if fact not in now)
    changed = {fact[:4] for fact in added}
    dropped = [fact for fact in lost if _ends(fact) <= after and fact[:4] not in changed]

    def of(found: list[Fact], *kinds: str) -> list[Fact]:
        return [fact for fact in found if fact.kind in kinds]

    yield from (_creation(new.concepts[iri], lang) for iri in sorted(fresh) if new.concepts[iri].labels)
    yield from (_decision("reject", fact) for fact in of(dropped, "broader", "related", "definition", "match"))
    yield from _endings(gone, lost, added, new.concepts)
    yield from _label_decisions(of(added, "label"), of(dropped, "label"), fresh)
    yield from _parent_decisions(of(added, "broader"), [f for f in of(lost, "broader") if f[:4] not in changed], new)
    yield from (_decision("add", fact) for fact in of(added, "definition", "match", "related"))
