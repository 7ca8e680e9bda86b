"""Small files in each format, and web servers on loopback."""

import io
import json
import threading
import time
import zipfile
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace
from urllib.parse import parse_qsl, urlsplit

import pytest

from onto_induce.sources import read_documents
from onto_induce.sources.web import fetch


def _zip(members, method=zipfile.ZIP_DEFLATED):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", method) as archive:
        for name, content in members.items():
            archive.writestr(zipfile.ZipInfo(name), content, method)
    return packed.getvalue()


def _pdf(*pages):
    """Each page is a list of (x, y, size, text), on A4 in Courier."""
    font = b"<< /Type /Font /Subtype /Type1 /BaseFont /Courier /Encoding /WinAnsiEncoding >>"
    kids = " ".join(f"{4 + 2 * number} 0 R" for number in range(len(pages)))
    objects = [
        b"<< /Type /Catalog /Pages 2 0 R >>",
        f"<< /Type /Pages /Kids [{kids}] /Count {len(pages)} >>".encode(),
        font,
    ]
    for lines in pages:
        drawn = "\n".join(f"BT /F1 {size} Tf {x} {y} Td ({text}) Tj ET" for x, y, size, text in lines).encode("cp1252")
        page = "<< /Type /Page /Parent 2 0 R /MediaBox [0 0 595 842] /Resources << /Font << /F1 3 0 R >> >>"
        objects.append(f"{page} /Contents {len(objects) + 2} 0 R >>".encode())
        objects.append(b"<< /Length %d >>\nstream\n%s\nendstream" % (len(drawn), drawn))
    data, table = b"%PDF-1.4\n", b"0000000000 65535 f \n"
    for number, body in enumerate(objects, 1):
        table += b"%010d 00000 n \n" % len(data)
        data += b"%d 0 obj\n%s\nendobj\n" % (number, body)
    size = len(objects) + 1
    return data + b"xref\n0 %d\n%strailer\n<< /Size %d /Root 1 0 R >>\nstartxref\n%d\n%%%%EOF" % (
        size,
        table,
        size,
        len(data),
    )


def _docx(body):
    namespace = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    return _zip({"word/document.xml": f'<w:document xmlns:w="{namespace}"><w:body>{body}</w:body></w:document>'})


def _odt(body):
    names = " ".join(f'xmlns:{n}="urn:oasis:names:tc:opendocument:xmlns:{n}:1.0"' for n in ("office", "text", "table"))
    text = f"<office:body><office:text>{body}</office:text></office:body>"
    return _zip({"content.xml": f"<office:document-content {names}>{text}</office:document-content>"})


def _epub(chapters, **others):
    """The manifest lists the chapters in reverse, and the spine in order."""
    items = "".join(f'<item id="c{n}" href="text/c%20{n}.xhtml"/>' for n in reversed(range(len(chapters))))
    spine = "".join(f'<itemref idref="c{n}"/>' for n in range(len(chapters)))
    about = '<metadata xmlns:dc="http://purl.org/dc/elements/1.1/"><dc:title>Reeds</dc:title><dc:date>1998</dc:date>'
    package = f"{about}</metadata><manifest>{items}</manifest><spine>{spine}</spine>"
    return _zip(
        {
            "META-INF/container.xml": '<container><rootfiles><rootfile full-path="OPS/a.opf"/></rootfiles></container>',
            "OPS/a.opf": f'<package xmlns="http://www.idpf.org/2007/opf">{package}</package>',
            **{f"OPS/text/c {n}.xhtml": f"<html><body>{text}</body></html>" for n, text in enumerate(chapters)},
            **{f"META-INF/{name}.xml": text for name, text in others.items()},
        }
    )


@pytest.fixture(scope="session")
def make():
    return SimpleNamespace(zip=_zip, pdf=_pdf, docx=_docx, odt=_odt, epub=_epub)


@pytest.fixture
def read(tmp_path):
    """Write one file, and read it as a source."""

    def call(name, content, **options):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_documents([path], **options)

    return call


@pytest.fixture
def text_of(read):
    def call(name, content):
        corpus = read(name, content)
        assert not corpus.skipped
        (document,) = corpus.documents
        return document.text

    return call


@pytest.fixture
def reason_for(read):
    def call(name, content, **options):
        corpus = read(name, content, **options)
        assert not corpus.documents
        (skipped,) = corpus.skipped
        assert skipped.source == name
        return skipped.reason

    return call


@pytest.fixture(autouse=True)
def no_proxy_and_no_pause(monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    monkeypatch.setattr(fetch, "DELAY", 0)


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        parts = urlsplit(self.path)
        query = dict(parse_qsl(parts.query))
        self.server.log.append(SimpleNamespace(path=parts.path, query=query, headers=self.headers, at=time.monotonic()))
        route = self.server.routes.get(parts.path, (404, {}, ""))
        route = route(query) if callable(route) else route.pop(0) if isinstance(route, list) else route
        status, headers, body = route if isinstance(route, tuple) else (200, {}, route)
        body = json.dumps(body) if isinstance(body, dict) else body
        self.send_response(status)
        for name, value in ({"Content-Type": "text/html"} | headers).items():
            self.send_header(name, value)
        self.end_headers()
        for chunk in [body] if isinstance(body, str | bytes) else body:
            self.wfile.write(chunk.encode() if isinstance(chunk, str) else chunk)

    def log_message(self, *_):
        pass


class Site(ThreadingHTTPServer):
    """A route is a body, (status, headers, body), a list of those to give in turn, or a function of the query."""

    def __init__(self, routes):
        super().__init__(("127.0.0.1", 0), Handler)
        self.routes, self.log, self.url = routes, [], f"http://127.0.0.1:{self.server_port}"

    @property
    def paths(self):
        return [request.path for request in self.log if request.path != "/robots.txt"]

    def handle_error(self, *_):
        """A client that stops reading is part of some tests."""


@pytest.fixture
def serve():
    sites = []

    def start(routes, tls=None):
        sites.append(Site(routes))
        if tls:
            sites[-1].socket = tls.wrap_socket(sites[-1].socket, server_side=True)
        threading.Thread(target=sites[-1].serve_forever, args=[0.01], daemon=True).start()
        return sites[-1]

    yield start
    for site in sites:
        site.shutdown()
        site.server_close()


@pytest.fixture
def internet(monkeypatch):
    """Name resolution by a table, in which a public address stands for loopback. No packet leaves the machine."""
    import socket

    from urllib3.util import connection

    public, resolve = "93.184.215.14", socket.getaddrinfo
    names = {"public.test": [public], "other.test": [public], "intranet.test": ["127.0.0.1"]}

    def look_up(host, port, *arguments, **options):
        if host == "127.0.0.1":
            return resolve(host, port, *arguments, **options)
        if host not in names:
            raise socket.gaierror(socket.EAI_NONAME, "unknown")
        address = names[host].pop(0) if len(names[host]) > 1 else names[host][0]
        return [(socket.AF_INET, socket.SOCK_STREAM, 6, "", (address, port or 0))]

    def connect(address, *_, **__):
        look_up("127.0.0.1" if address[0] == public else address[0], address[1])
        client = socket.socket()
        client.connect(("127.0.0.1", address[1]))
        return client

    monkeypatch.setattr(socket, "getaddrinfo", look_up)
    monkeypatch.setattr(connection, "create_connection", connect)
    return SimpleNamespace(names=names, public=public)
