"""Saved pages on all cores, in order. They can be read again at will, so they need no ledger."""

import os
import sys
import threading
from collections import deque
from collections.abc import Iterator
from itertools import islice
from typing import Any

from studio.crawl.job import Job
from studio.crawl.parts import ReadPage, cause_of, page_reader, part_of
from studio.crawl.tasks import Part
from studio.errors import StudioError
from studio.fetch.sources import is_sitemap, is_web
from studio.page import Page

_CHUNK = 32  # Pages that a process is given at once.
_WORTH_FORKING, _WORTH_SPAWNING = 48, 600  # Pages that repay the starting of processes.
_read: ReadPage


def is_saved_run(job: Job) -> bool:
    local = not any(is_web(source) or is_sitemap(source) for source in job.sources)
    return local and not (job.leads_on or job.keywords or len(job.wrappers) > 1)


def saved_parts(job: Job, paths: list[str], may_spawn: bool) -> Iterator[Part]:
    """Spawning imports the main program again, which only a program that guards its start can bear."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    can_fork = sys.platform == "linux" and threading.active_count() == 1 and "PySide6" not in sys.modules
    can_spawn = may_spawn or not hasattr(sys.modules["__main__"], "__file__")  # As in a notebook.
    worth_it = cores > 1 and len(paths) >= (_WORTH_FORKING if can_fork else _WORTH_SPAWNING)
    if worth_it and (can_fork or can_spawn) and _may_have_children():
        return _in_processes(job, paths, min(cores, 61), "fork" if can_fork else "spawn")
    read = page_reader(job)
    return (_part(read, path) for path in paths)


def _may_have_children() -> bool:
    from multiprocessing import current_process

    return not current_process().daemon


def _in_processes(job: Job, paths: list[str], cores: int, method: str) -> Iterator[Part]:
    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
    from multiprocessing import get_context

    size = min(_CHUNK, -(-len(paths) // (4 * cores)))
    chunks = (paths[at : at + size] for at in range(0, len(paths), size))
    pool = ProcessPoolExecutor(cores, get_context(method), _start, (job.dumps(),))
    try:
        pending = deque(pool.submit(_parts, chunk) for chunk in islice(chunks, 3 * cores))
        while pending:
            parts = pending.popleft().result()
            pending.extend(pool.submit(_parts, chunk) for chunk in islice(chunks, 1))
            yield from parts
    except BrokenProcessPool:
        raise StudioError("a process that was reading pages was killed, perhaps for lack of memory") from None
    finally:
        pool.shutdown(cancel_futures=True)


def _start(job: str) -> None:
    import signal
    from multiprocessing import parent_process

    global _read
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent takes Ctrl-C, and ends its processes.
    threading.Thread(target=_die_with, args=(parent_process(),), daemon=True).start()
    _read = page_reader(Job.loads(job))


def _die_with(parent: Any) -> None:
    parent.join()
    os._exit(1)


def _parts(paths: list[str]) -> list[Part]:
    return [_part(_read, path) for path in paths]


def _part(read: ReadPage, path: str) -> Part:
    try:
        return part_of(read(Page.from_file(path)), path)
    except Exception as error:  # One odd page must not end a long run.
        return Part(path, "failed", reason=cause_of(error, path))
