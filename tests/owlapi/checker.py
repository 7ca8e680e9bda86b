"""Loads files in the OWL API, the library under Protégé. Use `from tests.owlapi.checker import inspect`."""

import os
import shutil
import subprocess
from pathlib import Path
from typing import NamedTuple

import pytest

JARS = Path("/usr/share/java")
LIBRARIES = """owlapi-api owlapi-apibinding owlapi-impl owlapi-parsers owlapi-oboformat owlapi-rio owlapi-tools
    rdf4j-*[a-z] caffeine guava hppcrt commons-rdf-api commons-io commons-codec commons-logging slf4j-api slf4j-nop
    atinject-jsr330-api xz jackson-core jackson-databind jackson-annotations jsonld-java jaxb-api
    httpclient httpclient-cache httpcore"""


class Loaded(NamedTuple):
    unparsed: int
    subclass_axioms: int
    confidences: int  # on axioms
    quotes: int
    violations: list[str]  # of OWL 2 DL


def inspect(paths, save=False):
    """What the OWL API finds in each file, by path. Give all files at once: a call costs several seconds.

    With `save`, it writes each again as PATH.saved.owl and PATH.saved.owx. Skips the test without Java.
    """
    jars = [sorted(JARS.glob(f"{name}.jar")) for name in LIBRARIES.split()]
    if not (shutil.which("javac") and all(jars)):
        pytest.skip(
            "the OWL API check needs Java: apt-get install default-jdk-headless libowlapi-java libjaxb-api-java"
        )
    paths = list(paths)
    class_path = os.pathsep.join(str(jar) for found in jars for jar in found)
    command = ["java", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Dfile.encoding=UTF-8", "-cp", class_path]
    command += [Path(__file__).with_name("Inspect.java"), *["--save"] * save, *paths]
    done = subprocess.run(command, capture_output=True, text=True, timeout=600)
    assert done.returncode == 0, done.stderr[-3000:]
    rows = (line.rstrip("\t").split("\t") for line in done.stdout.splitlines())
    return {path: Loaded(*map(int, row[:4]), row[4:]) for path, row in zip(paths, rows, strict=True)}
