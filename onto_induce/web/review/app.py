"""The routes of the review page. All lie under a secret path, and answer only to the page itself."""

import re
import secrets
from collections.abc import Callable
from typing import Any, TypeVar

from flask import Flask, Response, abort, jsonify, request, send_from_directory
from werkzeug.exceptions import HTTPException

from onto_induce.errors import InputError, OntoInduceError
from onto_induce.web.pages import STATIC, render
from onto_induce.web.payload import Json
from onto_induce.web.review.desk import Desk, Filter
from onto_induce.web.review.exporter import Exporter
from onto_induce.workspace import Decision, Refused

MAX_REQUEST = 32 << 20
_OWN_HOST = re.compile(r"(127\.0\.0\.1|localhost)(:\d+)?")  # any port, so that an SSH tunnel works
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; frame-ancestors 'none'; form-action 'none'; base-uri 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}

Value = TypeVar("Value")


def _field(record: object, name: str, kind: type[Value], default: Value) -> Value:
    """A field of a JSON object, if it has the right type."""
    value = record.get(name) if isinstance(record, dict) else abort(400, "Send JSON objects.")
    if value is not None and type(value) is not kind and (type(value), kind) != (int, float):
        abort(400, f"{name} must be of type {kind.__name__}.")
    return default if value is None else value


def _decision(record: object) -> Decision:
    cells: list[Any] = [
        _field(record, name, str, "") for name in ("action", "kind", "subject", "value", "lang", "detail")
    ]
    return Decision(*cells)


def _filter(body: object) -> Filter:
    record = _field(body, "filter", dict, {})
    kind, state, text, under = (_field(record, name, str, "") for name in ("kind", "state", "text", "under"))
    return Filter(kind, state, text, under, _field(record, "least", float, 0.0), _field(record, "most", float, 1.0))


def _guard(token: str) -> None:
    """The Host check stops DNS rebinding, the Origin check other pages, and the token other users of the machine."""
    host = request.headers.get("Host", "")
    is_own_page = request.headers.get("Origin", f"http://{host}") == f"http://{host}"
    is_foreign = request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site") and request.endpoint != "page"
    has_token = secrets.compare_digest(request.path.split("/")[1].encode(errors="replace"), token.encode())
    if is_foreign or not (_OWN_HOST.fullmatch(host) and is_own_page and has_token):
        abort(403, "Open the whole address that `onto-induce review` printed. It changes at each start.")


def _failure(error: Exception) -> tuple[Response, int]:
    if isinstance(error, HTTPException):
        return jsonify(error=error.description), error.code or 400
    status = 409 if isinstance(error, Refused) else 400 if isinstance(error, InputError) else 500
    return jsonify(error=str(error)), status


def create_app(desk: Desk, exporter: Exporter, token: str) -> Flask:
    app = Flask(__name__, static_folder=None)
    app.config["MAX_CONTENT_LENGTH"] = MAX_REQUEST
    app.before_request(lambda: _guard(token))
    for kind in (HTTPException, OntoInduceError, OSError):
        app.register_error_handler(kind, _failure)

    @app.after_request
    def protect(response: Response) -> Response:
        response.headers.update(_HEADERS)
        return response

    @app.get(f"/{token}/")
    def page() -> str:
        return render("review.html", thesaurus=desk.now().curated.thesaurus)

    @app.get(f"/{token}/static/<name>")
    def asset(name: str) -> Response:
        return send_from_directory(STATIC, name)

    @app.get(f"/{token}/outline")
    def outline() -> Response:
        return Response(desk.now().outline, mimetype="application/json")

    @app.get(f"/{token}/concept")
    def concept() -> Json:
        return desk.now().concept(request.args["iri"])

    @app.get(f"/{token}/history")
    def history() -> Json:
        return desk.now().history(desk.workspace.decisions())

    @app.get(f"/{token}/exports")
    def exports() -> Json:
        exporter.retry()
        return {"behind": exporter.is_behind, "error": exporter.error}

    @app.post(f"/{token}/queue")
    def queue() -> Json:
        return desk.now().queue(_filter(request.json), _field(request.json, "limit", int, 50))

    def changing(name: str, change: Callable[[object], Json]) -> None:
        def route() -> Json:
            receipt = change(request.json)
            exporter.ask()
            return receipt

        app.add_url_rule(f"/{token}/{name}", name, route, methods=["POST"])

    def bulk(body: object) -> Json:
        if (action := _field(body, "action", str, "")) not in ("accept", "reject"):
            abort(400, "action must be accept or reject.")
        return desk.answer_all(_filter(body), action, _field(body, "expected", int, 0))

    changing("decide", lambda body: desk.decide([*map(_decision, _field(body, "decisions", list, []))]))
    changing("undo", lambda body: desk.undo(_field(body, "step", int, 0) or None))
    changing("bulk", bulk)
    return app
