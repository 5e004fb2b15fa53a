"""Starts each watched site's check when it is due, one at a time."""

import time
from dataclasses import replace
from typing import TYPE_CHECKING

from PySide6.QtCore import QLockFile, QObject, QTimer, Signal

from studio.errors import StudioError
from studio.files import data_folder
from studio.gui.parts import Studio
from studio.gui.work import guarded, report
from studio.watching import Watch, WatchStore

if TYPE_CHECKING:
    from studio.watching import Check

_TICK_MILLISECONDS = 20_000


class Watcher(QObject):
    """Timers stand still while the computer sleeps, so a short one compares the due times with the clock.

    A lock lets one window check at a time, so that several never check the same site twice.
    """

    changed = Signal()
    checked = Signal(object, object)  # The `Watch` as it was, and its new `Status`.

    def __init__(self, studio: Studio) -> None:
        super().__init__(studio.shell)
        self._studio, self.store = studio, WatchStore()
        self.watches: list[Watch] = []
        self.check: Check | None = None  # The one that is going.
        self._lock = QLockFile(str(data_folder() / "watches.lock"))
        self._lock.setStaleLockTime(0)  # Stale only when its process has gone, however long a check takes.
        self.timer = QTimer(self, interval=_TICK_MILLISECONDS)
        self.timer.timeout.connect(guarded(self.tick))
        studio.shell.closing.connect(self._close)

    @property
    def active(self) -> list[Watch]:
        return [watch for watch in self.watches if not watch.paused]

    def start(self) -> None:
        self.timer.start()
        guarded(self.tick)()

    def tick(self) -> None:
        self.watches = self.store.all()
        if self.active and not self.check and self._lock.tryLock(0):
            if due := self.store.due(time.time()):
                self._begin(due[0])
            else:
                self._lock.unlock()
        self.changed.emit()

    def is_checking(self, watch: Watch) -> bool:
        return self.check is not None and self.check.watch.wrapper == watch.wrapper

    def save(self, watch: Watch) -> None:
        self.store.save(watch)
        self.tick()

    def check_now(self, watch: Watch) -> None:
        self.save(replace(watch, paused=False, due=time.time()))

    def set_paused(self, watch: Watch, paused: bool) -> None:
        self._stop_check_of(watch)
        self.save(replace(watch, paused=paused))

    def remove(self, watch: Watch) -> None:
        self._stop_check_of(watch)
        self.store.remove(watch)
        self.tick()

    def _begin(self, watch: Watch) -> None:
        from studio.crawl import Stopped
        from studio.watching import Check, Status

        def perform() -> Status:
            status = check.perform()
            self.store.set_status(watch, status)
            return status

        def done(status: Status) -> None:
            self._release()
            self.checked.emit(watch, status)
            self._tell_open_wrapper(watch)
            self.tick()

        def failed(error: StudioError) -> None:
            self._release()
            self.changed.emit()
            if not isinstance(error, Stopped):
                report(error)

        self.check = check = Check(watch)
        self._studio.work.run("watch", perform, done, failed, long=True)

    def _tell_open_wrapper(self, watch: Watch) -> None:
        path = self._studio.document.path
        if path and str(path.resolve()) == watch.wrapper:
            self._studio.shell.history_changed.emit()

    def _stop_check_of(self, watch: Watch) -> None:
        if self.check and self.is_checking(watch):
            self.check.stop()

    def _release(self) -> None:
        self.check = None
        self._lock.unlock()

    def _close(self) -> None:
        self.timer.stop()
        if self.check:
            self.check.stop()
        self._release()
