"""Slow work, off the UI thread. A result counts only while it is the newest of its kind."""

import sys
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import count
from threading import Thread
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, Signal

from studio.errors import StudioError

T = TypeVar("T")


def report(error: BaseException) -> None:
    """The window listens on the exception hook, so one path serves raised and reported errors alike."""
    sys.excepthook(type(error), error, error.__traceback__)


def guarded(slot: Callable[[], object]) -> Callable[..., None]:
    """A slot that ignores the signal's arguments, and shows an expected failure to the user."""

    def call(*_: object) -> None:
        try:
            slot()
        except StudioError as error:
            report(error)

    return call


class Work(QObject):
    _posted = Signal(object)

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._revisions = count(1)
        self._newest: dict[str, int] = {}
        self._long: set[str] = set()
        self._closed = False
        self._posted.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    @property
    def idle(self) -> bool:
        return self._newest.keys() <= self._long

    def run(
        self,
        key: str,
        job: Callable[[], T],
        done: Callable[[T], object],
        failed: Callable[[StudioError], object] | None = None,
        *,
        long: bool = False,
        delay: float = 0,
    ) -> None:
        """`done` or `failed` is called on the UI thread, unless a newer job has this key by then.

        After a `delay` in seconds, a job that is stale already does not start, as while the user is still typing.
        """
        revision = self._newest[key] = next(self._revisions)
        (self._long.add if long else self._long.discard)(key)

        def perform() -> None:
            time.sleep(delay)
            if delay and self._newest.get(key) != revision:
                return
            outcome: Callable[[], Any]
            try:
                outcome = partial(done, job())
            except StudioError as error:
                outcome = partial(failed or report, error)
            except Exception as error:
                outcome = partial(report, error)
            self.post(partial(self._finish, key, revision, outcome))

        # A daemon, so that a slow site cannot keep the closed window's process alive.
        Thread(target=perform, name=key, daemon=True).start()

    def cancel(self, key: str) -> None:
        self._newest.pop(key, None)

    def post(self, callback: Callable[[], object]) -> None:
        """From any thread: call this on the UI thread."""
        with suppress(RuntimeError):  # The window is gone.
            self._posted.emit(callback)

    def close(self) -> None:
        self._closed = True

    def _deliver(self, callback: Callable[[], object]) -> None:
        if not self._closed:
            guarded(callback)()

    def _finish(self, key: str, revision: int, outcome: Callable[[], object]) -> None:
        if self._newest.get(key) == revision:
            del self._newest[key]
            outcome()
