"""What each concept adds to each measure. docs/evaluation.md defines them."""

from collections import Counter
from collections.abc import Hashable, Iterator, Mapping
from functools import cache
from itertools import combinations

from onto_induce.hierarchy import inverse
from onto_induce.quality.bootstrap import Share
from onto_induce.quality.comparison import RIGHT, WRONG, Comparison
from onto_induce.quality.lineage import Lineage
from onto_induce.quality.matching import Name, content_words, heads, keys_of

Units = Mapping[str, Hashable]
"""What each draft concept is resampled as: its gold concept, so that precision and recall vary together."""


def hierarchy_shares(both: Comparison, hierarchy: Lineage, units: Units) -> Iterator[Share]:
    """All that depends on a hierarchy over the draft's concepts: its own, or the baseline's."""
    yield from (Share("placed", units[iri], bool(parents)) for iri, parents in hierarchy.parents.items())
    for shares in (_links, _ancestors, _nazar):
        yield from shares(both, hierarchy, units)
    yield from _shared(both, hierarchy)


def gold_shares(both: Comparison) -> tuple[list[Share], dict[Hashable, int]]:
    """The whole gold, below the line of recall. Concepts that the draft lacks are lumped by what they add."""
    truth, found = both.truth, set().union(*both.senses.values())
    ancestors: dict[tuple[str, ...], int] = {}

    def row(iri: str) -> tuple[int, int]:
        if (parents := truth.parents[iri]) not in ancestors:
            ancestors[parents] = len(set(truth.ancestors(iri)) - truth.catch_alls)
        return len(parents), ancestors[parents]

    lumps = Counter(row(iri) for iri in both.gold if iri not in found)
    rows: dict[Hashable, tuple[int, int]] = {iri: row(iri) for iri in sorted(found)}
    rows.update((lump, lump) for lump in lumps)
    shares = [Share("coverage", unit, unit in found) for unit in rows]
    for at, ratio in enumerate(("edge_recall", "ancestor_recall")):
        shares += [Share(ratio, unit, 0, sizes[at]) for unit, sizes in rows.items()]
    return shares, dict(lumps.items())


def _links(both: Comparison, hierarchy: Lineage, units: Units) -> Iterator[Share]:
    recalled = set()
    for child, senses in both.linked.items():
        judged = [(parent, both.judge(child, parent)) for parent in hierarchy.parents[child] if parent in both.linked]
        telling = [(parent, verdict) for parent, verdict in judged if verdict in RIGHT + WRONG]
        yield Share("edge_precision", units[child], sum(verdict == "direct" for _, verdict in judged), len(judged))
        yield Share("links_right", units[child], sum(verdict in RIGHT for _, verdict in telling), len(telling))
        if telling:
            yield Share("best_parent_right", units[child], telling[0][1] in RIGHT)
        if judged and (true := both.parents(child)):
            similarity = max(_wu_palmer(both.truth, one, other) for one in both.linked[judged[0][0]] for other in true)
            yield Share("wu_palmer", units[child], similarity)
        given = set().union(*(both.linked[parent] for parent, _ in judged))
        recalled |= {(sense, parent) for sense in senses for parent in given.intersection(both.truth.parents[sense])}
    yield from (Share("edge_recall", sense, 1, 0) for sense, _ in recalled)


def _wu_palmer(truth: Lineage, one: str, other: str) -> float:
    """A concept's depth is the size of its line to the top, which in a tree is its level."""
    first, second = {one, *truth.ancestors(one)}, {other, *truth.ancestors(other)}
    return 2 * len(first & second) / (len(first) + len(second))


def _ancestors(both: Comparison, hierarchy: Lineage, units: Units) -> Iterator[Share]:
    tops = both.truth.catch_alls
    recalled: dict[str, tuple[str, ...]] = {}
    telling = {iri: senses - tops for iri, senses in both.linked.items()}
    catch_alls = {iri for iri, senses in both.linked.items() if senses & tops}
    for child, senses in both.linked.items():
        true = both.above(child)
        claimed = [above for above in hierarchy.ancestors(child) if above in telling]
        right = [above for above in claimed if not true.isdisjoint(telling[above])]
        idle = catch_alls.intersection(claimed).difference(right)
        yield Share("ancestor_precision", units[child], len(right), len(claimed) - len(idle))
        given = set().union(*map(telling.__getitem__, right))
        for sense in senses:
            recalled[sense] = (*given.intersection(both.truth.ancestors(sense)), *recalled.get(sense, ()))
    yield from (Share("ancestor_recall", sense, len(set(found)), 0) for sense, found in recalled.items())


def shared_hierarchies(both: Comparison, hierarchy: Lineage) -> tuple[Lineage, Lineage]:
    """The draft and the gold over the concepts that both have, under the gold's IRIs."""
    chosen = {iri: sense for iri, sense in both.choose(hierarchy).items() if sense in both.linked.get(iri, ())}
    return hierarchy.among(chosen), both.truth.among({sense: sense for sense in chosen.values()})


def _shared(both: Comparison, hierarchy: Lineage) -> Iterator[Share]:
    ours, theirs = shared_hierarchies(both, hierarchy)
    tops = both.truth.catch_alls
    below = [inverse(side.parents) for side in (ours, theirs)]
    downwards = [Lineage({iri: tuple(children) for iri, children in side.items()}) for side in below]
    for iri in ours.parents:
        above = [set(side.ancestors(iri)) - tops for side in (ours, theirs)]
        direct = [set(side.parents[iri]) for side in (ours, theirs)]
        for kind, (given, true) in (("edge", direct), ("ancestor", above)):
            yield Share(f"shared_{kind}_precision", iri, len(given & true), len(given))
            yield Share(f"shared_{kind}_recall", iri, len(given & true), len(true))
        given, true = (up.union(side.ancestors(iri)) - tops for up, side in zip(above, downwards, strict=True))
        if iri not in tops and (given or true):
            yield Share("taxonomic_overlap", iri, len(given & true) / len(given | true))


def _nazar(both: Comparison, hierarchy: Lineage, units: Units) -> Iterator[Share]:
    """A term's candidates are its ancestors in the draft, nearest and surest first."""

    @cache
    def bases(sense: str) -> set[tuple[str, str]]:
        return {(head, name.lang) for name in both.gold_names(sense) for head in heads(both.keys[name], name.lang)}

    spelled = {iri: {(both.keys[name], name.lang) for name in names} for iri, names in both.names.items()}
    for child in both.linked:
        if not (true := both.above(child) - both.truth.catch_alls):
            continue
        parts = set().union(*map(bases, true))
        ranks: dict[str, int] = {}
        for rank, candidate in enumerate(hierarchy.upwards(child), 1):
            if not true.isdisjoint(both.senses.get(candidate, ())):
                ranks.setdefault("complete", rank)
            elif not parts.isdisjoint(spelled[candidate]):
                ranks.setdefault("partial", rank)
        yield from (Share(f"{kind}_match", units[child], kind in ranks) for kind in ("complete", "partial"))
        yield from (Share(f"{kind}_match_rank", units[child], rank) for kind, rank in ranks.items())


def label_pairs(both: Comparison) -> Iterator[tuple[str, Name, Name, bool]]:
    """Two different labels of a draft concept that the gold both knows, and whether it has them on one concept."""
    for iri in both.senses:
        known = [name for name in both.lexicon.names(both.draft[iri], hidden=False) if name in both.bearers]
        for one, other in combinations(known, 2):
            if one.lang != other.lang or both.keys[one].replace(" ", "") != both.keys[other].replace(" ", ""):
                yield iri, one, other, bool(both.bearers[one] & both.bearers[other])


def wording_shares(both: Comparison, chosen: Mapping[str, str], units: Units) -> Iterator[Share]:
    """Concepts, synonyms, translations and definitions."""
    yield from (Share("known", units[iri], iri in both.senses) for iri in both.draft)
    for iri, one, other, is_right in label_pairs(both):
        yield Share("synonyms_right" if one.lang == other.lang else "translations_right", units[iri], is_right)
    listed = {sense: both.lexicon.names(both.gold[sense], hidden=False) for sense in chosen.values()}
    identity = keys_of([name for names in (*listed.values(), *both.names.values()) for name in names], joined=True)
    for iri, sense in chosen.items():
        ours, theirs = ({(name.lang, identity[name]) for name in names} for names in (both.names[iri], listed[sense]))
        has, could = Counter(lang for lang, _ in ours & theirs), Counter(lang for lang, _ in theirs)
        # The label that made the match is no synonym, and its language no translation.
        yield Share("synonym_coverage", sense, has.total() - len(has), sum(could[lang] - 1 for lang in has))
        if has:
            yield Share("translation_coverage", sense, len(has) - 1, len(could) - 1)
    yield from _definitions(both, chosen)


def _definitions(both: Comparison, chosen: Mapping[str, str]) -> Iterator[Share]:
    pairs = []
    for iri, sense in chosen.items():
        ours, theirs = (both.lexicon.definitions(concept) for concept in (both.draft[iri], both.gold[sense]))
        if theirs:
            yield Share("definition_coverage", sense, bool(ours))
        if comparable := [(one, other) for one in ours for other in theirs if one.lang == other.lang]:
            pairs.append((sense, comparable))
    words = content_words(text for _, comparable in pairs for pair in comparable for text in pair)
    for sense, comparable in pairs:
        sets = [(words[one], words[other]) for one, other in comparable]
        yield Share("definition_overlap", sense, max(2 * len(a & b) / max(1, len(a) + len(b)) for a, b in sets))
