"""The negotiation rules in a real nginx and a real Apache, and the upload to a real Oxigraph."""

import os
import tempfile
import threading
from base64 import b64encode
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from urllib.parse import urljoin

import pytest
import requests
from rdflib import SKOS, Graph, URIRef
from rdflib.compare import isomorphic

from onto_induce.api.publish import publish
from onto_induce.web.site.endpoint import PASSWORD, TOKEN, USER

BROWSER = "text/html,application/xhtml+xml,application/xml;q=0.9,image/avif,*/*;q=0.8"
MODULES = ("mpm_prefork", "authz_core", "dir", "mime", "rewrite", "headers")


@pytest.fixture(scope="module")
def www(make_workspace):
    """Sites at /id/pumps/ and at /, in a folder that the servers' own user can read."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        folder.chmod(0o755)
        publish(make_workspace(folder / "out").folder, folder / "www/id/pumps")
        (folder / "top.ttl").write_text(f'<https://v.test/caf%C3%A9%20noir> a <{SKOS}Concept>; <{SKOS}prefLabel> "c".')
        publish(folder / "top.ttl", folder / "www")
        yield folder


def nginx(program, www):
    path = program("nginx", "apt-get install nginx-light")

    def command(port):
        temporary = "".join(f"{kind}_temp_path t;" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
        rules = f"include {www}/www/nginx.conf; include {www}/www/id/pumps/nginx.conf;"
        server = f"server {{ listen 127.0.0.1:{port}; root {www}/www; {rules} }}"
        (www / "n.conf").write_text(
            f"daemon off; pid n.pid; events {{}} http {{ access_log off; {temporary} {server} }}"
        )
        return [path, "-p", www, "-c", www / "n.conf", "-e", "stderr"]

    return command


def apache(program, www):
    path = program("apache2", "apt-get install apache2-bin")

    def command(port):
        lines = [
            *(f"LoadModule {name}_module /usr/lib/apache2/modules/mod_{name}.so" for name in MODULES),
            *(["User www-data", "Group www-data"] if os.geteuid() == 0 else []),
            f"Listen 127.0.0.1:{port}\nServerName localhost\nPidFile a.pid\nErrorLog a.log\nStartServers 1",
            f"TypesConfig {os.devnull}\nAddType text/html .html\nDocumentRoot {www}/www",
            f"<Directory {www}/www>\nAllowOverride FileInfo\n</Directory>\n",
        ]
        (www / "a.conf").write_text("\n".join(lines))
        return [path, "-d", www, "-f", www / "a.conf", "-DFOREGROUND"]

    return command


@pytest.fixture(scope="module", params=[nginx, apache])
def server(request, program, daemon, www):
    with daemon(request.param(program, www)) as address:
        yield address


@pytest.mark.parametrize(
    ("accept", "target", "media_type"),
    [
        (BROWSER, "pump/", "text/html"),
        ("*/*", "pump/", "text/html"),
        (None, "pump/", "text/html"),
        ("text/turtle", "pump/index.ttl", "text/turtle"),
        ('Application/LD+JSON; profile="x"', "pump/index.jsonld", "application/ld+json"),
        ("text/html;q=0.5, text/turtle;q=0.4, application/ld+json; q=0.8", "pump/index.jsonld", "application/ld+json"),
        ("text/turtle;q=0.2, text/html;q=1.0", "pump/", "text/html"),
        ("text/turtle;q=0, */*", "pump/", "text/html"),
        ("application/rdf+xml, text/turtle, application/ld+json", "pump/index.ttl", "text/turtle"),
        ("application/rdf+xml, */*; q=0.2", "downloads/thesaurus.rdf", "application/rdf+xml"),
    ],
)
def test_an_iri_is_sent_on_to_what_the_client_prefers(server, accept, target, media_type):
    response = requests.get(f"{server}/id/pumps/pump", headers={"Accept": accept})
    assert [step.status_code for step in (*response.history, response)] == [303, 200]
    assert response.url == f"{server}/id/pumps/{target}" and response.headers["Content-Type"].startswith(media_type)
    for step in response.history[0], response:
        assert "Accept" in step.headers["Vary"] and step.headers["Access-Control-Allow-Origin"] == "*"


@pytest.mark.parametrize("path", ["/", "/id/pumps", "/id/pumps/", "/id/pumps/scheme", "/caf%C3%A9%20noir"])
def test_the_top_the_scheme_and_encoded_names(server, path):
    for accept, end in ("text/turtle", "index.ttl"), ("application/ld+json", "index.jsonld"), (BROWSER, ""):
        response = requests.get(server + path, headers={"Accept": accept})
        assert (response.status_code, response.url) == (200, f"{server}{path.rstrip('/')}/{end}")


def test_files_and_unknown_names_are_left_alone(server):
    for path, status in ("assets/style.css", 200), ("pump/index.html", 200), ("no-such-concept", 404):
        response = requests.get(f"{server}/id/pumps/{path}", headers={"Accept": "text/turtle"}, allow_redirects=False)
        assert response.status_code == status


def test_rdflib_follows_its_nose(server, base):
    assert (URIRef(base + "pump"), SKOS.broader, None) in Graph().parse(f"{server}/id/pumps/pump")


def test_nginx_resolves_the_owl_classes_too(program, daemon, www):
    with daemon(nginx(program, www)) as server:
        for path in ("/id/pumps-owl", "/id/pumps-owl/pump"):
            assert requests.get(server + path).url == urljoin(server, "/id/pumps/downloads/ontology.owl")


@pytest.fixture(scope="module")
def store(program, daemon):
    path = program("oxigraph", "pip install oxigraph")
    with daemon(lambda port: [path, "serve", "--bind", f"127.0.0.1:{port}"]) as address:
        yield address


def stored(store, graph):
    response = requests.get(f"{store}/store", params={"graph": graph}, headers={"Accept": "text/turtle"})
    return Graph().parse(data=response.text, format="turtle")


def test_an_upload_replaces_its_own_graph_only(cli, store, workspace, site, skos, base):
    other = "https://graphs.test/a?b=c&d#e"
    given = skos(':a a skos:Concept; skos:prefLabel "a"@en .')
    for graph in (other, base + "scheme"):
        assert cli("publish", given, "--endpoint", f"{store}/store", "--graph", graph).status == 0
    assert f"to the graph <{base}scheme>" in cli("publish", workspace.folder, "--endpoint", f"{store}/store").out
    assert isomorphic(stored(store, other), Graph().parse(given))
    uploaded, whole = stored(store, base + "scheme"), Graph().parse(site / "downloads/thesaurus.ttl")
    assert len(uploaded) == len(whole) and "Confidential" not in uploaded.serialize()
    assert (workspace.folder / "published.tsv").exists()


def test_the_query_address_is_explained(cli, store, workspace):
    result = cli("publish", workspace.folder, "--endpoint", f"{store}/query")
    assert result.status == 2 and "Graph Store address" in result.err


@pytest.fixture
def gate():
    """A store that records the credentials it gets, and answers with the status that its address names."""
    seen = []

    class Handler(BaseHTTPRequestHandler):
        def do_PUT(self):
            self.rfile.read(int(self.headers["Content-Length"]))
            seen.append(self.headers["Authorization"])
            self.send_response(int(self.path[1:4]))
            self.send_header("Location", "/204")
            self.end_headers()

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/", seen
        server.shutdown()


def test_credentials_come_from_the_environment(cli, gate, workspace, monkeypatch):
    address, seen = gate
    assert USER in cli("publish", workspace.folder, "--endpoint", address + "401").err
    monkeypatch.setenv(USER, "ana")
    monkeypatch.setenv(PASSWORD, "señ€")
    assert cli("publish", workspace.folder, "--endpoint", address + "204").status == 0
    monkeypatch.setenv(TOKEN, "t0ken")
    redirected = cli("publish", workspace.folder, "--endpoint", address + "307")
    assert "not followed" in redirected.err and "t0ken" not in redirected.err
    assert seen == [None, "Basic " + b64encode("ana:señ€".encode()).decode(), "Bearer t0ken"]


@pytest.mark.parametrize(
    ("address", "cause"),
    [
        ("http://store.invalid/data", "unencrypted"),
        ("https://ana:hunter2@store.invalid/data", "out of the endpoint's address"),
        ("https://store.invalid/data?default", "names a graph"),
        ("store.invalid:7878", "not a web address"),
    ],
)
def test_unsafe_endpoints_are_refused_before_anything_is_sent(cli, workspace, monkeypatch, address, cause):
    monkeypatch.setenv(TOKEN, "t0ken")
    monkeypatch.setattr(requests, "put", lambda *_, **__: pytest.fail("a request was made"))
    result = cli("publish", workspace.folder, "--endpoint", address)
    assert result.status == 2 and cause in result.err and "hunter2" not in result.err
