"""Reads saved pages on all cores, in order. They can be read again at will, so they need no frontier."""

import os
import sys
import threading
from collections import deque
from collections.abc import Iterator
from itertools import islice
from typing import Any

from studio.crawl.engine.page_results import ReadPage, cause_of, page_reader, page_result
from studio.crawl.frontier.tasks import PageResult
from studio.crawl.plan.job import Job
from studio.crawl.results.reports import PageReport
from studio.errors import StudioError
from studio.fetch import is_sitemap, is_web
from studio.output import json_lines
from studio.page import Page

_CHUNK = 32  # Pages that a process is given at once.
_WORTH_FORKING, _WORTH_SPAWNING = 48, 600  # Pages that repay the starting of processes.
_job: Job  # These two are set in each worker process.
_read: ReadPage


def is_saved_run(job: Job) -> bool:
    local = not any(is_web(source) or is_sitemap(source) for source in job.sources)
    return local and not (job.leads_on or job.keywords or len(job.wrappers) > 1)


def saved_reports(job: Job, paths: list[str], may_spawn: bool, as_lines: bool) -> Iterator[PageReport]:
    """Yield a report for each file, from worker processes where there are enough files to repay starting them.

    Spawning imports the main program again, so `may_spawn` is only for a program that guards its start.
    """
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    can_fork = sys.platform == "linux" and threading.active_count() == 1 and "PySide6" not in sys.modules
    can_spawn = may_spawn or not hasattr(sys.modules["__main__"], "__file__")  # As in a notebook.
    worth_it = cores > 1 and len(paths) >= (_WORTH_FORKING if can_fork else _WORTH_SPAWNING)
    if worth_it and (can_fork or can_spawn) and _may_have_children():
        return _in_processes(job, paths, min(cores, 61), "fork" if can_fork else "spawn", as_lines)
    read = page_reader(job)
    return (_report(read, path) for path in paths)


def _may_have_children() -> bool:
    from multiprocessing import current_process

    return not current_process().daemon


def _in_processes(job: Job, paths: list[str], cores: int, method: str, as_lines: bool) -> Iterator[PageReport]:
    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
    from multiprocessing import get_context

    size = min(_CHUNK, -(-len(paths) // (4 * cores)))
    chunks = (paths[at : at + size] for at in range(0, len(paths), size))
    pool = ProcessPoolExecutor(cores, get_context(method), _start, (job.dumps(),))
    try:
        # The first pages come with all their records, for verification to sample.
        asked = (pool.submit(_reports, chunk, as_lines and number > 0) for number, chunk in enumerate(chunks))
        pending = deque(islice(asked, 3 * cores))
        while pending:
            reports = pending.popleft().result()
            pending.extend(islice(asked, 1))
            yield from reports
    except BrokenProcessPool:
        raise StudioError("a process that was reading pages was killed, perhaps for lack of memory") from None
    finally:
        pool.shutdown(cancel_futures=True)


def _start(job: str) -> None:
    import signal
    from multiprocessing import parent_process

    global _read, _job
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent takes Ctrl-C, and ends its processes.
    threading.Thread(target=_die_with, args=(parent_process(),), daemon=True).start()
    _job = Job.loads(job)
    _read = page_reader(_job)


def _die_with(parent: Any) -> None:
    parent.join()
    os._exit(1)


def _reports(paths: list[str], as_lines: bool) -> list[PageReport]:
    reports = [_report(_read, path) for path in paths]
    if not as_lines:
        return reports
    for number, report in enumerate(reports):
        if report.has_undecided:
            continue
        records = report.records
        report.lines = json_lines(records, _job.bucket)
        report.records = [records[number % len(records)]] if records else []  # A sample, for verification.
        report.unsent = len(records) - len(report.records)
    return reports


def _report(read: ReadPage, path: str) -> PageReport:
    try:
        return PageReport.of(page_result(read(Page.from_file(path)), path))
    except Exception as error:  # One odd page must not end a long run.
        return PageReport.of(PageResult(path, "failed", reason=cause_of(error, path)))
