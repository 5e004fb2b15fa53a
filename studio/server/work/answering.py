"""An API query: a short run whose records go straight back to the caller."""

import threading
from contextlib import closing
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from studio.crawl import UNFINISHED, Cause, Job, Run, RunOutcome, Stopped
from studio.extract import Record
from studio.repository.policy import Policy
from studio.server.limits import QUERY_RECORDS
from studio.server.work.context import WorkerContext
from studio.server.work.judging import outcome_by_history
from studio.server.work.observing import Observer


@dataclass
class Answer:
    records: list[Record] = field(default_factory=list)
    pages: int = 0
    failures: int = 0
    problems: list[str] = field(default_factory=list)
    outcome: RunOutcome = UNFINISHED
    observed: str | None = None
    log: list[dict[str, Any]] = field(default_factory=list)


class Checks(NamedTuple):
    """What verification does with one query."""

    judges: bool  # Its records are compared with the wrapper's history.
    stores: bool  # It joins that history.


def out_of_time(outcome: RunOutcome, policy: Policy) -> RunOutcome:
    return outcome.with_reason(Cause.SERVER_LIMIT, f"The query's limit of {policy.query_seconds:g} s was reached.")


def too_many_records(outcome: RunOutcome) -> RunOutcome:
    return outcome.with_reason(Cause.SERVER_LIMIT, f"The query's limit of {QUERY_RECORDS:,} records was reached.")


def answer(context: WorkerContext, job: Job, user_id: int, wrapper_id: int, policy: Policy, checks: Checks) -> Answer:
    observer, found = Observer(job), Answer()
    run = Run(job, verify=lambda *_: observer, **context.visiting(user_id, wrapper_id, policy))
    timer = threading.Timer(policy.query_seconds, run.stop)
    timer.start()
    try:
        if _read(run, observer, found.records):
            observed = observer.observation() if checks.judges else None
            found.outcome = outcome_by_history(run, context.history, wrapper_id, observed)
            found.observed = observed if checks.stores else None
        else:
            found.outcome = too_many_records(run.audit.outcome())
    except Stopped:
        found.outcome = out_of_time(run.audit.outcome(), policy)
    finally:
        timer.cancel()
    found.pages, found.failures, found.problems = run.tally.pages, run.tally.failed, observer.problems
    found.log = observer.log
    return found


def _read(run: Run, observer: Observer, records: list[Record]) -> bool:
    """Add the run's records to `records`, and return whether all of them fit into a query."""
    with closing(run.pages()) as reports:
        for report in reports:
            observer.note(report)
            records += report.records
            if len(records) > QUERY_RECORDS:
                del records[QUERY_RECORDS:]
                return False
    return True
