"""What is noted of a run as it goes: its problems for the user, and its shape for verification."""

from typing import Any

from studio.crawl import Job, PageReport
from studio.model import redacted
from studio.server.limits import LOG_LINES, PROBLEMS_KEPT
from studio.server.work.context import WorkerContext
from studio.verify import Recorder

PROBLEM_LENGTH = 600


class Observer(Recorder):
    """Stands in for a run's recorder, and leaves the scoring to the verify queue."""

    def __init__(self, job: Job) -> None:
        super().__init__(job.wrapper, job.query)
        self.problems: list[str] = []
        self.log: list[dict[str, Any]] = []
        self._complete = True
        self._failures = 0

    def note(self, report: PageReport) -> None:
        """Pages that failed go before lesser problems, so that those cannot crowd them out."""
        self._log(report)
        for problem in report.problems:
            failed = problem.status != "warning"
            self.problems.insert(self._failures if failed else PROBLEMS_KEPT, str(problem)[:PROBLEM_LENGTH])
            self._failures += failed
            del self.problems[PROBLEMS_KEPT:]

    def _log(self, report: PageReport) -> None:
        """Add a line for the page, and for each that it led to."""
        causes = {problem.address: problem.cause for problem in reversed(report.problems)}
        pages = [(report.address, report.status, report.count), *((*detail, None) for detail in report.details)]
        for address, status, records in pages[: LOG_LINES - len(self.log)]:
            remark = causes.get(address) or (report.end.sentence if report.end and records is not None else "")
            line = {"address": redacted(address), "status": status, "remark": redacted(remark)[:PROBLEM_LENGTH]}
            self.log.append(line | {"time": report.time, "records": records})

    def finish(self, *_: Any, complete: bool = True, **__: Any) -> None:
        self._complete = complete

    def observation(self) -> str | None:
        return self.observed(self._complete)


def observe_with_first_page(context: WorkerContext, observer: Observer, run_id: int) -> str | None:
    """In a cluster. It runs the wrapper's rules, so it is a job for a pool and not for the server's own process."""
    if page := context.repository.observations.page_of(run_id):
        observer.see(page)
    return observer.observation()
