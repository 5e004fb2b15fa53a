"""A run whose state is kept on this computer, so that it can be resumed."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING, Any

from studio.crawl.engine.saved_pages import is_saved_run
from studio.crawl.plan.job import Job
from studio.crawl.run import Run

if TYPE_CHECKING:
    from studio.crawl.frontier.store import Ledger


@contextmanager
def kept_run(job: Job, resume: bool = False, **settings: Any) -> Iterator[Run]:
    """If the block ends well, the run counts as delivered. `run.resumed` is when the run that it goes on with began."""
    if is_saved_run(job):
        yield (run := Run(job, **settings))
        run.settle()
        return
    from studio.crawl.frontier.saved_runs import new_ledger, resumed_ledger

    earlier = resumed_ledger(job) if resume else None
    with run_of(earlier or new_ledger(job), **settings) as run:
        run.resumed = earlier.started if earlier else None
        yield run


@contextmanager
def run_of(ledger: "Ledger", **settings: Any) -> Iterator[Run]:
    """The run that fills one of the kept ledgers, which is closed afterwards."""
    from studio.crawl.frontier.saved_runs import note_end

    with closing(ledger.database):
        yield (run := Run(ledger.job, ledger, **settings))
        run.settle()
        note_end(ledger, run.tally)
