"""Files that remember concepts by name, for when the documents no longer yield them.

`published.tsv` has those whose IRI must never stop resolving, and `decision-names.tsv` those that decisions rely on.
"""

from collections.abc import Mapping
from pathlib import Path

from onto_induce.model import Concept, Label, Link
from onto_induce.workspace import rows
from onto_induce.workspace.ids import Namespace

COLUMNS = ("id", "lang", "label", "broader")


def read(path: Path, names: Namespace) -> dict[str, Concept]:
    concepts: dict[str, Concept] = {}
    for row in rows.read(path, COLUMNS):
        iri = names.iri(row["id"])
        labels = {label.lang: label for label in concepts[iri].labels} if iri in concepts else {}
        labels[row["lang"]] = Label(row["label"], row["lang"])
        broader = tuple(Link(names.iri(id)) for id in row["broader"].split())
        concepts[iri] = Concept(iri, tuple(labels.values()), broader=broader)
    return concepts


def write(path: Path, concepts: Mapping[str, Concept], names: Namespace) -> None:
    table = (
        (names.id(iri), label.lang, label.text, " ".join(names.id(link.target) for link in concept.broader))
        for iri, concept in concepts.items()
        for label in concept.labels
        if label.kind == "pref"
    )
    rows.write(path, COLUMNS, sorted(table))
