"""The stage that links concepts into a hierarchy."""

from collections import defaultdict
from dataclasses import replace

from onto_induce.analysis.taxonomy.decoding import decode
from onto_induce.analysis.taxonomy.domain import Domain
from onto_induce.analysis.taxonomy.links import score_links
from onto_induce.model import Link, Support
from onto_induce.pipeline.options import Options
from onto_induce.pipeline.terminology import Terminology


def add_hierarchy(terminology: Terminology, options: Options) -> Terminology:
    concepts = terminology.concepts
    labels = [
        [concept.name(), *(label.text for label in concept.labels if label.kind == "alt")] for concept in concepts
    ]
    taxonomy = score_links(Domain(labels, terminology.index, terminology.mentions))
    scores, chosen = taxonomy.scores, decode(taxonomy.scores, options.thresholds.broader)
    broader = defaultdict(list)
    for n, evidence in zip(chosen, taxonomy.reasons(chosen), strict=True):
        support = Support(round(float(scores.ancestor[n]), 3), evidence)
        link = Link(concepts[scores.pairs.parent[n]].iri, support, support.confidence >= options.thresholds.is_a)
        broader[scores.pairs.child[n]].append(link)
    return replace(terminology, concepts=tuple(replace(c, broader=tuple(broader[n])) for n, c in enumerate(concepts)))
