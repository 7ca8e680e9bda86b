"""Fits the model that says whether a concept and a reference concept of the same label are the same.

    python -m training.alignment wordnet -o DIR [--without CONCEPT]...

It needs no mappings. Each episode makes a flawed draft out of one branch of the reference, with words from outside
the branch, missing and wrong links and few synonyms, and aligns it back after hiding some of the right answers.
"""

import random
from dataclasses import replace

import numpy as np

from onto_induce import formats
from onto_induce.formats.building import in_bulk
from onto_induce.model import Concept, Definition, Label, Link, Thesaurus
from onto_induce.quality.candidates import Candidates
from onto_induce.quality.matching import Lexicon, shared_lexicon
from onto_induce.quality.reference import Reference
from onto_induce.quality.subset import below, find
from training import fitting

EPISODES = 90
RISING = ["prior", "labels", "our_preferred", "their_preferred", "literal", "words", "length", "usage", "is_placed"]
RISING += [
    name + lead
    for name in ["ancestors", "children", "siblings", "near", "wide", "branch", "definition", "context", "topic"]
    for lead in ("", "_lead")
]
FALLING = [
    "labels_missed",
    "only_acronym",
    "acronym_clash",
    "commonness",
    "ancestors_against",
    "children_against",
    "siblings_against",
]


def sample(chance: random.Random, concepts: list[Concept], size: int, power: float) -> list[Concept]:
    """Without replacement, the concepts in common use more often."""
    return sorted(concepts, key=lambda c: chance.expovariate(((c.frequency or 0) + 1) ** power))[:size]


def flawed_draft(chance: random.Random, branch: list[Concept], others: list[Concept], whole: Reference) -> dict:
    """The concepts keep their IRIs, which are the answers."""
    inside = sample(chance, branch, min(len(branch) // 2, int(10 ** chance.uniform(1.2, 3))), 0.6)
    outside = sample(chance, chance.sample(others, 6000), int(len(inside) * chance.uniform(0, 1) ** 2), 1.2)
    chosen = {concept.iri: concept for concept in inside + outside}
    iris = list(chosen)
    linked, right, synonyms, defined = (chance.uniform(*span) for span in ((0, 1), (0.4, 1), (0, 0.5), (0, 0.6)))
    capitals, plurals = chance.random() < 0.2, chance.choice((0.05, 0.05, 0.5))
    prose = [word for concept in inside for text in concept.definitions for word in text.text.split()] or [""]

    def labels(concept: Concept) -> list[str]:
        first = concept.labels[min(int(chance.expovariate(1.2)), len(concept.labels) - 1)].text
        texts = [first + "s" * (chance.random() < plurals and first[-1] in "dgklmnprt")]
        texts += [label.text for label in concept.labels if label.text != first and chance.random() < synonyms]
        if " " in first and chance.random() < 0.15:
            texts.append("".join(word[0] for word in first.split()).upper())
        if chance.random() < 0.05:
            texts.append(chance.choice(branch).name())
        return [text[0].upper() + text[1:] if capitals else text for text in texts]

    def parents(iri: str) -> list[str]:
        true = [above for above in whole.lineage.upwards(iri) if above in chosen]
        if chance.random() > linked:
            return []
        return true[:1] if chance.random() < right else [above for above in [chance.choice(iris)] if above != iri]

    def definitions(concept: Concept) -> list[str]:
        """Another author's: a few of the same words, among others of the domain."""
        kept = chance.uniform(0, 0.5)
        same = [word for text in concept.definitions for word in text.text.split() if chance.random() < kept]
        return [" ".join(same + chance.choices(prose, k=12))] if chance.random() < defined else []

    lang = whole.lexicon.languages[0]
    return {
        iri: Concept(
            iri,
            tuple(Label(text, lang, "alt" if at else "pref") for at, text in enumerate(labels(concept))),
            tuple(Definition(text, lang) for text in definitions(concept)),
            tuple(map(Link, parents(iri))),
        )
        for iri, concept in chosen.items()
    }


def episodes(source: Thesaurus, without: list[str], count: int = EPISODES, seed: int = 0):
    """Features and answers. A third of the episodes align to the branch alone, as to a domain's own ontology."""
    chance, lexicon = random.Random(seed), Lexicon(shared_lexicon(source, source).languages[:1])
    whole = Reference(source, lexicon)
    barred = below(source, [find(source, name) for name in without])
    # Verbs and adjectives stay as wrong senses, but a draft has none.
    top = max(whole.lineage.descendants, key=whole.lineage.descendants.get)
    usable = below(source, [top]) - barred
    others = [concept for iri, concept in whole.concepts.items() if iri in usable and concept.labels]
    roots = [concept.iri for concept in others if 150 <= whole.lineage.descendants[concept.iri] <= 6000]
    plans = []
    for _ in range(count):
        members = below(source, chance.sample(roots, chance.randint(1, 4)))
        branch = [concept for concept in others if concept.iri in members]
        plans.append((branch, flawed_draft(chance, branch, others, whole)))
    names = [name for _, draft in plans for concept in draft.values() for name in lexicon.names(concept)]
    everywhere = lexicon.look_up(names, whole.concepts.values())
    for number, (branch, draft) in enumerate(plans):
        reference = whole
        if number % 3 == 0:
            bare = chance.random() < 0.5
            concepts = {c.iri: replace(c, frequency=None, definitions=() if bare else c.definitions) for c in branch}
            reference = Reference(Thesaurus("urn:branch", concepts), lexicon)
        hidden = set(chance.sample(sorted(draft), int(len(draft) * chance.uniform(0.02, 0.25))))
        hits = {
            name: kept
            for concept in draft.values()
            for name in lexicon.names(concept)
            for found in [everywhere.get(name, ())]
            if (kept := [hit for hit in found if hit.concept in reference.concepts and hit.concept not in hidden])
        }
        candidates = Candidates(draft, reference, hits)
        if candidates.pairs:
            yield candidates.features, np.array([iri == target for iri, target in candidates.pairs])


def fit(parts):
    features = fitting.stack([features for features, _ in parts])
    answers = np.concatenate([answers for _, answers in parts])
    weights = np.concatenate([np.full(len(answers), len(answers) ** -0.4) for _, answers in parts])
    trends = [(name in RISING) - (name in FALLING) for name in features]
    settings = {"max_iter": 140, "max_leaf_nodes": 10, "learning_rate": 0.1, "min_samples_leaf": 60}
    return fitting.fit_trees(features, answers, weights / weights.mean(), monotonic_cst=trends, **settings)


def main():
    parser = fitting.arguments(__doc__)
    parser.add_argument("--without", action="append", default=[], help="a branch that no draft may draw on")
    options = parser.parse_args()
    with in_bulk():
        parts = [part for source in options.sets for part in episodes(formats.load(source), options.without)]
    fitting.save(fit(parts), options.output, "alignment")


if __name__ == "__main__":
    main()
