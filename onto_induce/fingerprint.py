"""Tells the caches of this installation from those that other code made."""

import hashlib
from functools import cache
from importlib.metadata import distributions
from pathlib import Path


@cache
def fingerprint(patterns: str, libraries: str) -> str:
    """Changes with the package's files that match the patterns, and with the libraries' versions. Spaces part both."""
    digest = hashlib.sha256()
    for pattern in patterns.split():
        for path in sorted(Path(__file__).parent.glob(pattern)):
            digest.update(path.read_bytes())
    for name in libraries.split():
        digest.update(repr([installed.version for installed in distributions(name=name)]).encode())
    return digest.hexdigest()[:12]
