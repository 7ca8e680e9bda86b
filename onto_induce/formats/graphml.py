"""GraphML, for Gephi, Cytoscape and yEd. An edge points from a concept to its broader or related one."""

import io
from collections.abc import Iterable

from onto_induce.formats.nodes import clean
from onto_induce.formats.support_json import dump_evidence
from onto_induce.model import Concept, Support, Thesaurus


def dump(thesaurus: Thesaurus) -> bytes:
    import networkx

    graph = networkx.MultiDiGraph(name=clean(thesaurus.title))
    concepts = [concept for _, concept in sorted(thesaurus.concepts.items())]
    graph.add_nodes_from((concept.iri, _node(concept, thesaurus.main_language)) for concept in concepts)
    edges = (edge for concept in concepts for edge in _edges(concept, thesaurus))
    for number, (source, target, data) in enumerate(edges):
        graph.add_edge(source, target, f"e{number}", **data)
    buffer = io.BytesIO()
    networkx.write_graphml(graph, buffer, named_key_ids=False)
    return buffer.getvalue()


def _support(support: Support | None) -> dict[str, object]:
    if support is None:
        return {}
    return {
        "confidence": float(support.confidence),
        "status": support.status,
        "evidence": clean(dump_evidence(support)),
    }


def _node(concept: Concept, main: str) -> dict[str, object]:
    texts: dict[str, list[str]] = {}
    for label in concept.labels:
        texts.setdefault(f"{label.kind}Label@{label.lang or 'und'}", []).append(label.text)
    for definition in concept.definitions:
        texts.setdefault(f"definition@{definition.lang or 'und'}", []).append(definition.text)
    data: dict[str, object] = {"label": clean(concept.name(main))}
    data |= {key: clean(" | ".join(values)) for key, values in texts.items()}
    data |= {} if concept.frequency is None else {"frequency": concept.frequency}
    return data | ({"deprecated": True} if concept.deprecated else {}) | _support(concept.support)


def _edges(concept: Concept, thesaurus: Thesaurus) -> Iterable[tuple[str, str, dict[str, object]]]:
    for link in concept.broader:
        yield concept.iri, link.target, {"relation": "broader", "is_a": link.is_a, **_support(link.support)}
    for link in concept.related:
        if concept.iri <= link.target or link.target not in thesaurus.concepts:
            yield concept.iri, link.target, {"relation": "related", **_support(link.support)}
