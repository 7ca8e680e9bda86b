"""Rewrites the exports in the background, when the curator pauses."""

import logging
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from onto_induce.errors import OntoInduceError
from onto_induce.formats.building import in_bulk

PAUSE_SECONDS = 2.0
_TURN_SECONDS = 0.0001

logger = logging.getLogger(__name__)


@contextmanager
def _giving_way() -> Iterator[None]:
    """An answer makes some fifty system calls, and after each it waits out this thread's turn at the interpreter."""
    usual = sys.getswitchinterval()
    sys.setswitchinterval(min(usual, _TURN_SECONDS))
    try:
        yield
    finally:
        if usual > _TURN_SECONDS:  # else another export has shortened it, and puts it back
            sys.setswitchinterval(usual)


class Exporter:
    def __init__(self, export: Callable[[], object]) -> None:
        self._export = export
        self._asked = self._done = 0
        self._pause = PAUSE_SECONDS
        self._timer: threading.Timer | None = None
        self._asking, self._writing = threading.Lock(), threading.Lock()
        self.error = ""  # why the last attempt failed

    @property
    def is_behind(self) -> bool:
        return self._done != self._asked

    def ask(self) -> None:
        with self._asking:
            self._asked += 1
            if self._timer:
                self._timer.cancel()
            self._timer = threading.Timer(self._pause, self._catch_up)
            self._timer.start()

    def retry(self) -> None:
        """Try again after a failure, whose cause the curator may have removed since."""
        if self.error and not (self._timer and self._timer.is_alive()):
            self.ask()

    def _catch_up(self) -> None:
        with self._writing:
            if (asked := self._asked) == self._done:
                return
            try:
                start = time.thread_time()
                with in_bulk(), _giving_way():
                    self._export()
                self._pause = max(PAUSE_SECONDS, time.thread_time() - start)  # a long export waits for a long pause
                self._done, self.error = asked, ""
            except (OntoInduceError, OSError) as error:
                if str(error) != self.error:
                    logger.warning("The decisions are saved, but the exports are behind. %s", error)
                self.error = str(error)

    def finish(self) -> None:
        """Write what is outstanding, now."""
        if self._timer:
            self._timer.cancel()
        self._catch_up()
