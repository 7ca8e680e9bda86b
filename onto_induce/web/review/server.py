"""Serves the review page on the loopback interface."""

import secrets
import socket
import threading

from werkzeug.serving import WSGIRequestHandler, make_server

from onto_induce.errors import InputError
from onto_induce.web.outputs import export
from onto_induce.web.review.app import create_app
from onto_induce.web.review.desk import Desk
from onto_induce.web.review.exporter import Exporter
from onto_induce.workspace import Workspace
from onto_induce.workspace.folder import DECISIONS, EXTRA, PROJECT

HOST = "127.0.0.1"


class _Quiet(WSGIRequestHandler):
    disable_nagle_algorithm = True

    def log(self, *_: object) -> None:
        """Addresses hold the token, and nobody reads this log."""


def _listen(port: int) -> socket.socket:
    try:
        return socket.create_server((HOST, port))
    except (OSError, OverflowError) as error:
        raise InputError(f"Port {port} is in use, or not allowed. Choose another, or leave the port out.") from error


def _changed_since_export(workspace: Workspace) -> bool:
    """As when decisions.tsv was edited by hand, or the last review was killed."""
    inputs = [
        path.stat().st_mtime_ns for name in (DECISIONS, PROJECT, EXTRA) if (path := workspace.folder / name).exists()
    ]
    return not workspace.thesaurus_path.exists() or max(inputs) >= workspace.thesaurus_path.stat().st_mtime_ns


class ReviewServer:
    """A running review page at `url`. Close it, or use it in a `with` block."""

    def __init__(self, workspace: Workspace, port: int = 0) -> None:
        token, self._exporter = secrets.token_urlsafe(18), Exporter(lambda: export(workspace))
        app = create_app(Desk(workspace), self._exporter, token)
        with _listen(port) as listener:
            self._server = make_server(HOST, port, app, threaded=True, request_handler=_Quiet, fd=listener.fileno())
            self.url = f"http://{HOST}:{listener.getsockname()[1]}/{token}/"
        threading.Thread(target=self._server.serve_forever, args=(0.05,), daemon=True).start()
        if _changed_since_export(workspace):
            self._exporter.ask()

    def close(self) -> None:
        """Stop listening, and bring the exports up to date."""
        self._server.shutdown()
        self._exporter.finish()

    def __enter__(self) -> "ReviewServer":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
