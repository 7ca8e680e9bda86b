"""The errors that a user can act on. Each message names the file at fault and the remedy."""

import os
import shlex


def command_line(*words: object) -> str:
    """A command for a message, quoted so that it can be pasted into a shell."""

    def quoted(word: str) -> str:
        if all(character.isalnum() or character in "-_./" + os.sep + ":" for character in word):
            return word
        return f'"{word}"' if os.name == "nt" else shlex.quote(word)

    return " ".join(["onto-induce", *(quoted(str(word)) for word in words)])


class OntoInduceError(Exception):
    """Root of the package's errors."""


class InputError(OntoInduceError):
    """Bad usage, or input that cannot be read. The command exits with status 2."""


class CheckFailed(OntoInduceError):
    """The data was read but failed a check. The command exits with status 1."""
