"""Runs a stylesheet in a process of its own, since libxslt can be neither timed out nor interrupted."""

import os
import pickle
import signal
import subprocess
import sys
import threading
import weakref
from contextlib import suppress
from typing import IO, cast

from studio.errors import PageError, StudioError
from studio.extract import Result
from studio.limits import MEGABYTE
from studio.page import Page
from studio.stylesheet import limits
from studio.stylesheet.transforming import Stylesheet

_OUT_OF_TIME = 3  # The exit code of a process that passed the limit.


class IsolatedStylesheet:
    """Extracts as `Stylesheet` does, within limits of time and memory. Threads take turns."""

    def __init__(self, stylesheet: Stylesheet) -> None:
        self._stylesheet, self._turn = stylesheet, threading.Lock()
        self._process: subprocess.Popen[bytes] | None = None
        self._has_worked = False
        self._refusal = ""  # Set when its very first page passed a limit, so that no further page waits as long.

    def extract(self, page: Page) -> Result:
        with self._turn:
            answer = PageError(f"{page.name}: {self._refusal}") if self._refusal else self._ask(page)
        if isinstance(answer, StudioError):
            raise answer
        return answer

    def _ask(self, page: Page) -> Result | StudioError:
        process = self._process = self._process or self._start()
        try:
            _send(page, process.stdin)
            answer: Result | StudioError = pickle.load(cast(IO[bytes], process.stdout))
        except (EOFError, OSError, pickle.UnpicklingError):
            self._process = None
            cause = self._cause(process.wait())
            self._refusal = "" if self._has_worked else cause
            return PageError(f"{page.name}: {cause}")
        self._has_worked = True
        return answer

    def _start(self) -> "subprocess.Popen[bytes]":
        pipe = subprocess.PIPE
        # -P keeps the working folder, which may hold anyone's files, off the import path.
        command = [sys.executable, "-P", "-m", "studio.stylesheet"]
        process = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL)
        weakref.finalize(self, _end, process)
        _send((self._stylesheet, limits.TRANSFORM_SECONDS, limits.TRANSFORM_BYTES), process.stdin)
        return process

    def _cause(self, exit_code: int) -> str:
        if exit_code == _OUT_OF_TIME:
            return f"{self._stylesheet.name} ran for longer than the limit of {limits.TRANSFORM_SECONDS:g} seconds"
        megabytes = limits.TRANSFORM_BYTES // MEGABYTE
        return f"{self._stylesheet.name} was stopped; it may need more than the limit of {megabytes:,} MB"


def _send(message: object, stream: IO[bytes] | None) -> None:
    assert stream
    pickle.dump(message, stream)
    stream.flush()


def _end(process: "subprocess.Popen[bytes]") -> None:
    with suppress(OSError), process:  # Leaving it closes the pipes and waits.
        process.kill()


def serve() -> None:
    """Answer each page on standard input. The process keeps its own time, so it ends even if its parent was killed."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    stylesheet, seconds, memory = pickle.load(sys.stdin.buffer)
    if sys.platform == "linux":
        import resource

        with suppress(ValueError):  # A lower limit is in force already.
            resource.setrlimit(resource.RLIMIT_AS, (memory, memory))
    while True:
        page = pickle.load(sys.stdin.buffer)  # The end of the input ends the process.
        timer = threading.Timer(seconds, os._exit, [_OUT_OF_TIME])
        timer.start()
        try:
            answer = stylesheet.extract(page)
        except StudioError as error:
            if sys.platform == "linux" and resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 > memory / 4:
                raise  # libxslt reports a failed allocation as some other error.
            answer = error
        finally:
            timer.cancel()
        _send(answer, sys.stdout.buffer)
