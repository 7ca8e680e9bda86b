"""Gathers the sources of evidence for a domain, and their features for candidate pairs."""

from collections.abc import Mapping
from typing import cast

import numpy as np
import polars as pl

from onto_induce.analysis.arrays import Columns, unit
from onto_induce.analysis.taxonomy.collocates import Collocates
from onto_induce.analysis.taxonomy.contexts import Cooccurrence
from onto_induce.analysis.taxonomy.decoding import Scores
from onto_induce.analysis.taxonomy.domain import Domain
from onto_induce.analysis.taxonomy.embeddings import Embeddings, Wording
from onto_induce.analysis.taxonomy.facets import Facets
from onto_induce.analysis.taxonomy.genus import Genus
from onto_induce.analysis.taxonomy.glosses import Glosses
from onto_induce.analysis.taxonomy.labels import Labels
from onto_induce.analysis.taxonomy.layout import Layout
from onto_induce.analysis.taxonomy.lexicon import Lexicon, build_lexicon
from onto_induce.analysis.taxonomy.nazar import Nazar
from onto_induce.analysis.taxonomy.pairs import Pairs, strongest
from onto_induce.analysis.taxonomy.paraphrases import Paraphrases
from onto_induce.analysis.taxonomy.patterns import find_matches
from onto_induce.analysis.taxonomy.reliability import Coherence, Confirmation
from onto_induce.analysis.taxonomy.source import Source
from onto_induce.analysis.taxonomy.space import Space
from onto_induce.analysis.taxonomy.statements import Patterns
from onto_induce.analysis.taxonomy.structure import Structure
from onto_induce.analysis.taxonomy.subjects import Subjects
from onto_induce.analysis.taxonomy.usage import Usage
from onto_induce.analysis.taxonomy.vectors import centred

Sources = Mapping[str, Source]


class Text:
    """The sources that read the corpus."""

    def __init__(self, domain: Domain, lexicon: Lexicon, labels: Labels) -> None:
        self.matches = find_matches(domain)
        self.genus, self.patterns = Genus(domain, lexicon), Patterns(domain, lexicon, self.matches)
        self.layout, self.cooccurrence = Layout(domain, lexicon, self.matches), Cooccurrence(domain, lexicon)
        self.collocates = Collocates(domain, lexicon, labels.relations["head"], self.genus.genus.sum(axis=0))
        sentences = self.cooccurrence.units["sentence"]
        self.nazar, self.usage = Nazar(domain, sentences.terms, sentences.term_rate, labels.inside), Usage(domain)
        self.stated = ((self.patterns.said + self.genus.genus).tocsr() > 0.4).astype(np.float32)
        classed = self.patterns.words.sum(axis=1) + self.genus.defined > 0.3
        self.confirmation = Confirmation(labels.headed, self.stated, classed)

    def sources(self) -> dict[str, Source]:
        return {name: source for name, source in vars(self).items() if isinstance(source, Source)}

    def through(self, embeddings: Embeddings, domain: Domain) -> dict[str, Source]:
        """What the text says, as the encoder understands it."""
        said = self.patterns.words + 0.3 * (self.genus.words + self.layout.words)
        salient = self.cooccurrence.salient_words
        classes = pl.concat([self.patterns.classes(), self.genus.classes])
        wording = Wording(embeddings, {"said": said, "context": salient["sentence"]})
        passages = centred(unit(strongest(salient["passage"], 40) @ embeddings.words))
        return {
            "paraphrases": Paraphrases(domain, classes, (self.patterns.said + self.genus.genus).log1p(), embeddings),
            "wording": wording,
            "subjects": Subjects(embeddings, passages + sum(wording.profiles.values()) / 2),
        }


class Findings:
    """All that can be said of a domain of two terms or more. `sources` holds those that have something to go on."""

    def __init__(self, domain: Domain, space: Space) -> None:
        lexicon = build_lexicon(domain)
        self.domain, self.labels = domain, Labels(domain, lexicon)
        self.text = Text(domain, lexicon, self.labels) if len(domain.mentions) else None
        self.sources: dict[str, Source] = {"labels": self.labels, **(self.text.sources() if self.text else {})}
        self.embeddings = None
        if domain.encoder:
            space = space if domain.knows_encoder else Space.plain(domain.vectors.shape[1])
            self.embeddings = Embeddings(domain, lexicon, space)
            self.sources |= (
                self.text.through(self.embeddings, domain) if self.text else {"subjects": Subjects(self.embeddings)}
            )
            self.sources["embeddings"] = self.embeddings
            links = {"head": self.labels.headed, **({"stated": self.text.stated} if self.text else {})}
            self.sources["coherence"] = Coherence(links, self.embeddings.vectors)
            if domain.thorough:
                definitions = self.text.genus.definitions if self.text else None
                self.sources["glosses"] = Glosses(domain, definitions, self.embeddings)


def _labels(sources: Sources) -> Labels:
    return cast(Labels, sources["labels"])


def with_structure(sources: Sources, guess: Scores) -> dict[str, Source]:
    likeness = {name: alike for source in sources.values() for name, alike in source.likeness.items()}
    profiles = {name: vectors for source in sources.values() for name, vectors in source.profiles.items()}
    labels, subjects = _labels(sources), sources.get("subjects")
    structure = Structure(guess, likeness, profiles, rooted=not labels.domain.extracted)
    if isinstance(subjects, Subjects):
        return {**sources, "structure": structure, "facets": Facets(labels, subjects, structure)}
    return {**sources, "structure": structure}


def candidates(sources: Sources) -> Pairs:
    """The pairs that a source proposes. Once there is a first guess, it speaks for the sources behind it."""
    proposers = [sources[name] for name in ("structure", "facets") if name in sources] or sources.values()
    proposed = [found for source in proposers for found in source.proposals()]
    if most := _labels(sources).domain.regime.proposals:
        return Pairs.among([strongest(found, most) for found in proposed])
    return Pairs.among(proposed + [found for source in proposers for found in source.long_shots()])


def describe(sources: Sources, pairs: Pairs) -> Columns:
    """Features named `source.feature`. The feature `on` tells a model that a source is there."""
    return {
        f"{name}.{feature}": np.asarray(values, np.float32)
        for name, source in sources.items()
        for feature, values in {"on": np.ones(len(pairs)), **source.features(pairs)}.items()
    }
