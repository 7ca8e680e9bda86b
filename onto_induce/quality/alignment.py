"""Proposes SKOS mapping links from a thesaurus to a reference ontology."""

import logging
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace

from onto_induce.errors import InputError
from onto_induce.hierarchy import live
from onto_induce.model import Concept, Evidence, Label, Link, Match, MatchKind, Support, Thesaurus
from onto_induce.quality.candidates import Candidates
from onto_induce.quality.matching import Hit, Lexicon, Name, heads, keys_of, shared_lexicon
from onto_induce.quality.reference import Reference
from onto_induce.weights import Weights
from onto_induce.weights.models import Model

MIN_CONFIDENCE = 0.5
EXACT = 0.85
_HEAD_IS_BROADER = 0.78  # how often a term's head is a true ancestor, over four gold hierarchies
_HEAD = " head "  # begins the key of a stand-in concept, and no IRI
_REASONS = {
    "ancestors": "broader concepts agree",
    "children": "narrower concepts agree",
    "siblings": "neighbours agree",
    "definition": "definitions agree",
}
log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Correspondence:
    """A proposed mapping link."""

    subject: str
    subject_label: str
    kind: MatchKind
    target: str
    target_label: str
    confidence: float
    reasons: tuple[str, ...]


def align(
    thesaurus: Thesaurus,
    reference: Thesaurus,
    *,
    min_confidence: float = MIN_CONFIDENCE,
    weights: Weights | None = None,
) -> Thesaurus:
    """The thesaurus with its links to the reference added. With no language in common, a warning and no links."""
    try:
        lexicon = shared_lexicon(thesaurus, reference)
    except InputError as error:
        log.warning("No mapping links were made. %s", error)
        return thesaurus
    return with_matches(thesaurus, propose(thesaurus, reference, lexicon, min_confidence, weights), reference)


def with_matches(thesaurus: Thesaurus, links: Iterable[Correspondence], reference: Thesaurus) -> Thesaurus:
    concepts = dict(thesaurus.concepts)
    for link in links:
        match = Match(link.kind, link.target, support(link, reference.title or reference.iri))
        concepts[link.subject] = replace(concepts[link.subject], matches=(*concepts[link.subject].matches, match))
    return replace(thesaurus, concepts=concepts)


def support(link: Correspondence, reference: str) -> Support:
    """The quote is the target's label, since its IRI seldom tells a reader anything."""
    first, *others = link.reasons
    return Support(link.confidence, (Evidence(first, link.target_label, reference), *map(Evidence, others)))


def propose(
    thesaurus: Thesaurus, target: Thesaurus, lexicon: Lexicon, min_confidence: float, weights: Weights | None = None
) -> list[Correspondence]:
    """At most one link for each concept that is not yet mapped to the reference, surest first."""
    concepts, reference = live(thesaurus), Reference(target, lexicon)
    stand_ins = _heads(concepts, lexicon)
    names = [name for concept in concepts.values() for name in lexicon.names(concept)]
    hits = lexicon.look_up(
        [*names, *(name for each in stand_ins.values() for name in each)], reference.concepts.values()
    )
    if not reference.is_ranked:  # a thesaurus lists "techniques" under "astronomical techniques", and means less
        for name in {name for each in stand_ins.values() for name in each}.intersection(hits).difference(names):
            hits[name] = [hit for hit in hits[name] if hit.label.kind == "pref"]
    extended = _with_heads(concepts, stand_ins, hits, lexicon)
    same = _same(Candidates(extended, reference, hits), (weights or Weights()).model("alignment"))
    known = {iri: found for iri, concept in concepts.items() if (found := _already_same(concept, reference))}
    links = []
    for iri, concept in concepts.items():
        if iri in reference.concepts or any(match.target in reference.concepts for match in concept.matches):
            continue
        if iri in same and same[iri].confidence >= MIN_CONFIDENCE:
            links.append(same[iri])
        else:
            options = [*_broader(extended[iri], same | known, reference), *([same[iri]] if iri in same else [])]
            links += sorted(options, key=lambda link: _merit(link, min_confidence, reference))[-1:]
    kept = [link for link in links if link.confidence >= min_confidence]
    return list(_one_to_one(sorted(kept, key=lambda link: (-link.confidence, link.subject)), known.values()))


def _heads(concepts: Mapping[str, Concept], lexicon: Lexicon) -> dict[str, list[Name]]:
    """The heads of each preferred label, longest first."""
    preferred = {iri: names[0] for iri, concept in concepts.items() if (names := lexicon.names(concept))}
    keys = keys_of(preferred.values())
    return {iri: [Name(head, name.lang) for head in heads(keys[name], name.lang)] for iri, name in preferred.items()}


def _with_heads(
    concepts: Mapping[str, Concept],
    stand_ins: Mapping[str, list[Name]],
    hits: Mapping[Name, list[Hit]],
    lexicon: Lexicon,
) -> dict[str, Concept]:
    """Puts a term under a stand-in for its head, where the reference has that head and the thesaurus lacks it."""
    extended = dict(concepts)
    names = {iri: lexicon.names(concept) for iri, concept in concepts.items()}
    taken = {hit.label for each in names.values() for name in each for hit in hits.get(name, ())}
    for iri, candidates in stand_ins.items():
        head = next((name for name in candidates if hits.get(name)), None)
        if head and names[iri][0] not in hits and hits[head][0].label not in taken:
            key = f"{_HEAD}{head.lang} {head.text}"
            extended.setdefault(key, Concept(key, (Label(head.text, head.lang),)))
            extended[iri] = replace(
                concepts[iri], broader=(*concepts[iri].broader, Link(key, Support(_HEAD_IS_BROADER)))
            )
    return extended


def _same(candidates: Candidates, model: Model) -> dict[str, Correspondence]:
    """Each concept's likeliest sense. At most one sense is right, so their probabilities add up to 1 or less."""
    if not candidates.pairs:
        return {}
    features, lang = candidates.features, candidates.reference.lexicon.languages[0]
    rows = defaultdict(list)
    for row, ((iri, _), chance) in enumerate(zip(candidates.pairs, model.predict(features).tolist(), strict=True)):
        rows[iri].append((chance, row))

    def best(iri: str) -> Correspondence:
        chance, row = max(rows[iri])
        confidence = round(chance / max(1.0, sum(each for each, _ in rows[iri])), 3)
        is_exact = confidence >= EXACT and (features["our_preferred"][row] or features["labels"][row] > 1)
        reasons = ("same label", *(text for name, text in _REASONS.items() if features[name][row] >= 0.15))
        target = candidates.reference.concepts[candidates.pairs[row][1]]
        kind: MatchKind = "exactMatch" if is_exact else "closeMatch"
        label = candidates.concepts[iri].name(lang)
        return Correspondence(iri, label, kind, target.iri, target.name(lang), confidence, reasons)

    return {iri: best(iri) for iri in rows}


def _already_same(concept: Concept, reference: Reference) -> Correspondence | None:
    """The reference concept that this one is by its IRI, or by a link that it already has."""
    stated = (match for match in concept.matches if match.kind in ("exactMatch", "closeMatch"))
    for match in (Match("exactMatch", concept.iri), *stated):
        if target := reference.concepts.get(match.target):
            confidence = match.support.confidence if match.support else 1.0
            label = target.name(reference.lexicon.languages[0])
            return Correspondence(concept.iri, concept.name(), match.kind, target.iri, label, confidence, ())
    return None


def _broader(concept: Concept, same: Mapping[str, Correspondence], reference: Reference) -> Iterator[Correspondence]:
    for link in concept.broader:
        if (parent := same.get(link.target)) and parent.target not in reference.lineage.catch_alls:
            yield replace(
                parent,
                subject=concept.iri,
                subject_label=concept.name(reference.lexicon.languages[0]),
                kind="broadMatch",
                confidence=round(parent.confidence * (link.support.confidence if link.support else 1), 3),
                reasons=("its head word matches" if link.target.startswith(_HEAD) else "its broader concept matches",),
            )


def _merit(link: Correspondence, min_confidence: float, reference: Reference) -> tuple[object, ...]:
    """Of the links that are sure enough, the most specific."""
    depth = len(reference.lineage.ancestors(link.target))
    return link.confidence >= min_confidence, link.confidence >= MIN_CONFIDENCE and depth, link.confidence, link.target


def _one_to_one(links: Iterable[Correspondence], known: Iterable[Correspondence]) -> Iterator[Correspondence]:
    """exactMatch is transitive: two to one target would merge the two concepts, so the less sure is only close."""
    taken = {link.target for link in known if link.kind == "exactMatch"}
    for link in links:
        yield replace(link, kind="closeMatch") if link.kind == "exactMatch" and link.target in taken else link
        if link.kind == "exactMatch":
            taken.add(link.target)
