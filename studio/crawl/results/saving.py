"""A run's records into a result file, for the command line, Python and the window alike."""

import json
import os
from collections.abc import Callable, Iterable
from hashlib import sha256
from urllib.parse import quote

from studio.crawl.plan.job import Job
from studio.errors import StudioError
from studio.extract import Record
from studio.fetch import LocalSecrets, is_web
from studio.files import PathLike
from studio.model import SECRET_PLACE, host_of, redacted
from studio.output import Merge, Mode, Written, file_of, write_file


def save_records(
    records: Iterable[Record],
    job: Job,
    path: PathLike,
    is_complete: Callable[[], bool],
    *,
    again: bool,
    update: Merge | None = None,
) -> Written:
    """Write a job's records. With `only_new` they are added to a database table, and do not replace it.

    `again` says that some of them may have been saved there before, as by a run that is now resumed.
    """
    mode = update or Mode.REPLACE
    if job.options.only_new:
        if update:
            raise StudioError("an update needs all records, to know which are gone; leave out --only-new")
        mode = Mode.APPEND_MISSING if again else Mode.APPEND
    return write_file(records, job.bucket, database_address(path), raw=job.raw, mode=mode, is_complete=is_complete)


def query_digest(job: Job) -> str:
    """Return a short name for the addresses, keywords and condition of a job.

    Saved pages do not count, since each day's copy of one list may have another file name.
    """
    addresses = sorted(redacted(source) for source in job.sources if is_web(source))
    keywords = sorted(json.dumps(row, sort_keys=True) for row in job.keywords)
    return sha256(json.dumps([addresses, keywords, job.options.where]).encode()).hexdigest()[:16]


def database_address(place: PathLike) -> PathLike:
    """Return a database server's address with its `{secret:NAME}` filled in; any other place as it is."""
    if file_of(place):
        return place
    address, secrets = os.fspath(place), LocalSecrets()
    host = host_of(address)

    def filled(name: str) -> str:
        if (secret := secrets.get(host, name)) is None:
            raise StudioError(f"the database's address needs the secret {name!r}; {secrets.advice(host, name)}")
        return quote(secret, safe="")

    return SECRET_PLACE.sub(lambda found: filled(found[1]), address)
