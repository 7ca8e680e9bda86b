"""A small draft whose texts try to be markup and formulas, a workspace and a site made of it, and one browser."""

import os
import shutil
import socket
import subprocess
import sysconfig
import threading
import time
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from onto_induce.api.publish import publish
from onto_induce.model import (
    Collection,
    Concept,
    Definition,
    Draft,
    Evidence,
    Label,
    Link,
    Match,
    Suggestion,
    Support,
    TermKey,
    Thesaurus,
)
from onto_induce.web.outputs import export
from onto_induce.workspace import Workspace

BASE = "https://vocab.pumps.test/id/pumps/"
MARKUP = """</script><img src=x onerror="document.title='hacked'"> <!-- & {{ 7*7 }} \\ ' (a+)*"""
FORMULA = '=SUM(A1:A9)+"x"'
TREE = {
    "machine": None,
    "pump": "machine",
    "centrifugal pump": "pump",
    "gear pump": "pump",
    "compressor": "machine",
    "part": None,
    "impeller": "part",
    "valve": None,
    MARKUP: "part",
    FORMULA: "part",
}
SPANISH = {"machine": "máquina", "pump": "bomba", "gear pump": "bomba de engranajes"}
FLAGS = "--disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-component-update"


def _sure(confidence, quote):
    return Support(confidence, (Evidence("pattern", f"Confidential: {quote}.", "secret-manual.txt", 12, "en"),))


def _draft():
    iris = {term: f"urn:draft:{number}" for number, term in enumerate(TREE)}
    related = {"centrifugal pump": "impeller", "impeller": "centrifugal pump"}
    definitions = {"pump": "A machine that shifts a fluid.", "valve": f"A tap. {MARKUP}"}
    concepts = {}
    for number, (term, parent) in enumerate(TREE.items()):
        labels = [Label(term, "en"), *([Label(SPANISH[term], "es")] if term in SPANISH else [])]
        labels += [Label("rotodynamic pump", "en", "alt", _sure(0.8, "or rotodynamic pump"))] * (number == 2)
        concepts[iris[term]] = Concept(
            iris[term],
            tuple(labels),
            tuple(Definition(text, "en", _sure(0.8, text)) for text in [definitions.get(term)] if text),
            (Link(iris[parent], _sure(0.9 - number / 50, f"{parent}s such as {term}s")),) if parent else (),
            (Link(iris[related[term]], _sure(0.7, "an impeller drives it")),) if term in related else (),
            (Match("closeMatch", "javascript:alert(1)", _sure(0.7, "alike")),) * (term == "pump"),
            support=_sure(0.95, f"the {term} failed"),
            frequency=100 - number,
        )
    suggestions = (
        Suggestion("concept", "urn:draft:seal", "seal", _sure(0.3, "a worn seal"), "en"),
        Suggestion("broader", iris["valve"], iris["part"], _sure(0.45, "parts such as valves")),
        Suggestion("broader", iris["valve"], iris["machine"], _sure(0.2, "valves and other machines")),
    )
    topic = Collection("urn:draft:topic", (Label("plant <b>room</b>", "en"),), (iris["machine"], iris["valve"]))
    thesaurus = Thesaurus("urn:draft:scheme", concepts, languages=("en", "es"), collections=(topic,))
    keys = {iri: (TermKey("en", term.lower()),) for term, iri in iris.items()}
    return Draft(thesaurus, keys | {"urn:draft:seal": (TermKey("en", "seal"),)}, suggestions)


def _workspace(folder, **settings):
    chosen = {"base_iri": BASE, "date": "2026-01-15", "title": "Pumps & <parts>", "version": "1.0"} | settings
    made = Workspace.prepare(folder, license="https://creativecommons.org/licenses/by/4.0/", **chosen)
    made.store_draft(_draft())
    export(made)
    return made


@pytest.fixture(scope="session")
def base():
    return BASE


@pytest.fixture(scope="session")
def awkward():
    """Labels that must stay text."""
    return MARKUP, FORMULA


@pytest.fixture(scope="session")
def make_workspace():
    return _workspace


@pytest.fixture
def workspace(tmp_path):
    return _workspace(tmp_path / "out")


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The published workspace, in ROOT/id/pumps."""
    root = tmp_path_factory.mktemp("www")
    return publish(_workspace(root / "out").folder, root / "id" / "pumps").site


@pytest.fixture
def skos(tmp_path):
    """Writes Turtle, with the usual prefixes, to a file."""

    def write(turtle, base="https://vocab.test/v/", name="given.ttl"):
        prefixes = {
            "": base,
            "skos": "http://www.w3.org/2004/02/skos/core#",
            "xl": "http://www.w3.org/2008/05/skos-xl#",
            "dct": "http://purl.org/dc/terms/",
            "rdf": "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
            "owl": "http://www.w3.org/2002/07/owl#",
        }
        head = f"@base <{base}> .\n" + "".join(f"@prefix {name}: <{iri}> .\n" for name, iri in prefixes.items())
        (tmp_path / name).write_text(head + turtle, encoding="utf-8")
        return tmp_path / name

    return write


@pytest.fixture
def host():
    """Serves a folder as a plain static host does, and gives its address."""
    servers = []

    class Quiet(SimpleHTTPRequestHandler):
        def log_message(self, *_):
            pass

    def serve(folder):
        servers.append(ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=folder)))
        threading.Thread(target=servers[-1].serve_forever, args=(0.02,), daemon=True).start()
        return f"http://127.0.0.1:{servers[-1].server_port}/"

    yield serve
    for server in servers:
        server.shutdown()
        server.server_close()


@pytest.fixture(scope="session")
def program():
    def find(name, remedy):
        folders = [os.environ.get("PATH", ""), sysconfig.get_path("scripts"), "/usr/sbin"]
        return shutil.which(name, path=os.pathsep.join(folders)) or pytest.skip(f"needs {name}: {remedy}")

    return find


@pytest.fixture(scope="session")
def daemon():
    """Runs the server whose command line `command(port)` gives, on a free loopback port."""

    @contextmanager
    def run(command):
        with socket.create_server(("127.0.0.1", 0)) as probe:
            port = probe.getsockname()[1]
        with subprocess.Popen(command(port), start_new_session=True) as process:
            try:
                while socket_is_closed(port):
                    assert process.poll() is None, "the server did not start"
                    time.sleep(0.02)
                yield f"http://127.0.0.1:{port}"
            finally:
                process.terminate()

    def socket_is_closed(port):
        with socket.socket() as client:
            return client.connect_ex(("127.0.0.1", port)) != 0

    return run


@pytest.fixture(scope="session")
def browser(program):
    api = pytest.importorskip("playwright.sync_api", reason="needs playwright: pip install playwright")
    path = program("chromium", "apt-get install chromium")
    api.expect.set_options(timeout=20_000)
    with api.sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=[*FLAGS.split(), "--disable-sync"])


@pytest.fixture(scope="session")
def expect(browser):
    from playwright.sync_api import expect

    return expect


@pytest.fixture
def page(browser):
    """A page that fails its test on a script error, an alert, injected markup, or a request to another host."""
    context = browser.new_context(viewport={"width": 1280, "height": 800})
    page, faults = context.new_page(), []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
    page.on("request", lambda r: r.url.startswith(("file:", "data:", "http://127.0.0.1:")) or faults.append(r.url))
    yield page
    injected = page.locator("img, a[href^='javascript']").count()
    context.close()
    assert not faults and not injected
