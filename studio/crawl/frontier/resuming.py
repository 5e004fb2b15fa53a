"""A run whose state is kept on this computer, so that it can be resumed."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING, Any

from studio.crawl.engine.saved_pages import is_saved_run
from studio.crawl.plan.job import Job
from studio.crawl.run import Run

if TYPE_CHECKING:
    from studio.crawl.frontier.store import Frontier


@contextmanager
def kept_run(job: Job, resume: bool = False, **settings: Any) -> Iterator[Run]:
    """Yield a new or resumed run, which counts as delivered if the block ends well.

    `run.resumed` is the time at which the earlier run began.
    """
    if is_saved_run(job):
        yield (run := Run(job, **{"history": True, **settings}))
        run.settle()
        return
    from studio.crawl.frontier.saved_runs import new_frontier, resumed_frontier

    earlier = resumed_frontier(job) if resume else None
    with run_of(earlier or new_frontier(job), **settings) as run:
        run.resumed = earlier.started if earlier else None
        yield run


@contextmanager
def run_of(frontier: "Frontier", **settings: Any) -> Iterator[Run]:
    """Yield the run that fills one of the kept frontiers, and close that afterwards."""
    from studio.crawl.frontier.saved_runs import note_end

    with closing(frontier.database):
        yield (run := Run(frontier.job, frontier, **{"history": True, **settings}))
        run.settle()
        note_end(frontier, run.tally, run.outcome)
