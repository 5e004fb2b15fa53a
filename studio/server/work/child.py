"""The life of one of a pool's processes: it does the jobs that it is sent, and reports itself."""

import faulthandler
import logging
import multiprocessing
import os
import signal
import threading
import time
from contextlib import suppress
from importlib import import_module
from itertools import count
from typing import Any

from studio.errors import StudioError
from studio.repository.tables import Worker
from studio.repository.workers import REPORT_SECONDS
from studio.server.limits import PROCESS_BYTES
from studio.server.settings import Settings
from studio.server.work.context import WorkerContext
from studio.server.work.memory import limit_memory
from studio.server.work.outages import OUTAGES, log_and_continue
from studio.server.work.process_pool import Lost, worker_name

TIDY_SECONDS = 5
_JOBS = {"query": "answering", "verify": "reviewing"}  # Imported before the first job waits for them.

log = logging.getLogger(__name__)


def serve(pipe: Any, settings: Settings, queue: str) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches the whole group, and is the parent's to handle.
    limit_memory(PROCESS_BYTES)
    context = WorkerContext(settings)
    for module in ("studio.crawl.engine.visitor", f"studio.server.work.{_JOBS.get(queue, 'collecting')}"):
        import_module(module)
    pulse = _Pulse(context, queue)
    with suppress(EOFError, OSError):
        pipe.send(None)
        while True:
            while not pipe.poll(TIDY_SECONDS):
                with log_and_continue():
                    context.tidy()
            job, arguments, pulse.doing = pipe.recv()
            pipe.send(_outcome(job, context, arguments))
            pulse.doing, pulse.done = "", pulse.done + 1


def _outcome(job: Any, context: WorkerContext, arguments: tuple[Any, ...]) -> Any:
    try:
        return job(context, *arguments)
    except OUTAGES as error:
        log.warning("The database cannot be used: %s", error)
        return Lost("the server's database could not be used")
    except StudioError as error:
        return StudioError(str(error))  # Some of its kinds do not survive pickling.
    except MemoryError:
        return StudioError("it needs more memory than the server allows")
    except Exception as error:
        log.exception("A job failed")
        return StudioError(f"it met an unexpected {type(error).__name__}; the server's log has the details")


class _Pulse:
    def __init__(self, context: WorkerContext, queue: str) -> None:
        self.doing, self.done = "", 0
        self._context, self._queue, self._limiter = context, queue, context.limiter
        self._patience = context.repository.policies.current().page_seconds
        for loop in (self._watch, self._report):
            threading.Thread(target=loop, daemon=True).start()

    def _watch(self) -> None:
        """faulthandler's timer is a C thread, so it ends the process even while a rule holds the interpreter's lock."""
        parent = multiprocessing.parent_process()
        nowhere = os.open(os.devnull, os.O_WRONLY)
        while parent and parent.is_alive():
            faulthandler.dump_traceback_later(self._patience + 1, exit=True, file=nowhere)
            parent.join(0.5)
        os._exit(0)

    def _report(self) -> None:
        name, started, repository = worker_name(os.getpid()), time.time(), self._context.repository
        for second in count():
            with log_and_continue():
                self._limiter.renew()
                if second % REPORT_SECONDS == 0:
                    self._patience = repository.policies.current().page_seconds
                    pool = self._context.pool.statistics()._asdict() if self._context.pool else {}
                    facts = {"queue": self._queue, "doing": self.doing, "done": self.done, "pool": pool}
                    repository.workers.report(Worker(name=name, started=started, **facts))
            time.sleep(1)
