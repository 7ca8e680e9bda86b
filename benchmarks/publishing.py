"""Times `publish` against rdflib's Turtle parser, and the review page on a large draft.

    python -m benchmarks.publishing DATA_FOLDER [--sizes 10000 100000] [--review 20000]

DATA_FOLDER holds physh.ttl.gz. The large vocabularies are generated.
"""

import argparse
import gc
import shutil
import statistics
import sys
import tempfile
import threading
from collections.abc import Callable
from pathlib import Path

import requests
from playwright.sync_api import sync_playwright

from benchmarks.common import PRODUCT, Cost, cpu_seconds, measured
from benchmarks.generated import BASE, generated
from onto_induce import formats
from onto_induce.api.review import review
from onto_induce.web.outputs import export
from onto_induce.web.report import render_report
from onto_induce.web.review import exporter
from onto_induce.web.review.server import ReviewServer
from onto_induce.workspace import Workspace

PARSE = "import gzip, sys, rdflib; rdflib.Graph().parse(data=gzip.open(sys.argv[1]).read(), format='turtle')"


def publishing(source: Path, site: Path) -> Cost:
    return measured(*PRODUCT, "publish", source, "-o", site, "--no-validate")


def against_rdflib(physh: Path, scratch: Path) -> None:
    parse = sys.executable, "-c", PARSE, physh
    runs = [(publishing(physh, scratch / f"physh{n}").cpu, measured(*parse).cpu) for n in range(5)]
    ours, theirs = map(statistics.median, zip(*runs, strict=True))
    print(f"PhySH: publish {ours:.2f} CPU s, rdflib's parse {theirs:.2f}, ratio {ours / theirs:.2f}")


def at_size(size: int, scratch: Path) -> None:
    formats.save(generated(size, quotes=0).thesaurus, scratch / "generated.ttl")
    cost = publishing(scratch / "generated.ttl", scratch / f"site{size}")
    print(f"{size:,} concepts: {cost}, {1000 * cost.cpu / size:.2f} ms a concept")
    in_browser(scratch / f"site{size}" / f"c{size - 1}" / "index.html")


def in_browser(page_path: Path) -> None:
    """The CPU time of the page's main thread, to open it and to search it."""
    if not (chromium := shutil.which("chromium")):
        return print("  no chromium on PATH")
    with sync_playwright() as playwright:
        flags = ["--disable-gpu", "--disable-background-networking", "--disable-component-update"]
        page = playwright.chromium.launch(executable_path=chromium, args=flags).new_page()
        session, spent = page.context.new_cdp_session(page), 0.0
        session.send("Performance.enable", {"timeDomain": "threadTicks"})
        steps = {
            "open": lambda: page.goto(page_path.as_uri(), timeout=0),
            "first search": lambda: page.fill("#search", "unit"),
            "next search": lambda: page.fill("#search", "unit 12"),
        }
        for name, step in steps.items():
            step()
            metrics = {metric["name"]: metric["value"] for metric in session.send("Performance.getMetrics")["metrics"]}
            print(f"  in Chromium, {name}: {1000 * (metrics['TaskDuration'] - spent):.0f} CPU ms")
            spent = metrics["TaskDuration"]


def timed(name: str, action: Callable[[], object], times: int = 1) -> None:
    print(f"  {name}: {1000 * cpu_seconds(action, times):.0f} CPU ms")


def answering(server: ReviewServer, post: Callable[..., dict], questions: list[dict]) -> list[float]:
    """The milliseconds that this process works, the export's included, between each answer and its receipt."""
    (exporting := threading.Thread(target=server._exporter.finish)).start()
    waits = []
    while exporting.join(0.2) or exporting.is_alive():
        waits.append(1000 * cpu_seconds(lambda: post("decide", decisions=[questions.pop() | {"action": "accept"}])))
    return waits


def reviewing(size: int, scratch: Path) -> None:
    workspace = Workspace.prepare(scratch / "workspace", base_iri=BASE)
    workspace.store_draft(generated(size, quotes=2))
    curated = workspace.curated()
    print(f"Review of {size:,} concepts")
    timed("the report", lambda: render_report(curated.thesaurus, curated.suggestions))
    export(workspace)
    exporter.PAUSE_SECONDS = 3600  # so that no export runs beside what is being timed
    with review(workspace.folder) as server:
        gc.freeze()  # as the command does

        def post(path: str, **body: object) -> dict:
            response = requests.post(server.url + path, json=body)
            response.raise_for_status()
            return response.json()

        questions = iter(post("queue", filter={"kind": "label"})["questions"])
        timed("an answer", lambda: post("decide", decisions=[next(questions) | {"action": "accept"}]), 20)
        timed("an undo", lambda: post("undo"))
        timed("the tree after a change", lambda: requests.get(server.url + "outline"))
        timed("a concept", lambda: requests.get(server.url + "concept", {"iri": next(questions)["subject"]}), 5)
        timed("the queue after a change", lambda: post("queue"))
        waits = answering(server, post, post("queue", filter={"kind": "label"}, limit=1000)["questions"][50:])
        print(f"  an answer during an export: median {statistics.median(waits):.0f} CPU ms, worst {max(waits):.0f}")
        chosen = {"kind": "definition", "least": 0.5}
        total = post("queue", filter=chosen)["total"]
        timed(f"accepting {total:,} at once", lambda: post("bulk", filter=chosen, action="accept", expected=total))
        timed("an answer after that", lambda: post("decide", decisions=[next(questions) | {"action": "accept"}]), 5)
        timed("the exports", server.close)
    print(f"Its report, of {workspace.report_path.stat().st_size >> 20} MB")
    in_browser(workspace.report_path)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--sizes", type=int, nargs="*", default=[10_000, 100_000])
    parser.add_argument("--review", type=int, nargs="*", default=[20_000])
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        against_rdflib(options.data / "physh.ttl.gz", Path(scratch))
        for size in options.sizes:
            at_size(size, Path(scratch))
    for size in options.review:
        with tempfile.TemporaryDirectory() as scratch:
            reviewing(size, Path(scratch))


if __name__ == "__main__":
    main()
