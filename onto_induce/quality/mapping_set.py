"""Proposed mapping links as a file of their own: SSSOM/TSV, or RDF with the evidence."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import sha256

from onto_induce import tables
from onto_induce.formats import annotations, syntaxes
from onto_induce.formats.declarations import OBJECT, declared
from onto_induce.formats.namespaces import OBO, OWL, PREFIXES, SKOS, TYPE
from onto_induce.formats.nodes import Node
from onto_induce.model import Thesaurus
from onto_induce.quality.alignment import Correspondence, support
from onto_induce.version import __version__

_COLUMNS = "subject_id subject_label predicate_id object_id object_label mapping_justification confidence comment"
_NO_LICENCE = "https://w3id.org/sssom/license/unspecified"
_BUILT_IN = {"owl", "rdf", "rdfs", "semapv", "skos", "sssom", "xsd", "linkml"}
_YAML_WORDS = {"yes", "no", "on", "off", "true", "false", "null"}
_WELL_KNOWN = {"http://snomed.info/id/": "SCTID"}


@dataclass(frozen=True, slots=True)
class Alignment:
    """`thesaurus` is the one that was aligned, with the `links` added to its concepts. They come surest first."""

    thesaurus: Thesaurus
    reference: str  # its title
    links: tuple[Correspondence, ...]

    @property
    def iri(self) -> str:
        return f"{annotations.namespace(self.thesaurus)}mappings-{sha256(self.reference.encode()).hexdigest()[:8]}"

    def rdf(self, syntax: str = "turtle") -> bytes:
        """Only the links, so that the file can be loaded beside the thesaurus."""
        nodes: list[Node] = [(self.iri, [(TYPE, OWL + "Ontology")])]
        for link in sorted(self.links, key=lambda link: link.subject):
            claim = (SKOS + link.kind, link.target, support(link, self.reference))
            nodes += annotations.described(link.subject, [], [claim], None)
        kinds = {SKOS + link.kind: OBJECT for link in self.links}
        prefixes = {"": annotations.namespace(self.thesaurus), **PREFIXES}
        return syntaxes.write(declared(nodes, [], kinds), syntax, prefixes)

    def sssom(self) -> bytes:
        """SSSOM/TSV, with the metadata embedded."""
        prefixes = _prefixes([iri for link in self.links for iri in (link.subject, link.target)])
        metadata = {
            "mapping_set_id": self.iri,
            "mapping_set_title": f"{self.thesaurus.title or self.thesaurus.iri} to {self.reference}",
            "license": self.thesaurus.license or _NO_LICENCE,
            "mapping_tool": "onto-induce",
            "mapping_tool_version": __version__,
        }
        lines = ["curie_map:"] if prefixes else []
        lines += sorted(f"  {_scalar(prefix)}: {_scalar(namespace)}" for namespace, prefix in prefixes.items())
        lines += [f"{slot}: {_scalar(value)}" for slot, value in metadata.items()]
        rows = sorted(_row(link, prefixes) for link in self.links)
        return "".join(f"#{line}\n" for line in lines).encode() + tables.dump_table(".tsv", _COLUMNS.split(), rows)


def _scalar(text: str) -> str:
    """Plain where YAML is sure to read it back as this text, and quoted otherwise."""
    is_plain = re.fullmatch(r"[A-Za-z][\w./#:-]*[\w/#]", text, re.ASCII) and text.lower() not in _YAML_WORDS
    return text if is_plain else json.dumps("".join(filter(str.isprintable, text)), ensure_ascii=False)


def _row(link: Correspondence, prefixes: dict[str, str]) -> list[str]:
    subject, target = (
        f"{prefixes[_namespace(iri)]}:{iri[len(_namespace(iri)) :]}" for iri in (link.subject, link.target)
    )
    justification = "LexicalMatching" if link.reasons == ("same label",) else "CompositeMatching"
    return [
        *(subject, " ".join(link.subject_label.split()), f"skos:{link.kind}"),
        *(target, " ".join(link.target_label.split()), f"semapv:{justification}"),
        *(f"{link.confidence:g}", "; ".join(link.reasons)),
    ]


def _namespace(iri: str) -> str:
    found = re.match(re.escape(OBO) + r"[A-Za-z]+_(?=.)", iri) or re.match(r".*[/#:](?=.)", iri)
    return found[0] if found else ""


def _prefixes(iris: Sequence[str]) -> dict[str, str]:
    """By namespace. An OBO ontology gets its usual prefix, and another the last word of its namespace."""
    prefixes: dict[str, str] = {}
    for namespace in sorted(set(map(_namespace, iris))):
        words = ["ns", *re.findall(r"[A-Za-z][A-Za-z0-9]+", namespace)]
        prefix = _WELL_KNOWN.get(namespace, words[-1])
        is_taken = prefix in _BUILT_IN or prefix in prefixes.values()
        prefixes[namespace] = f"{prefix}_{len(prefixes)}" if is_taken else prefix
    return prefixes
