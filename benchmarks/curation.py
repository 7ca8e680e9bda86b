"""Times a workspace's operations on a generated draft, against writing the same thesaurus as SKOS once.

python benchmarks/curation.py [CONCEPTS]
"""

import random
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from onto_induce import formats
from onto_induce.api.import_edits import import_edits, write_sheet
from onto_induce.model import Concept, Definition, Draft, Evidence, Label, Link, Suggestion, Support, TermKey, Thesaurus
from onto_induce.web.outputs import export
from onto_induce.workspace import Decision, Workspace
from onto_induce.workspace.queue import review_queue


def generated(size: int) -> Draft:
    """A random tree. Each concept has a synonym, a definition and a suggested parent, each with a quote."""
    chance = random.Random(1)

    def support() -> Support:
        quote = " ".join(f"word{chance.randrange(9999)}" for _ in range(12))
        return Support(round(chance.random(), 3), (Evidence("pattern", quote, "a.txt", 0, "en"),))

    def concept(n: int) -> Concept:
        labels = Label(f"term {n}", "en"), Label(f"synonym {n}", "en", "alt", support())
        broader = (Link(f"urn:x:{chance.randrange(n)}", support()),) if n > 9 else ()
        definitions = (Definition(f"What term {n} means.", "en", support()),)
        return Concept(f"urn:x:{n}", labels, definitions, broader, support=support(), frequency=size - n)

    concepts = {f"urn:x:{n}": concept(n) for n in range(size)}
    keys = {iri: (TermKey("en", found.name()),) for iri, found in concepts.items()}
    suggestions = tuple(Suggestion("broader", iri, f"urn:x:{chance.randrange(size)}", support()) for iri in concepts)
    return Draft(Thesaurus("urn:x:scheme", concepts, languages=("en",)), keys, suggestions)


def seconds(job: Callable[[], object], times: int = 1) -> float:
    start = time.process_time()
    for _ in range(times):
        job()
    return (time.process_time() - start) / times


def main(size: int, folder: Path) -> None:
    draft, workspace, chance = generated(size), Workspace.prepare(folder / "out"), random.Random(2)

    def move() -> Decision:
        parent, child = (workspace.names.iri(f"term-{n}") for n in sorted(chance.sample(range(size), 2)))
        return Decision("move", "broader", child, parent)

    def decide() -> None:
        workspace.record([move()])
        workspace.curated()

    def undo() -> None:
        workspace.undo()
        workspace.curated()

    unit = seconds(lambda: formats.dump(draft.thesaurus))
    jobs: list[tuple[str, Callable[[], object], int]] = [
        ("store the draft", lambda: workspace.store_draft(draft), 1),
        ("open it", lambda: Workspace.open(workspace.folder).curated(), 1),
        ("record a move and get the thesaurus", decide, 20),
        ("undo", undo, 5),
        ("record 5,000 moves at once", lambda: workspace.record([move() for _ in range(5000)]), 1),
        ("record a move after those", decide, 20),
        ("undo after those", undo, 5),
        ("order the queue", lambda: review_queue(workspace.curated()), 1),
        ("export", lambda: export(workspace), 1),
        ("write the tree as CSV", lambda: write_sheet(workspace.folder, folder / "tree.csv", "tree"), 1),
        ("import the tree and export", lambda: import_edits(workspace.folder, folder / "tree.csv"), 1),
        ("import thesaurus.ttl and export", lambda: import_edits(workspace.folder, workspace.thesaurus_path), 1),
    ]
    print(f"{size:,} concepts; writing SKOS once takes {unit:.2f} CPU s")
    for name, job, times in jobs:
        taken = seconds(job, times)
        print(f"{name:40}{taken:8.3f} s{taken / unit:8.2f} x")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(int(sys.argv[1]) if sys.argv[1:] else 20_000, Path(scratch))
