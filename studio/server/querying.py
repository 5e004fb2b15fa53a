"""API queries, on the server's side: handing one to a warm process, and keeping it as a run afterwards."""

import time
from dataclasses import replace

from studio.crawl import Job, RunOutcome
from studio.model import Property
from studio.repository.policy import Policy
from studio.repository.repository import Repository
from studio.repository.runs import OPEN
from studio.server.limits import QUERY_PAGES, QUERY_RECORDS, SCORED_QUERY_SECONDS
from studio.server.refusals import Incomplete
from studio.server.scribe import Scribe
from studio.server.work.answering import Answer, Checks, answer, out_of_time, too_many_records
from studio.server.work.dispatcher import Dispatcher
from studio.server.work.jobs import Order, fields_of, is_verified, job_for
from studio.server.work.judging import with_page_limit

GRACE_SECONDS = 3  # For a query to stop by itself at its limit, before its process is ended.
POLL_SECONDS = 0.1


class Queries:
    def __init__(self, repository: Repository, dispatcher: Dispatcher) -> None:
        self._repository, self._dispatcher = repository, dispatcher
        self._scribe = Scribe(repository.claims)
        self._next_scored: dict[int, float] = {}

    def answer(self, order: Order) -> tuple[Answer, Property]:
        policy = self._repository.policies.current()
        job = job_for(
            self._repository, order, policy.model_copy(update={"run_pages": min(policy.run_pages, QUERY_PAGES)})
        )
        found = self._by_a_run(order, job, policy) if job.uses_browser else self._directly(order, job, policy)
        return found, job.bucket

    def close(self) -> None:
        self._scribe.close()

    def _directly(self, order: Order, job: Job, policy: Policy) -> Answer:
        started, pool = time.time(), self._dispatcher.pools["query"]
        arguments = (job, order.user.id, order.entry.id, policy, self._checks(order, job))
        found = pool.call(answer, *arguments, doing="A query", seconds=policy.query_seconds + GRACE_SECONDS)
        found.outcome = with_page_limit(found.outcome, job, order.ask.max_pages)
        self._scribe.keep(order, job, found, started)
        return found

    def _checks(self, order: Order, job: Job) -> Checks:
        """Return what verification does with this query: with most, nothing, until the site is known to have changed.

        Scoring costs more than a query does, and a busy wrapper would fill its history in seconds.
        """
        if not is_verified(order, job.wrapper):
            return Checks(judges=False, stores=False)
        due = time.monotonic() >= self._next_scored.get(order.entry.id, 0)
        if due:
            self._next_scored[order.entry.id] = time.monotonic() + SCORED_QUERY_SECONDS
        return Checks(judges=due or order.entry.health == "changed", stores=due)

    def _by_a_run(self, order: Order, job: Job, policy: Policy) -> Answer:
        """The browsers may be on other machines."""
        runs, deadline = self._repository.runs, time.monotonic() + policy.query_seconds
        ask = replace(order.ask, max_pages=job.options.max_pages)
        run = runs.create(order.user, order.entry, ask, "query", browser=True, fields=fields_of(job))
        self._dispatcher.wake()
        while run.state in OPEN and time.monotonic() < deadline:
            time.sleep(POLL_SECONDS)
            run = runs.get(order.user, run.id)
        run = runs.cancel(order.user, run.id)
        if run.state == "failed":
            raise Incomplete(run.message)
        outcome = out_of_time(RunOutcome(), policy) if run.state == "cancelled" else run.outcome
        outcome = with_page_limit(outcome, job, order.ask.max_pages)
        if run.records > QUERY_RECORDS:
            outcome = too_many_records(outcome)
        return Answer(list(runs.records(run.id, 0, QUERY_RECORDS)), run.pages, run.failures, run.problems, outcome)
