"""The runs that this computer keeps, to resume them and to export them again."""

import json
import os
import time
from collections import Counter
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from pathlib import Path

from studio.crawl.frontier.database import Database, FrontierError
from studio.crawl.frontier.schema import prepare
from studio.crawl.frontier.store import Frontier
from studio.crawl.frontier.tasks import digest
from studio.crawl.limits import KEPT_RUNS
from studio.crawl.outcome.run_outcome import UNFINISHED, RunOutcome
from studio.crawl.plan.job import Job
from studio.crawl.results.reports import Tally
from studio.files import data_folder
from studio.model import StopReason

_UNFINISHED_SECONDS = 30 * 86400
_FREE_OPTIONS = dict.fromkeys(("delay", "concurrency", "timeout", "retries", "robots", "cache", "accept_first"))


@dataclass(frozen=True)
class KeptRun:
    path: Path
    name: str  # The wrapper's.
    started: float
    tally: Tally | None = None  # None if it did not reach its end.
    outcome: RunOutcome = UNFINISHED


def path_of(frontier: Frontier) -> Path:
    return _folder() / f"{frontier.id}.sqlite"


def new_frontier(job: Job) -> Frontier:
    _prune()
    run_id = f"{time.time_ns():020}-{os.urandom(2).hex()}-{_mark(job)}"
    return Frontier.create(Database(_folder() / f"{run_id}.sqlite"), job, run_id)


def resumed_frontier(job: Job) -> Frontier | None:
    """Return the frontier of the latest run of this job, ready to go on. Its pace may differ."""
    for path in sorted(_folder().glob(f"*-{_mark(job)}.sqlite"), reverse=True)[:1]:
        frontier = open_frontier(path)
        if frontier.database.rows("SELECT 1 FROM ledger_runs"):  # Not so if it was killed before it began.
            frontier.job = job
            return reopened(frontier)
        frontier.database.close()
    return None


def reopened(frontier: Frontier) -> Frontier:
    """Put the tasks that were under way, or failed, back into the queue, and return the frontier."""
    frontier.release()
    frontier.retry_failed()
    frontier.database.rows("UPDATE ledger_runs SET summary = NULL")
    return frontier


def note_end(frontier: Frontier, tally: Tally, outcome: RunOutcome) -> None:
    summary = json.dumps({"tally": vars(tally), "outcome": outcome.to_json()})
    frontier.database.rows("UPDATE ledger_runs SET summary = ? WHERE id = ?", summary, frontier.id)


def kept_runs() -> list[KeptRun]:
    """Return the kept runs, the latest first."""
    found = []
    for path in sorted(_folder().glob("*.sqlite"), reverse=True):
        with suppress(FrontierError), closing(Database(path)) as database:
            prepare(database)
            query = """SELECT json_extract(job, '$.wrappers."".name'), started, summary FROM ledger_runs"""
            found += [
                KeptRun(path, name, started, *_summary(summary)) for name, started, summary in database.rows(query)
            ]
    return found


def forget(path: Path) -> None:
    for suffix in ("", "-wal", "-shm"):
        with suppress(OSError):
            path.with_name(path.name + suffix).unlink()


def open_frontier(path: Path) -> Frontier:
    if not path.exists():
        raise FrontierError("that run is no longer kept")
    database = Database(path)
    prepare(database)
    return Frontier(database, path.stem)


def _summary(text: str | None) -> tuple[Tally | None, RunOutcome]:
    if not text:
        return None, UNFINISHED
    data = json.loads(text)
    ends = Counter({StopReason(end): count for end, count in data["tally"]["ends"].items()})
    return Tally(**data["tally"] | {"ends": ends}), RunOutcome.from_json(data["outcome"])


def _mark(job: Job) -> str:
    return digest(replace(job, options=replace(job.options, **_FREE_OPTIONS)).dumps())[:16]


def _folder() -> Path:
    return data_folder("runs")


def _prune() -> None:
    """Delete the runs beyond the limit, except those of the last month that did not reach their end."""
    for path in sorted(_folder().glob("*.sqlite"), reverse=True)[KEPT_RUNS - 1 :]:
        with suppress(OSError, FrontierError):
            with closing(Database(path)) as database:
                ended = database.rows("SELECT 1 FROM ledger_runs WHERE summary IS NOT NULL")
            if ended or time.time() - path.stat().st_mtime > _UNFINISHED_SECONDS:
                forget(path)
