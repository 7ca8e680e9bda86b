"""What each decision does. An action checks before it changes anything, so a refusal leaves no trace."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any

from onto_induce.model import Concept, Definition, Label, Link, Match, Support
from onto_induce.workspace.decisions import Decision, Refused, clean_text
from onto_induce.workspace.editor import Editor, Key, confidence, curated, is_curated, key, without


def _key(concept: Concept, d: Decision, other: Concept | None = None) -> Key:
    return key(d.kind, concept.iri, other.iri if other else d.value, d.lang)


def _confirmed(editor: Editor, statement: Key, old: Any) -> Support:
    """Curated support, with the evidence of the statement that was there or that was suggested."""
    found = old or editor.suggested.get(statement)
    return curated(found.support if found else None)


def _ends(editor: Editor, d: Decision) -> tuple[Concept, Concept]:
    one, other = editor.find(d.subject), editor.find(d.value)
    if one.iri == other.iri:
        raise Refused(f"both ends are the same concept, “{one.name()}”.")
    return one, other


def _to(links: Iterable[Link], target: str) -> Link | None:
    return next((link for link in links if link.target == target), None)


def _same_text(statement: Label | Definition, d: Decision) -> bool:
    return statement.lang == d.lang and clean_text(statement.text, d.kind) == d.value


def _accept_concept(editor: Editor, d: Decision) -> None:
    iri = editor.resolve(d.subject)
    if gone := editor.removed.pop(iri, None):
        editor.markers.pop(iri, None)
        editor.put(replace(gone, broader=(), related=()))
        for link in gone.broader:
            if link.target in editor.concepts:
                editor.link(iri, link)
    concept = editor.find(iri)
    editor.put(replace(concept, support=curated(concept.support)))
    editor.decide(key("concept", iri), d)


def _add_concept(editor: Editor, d: Decision) -> None:
    editor.merged.pop(d.subject, None)
    editor.absorbed.pop(d.subject, None)
    editor.markers.pop(d.subject, None)
    if not any(d.subject in known for known in (editor.concepts, editor.dormant, editor.removed)):
        editor.put(Concept(d.subject))
    _accept_concept(editor, d)
    _accept_label(editor, replace(d, kind="label", detail="pref"))


def _reject_concept(editor: Editor, d: Decision) -> None:
    if d.subject in editor.absorbed and d.value:  # now only a synonym of a concept that was not rejected
        return _reject_label(editor, replace(d, kind="label"))
    concept = editor.find(d.subject)
    children = editor.children(concept.iri)
    editor.drop(concept.iri)
    editor.removed[concept.iri] = concept
    editor.decide(key("concept", concept.iri), d)
    if d.detail:
        editor.markers[concept.iri] = concept
    for child in children:
        for upper in concept.broader:
            lower = _to(child.broader, concept.iri)
            if lower and not _to(child.broader, upper.target):
                _offer_link(editor, child.iri, _chained(lower, upper))
    return None


def _chained(lower: Link, upper: Link) -> Link:
    """The link that bridges a removed concept, as sure as both of its steps together."""
    evidence = tuple(item for link in (lower, upper) if link.support for item in link.support.evidence[:1])
    sure = round(confidence(lower.support) * confidence(upper.support), 3)
    status: Any = "curated" if is_curated(lower.support) and is_curated(upper.support) else "induced"
    return Link(upper.target, Support(sure, evidence, status), lower.is_a and upper.is_a)


def _surer(new: Any, old: Any) -> bool:
    def rank(statement: Any) -> tuple[bool, float]:
        return is_curated(statement.support), confidence(statement.support)

    return old is None or rank(new) > rank(old)


def _offer_link(editor: Editor, child: str, link: Link) -> None:
    old = _to(editor.concepts[child].broader, link.target)
    if child != link.target and _surer(link, old) and not editor.rejects(key("broader", child, link.target)):
        editor.link(child, link)


def _accept_broader(editor: Editor, d: Decision) -> None:
    child, parent = _ends(editor, d)
    editor.clear_way(parent.iri, child.iri)
    statement = _key(child, d, parent)
    link = Link(parent.iri, _confirmed(editor, statement, _to(child.broader, parent.iri)), d.detail != "loose")
    editor.put(editor.find(parent.iri))
    editor.put(child)
    editor.link(child.iri, link)
    editor.decide(statement, d)


def _move(editor: Editor, d: Decision) -> None:
    if d.value:
        _accept_broader(editor, d)
    concept, parent = editor.find(d.subject), editor.resolve(d.value)
    for link in without(concept.broader, parent):
        editor.decide(key("broader", concept.iri, link.target), replace(d, action="reject"))
    editor.put(replace(concept, broader=tuple(link for link in concept.broader if link.target == parent)))
    editor.changes += ("broader", concept.iri, "") not in editor.settled
    editor.settled.add(("broader", concept.iri, ""))


def _accept_related(editor: Editor, d: Decision) -> None:
    one, other = _ends(editor, d)
    for low, high in (one, other), (other, one):
        if editor.strict and editor.path(low.iri, high.iri):
            raise Refused(f"“{low.name()}” is under “{high.name()}”, and SKOS forbids relating the two as well.")
    statement = _key(one, d, other)
    editor.put(one)
    editor.put(other)
    editor.relate(one.iri, other.iri, _confirmed(editor, statement, _to(one.related, other.iri)))
    editor.decide(statement, d)


def _reject_link(editor: Editor, d: Decision) -> None:
    one, other = _ends(editor, d)
    if d.kind != "translation":
        (editor.unlink if d.kind == "broader" else editor.unrelate)(one.iri, other.iri)
    editor.decide(_key(one, d, other), d)


def _with_preferred(labels: Iterable[Label], lang: str) -> tuple[Label, ...]:
    """The labels, with the surest synonym in `lang` promoted if that language has no preferred label."""
    labels = tuple(labels)
    rivals = [label for label in labels if label.lang == lang and label.kind != "hidden"]
    if not rivals or any(label.kind == "pref" for label in rivals):
        return labels
    best = max(rivals, key=lambda label: confidence(label.support))
    return tuple(replace(label, kind="pref") if label is best else label for label in labels)


def _put_labels(editor: Editor, concept: Concept, labels: tuple[Label, ...]) -> None:
    if not any(label.kind == "pref" for label in labels):
        raise Refused(f"“{concept.name()}” would have no preferred label. Rename it, or reject the concept.")
    editor.put(replace(concept, labels=tuple(sorted(labels, key=lambda label: label.kind != "pref"))))


def _accept_label(editor: Editor, d: Decision) -> None:
    concept = editor.find(d.subject)
    old = next((label for label in concept.labels if _same_text(label, d)), None)
    kind: Any = "pref" if d.action == "rename" else d.detail or (old.kind if old else "alt")
    new = Label(d.value, d.lang, kind, _confirmed(editor, _key(concept, d), old))
    labels = [new if label is old else label for label in concept.labels] + ([] if old else [new])
    for label in [label for label in labels if label is not new and (label.kind, label.lang) == (kind, d.lang)]:
        if kind == "pref":  # the old name stays as a synonym, unless only its capitals changed
            labels.remove(label)
            labels += [replace(label, kind="alt")] * (label.text.casefold() != d.value.casefold())
    _put_labels(editor, concept, tuple(labels) if d.detail and not old else _with_preferred(labels, d.lang))
    editor.decide(_key(concept, d), d)


def _reject_label(editor: Editor, d: Decision) -> None:
    concept, statement = editor.find(d.subject), _key(editor.find(d.subject), d)
    alike = [label for label in concept.labels if key("label", concept.iri, label.text, label.lang) == statement]
    named = [label for label in alike if _same_text(label, d)]
    gone = named or [label for label in alike if not is_curated(label.support)]
    if gone:
        rest = tuple(label for label in concept.labels if label not in gone)
        _put_labels(editor, concept, _with_preferred(rest, d.lang) if gone[0].kind == "pref" else rest)
    editor.decide(statement, d)


def _accept_definition(editor: Editor, d: Decision) -> None:
    concept = editor.find(d.subject)
    old = next((found for found in concept.definitions if _same_text(found, d)), None)
    kept = [found for found in concept.definitions if found is not old]
    if d.action == "define":
        for replaced in [found for found in kept if found.lang == d.lang]:
            kept.remove(replaced)
            editor.decide(key(d.kind, concept.iri, replaced.text, d.lang), replace(d, action="reject"))
        editor.settled.add(("definition", concept.iri, d.lang))
    new = [Definition(d.value, d.lang, _confirmed(editor, _key(concept, d), old))] if d.value else []
    editor.put(replace(concept, definitions=(*new, *kept)))
    editor.decide(_key(concept, d), d)


def _accept_match(editor: Editor, d: Decision) -> None:
    concept = editor.find(d.subject)
    if d.value in editor.concepts or d.value in editor.dormant:
        raise Refused("a match points outside the thesaurus. Link or merge the two concepts instead.")
    old = next((match for match in concept.matches if match.target == d.value), None)
    kind: Any = d.detail or (old.kind if old else "closeMatch")
    new = Match(kind, d.value, _confirmed(editor, _key(concept, d), old))
    editor.put(replace(concept, matches=(*(match for match in concept.matches if match.target != d.value), new)))
    editor.decide(_key(concept, d), d)


def _reject_text(editor: Editor, d: Decision) -> None:
    """Reject a definition or a match."""
    concept = editor.find(d.subject)
    editor.decide(_key(concept, d), d)
    if concept.iri in editor.concepts:
        definitions = [old for old in concept.definitions if d.kind == "match" or not _same_text(old, d)]
        matches = [old for old in concept.matches if d.kind != "match" or old.target != d.value]
        editor.put(replace(concept, definitions=tuple(definitions), matches=tuple(matches)))


def _joined(editor: Editor, stays: Concept, goes: Concept) -> Concept:
    """`stays` with the labels, definitions and matches of `goes` that it lacks and that were not rejected."""

    def news(kind: str, old: Any, more: Any) -> list[Any]:
        def statement(item: Any) -> Key:
            return key(kind, stays.iri, *((item.target,) if kind == "match" else (item.text, item.lang)))

        had = set(map(statement, old))
        return [item for item in more if statement(item) not in had and not editor.rejects(statement(item))]

    named = {label.lang for label in stays.labels if label.kind == "pref"}
    labels = [
        replace(label, kind="alt" if label.kind == "pref" and label.lang in named else label.kind, support=support)
        for label in news("label", stays.labels, goes.labels)
        for support in [curated(label.support) if label.kind == "pref" else label.support]
    ]
    return replace(
        stays,
        labels=(*stays.labels, *labels),
        definitions=(*stays.definitions, *news("definition", stays.definitions, goes.definitions)),
        matches=(*stays.matches, *news("match", stays.matches, goes.matches)),
        support=curated(stays.support),
        frequency=(stays.frequency or 0) + (goes.frequency or 0) or None,
    )


def merge(editor: Editor, goes: str, stays: str) -> None:
    editor.clear_way(goes, stays, direct=False)
    editor.clear_way(stays, goes, direct=False)
    old, children = editor.find(goes), editor.children(goes)
    editor.drop(goes)
    editor.merged[goes] = stays
    editor.put(_joined(editor, editor.find(stays), old))
    for link in old.broader:
        if is_curated(link.support) or ("broader", stays, "") not in editor.settled:
            _offer_link(editor, stays, link)
    for child in children:
        for link in child.broader:
            if link.target == goes:
                _offer_link(editor, child.iri, replace(link, target=stays))
    for link in without(old.related, stays):
        surer = _surer(link, _to(editor.concepts[stays].related, link.target))
        if surer and not editor.rejects(key("related", stays, link.target)):
            editor.relate(stays, link.target, link.support)


def _merge(editor: Editor, d: Decision) -> None:
    goes, stays = (d.value, d.subject) if d.kind == "translation" else (d.subject, d.value)
    old, survivor = editor.find(goes), editor.find(stays)
    if old.iri != survivor.iri:
        merge(editor, old.iri, survivor.iri)
        if d.detail:
            editor.markers[old.iri] = old
    elif editor.strict and goes == stays:
        raise Refused(f"“{old.name()}” cannot be merged with itself.")


_ACTIONS: dict[tuple[str, str], Callable[[Editor, Decision], None]] = {
    ("accept", "concept"): _accept_concept,
    ("accept", "label"): _accept_label,
    ("accept", "definition"): _accept_definition,
    ("accept", "broader"): _accept_broader,
    ("accept", "related"): _accept_related,
    ("accept", "match"): _accept_match,
    ("accept", "translation"): _merge,
    ("reject", "concept"): _reject_concept,
    ("reject", "label"): _reject_label,
    ("reject", "definition"): _reject_text,
    ("reject", "match"): _reject_text,
    ("reject", "broader"): _reject_link,
    ("reject", "related"): _reject_link,
    ("reject", "translation"): _reject_link,
    ("add", "concept"): _add_concept,
    ("move", "broader"): _move,
    ("merge", "concept"): _merge,
    ("rename", "label"): _accept_label,
    ("define", "definition"): _accept_definition,
    ("split", "label"): _reject_label,
}


def apply(editor: Editor, d: Decision) -> None:
    """Apply any decision but those about senses, or raise `Refused`."""
    ends = [d.subject, d.value] if d.links else [d.subject]
    if d.action == "reject" and any(editor.resolve(end) in editor.removed for end in ends):
        return  # it went with its concept
    (_ACTIONS.get((d.action, d.kind)) or _ACTIONS["accept", d.kind])(editor, d)
