"""The `onto-induce` entry point: turns errors into messages and exit statuses."""

import _thread
import errno
import gc
import io
import logging
import os
import signal
import sys
import threading

from onto_induce.errors import CheckFailed, OntoInduceError

INTERRUPTED = 130


class _Notices(logging.Handler):
    """Prints to whatever standard error is now, so that a notice appears above a progress bar."""

    def emit(self, record: logging.LogRecord) -> None:
        prefix = "Warning: " if record.levelno >= logging.WARNING else ""
        print(prefix + record.getMessage(), file=sys.stderr)


def run(arguments: list[str]) -> int:
    """Run one command line and return its exit status."""
    from onto_induce.cli.app import COMMANDS, build_app

    logger, notices = logging.getLogger("onto_induce"), _Notices()
    logger.setLevel(logging.INFO)
    logger.addHandler(notices)
    try:
        named = [name for name in arguments[:1] if name in COMMANDS]
        build_app(named or COMMANDS)(arguments, prog_name="onto-induce")
    except SystemExit as stop:
        return int(stop.code or 0)
    except OntoInduceError as error:
        print(f"Error: {error}", file=sys.stderr)
        return 1 if isinstance(error, CheckFailed) else 2
    except OSError as error:
        where = f"{error.filename}: " if error.filename else ""
        remedy = ". Free some space, and run it again." if error.errno in (errno.ENOSPC, errno.EDQUOT) else ""
        print(f"Error: {where}{error.strerror or error}{remedy}", file=sys.stderr)
        return 2
    except MemoryError:
        print("Error: out of memory. Use fewer documents, or a machine with more memory.", file=sys.stderr)
        return 2
    finally:
        logger.removeHandler(notices)
    return 0


def _interruptible(arguments: list[str]) -> int:
    """Ctrl+C ends a run quietly, also where a library that is being imported makes another error of it."""
    pressed = []

    def interrupt(number: int, frame: object) -> None:
        pressed.append(number)
        raise KeyboardInterrupt

    def unraisable(error: "sys.UnraisableHookArgs") -> None:
        """Python drops what a finaliser raises, as in the import system's locks, so press again."""
        if error.exc_type is not KeyboardInterrupt:
            return sys.__unraisablehook__(error)
        threading.Timer(0.01, _thread.interrupt_main).start()

    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:  # a background job ignores it
        signal.signal(signal.SIGINT, interrupt)
        sys.unraisablehook = unraisable
    try:
        return run(arguments)
    except BaseException:
        if not pressed:
            raise
        return INTERRUPTED


def main() -> None:
    # Our matrices are small: extra BLAS threads only spin, and they can change the last digit of a sum.
    for variable in ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS"):
        os.environ.setdefault(variable, "1")
    gc.set_threshold(200_000, 50, 100)  # we make millions of small values, and next to no cycles
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    status = _interruptible(sys.argv[1:])
    gc.freeze()  # spares a last collection at exit
    sys.exit(status)
