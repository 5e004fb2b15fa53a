"""What is noted of a run as it goes: its problems for the user, and its shape for verification."""

from typing import Any

from studio.crawl import Job, PageReport
from studio.server.limits import PROBLEMS_KEPT
from studio.server.work.context import WorkerContext
from studio.verify import Recorder

PROBLEM_LENGTH = 600


class Observer(Recorder):
    """Stands in for a run's recorder, and leaves the scoring to the verify queue."""

    def __init__(self, job: Job) -> None:
        super().__init__(job.wrapper, job.query)
        self.problems: list[str] = []
        self._complete = True
        self._failures = 0

    def note(self, report: PageReport) -> None:
        """Pages that failed go before lesser problems, so that those cannot crowd them out."""
        for problem in report.problems:
            failed = problem.status != "warning"
            self.problems.insert(self._failures if failed else PROBLEMS_KEPT, str(problem)[:PROBLEM_LENGTH])
            self._failures += failed
            del self.problems[PROBLEMS_KEPT:]

    def finish(self, *_: Any, complete: bool = True, **__: Any) -> None:
        self._complete = complete

    def observation(self) -> str | None:
        return self.observed(self._complete)


def observe_with_first_page(context: WorkerContext, observer: Observer, run_id: int) -> str | None:
    """In a cluster. It runs the wrapper's rules, so it is a job for a pool and not for the server's own process."""
    if page := context.repository.observations.page_of(run_id):
        observer.see(page)
    return observer.observation()
