"""What is noted of a run as it goes: its problems for the user, and its shape for verification."""

from typing import Any

from studio.crawl.plan.job import Job
from studio.crawl.results.reports import Report
from studio.crawl.run import Run
from studio.server.limits import PROBLEMS_KEPT
from studio.server.work.bench import Bench
from studio.verify.recording import Recorder

PROBLEM_LENGTH = 600


class Observer(Recorder):
    """Stands in for a run's recorder, and leaves the scoring to the verify queue."""

    def __init__(self, job: Job) -> None:
        super().__init__(job.wrapper, job.query)
        self.problems: list[str] = []
        self._complete = True
        self._failures = 0

    def note(self, report: Report) -> None:
        """Pages that failed go before lesser problems, so that those cannot crowd them out."""
        for trouble in report.problems:
            failed = trouble.status != "warning"
            self.problems.insert(self._failures if failed else PROBLEMS_KEPT, str(trouble)[:PROBLEM_LENGTH])
            self._failures += failed
            del self.problems[PROBLEMS_KEPT:]

    def finish(self, *_: Any, complete: bool = True, **__: Any) -> None:
        self._complete = complete

    def observation(self) -> str | None:
        return self.observed(self._complete)


def observe_with_first_page(bench: Bench, observer: Observer, run_id: int) -> str | None:
    """In a cluster. It runs the wrapper's rules, so it is a job for a lane and not for the server's own process."""
    if page := bench.repository.observations.page_of(run_id):
        observer.see(page)
    return observer.observation()


def cut_short(run: Run) -> str:
    """Why there are more pages than were read, if there are."""
    end = next((end for end in run.tally.ends if end.startswith("the limit")), "")
    return end and f"{end}, and the site has more"
