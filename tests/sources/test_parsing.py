import signal
import subprocess
import sys

import pytest

from onto_induce.sources import parsing, read_documents


def write_pages(folder, count):
    folder.mkdir(exist_ok=True)
    for n in range(count):
        (folder / f"{n}.html").write_text(f"<title>Page {n}</title><p>Pump number {n} moves water.</p>")
    (folder / "broken.pdf").write_bytes(b"%PDF-1.4")
    return folder


def test_only_new_and_changed_files_are_parsed_again(tmp_path, monkeypatch):
    folder = write_pages(tmp_path / "in", 3)
    read_documents([folder], cache=tmp_path / "cache")
    write_pages(folder, 4)
    (folder / "0.html").write_text("<p>A changed page about valves.</p>")
    expected, read_file, seen = read_documents([folder]), parsing.read_file, []
    monkeypatch.setattr(parsing, "read_file", lambda *file: seen.append(file[1]) or read_file(*file))
    assert read_documents([folder], cache=tmp_path / "cache") == expected
    assert seen == ["0.html", "3.html"]
    assert len(list((tmp_path / "cache" / "parsed").iterdir())) == 5


def test_several_processes_read_what_one_does(tmp_path, monkeypatch):
    folder = write_pages(tmp_path / "in", 4)
    expected = read_documents([folder])
    monkeypatch.setattr(parsing, "_WORTH_PROCESSES", 0)
    assert read_documents([folder]) == expected


@pytest.mark.skipif(sys.platform == "win32", reason="needs Unix signals")
def test_workers_leave_ctrl_c_to_their_parent():
    script, before = "import signal; signal.raise_signal(signal.SIGINT)", signal.getsignal(signal.SIGINT)
    with parsing._deaf_children():
        worker = subprocess.run([sys.executable, "-c", script], capture_output=True, check=False)
    assert (worker.returncode, worker.stderr, signal.getsignal(signal.SIGINT)) == (0, b"", before)
