"""A run's records into a result file, for the command line, Python and the window alike."""

from collections.abc import Callable, Iterable

from studio.crawl.plan.job import Job
from studio.extract import Record
from studio.files import PathLike
from studio.output import Mode, Written, write_file


def save_records(
    records: Iterable[Record], job: Job, path: PathLike, is_complete: Callable[[], bool], *, again: bool
) -> Written:
    """Write a job's records. With `only_new` they are added to a database table, and do not replace it.

    `again` says that some of them may have been saved there before, as by a run that is now resumed.
    """
    mode = Mode.REPLACE
    if job.options.only_new:
        mode = Mode.APPEND_MISSING if again else Mode.APPEND
    return write_file(records, job.bucket, path, raw=job.raw, mode=mode, is_complete=is_complete)
