"""Times a workspace's operations on a generated draft, against writing the same thesaurus as SKOS once.

python -m benchmarks.curation [CONCEPTS]
"""

import random
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from benchmarks.common import cpu_seconds
from benchmarks.generated import generated
from onto_induce import formats
from onto_induce.api.import_edits import import_edits, write_sheet
from onto_induce.web.outputs import export
from onto_induce.workspace import Decision, Workspace
from onto_induce.workspace.ids import slug
from onto_induce.workspace.queue import review_queue


def main(size: int, folder: Path) -> None:
    draft, workspace, chance = generated(size, quotes=1), Workspace.prepare(folder / "out"), random.Random(2)

    names = [slug(concept.name()) for concept in draft.thesaurus.concepts.values()]

    def move() -> Decision:
        parent, child = (workspace.names.iri(names[n]) for n in sorted(chance.sample(range(size), 2)))
        return Decision("move", "broader", child, parent)

    def decide() -> None:
        workspace.record([move()])
        workspace.curated()

    def undo() -> None:
        workspace.undo()
        workspace.curated()

    unit = cpu_seconds(lambda: formats.dump(draft.thesaurus))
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
        taken = cpu_seconds(job, times)
        print(f"{name:40}{taken:8.3f} s{taken / unit:8.2f} x")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(int(sys.argv[1]) if sys.argv[1:] else 20_000, Path(scratch))
