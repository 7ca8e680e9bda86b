"""Shared fixtures. Property tests are seeded, and no test downloads a model."""

import os
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings

from onto_induce.cli.main import run

settings.register_profile(
    "quick", derandomize=True, max_examples=30, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("quick")
os.environ["ONTO_INDUCE_ENCODER"] = "none"


class Result(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def cli(capsys):
    """Run `onto-induce` in this process."""

    def call(*arguments):
        status = run([str(argument) for argument in arguments])
        return Result(status, *capsys.readouterr())

    return call


@pytest.fixture(scope="session")
def examples():
    return Path(__file__).parent.parent / "examples"
