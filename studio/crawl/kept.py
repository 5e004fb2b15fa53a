"""A run whose state is kept on this computer, so that it can be resumed."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from studio.crawl.job import Job
from studio.crawl.run import Run
from studio.crawl.saved import is_saved_run


@contextmanager
def kept_run(job: Job, resume: bool = False, **settings: Any) -> Iterator[Run]:
    """If the block ends well, the run counts as delivered. `run.resumed` is when the run that it goes on with began."""
    if is_saved_run(job):
        yield (run := Run(job, **settings))
        run.settle()
        return
    from studio.crawl.history import new_ledger, note_end, resumed_ledger

    earlier = resumed_ledger(job) if resume else None
    ledger = earlier or new_ledger(job)
    try:
        run = Run(job, ledger, **settings)
        run.resumed = earlier.started if earlier else None
        yield run
        run.settle()
        note_end(ledger, run.tally)
    finally:
        ledger.database.close()
