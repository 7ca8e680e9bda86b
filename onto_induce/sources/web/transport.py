"""One HTTP request, within limits of time and size."""

import threading
import time
from collections.abc import Mapping
from concurrent.futures import Future
from typing import NamedTuple

import requests
import urllib3

from onto_induce.sources.content import Unreadable
from onto_induce.version import __version__

AGENT = "onto-induce"
MAX_BYTES = 50 << 20
MAX_SECONDS = 90.0

_SILENCE = 20  # seconds


class Unreachable(Unreadable):
    """The connection failed, which may pass."""


class Answer(NamedTuple):
    status: int
    headers: Mapping[str, str]
    body: bytes


def _body(response: requests.Response, deadline: float) -> bytes:
    body, declared = bytearray(), response.headers.get("Content-Length", "")
    size = int(declared) if declared.isdecimal() and len(declared) < 20 else 0
    while size <= MAX_BYTES and (chunk := response.raw.read1(1 << 16, decode_content=True)):
        if time.monotonic() > deadline:
            raise TimeoutError
        body += chunk
        size = max(size, len(body))
    if size > MAX_BYTES:
        raise Unreadable(f"is larger than {MAX_BYTES >> 20} MB. Download it, and name the file.")
    return bytes(body)


def _get(session: requests.Session, url: str, may_log_in: bool, deadline: float) -> Answer:
    headers = {"User-Agent": f"{AGENT}/{__version__} (thesaurus builder; python-requests)"}
    login = None if may_log_in else lambda request: request  # without this, requests would consult .netrc
    try:
        with session.get(url, headers=headers, auth=login, timeout=_SILENCE, stream=True) as response:
            is_media = response.headers.get("Content-Type", "").startswith(("image/", "audio/", "video/"))
            body = _body(response, deadline) if response.status_code < 300 and not is_media else b""
            return Answer(response.status_code, response.headers, body)
    except requests.exceptions.SSLError as error:
        raise Unreadable("has no valid certificate. For a company's own authority, set REQUESTS_CA_BUNDLE.") from error
    except ValueError as error:
        raise Unreadable("is not a valid address, or its answer is not valid HTTP.") from error
    except (requests.RequestException, urllib3.exceptions.HTTPError) as error:
        raise Unreachable("cannot be reached, or broke off. Check the address and the network.") from error


def request(session: requests.Session, url: str, *, may_log_in: bool) -> Answer:
    """A socket's timeout starts again with each byte, so a thread does the work while this one keeps the time."""
    answer, deadline = Future[Answer](), time.monotonic() + MAX_SECONDS

    def work() -> None:
        try:
            answer.set_result(_get(session, url, may_log_in, deadline))
        except Exception as error:
            answer.set_exception(error)

    threading.Thread(target=work, daemon=True).start()
    try:
        return answer.result(MAX_SECONDS)
    except TimeoutError:
        raise Unreadable(f"took more than {MAX_SECONDS:g} s. Download it, and name the file.") from None
