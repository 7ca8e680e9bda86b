import http.client
import signal
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

import pytest
import requests

from onto_induce import formats
from onto_induce.api.review import review
from onto_induce.web.review.exporter import Exporter
from onto_induce.workspace import Decision, Workspace


@pytest.fixture
def server(workspace):
    with review(workspace.folder) as running:
        yield running


@pytest.fixture
def post(server):
    return lambda path, headers=None, **body: requests.post(server.url + path, json=body, headers=headers)


def rename(base, subject="pump", text="fluid pump"):
    return {"action": "rename", "kind": "label", "subject": base + subject, "value": text, "lang": "en"}


def saved(workspace):
    return Workspace.open(workspace.folder).decisions()


def test_a_decision_is_on_disk_when_confirmed_and_exported_at_the_end(workspace, base):
    with review(workspace.folder) as server:
        assert requests.post(server.url + "decide", json={"decisions": [rename(base)]}).json()["step"] == 1
        assert "fluid pump" in (workspace.folder / "decisions.tsv").read_text()
    assert formats.load(workspace.thesaurus_path).concepts[base + "pump"].name("en") == "fluid pump"


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "rebound.test"},
        {"Host": "127.0.0.1.rebound.test"},
        {"Origin": "https://other.test"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
    ],
)
def test_other_pages_can_neither_read_nor_post(server, post, workspace, base, headers):
    read = requests.get(server.url + "outline", headers=headers)
    assert (read.status_code, post("decide", headers, decisions=[rename(base)]).status_code) == (403, 403)
    assert "pump" not in read.text and not saved(workspace)


def test_the_token_is_needed_and_never_given_away(server):
    address = urlsplit(server.url)
    assert address.hostname == "127.0.0.1"
    for path in ("/", "/outline", "/wrong/outline", "/%C3%A9/", address.path[:-2] + "/", "*"):
        connection = http.client.HTTPConnection(address.netloc)
        connection.request("GET", path)
        response = connection.getresponse()
        assert response.status == 403 and address.path.strip("/") not in f"{response.read()}{response.headers}"
    page = requests.get(server.url)
    assert "frame-ancestors 'none'" in page.headers["Content-Security-Policy"]
    assert "Access-Control-Allow-Origin" not in page.headers


@pytest.mark.parametrize(
    ("path", "body"),
    [
        ("decide", []),
        ("decide", {"decisions": [1]}),
        ("decide", {"decisions": [{"action": "explode"}]}),
        ("decide", {"decisions": [{"action": "accept", "kind": "concept", "subject": 7}]}),
        ("decide", {"decisions": [{"action": "accept", "kind": "concept", "subject": "urn:none"}]}),
        ("queue", {"filter": {"least": "much"}}),
        ("bulk", {"action": "maybe"}),
        ("undo", {}),
    ],
)
def test_a_bad_request_gets_a_reason(server, workspace, path, body):
    response = requests.post(server.url + path, json=body)
    assert response.status_code in (400, 409) and response.json()["error"]
    assert not saved(workspace)


def test_a_form_post_is_not_taken(server):
    assert requests.post(server.url + "undo", data="{}", headers={"Content-Type": "text/plain"}).status_code == 415


@pytest.mark.parametrize(
    ("chosen", "names"),
    [
        ({"state": "suggested"}, ["seal", "valve", "valve"]),
        ({"kind": "broader", "under": "pump"}, ["centrifugal pump", "gear pump", "pump"]),
        ({"kind": "broader", "text": " COMPRESS"}, ["compressor"]),
        ({"least": 0.3, "most": 0.45}, ["seal", "valve"]),
    ],
)
def test_filters(post, base, chosen, names):
    chosen = chosen | ({"under": base + chosen["under"]} if "under" in chosen else {})
    assert sorted(question["subjectName"] for question in post("queue", filter=chosen).json()["questions"]) == names


def test_a_bulk_action_is_one_step_and_covers_only_what_was_seen(post, workspace):
    chosen = {"kind": "broader", "state": "exported"}
    assert post("bulk", filter=chosen, action="accept", expected=3).status_code == 409
    assert post("bulk", filter=chosen, action="accept", expected=7).json()["count"] == 7
    assert post("queue", filter=chosen).json()["total"] == 0
    assert post("undo", step=1).json()["count"] == 7
    assert not saved(workspace)


def test_parallel_requests_and_another_writer_lose_nothing(server, post, workspace, base):
    def add(number):
        if number % 2:
            return Workspace.open(workspace.folder).record([Decision("add", "concept", "", f"new {number}", "en")])
        return post("decide", decisions=[{"action": "add", "kind": "concept", "value": f"new {number}", "lang": "en"}])

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(add, range(12)))
    assert len(saved(workspace)) == 12
    assert {f"new {number}" for number in range(12)} <= set(requests.get(server.url + "outline").json()["names"][0])


def test_an_edited_export_is_kept_and_reported(workspace, base, caplog):
    edited = workspace.thesaurus_path.read_text() + f'<{base}pump> skos:note "mine" .\n'
    workspace.thesaurus_path.write_text(edited)
    with review(workspace.folder) as server:
        requests.post(server.url + "decide", json={"decisions": [rename(base)]})
    assert workspace.thesaurus_path.read_text() == edited
    assert "exports are behind" in caplog.text and len(saved(workspace)) == 1


def test_the_command_names_what_is_wrong(cli, workspace, tmp_path):
    assert "is not a workspace" in cli("review", tmp_path / "nothing").err
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = cli("review", workspace.folder, "--port", taken.getsockname()[1])
    assert result.status == 2 and "is in use" in result.err


def test_the_command_writes_sheets(cli, workspace, tmp_path):
    result = cli("review", workspace.folder, "--queue", tmp_path / "q.csv", "--tree", tmp_path / "t.csv")
    assert result.status == 0 and "onto-induce import" in result.out
    assert "seal" in (tmp_path / "q.csv").read_text() and "gear pump" in (tmp_path / "t.csv").read_text()


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_a_stopped_command_finishes_its_exports(workspace, base):
    command = [sys.executable, "-m", "onto_induce", "review", workspace.folder]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            requests.post(process.stdout.readline().split()[-1] + "decide", json={"decisions": [rename(base)]})
        finally:
            process.send_signal(signal.SIGTERM)
    assert process.returncode == 0 and "fluid pump" in workspace.thesaurus_path.read_text()


def test_an_export_gives_way_to_answers_and_leaves_the_interpreter_as_it_was():
    usual, during = sys.getswitchinterval(), []
    exporter = Exporter(lambda: during.append(sys.getswitchinterval()))
    exporter.ask()
    exporter.finish()
    assert during[0] < usual == sys.getswitchinterval()
