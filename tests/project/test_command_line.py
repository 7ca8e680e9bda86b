import subprocess
import sys

import pytest

import onto_induce
from onto_induce.cli.app import COMMANDS

HEAVY = {"numpy", "polars", "scipy", "sklearn", "rdflib", "pyoxigraph", "networkx", "flask", "bs4", "requests"}


def test_help_loads_no_heavy_library():
    script = "import sys; from onto_induce.cli.main import run; run(['--help']); print(*sys.modules, file=sys.stderr)"
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert all(name in done.stdout for name in COMMANDS)
    assert not HEAVY & set(done.stderr.split())


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_has_help_and_a_python_twin(cli, name):
    status, out, _ = cli(name, "--help")
    assert status == 0
    assert "Usage" in out
    assert hasattr(onto_induce, "import_edits" if name == "import" else name)


@pytest.mark.parametrize("name", onto_induce.__all__)
def test_every_public_name_loads(name):
    assert getattr(onto_induce, name).__name__.endswith(name)


def test_bad_usage_exits_with_2(cli):
    assert cli("terms").status == 2
    assert cli("no-such-command").status == 2


def test_a_closed_pipe_is_no_error(examples):
    command = [sys.executable, "-m", "onto_induce", "terms", examples / "corpus", "--top", "5000"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert process.stderr.read() == b""


INTERRUPTING = """
import signal, sys, time

def press():
    signal.raise_signal(signal.SIGINT)

def disguised():
    try:
        press()
    except KeyboardInterrupt:
        pass
    raise ImportError("as an extension module reports it")

def dropped():
    type("Lock", (), {{"__del__": lambda self: press()}})()
    while True:
        time.sleep(0.01)

class Finder:
    def find_spec(self, name, *_):
        if name == "{module}":
            {how}()

signal.signal(signal.SIGINT, signal.default_int_handler)
sys.meta_path.insert(0, Finder())
sys.argv[1:] = ["terms", "."]
from onto_induce.cli.main import main
main()
"""


@pytest.mark.parametrize("module", ["typer", "onto_induce.cli.terms", "numpy"])
@pytest.mark.parametrize("how", ["press", "disguised", "dropped"])
def test_ctrl_c_during_an_import_ends_quietly(module, how):
    script = INTERRUPTING.format(module=module, how=how)
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stderr.strip()) == (130, "")


@pytest.mark.parametrize("name", COMMANDS)
def test_a_usage_line_marks_a_repeated_argument_once(cli, name):
    (usage,) = (line for line in cli(name, "--help").out.splitlines() if "Usage:" in line)
    assert usage.count("...") <= 1
