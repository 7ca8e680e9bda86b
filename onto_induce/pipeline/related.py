"""The stage that turns strong associations into related links."""

from dataclasses import replace

from onto_induce.analysis.associations import associations
from onto_induce.hierarchy import in_line
from onto_induce.model import Link, Suggestion, Support
from onto_induce.pipeline.options import Options
from onto_induce.pipeline.terminology import Terminology

_NEAR_MISS = 0.8  # of the threshold: worth a curator's look


def add_related(terminology: Terminology, options: Options) -> Terminology:
    """Links concepts that the hierarchy does not already join, as ancestor and descendant or as siblings."""
    concepts, threshold = list(terminology.concepts), options.thresholds.related
    above = {concept.iri: [link.target for link in concept.broader] for concept in concepts}
    suggested = {frozenset((s.subject, s.value)) for s in terminology.suggestions if s.kind == "related"}
    suggestions = []
    found = associations(terminology.index, terminology.mentions, _NEAR_MISS * threshold)
    for first, second, strength, evidence in found:
        a, b = concepts[first], concepts[second]
        kin = in_line(above, a.iri, b.iri) or set(above[a.iri]) & set(above[b.iri])
        if kin or any(link.target == b.iri for link in a.related) or frozenset((a.iri, b.iri)) in suggested:
            continue
        support = Support(round(strength, 3), evidence)
        if support.confidence >= threshold:
            concepts[first] = replace(a, related=(*a.related, Link(b.iri, support)))
            concepts[second] = replace(b, related=(*b.related, Link(a.iri, support)))
        else:
            suggestions.append(Suggestion("related", a.iri, b.iri, support))
    return replace(terminology, concepts=tuple(concepts), suggestions=(*terminology.suggestions, *suggestions))
