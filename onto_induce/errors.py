"""The errors that a user can act on. Each message names the file at fault and the remedy."""


class OntoInduceError(Exception):
    """Root of the package's errors."""


class InputError(OntoInduceError):
    """Bad usage, or input that cannot be read. The command exits with status 2."""


class CheckFailed(OntoInduceError):
    """The data was read but failed a check. The command exits with status 1."""
