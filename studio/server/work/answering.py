"""An API query: a short run whose records go straight back to the caller."""

import threading
from contextlib import closing
from dataclasses import dataclass, field

from studio.crawl.plan.job import Job
from studio.crawl.run import Run, Stopped
from studio.extract import Record
from studio.repository.policy import Policy
from studio.server.limits import QUERY_RECORDS
from studio.server.work.context import WorkerContext
from studio.server.work.observing import Observer, cut_short
from studio.wording import counted


@dataclass
class Answer:
    records: list[Record] = field(default_factory=list)
    pages: int = 0
    failures: int = 0
    problems: list[str] = field(default_factory=list)
    cut: str = ""  # The limit that ended it early.
    observed: str | None = None

    @property
    def shortfall(self) -> str:
        """Why the records are not all that was asked for."""
        if self.failures:
            return f"{counted(self.failures, 'page')} could not be read: {self.problems[0]}"
        return self.cut and f"{self.cut}; start a run to get everything, or set max_pages"


def answer(context: WorkerContext, job: Job, user_id: int, wrapper_id: int, policy: Policy, scored: bool) -> Answer:
    observer, found = Observer(job), Answer()
    run = Run(job, verify=lambda *_: observer, **context.visiting(user_id, wrapper_id, policy))
    timer = threading.Timer(policy.query_seconds, run.stop)
    timer.start()
    try:
        _read(run, observer, found, scored)
    except Stopped:
        found.cut = f"the query's limit of {policy.query_seconds:g} s was reached"
    finally:
        timer.cancel()
    found.pages, found.failures, found.problems = run.tally.pages, run.tally.failed, observer.problems
    return found


def _read(run: Run, observer: Observer, found: Answer, scored: bool) -> None:
    with closing(run.pages()) as reports:
        for report in reports:
            observer.note(report)
            found.records += report.records
            if len(found.records) > QUERY_RECORDS:
                found.records[QUERY_RECORDS:], found.cut = (
                    [],
                    f"the query's limit of {QUERY_RECORDS:,} records was reached",
                )
                return
    found.cut, found.observed = cut_short(run), observer.observation() if scored else None
