"""A set of child processes that run other people's wrappers, one job each, and can be ended at any moment.

A rule can keep a thread inside the HTML library for ever, where nothing short of ending the process stops it.
"""

import multiprocessing
import platform
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar, cast

from studio.errors import StudioError
from studio.server.settings import Settings
from studio.server.work.outages import log_and_continue

T = TypeVar("T")
CHECK_SECONDS = 0.25
IDLE_SECONDS = 600  # After which a spare process is ended.
STUCK = 1  # The exit status that faulthandler's watchdog gives.


class Overdue(StudioError):
    """The job passed its time limit, and its process was ended."""


class Lost(StudioError):
    """The process died, or was ended since the job is no longer wanted."""


class Busy(StudioError):
    """No process came free in time."""


class Child:
    def __init__(self, settings: Settings, queue: str) -> None:
        context = multiprocessing.get_context("spawn")
        self.pipe, theirs = context.Pipe()
        self.process = context.Process(target=_serve, args=(theirs, settings, queue), daemon=True)
        self.process.start()
        theirs.close()
        self.used = time.monotonic()

    def receive(self, deadline: float, wanted: Callable[[], bool]) -> Any:
        try:
            while not self.pipe.poll(CHECK_SECONDS):
                if time.monotonic() > deadline:
                    raise Overdue("it took longer than the server allows")
                if not wanted():
                    raise Lost("it was stopped")
            return self.pipe.recv()
        except (EOFError, OSError):
            self.process.join(1)
            if self.process.exitcode == STUCK:
                raise Overdue("the rules took longer on one page than the server allows") from None
            raise Lost("the process that did it has died") from None

    def end(self) -> None:
        self.process.kill()
        self.process.join()


def worker_name(pid: int | None) -> str:
    return f"{platform.node()}:{pid}"


def _serve(*arguments: Any) -> None:
    from studio.server.work.child import serve

    serve(*arguments)


class ProcessPool:
    """Processes start on demand, up to `size`, and stay warm."""

    def __init__(self, settings: Settings, queue: str, size: int, gone: Callable[[str], None]) -> None:
        self._settings, self.queue, self.size, self._gone = settings, queue, size, gone
        self._children: set[Child] = set()
        self._idle: list[Child] = []
        self._starting = self._waiting = 0
        self._changed = threading.Condition()
        self.closed = False

    def call(
        self,
        job: Callable[..., T],
        *arguments: Any,
        doing: str,
        seconds: float = threading.TIMEOUT_MAX,
        wanted: Callable[[], bool] = lambda: True,
    ) -> T:
        """The result of `job(context, *arguments)` in a child. Waiting for a process and the job each get `seconds`."""
        child = self._take(seconds)
        try:
            with suppress(OSError):  # A dead child is reported by `receive`.
                child.pipe.send((job, arguments, doing))
            answer = child.receive(time.monotonic() + seconds, wanted)
        except BaseException:
            self._drop(child)
            raise
        self._free(child)
        if isinstance(answer, StudioError):
            raise answer
        return cast(T, answer)

    def trim(self, keep_warm: bool) -> None:
        """End the processes that have long been idle, or have died. With `keep_warm`, one is always ready."""
        with self._changed:
            if keep_warm and not self._children and not self.closed:
                self._start()
            warm = self._idle[-1:] if keep_warm else []
            spare = [
                child for child in self._idle if child not in warm and time.monotonic() - child.used > IDLE_SECONDS
            ]
            spare += [child for child in self._idle if not child.process.is_alive()]
            self._idle = [child for child in self._idle if child not in spare]
        for child in spare:
            self._drop(child)

    def close(self) -> None:
        with self._changed:
            self.closed = True
            children = list(self._children)
            self._changed.notify_all()
        for child in children:
            self._drop(child)

    def _take(self, seconds: float) -> Child:
        deadline = time.monotonic() + seconds
        with self._changed:
            self._waiting += 1
            try:
                while not self.closed and time.monotonic() < deadline:
                    if self._idle:
                        child = self._idle.pop()
                        if child.process.is_alive():
                            return child
                        self._drop(child)
                    elif len(self._children) < self.size and self._starting < self._waiting:
                        self._start()
                    else:
                        self._changed.wait(min(deadline - time.monotonic(), IDLE_SECONDS))
            finally:
                self._waiting -= 1
        raise Lost("the server is stopping") if self.closed else Busy("the server is busy; try again later")

    def _start(self) -> None:
        child = Child(self._settings, self.queue)
        self._children.add(child)
        self._starting += 1
        threading.Thread(target=self._await_ready, args=(child,), daemon=True).start()

    def _await_ready(self, child: Child) -> None:
        try:
            child.receive(float("inf"), lambda: not self.closed)
            finish = self._free
        except StudioError:
            time.sleep(0 if self.closed else 1)  # Whatever kept it from starting would keep the next one too.
            finish = self._drop
        with self._changed:
            self._starting -= 1
            finish(child)

    def _free(self, child: Child) -> None:
        with self._changed:
            child.used = time.monotonic()
            self._idle.append(child)
            self._changed.notify()

    def _drop(self, child: Child) -> None:
        child.end()
        with self._changed:
            self._children.discard(child)
            self._changed.notify_all()
        with log_and_continue():
            self._gone(worker_name(child.process.pid))
