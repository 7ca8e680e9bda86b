"""Uploads a release to a named graph by the SPARQL 1.1 Graph Store HTTP Protocol."""

import os
import re
from base64 import b64encode
from dataclasses import dataclass, field
from urllib.parse import parse_qs, urlsplit

from onto_induce.errors import InputError

USER, PASSWORD, TOKEN = (f"ONTO_INDUCE_ENDPOINT_{name}" for name in ("USER", "PASSWORD", "TOKEN"))
_LOOPBACK = re.compile(r"localhost|127(\.\d+){3}|::1")
_TIMEOUTS = (10, 900)  # seconds to connect, and for the store to take the data in


@dataclass(frozen=True, slots=True)
class Endpoint:
    url: str
    authorization: str = field(repr=False)  # the header's value


def endpoint_at(url: str) -> Endpoint:
    """The checked address, with the credentials of the environment."""
    try:
        parts = urlsplit(url)
    except ValueError:
        parts = urlsplit("")
    if parts.scheme not in ("http", "https") or not parts.hostname:
        raise InputError("The endpoint is not a web address. Give one like http://localhost:7878/store.")
    if "@" in parts.netloc:
        raise InputError(f"Keep credentials out of the endpoint's address. Set {USER} and {PASSWORD} instead.")
    if {"graph", "default"} & parse_qs(parts.query, keep_blank_values=True).keys():
        raise InputError(f"{url}: names a graph. Give the store's own address, and the graph with --graph.")
    user, password, token = (os.environ.get(name, "") for name in (USER, PASSWORD, TOKEN))
    if (user or token) and parts.scheme == "http" and not _LOOPBACK.fullmatch(parts.hostname):
        raise InputError(f"{url}: would get your credentials unencrypted. Use https, or a tunnel to localhost.")
    if not re.fullmatch(r"[!-~]*", token := token.strip()):
        raise InputError(f"{TOKEN} holds spaces or other characters that no token has. Set it to the token alone.")
    login = user and "Basic " + b64encode(os.fsencode(f"{user}:{password}")).decode()
    return Endpoint(url, f"Bearer {token}" if token else login)


def upload(endpoint: Endpoint, graph: str, turtle: bytes) -> None:
    """Replace the content of the named graph."""
    import requests

    def authorize(request: requests.PreparedRequest) -> requests.PreparedRequest:
        """Always given, since otherwise requests would send a login from .netrc."""
        request.headers.update({"Authorization": endpoint.authorization} if endpoint.authorization else {})
        return request

    try:
        response = requests.put(
            endpoint.url,
            turtle,
            params={"graph": graph},
            headers={"Content-Type": "text/turtle"},
            auth=authorize,
            timeout=_TIMEOUTS,
            allow_redirects=False,
        )
    except requests.RequestException as error:
        cause = type(error).__name__
        raise InputError(
            f"{endpoint.url}: the upload failed ({cause}). Check that the store is running there."
        ) from error
    if not 200 <= response.status_code < 300:
        answer = " ".join(re.sub(r"<[^<>]*>|[\x00-\x1f\x7f-\x9f]", " ", response.text[:2000]).split())[:200].rstrip(".")
        raise InputError(f"{endpoint.url}: answered {response.status_code} {answer}. {_remedy(response.status_code)}")


def _remedy(status: int) -> str:
    if status in (401, 403):
        return f"Set {USER} and {PASSWORD}, or {TOKEN}, for an account that may write."
    if 300 <= status < 400:
        return "Redirects are not followed: give the final address."
    return "Give the Graph Store address, not the query one: /store on Oxigraph, /NAME/data on Fuseki."
