"""Times every command, and its Python twin, on a small and a large input.

    python -m benchmarks.commands DATED_CORPUS CORPUS_IN_ANOTHER_LANGUAGE [NAME...]

A command's time includes start-up. Its twin is called in this process, which keeps what earlier calls loaded, and is
compared with a peer on the same input: scikit-learn counting phrases of one to three words, or rdflib parsing Turtle.
"""

import json
import logging
import sys
import tempfile
from collections.abc import Callable, Iterator
from functools import partial, reduce
from pathlib import Path
from typing import NamedTuple

import rdflib
from sklearn.feature_extraction.text import CountVectorizer

import onto_induce
from benchmarks.common import PRODUCT, cpu_seconds, measured, records
from benchmarks.generated import BASE, generated
from onto_induce.text.encoder import load_encoder
from onto_induce.web.outputs import export
from onto_induce.workspace import Workspace

SIZES = (20_000, 100), (1_000_000, 5_000)  # words, concepts
NEW = "{new}"  # in a path: each run has its own
_FUNCTIONS = {"import": "import_edits", "explore map": "explore.word_map", "review --queue": "write_sheet"}


class Job(NamedTuple):
    """The options' names are the twin's keywords, but for those in `keywords`, where None makes one positional."""

    name: str
    arguments: list[object]
    options: dict[str, object] = {}  # noqa: RUF012
    keywords: dict[str, str | None] = {}  # noqa: RUF012

    def command(self) -> list[object]:
        words = [word for word in self.name.split() if not word.startswith("--")]
        pairs = ((name, v) for name, value in self.options.items() for v in (value if type(value) is list else [value]))
        flags = (part for name, value in pairs for part in (f"--{name}", value))
        return [*PRODUCT, *words, *(_own(value, "command") for value in (*self.arguments, *flags))]

    def twin(self) -> Callable[[], object]:
        path = _FUNCTIONS.get(self.name) or self.name.partition(" --")[0].replace(" ", ".")
        named = {self.keywords.get(name, name): _own(value, "twin") for name, value in self.options.items()}
        arguments = [*(_own(value, "twin") for value in self.arguments), *([named.pop(None)] if None in named else [])]
        return partial(reduce(getattr, path.split("."), onto_induce), *arguments, **named)


def _own(value: object, run: str) -> object:
    return Path(str(value).replace(NEW, run)) if isinstance(value, Path) else value


def sample(corpus: Path, words: int, path: Path) -> list[dict]:
    """Evenly spaced documents with about so many words, also written to `path`."""
    every = records(corpus)
    count = max(4, round(len(every) * words / sum(len(record["text"].split()) for record in every)))
    chosen = [every[number] for number in sorted({n * len(every) // count for n in range(count)})]
    path.write_text("".join(json.dumps(record) + "\n" for record in chosen), encoding="utf-8")
    return chosen


def corpus_jobs(folder: Path, split: str) -> Iterator[Job]:
    text, induced, listed = folder / "corpus.jsonl", folder / "induced-twin", folder / "terms.txt"
    yield Job("induce", [text], {"output": folder / f"induced-{NEW}"})
    if not induced.exists():
        onto_induce.induce(text, induced)
    concepts = sorted(onto_induce.load(induced).concepts.values(), key=lambda concept: -concept.frequency)
    names = list(dict.fromkeys(concept.name().partition(" (")[0] for concept in concepts))
    listed.write_text("\n".join(names[:500]), encoding="utf-8")
    one, several = {"term": names[0]}, ({"term": names[:5]}, {"term": "terms"})
    yield from (Job(name, [text]) for name in ("terms", "acronyms", "definitions"))
    yield Job("taxonomy", [text], {"terms": listed})
    yield Job("senses", [text], *several)
    yield Job("signatures", [text], {"reference": induced})
    yield Job("disambiguate", [text], {"thesaurus": induced})
    yield Job("translate", [text], {"target": folder / "target.jsonl", "terms": listed})
    yield from (Job(f"explore {name}", [text], one) for name in ("kwic", "collocates", "graph"))
    yield Job("explore referential", [text], {"background": text})
    yield Job("explore trends", [text])
    yield Job("explore change", [text], {"split": split, **several[0]}, several[1])
    yield Job("explore map", [text], *several)


def vocabulary_jobs(folder: Path) -> Iterator[Job]:
    workspace, turtle, sheet = folder / "curated", folder / "curated" / "thesaurus.ttl", folder / "tree.xlsx"
    yield Job("validate", [turtle])
    yield Job("convert", [turtle, folder / f"{NEW}.owl"])
    yield Job("subset", [turtle], {"depth": 2, "output": folder / f"{NEW}.ttl"})
    yield Job("diff", [turtle, workspace / "ontology.owl"])
    yield Job("evaluate", [turtle], {"gold": turtle})
    (other := folder / "other.ttl").write_bytes(turtle.read_bytes().replace(BASE.encode(), b"https://example.net/"))
    yield Job("align", [turtle], {"reference": other})
    yield Job("review --queue", [workspace], {"queue": folder / f"{NEW}.xlsx"}, {"queue": None})
    onto_induce.write_sheet(workspace, sheet, "tree")
    yield Job("import", [workspace, sheet])
    yield Job("publish", [workspace], {"output": folder / f"site-{NEW}", "license": BASE}, {"output": None})


def timed(job: Job, peer: float) -> str:
    if encoder := load_encoder():
        encoder.known.clear()
    command, twin = measured(*job.command()).cpu, cpu_seconds(job.twin())
    return f"{job.name:22}{command:10.2f}{twin:10.2f}{twin / peer:10.2f}"


def main(corpus: str, target: str, *only: str) -> None:
    logging.getLogger("onto_induce").setLevel(logging.ERROR)
    for words, size in SIZES:
        with tempfile.TemporaryDirectory() as scratch:
            folder = Path(scratch)
            documents = sample(Path(corpus), words, folder / "corpus.jsonl")
            sample(Path(target), words, folder / "target.jsonl")
            texts, dates = [d["text"] for d in documents], sorted(str(d["date"]) for d in documents)
            workspace = Workspace.prepare(folder / "curated", base_iri=BASE)
            workspace.store_draft(generated(size, quotes=1))
            export(workspace)
            counting = cpu_seconds(partial(CountVectorizer(ngram_range=(1, 3)).fit_transform, texts))
            parsing = cpu_seconds(partial(rdflib.Graph().parse, workspace.thesaurus_path))
            for title, peer, jobs in [
                (f"{len(' '.join(texts).split()):,} words", counting, corpus_jobs(folder, dates[len(dates) // 2][:4])),
                (f"{size:,} concepts", parsing, vocabulary_jobs(folder)),
            ]:
                print(f"\n{title}; the peer takes {peer:.2f} CPU s\n{'':22}{'command':>10}{'Python':>10}{'ratio':>10}")
                for job in jobs:
                    if not only or job.name.split()[0] in only:
                        print(timed(job, peer), flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
